package audit

import (
	"math"

	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
)

// dropConstants unbinds the strays that belong to their formulas, so that a reading does not give them as inputs.
// It comes last, so that a number which the document may state stays an input.
func (p *page) dropConstants(strays []stray) {
	constants := map[*quantity]bool{}
	for i := range strays {
		s := &strays[i]
		anonymous := s.Bare() && !s.Labelled && s.own.aliases == nil
		if anonymous && !s.own.replaced && !s.isOpen() && s.isConstant() {
			constants[s.own] = true
		}
	}
	spare := func(others []*quantity) {
		for _, q := range others {
			delete(constants, q)
		}
	}
	for _, conflict := range p.conflicts {
		spare(conflict)
	}
	for _, r := range p.results {
		for i := range r.links {
			spare(r.links[i].or)
		}
	}
	for q := range constants {
		q.replaced = true
		for _, r := range q.users {
			for i := range r.links {
				if r.links[i].from == q {
					r.links[i] = link{}
				}
			}
		}
	}
}

// isConstant reports whether the shape of its working explains s: the 1 of 1 − x, the 4 of πd²/4, the 2 of 2g, or 3600.
func (s *stray) isConstant() bool {
	e := s.in.claim.Expr
	has := func(is func(o *expr.Operand) bool) bool {
		for i := range e.Operands[:min(len(e.Operands), mostFitted)] {
			if is(&e.Operands[i]) {
				return true
			}
		}
		return false
	}
	squared := s.Value <= 4 && has(func(o *expr.Operand) bool { return o.Constant && o.Value == 2 })
	switch s.Value {
	case 1:
		return s.own.inFormula || isUnity(e, s.at, s.Operand) && len(e.Operands) > 2
	case 4:
		return s.own.inFormula || squared && has(func(o *expr.Operand) bool { return o.Value == math.Pi || isPi(o) })
	case 2:
		falls := s.at+1 < len(e.Operands) && isGravity(e.Operands[s.at+1].Value) && squared
		return s.own.inFormula || falls || s.at+1 < len(e.Operands) && e.Operands[s.at+1].Value == math.Pi
	case 0.5:
		return s.own.inFormula || squared && s.at == 0
	case 3600, 86400:
		return s.own.inFormula || s.at > 0
	case 60, 1000, 1024, 1e6, 3.6, 25.4:
		return s.own.inFormula || s.Divides && s.isOnlyStray()
	}
	return s.own.inFormula
}
