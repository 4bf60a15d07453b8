package audit

import (
	"github.com/threadrev/threadrev/plugins/sheet/internal/calc"
	"github.com/threadrev/threadrev/plugins/sheet/internal/syntax"
	"github.com/threadrev/threadrev/sdk"
)

// compare returns a test's outcome on the present values.
func (a *Audit) compare(t *test) sdk.Outcome {
	var tightest *sdk.Comparison
	if t.countsFailures() {
		tightest = &sdk.Comparison{}
	}
	// isVacant is slow, so it is called only for a cell that would change the outcome.
	inUse := func(c *calc.Cell) bool { return len(t.cells) == 1 || c.Value.Kind == calc.Unknown || !a.isVacant(c) }
	for i := range t.cells {
		c := &t.cells[i]
		now, fault := a.measureTest(t, c)
		switch {
		case fault != nil:
			if inUse(c) {
				return failure(*fault)
			}
		case t.countsFailures():
			if t.verdicts.fails(c.Value) && inUse(c) {
				tightest.Value++
			}
		case t.verdicts != nil && !t.holds(now) && !t.verdicts.fails(c.Value) && tidy(now.Value) != tidy(now.Bound):
			// Some other condition of its formula has let it pass.
		case (tightest == nil || t.margin(now) < t.margin(*tightest)) && inUse(c):
			tightest = new(now)
		}
	}
	if tightest == nil {
		return sdk.Outcome{Error: "its comparison no longer decides it"}
	}
	tightest.Value, tightest.Bound = tidy(tightest.Value*t.scale), tidy(tightest.Bound*t.scale)
	o := sdk.Outcome{Computed: tidy(t.margin(*tightest)), Verdict: sdk.VerdictOK, Compared: tightest}
	if !t.holds(*tightest) {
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

// sideOf returns the part of a test's outcome that a program asks for: its value, its bound or all of it.
func sideOf(o sdk.Outcome, kind string) sdk.Outcome {
	switch {
	case kind == testLimit || o.Error != "":
		return o
	case kind == testValue:
		return sdk.Outcome{Computed: o.Compared.Value}
	}
	return sdk.Outcome{Computed: o.Compared.Bound}
}
