package console

import (
	"fmt"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/graph"
)

// distinguish calls an unnamed operand after its result. It adds a place to each name that is shared, and a number if even that is.
func (p *designView) distinguish() error {
	count := func() map[string]int {
		names := map[string]int{}
		for _, q := range p.Quantities {
			names[q.Name]++
		}
		return names
	}
	for _, q := range p.Quantities {
		if q.Name == graph.Unnamed && len(q.Feeds) > 0 && q.Feeds[0].Name != graph.Unnamed {
			q.Name = "a value in " + clip(q.Feeds[0].Name, 40)
		}
	}
	names, sources := count(), map[string]map[string]bool{}
	for _, q := range p.Quantities {
		if sources[q.Name] == nil {
			sources[q.Name] = map[string]bool{}
		}
		if q.Place != nil {
			sources[q.Name][q.Place.Source] = true
		}
	}
	for _, q := range p.Quantities {
		isPlain := q.Placed || names[q.Name] == 1 && q.Name != graph.Unnamed
		if q.Place == nil || isPlain {
			continue
		}
		whole, short, err := p.v.placeOf(*q.Place)
		if len(sources[q.Name]) > 1 {
			short = strings.TrimSuffix(whole.Text, ", "+short) // it is the source that differs
		}
		if err != nil {
			return err
		} else if short != "" {
			q.Name += " (" + clip(short, 30) + ")"
		}
	}
	names, seen := count(), map[string]int{}
	for _, q := range p.Quantities {
		if seen[q.Name]++; names[q.Name] > 1 {
			q.Name = fmt.Sprintf("%s #%d", q.Name, seen[q.Name])
		}
	}
	return nil
}

// placeOf names a place in a source and leads there. In a document, short is the place alone.
func (v *visit) placeOf(ref evidence.Reference) (_ span, short string, _ error) {
	s, err := v.source(ref.Source)
	switch {
	case err != nil || s.Message.TS == "":
		return span{Text: "A source that is no longer in view"}, "", err
	case s.Name == "":
		return span{Text: s.Message.Author.String() + "’s message" + s.Venue.Within(), Link: threadLink(s.Message.Thread())}, "", nil
	}
	if s.Text != nil {
		if _, found := s.Text.Quote(ref.Span); found {
			short = s.Text.Locate(ref.Span).Short()
		}
	}
	if short == "" {
		return span{Text: s.Name, Link: documentLink(s.Key)}, "", nil
	}
	return span{Text: s.Name + ", " + short, Link: blockLink(s.Key, ref.Span.Block)}, short, nil
}
