// Package xlsx reads and edits Excel workbooks.
//
// It reads a sheet's XML a row at a time, so that its memory follows the cells
// that are kept, and it edits that XML in place, so that nothing else changes.
package xlsx

import (
	"context"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/document/internal/draft"
	"github.com/threadrev/threadrev/engine/internal/document/internal/grid"
	"github.com/threadrev/threadrev/engine/internal/document/internal/ooxml"
)

// Read returns the titles and tables of every sheet that shows. If the workbook
// has formulas, and is not too large to recalculate, it also returns its ledger.
func Read(ctx context.Context, data []byte, unpacked int64) ([]draft.Block, *Ledger, error) {
	w, err := open(ctx, data, unpacked)
	if err != nil {
		return nil, nil, err
	}
	r := reading{workbook: w, ledger: newLedger(w.outline()), hidingSheets: map[string]bool{}}
	for _, s := range w.sheets {
		if err := r.sheet(ctx, s); err != nil {
			return nil, nil, err
		}
	}
	sheets := r.book.Sheets()
	if r.results.arePlaceholders(w.maker) {
		r.results.discardPlaceholders(sheets)
		r.ledger.discardPlaceholders()
	}
	for i, view := range r.views {
		view.conceal(ctx, rowHider(sheets[i].Rows))
		r.gaps = append(r.gaps, hiddenFigures(sheets[i])...)
		view.markMerged(ctx, sheets[i].Rows)
	}
	if r.ledger.full() || !r.ledger.hasFormulas() {
		r.ledger = nil
	}
	blocks, err := grid.Blocks(ctx, sheets)
	for i := range blocks {
		blocks[i].HidesFormulas = r.hidingSheets[blocks[i].Sheet]
	}
	return append(blocks, r.gaps...), r.ledger, err
}

// A reading is what has been gathered from the sheets so far.
type reading struct {
	workbook *workbook
	ledger   *Ledger
	results  results
	gaps     []draft.Block

	book  grid.Book // has a sheet for each of the workbook's, empty if it is hidden
	views []view
	// hidingSheets holds the names of the sheets that hide some formula.
	hidingSheets map[string]bool
}

func (r *reading) sheet(ctx context.Context, s sheet) error {
	w, units, holdsNumber, hidesFormulas := r.workbook, captions{}, false, false
	r.book.OpenSheet(s.name)
	r.ledger.openSheet()
	page, err := w.walk(ctx, s, func(p *page, _ *ooxml.Node) {
		if len(p.cells) == 0 {
			return
		}
		row := units.apply(w.row(p.cells), p.cells)
		for i := 0; i < len(p.cells) && !hidesFormulas; i++ {
			hidesFormulas = p.cells[i].formula != "" && p.cells[i].style.hidesFormula
		}
		r.ledger.add(p, row)
		r.results.note(len(r.views), p.cells)
		if s.hidden {
			holdsNumber = holdsNumber || slices.ContainsFunc(row.Cells, isFigure)
		} else {
			r.book.Add(row)
		}
	})
	if err != nil {
		return err
	}
	r.hidingSheets[s.name] = hidesFormulas && page.root.Child("sheetProtection").Flag("sheet")
	if holdsNumber {
		r.gaps = append(r.gaps, draft.NewGap(hiddenSheet))
	}
	if !s.hidden {
		drawings, err := w.drawings(ctx, s)
		if err != nil {
			return err
		}
		page.view.addCovers(drawings.Child("wsDr"), w.palette.theme)
		unread, err := w.gaps(ctx, s, page, drawings)
		if err != nil {
			return err
		}
		r.gaps = append(r.gaps, unread...)
	}
	r.views = append(r.views, page.view)
	r.ledger.closeSheet(ctx, s, page)
	return nil
}

// isFigure reports whether a cell has a number, a formula or a calculation.
func isFigure(c grid.Cell) bool {
	return c.Value != nil || c.Formula != "" || c.HidesFigure || holdsFigure(c.Text.String())
}
