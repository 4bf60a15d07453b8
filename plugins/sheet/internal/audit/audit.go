// Package audit turns a recalculated workbook into a reading: its cells as quantities,
// its formulas as derivations, its checks as limits, and its faults.
package audit

import (
	"slices"

	"github.com/threadrev/threadrev/plugins/sheet/internal/calc"
	"github.com/threadrev/threadrev/plugins/sheet/internal/label"
	"github.com/threadrev/threadrev/sdk"
)

// An Audit is of one workbook, which has been recalculated.
type Audit struct {
	book   *calc.Book
	labels *label.Reader
	// inferred holds the units of cells that only their formulas tell.
	inferred map[*calc.Cell]string
	vacant   map[*calc.Cell]bool
	// readers marks the cells that read a hidden one, and hides is set if there is any.
	readers []bool
	hides   bool
	// scanned counts the cells that have been looked at for faults.
	scanned int

	unchecked, faults, notes remarks
}

const mostScanned = 5_000_000

// New starts an audit.
func New(book *calc.Book) *Audit {
	return &Audit{book: book, labels: label.NewReader(book), inferred: map[*calc.Cell]string{}, vacant: map[*calc.Cell]bool{}}
}

// Read returns the workbook's quantities, derivations, limits and remarks. It may be called only once.
func (a *Audit) Read() sdk.Reading {
	tests := a.tests()
	m := a.model(tests)
	a.labels.TellApart(slices.DeleteFunc(slices.Clone(m.cells), func(c *calc.Cell) bool { return a.onlyRepeats(m, c) }))
	a.inferUnits(m.cells, tests)
	r := sdk.Reading{Formulas: &sdk.Formulas{}}
	a.derive(m, &r)
	a.limit(m, &r)
	a.count(m, r.Formulas)
	a.findErrors()
	a.findBrokenPatterns()
	a.findFaultySums()
	a.findMixedUnits(m)
	a.findMisprints(m)
	r.Unchecked, r.Faults, r.Notes = a.unchecked.list(), a.faults.list(), a.notes.list()
	return r
}

// count tallies the formulas by verdict. It remarks on those that are unsupported, or that
// differ from their stored results with no derivation to show it.
func (a *Audit) count(m *model, n *sdk.Formulas) {
	for i := range a.book.Cells {
		c := &a.book.Cells[i]
		if c.Formula == nil {
			continue
		}
		switch c.Verdict {
		case calc.Agrees:
			if n.Agree++; !m.derives(c) || a.onlyRepeats(m, c) {
				n.Unlisted++
			}
		case calc.Differs:
			if n.Differ++; !m.derives(c) || calc.Agree(c.Value, c.Stored()) { // it may be another cell of its array that differs
				a.remark(&a.faults, c, "its stored result is out of date: recalculate the workbook")
			}
		case calc.Fresh:
			n.Unstored++
		default:
			n.Unsupported++
			a.remark(&a.unchecked, c, a.book.Obstacle(c))
		}
	}
}

// Refresh returns the results that the file lacks, or has wrong.
func (a *Audit) Refresh() (results []sdk.Result) {
	holds := map[calc.ValueKind]string{calc.Number: sdk.HoldsNumber, calc.Text: sdk.HoldsText, calc.Logical: sdk.HoldsLogical, calc.Error: sdk.HoldsError}
	for i := range a.book.Cells {
		c := &a.book.Cells[i]
		if inFile := c.Strip.Count > 0; inFile && (c.Verdict == calc.Fresh || c.Verdict == calc.Differs) && holds[c.Value.Kind] != "" {
			results = append(results, sdk.Result{
				Sheet: int(c.Sheet), Column: int(c.Column), Row: int(c.Row), Holds: holds[c.Value.Kind], Number: c.Value.Number, Text: c.Value.Text,
			})
		}
	}
	return results
}
