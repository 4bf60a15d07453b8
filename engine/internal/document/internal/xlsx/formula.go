package xlsx

import (
	"strings"

	"github.com/threadrev/threadrev/engine/internal/document/internal/ooxml"
)

// formulas finds the formula of each cell of a sheet. Of the cells that share
// one, or that an array or a data table fills, only the first spells it out.
type formulas struct {
	shared map[string]*template // by index
	blocks map[int]block        // the last to begin in each column
	orphan point                // the first cell whose shared formula is missing
}

// A block is an area that one formula fills.
type block struct {
	area
	text string
}

func newFormulas() formulas {
	return formulas{shared: map[string]*template{}, blocks: map[int]block{}}
}

// of returns the formula of a cell, whose <f> may be nil, and the area that it
// fills if it is an array or a data table. Cells must come in order.
func (fs *formulas) of(f *ooxml.Node, at point) (string, area) {
	if f == nil && len(fs.blocks) == 0 {
		return "", area{}
	}
	text := strings.TrimPrefix(strings.TrimSpace(f.Content()), "=")
	switch f.Attr("t") {
	case "shared":
		if text != "" {
			fs.shared[f.Attr("si")] = &template{text: text, at: at}
		} else if first, ok := fs.shared[f.Attr("si")]; ok {
			return first.movedTo(at), area{}
		} else if !fs.orphan.isCell() {
			fs.orphan = at
		}
	case "dataTable":
		text = dataTable(f)
		fallthrough
	case "array":
		a, ok := parseArea(f.Attr("ref"))
		if !ok || at != (point{a.left, a.top}) {
			a = area{at.column, at.row, at.column, at.row}
		}
		for column := a.left; column <= a.right; column++ {
			fs.blocks[column] = block{a, text}
		}
		if text != "" {
			return text, a
		}
	}
	if text == "" {
		if b := fs.blocks[at.column]; b.holds(at) {
			return b.text, b.area
		}
	}
	return strings.Clone(text), area{} // so that it does not keep the whole sheet in memory
}

// dataTable spells a data table as Excel shows it: TABLE(row input, column input).
func dataTable(f *ooxml.Node) string {
	if f.Flag("dt2D") || f.Flag("dtr") {
		return "TABLE(" + f.Attr("r1") + "," + f.Attr("r2") + ")"
	}
	return "TABLE(," + f.Attr("r1") + ")"
}
