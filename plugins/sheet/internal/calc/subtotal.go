package calc

import (
	"slices"

	"github.com/threadrev/threadrev/plugins/sheet/internal/function"
	"github.com/threadrev/threadrev/plugins/sheet/internal/syntax"
	"github.com/threadrev/threadrev/plugins/sheet/internal/value"
)

// aggregates are the functions that SUBTOTAL and AGGREGATE know by number, from 1.
var aggregates = [...]string{
	"AVERAGE", "COUNT", "COUNTA", "MAX", "MIN", "PRODUCT", "STDEV", "STDEVP", "SUM", "VAR", "VARP",
	"MEDIAN", "MODE", "LARGE", "SMALL", "PERCENTILE", "QUARTILE", "PERCENTILE.EXC", "QUARTILE.EXC",
}

const (
	lastSubtotal = 11
	firstRanked  = 14 // From LARGE on, they take one array and a number.
)

// omissions are what a subtotal leaves out, besides the rows that a filter hides.
type omissions struct{ hidden, errors, subtotals bool }

// subtotal evaluates SUBTOTAL or AGGREGATE.
func (e *evaluator) subtotal(n *syntax.Node) value.Operand {
	code, omit, args := e.subtotalOptions(n)
	if code == 0 || code >= firstRanked && len(args) != 2 {
		return value.Unsure.Operand()
	}
	c := &function.Call{Host: e}
	for i, arg := range args {
		switch {
		case code < firstRanked:
			c.Args = append(c.Args, e.without(omit, e.argument(arg, function.Cells)))
		case i == 0:
			c.Args = append(c.Args, e.without(omit, e.argument(arg, function.Array)))
		default:
			c.Args = append(c.Args, e.values(arg))
		}
		if last := c.Args[i]; last.Failed() {
			return last
		}
	}
	return e.apply(function.Find(aggregates[code-1]), n.Name, c)
}

// subtotalOptions reads the leading arguments, and returns the others. The code is 0 if they are not valid.
func (e *evaluator) subtotalOptions(n *syntax.Node) (code int, omit omissions, rest []*syntax.Node) {
	option := func(i int) int {
		if v := e.single(n.Args[i]).ToNumber(); v.Kind == Number && 0 <= v.Number && v.Number < 200 {
			return int(v.Number)
		}
		return -1
	}
	if n.Name == "SUBTOTAL" && len(n.Args) > 1 {
		if code = option(0); code > 0 && code%100 <= lastSubtotal {
			return code % 100, omissions{hidden: code > 100, subtotals: true}, n.Args[1:]
		}
	} else if len(n.Args) > 2 {
		if code, bits := option(0), option(1); code > 0 && code <= len(aggregates) && 0 <= bits && bits < 8 {
			return code, omissions{hidden: bits&1 != 0, errors: bits&2 != 0, subtotals: bits&4 == 0}, n.Args[2:]
		}
	}
	return 0, omit, nil
}

// without returns an array of the values that a subtotal counts.
func (e *evaluator) without(omit omissions, o value.Operand) value.Operand {
	if o.Grid == nil {
		return notRange(o)
	}
	kept := []Value{{}} // An array cannot be empty, and nothing counts a blank.
	keep := func(v Value) {
		if v.Kind != Error || !omit.errors {
			kept = append(kept, v)
		}
	}
	if r, ok := rangeOf(o); ok {
		for c := range e.book.Within(r) {
			if !e.Spend(elementSteps) {
				break
			}
			if !e.omits(omit, c) {
				keep(e.readCell(c))
			}
		}
	} else if rows, columns := o.Size(); e.Spend(rows * columns * elementSteps) {
		for _, v := range o.Grid.Filled() {
			keep(v)
		}
	}
	return value.Operand{Grid: &value.Array{Rows: len(kept), Columns: 1, Values: kept, Meter: e}}
}

func (e *evaluator) omits(omit omissions, c *Cell) bool {
	sheet, row := &e.book.Workbook.Sheets[c.Sheet], int(c.Row)
	if _, hidden := slices.BinarySearch(sheet.HiddenRows, row); hidden {
		if f := sheet.Filter; omit.hidden || f != nil && f.Top <= row && row <= f.Bottom {
			return true
		}
	}
	return omit.subtotals && c.Formula != nil && c.Formula.subtotal
}

func hasSubtotal(root *syntax.Node) (found bool) {
	root.Walk(func(n *syntax.Node) bool {
		found = found || n.Kind == syntax.Call && (n.Name == "SUBTOTAL" || n.Name == "AGGREGATE")
		return !found
	})
	return found
}
