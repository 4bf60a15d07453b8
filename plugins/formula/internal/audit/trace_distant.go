package audit

import (
	"cmp"
	"math"
	"slices"

	"github.com/threadrev/threadrev/sdk"
)

// bindSetOut binds a bare number to a distant input with its value, where nothing else could be meant: the document
// sets the input out and has no other use for it, and the working takes all its other numbers from the document too.
func (p *page) bindSetOut(strays []stray) {
	wanted := map[float64]int{}
	for i := range strays {
		wanted[strays[i].Value]++
	}
	ambiguous := func(s *stray) bool {
		return wanted[s.Value] > 1 || len(keep(p.values[float32(s.Value)], func(q *quantity) bool { return q.unused })) > 1
	}
	for i := range strays {
		s := &strays[i]
		q := s.in.links[s.at].distant
		if q == nil || !q.unused || s.digits < 2 && ambiguous(s) {
			continue
		}
		grounded := true
		for j, l := range s.in.links {
			o := &s.in.claim.Expr.Operands[j]
			converts := o.Bare() && (o.Value == 1 || isConversionFactor(o.Value))
			grounded = grounded && (!l.isOwn(o) || l.distant != nil || converts)
		}
		if grounded {
			p.replace(s.own, linkTo(q, s.Operand, sdk.ByPassage))
		}
	}
}

// findDistant finds the equal figures that were too far off to bind.
// They are possible sources if no working uses them, or if their digits are unlikely to recur.
func (p *page) findDistant(s *stray, found *leads) {
	if !s.Bare() || s.Value == 1 {
		return
	}
	for _, q := range p.equalTo(s.Operand) {
		telling := q.unused || s.digits >= 2 && s.Step < 1
		if telling && p.isDeclaredOrCount(q) && s.mayBe(q) && s.unitsAllow(linkTo(q, s.Operand, "")) >= possible {
			found.add(possible, link{from: q})
		}
	}
}

func (p *page) isDeclaredOrCount(q *quantity) bool { return p.isDeclared(q) || q.Noun != "" }

// findLater finds the equal figures that the document states or works out further down.
func (p *page) findLater(s *stray, found *leads) {
	const lookAhead = 16
	if s.Bare() && s.Value == 1 {
		return
	}
	all := p.values[float32(math.Abs(s.SI()))]
	from, _ := slices.BinarySearchFunc(all, s.Block, func(q *quantity, block int) int { return q.Block - block })
	for _, q := range all[from:min(len(all), from+lookAhead)] {
		earlier, lacksUnit := q.Block == s.Block && q.Start < s.End, q.Bare() && !s.Bare()
		if earlier || lacksUnit || !repeats(s.Operand, q) {
			continue
		}
		if !p.isDeclaredOrCount(q) || q.result == nil && !p.isNamed(q) || !s.mayBe(q) {
			continue
		}
		l, nearMeasure := linkTo(q, s.Operand, sdk.ByUnit), !s.Bare() && q.section() == p.sections[s.Block]
		fit, plainMeasure := s.unitsAllow(l), !q.Bare() && p.isDeclared(q) && q.isUnconditional()
		telling := s.digits >= 3 || q.isUnusedInput() && (s.digits == 2 || nearMeasure)
		switch giver := cmp.Or(q.result, q.twin); {
		case fit == chance, giver != nil && (s.digits < 2 || giver.restsOn(s.in)):
		case plainMeasure && fit == likely && telling:
			found.add(likely, l)
		case p.isDeclared(q) && (q.isUnusedInput() || s.digits >= 3 || nearMeasure), q.unused && q.Noun != "":
			found.add(possible, l)
		}
	}
}
