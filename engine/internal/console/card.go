package console

import (
	"cmp"
	"slices"
	"time"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/finding"
)

// A cardView is a card in which each number leads to its provenance.
type cardView struct {
	card.Card
	Venue     venue
	Published time.Time
	// Cause is the key of the message that first made it stale.
	Cause string
	// Folded has it show no more than its headline until it is opened.
	Folded bool

	Note prose
	// Face is the front of the card, and Parts its details.
	Face    []cardLine
	Footer  string
	Parts   []cardPart
	Results []result
	Cited   []citation
}

// A cardLine is a line of a card whose figures are links.
type cardLine struct {
	card.Line

	Kind, Meaning string
	Figure, Prose prose
}

type cardPart struct {
	Title string
	Lines []cardLine
}

// lineKinds gives each sign its class, and the words that a screen reader says for it.
var lineKinds = map[card.Sign][2]string{
	card.Cross: {"error", "Wrong"}, card.Ask: {"question", "Open"}, card.Warn: {"unchecked", "Warning"}, card.Tick: {"holds", "Holds"},
	card.Waived: {"waived", "Decided"}, card.Pen: {"edit", "Edit"},
}

type result struct {
	Label             prose
	Printed, Computed span
	// Mark is reproduced, wrong or computed.
	Mark       string
	FailsCheck bool
}

type citation struct {
	card.Source
	Venue venue
	// Page is the document's, if it is one.
	Page string
}

func (v *visit) cardOf(f *finding.Finding) cardView {
	c := cardView{Card: f.Show(), Venue: v.venue(f.Card.Thread.Channel), Published: f.Published, Results: resultsOf(f)}
	if len(f.Causes) > 0 {
		c.Cause = f.Causes[0].Message.Key
	}
	c.Buttons = slices.DeleteFunc(c.Buttons, func(b card.Button) bool { return b.Action == finding.Details })
	t, front := newTracer(f, v.valuesIn(f)), c.Front()
	c.Note, c.Face, c.Footer = t.values.apply(c.StatusNote), t.lines(front.Lines), front.Footer
	for _, section := range c.Details() {
		// The console has a table for the one, and links for the other.
		if section.Title != card.ResultsTitle && section.Title != card.EvidenceTitle {
			c.Parts = append(c.Parts, cardPart{section.Title, t.lines(section.Lines)})
		}
	}
	for i, s := range f.Sources {
		cited := citation{Source: c.Sources[i], Venue: v.venue(s.Channel.ID)}
		if s.IsDocument() {
			cited.Page = documentLink(s.Key)
		}
		c.Cited = append(c.Cited, cited)
	}
	return c
}

// A lineList is lines with the card that their buttons belong to.
type lineList struct {
	Card  cardView
	Lines []cardLine
}

func (c cardView) With(lines []cardLine) lineList { return lineList{c, lines} }

// Mood is the outcome, less what people have accepted.
func (c cardView) Mood() card.Outcome {
	return cmp.Or(map[card.Sign]card.Outcome{card.Cross: card.Discrepancy, card.Ask: card.Open, card.Tick: card.Clean}[c.Sign()], card.Incomplete)
}

// An offer is buttons with what it takes to press them.
type offer struct {
	Conversation, Finding string
	Buttons               []card.Button
}

// Offer returns no buttons for a card in Slack, since the console cannot tell
// who is pressing, and only some people may.
func (c cardView) Offer(buttons []card.Button) offer {
	if c.Venue.Conversation == "" {
		return offer{}
	}
	return offer{c.Venue.Conversation, c.ID, buttons}
}

func resultsOf(f *finding.Finding) []result {
	var results []result
	for i, row := range f.Card.Rows {
		drafted := f.Draft.Rows[i]
		r := result{Mark: "computed", FailsCheck: row.Passes != nil && !*row.Passes}
		r.Label, _ = linked(f.Card.ID, drafted.Label, row.Label)
		r.Computed = span{Text: row.ComputedText, Link: numberLink(f.Card.ID, drafted.Computed), Mark: "number"}
		if drafted.Printed != nil {
			r.Mark, r.Printed = reproduced, span{Text: row.PrintedText, Link: numberLink(f.Card.ID, *drafted.Printed), Mark: "number"}
		}
		if row.Wrong() {
			r.Mark = wrong
		}
		results = append(results, r)
	}
	return results
}

// valuesIn leads from the values in a story of what changed to their quantities' histories.
func (v *visit) valuesIn(f *finding.Finding) glossary {
	g, told := glossary{}, []*finding.Finding{f}
	for _, id := range []string{f.Card.Supersedes, f.Card.SupersededBy} {
		if id == "" {
			continue
		}
		if other, err := v.finding(id); err == nil { // without it there are only fewer links
			told = append(told, other)
		}
	}
	for _, other := range told {
		for name, held := range other.Basis.Quantities {
			for _, value := range held.Values {
				g.add(value.Text, quantityLink(f.Card.ID, name))
			}
		}
	}
	for _, r := range f.Card.Replaced {
		g.add(r.Used, quantityLink(f.Card.ID, r.Quantity))
		g.add(r.Printed, quantityLink(f.Card.ID, r.Quantity))
	}
	for _, cause := range f.Card.Comparison.Causes {
		for _, m := range cause.Inputs {
			g.add(card.Arrow(m.Was, m.Now), quantityLink(f.Card.ID, m.Quantity))
		}
	}
	return g
}

// number returns the text of the number with a link, and the sentence or the row that it is in.
func (c cardView) number(link string) (text string, within prose) {
	var all []prose
	for _, r := range c.Results {
		row := append(slices.Clone(r.Label), span{Text: ": "})
		if r.Printed.Text != "" {
			row = append(row, span{Text: "printed "}, r.Printed, span{Text: ", computed "})
		}
		all = append(all, append(row, r.Computed))
	}
	lines := slices.Clone(c.Face)
	for _, part := range c.Parts {
		lines = append(slices.Clone(part.Lines), lines...)
	}
	for _, l := range lines {
		if l.Label != "" {
			l.Prose = slices.Concat(prose{{Text: l.Label + ": "}}, l.Figure, prose{{Text: ", "}}, l.Prose)
		}
		all = append(all, l.Prose)
	}
	for _, p := range all {
		if i := slices.IndexFunc(p, func(s span) bool { return s.Link == link }); i >= 0 {
			within = slices.Clone(p)
			within[i].Mark = "number chosen"
			return p[i].Text, within
		}
	}
	return "", nil
}
