package xlsx

import (
	"strconv"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/document/internal/grid"
)

// A template is a formula that can be copied from its cell to others.
type template struct {
	text string
	at   point

	corners []corner
	parsed  bool
}

// A corner is a cell, a column or a row that a formula names.
type corner struct {
	point
	start, end          int
	heldColumn, heldRow bool // by a dollar sign
}

// movedTo returns the formula as it reads when it is copied to a cell.
func (t *template) movedTo(at point) string {
	if at == t.at {
		return t.text
	}
	return string(t.appendMoved(make([]byte, 0, 256), at))
}

// copiesTo reports whether a cell's formula is a copy of the template.
func (t *template) copiesTo(at point, formula string) bool {
	return string(t.appendMoved(make([]byte, 0, 256), at)) == formula
}

// appendMoved shifts the parts of references that no dollar sign holds. Like
// Excel, it wraps around the edges of the sheet.
func (t *template) appendMoved(out []byte, at point) []byte {
	if !t.parsed {
		t.corners, t.parsed = corners(t.text), true
	}
	done := 0
	for _, c := range t.corners {
		out, done = append(out, t.text[done:c.start]...), c.end
		if c.heldColumn {
			out = grid.AppendColumn(append(out, '$'), c.column)
		} else if c.column > 0 {
			out = grid.AppendColumn(out, (c.column+at.column-t.at.column-1+lastColumn)%lastColumn+1)
		}
		if c.heldRow {
			out = strconv.AppendInt(append(out, '$'), int64(c.row), 10)
		} else if c.row > 0 {
			out = strconv.AppendInt(out, int64((c.row+at.row-t.at.row-1+lastRow)%lastRow+1), 10)
		}
	}
	return append(out, t.text[done:]...)
}

func corners(formula string) []corner {
	var found []corner
	for o := range operands(formula) {
		_, isArea := parseArea(o.text)
		start := o.start
		for ref := range strings.SplitSeq(o.text, ":") {
			end, p := start+len(ref), parsePoint(ref)
			function := o.called && end == o.start+len(o.text) // LOG10 is also a cell
			if !function && (isArea || p.isCell()) {
				heldRow := p.row > 0 && strings.HasSuffix(strings.TrimRight(ref, "0123456789"), "$")
				found = append(found, corner{p, start, end, p.column > 0 && ref[0] == '$', heldRow})
			}
			start = end + len(":")
		}
	}
	return found
}
