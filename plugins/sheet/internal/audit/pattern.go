package audit

import (
	"math"
	"slices"

	"github.com/threadrev/threadrev/plugins/sheet/internal/calc"
	"github.com/threadrev/threadrev/plugins/sheet/internal/syntax"
)

// A breach is a cell that stands in a run of copies of one formula, or at its end, and is not one.
type breach struct {
	cell, model *calc.Cell
	along       direction
	// before and after count the copies on each side.
	before, after int
}

// isPlain reports whether there are enough copies, and on both sides, to be sure that the cell was meant to be one.
func (b breach) isPlain() bool { return b.before > 0 && b.after > 0 && b.before+b.after >= 3 }

// widestBreach is how many cells in a row can break a run, as a paste does.
const widestBreach = 3

// findBrokenPatterns looks past the end of each run of copies, down and across.
func (a *Audit) findBrokenPatterns() {
	judged := map[*calc.Cell]bool{}
	for _, d := range []direction{down, right} {
		for run := range a.copies() {
			// Far down a long table, a row is not worth following across.
			for i := len(run) - 1; i >= 0 && (i == len(run)-1 || d == right && len(run) < longRun); i-- {
				for _, b := range a.breachesAfter(&run[i], d) {
					if !judged[b.cell] {
						judged[b.cell] = a.judgeBreach(b)
					}
				}
			}
		}
	}
}

func (a *Audit) breachesAfter(last *calc.Cell, d direction) (found []breach) {
	const enough = 4
	count := func(from, step int) (n int) {
		for ; n < enough; n++ {
			if c := a.beside(last, d, from+n*step); c == nil || c.Formula != last.Formula {
				break
			}
		}
		return n
	}
	if next := a.beside(last, d, 1); next == nil || next.Formula == last.Formula || last.Formula.Array || a.repeated(last) != nil || a.isInput(last) {
		return nil
	}
	before := count(0, -1)
	for width := 1; width <= widestBreach; width++ {
		c := a.beside(last, d, width)
		if c == nil || width > 1 && !isTyped(c) {
			break
		}
		found = append(found, breach{cell: c, model: last, along: d, before: before})
		if after := count(width+1, 1); after > 0 && (width == 1 || before+after > 2*width) {
			for i := range found {
				found[i].after = after
			}
			return found
		} else if !isTyped(c) {
			break
		}
	}
	// At the end of a run, only a last row that is like the others can be told from a total or another table.
	if d == down && before >= 3 && len(found) == 1 {
		return found
	}
	return nil
}

// judgeBreach reports whether it has said something.
func (a *Audit) judgeBreach(b breach) bool {
	c, pattern := b.cell, b.model.Formula.Root
	if !isNumber(c) || !isShown(c) || c.Verdict == calc.Unsupported || b.along == right && !b.isPlain() || a.labels.Of(c).IsTotal() && b.along == down {
		return false
	}
	meant := a.book.Try(pattern, c)
	if meant.Kind != calc.Number || !a.hasInputs(pattern, c) || a.readsHidden(pattern, c) || a.labels.Of(c).Unit != a.labels.Of(b.model).Unit {
		return false
	}
	if c.Verdict == calc.Constant {
		a.judgeTyped(b, meant.Number)
		return true
	}
	startsRun := b.along == down && a.isCopiedDown(c)
	return c.Formula != nil && c.Formula.Root != nil && !c.Formula.Array && !startsRun && a.judgeOdd(b, meant)
}

// hasInputs reports whether a formula would find something in each single cell that it names, if it stood in a cell.
func (a *Audit) hasInputs(pattern *syntax.Node, at *calc.Cell) bool {
	return !slices.ContainsFunc(a.ranges(pattern, at), func(r calc.Range) bool {
		return r.Left == r.Right && r.Top == r.Bottom && a.book.At(r.Sheet, r.Left, r.Top) == nil
	})
}

func (a *Audit) judgeTyped(b breach, meant float64) {
	const reason = "a number is typed where the cells beside it have a formula"
	typed := b.cell.Value.Number
	switch {
	case math.Abs(typed-meant) <= 0.005*math.Abs(meant):
		a.remark(&a.notes, b.cell, reason+", so it will not follow a change")
	case typed != 0 && (b.isPlain() || b.after == 0): // a zero switches its row off
		a.blame(b.cell, reason, meant)
	default:
		a.remark(&a.notes, b.cell, reason)
	}
}

func (a *Audit) judgeOdd(b breach, meant calc.Value) bool {
	c, pattern := b.cell, b.model.Formula.Root
	slips, alike := a.slips(c.Formula.Root, pattern, b)
	across := a.beside(c, direction{b.along.rows, b.along.columns}, 1)
	back := a.beside(c, direction{b.along.rows, b.along.columns}, -1)
	isOwnRule := across != nil && across.Formula == c.Formula || back != nil && back.Formula == c.Formula
	switch reason := "its formula breaks the pattern of the cells beside it, such as " + nameOf(b.model); {
	case alike && slips > 0 && b.isPlain() && !isOwnRule && !calc.Agree(c.Value, meant):
		a.blame(c, reason, meant.Number)
	case contains(c.Formula.Root, isAggregate) && !alike, !b.isPlain() && !alike, !alike && calc.Agree(c.Value, meant):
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
		inLine := got.Sheet == wanted.Sheet && (b.along == down && got.Left == wanted.Left || b.along == right && got.Top == wanted.Top)
		if got != wanted && (inLine && modelled != wanted || a.book.At(got.Sheet, got.Left, got.Top) == nil || got.Top == wanted.Top && got.Left == wanted.Left) {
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
