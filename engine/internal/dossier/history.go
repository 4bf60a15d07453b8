package dossier

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/engine/internal/graph"
	"github.com/threadrev/threadrev/engine/internal/policy"
	"github.com/threadrev/threadrev/engine/internal/workspace"
	"github.com/threadrev/threadrev/sdk/units"
)

// A Quotation is a figure as it was when a model used it.
type Quotation struct {
	Source string        `json:"source"`
	Span   document.Span `json:"span"`
	Value  float64       `json:"value"`
	Unit   units.Unit    `json:"unit"`
}

// Quote takes in the messages behind some figures, and those that may change them.
func (d *Dossier) Quote(ctx context.Context, quotations ...Quotation) error {
	for _, q := range quotations {
		d.Quoted = append(d.Quoted, q)
		if err := cmp.Or(d.include(ctx, q.Source), d.FindChanges(ctx, q.Unit.Dimension)); err != nil {
			return err
		}
	}
	return nil
}

// include reads the message that a source is or came with, if no search has turned it up.
func (d *Dossier) include(ctx context.Context, source string) error {
	channel, rest, _ := strings.Cut(source, "/")
	ts, _, _ := strings.Cut(rest, "/")
	if d.entered[channel+"/"+ts] || !slices.Contains(d.channels, channel) {
		return nil
	}
	m, err := d.index.Message(ctx, channel, chat.TS(ts))
	if err == nil && m != nil && !m.Deleted && !d.outOfSight(*m) {
		_, err = d.read(ctx, *m, nil)
	}
	return err
}

// FindChanges takes in the messages that change any value of a dimension.
func (d *Dossier) FindChanges(ctx context.Context, of units.Dimension) error {
	return d.search(ctx, workspace.ChangeTerm(of))
}

// FindReplies takes in the messages that may accept or refuse some proposals, and reports whether there were new ones.
func (d *Dossier) FindReplies(ctx context.Context, proposals []*graph.Origin) (found bool, _ error) {
	const most = 20
	for _, p := range proposals[max(0, len(proposals)-most):] {
		if d.proposals[p.Key] {
			continue
		}
		d.proposals[p.Key], d.labels[workspace.ReplyTerm(p.Thread, p.TS)], d.labels[workspace.ReplyTerm(p.Thread, "")] = true, true, true
		replies, err := d.index.Replies(ctx, p.Thread, p.TS)
		for _, e := range replies {
			if err == nil && !d.entered[e.Key()] && e.TS.Micros() <= d.Until.Micros() && !d.outOfSight(e) {
				_, err = d.read(ctx, e, nil)
				found = true
			}
		}
		if err != nil {
			return false, err
		}
	}
	return found, nil
}

// Evidence returns what a graph is built from, given what a checker has read in each subject.
func (d *Dossier) Evidence(readings map[string][]graph.Reading) graph.Evidence {
	d.settle()
	e := graph.Evidence{History: d.steps, Reader: d.policies.Reader, Crowded: d.isCrowded(), OneDesign: d.OneDesign, Setting: graph.Setting{
		Thread: d.Thread, Asks: d.Asks, Topic: d.topic, Owners: d.owners(), Confirmed: d.Confirmed, Taught: d.Taught,
		Truncated: slices.ContainsFunc(d.Searches, func(s Search) bool { return s.Truncated }),
	}}
	for i, design := range d.Designs {
		for _, r := range design.Reviews {
			e.Reviews = append(e.Reviews, d.reviewOf(r, i))
		}
	}
	subjects := d.Subjects()
	all, earlier := append(subjects, d.Neighbours()...), d.earlierVersions()
	for i, s := range all {
		subject := graph.Subject{Origin: &s.Origin, Readings: readings[s.Key], FigureAt: s.FigureAt, Neighbour: i >= len(subjects), Stem: s.Edition.Family, Earlier: earlier[s]}
		subject.SectionAt = func(at document.Span) string { return s.Text.Locate(at).Section }
		if s.Vocabulary == nil && len(subject.Readings) > 0 {
			d.describe(s)
		}
		if len(all) > 1 {
			subject.Refers = d.refers(s)
		}
		e.Subjects = append(e.Subjects, subject)
	}
	for _, q := range d.Quoted {
		s := d.sources[q.Source]
		if s == nil || s.UnderReview && !slices.Contains(d.Documents, s) {
			continue
		}
		if f, found := s.FigureAt(q.Span); found && fact.Same(f.Value, q.Value) {
			f.Unit = q.Unit
			e.Quoted = append(e.Quoted, graph.Quotation{Source: &s.Origin, Figure: f})
		}
	}
	return e
}

// describe notes what a source is about, and which words it has. A long one's first pages will do.
func (d *Dossier) describe(s *workspace.Source) {
	const title, pages = 120, 8 << 10 // bytes
	text := opening(s, topicBlocks*4)
	s.Vocabulary = graph.Vocabulary(d.policies.Reader.Words(s.Name + " " + strings.ToValidUTF8(text[:min(len(text), pages)], "")))
	if heading := opening(s, 1); s.IsDocument() {
		if len(heading) > title || len(s.Text.Blocks) > 0 && s.Text.Blocks[0].Kind == document.Row || strings.Contains(heading, "=") {
			heading = ""
		}
		s.About = d.policies.Reader.Words(s.Edition.Family + " " + heading)
		for i := len(s.About) - 1; i > 0; i-- {
			if word := s.About[i]; unicode.IsDigit(rune(word[0])) {
				s.About = append(s.About, s.About[i-1]+word) // people type CV-104 without its hyphen
			}
		}
	}
}

func (d *Dossier) reviewOf(r *policy.Review, design int) graph.Review {
	review := graph.Review{Name: r.Name, Design: design, Each: r.Each}
	for _, name := range r.Quantities {
		review.Inputs = append(review.Inputs, d.policies.Quantities[name])
	}
	for _, result := range r.Results {
		if result.Printed != "" {
			review.Results = append(review.Results, d.policies.Quantities[result.Printed])
		}
	}
	return review
}

// earlierVersions returns, for each version that holds, those of its family that do not.
func (d *Dossier) earlierVersions() map[*workspace.Source][]*graph.Origin {
	earlier := map[*workspace.Source][]*graph.Origin{}
	for _, family := range d.Families {
		for _, version := range family.Versions {
			for i := 0; i < len(family.Holding) && !slices.Contains(family.Holding, version); i++ {
				earlier[family.Holding[i]] = append(earlier[family.Holding[i]], &version.Origin)
			}
		}
	}
	return earlier
}

// owners returns the ids of whoever first asked Rev in the thread, and of those who posted its documents.
func (d *Dossier) owners() (ids []string) {
	asked := false
	for _, m := range d.Messages {
		if m.Carries || m.Addressed && !asked {
			ids = append(ids, m.Author.ID)
		}
		asked = asked || m.Addressed
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

func dimension(unit string) units.Dimension {
	parsed, _ := units.Parse(unit) // a unit that only counts things has none
	return parsed.Dimension
}

// quantities returns the inputs of the reviews that apply, each once.
func (d *Dossier) quantities() []fact.Quantity {
	var quantities []fact.Quantity
	for _, r := range d.Reviews {
		for _, name := range r.Quantities {
			q := d.policies.Quantities[name]
			if q.Reach != fact.InSentence && !slices.ContainsFunc(quantities, func(known fact.Quantity) bool { return known.Name == name }) {
				quantities = append(quantities, q)
			}
		}
	}
	return quantities
}

// settle goes through the history, oldest first, and finds which versions hold.
func (d *Dossier) settle() {
	d.groupFamilies()
	d.steps, d.Unresolved, d.Documents = nil, nil, nil
	namesakes := map[string]int{} // two families can have one name, as two notes.md do
	for _, family := range d.Families {
		namesakes[family.Subject()]++
		for _, doc := range family.Versions {
			doc.Family, doc.UnderReview = fmt.Sprint(family.Subject(), " ", namesakes[family.Subject()]), family.reviewed
		}
	}
	for _, m := range d.history {
		for i := 0; i < len(d.Families) && (m.Carries || m.Points || m.Thread == d.Thread); i++ {
			d.followVersions(d.Families[i], m)
		}
		d.noteUnresolved(m)
		d.steps = append(d.steps, graph.Step{Source: &m.Origin})
	}
	for _, family := range d.Families {
		if family.reviewed {
			d.Documents = append(d.Documents, family.Holding...)
		}
	}
}
