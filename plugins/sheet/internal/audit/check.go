package audit

import (
	"slices"

	"github.com/threadrev/threadrev/plugins/sheet/internal/calc"
	"github.com/threadrev/threadrev/plugins/sheet/internal/syntax"
	"github.com/threadrev/threadrev/sdk"
)

// A test is a requirement that a pass/fail cell or a margin states. It becomes a limit.
type test struct {
	// cells is one cell, or a long run of copies, of which the tightest counts.
	cells []calc.Cell
	// number is its place among the tests of those cells.
	number int
	comparison
	// verdicts is nil for a margin.
	verdicts *verdicts
	isMargin bool

	// scale takes its numbers to the ones that are shown.
	scale    float64
	operands []int
}

// countsFailures reports whether the test only counts the cells that fail, because their
// formula has no comparison that can be shown.
func (t *test) countsFailures() bool { return t.value == nil }

// A comparison says how a value must stand to a bound. A nil bound is zero.
type comparison struct {
	value, bound *syntax.Node
	relation     string
}

var mirrored = map[string]string{"<": ">", "<=": ">=", ">": "<", ">=": "<="}

func (c comparison) isUpper() bool { return c.relation[0] == '<' }

func (c comparison) isStrict() bool { return len(c.relation) == 1 }

func (c comparison) holds(sides sdk.Comparison) bool {
	margin := c.margin(sides)
	return margin > 0 || margin == 0 && !c.isStrict()
}

func (c comparison) margin(sides sdk.Comparison) float64 {
	if c.isUpper() {
		return sides.Bound - sides.Value
	}
	return sides.Value - sides.Bound
}

const (
	// longRun is the length from which copies of a check make one limit.
	longRun = 100
	// mostTests bounds the limits of a reading.
	mostTests = 1000
)

// tests returns the tests that all pass/fail cells and margins state.
func (a *Audit) tests() (all []test) {
	for run := range a.runs(func(above, c *calc.Cell) bool {
		return above.Formula == c.Formula && above.Strip.Hidden == c.Strip.Hidden
	}) {
		if !run[0].Parsed() || !couldBeTest(run[0].Formula.Root) {
			continue
		}
		size := 1
		if len(run) >= longRun || len(all) > mostTests/2 {
			size = len(run)
		}
		for cells := range slices.Chunk(run, size) {
			if a.isUnclearVerdict(&cells[0]) {
				a.remark(&a.unchecked, &cells[0], "Rev cannot tell which of its words means that the check passes")
			}
			for _, t := range a.testsOf(a.withArray(cells)) {
				if len(all) < mostTests {
					all = append(all, t)
				} else {
					a.remark(&a.unchecked, &cells[0], tooManyChecks)
				}
			}
		}
	}
	return all
}

const tooManyChecks = "the workbook has more checks than Rev follows"

func couldBeTest(root *syntax.Node) bool {
	return couldBeVerdict(unsigned(root)) || couldBeMargin(unwrapped(root)) || isOperation(unwrapped(root), syntax.Divide)
}

// withArray returns the cells that an array formula fills in its own column, and any other cells as they are.
func (a *Audit) withArray(cells []calc.Cell) []calc.Cell {
	fills := cells[0].Strip.Fills
	if fills == nil || len(cells) > 1 {
		return cells
	}
	if fills.Left < fills.Right && a.verdictsOf(&cells[0]) != nil {
		a.remark(&a.unchecked, &cells[0], "only the first column of its array of checks is followed")
	}
	return a.book.Cells[cells[0].ID:][:fills.Bottom-fills.Top+1]
}

// testsOf returns what some copies of one formula require.
func (a *Audit) testsOf(cells []calc.Cell) (tests []test) {
	c := &cells[0]
	if !isRecalculated(c) || !isShown(c) || len(cells) == 1 && a.isVacant(c) {
		return nil
	}
	if v := a.verdictsOf(c); v != nil {
		tests = a.testsByVerdict(cells, v)
	} else if m, ok := a.marginOf(cells); ok {
		tests = []test{{cells: cells, comparison: m, scale: 1}}
	}
	for i := range tests {
		tests[i].number, tests[i].isMargin = i, a.isCalledMargin(c)
	}
	return tests
}

// testsByVerdict returns a test for each comparison in a pass/fail formula. If those do not
// decide the formula alone, or read a hidden cell, it returns one test that counts failures.
func (a *Audit) testsByVerdict(cells []calc.Cell, v *verdicts) (tests []test) {
	c, counting := &cells[0], []test{{cells: cells, comparison: comparison{relation: "<="}, verdicts: v, scale: 1}}
	comparisons, whole := v.required(unsigned(c.Formula.Root))
	if !whole || len(comparisons) == 0 || a.readsHidden(cells) || isArray(cells) {
		return counting
	}
	tried := func(t test) sdk.Outcome {
		t.cells = cells[:min(len(cells), longRun)]
		return a.compare(&t)
	}
	broken := false
	for _, compared := range comparisons {
		t := test{cells: cells, comparison: a.orient(compared, c), verdicts: v, scale: 1}
		o := tried(t)
		tests, whole, broken = append(tests, t), whole && o.Error == "", broken || o.Verdict == sdk.VerdictError
	}
	if !whole || broken != (tried(counting[0]).Verdict == sdk.VerdictError) {
		return counting
	}
	return tests
}

// orient swaps the sides if the value is more like a bound than the bound is. It reads a − b > 0 as a > b.
func (a *Audit) orient(c comparison, at *calc.Cell) comparison {
	if isZero(c.value) {
		c = comparison{c.bound, c.value, mirrored[c.relation]}
	}
	if isZero(c.bound) && isOperation(c.value, syntax.Subtract) {
		c = comparison{c.value.Args[1], c.value.Args[0], mirrored[c.relation]}
	}
	if a.boundScore(c.value, at) > a.boundScore(c.bound, at) {
		return comparison{c.bound, c.value, mirrored[c.relation]}
	}
	return c
}

// boundScore ranks a side as the bound: a constant first, then an input, then a cell called "limit" or the like.
func (a *Audit) boundScore(n *syntax.Node, at *calc.Cell) (score int) {
	ranges := a.ranges(n, at)
	if len(ranges) == 0 {
		return 4
	}
	cell := a.book.At(ranges[0].Sheet, ranges[0].Left, ranges[0].Top)
	if cell == nil {
		return 0
	}
	if a.labels.Of(cell).Has("limit", "budget", "max", "maximum", "min", "minimum", "allowed", "allowable", "allocation", "available", "capacity", "rated", "rating", "threshold", "target", "spec", "required") {
		score++
	}
	if len(ranges) == 1 && a.isInput(a.origin(cell)) {
		score += 2
	}
	return score
}
