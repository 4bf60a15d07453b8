package syntax

import "github.com/threadrev/threadrev/sdk"

// The size of a sheet.
const (
	Columns = 1 << 14
	Rows    = 1 << 20
)

// A Ref is a rectangle of cells as a formula names it.
type Ref struct {
	Sheet     string // Empty for the formula's own.
	LastSheet string // Set if the reference runs through several sheets.

	Left, Top, Right, Bottom Edge
}

// An Edge is a column or a row.
type Edge struct {
	Index int32 // Counts from 1 if it is fixed, and otherwise from the formula's cell.
	Fixed bool
}

// IsOffset reports whether the edge is relative, and is not the formula's own column or row.
func (e Edge) IsOffset() bool { return !e.Fixed && e.Index != 0 }

// Area returns the cells that the reference names from a given cell.
func (r *Ref) Area(column, row int) sdk.Area {
	left, right := r.Left.from(column, Columns), r.Right.from(column, Columns)
	top, bottom := r.Top.from(row, Rows), r.Bottom.from(row, Rows)
	return sdk.Area{Left: min(left, right), Top: min(top, bottom), Right: max(left, right), Bottom: max(top, bottom)}
}

// Corner returns the first cell that the reference spells, from a given cell.
func (r *Ref) Corner(column, row int) (left, top int) {
	return r.Left.from(column, Columns), r.Top.from(row, Rows)
}

// from wraps around the sheet, because that is how a defined name points up or to the left.
func (e Edge) from(origin, size int) int {
	if e.Fixed {
		return int(e.Index)
	}
	return (origin+int(e.Index)-1)&(size-1) + 1
}

// ColumnName returns the letters of a column, which counts from 1.
func ColumnName(column int) string {
	if column < 1 {
		return ""
	}
	return ColumnName((column-1)/26) + string(rune('A'+(column-1)%26))
}

// cells reads A1, A1:B2, A:B or 1:2.
func (p *Parser) cells() (r Ref, ok bool) {
	start := p.at
	hasColumn, hasRow := p.columnEdge(&r.Left), p.rowEdge(&r.Top)
	if !hasColumn {
		r.Left, r.Right = Edge{1, true}, Edge{Columns, true}
	}
	if !hasRow {
		r.Top, r.Bottom = Edge{1, true}, Edge{Rows, true}
	}
	corner := p.at
	if (hasColumn || hasRow) && p.take(':') {
		if sameForm := p.columnEdge(&r.Right) == hasColumn && p.rowEdge(&r.Bottom) == hasRow; sameForm && p.atWordEnd() {
			return r, true
		}
	}
	if p.at = corner; hasColumn && hasRow && p.atWordEnd() {
		r.Right, r.Bottom = r.Left, r.Top
		return r, true
	}
	p.at = start
	return r, false
}

// atWordEnd tells the cell LOG10 from a function, sheet or table whose name starts so.
func (p *Parser) atWordEnd() bool {
	c := p.peek()
	return !inWord(c) && c != '(' && c != '!' && c != '['
}

func (p *Parser) columnEdge(e *Edge) bool {
	start, fixed, index := p.at, p.take('$'), 0
	for ; isLetter(p.peek()) && index <= Columns; p.at++ {
		index = index*26 + int(p.peek()|0x20-'a') + 1
	}
	if index < 1 || index > Columns {
		p.at = start
		return false
	}
	*e = edge(index, fixed, p.column)
	return true
}

func (p *Parser) rowEdge(e *Edge) bool {
	start, fixed, index := p.at, p.take('$'), 0
	for ; isDigit(p.peek()) && index <= Rows; p.at++ {
		index = index*10 + int(p.peek()-'0')
	}
	if index < 1 || index > Rows {
		p.at = start
		return false
	}
	*e = edge(index, fixed, p.row)
	return true
}

func edge(index int, fixed bool, origin int) Edge {
	if !fixed {
		index -= origin
	}
	return Edge{int32(index), fixed}
}
