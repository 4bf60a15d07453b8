package function

import (
	"github.com/threadrev/threadrev/plugins/sheet/internal/calendar"
	"github.com/threadrev/threadrev/plugins/sheet/internal/value"
)

// A Host is the evaluator, as functions see it.
type Host interface {
	value.Meter

	// NewArray returns a blank array that stores depth rows, or nil if it would be too large.
	NewArray(rows, columns, depth int) *value.Array

	// IsRange tells cells from an array.
	IsRange(value.Grid) bool

	// Ready reports whether all of a grid is calculated. If not, the function will be called again.
	Ready(value.Grid) bool

	// Tally adds a grid's values to a tally.
	Tally(*Tally, value.Grid)

	// Index returns an index of a grid that is searched often, and otherwise nil.
	Index(value.Grid) Index

	// Sorted is [Sort], but may reuse its result for the same range. The list must not be changed.
	Sorted([]value.Operand) (xs []float64, failure value.Value)

	// Dates is how the workbook numbers its days.
	Dates() calendar.System
}

// A Call is the arguments of a function.
type Call struct {
	Host

	Args    []value.Operand
	Omitted uint64 // A bit for each argument that is left out between commas.

	total Tally // kept here so that SUM allocates none
}

// has reports whether an argument is given.
func (c *Call) has(i int) bool { return i < len(c.Args) && c.Omitted>>i&1 == 0 }

func (c *Call) number(i int) float64  { return c.Args[i].Number }
func (c *Call) text(i int) string     { return c.Args[i].Text }
func (c *Call) grid(i int) value.Grid { return c.Args[i].AsGrid() }

// whole returns an argument without its fraction, and small enough that sums of such cannot overflow.
func (c *Call) whole(i int) int { return int(min(max(c.number(i), -1<<53), 1<<53)) }

// numberOr returns an argument, or a default if the call stops short of it.
// One that is left out between commas is 0.
func (c *Call) numberOr(i int, absent float64) float64 {
	if i < len(c.Args) {
		return c.number(i)
	}
	return absent
}

func (c *Call) wholeOr(i, absent int) int {
	if i < len(c.Args) {
		return c.whole(i)
	}
	return absent
}

// option returns a whole argument, or a default if it is absent or is left out between commas.
func (c *Call) option(i, absent int) int {
	if c.has(i) {
		return c.whole(i)
	}
	return absent
}

func (c *Call) flag(i int) bool { return c.numberOr(i, 0) != 0 }

// only returns the call with a part of its arguments.
func (c *Call) only(from, to int) *Call {
	return &Call{Host: c.Host, Args: c.Args[from:to], Omitted: c.Omitted >> from}
}

// build returns an array of computed values.
func (c *Call) build(rows, columns int, at func(row, column int) value.Value) value.Operand {
	array := c.NewArray(rows, columns, rows)
	if array == nil {
		return value.Unsure.Operand()
	}
	for i := range array.Values {
		array.Values[i] = at(i/columns, i%columns)
	}
	return value.Operand{Grid: array}
}
