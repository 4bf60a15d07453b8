package calc

import "github.com/threadrev/threadrev/sdk"

// A Range is a rectangle of cells on one sheet.
type Range struct {
	Sheet int
	sdk.Area
}

func (r Range) size() (rows, columns int) { return r.Bottom - r.Top + 1, r.Right - r.Left + 1 }

// IsCell reports whether the range is a single cell.
func (r Range) IsCell() bool { return r.Left == r.Right && r.Top == r.Bottom }

func (r Range) has(p place) bool {
	inColumns, inRows := r.Left <= p.column && p.column <= r.Right, r.Top <= p.row && p.row <= r.Bottom
	return r.Sheet == p.sheet && inColumns && inRows
}

// part returns a rectangle that is measured from the range's first cell.
func (r Range) part(row, column, rows, columns int) Range {
	left, top := r.Left+column, r.Top+row
	return Range{r.Sheet, sdk.Area{Left: left, Top: top, Right: left + columns - 1, Bottom: top + rows - 1}}
}

// hull returns the least range that holds both.
func (r Range) hull(s Range) (Range, bool) {
	r.Area = sdk.Area{Left: min(r.Left, s.Left), Top: min(r.Top, s.Top), Right: max(r.Right, s.Right), Bottom: max(r.Bottom, s.Bottom)}
	return r, r.Sheet == s.Sheet
}

// overlap returns the cells that are in both.
func (r Range) overlap(s Range) (Range, bool) {
	r.Area = sdk.Area{Left: max(r.Left, s.Left), Top: max(r.Top, s.Top), Right: min(r.Right, s.Right), Bottom: min(r.Bottom, s.Bottom)}
	return r, r.Sheet == s.Sheet && onSheet(r.Area)
}

// A place is where a formula stands.
type place struct{ sheet, column, row int }

func (c *Cell) place() place { return place{int(c.Sheet), int(c.Column), int(c.Row)} }

func (p place) cell() Range {
	return Range{p.sheet, sdk.Area{Left: p.column, Top: p.row, Right: p.column, Bottom: p.row}}
}
