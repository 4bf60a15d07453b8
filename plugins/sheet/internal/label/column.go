package label

import (
	"cmp"

	"github.com/threadrev/threadrev/plugins/sheet/internal/calc"
)

// A heading is what stands over a column of figures.
type heading struct {
	title, unit string
	// group stands over several columns, and tells this one from another with its title.
	group string
	row   int // of its title, or 0 if there is no heading
	// parted is set if an empty row or a total stands between it and the figure.
	parted bool
}

func (h heading) name() string {
	if h.group == "" || h.title == "" {
		return cmp.Or(h.title, h.group)
	}
	return h.group + " " + uncapital(h.title)
}

// isNotFor reports whether a heading is not meant for a row that has a single figure.
// Below a table, "Budget" stands in the column "Power (W)", and so may "Battery capacity".
func (h heading) isNotFor(row rowLabel) bool {
	unit := cmp.Or(row.beside, row.unit)
	switch {
	case h.parted && !isTotal(row.name):
		return true
	case unit == "":
		return false
	case h.unit == "":
		return !isMeasure(h.title)
	}
	return !sameKind(unit, h.unit)
}

// isOfList reports whether the figures under a heading are named only by their rows, as under "Value".
func (h heading) isOfList() bool { return h.title == "" || isGeneric(h.title) }

// yieldsTo reports whether a name makes a better title, as "Power" does than "Typical".
func (h heading) yieldsTo(name string) bool {
	return isMeasure(name) && !isMeasure(h.title) && h.unit == ""
}

// widestGap is how many empty cells can stand between two of one column.
const widestGap = 3

// heading walks up from a cell to the words over it.
func (r *Reader) heading(cell *calc.Cell) heading {
	var passed []*calc.Cell
	var found heading
	for at := cell; at != nil; at = r.previous(at, cell) {
		if known, ok := r.headings[at]; ok && at == cell {
			return known
		} else if ok && at.Column == cell.Column {
			found = known
			break
		}
		if at != cell && r.isHeading(at, cell) {
			found = r.readHeading(spot{int(cell.Sheet), int(cell.Column), int(at.Row)})
			break
		}
		if at.Column == cell.Column {
			passed = append(passed, at)
		}
	}
	for i := len(passed) - 1; i >= 0; i-- {
		found.parted = found.parted || r.followsBreak(passed[i])
		r.headings[passed[i]] = found
	}
	return found
}

// previous returns the next cell on the way up from a figure to its heading. It jumps over a long strip of numbers.
func (r *Reader) previous(at, figure *calc.Cell) *calc.Cell {
	const long = 100
	if into := int(at.Row) - at.Strip.Row; at.Strip.Count >= long && into > 0 && isFigure(at) && at.Column == figure.Column {
		return &r.book.Cells[int(at.ID)-into]
	}
	return r.above(spot{int(figure.Sheet), int(figure.Column), int(at.Row)})
}

// above returns the next cell up a column that is not too far.
func (r *Reader) above(s spot) *calc.Cell {
	for n := 1; n <= widestGap+1; n++ {
		if up := s.down(-n); !r.isEmpty(up) {
			return r.at(up)
		}
	}
	return nil
}

// followsBreak reports whether an empty row or a total stands between a cell and the figure above it.
func (r *Reader) followsBreak(cell *calc.Cell) bool {
	s := spotOf(cell)
	up := r.above(s)
	if !isFigure(up) {
		return false
	}
	return int(up.Row) < s.row-1 && r.isEmpty(s.down(-1).right(-1)) || up.Formula != nil && isTotal(r.nearestWords(spotOf(up)))
}

// isHeading tells a figure's heading from words that stand in for a figure, such as "TBD", and from a banner across its table.
func (r *Reader) isHeading(cell, figure *calc.Cell) bool {
	s := spotOf(cell)
	text := r.text(s)
	if cell.Column < figure.Column && unitAlone(text) == "" && !isFigure(r.at(spot{s.sheet, s.column, int(figure.Row)})) {
		return false
	}
	if text == "" || isPlaceholder(text) || isFigure(r.at(s.right(-1))) && isFigure(r.at(s.down(1).right(-1))) {
		return false
	}
	if _, unit := splitUnit(text); unit != "" {
		return true
	}
	// Right under a figure, only a whole row of words opens another table.
	return !isFigure(r.at(s.down(-1))) || r.text(s.right(1)) != "" && isFigure(r.at(s.down(1).right(1)))
}

// readHeading reads upwards through a unit, a title and a group, any of which may be missing.
func (r *Reader) readHeading(s spot) heading {
	const tallest = 3
	h := heading{row: s.row}
	// A title that has no group under it stands higher than its neighbours, with an empty cell over its unit.
	raised := r.isEmpty(s.down(-1)) && r.text(s.down(-2)) != "" && unitAlone(r.text(s)) != "" && r.text(s.down(-1).right(1)) != ""
	for n := 0; n < tallest && (r.text(s.down(-n)) != "" || raised); n++ {
		cell := r.at(s.down(-n))
		if cell == nil {
			continue
		}
		name, unit := splitUnit(Text(cell))
		titledElsewhere := h.title != "" || raised || r.text(s.down(-n-1)) != ""
		if alone := unitAlone(Text(cell)); alone != "" && (name == "" || titledElsewhere) {
			name, unit = "", alone
		}
		spans := cell == r.at(s.down(-n).right(1)) || cell == r.at(s.down(-n).right(-1))
		switch {
		case name == "":
		case h.title == "" || !spans && h.yieldsTo(name) && r.text(s.down(1-n).right(1)) == "":
			h.title, h.row = name, s.row-n
		case spans && h.group == "" && r.isRepeated(spot{s.sheet, s.column, h.row}) && !isFigure(r.at(r.after(s.down(-n)))):
			h.group = name
		case !spans:
			return h // a caption, whose unit is another's
		}
		h.unit = cmp.Or(h.unit, unit)
	}
	return h
}

// widestTable is how many columns are searched for a cell's labels.
const widestTable = 40

// isRepeated reports whether a title heads another column nearby.
func (r *Reader) isRepeated(s spot) bool {
	for n := -widestTable; n <= widestTable; n++ {
		if other := s.right(n); r.at(other) != r.at(s) && r.text(other) == r.text(s) {
			return true
		}
	}
	return false
}
