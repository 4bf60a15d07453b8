package xlsx

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/document/internal/draft"
	"github.com/threadrev/threadrev/engine/internal/document/internal/grid"
)

var bracketedUnit = regexp.MustCompile(`[(\[]\s*([^()\[\]]+?)\s*[)\]]$`)

// unitIn returns what a heading ends with in brackets, or "".
func unitIn(heading string) string {
	if strings.HasSuffix(heading, ")") || strings.HasSuffix(heading, "]") {
		if m := bracketedUnit.FindStringSubmatch(heading); m != nil {
			return m[1]
		}
	}
	return ""
}

// captions holds the unit that the latest heading of each column gives in brackets.
type captions map[int]string

// apply adds the unit of the stored number to each cell that its format scales.
// Shown as 1.5 under "Power (kW)", 1500 is in watts.
func (c captions) apply(row grid.Row, cells []stored) grid.Row {
	label, next := "", 0 // the unit in the row's own label
	for i := range row.Cells {
		cell := &row.Cells[i]
		for cells[next].at.column < cell.Column {
			next++
		}
		value := 1.0 // stands in for a result that is not stored
		if cell.Value != nil {
			value = *cell.Value
		} else if unit := unitIn(cell.Text.String()); unit != "" {
			c[cell.Column], label = unit, unit
			continue
		}
		s := cells[next].style.format.sectionFor(value)
		if s.thousands == 0 || cell.Hidden || s.prefix+s.suffix != "" {
			continue
		}
		unit := unscaled(cmp.Or(c[cell.Column], label), s.thousands)
		if cells[next].caption = unit; unit != "" && cell.Value != nil {
			if cell.Text = draft.Plain(cell.Text.String() + " " + unit); cell.Shown != "" {
				cell.Shown += " " + unit
			}
		}
	}
	return row
}
