package question

import (
	"regexp"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/sdk/units"
)

var twoSided = regexp.MustCompile(`\+\s?\d.{0,12}[-−]\s?\d|[-−]\s?\d.{0,12}\+\s?\d`)

// Tolerances returns those that a document gives its inputs. Stated gives the input whose value a figure is, or nil.
func (rd *Reader) Tolerances(doc *document.Document, style units.Style, stated func(document.Span) *Thing) (found []Tolerance) {
	header := 0
	for i, block := range doc.Blocks {
		if block.Table == 0 || block.Table != doc.Blocks[header].Table {
			header = i
		}
		column := -1
		if i > header {
			column = slices.IndexFunc(doc.Blocks[header].Cells, func(c document.Cell) bool { return rd.Has(Tolerant, doc.Blocks[header].Text[c.Start:c.End]) })
		}
		if column < 0 && !rd.Has(Tolerant, block.Text) && !twoSided.MatchString(block.Text) || len(block.Text) > 10*Longest {
			continue
		}
		r := &reading{Reader: rd, doc: doc, style: style, text: block.Text, first: i}
		r.findFigures(nil)
		if column >= 0 && column < len(block.Cells) {
			title := doc.Blocks[header].Cells[column]
			r.markColumn(span{block.Cells[column].Start, block.Cells[column].End}, doc.Blocks[header].Text[title.Start:title.End])
		}
		for _, t := range r.ownTolerances(stated) {
			if !slices.ContainsFunc(found, func(known Tolerance) bool { return known.Thing == t.Thing }) {
				found = append(found, t)
			}
		}
	}
	return found
}

// markColumn makes a tolerance of the figure in a cell.
func (r *reading) markColumn(cell span, title string) {
	inCell := slices.DeleteFunc(slices.Clone(r.figures), func(f *figure) bool { return !cell.overlaps(f.span) })
	if len(inCell) == 1 {
		inCell[0].spread = true
	}
	for _, f := range inCell {
		if percent, _ := units.Lookup("%"); f.Bare() && strings.Contains(title, "%") {
			f.Figure = f.In(percent)
		}
	}
}

// ownTolerances gives each of a block's tolerances to the value that it follows or, failing that, to the input that its clause names.
func (r *reading) ownTolerances(stated func(document.Span) *Thing) (found []Tolerance) {
	for _, f := range r.figures {
		if f.spread || f.Unit.Symbol != "%" || f.signed || stated(f.Span) != nil {
			continue
		}
		// A percentage is a tolerance if a word nearby says so, and no ± gives another.
		const reach = 24 // bytes
		around := r.text[max(0, f.start-reach):min(len(r.text), f.end+reach/2)]
		f.spread = r.Has(Tolerant, around) && !r.Has(PlusOrMinus, around) && !strings.Contains(around, "±")
	}
	groups := r.groups()
	for i, g := range groups {
		if !g.isTolerance() {
			continue
		}
		var owner *Thing
		if i > 0 && r.isBeside(groups[i-1], g) {
			// One that follows some other value is that value's.
			if owner = stated(groups[i-1].last().Span); owner != nil && g.last().Bare() {
				g.last().Figure = g.last().In(groups[i-1].last().Unit)
			}
		} else {
			owner = r.namedBy(g)
		}
		if r.doubt = nil; owner != nil {
			if t := r.tolerance(owner, g); r.doubt == nil {
				found = append(found, t)
			}
		}
	}
	return found
}

// isBeside reports whether a tolerance is in the row or the clause of a value.
func (r *reading) isBeside(value, tolerance *group) bool {
	const reach = 24 // bytes
	gap := r.text[value.end:tolerance.start]
	return !value.isTolerance() && (r.doc.Blocks[r.first].Kind == document.Row || len(gap) <= reach && !sentenceEnd.MatchString(gap))
}

func (r *reading) namedBy(g *group) *Thing {
	if r.words == nil {
		r.findNames()
	}
	attempt := r.clone()
	if t := attempt.owner(g); attempt.doubt == nil && t != nil && isInput(t) {
		return t
	}
	return nil
}
