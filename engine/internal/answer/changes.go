package answer

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/dossier"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/question"
	"github.com/threadrev/threadrev/engine/internal/review/rules"
	"github.com/threadrev/threadrev/engine/internal/workspace"
)

// changes lists what differs between two versions of a document, or between an earlier time and now.
func (w *writer) changes(ctx context.Context, q question.Question) error {
	if w.Dossier.Alone && !q.Since.IsZero() {
		w.refuse("Files by themselves have no history. Give me two versions, and ask what changed between them.")
		return nil
	} else if q.Versions != nil || w.Dossier.Alone {
		return w.betweenVersions(ctx, q.Versions)
	}
	opened := w.Dossier.Messages[max(0, slices.IndexFunc(w.Dossier.Messages, func(m *workspace.Source) bool { return m.Carries || m.Addressed }))]
	until, heading := opened.TS, "since the design was first posted, on "+opened.TS.Time().Format(day)
	if q.Since.After(opened.TS.Time()) {
		until, heading = chat.At(q.Since), "since "+q.Since.Format(day+", 15:04 UTC")
	}
	before, err := rules.Explore(ctx, w.Fork(func(b *dossier.Brief) { b.Until = until }))
	if err != nil {
		return err
	}
	switch sections := w.differences(before, w.Explorer); {
	case sections != nil:
		w.notice("What has changed %s:", heading)
		w.sections(sections)
	case !w.Aside:
		w.notice("No input, result or limit that I have read has changed %s.", heading)
	}
	return nil
}

const day = "Mon 2 Jan 2006"

func (w *writer) betweenVersions(ctx context.Context, named []string) error {
	pair := w.versions(named)
	if pair == nil {
		var known []phrase
		for _, family := range w.Dossier.Families {
			for _, doc := range family.Versions {
				known = append(known, whole(doc))
			}
		}
		w.reply.Kind = cmp.Or(w.reply.Kind, Refused)
		if known == nil {
			w.line("I have no document here, and so no versions to compare.")
		} else {
			w.line("I cannot find two such versions of one document. I have {}.", finding.List("and", known[:min(len(known), mostLines)]...))
		}
		return nil
	}
	var sides [2]*rules.Explorer
	for i, doc := range pair {
		var err error
		sides[i], err = rules.Explore(ctx, w.Fork(func(b *dossier.Brief) { b.Channel, b.Thread, b.Only, b.Alone = doc.Channel, doc.Thread, doc.Key, true }))
		if err != nil {
			return err
		}
	}
	w.draft.Subjects = nil
	if sections := w.differences(sides[0], sides[1]); sections == nil {
		w.line("No input, result or limit that I have read differs between {} and {}.", whole(pair[0]), whole(pair[1]))
	} else {
		w.line("From {} to {}:", whole(pair[0]), whole(pair[1]))
		w.sections(sections)
	}
	w.line("This compares the documents’ own values, and not their wording.")
	return nil
}

func whole(doc *workspace.Source) phrase { return cite(doc.Cite(evidence.Whole, document.Span{})) }

// lineages groups the documents that have one name but for its version. Two that came in one message are such too.
func (w *writer) lineages() (lineages [][]*workspace.Source) {
	for _, family := range w.Dossier.Families {
		i := slices.IndexFunc(lineages, func(docs []*workspace.Source) bool {
			return docs[0].Edition.Family == family.Versions[0].Edition.Family
		})
		if i < 0 {
			i, lineages = len(lineages), append(lineages, nil)
		}
		lineages[i] = append(lineages[i], family.Versions...)
	}
	return lineages
}

// versions returns the two that are named, in order. One alone is set against the newest or, if it is that, the one before.
// Failing versions of one document, any two will do that are named or that are all there is.
func (w *writer) versions(named []string) []*workspace.Source {
	lineages := w.lineages()
	if all := slices.Concat(lineages...); len(named) > 1 || len(all) == 2 {
		lineages = append(lineages, all)
	}
	for _, docs := range lineages {
		all := slices.SortedStableFunc(slices.Values(docs), func(a, b *workspace.Source) int {
			if a.Edition.Precedes(b.Edition) {
				return -1
			} else if b.Edition.Precedes(a.Edition) {
				return 1
			}
			return 0
		})
		var found []int
		for _, name := range named {
			for i, doc := range slices.Backward(all) {
				if strings.EqualFold(doc.Name, name) || fact.SameVersion(doc.Edition.Version, name) {
					found = append(found, i)
					break
				}
			}
		}
		slices.Sort(found)
		switch last := len(all) - 1; {
		case len(found) < len(named) || last == 0:
		case len(found) > 1 && found[0] != found[len(found)-1]:
			return []*workspace.Source{all[found[0]], all[found[len(found)-1]]}
		case len(found) > 0 && found[0] < last:
			return []*workspace.Source{all[found[0]], all[last]}
		default:
			return all[last-1:]
		}
	}
	return nil
}

// A section is a list under its title.
type section struct {
	title string
	lines []phrase
}

func (w *writer) sections(sections []section) {
	for _, s := range sections {
		w.line(s.title)
		w.lines(s.lines, mostLines+mostLines/2)
	}
}

func (w *writer) differences(before, after *rules.Explorer) []section {
	sections := []section{{title: "Inputs"}, {title: "Results"}, {title: "Limits"}}
	shown := func(e *rules.Explorer) []*node {
		return slices.DeleteFunc(slices.Clone(e.Nodes), func(n *node) bool { return !n.Shown() || !n.Held.Known() })
	}
	kind := func(n *node) string { return labelOf(n) + " " + n.Unit.Dimension.String() }
	identity := func(n *node) string {
		if n.Review != "" {
			return fmt.Sprint(n.Review, n.Label, n.Example)
		}
		return n.ID
	}
	nodes := match(shown(before), shown(after), identity, kind)
	newer := map[*node]*node{}
	for _, pair := range nodes {
		newer[pair[0]] = pair[1]
		if line := w.difference(pair[0], pair[1]); line != nil {
			s := &sections[0]
			if n := cmp.Or(pair[1], pair[0]); n.Worked && !n.IsSettable() {
				s = &sections[1]
			}
			s.lines = append(s.lines, line)
		}
	}
	known := func(e *rules.Explorer) []*rules.Limit {
		return slices.DeleteFunc(slices.Clone(e.Limits), func(l *rules.Limit) bool { return !l.Held.Known })
	}
	side := func(l *rules.Limit) string { return fmt.Sprint(cmp.Or(newer[l.Of], l.Of).ID, l.Upper, l.Claim) }
	for _, pair := range match(known(before), known(after), side) {
		if line := w.limitDifference(pair[0], pair[1]); line != nil {
			sections[2].lines = append(sections[2].lines, line)
		}
	}
	if sections = slices.DeleteFunc(sections, func(s section) bool { return s.lines == nil }); len(sections) == 0 {
		return nil
	}
	if slices.ContainsFunc(slices.Concat(before.Nodes, after.Nodes), hasSeveral) {
		sections = append(sections, section{title: firstOfSeveral})
	}
	return sections
}

// match pairs old things with new by each key in turn, and gives nil to one that has no partner.
func match[T any](old, fresh []*T, keys ...func(*T) string) (pairs [][2]*T) {
	partner, taken := map[*T]*T{}, map[*T]bool{}
	for _, key := range keys {
		waiting := map[string][]*T{}
		for _, t := range old {
			if !taken[t] {
				waiting[key(t)] = append(waiting[key(t)], t)
			}
		}
		for _, t := range fresh {
			if queue := waiting[key(t)]; partner[t] == nil && len(queue) > 0 {
				partner[t], taken[queue[0]], waiting[key(t)] = queue[0], true, queue[1:]
			}
		}
	}
	for _, t := range fresh {
		pairs = append(pairs, [2]*T{partner[t], t})
	}
	for _, t := range old {
		if !taken[t] {
			pairs = append(pairs, [2]*T{t, nil})
		}
	}
	return pairs
}

// difference words how a node has changed, or returns nil.
func (w *writer) difference(old, n *node) phrase {
	name := cmp.Or(n, old).Name
	if n := cmp.Or(n, old); !isNamed(n) {
		name = say("a value in {}", where(*n.Place))
	} else if n.Example {
		name = w.placed(n)
	}
	switch {
	case n == nil:
		return say("• {}: {}, now gone", name, w.values(old))
	case old == nil:
		w.row(name, n, n.Held)
		return say("• {}: {}, new", name, w.values(n))
	case !same(old.Held, n.Held) || max(len(old.Candidates), len(n.Candidates)) > 1 && !slices.EqualFunc(old.Candidates, n.Candidates, same):
		w.row(name, n, n.Held)
		text := say("• {}: {} → {}", name, w.values(old), w.values(n))
		if q := n.Quantities; n.IsSettable() && q[0].Changed != nil && !q[0].Changed.IsDocument() {
			text = say("{}, in {}", text, cite(q[0].Changed.Cite(evidence.Whole, document.Span{})))
		}
		return text
	case n.Worked && old.Printed.Ref.To == evidence.Figure && n.Printed.Ref.To == evidence.Figure && !same(old.Printed, n.Printed):
		w.row(name, n, n.Held)
		return say("• {}: printed as {} → {}. It comes to {} in both.", name, cite(old.Printed.Ref), cite(n.Printed.Ref), w.show(n, n.Held))
	}
	return nil
}

func (w *writer) values(n *node) phrase {
	if len(n.Candidates) < 2 {
		return w.show(n, n.Held)
	}
	var values []phrase
	for _, v := range n.Candidates[:min(len(n.Candidates), mostVariants)] {
		values = append(values, w.show(n, v))
	}
	return finding.List("or", values...)
}

func (w *writer) limitDifference(old, l *rules.Limit) phrase {
	switch {
	case l == nil:
		return say("• The limit on {} is gone.", old.Name)
	case old == nil:
		return say("{}. It is new.", w.limit(l, l.Held, rules.Standing{}))
	case old.Held.Holds == l.Held.Holds && fact.Same(old.Held.Slack, l.Held.Slack) && fact.Same(old.Held.SI, l.Held.SI):
		return nil
	case l.Claim != "":
		return w.limit(l, l.Held, old.Held)
	}
	return say("{}. Before: {}, {}.", w.limit(l, l.Held, old.Held), old.Held.Bounds(), w.gap(old, old.Held))
}
