package audit

import (
	"math"
	"slices"

	"github.com/threadrev/threadrev/plugins/sheet/internal/calc"
	"github.com/threadrev/threadrev/plugins/sheet/internal/label"
	"github.com/threadrev/threadrev/plugins/sheet/internal/syntax"
)

// A breach is a cell that interrupts or ends a run of copies of one formula. Its model is the nearest copy.
type breach struct {
	cell, model *calc.Cell
	along       direction
	// near counts the copies on the side of the model, and far those on the other.
	near, far int
}

// isCertain reports whether there are enough copies to be sure that the cell was meant to be one.
func (b breach) isCertain() bool { return b.near+b.far >= 3 }

// widestBreach is how many cells in a row can break a run, as a paste does.
const widestBreach = 3

// findBrokenPatterns looks past both ends of each run of copies, down and across.
func (a *Audit) findBrokenPatterns() {
	judged := map[*calc.Cell]bool{}
	look := func(end *calc.Cell, d direction, step int) {
		for _, b := range a.breachesPast(end, d, step) {
			judged[b.cell] = judged[b.cell] || a.judgeBreach(b)
		}
	}
	for _, step := range []int{1, -1} {
		for run := range a.copies() {
			look(&run[max(0, step*(len(run)-1))], down, step)
		}
	}
	for _, step := range []int{1, -1} {
		for run := range a.copies() {
			// A long table's columns differ by design.
			for i := 0; i < len(run) && len(run) < longRun; i++ {
				look(&run[i], right, step)
			}
		}
	}
}

// breachesPast returns the cells that follow the end of a run, and might have been part of it.
func (a *Audit) breachesPast(end *calc.Cell, d direction, step int) (found []breach) {
	const enough = 4
	count := func(from, step int) (n int) {
		for ; n < enough; n++ {
			if c := a.beside(end, d, from+n*step); c == nil || c.Formula != end.Formula {
				break
			}
		}
		return n
	}
	if next := a.beside(end, d, step); !isNumber(next) || next.Formula == end.Formula || end.Formula.Array || a.isInput(end) {
		return nil
	}
	near := count(0, -step)
	for width := 1; width <= widestBreach; width++ {
		c := a.beside(end, d, width*step)
		if c == nil || width > 1 && !isTyped(c) {
			break
		}
		found = append(found, breach{cell: c, model: end, along: d, near: near})
		if far := count((width+1)*step, step); far > 0 && (width == 1 || near+far > 2*width) {
			for i := range found {
				found[i].far = far
			}
			return found
		} else if !isTyped(c) {
			break
		}
	}
	// At the end of a run, a cell may be the seed of a series or the start of something else, unless the formula keeps to its own line.
	if len(found) == 1 && found[0].isCertain() && a.readsOnlyOwnLine(end, d) {
		return found
	}
	return nil
}

// readsOnlyOwnLine reports whether a formula that is copied down reads only its own row, besides what all its copies read.
func (a *Audit) readsOnlyOwnLine(c *calc.Cell, d direction) bool {
	return a.repeated(c) == nil && !contains(c.Formula.Root, func(n *syntax.Node) bool {
		if n.Kind != syntax.Reference {
			return false
		}
		from, to := n.Ref.Top, n.Ref.Bottom
		if d == right {
			from, to = n.Ref.Left, n.Ref.Right
		}
		return from.IsOffset() || to.IsOffset() || from.Fixed != to.Fixed
	})
}

// judgeBreach remarks on a breach that looks like a mistake, and reports whether it did.
func (a *Audit) judgeBreach(b breach) bool {
	c, pattern := b.cell, b.model.Formula.Root
	if !showsKnownNumber(c) || a.isOfAnotherKind(b) {
		return false
	}
	meant := a.book.Try(pattern, c)
	if meant.Kind != calc.Number || !a.hasInputs(pattern, c) || a.wouldReadHidden(c, b.model) || a.labels.Of(c).Unit != a.labels.Of(b.model).Unit {
		return false
	}
	if c.Verdict == calc.Constant {
		return a.repeated(b.model) == nil && a.judgeTypedNumber(b, meant.Number) // people override what is only carried over
	}
	startsRun := b.along == down && a.isCopiedDown(c)
	return c.Parsed() && !c.Formula.Array && !startsRun && a.judgeOtherFormula(b, meant)
}

// isOfAnotherKind reports whether a cell is a total among items, or an item between totals.
func (a *Audit) isOfAnotherKind(b breach) bool {
	l := a.labels.Of(b.cell)
	if b.along == right {
		return !b.isCertain() || label.HasWord(l.Column, "total", "sum", "average", "mean", "max", "min", "limit", "budget")
	}
	return l.IsTotal() || !b.isCertain() && slices.ContainsFunc(a.cellsOf(b.model.Formula.Root.Args, b.model), isSummary)
}

// hasInputs reports whether a formula would find something in each single cell that it names, if it stood in a cell.
func (a *Audit) hasInputs(pattern *syntax.Node, at *calc.Cell) bool {
	return !slices.ContainsFunc(a.ranges(pattern, at), func(r calc.Range) bool {
		return r.IsCell() && a.book.At(r.Sheet, r.Left, r.Top) == nil
	})
}

func (a *Audit) judgeTypedNumber(b breach, meant float64) bool {
	const reason = "a number is typed where the cells beside it have a formula"
	typed := b.cell.Value.Number
	switch {
	case math.Abs(typed-meant) <= 0.005*math.Abs(meant):
		a.remark(&a.notes, b.cell, reason+", so it will not follow a change")
	case typed != 0 && b.isCertain(): // a zero switches its row off
		a.blame(b.cell, reason, meant)
	default:
		a.remark(&a.notes, b.cell, reason)
	}
	return true
}

func (a *Audit) judgeOtherFormula(b breach, meant calc.Value) bool {
	c, pattern := b.cell, b.model.Formula.Root
	slips, alike := a.slips(c.Formula.Root, pattern, b)
	across := a.beside(c, direction{b.along.rows, b.along.columns}, 1)
	back := a.beside(c, direction{b.along.rows, b.along.columns}, -1)
	isOwnRule := across != nil && across.Formula == c.Formula || back != nil && back.Formula == c.Formula
	hasSlip := alike && slips > 0
	switch reason := "its formula breaks the pattern of the cells beside it, such as " + nameOf(b.model); {
	case hasSlip && b.isCertain() && !isOwnRule && !calc.Agree(c.Value, meant):
		a.blame(c, reason, meant.Number)
	case contains(c.Formula.Root, isAggregate) && !alike, (!b.isCertain() || b.far == 0) && !alike, a.repeated(b.model) != nil, !alike && calc.Agree(c.Value, meant):
		return false
	default:
		a.remark(&a.notes, c, reason)
	}
	return true
}

// slips counts the differences between two formulas of one shape that nobody makes on purpose: another operator,
// or a reference that has slid along the run. Another constant or another parameter may be meant.
func (a *Audit) slips(odd, pattern *syntax.Node, b breach) (n int, alike bool) {
	got, isRange := a.book.Resolve(odd, b.cell)
	if wanted, ok := a.book.Resolve(pattern, b.cell); ok || isRange {
		modelled, _ := a.book.Resolve(pattern, b.model)
		inLine := b.along == down && got.Left == wanted.Left || b.along == right && got.Top == wanted.Top
		slid := inLine && got.Sheet == wanted.Sheet && modelled != wanted
		sameCorner := got.Top == wanted.Top && got.Left == wanted.Left
		if got != wanted && (slid || sameCorner || a.book.At(got.Sheet, got.Left, got.Top) == nil) {
			n = 1
		}
		return n, ok == isRange
	}
	if odd.Kind != pattern.Kind || odd.Name != pattern.Name || len(odd.Args) != len(pattern.Args) {
		return 0, false
	}
	if odd.Op != pattern.Op {
		n = 1
	}
	for i := range odd.Args {
		more, alike := a.slips(odd.Args[i], pattern.Args[i], b)
		if n += more; !alike {
			return 0, false
		}
	}
	return n, true
}
