package rules

import (
	"cmp"

	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/graph"
)

// cellsOf returns the reading of the formulas of the workbook whose text w is the reading of, or nil.
func (p *plan) cellsOf(w *workings) *workings {
	for i, other := range p.workings[1:] {
		if p.workings[i] == w && other.source == w.source {
			return other
		}
	}
	return nil
}

// noteUnfollowed takes the value from each calculated cell that a workbook's text uses and its formulas' reading
// does not list, once a change may have reached it. It reports whether there are new ones.
func (p *plan) noteUnfollowed() (found bool) {
	for _, w := range p.workings {
		if w.source.Text.Workbook == nil {
			continue
		}
		cells := p.cellsOf(w)
		if cells == nil || len(cells.scenarios[0]) == 0 {
			continue
		}
		listed := map[*graph.Quantity]bool{nil: true}
		for _, q := range cells.Bound {
			listed[q] = true
		}
		for i, q := range w.Bound {
			if listed[q] || w.derives[i] {
				continue
			}
			if at := w.Quantities[i].Statements[0].At; w.source.IsCalculated(document.Span(at)) {
				found = p.replace(q, replacement{at: w.quote(at), behind: true}) || found
			}
		}
	}
	return found
}

// limitedRows returns the rows in which a workbook's formulas set a limit. Doubts about what their labels require add nothing.
func (p *plan) limitedRows(w *workings) map[int]bool {
	rows := map[int]bool{}
	if cells := p.cellsOf(w); cells != nil {
		for _, l := range cells.Limits {
			rows[l.Line.Block] = true
		}
	}
	return rows
}

// countFormulas says what came of all a workbook's formulas, of which only some have rows.
func (p *plan) countFormulas(w *workings) {
	if w.Formulas != nil {
		p.draft.Workbooks = append(p.draft.Workbooks, finding.Workbook{Source: w.Source, Counts: w.Output("", "formulas"), Moved: len(w.now) > 0})
	}
}

// limitsInCells returns a test of whether some formula sets a limit between the same two cells as another does, or between cells that repeat them.
func (p *plan) limitsInCells() func(*graph.Limit) bool {
	repeated, set := map[*graph.Quantity]*graph.Quantity{}, map[[2]*graph.Quantity]bool{}
	for _, w := range p.workings {
		for _, d := range w.Derivations {
			if d.Repeats && len(d.Operands) == 1 {
				source := w.Bound[d.Operands[0].Quantity]
				repeated[w.Bound[d.Of]] = cmp.Or(repeated[source], source)
			}
		}
	}
	sides := func(l *graph.Limit) [2]*graph.Quantity {
		return [2]*graph.Quantity{cmp.Or(repeated[l.Of], l.Of), cmp.Or(repeated[l.Bound], l.Bound)}
	}
	for _, l := range p.Graph.Limits {
		if p.workings[l.Reading].OfWorkbook && l.Of != nil && l.Bound != nil {
			set[sides(l)] = true
		}
	}
	return func(l *graph.Limit) bool { return l.Of != nil && l.Bound != nil && set[sides(l)] }
}
