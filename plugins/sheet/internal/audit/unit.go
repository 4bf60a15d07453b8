package audit

import (
	"cmp"
	"slices"

	"github.com/threadrev/threadrev/plugins/sheet/internal/calc"
	"github.com/threadrev/threadrev/plugins/sheet/internal/syntax"
	"github.com/threadrev/threadrev/sdk/units"
)

func (a *Audit) unitOf(c *calc.Cell) string { return cmp.Or(a.labels.Of(c).Unit, a.inferred[c]) }

// mostTerms is how many cells of one range are looked at for their units.
const mostTerms = 200

// cellsOf returns the visible numbers that some terms refer to. It skips terms that are not plain references.
func (a *Audit) cellsOf(terms []*syntax.Node, at *calc.Cell) (cells []*calc.Cell) {
	for _, term := range terms {
		r, ok := a.book.Resolve(term, at)
		if !ok {
			continue
		}
		n := 0
		for c := range a.book.Within(r) {
			if n++; n > mostTerms {
				break
			}
			sampled := n == 1 || c.Strip.Count <= mostTerms // the cells of a long strip have the unit of the first
			if sampled && isNumber(c) && isShown(c) && !c.Strip.Date {
				cells = append(cells, c)
			}
		}
	}
	return cells
}

// inferUnits gives a cell that has no unit the one of the cells that it is added to or compared with, or that it sums up.
func (a *Audit) inferUnits(cells []*calc.Cell, tests []test) {
	var groups [][]*calc.Cell
	for _, c := range cells {
		if c.Parsed() {
			groups = append(groups, append(a.cellsOf(a.partsInResultUnit(c.Formula.Root, c), c), c))
		}
	}
	for _, t := range tests {
		if t.bound != nil {
			groups = append(groups, a.cellsOf([]*syntax.Node{t.value, t.bound}, &t.cells[0]))
		}
	}
	// A unit passes down to results and back up to inputs.
	for range 3 {
		for _, group := range groups {
			a.shareUnit(group)
		}
		slices.Reverse(groups)
	}
}

// partsInResultUnit returns the parts of a formula that have the unit of its result.
func (a *Audit) partsInResultUnit(n *syntax.Node, at *calc.Cell) (parts []*syntax.Node) {
	isFactor := func(n *syntax.Node) bool {
		c := a.cellAt(n, at)
		return isAddition(n) && slices.ContainsFunc(n.Args, isOne) || c != nil && scaleOf(c) != 1
	}
	for _, term := range terms(unwrapped(n)) {
		switch {
		case isCall(term, "MAX", "MIN", "AVERAGE", "ABS"):
			parts = append(parts, term.Args...)
		case (isOperation(term, syntax.Multiply) || isOperation(term, syntax.Divide)) && isFactor(term.Args[1]):
			parts = append(parts, a.partsInResultUnit(term.Args[0], at)...)
		default:
			parts = append(parts, term)
		}
	}
	return parts
}

// shareUnit gives all cells of a group the unit that some of them have, unless they disagree.
func (a *Audit) shareUnit(group []*calc.Cell) {
	shared := ""
	for _, c := range group {
		if unit := a.unitOf(c); shared != "" && unit != "" && unit != shared {
			return
		} else if unit != "" {
			shared = unit
		}
	}
	// A sum in dBm has terms in dB, and a percentage is written in two ways.
	if u, _ := units.Parse(shared); u.Dimension.IsZero() || u.Dimension.IsLevel() {
		return
	}
	for _, c := range group {
		a.inferred[c] = shared
	}
}

// findMixedUnits reports the sums of cells whose labels give them units that cannot be added.
func (a *Audit) findMixedUnits(m *model) {
	const mostFormulas = 20_000
	looked := 0
	for run := range a.copies() {
		adds := contains(run[0].Formula.Root, func(n *syntax.Node) bool { return isAddition(n) || summed(n) != nil })
		for i := 0; i < len(run) && adds; i++ {
			if c := &run[i]; isShown(c) && (i == 0 || m.derives(c)) {
				if looked++; looked > mostFormulas {
					a.remark(&a.unchecked, c, "the formulas from here on are recalculated, but are too many to have their units compared")
					return
				}
				a.checkUnits(c)
			}
		}
	}
}

func (a *Audit) checkUnits(c *calc.Cell) {
	c.Formula.Root.Walk(func(n *syntax.Node) bool {
		if !isAddition(n) && summed(n) == nil {
			return true
		}
		var first *calc.Cell
		for _, term := range a.cellsOf(terms(n), c) {
			if u, plain := a.measure(term); !plain {
				continue
			} else if first == nil {
				first = term
			} else if other, _ := a.measure(first); other.Dimension != u.Dimension || other.Scale != u.Scale && !u.Dimension.IsMoney() {
				a.remark(&a.faults, c, "its formula adds a value in "+u.Symbol+" to one in "+other.Symbol+" ("+nameOf(term)+" and "+nameOf(first)+")")
				break
			}
		}
		return false
	})
}

// measure returns the unit that a cell's labels state. It reports false for none, a pure number or a level such as dBm.
func (a *Audit) measure(c *calc.Cell) (units.Unit, bool) {
	u, err := units.Parse(a.labels.Of(c).Unit)
	return u, err == nil && !u.Dimension.IsZero() && !u.Dimension.IsLevel()
}
