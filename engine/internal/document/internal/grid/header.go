package grid

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/threadrev/threadrev/engine/internal/document/internal/draft"
)

// countHeaders counts the rows that name a table's columns: perhaps groups of
// columns, then the columns, then perhaps their units.
func countHeaders(rows []Row) int {
	const most = 3
	n := 1
	for n < min(len(rows)-1, most) && (rows[n].units() || rows[n].annotates(rows[n+1:])) {
		n++
	}
	if n < len(rows) && (rows[0].labels() || textOverNumbers(rows[0], rows[n]) || rows[0].annotates(rows[n:])) {
		return n
	}
	return 0
}

// annotates reports whether the row has no name of its own and sets text, such
// as "mA" or "+12V", over the numbers of a named row soon below it.
func (r Row) annotates(below []Row) bool {
	if slices.ContainsFunc(r.Cells, func(c Cell) bool { return c.bare() || c.Error || c.Formula != "" }) {
		return false
	}
	return slices.ContainsFunc(below[:min(len(below), 2)], func(data Row) bool {
		return data.Cells[0].Column < r.Cells[0].Column && slices.ContainsFunc(r.Cells, func(c Cell) bool {
			under, _ := data.at(c.Column)
			return under.bare()
		})
	})
}

// numeric takes a formula that has no result for a number, as most are.
func (c Cell) numeric() bool {
	lacksResult := c.Formula != "" && c.Text.Empty()
	return c.Value != nil || c.Error || lacksResult || draft.Numeric(c.Text.String())
}

// bare reports whether the cell holds a number and nothing else.
func (c Cell) bare() bool {
	return c.Value != nil || c.numeric() && !strings.ContainsFunc(c.Text.String(), unicode.IsLetter)
}

func (r Row) at(column int) (Cell, bool) {
	i, found := slices.BinarySearchFunc(r.Cells, column, func(c Cell, column int) int { return c.Column - column })
	if !found {
		return Cell{}, false
	}
	return r.Cells[i], true
}

func (r Row) labels() bool {
	return len(r.Cells) > 1 && !slices.ContainsFunc(r.Cells, Cell.numeric)
}

var unit = regexp.MustCompile(`^[(\[].*[)\]]$|^-$|^(?i:units?)$`)

// units reports whether the row only adds units to the header above: "(mA)".
func (r Row) units() bool {
	return !slices.ContainsFunc(r.Cells, func(c Cell) bool { return c.numeric() || !unit.MatchString(c.Text.String()) })
}

// header reports whether rows[0] is all labels, with numbers soon below them.
func header(rows []Row) bool {
	if len(rows) < 2 || !rows[0].labels() {
		return false
	}
	for _, below := range rows[1:min(len(rows), 4)] {
		for _, c := range below.Cells {
			if _, named := rows[0].at(c.Column); named && c.numeric() {
				return true
			}
		}
	}
	return false
}

// textOverNumbers recognises headers such as "5 V" and "12 V" by their type.
func textOverNumbers(first, second Row) bool {
	count := func(r Row) (stored int) {
		for _, c := range r.Cells {
			if c.Value != nil {
				stored++
			}
		}
		return stored
	}
	return len(first.Cells) > 1 && count(first) == 0 && count(second) > 1
}
