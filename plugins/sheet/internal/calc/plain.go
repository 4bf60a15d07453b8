package calc

import (
	"github.com/threadrev/threadrev/plugins/sheet/internal/function"
	"github.com/threadrev/threadrev/plugins/sheet/internal/syntax"
	"github.com/threadrev/threadrev/plugins/sheet/internal/value"
)

// markPlain marks the nodes that give one value in any mode, which is most of what formulas have.
// They are evaluated without operands: those do not fit in registers, and WebAssembly copies them slowly.
func markPlain(n *syntax.Node) {
	all := true
	for _, arg := range n.Args {
		markPlain(arg)
		all = all && arg.Plain
	}
	switch n.Kind {
	case syntax.Number, syntax.Text, syntax.Logical, syntax.Error:
		n.Plain = true
	case syntax.Reference:
		n.Plain = n.Ref.LastSheet == "" && n.Ref.Left == n.Ref.Right && n.Ref.Top == n.Ref.Bottom
	case syntax.Unary, syntax.Percent, syntax.Binary:
		n.Plain = all && n.Op < syntax.Range
	case syntax.Call:
		n.Plain = n.Name == "IF" && len(n.Args) == 3 && all || isPlainCall(n)
	}
}

func isPlainCall(n *syntax.Node) bool {
	f := function.Find(n.Name)
	if f == nil || !f.Scalar() || !f.Accepts(len(n.Args)) {
		return false
	}
	for i, arg := range n.Args {
		if f.Param(i).Single() && !arg.Plain {
			return false
		}
	}
	return true
}

// plain evaluates a node that [markPlain] has marked.
func (e *evaluator) plain(n *syntax.Node) Value {
	if n.Kind == syntax.Reference {
		sheet, ok := e.book.sheetOf(n.Ref.Sheet, e.at.sheet)
		if !ok {
			return e.refuse(noSheet)
		}
		column, row := n.Ref.Corner(e.at.column, e.at.row)
		return e.read(sheet, column, row)
	}
	e.Spend(1)
	switch n.Kind {
	case syntax.Binary:
		return e.operate(n.Op, e.plain(n.Args[0]), e.plain(n.Args[1]))
	case syntax.Unary, syntax.Percent:
		return e.operateOn(n, e.plain(n.Args[0]))
	case syntax.Call:
		setbacks := e.setbacks
		v := e.plainCall(n)
		if e.isUnusable(n, setbacks, v) {
			return value.Unsure
		}
		return v
	}
	return Literal(n)
}

func (e *evaluator) plainCall(n *syntax.Node) Value {
	if n.Name == "IF" {
		index, v := pickIf(e.plain(n.Args[0]), len(n.Args))
		if index > 0 {
			return e.plain(n.Args[index])
		}
		return v
	}
	f, first, setbacks, v := function.Find(n.Name), len(e.args), e.setbacks, value.Unsure
	if c := e.arguments(f, n); e.setbacks == setbacks {
		v, _ = e.remembered(f, n.Name, c)
	}
	e.args = e.args[:first]
	return v
}
