package finding

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/evidence"
)

var levels = []card.Level{card.Error, card.Conflict, card.Unchecked, card.Note}

// Folded returns the draft's remarks in groups of one kind. Each group is one remark on the card.
func (d *Draft) Folded() (groups [][]Remark) {
	index := map[string]int{}
	for _, r := range d.Remarks {
		i, seen := index[r.Kind]
		if !seen || r.Kind == "" {
			i, index[r.Kind], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], r)
	}
	return groups
}

// remarks returns the card's, and the id of the one that each Kind has been folded into.
func (r *renderer) remarks() ([]card.Remark, map[string]string) {
	type identity struct {
		card.Level
		card.Place
		text string
	}
	groups, twins := r.draft.Folded(), map[string]int{}
	gists := make([]string, len(groups))
	for i, group := range groups {
		gists[i] = r.gist(group)
		twins[gists[i]]++
	}
	remarks, ids, seen, taken := []card.Remark{}, map[string]string{}, map[identity]bool{}, map[string]int{}
	for i, group := range groups {
		shown, at := r.fold(group)
		if id := (identity{shown.Level, at, shown.Text}); !seen[id] {
			// Remarks that differ only by their places are told apart by their order, for as long as all of them stand.
			taken[gists[i]]++
			shown.ID = evidence.Digest(fmt.Append(nil, gists[i], taken[gists[i]], twins[gists[i]]))[:12]
			seen[id], remarks, ids[group[0].Kind] = true, append(remarks, shown), shown.ID
		}
	}
	delete(ids, "")
	slices.SortStableFunc(remarks, func(a, b card.Remark) int { return slices.Index(levels, a.Level) - slices.Index(levels, b.Level) })
	return remarks, ids
}

func (r *renderer) fold(group []Remark) (card.Remark, card.Place) {
	first := group[0]
	at, _ := r.locate(first.At)
	shown := card.Remark{Level: first.Level, Topic: first.Topic, Document: at.Document, Line: at.Line, Failed: first.Failed, ByModel: first.ByModel}
	var others []string
	for _, remark := range group[1:] {
		also, words := r.locate(remark.At)
		if first.Level != card.Unchecked {
			also.Text = r.sentence(remark.Text)
		}
		shown.Also, others = append(shown.Also, also), append(others, words)
	}
	more := len(others)
	for _, remark := range group {
		if remark.More != nil {
			more += int(must(r, r.Number, *remark.More))
		}
	}
	brief := r.briefly(first.Short())
	if first.Level != card.Unchecked { // an unchecked one follows "Not checked:"
		brief = r.capitalized(first.Short(), brief)
	}
	shown.Text = mark(r.sentence(first.Text)+elsewhere(first.Topic, more, named(others)), first.ByModel)
	if first.Topic != card.Dispute {
		brief += elsewhere(first.Topic, more, "")
	}
	shown.Brief = ifDifferent(mark(brief, first.ByModel), shown.Text)
	return shown, at
}

// Short returns the phrase for the front of the card.
func (r Remark) Short() Phrase {
	if r.Brief != nil {
		return r.Brief
	}
	text, last := r.Text, len(r.Text)-1
	opensWithPlace := last >= 2 && text[0].Ref != nil && text[0].Ref.To == evidence.Place && text[1].Words == ": "
	if !opensWithPlace || !strings.HasSuffix(text[last].Words, ".") {
		return text
	}
	// The place matters least, so it goes last.
	return Say("{}{} ({}).", text[2:last], Say(strings.TrimSuffix(text[last].Words, ".")), text[:1])
}

// gist returns the text that a remark's id is made from. It leaves out places, names of files and spacing,
// so that the id survives a new version of the document.
func (r *renderer) gist(group []Remark) string {
	var gist strings.Builder
	for _, remark := range group {
		gist.WriteString(r.home(remark))
		said := remark.Short()
		if remark.Gist != nil {
			said = remark.Gist
		} else if remark.Level == card.Unchecked {
			said = remark.Text
		}
		for _, part := range said {
			switch gist.WriteString(part.Words); {
			case part.Ref == nil, slices.Contains([]evidence.RefersTo{evidence.Place, evidence.Whole, evidence.Author}, part.Ref.To):
			case part.Ref.To == evidence.Gap:
				gist.WriteString(remark.Kind)
			case part.Ref.To == evidence.Quote:
				if s := must(r, r.source, *part.Ref); s != nil {
					text, _ := s.Text.Quote(part.Ref.Span)
					gist.WriteString(strings.ToLower(strings.Join(strings.Fields(text), "")))
				}
			default:
				gist.WriteString(strings.ToLower(must(r, r.reference, *part.Ref)))
			}
		}
	}
	return gist.String()
}

// home names what a remark is about, in a way that all versions of a document share.
func (r *renderer) home(remark Remark) string {
	keys := r.draft.Subjects
	if remark.At != nil {
		keys = []string{remark.At.Source}
	}
	if len(keys) > 0 && r.Source(keys[0]) != nil && r.Source(keys[0]).IsDocument() {
		return r.Source(keys[0]).Family
	}
	return r.thread.String()
}

// locate returns the place that a remark is about, if any, and the words for it.
func (r *renderer) locate(at *evidence.Reference) (card.Place, string) {
	if at == nil {
		return card.Place{}, ""
	}
	s := must(r, r.source, *at)
	if s == nil {
		return card.Place{}, ""
	}
	var locator document.Locator
	switch gap := at.Span.Block; {
	case hasSpan(*at):
		locator = s.Text.Locate(at.Span)
	case at.To == evidence.Gap && gap < len(s.Text.Gaps):
		locator = s.Text.Gaps[gap].Locator
	}
	return card.Place{Document: s.Name, Locator: locator.String(), Line: locator.Line}, r.place(s, locator)
}

// elsewhere counts the other places that a remark's cause touches.
func elsewhere(topic card.Topic, n int, places string) string {
	switch {
	case n == 0:
		return ""
	case topic == card.Behind || topic == card.Dispute:
		return fmt.Sprintf(" That bears on %s%s.", card.Plural(n, "result"), places)
	}
	return fmt.Sprintf(" The same goes for %d more%s.", n, places)
}

var tail = regexp.MustCompile(` (That bears on|The same goes for) \d+ .*$`)

// Unfolded returns a remark's text without what elsewhere has added.
func Unfolded(text string) string { return tail.ReplaceAllString(text, "") }

// named lists the first few places.
func named(places []string) string {
	const few = 3
	if places = distinct(places); len(places) > few {
		places = append(places[:few], "and others")
	}
	return ": " + strings.Join(places, "; ")
}
