package audit

import (
	"math"
	"slices"

	"github.com/threadrev/threadrev/plugins/formula/internal/chain"
	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/sdk"
)

// byImpliedUnit binds the bare numbers. The unit of the result often shows what
// they measure: 144 / 560 gives amperes only as volts over ohms.
func (b *binder) byImpliedUnit() {
	if !slices.ContainsFunc(b.slots, func(s slot) bool { return !s.settled }) {
		return
	}
	fit := b.fitUnits()
	// Possible conversion factors come last, so that a 24 which the units do not need is first tried as the hours of a day.
	byFits := func(spareFactors bool) {
		for i := range b.slots {
			if s := &b.slots[i]; !s.settled && fit.measures(i) && spareFactors == (!fit.needs(i) && isConversionFactor(s.Value)) {
				b.byFit(i, &fit)
			}
		}
	}
	byFits(false)
	b.byRow()
	converts := fit.found() && b.keepConversions()
	if byFits(true); fit.found() && !converts {
		b.dropMisprefixed()
	}
	var open []*slot
	for i := range b.slots {
		s := &b.slots[i]
		switch {
		case s.settled:
		case b.isFormulaConstant(s, fit.found()):
			s.keepConstant()
		default:
			b.weighCandidates(i, &fit)
			open = append(open, s)
		}
	}
	if b.byPassage(open); !fit.found() {
		b.openMisfits()
	}
}

// byRow binds a factor to the cell with its value, if the other factor is from the same row of a table.
func (b *binder) byRow() {
	for i := range b.searched() {
		s := &b.slots[i]
		if s.settled {
			continue
		}
		cells := keep(s.candidates, func(q *quantity) bool {
			return b.isCell(q) && !b.isBound(q) && slices.ContainsFunc(b.searched(), func(other slot) bool {
				cell := other.link.from
				inRow := cell != nil && other.link.by != sdk.ByPlace && cell.Block == q.Block && q.Block != s.Block
				return inRow && other.Divides == s.Divides && areFactors(b.working, s.Operand, other.Operand)
			})
		})
		if len(cells) == 1 {
			s.bind(cells[0], sdk.ByPassage)
		}
	}
}

// openMisfits unbinds the round measures of a working whose every number has a source, though their
// units do not come to the result. One of them is something else, such as the 12 inches in a foot.
func (b *binder) openMisfits() {
	if b.hasBareResult() || slices.ContainsFunc(b.slots, func(s slot) bool { return s.link.isOwn(s.Operand) && s.Bare() }) {
		return
	}
	for i := range b.slots {
		s := &b.slots[i]
		if q := s.link.from; s.link.by == sdk.ByPassage && q.result == nil && q.isLinear() && significant(s.Operand) < 3 {
			if b.leaveUnbound(s, []*quantity{q}); isDistinctive(s.Operand) && b.isSetOutFor(s, q) {
				s.link.distant = q
			}
		}
	}
}

// byFit binds a number that must be a measure for the units to come out.
func (b *binder) byFit(i int, fit *unitFit) {
	s := &b.slots[i]
	things := b.distinct(s.Operand, keep(s.candidates, func(q *quantity) bool { return fit.allows(i, q) }))
	switch {
	case !fit.needs(i) && b.isAmongSymbols(s) && !adds(b.working):
		s.candidates = nil
	case len(things) > 1 || !fit.isCertain(i):
		b.leaveUnbound(s, things)
	case b.inPassage(s.Operand, things[0]), significant(s.Operand) >= 3,
		fit.measured > 1 && b.isDeclared(things[0]) && (fit.needs(i) || isDistinctive(s.Operand)):
		s.bind(things[0], sdk.ByUnit)
	default:
		if b.leaveUnbound(s, things); b.isSetOutFor(s, things[0]) {
			s.link.distant = things[0]
		}
	}
}

// Evidence is how sure it is that a bare number repeats a figure with its value.
type evidence uint8

const (
	chance   evidence = iota // the two are unrelated
	possible                 // a change to it leaves the result unchecked
	likely                   // it binds, unless another is as likely
	exact                    // it binds before those that need a unit to be left out
)

// weighCandidates keeps those with the best evidence, and leaves the number unbound if that is not enough.
func (b *binder) weighCandidates(i int, fit *unitFit) {
	s, best := &b.slots[i], chance
	var kept []*quantity
	all := s.candidates
	for _, q := range all {
		near := b.byNearness(i, q)
		if b.isCalledFor(s, q) {
			near = exact
		}
		if near == chance || near < best {
			continue // byKind is slow, and could not raise it
		}
		switch e := min(near, b.byKind(i, q, fit)); {
		case e > best:
			best, kept = e, []*quantity{q}
		case e == best && e != chance:
			kept = append(kept, q)
		}
	}
	// Words can tell one count from another, but not from a factor.
	if len(kept) > 1 && !slices.ContainsFunc(kept, func(q *quantity) bool { return q.counted() == "" }) {
		kept = prefer(kept, func(q *quantity) bool { return b.isCalledFor(s, q) })
	}
	// With no units to tell, a 60 or a 1000 may be converting them.
	converts := !fit.found() && isConversionFactor(s.Value) && b.mayConvertUnits()
	if s.candidates = b.distinct(s.Operand, kept); best < likely || converts && !b.isOnlyInput(s, kept) {
		b.leaveUnbound(s, s.candidates)
		// A measure that does not suit the working is no rival.
		needed := likely
		if len(all) == 1 && isDistinctive(s.Operand) {
			needed = possible // the units need not come out, as when a litre is taken for a kilogram
		}
		all = keep(all, func(q *quantity) bool { return b.byKind(i, q, fit) >= needed })
		if len(all) == 1 && (!converts || s.Value < 24) && b.isSetOutFor(s, all[0]) {
			s.link.distant = all[0]
		}
	}
}

// mayConvertUnits reports whether the working is a product with room for a conversion factor.
func (b *binder) mayConvertUnits() bool {
	return b.working.Root.Kind == expr.Product && (len(b.slots) > 2 || b.printed == nil || !b.printed.Bare())
}

// isCalledFor reports whether the words of the working confirm the count q, however far away it is stated.
func (b *binder) isCalledFor(s *slot, q *quantity) bool {
	thing := q.counted()
	if thing == "" || s.Value <= 1 || !q.isUnconditional() {
		return false
	}
	return b.cancels(s, q) || s.Divides && b.isResultPer(thing)
}

// isSetOutFor reports whether q is given as an input, and only its distance speaks against its being s.
func (b *binder) isSetOutFor(s *slot, q *quantity) bool {
	input := q.result == nil && q.Form >= chain.Prose && q.isUnconditional()
	above := q.section() == b.sections[s.Block] || q.section().isAspect()
	trivial := s.Value == 0 || s.Value == 1 || s.Value == 2
	return input && above && !trivial && !b.isAmongSymbols(s)
}

// isOnlyInput reports whether s has candidates, while all the other numbers only convert units.
// A working has some input, so the 1000 of 1000 × 3600 × 24 can then be no factor.
func (b *binder) isOnlyInput(s *slot, candidates []*quantity) bool {
	for i := range b.slots {
		other := &b.slots[i]
		onlyConverts := other.Bare() && other.Name == "" && isConversionFactor(other.Value) && len(other.candidates) == 0
		if other != s && !onlyConverts {
			return false
		}
	}
	return len(candidates) > 0
}

// byNearness weighs how far away q is against how easily its number recurs.
func (b *binder) byNearness(i int, q *quantity) evidence {
	s := &b.slots[i]
	const near, far = 3, 12 // blocks
	distance, digit := s.Block-q.Block, isDigit(s.Operand)
	justWorkedOut := q.result != nil && distance <= near
	switch {
	case !b.inPassage(s.Operand, q):
		if significant(s.Operand) >= 2 && isDistinctive(s.Operand) || justWorkedOut && !digit {
			return possible
		}
		return chance
	case isUnity(b.working, i, s.Operand), s.Value == 0, b.isAmongSymbols(s) && q.Written != "" && q.result == nil:
		return chance
	case distance == 0, justWorkedOut:
		return exact
	case digit && (distance > far || q.Form < chain.Prose && q.Noun == ""):
		return chance
	case digit && (distance > near || s.Value == 2), distance > far && !isDistinctive(s.Operand), b.isAmongSymbols(s) && !isDistinctive(s.Operand):
		return possible
	}
	return exact
}

// byKind weighs whether what q measures suits operand i.
func (b *binder) byKind(i int, q *quantity, fit *unitFit) evidence {
	s, bareResult := &b.slots[i], b.hasBareResult()
	switch {
	case q.Unit.Dimension.IsLevel(), !q.Unit.Dimension.IsZero() && isEmpirical(b.working):
		return likely
	case b.mayBeConstant(i, q), !s.Divides && b.isForOneOf(s, q):
		return possible
	case q.Unit.Dimension.IsZero() && q.Unit.Scale >= 1000 && !equal(s.Value, q.SI()):
		// The 40 of "40 million" keeps its meaning only if the result has a multiplier too.
		if bareResult || b.printed.Unit.Scale == 1 {
			return possible
		}
		return likely
	case q.Unit.Symbol == "%" && !equal(s.Value, q.SI()) && !b.working.Holds(100) && !b.givesPercent():
		return possible
	case q.Unit.Dimension.IsZero() && (bareResult || fit.found()):
		return exact
	case q.Unit.Dimension.IsZero(), bareResult && !fit.found():
		return likely
	case fit.found() && (b.isBound(q) || q.Block != s.Block && significant(s.Operand) < 3):
		return chance // the units come out without it
	case !fit.found() && fit.suggests(i, s.Operand, q):
		return likely
	case b.inPassage(s.Operand, q) || significant(s.Operand) >= 3:
		return possible
	}
	return chance
}

// byPassage binds each number that is left, if nothing else could be meant.
func (b *binder) byPassage(open []*slot) {
	wanted := map[*quantity]int{}
	for _, s := range open {
		if !s.settled && len(s.candidates) == 1 {
			wanted[s.candidates[0]]++
		}
	}
	// Of two equal round numbers in one working, either may be something else.
	contested := func(s *slot, q *quantity) bool {
		return (wanted[q] > 1 || b.isBound(q)) && significant(s.Operand) < 3 && s.Step >= 1
	}
	for _, s := range open {
		switch {
		case s.settled:
		case len(s.candidates) == 1 && (contested(s, s.candidates[0]) || b.mayBeDifference(s)):
			b.leaveUnbound(s, s.candidates)
		default:
			b.choose(s, s.candidates, sdk.ByPassage)
		}
	}
}

// significant counts the digits of o without the zeros at its end.
func significant(o *expr.Operand) int {
	digits := o.Digits()
	for n := math.Round(o.Value / o.Step); digits > 1 && math.Mod(n, 10) == 0; n /= 10 {
		digits--
	}
	return digits
}

func isDigit(o *expr.Operand) bool { return o.Step == 1 && o.Digits() < 2 }

// isDistinctive reports whether a bare number is unlikely to recur by chance.
func isDistinctive(o *expr.Operand) bool {
	common := o.Value == 10 || o.Value == 0.5 || o.Value != 24 && isConversionFactor(o.Value)
	return (o.Digits() >= 2 || o.Scientific) && !common
}
