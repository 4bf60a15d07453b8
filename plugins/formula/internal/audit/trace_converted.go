package audit

import (
	"math"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/chain"
	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/sdk"
	"github.com/threadrev/threadrev/sdk/units"
)

// figuresBefore returns the latest figures that a reader has met on coming to s.
func (p *page) figuresBefore(s *stray) []*quantity {
	const most = 32
	return p.recent[max(0, s.in.met-most):s.in.met]
}

// findConverted finds the figures that s gives in another way: with fewer digits, in another
// unit, as the factor for a percentage, or as the radius for a diameter.
func (p *page) findConverted(s *stray, found *leads) {
	if isUnity(s.in.claim.Expr, s.at, s.Operand) {
		return
	}
	figures := p.figuresBefore(s)
	if meant := s.in.standsFor(s.at); meant != nil {
		figures = []*quantity{meant}
	}
	links := make([]link, 0, 8)
	for _, q := range figures {
		// Outside the passage, a figure must be set out, and must be unused or match in two digits.
		far, weak := len(figures) > 1 && !p.inPassage(s.Operand, q), s.digits < 2 && !q.unused
		if far && (weak || !p.isDeclared(q)) {
			continue
		}
		links = conversions(links[:0], q, s.Operand)
		for _, l := range links {
			if value := math.Abs(q.Value*l.gain + l.offset); s.isRoundingOf(value) && s.mayBe(q) && !p.isIndex(q) && !repeats(s.Operand, q) {
				found.add(p.weighConversion(s, &l, equal(value, s.Value)), l.signedAs(s.Operand))
			}
		}
	}
}

// conversions appends the ways in which an author might turn q into a number such as o.
func conversions(links []link, q *quantity, o *expr.Operand) []link {
	u := &q.Unit
	in := func(other *units.Unit) link {
		return link{from: q, gain: u.Scale / other.Scale, offset: (u.Offset - other.Offset) / other.Scale}
	}
	switch {
	case q.Value == 0:
		return links
	case q.Bare() && !o.Unit.Dimension.IsZero(), u.Dimension.IsLevel() && o.Bare():
		return append(links, link{from: q, gain: 1})
	case !o.Bare() && o.Unit.Dimension != u.Dimension:
		if dropsPeriod(o, q) {
			return append(links, link{from: q, gain: expr.Undated(*u).Scale / o.Unit.Scale})
		}
		return links
	case !o.Bare(), q.Bare():
		links = append(links, in(&o.Unit))
	case u.Symbol == "%":
		return append(links, link{from: q, gain: 1}, in(&o.Unit), link{from: q, gain: u.Scale, offset: 1}, link{from: q, gain: -u.Scale, offset: 1})
	case u.Offset != 0:
		links = append(links, link{from: q, gain: 1}, in(&o.Unit))
	default:
		links = append(links, link{from: q, gain: nearestThousands(math.Abs(o.Value / q.Value))})
		if u.Scale != 1 {
			links = append(links, link{from: q, gain: u.Scale * nearestThousands(math.Abs(o.Value/q.Value/u.Scale))})
		}
	}
	if o.Bare() && u.Symbol == "rpm" {
		links = append(links, link{from: q, gain: u.Scale * 2 * math.Pi, across: 2 * math.Pi})
	}
	if o.Bare() && !u.Dimension.IsZero() {
		for _, other := range q.otherUnits {
			links = append(links, in(other))
		}
	}
	if u.Dimension == metre().Dimension {
		if across := q.acrossCircle(); across != 1 {
			for _, l := range links {
				links = append(links, link{from: q, gain: l.gain * across, across: across})
			}
		}
	}
	return links
}

// dropsPeriod reports whether o has q's unit without its period, as 3 h is for 3 h per day.
func dropsPeriod(o *expr.Operand, q *quantity) bool {
	return strings.IndexByte(q.Unit.Symbol, '/') >= 0 && !o.Unit.Dimension.IsZero() && o.Unit.Dimension != q.Unit.Dimension && expr.Undated(q.Unit).Dimension == o.Unit.Dimension
}

// nearestThousands returns the power of a thousand that is nearest to ratio, among those that prefixes bridge.
func nearestThousands(ratio float64) float64 {
	for _, power := range [...]float64{1e-12, 1e-9, 1e-6, 1e-3, 1, 1e3, 1e6, 1e9} {
		if ratio < 31*power {
			return power
		}
	}
	return 1e12
}

// acrossCircle returns what takes a diameter to a radius, or a radius to a diameter, and 1 for any other length.
func (q *quantity) acrossCircle() float64 {
	after := q.page.blocks[q.Block].Text[q.End:]
	name := q.Phrase + after[:min(len(after), len(" in diameter"))]
	switch {
	case strings.Contains(name, "dia"), strings.Contains(name, "bore"), strings.ContainsRune("dDØ⌀", initial(q.Written)):
		return 0.5
	case strings.Contains(name, "radius"), strings.ContainsRune("rR", initial(q.Written)):
		return 2
	}
	return 1
}

// isRoundingOf reports whether s is value, rounded or cut off at its last significant digit.
func (s *stray) isRoundingOf(value float64) bool {
	gap := math.Abs(value - math.Abs(s.Value))
	return gap < value/25 && (gap < s.Step*0.999 || gap <= s.Step*math.Pow10(s.Digits()-s.digits)/2)
}

// weighConversion says how well l explains s, and gives l its reason. Exact is set if no digit was lost.
func (p *page) weighConversion(s *stray, l *link, exact bool) evidence {
	q := l.from
	if l.by = sdk.ByPosition; s.in.standsFor(s.at) == q && (exact || s.digits >= 2) {
		return likely
	}
	fit, near := s.unitsAllow(*l), p.inPassage(s.Operand, q)
	if l.by = sdk.ByPassage; fit == likely && (!q.Unit.Dimension.IsZero() || dropsPeriod(s.Operand, q)) {
		l.by = sdk.ByUnit
	}
	byUnit, unitsAgree := l.by == sdk.ByUnit, fit == likely
	plain := q.cues&setAside == 0
	inReach := near || byUnit && p.isDeclared(q) && s.digits >= 2
	unusedInput := q.unused && q.Form >= chain.Prose && plain
	// One digit is enough for a figure with no other use, or for a radius beside its diameter.
	oneDigitTells := byUnit && (q.unused || near && l.across != 0)
	digitsTell := s.digits >= 3 || unitsAgree && (s.digits == 2 || oneDigitTells)
	switch {
	case fit == chance, !near && !p.isDeclared(q):
		return chance
	case exact && unusedInput && s.digits == 2 && sharesWord(q.Phrase, s.in.value.Phrase):
		return likely // "with contingency", for the 20 % that has no other use
	case plain && inReach && exact && digitsTell, plain && inReach && s.isLikelyRounding(l, unitsAgree):
		return likely
	case s.digits >= 3, near && exact && byUnit, near && s.digits == 2 && (exact || q.unused):
		return possible
	case q.unused && exact && (near || s.digits == 2), q.unused && near && q.result != nil:
		return possible
	}
	return chance
}

// isLikelyRounding reports whether s has enough digits to be a rounding of what l leads to.
// A whole number that is near a result may instead be a size that was picked to cover it.
func (s *stray) isLikelyRounding(l *link, unitsAgree bool) bool {
	q := l.from
	if s.digits >= 3 {
		return q.result != nil || q.Unit.Offset != 0 || l.gain != 1 && unitsAgree
	}
	return q.result != nil && s.digits == 2 && s.Step < 1 && unitsAgree
}

// openRoundings finds the prose that rounds the result before it: "that is about 130 W", or "so 12 rolls".
// Workings that take the figure from there may have to follow that result. A figure that is named is a choice.
func (p *page) openRoundings() {
	for i, q := range p.recent {
		chosen := q.Phrase+q.Written != "" || q.cues&chain.Chosen != 0
		operand := q.result == nil && len(q.users) > 0
		if i == 0 || !operand || chosen || p.isCell(q) {
			continue
		}
		r := p.recent[i-1]
		if r.result == nil || q.Block-r.Block > 1 || q.Unit.Dimension != r.Unit.Dimension {
			continue
		}
		counted := q.Bare() && q.Step == 1 && math.Abs(q.Value-r.SI()) < 1
		if (counted || ratioOf(q.SI(), r.SI()) < 1.05) && !slices.ContainsFunc(q.users, r.result.restsOn) {
			p.open(q, r)
		}
	}
}
