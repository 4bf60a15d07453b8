package audit

import (
	"math"
	"slices"
	"sync"
	"unicode/utf8"

	"github.com/threadrev/threadrev/plugins/formula/internal/chain"
	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/sdk"
	"github.com/threadrev/threadrev/sdk/units"
)

// noteSubstitutions goes through the numbers that a working puts in for symbols without repeating any
// statement. Each gives its symbol a value, which is a conflict if the symbol has another.
func (p *page) noteSubstitutions(d *draft, a *attempt) {
	e := a.claim.Expr
	formula := p.formulaOf(d.workings, e)
	if formula == nil {
		return
	}
	stands := align(formula, e)
	for i, symbol := range stands {
		used := a.links[i].from
		if symbol == nil || symbol.Name == "" || !a.links[i].isOwn(&e.Operands[i]) {
			continue
		}
		defined := p.symbols[fold(symbol.Name)]
		if defined == nil {
			if len(a.links[i].or) == 0 {
				p.putIn[fold(symbol.Name)] = used
			}
			continue
		}
		o := &expr.Operand{Figure: *used.Figure} // without any unit that was supplied for it
		if d.Cues&(chain.Qualified|chain.Chosen) != 0 || defined.result != nil || defined.cues&chain.Qualified != 0 || a.uses(defined) ||
			p.isSetApart(p.sections[o.Block]) || !isOtherValue(o, defined) || slices.ContainsFunc(a.links[i].or, isMeasureLike(defined)) {
			continue
		}
		gain := nearestPrefix(o, defined)
		if p.isSmallChange(o, defined, gain) || p.isInFormula(d, a, stands, defined) && p.isOnlyCase(d, o, defined) {
			if o.Bare() {
				used.implied = &impliedUnit{defined.Unit, gain, 0}
			}
			a.links[i].or = nil
			p.conflict(defined, used)
		}
	}
}

func isMeasureLike(q *quantity) func(*quantity) bool {
	return func(other *quantity) bool { return other.Unit.Dimension == q.Unit.Dimension && !q.Bare() }
}

// isSmallChange reports whether o is so near to the one value of a symbol that it is hardly another thing.
func (p *page) isSmallChange(o *expr.Operand, defined *quantity, gain float64) bool {
	return p.declared[fold(defined.Symbol)] == 1 && apart(o.Value, defined.Value*gain) < 1.99 &&
		(utf8.RuneCountInString(defined.Symbol) > 2 || p.sections[defined.Block] == p.sections[o.Block])
}

// isInFormula reports whether the rest of a working shows that it takes its symbols from where defined is stated.
func (p *page) isInFormula(d *draft, a *attempt, stands []*expr.Operand, defined *quantity) bool {
	section, agreeing, others := p.sections[defined.Block], 0, 0
	for i, symbol := range stands {
		l, o := a.links[i], &a.claim.Expr.Operands[i]
		switch {
		case symbol == nil && l.from != nil, symbol != nil && l.isOwn(o) && isMeasureOf(&expr.Operand{Figure: *l.from.Figure}, defined):
			return false // the numbers may be in another order
		case symbol == nil || symbol.Name == "", p.symbols[fold(symbol.Name)] == nil: // which has no value to agree with
		case l.from == p.symbols[fold(symbol.Name)] && (l.from.result != nil || p.sections[l.from.Block] == section):
			agreeing++
		case p.symbols[fold(symbol.Name)] != defined:
			others++
		}
	}
	if section == p.sections[d.Block] {
		return agreeing > 0 || others == 0
	}
	return agreeing > 0 && p.declared[fold(defined.Symbol)] == 1 && (section.isAspect() || utf8.RuneCountInString(defined.Symbol) > 2)
}

// isOnlyCase reports whether nothing suggests that the working applies its formula to another case.
func (p *page) isOnlyCase(d *draft, o *expr.Operand, defined *quantity) bool {
	text := p.blocks[d.Block].Text
	if lead := words(text[min(d.Sentence, d.Quoted):d.Quoted]); len(lead) > 0 && slices.Contains([]string{"for", "at", "in", "on", "with"}, lead[0]) {
		return false
	}
	reused := slices.ContainsFunc(d.workings, func(s chain.Side) bool { return s.Expr.Symbolic() && p.formulaUses[p.formulaKey(&s)] > 1 })
	return !reused && !p.isIntroducedAsVariant(d.Block) && !p.isVariedSince(defined, &chain.Side{Block: o.Block, Start: o.Start})
}

// A formulaKey is the text of a formula, in the section that prints it.
type formulaKey struct {
	section *section
	text    string
}

func (p *page) formulaKey(s *chain.Side) formulaKey {
	return formulaKey{p.sections[s.Block], p.blocks[s.Block].Text[s.Start:s.End]}
}

// nearestPrefix returns what takes q's number to the scale that o is written in.
func nearestPrefix(o *expr.Operand, q *quantity) float64 {
	if gain := q.Unit.Scale / o.Unit.Scale; !o.Bare() || apart(o.Value, q.Value*gain) < apart(o.Value, q.Value) {
		if thousands := math.Pow(1000, math.Round(math.Log10(math.Abs(o.Value/q.Value/gain))/3)); o.Bare() && !q.Bare() && thousands > 0 && !math.IsInf(thousands, 0) {
			return gain * thousands
		}
		return gain
	}
	return 1
}

// isOtherValue reports whether o is a value of q's kind that q does not have.
func isOtherValue(o *expr.Operand, q *quantity) bool {
	alike := o.Bare() || o.Unit.Dimension == q.Unit.Dimension
	return alike && o.Value != 0 && q.Value != 0 && !isMeasureOf(o, q)
}

// isMeasureOf reports whether o may be q, rounded or measured in another way.
func isMeasureOf(o *expr.Operand, q *quantity) bool {
	matches := func(value float64) bool {
		if o.Bare() && !q.Unit.Dimension.IsLevel() && q.Unit.Offset == 0 {
			power := 3.0
			if key := q.Unit.Dimension.String(); q.Unit.Dimension.IsZero() || key == "m" || key == "m2" || key == "m3" || key == "m4" || q.Unit.Dimension.Symbol() == "Pa" {
				power = 1 // per cent, centimetres and bars
			}
			value *= math.Pow(10, power*math.Round(math.Log10(math.Abs(o.Value/value))/power))
		}
		return math.Abs(math.Abs(value)-math.Abs(o.Value)) <= max(min(o.Step/2, math.Abs(o.Value)/8), math.Abs(o.Value)/200*min(1, math.Abs(math.Log(apart(value, q.Value)))*10))
	}
	values := []float64{o.Unit.FromSI(q.SI())}
	if o.Bare() {
		values = append(values, q.Value)
		for _, u := range otherUnits() {
			if u.Dimension == q.Unit.Dimension {
				values = append(values, u.FromSI(q.SI()))
			}
		}
	}
	if q.Unit.Dimension.IsLevel() {
		values = append(values, math.Pow(10, q.Value/10), math.Pow(10, q.Value/20))
	} else if q.Unit.Dimension.IsZero() {
		values = append(values, 1+values[0], 1-values[0])
	}
	// A peak for an RMS value, a line for a phase, or a length at an angle.
	for _, factor := range append(otherMeasures(q.Unit), math.Sqrt2, math.Sqrt(3)) {
		values = append(values, values[0]*factor, values[0]/factor)
	}
	return slices.ContainsFunc(values, matches)
}

// otherMeasures returns the factors between usual ways to give one thing.
func otherMeasures(u units.Unit) []float64 {
	switch u.Dimension.Symbol() {
	case "m":
		return []float64{2} // a radius for a diameter
	case "kg", "N":
		return []float64{9.81}
	case "Hz":
		return []float64{2 * math.Pi}
	case "bit", "s-1.bit":
		return []float64{1.024, 1.024 * 1.024, 1.024 * 1.024 * 1.024}
	}
	return nil
}

// otherUnits are those that a working may convert a value to without saying so.
var otherUnits = sync.OnceValue(func() []units.Unit {
	return parseUnits("min", "h", "d", "week", "month", "year", "in", "ft", "mi", "in²", "ft²", "in³", "ft³", "gal", "lb", "oz", "lbf", "psi", "km/h", "mph", "ft/s", "rpm", "°",
		"°C", "°F", "Wh", "BTU", "cal", "hp", "BTU/h", "Ah", "B", "B/s", "L/min", "m³/h", "gal/min", "ft³/min", "kg/h", "lbf·ft", "lbf·in", "kgf·cm", "Wh/d")
})

// otherUnitsOf has them by what they measure, with the metric ones that no power of a thousand leads to.
var otherUnitsOf = sync.OnceValue(func() map[units.Dimension][]*units.Unit {
	byKind := map[units.Dimension][]*units.Unit{}
	for _, u := range append(parseUnits("cm", "cm²", "cm⁴", "bar"), otherUnits()...) {
		byKind[u.Dimension] = append(byKind[u.Dimension], &u)
	}
	return byKind
})

var metre = sync.OnceValue(func() units.Unit { return parseUnits("m")[0] })

// crossCheck catches sound arithmetic on the wrong figure: a sentence gives
// 9 V and 2 A, and then multiplies a drop of 3 V by 9 to get watts. The 9 is then a second value of the current.
func (p *page) crossCheck(d *draft, a *attempt) {
	e := a.claim.Expr
	if len(e.Operands) != 2 || !e.Multiplies() || e.HasUnits() || e.Symbolic() {
		return
	}
	inSentence := func(q *quantity) bool {
		return q.Block == a.side.Block && d.Sentence <= q.Start && q.Start < a.side.Start && !q.Unit.Dimension.IsZero()
	}
	first, second := keep(p.equalTo(&e.Operands[0]), inSentence), keep(p.equalTo(&e.Operands[1]), inSentence)
	if len(first) == 0 || len(second) == 0 {
		return
	}
	anchor, taken, stray := first[0], second[0], 1
	if taken.Start > anchor.Start {
		anchor, taken, stray = taken, anchor, 0
	}
	needed := a.claim.Printed.Unit.Dimension.Div(anchor.Unit.Dimension)
	if taken == anchor || taken.Unit.Dimension != anchor.Unit.Dimension || needed == taken.Unit.Dimension {
		return
	}
	var meant *quantity
	for i := len(p.recent) - 1; i >= 0 && p.recent[i].Block == a.side.Block; i-- {
		if q := p.recent[i]; inSentence(q) && q.Unit.Dimension == needed {
			if meant != nil || repeats(&e.Operands[stray], q) {
				return
			}
			meant = q
		}
	}
	if meant != nil {
		own := &quantity{Figure: new(e.Operands[stray].Figure), page: p}
		own.Unit, own.Other, own.implied = units.One(), units.Unit{}, &impliedUnit{meant.Unit, 1, 0}
		own.implied.gain = nearestPrefix(&expr.Operand{Figure: *own.Figure}, meant)
		a.links[stray], a.links[1-stray] = link{from: own, by: sdk.ByPlace, gain: 1}, linkTo(anchor, &e.Operands[1-stray], sdk.ByUnit)
		p.conflict(meant, own)
	}
}
