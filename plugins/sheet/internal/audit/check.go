package audit

import (
	"slices"

	"github.com/threadrev/threadrev/plugins/sheet/internal/calc"
	"github.com/threadrev/threadrev/plugins/sheet/internal/syntax"
	"github.com/threadrev/threadrev/sdk"
)

// A test is something that a pass/fail cell or a margin requires.
type test struct {
	// cells is one cell, or a long run of copies, of which the tightest counts.
	cells []calc.Cell
	// number is its place among the tests of those cells.
	number int
	comparison
	// verdicts is set if the formula has no comparison that can be shown. The test then counts the cells that fail.
	verdicts *verdicts
	isMargin bool

	// scale takes its numbers to the ones that are shown.
	scale    float64
	operands []int
}

// A comparison says how a value must stand to a bound. A nil bound is zero.
type comparison struct {
	value, bound *syntax.Node
	relation     string
}

var mirrored = map[string]string{"<": ">", "<=": ">=", ">": "<", ">=": "<="}

func (c comparison) isUpper() bool { return c.relation[0] == '<' }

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

// tests finds all of the workbook's.
func (a *Audit) tests() (all []test) {
	for run := range a.copies() {
		if root := run[0].Formula.Root; !couldBeVerdict(root) && !couldBeMargin(core(root)) {
			continue
		}
		size := 1
		if len(run) >= longRun || len(all) > mostTests/2 {
			size = len(run)
		}
		for cells := range slices.Chunk(run, size) {
			for _, t := range a.testsOf(cells) {
				if len(all) < mostTests {
					all = append(all, t)
				} else {
					a.remark(&a.unchecked, &cells[0], "the workbook has more checks than Rev lists")
				}
			}
		}
	}
	return all
}

// testsOf returns what some copies of one formula require.
func (a *Audit) testsOf(cells []calc.Cell) (tests []test) {
	c := &cells[0]
	if c.Formula == nil || c.Formula.Root == nil || c.Formula.Array || c.Verdict == calc.Unsupported || !isShown(c) || len(cells) == 1 && a.isVacant(c) {
		return nil
	}
	if v := a.verdictsOf(c); v != nil {
		tests = a.testsByVerdict(cells, v)
	} else if m, ok := a.marginOf(c); ok {
		tests = []test{{cells: cells, comparison: m, scale: 1}}
	}
	for i := range tests {
		tests[i].number, tests[i].isMargin = i, a.isCalledMargin(c)
	}
	return tests
}

// testsByVerdict returns the comparisons in a pass/fail formula, if they tell the whole story and give nothing away.
func (a *Audit) testsByVerdict(cells []calc.Cell, v *verdicts) (tests []test) {
	c, counting := &cells[0], []test{{cells: cells, comparison: comparison{relation: "<="}, verdicts: v, scale: 1}}
	tried := func(t test) sdk.Outcome {
		t.cells = cells[:min(len(cells), longRun)]
		return a.compare(&t)
	}
	comparisons, whole := v.required(c.Formula.Root)
	broken := false
	for _, compared := range comparisons {
		if a.readsHidden(compared.value, c) || a.readsHidden(compared.bound, c) {
			return counting
		}
		t := test{cells: cells, comparison: a.orient(compared, c), scale: 1}
		o := tried(t)
		tests, whole, broken = append(tests, t), whole && o.Error == "", broken || o.Verdict == sdk.VerdictError
	}
	if !whole || len(tests) == 0 || broken != (tried(counting[0]).Verdict == sdk.VerdictError) {
		return counting
	}
	return tests
}

// orient has the side that is more like a limit be the bound. It reads a − b > 0 as a > b.
func (a *Audit) orient(c comparison, at *calc.Cell) comparison {
	if isZero(c.value) {
		c = comparison{c.bound, c.value, mirrored[c.relation]}
	}
	if isZero(c.bound) && isOperation(c.value, syntax.Subtract) {
		c = comparison{c.value.Args[1], c.value.Args[0], mirrored[c.relation]}
	}
	if a.likeLimit(c.value, at) > a.likeLimit(c.bound, at) {
		return comparison{c.bound, c.value, mirrored[c.relation]}
	}
	return c
}

func (a *Audit) likeLimit(n *syntax.Node, at *calc.Cell) (score int) {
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

// compare returns a test's outcome on the present values.
func (a *Audit) compare(t *test) sdk.Outcome {
	var tightest *sdk.Comparison
	if t.verdicts != nil {
		tightest = &sdk.Comparison{}
	}
	// Asking is slow, so it is asked only of a cell that would make a difference.
	counts := func(c *calc.Cell) bool { return len(t.cells) == 1 || c.Value.Kind == calc.Unknown || !a.isVacant(c) }
	for i := range t.cells {
		c := &t.cells[i]
		now, fault := a.measureTest(t, c)
		switch {
		case fault != nil:
			if counts(c) {
				return failure(*fault)
			}
		case t.verdicts != nil:
			if t.verdicts.fails(c.Value) && counts(c) {
				tightest.Value++
			}
		case (tightest == nil || t.margin(now) < t.margin(*tightest)) && counts(c):
			tightest = new(now)
		}
	}
	if tightest == nil {
		return failure(calc.Value{})
	}
	tightest.Value, tightest.Bound = tidy(tightest.Value*t.scale), tidy(tightest.Bound*t.scale)
	o := sdk.Outcome{Computed: tidy(t.margin(*tightest)), Verdict: sdk.VerdictOK, Compared: tightest}
	if o.Computed < 0 || o.Computed == 0 && len(t.relation) == 1 {
		o.Verdict = sdk.VerdictError
	}
	return o
}

// measureTest returns the two sides of a test in one cell, or the value that is no number.
func (a *Audit) measureTest(t *test, c *calc.Cell) (sdk.Comparison, *calc.Value) {
	if c.Value.Kind == calc.Unknown || c.Value.Kind == calc.Error {
		return sdk.Comparison{}, &c.Value
	}
	value, bound := a.side(t.value, c), a.side(t.bound, c)
	switch {
	case value.Kind != calc.Number:
		return sdk.Comparison{}, new(value)
	case bound.Kind != calc.Number:
		return sdk.Comparison{}, new(bound)
	}
	return sdk.Comparison{Value: value.Number, Bound: bound.Number}, nil
}

// side works out one side of a comparison, in which an empty cell is zero.
func (a *Audit) side(n *syntax.Node, at *calc.Cell) calc.Value {
	zero := calc.Value{Kind: calc.Number}
	if n == nil {
		return zero
	} else if n.Kind == syntax.Number {
		return calc.Value{Kind: calc.Number, Number: n.Number}
	}
	if v := a.book.Try(n, at); v.Kind != calc.Blank {
		return v
	}
	return zero
}

// sideOf returns as much of a test's outcome as one kind of program gives.
func sideOf(o sdk.Outcome, kind string) sdk.Outcome {
	switch {
	case kind == testLimit || o.Error != "":
		return o
	case kind == testValue:
		return sdk.Outcome{Computed: o.Compared.Value}
	}
	return sdk.Outcome{Computed: o.Compared.Bound}
}
