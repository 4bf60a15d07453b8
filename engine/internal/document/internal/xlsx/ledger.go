package xlsx

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/document/internal/grid"
	"github.com/threadrev/threadrev/sdk"
)

// A workbook that has more than these is not recalculated. Its size does not bound
// the bytes, since it stores a text or a formula once however many cells repeat it.
const (
	mostEntries = 2_000_000
	mostBytes   = 128 << 20 // of texts and formulas
)

// A Ledger collects every filled cell of a workbook, hidden or not, as formulas
// read it. Its cells are small and hold no pointers, since there may be millions.
type Ledger struct {
	book         sdk.Workbook // less its strips
	entries      [][]entry    // of each sheet, by row and then column
	count, bytes int
	located      int // the index of the last entry that Locate found

	texts      []wording
	patterns   []pattern // the first stands for no formula
	displays   []display
	displayIDs map[display]int32
	latest     map[int]int32 // the last pattern in each column of the open sheet
}

type entry struct {
	number                 float64
	row, column            int32
	text, pattern, display int32 // indexes into the ledger
	block, start, end      int32
	holds                  content
	hidden, located        bool
	zero                   bool // its result may be a script's placeholder
}

func (e *entry) at() point { return point{int(e.column), int(e.row)} }

func (e entry) empty() bool { return e.holds == nothing && e.pattern == 0 }

// A wording is a text as formulas get it and, if that differs, as it reads.
type wording struct {
	raw, shown string
	styled     bool
}

func wordingOf(c *stored, reads string) wording {
	w := wording{c.text, reads, c.holds == text && reads != strings.TrimSpace(c.text)}
	if c.kind != "s" {
		w.raw = strings.Clone(w.raw) // so that it does not keep the whole sheet in memory
	}
	return w
}

// A pattern is a formula that the cells below its own may have copies of.
type pattern struct {
	template
	fills area // of an array or a data table
}

func newLedger(outline sdk.Workbook) *Ledger {
	return &Ledger{book: outline, patterns: []pattern{{}}, displays: []display{{}}, displayIDs: map[display]int32{{}: 0}}
}

func (l *Ledger) full() bool { return l.count > mostEntries || l.bytes > mostBytes }

func (l *Ledger) hasFormulas() bool { return len(l.patterns) > 1 }

func (l *Ledger) openSheet() { l.entries, l.latest = append(l.entries, nil), map[int]int32{} }

// add records the cells of a page's last row. The row is what the document shows of them.
func (l *Ledger) add(p *page, row grid.Row) {
	if l.full() {
		return
	}
	entries, shown, unseen := &l.entries[len(l.entries)-1], row.Cells, &grid.Cell{}
	if *entries == nil {
		*entries = make([]entry, 0, min(strings.Count(p.xml, "</c>"), mostEntries)) // a guess, which saves growing it
	}
	for i := range p.cells {
		c, cell := &p.cells[i], unseen
		if len(shown) > 0 && shown[0].Column == c.at.column {
			cell, shown = &shown[0], shown[1:]
		}
		reads := cell.Text.String()
		e := entry{
			number: c.number, row: int32(c.at.row), column: int32(c.at.column), pattern: l.patternOf(c), display: l.displayOf(c),
			holds: c.holds, hidden: cell.Hidden || reads == "" && c.conceals(), zero: c.mayBePlaceholder(),
		}
		if e.holds == text || e.holds == failure {
			e.text, l.texts = int32(len(l.texts)), append(l.texts, wordingOf(c, reads))
		}
		if !e.empty() {
			*entries, l.count, l.bytes = append(*entries, e), l.count+1, l.bytes+len(c.text)+len(c.formula)
		}
	}
}

// closeSheet records the sheet's outline, and marks the cells that its layout hides.
func (l *Ledger) closeSheet(ctx context.Context, s sheet, p *page) {
	l.book.Sheets = append(l.book.Sheets, p.outline(s))
	entries := &l.entries[len(l.entries)-1]
	if cap(*entries) > 2*len(*entries) {
		*entries = slices.Clone(*entries) // the guess was poor
	}
	if hide := entryHider(*entries); s.hidden {
		hide(wholeSheet, func(point) bool { return true })
	} else {
		p.view.conceal(ctx, hide)
	}
}

// patternOf returns the index of the formula that a cell has a copy of.
func (l *Ledger) patternOf(c *stored) int32 {
	if c.formula == "" || c.fills != (area{}) && c.at != (point{c.fills.left, c.fills.top}) {
		return 0
	}
	id := l.latest[c.at.column]
	if p := &l.patterns[id]; id == 0 || p.fills != c.fills || !p.copiesTo(c.at, c.formula) {
		id = int32(len(l.patterns))
		l.patterns = append(l.patterns, pattern{template{text: c.formula, at: c.at}, c.fills})
		l.latest[c.at.column] = id
	}
	return id
}

func (l *Ledger) displayOf(c *stored) int32 {
	d := c.display()
	if d == (display{}) {
		return 0
	}
	id, known := l.displayIDs[d]
	if !known {
		id = int32(len(l.displays))
		l.displays, l.displayIDs[d] = append(l.displays, d), id
	}
	return id
}

// discardPlaceholders leaves the formulas that store a mere zero with no result.
func (l *Ledger) discardPlaceholders() {
	for i, entries := range l.entries {
		for j := range entries {
			if e := &entries[j]; e.zero {
				e.holds = nothing
			}
		}
		l.entries[i] = slices.DeleteFunc(entries, entry.empty)
	}
}

// Locate notes where the text of a cell stands among the document's blocks.
func (l *Ledger) Locate(sheet int, ref string, block, start, end int) {
	entries, at, i := l.entries[sheet], parsePoint(ref), l.located+1
	found := i < len(entries) && entries[i].at() == at // as it is in most tables
	if !found {
		i, found = search(entries, at)
	}
	if l.located = i; found {
		e := &entries[i]
		e.located, e.block, e.start, e.end = true, int32(block), int32(start), int32(end)
	}
}

// Lacks reports whether the result's cell stores something else.
func (l *Ledger) Lacks(r sdk.Result) bool {
	entries := l.entries[r.Sheet]
	i, found := search(entries, pointOf(r))
	if !found || contents[entries[i].holds] != r.Holds {
		return true
	}
	if e := entries[i]; e.holds == text || e.holds == failure {
		return l.texts[e.text].raw != r.Text
	}
	return entries[i].number != r.Number
}

// Sheet returns the index of a sheet that has blocks.
func (l *Ledger) Sheet(name string) int {
	return slices.IndexFunc(l.book.Sheets, func(s sdk.Sheet) bool { return s.Name == name && !s.Hidden })
}

// search returns the index of the first entry that is not before a point.
func search(entries []entry, p point) (int, bool) {
	return slices.BinarySearchFunc(entries, p, func(e entry, p point) int {
		return cmp.Or(int(e.row)-p.row, int(e.column)-p.column)
	})
}

// entryHider returns a hider for a sheet's entries.
func entryHider(entries []entry) hider {
	return func(a area, hides func(point) bool) {
		for rest := entries; len(rest) > 0 && int(rest[0].row) <= a.bottom; {
			at, skip := rest[0].at(), 1
			switch {
			case a.holds(at):
				rest[0].hidden = rest[0].hidden || hides(at)
			case at.column > a.right:
				skip, _ = search(rest, point{a.left, max(at.row+1, a.top)})
			default:
				skip, _ = search(rest, point{a.left, max(at.row, a.top)})
			}
			rest = rest[skip:]
		}
	}
}
