package audit

import (
	"math"
	"slices"

	"github.com/threadrev/threadrev/sdk/units"
)

// findCombined finds what s may have been worked out from off the page: the symbols that its formula
// has and its numbers lack, or nearby figures, as 43 is 55 °C less 12 °C. None of them binds.
func (p *page) findCombined(s *stray, found *leads) {
	if s.in.standsFor(s.at) != nil {
		return
	}
	note := func(figures ...*quantity) {
		for _, q := range figures {
			found.add(possible, link{from: q})
		}
	}
	if len(s.own.aliases) == 0 {
		note(s.in.skipped...)
	}
	if s.Bare() && !isDistinctive(s.Operand) && s.Value != 10 {
		return
	}
	// Among more figures than these, some pair would give the number by chance.
	nearby := make([]*quantity, 0, 12)
	for _, q := range slices.Backward(p.figuresBefore(s)) {
		within := p.inPassage(s.Operand, q) || q.unused && p.isDeclared(q)
		telling := q.unused || s.digits >= 2 || !q.Bare()
		if within && telling && len(nearby) < cap(nearby) && p.isAmount(q) {
			nearby = append(nearby, q)
		}
	}
	for i, x := range nearby {
		if s.isFunctionOf(x) && (x.unused || s.digits >= 3 || s.isKindOf(x)) {
			note(x)
		}
		for _, y := range nearby[:i] {
			if s.mayCombine(x, y) && (s.combines(x, y) || s.combines(y, x)) && s.mayComeFrom(x, y) {
				note(x, y)
			}
		}
		sum := x.Value
		for j := i - 1; j >= 0 && nearby[j].Unit.Symbol == x.Unit.Symbol; j-- {
			if sum += nearby[j].Value; s.is(sum) && s.mayMeasure(x.Unit.Dimension) && (x.unused || s.isKindOf(x)) {
				note(nearby[j : i+1]...)
			}
		}
	}
}

// isAmount reports whether q could change a figure that it is combined with, as 0, 1 and the number of a heading do not.
func (p *page) isAmount(q *quantity) bool { return q.Value != 0 && q.Value != 1 && !p.isIndex(q) }

// mayComeFrom reports whether it is more than chance that x and y combine to s.
func (s *stray) mayComeFrom(x, y *quantity) bool {
	unused := x.unused || y.unused
	return unused || s.digits >= 3 || s.isKindOf(x) && s.isKindOf(y)
}

// is reports whether the number of s is a value, exactly or to at least three digits.
func (s *stray) is(value float64) bool {
	gap := math.Abs(math.Abs(value) - math.Abs(s.Value))
	return gap <= s.Step/2 && (s.digits >= 3 || equal(s.Value, value))
}

// isKindOf reports whether units make q a source for s, though other workings use it.
// A working that uses q itself would hardly hide it in another number as well.
func (s *stray) isKindOf(q *quantity) bool {
	switch {
	case s.doubted, q.Unit.Dimension.IsZero(), s.in.uses(q):
		return false
	case s.Bare():
		return !s.in.claim.Printed.Bare() && s.unitsAllow(link{from: q, gain: 1}) >= possible
	}
	return !s.Unit.Dimension.IsZero()
}

func (s *stray) mayMeasure(kind units.Dimension) bool { return s.Bare() || s.Unit.Dimension == kind }

// isFunctionOf reports whether s is the square or the reciprocal of q, the weight of a mass, or a usual multiple of a measure.
func (s *stray) isFunctionOf(q *quantity) bool {
	d, si := q.Unit.Dimension, q.SI()
	switch {
	case s.is(q.Value*q.Value) && s.mayMeasure(d.Mul(d)),
		s.is(1/si/s.Unit.Scale) && (s.digits >= 2 || !s.Bare()) && s.mayMeasure(units.Dimension{}.Div(d)),
		s.is(si*9.81/s.Unit.Scale) && d.Symbol() == "kg" && s.mayMeasure(d.Mul(gravity.Unit.Dimension)):
		return true
	case d.IsZero() || !s.mayMeasure(d):
		return false
	}
	value := si / s.Unit.Scale
	if s.Bare() {
		value = q.Value
	}
	// A round trip, a peak for an RMS value, a line for a phase, and the way round a circle.
	return slices.ContainsFunc([]float64{2, math.Sqrt2, math.Sqrt(3), math.Pi, 2 * math.Pi}, func(factor float64) bool {
		return s.is(value*factor) || s.is(value/factor)
	})
}

// mayCombine is a quick test that most pairs fail: whether their sum, product or the like comes near to s.
func (s *stray) mayCombine(x, y *quantity) bool {
	a, b, low, high := x.Value, y.Value, math.Abs(s.Value)-s.Step, math.Abs(s.Value)+s.Step
	for _, v := range [...]float64{a + b, a - b, a - 2*b, b - 2*a, a + 2*b, b + 2*a, a * b, 2 * a * b, a * b / 2, a / b, b / a} {
		if low <= v && v <= high || low <= -v && -v <= high {
			return true
		}
	}
	return x.Unit.Symbol == "%" || y.Unit.Symbol == "%"
}

// combines reports whether s is x with y added or taken away, x changed by the percentage y, their product or quotient,
// or the factor for two percentages.
func (s *stray) combines(x, y *quantity) bool {
	a, b, dx, dy := x.Value, y.Value, &x.Unit.Dimension, &y.Unit.Dimension
	sameUnit := x.Unit.Symbol == y.Unit.Symbol
	shifted := sameUnit && s.isOffsetBy(a, b)
	byPercent := y.Unit.Symbol == "%" && s.isOffsetBy(a, a*b/100)
	if shifted || byPercent {
		return s.mayMeasure(*dx)
	}
	unused := x.unused && y.unused
	switch {
	case x.Unit.Symbol == "%" && y.Unit.Symbol == "%":
		if s.Bare() && (s.is(1+(a+b)/100) || s.is((1+a/100)*(1+b/100)) || s.is(a*b/1e4)) {
			return true
		}
	case unused && sameUnit && *dx == metre().Dimension && s.isOffsetBy(a, 2*b):
		return s.mayMeasure(*dx) // a wall on each side
	}
	product := s.is(a*b) || unused && (s.is(2*a*b) || s.is(a*b/2))
	telling := unused || s.digits >= 3 || !s.Unit.Dimension.IsZero()
	quotient := s.is(a/b) && s.mayMeasure(dx.Div(*dy))
	return telling && (quotient || product && s.mayMeasure(dx.Mul(*dy)))
}

// isOffsetBy reports whether s is value plus or minus offset.
func (s *stray) isOffsetBy(value, offset float64) bool {
	return s.is(value+offset) || s.is(value-offset)
}
