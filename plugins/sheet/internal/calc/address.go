package calc

import (
	"strings"

	"github.com/threadrev/threadrev/plugins/sheet/internal/syntax"
	"github.com/threadrev/threadrev/plugins/sheet/internal/value"
)

// position evaluates ROW or COLUMN.
func (e *evaluator) position(n *syntax.Node) value.Operand {
	r := e.book.source(e.cell).output()
	if len(n.Args) > 0 {
		arg := e.operand(n.Args[0])
		var ok bool
		if r, ok = rangeOf(arg); !ok || len(n.Args) > 1 {
			return notRange(arg)
		}
	}
	rows, columns := r.size()
	first := r.Top
	if n.Name == "ROW" {
		columns = 1
	} else {
		first, rows = r.Left, 1
	}
	if e.mode == intersecting || rows*columns == 1 {
		return value.Int(first).Operand()
	}
	array := e.NewArray(rows, columns, rows)
	if array == nil {
		return value.Unsure.Operand()
	}
	for i := range array.Values {
		array.Values[i] = value.Int(first + i)
	}
	return value.Operand{Grid: array}
}

// notRange is the result of a function that needs a range and was given something else.
func notRange(arg value.Operand) value.Operand {
	if arg.Failed() {
		return arg
	}
	return value.Unsure.Operand()
}

func (e *evaluator) offset(n *syntax.Node) value.Operand {
	if len(n.Args) < 3 || len(n.Args) > 5 {
		return value.Unsure.Operand()
	}
	base := e.operand(n.Args[0])
	r, ok := rangeOf(base)
	if !ok {
		return notRange(base)
	}
	rows, columns := r.size()
	shape := [...]int{0, 0, rows, columns}
	for i, arg := range n.Args[1:] {
		if arg.Kind == syntax.Missing {
			continue
		}
		v := e.single(arg).ToNumber()
		if v.Failed() {
			return v.Operand()
		}
		shape[i] = int(min(max(v.Number, -2*syntax.Rows), 2*syntax.Rows))
		if isSize := i >= 2; isSize && v.Number > 0 {
			shape[i] = max(shape[i], 1)
		}
	}
	switch r = r.part(shape[0], shape[1], shape[2], shape[3]); {
	case shape[2] < 0 || shape[3] < 0: // Excel documents an error, but counts backwards.
		return value.Unsure.Operand()
	case !onSheet(r.Area):
		return value.ErrRef.Operand()
	}
	return e.computedCells(r)
}

// single evaluates an argument for which an array is not supported.
func (e *evaluator) single(n *syntax.Node) Value {
	if o := e.values(n); o.Grid == nil {
		return o.Value
	}
	return value.Unsure
}

func (e *evaluator) indirect(n *syntax.Node) value.Operand {
	if len(n.Args) == 0 || len(n.Args) > 2 || len(n.Args) == 2 && e.single(n.Args[1]).ToLogical() != value.Bool(true) {
		return value.Unsure.Operand()
	}
	address := e.single(n.Args[0]).ToText()
	if address.Failed() || !e.Spend(4*parseSteps+len(address.Text)) {
		return address.Operand()
	}
	target, err := new(syntax.Parser).Parse(address.Text, e.at.column, e.at.row)
	if err == nil {
		if r, ok := e.book.resolve(target, e.at); ok {
			return e.computedCells(r)
		}
	}
	switch {
	case err == nil && target.Kind == syntax.External:
		return e.refuse(external).Operand()
	case err != nil && strings.Contains(address.Text, "!"): // Excel is lenient about quotes around a sheet's name.
		return value.Unsure.Operand()
	}
	return value.ErrRef.Operand()
}

// ofReference evaluates SINGLE, which is the @ operator, ANCHORARRAY, which is #, or ISFORMULA.
func (e *evaluator) ofReference(n *syntax.Node) value.Operand {
	if len(n.Args) != 1 {
		return value.Unsure.Operand()
	}
	arg := e.operand(n.Args[0])
	r, ok := rangeOf(arg)
	switch {
	case n.Name == "SINGLE" && !ok:
		return arg.Stretched(0, 0).Operand()
	case n.Name == "SINGLE":
		if r, ok = e.intersect(r); !ok {
			return value.ErrValue.Operand()
		}
		return e.cells(r)
	case !ok || !r.IsCell():
		return notRange(arg)
	}
	c := e.book.At(r.Sheet, r.Left, r.Top)
	switch {
	case n.Name == "ISFORMULA":
		return value.Bool(c != nil && e.book.source(c).Formula != nil).Operand()
	case c == nil || c.Strip.Fills == nil:
		return value.Unsure.Operand()
	}
	return e.computedCells(c.output())
}
