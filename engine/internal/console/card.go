package console

import (
	"slices"
	"strings"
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

	Note, Changed, Reply prose
	Why                  prose
	Points               []point
	Results              []result
	// Choices are the buttons that answer its questions, which Buttons then lacks.
	Choices []card.Button
	Edits   []edit
	Cited   []citation
}

// A point is a sentence or two under a label.
type point struct {
	Kind, Label string
	Text        prose
}

type result struct {
	Label             prose
	Printed, Computed span
	// Mark is reproduced, wrong or computed.
	Mark       string
	FailsCheck bool
}

type edit struct {
	card.Proposal
	Prose prose
}

type citation struct {
	card.Source
	Venue venue
	// Page is the document's, if it is one.
	Page string
}

func (v *visit) cardOf(f *finding.Finding) cardView {
	c := cardView{Card: f.Show(), Venue: v.venue(f.Card.Thread.Channel), Published: f.Published, Results: resultsOf(f), Points: pointsOf(f)}
	if len(f.Causes) > 0 {
		c.Cause = f.Causes[0].Message.Key
	}
	isChoice := func(b card.Button) bool { return b.Action == finding.Choose }
	c.Choices = slices.DeleteFunc(slices.Clone(c.Buttons), func(b card.Button) bool { return !isChoice(b) })
	c.Buttons = slices.DeleteFunc(c.Buttons, isChoice)
	values := v.valuesIn(f)
	c.Note, c.Changed = values.apply(c.StatusNote), values.apply(c.Change)
	c.Reply, _ = linked(c.ID, f.Draft.Answer, c.Answer)
	c.Why = whyOf(f)
	for i, p := range c.Proposals {
		c.Edits = append(c.Edits, edit{p, editValues(f, f.Proposals[i]).apply(p.Text)})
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

func pointsOf(f *finding.Finding) []point {
	c := f.Card
	var points []point
	add := func(kind, label string, texts []prose) {
		for _, text := range texts {
			points = append(points, point{kind, label, text})
		}
	}
	remarks := func(level card.Level, label string) {
		var phrases []finding.Phrase
		for _, group := range f.Draft.Folded() {
			if group[0].Level == level {
				phrases = append(phrases, group[0].Text)
			}
		}
		add(string(level), label, linkedAll(c.ID, phrases, c.Said(level)))
	}
	remarks(card.Error, "Error")
	remarks(card.Conflict, "Conflict")
	for i, q := range c.Questions {
		ask, _ := linked(c.ID, f.Draft.Questions[i].Ask, q.Ask)
		add("question", "Question", []prose{append(prose{{Text: "For " + q.To + ": ", Mark: "person"}}, ask...)})
	}
	for i, l := range c.Limits {
		if text, _ := linked(c.ID, f.Draft.Limits[i].Phrase(), l.Text); l.Holds {
			add("limit", "Holds", []prose{text})
		}
	}
	remarks(card.Unchecked, "Unchecked")
	remarks(card.Note, "Note")
	add("note", "Inferred", linkedAll(c.ID, f.Draft.Inferred, c.Inferred))
	add("note", "Notice", linkedAll(c.ID, f.Draft.Notices, c.Notices))
	for _, assumption := range c.Assumptions {
		add("note", "Assumed", []prose{{{Text: assumption}}})
	}
	return points
}

// whyOf links the part that a model has added to the policies' fixed sentences.
func whyOf(f *finding.Finding) prose {
	text := f.Card.WhyItMatters
	for _, fixed := range f.Draft.Matters {
		text = strings.TrimPrefix(strings.TrimPrefix(text, fixed), " ")
	}
	added, _ := linked(f.Card.ID, f.Draft.Why, text)
	return append(prose{{Text: strings.TrimSuffix(f.Card.WhyItMatters, text)}}, added...)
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
	return g
}

// editValues leads from the two values in an edit to the row that it corrects.
func editValues(f *finding.Finding, p finding.Proposal) glossary {
	g := glossary{}
	if i := slices.IndexFunc(f.Draft.Rows, func(r finding.Row) bool { return r.Computed == p.Value && r.Printed != nil }); i >= 0 {
		g.add(f.Card.Rows[i].PrintedText, numberLink(f.Card.ID, *f.Draft.Rows[i].Printed))
		g.add(strings.TrimSpace(p.With+" "+f.Card.Rows[i].Unit), numberLink(f.Card.ID, p.Value))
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
	for _, p := range c.Points {
		all = append(all, p.Text)
	}
	for _, p := range append(all, c.Reply, c.Why) {
		if i := slices.IndexFunc(p, func(s span) bool { return s.Link == link }); i >= 0 {
			within = slices.Clone(p)
			within[i].Mark = "number chosen"
			return p[i].Text, within
		}
	}
	return "", nil
}
