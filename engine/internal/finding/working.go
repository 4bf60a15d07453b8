package finding

import (
	"cmp"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/sdk/units"
)

// A Revision puts a value in place of a printed figure. The same revisions show a working and edit a document.
type Revision struct {
	At evidence.Reference `json:"at"`
	// Value is nil to take out the text, which is a step that no longer follows.
	Value *evidence.Reference `json:"value,omitempty"`
	// Scale converts Value for a figure that is printed in another unit, and with none: 0.5 for 500 mm.
	// It is negative for a figure whose sign the working prints apart from it.
	Scale float64 `json:"scale,omitempty"`
	// Digits is how many the value may need. Zero stands for ResultDigits.
	Digits int `json:"digits,omitempty"`
}

// A Working is how a row comes about, on the values that hold.
type Working struct {
	// Line is the printed calculation, if there is one, and Put what differs in it.
	Line *evidence.Reference `json:"line,omitempty"`
	Put  []Revision          `json:"put,omitempty"`
	// With gives the other values, which the line has as symbols or not at all.
	With Phrase `json:"with,omitempty"`
}

// Spell returns the edit that a revision makes. It reports false if the figure cannot be written with that value.
func (rec *Record) Spell(r Revision) (Edit, bool) {
	if r.Value == nil {
		return Edit{Digits: r.At.Span}, true
	}
	value, errValue := rec.Number(*r.Value)
	source, errSource := rec.source(r.At)
	if value *= cmp.Or(r.Scale, 1); errValue != nil || errSource != nil || r.Scale < 0 && value < 0 {
		return Edit{}, false
	}
	figure, found := source.FigureAt(r.At.Span)
	style := source.Style
	// A number that a cell stores has a point, whatever the text around it has.
	if cells := source.Text.Blocks[r.At.Span.Block].Cells; slices.ContainsFunc(cells, func(c document.Cell) bool { return c.Value != nil && c.Start == figure.Span.Start }) {
		style = units.Style{}
	}
	with, plain := Respell(figure, style, value, cmp.Or(r.Digits, ResultDigits))
	return Edit{Digits: figure.Digits(), Value: *r.Value, With: with}, found && plain
}

// working gives the line as it would now be printed. If that cannot be written, it gives the result alone.
func (r *renderer) working(row Row, shown card.Row) string {
	w := row.Working
	text := cmp.Or(shown.Name, shown.Label) + " = " + shown.ComputedText
	if w.Line != nil {
		text = cmp.Or(r.revised(*w.Line, w.Put), text)
	}
	if len(w.With) > 0 {
		text += ", with " + r.text(w.With)
	}
	return text
}

func (r *renderer) revised(line evidence.Reference, revisions []Revision) string {
	s := must(r, r.source, line)
	if s == nil || s.Hidden {
		return ""
	}
	var edits []Edit
	for _, revision := range revisions {
		edit, spelled := r.Spell(revision)
		if !spelled {
			return ""
		}
		edits = append(edits, edit)
	}
	slices.SortFunc(edits, func(a, b Edit) int { return b.Digits.Start - a.Digits.Start })
	text, end := s.Text.Blocks[line.Span.Block].Text[:line.Span.End], line.Span.End
	for _, e := range edits {
		if e.Digits.End <= end {
			text, end = text[:e.Digits.Start]+e.With+text[e.Digits.End:], e.Digits.Start
		}
	}
	return r.quote(s, line.Span, text[line.Span.Start:], 2*quoteLength)
}

func (r *renderer) replacements() (shown []card.Replacement) {
	for _, replaced := range r.draft.Replaced {
		var values, places []string
		for _, printed := range replaced.Printed {
			values, places = append(values, must(r, r.reference, printed)), append(places, r.shortPlace(printed))
		}
		const most = 2
		if places = distinct(places); len(places) > most {
			places = append(places[:most], "elsewhere")
		}
		shown = append(shown, card.Replacement{
			Quantity: replaced.Quantity, Label: r.text(replaced.Name), Used: r.text(replaced.Used), From: r.briefly(Cite(replaced.From)),
			Source:  must(r, r.reference, evidence.Reference{To: evidence.Whole, Source: replaced.Printed[0].Source}),
			Printed: card.Enumerate("and", distinct(values)), Place: card.Enumerate("and", places),
		})
	}
	return shown
}

// shortPlace is where a reference is in its document, or nothing in a message.
func (r *renderer) shortPlace(ref evidence.Reference) string {
	s := r.Source(ref.Source)
	if s == nil || !s.IsDocument() {
		return ""
	}
	return s.Text.Locate(ref.Span).Short()
}
