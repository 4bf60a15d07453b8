package audit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/sheet/internal/calc"
	"github.com/threadrev/threadrev/plugins/sheet/internal/syntax"
	"github.com/threadrev/threadrev/sdk"
)

// A requirement is the key by which duplicate tests are found. Its bound is a quantity or a constant.
type requirement struct {
	of, bound int
	constant  float64
	isUpper   bool
}

// distinct drops duplicate tests. Of x < 5 and x <= 5 it keeps the strict one.
func (a *Audit) distinct(m *model) (tests []*test) {
	// Margins come first, so that a check such as IF(margin<0, …) counts as a duplicate.
	slices.SortStableFunc(m.tests, func(x, y test) int { return cmp.Compare(rankOf(x), rankOf(y)) })
	seen := map[requirement]*test{}
	for i := range m.tests {
		t := &m.tests[i]
		key := requirement{of: a.quantityOf(m, t, t.value), bound: a.quantityOf(m, t, t.bound), isUpper: t.isUpper()}
		isConstant := t.bound == nil || t.bound.Kind == syntax.Number
		if t.bound != nil && isConstant {
			key.constant = t.bound.Number
		}
		if earlier := seen[key]; earlier != nil {
			if t.isStrict() {
				earlier.relation = earlier.relation[:1]
			}
			continue
		}
		if tests = append(tests, t); key.of >= 0 && (key.bound >= 0 || isConstant) {
			seen[key] = t
		}
		if own, listed := m.index[&t.cells[0]]; listed && t.isMargin {
			seen[requirement{of: own, bound: -1}] = t
		}
	}
	return tests
}

// limit adds a limit for each test.
func (a *Audit) limit(m *model, r *sdk.Reading) {
	for _, t := range a.distinct(m) {
		c := &t.cells[0]
		of, bound := a.quantityOf(m, t, t.value), a.quantityOf(m, t, t.bound)
		unit := a.unitOfTest(t)
		o := a.compare(t)
		if o.Error != "" {
			a.remark(&a.unchecked, c, "its check has no result")
			continue
		}
		named := slices.DeleteFunc([]int{of, bound}, func(q int) bool { return q < 0 })
		l := sdk.Limit{Outcome: o, Of: of, Relation: t.relation, Bound: bound, Unit: unit, Line: placeOf(c), Program: program{testLimit, c, t, m.bindings(named)}.String()}
		if of < 0 {
			l.Of = addSide(m, r, t, testValue, o, sdk.Quantity{Names: a.namesOfTest(t), Unit: unit})
		}
		if bound < 0 {
			l.Bound = addSide(m, r, t, testBound, o, sdk.Quantity{Unit: unit})
		}
		r.Limits = append(r.Limits, l)
	}
}

func rankOf(t test) int {
	if t.isMargin {
		return 0
	}
	return 1
}

// cellOf returns the cell that one side of a test is, or nil.
func (a *Audit) cellOf(t *test, side *syntax.Node) *calc.Cell {
	if side == nil {
		return nil
	}
	c := &t.cells[0]
	if side != c.Formula.Root {
		c = a.cellAt(side, c)
	}
	if !isNumber(c) {
		return nil
	}
	return c
}

// quantityOf returns the index of the quantity that a side of a test refers to, or -1.
func (a *Audit) quantityOf(m *model, t *test, side *syntax.Node) int {
	if c := a.cellOf(t, side); c != nil && len(t.cells) == 1 {
		if i, listed := m.index[a.origin(c)]; listed {
			return i
		}
	}
	return -1
}

// unitOfTest returns the unit that a test's sides are in, and gives the test the scale of that.
func (a *Audit) unitOfTest(t *test) string {
	for _, side := range []*syntax.Node{t.value, t.bound} {
		if c := a.cellOf(t, side); c != nil {
			if unit := cmp.Or(a.unitOf(c), a.unitOf(a.origin(c))); unit != "" {
				t.scale = scaleOf(c)
				return unit
			}
		}
	}
	return ""
}

// addSide adds a quantity for a side of a test that is worked out within the formula.
func addSide(m *model, r *sdk.Reading, t *test, kind string, o sdk.Outcome, q sdk.Quantity) int {
	c, of, operands := &t.cells[0], len(r.Quantities), t.operands
	if kind == testBound && (t.bound == nil || t.bound.Kind == syntax.Number) {
		operands = nil
	}
	r.Quantities = append(r.Quantities, q)
	r.Derivations = append(r.Derivations, sdk.Derivation{
		Outcome: sideOf(o, kind), Of: of, Operands: m.operandsOf(operands), Program: program{kind, c, t, m.bindings(operands)}.String(), Line: placeOf(c),
	})
	return of
}

// namesOfTest names the value of a test, where that value is not already a quantity.
func (a *Audit) namesOfTest(t *test) []string {
	c := &t.cells[0]
	l, at := a.labels.Of(cmp.Or(a.cellOf(t, t.value), c)), nameOf(c)
	name := l.Column
	if len(t.cells) > 1 {
		at += ":" + nameOf(&t.cells[len(t.cells)-1])
	} else if len(l.Names) > 0 {
		name = strings.TrimSpace(l.Instance + " " + l.Names[0])
	}
	switch {
	case t.countsFailures() && name == "":
		return []string{"failures in " + at}
	case t.countsFailures():
		return []string{"failures of “" + name + "” in " + at}
	case len(t.cells) > 1:
		return []string{"the tightest " + cmp.Or(name, "value") + " of " + at}
	case a.cellOf(t, t.value) == nil && !t.isMargin || name == "":
		return []string{"the value that " + at + " checks"}
	}
	return []string{name}
}
