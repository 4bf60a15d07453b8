package audit

import (
	"math"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/chain"
	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/plugins/formula/internal/naming"
	"github.com/threadrev/threadrev/plugins/formula/internal/requirement"
)

// addChoice adds the limit that a chosen value sets on the need before it, if it was chosen to cover one.
func (l *limiter) addChoice(c *requirement.Choice) {
	const reach = 12 // figures
	block := c.Figures[0].Block
	earlier := l.before(block, c.Start)
	for i := len(earlier) - 1; i >= max(0, len(earlier)-reach) && !l.scopeOf(l.sections[block]).rejected; i-- {
		need := earlier[i]
		at := slices.IndexFunc(c.Figures, func(f *expr.Figure) bool { return f.Unit.Dimension == need.Unit.Dimension && f.Bare() == need.Bare() })
		side, plain := l.needOf(need)
		if at < 0 || need.result == nil && !plain {
			continue
		}
		relation := l.covering(c, c.Figures[at], need, side, plain)
		if relation == "" {
			return
		}
		d := &demand{}
		d.Block, d.Start, d.End, d.Force = block, c.Start, c.Figures[at].End, requirement.Named
		one := limit{of: need, relation: relation, bound: bound{base: l.quantityAt(c.Figures[at])}, from: d, chosen: true}
		stating := l.bounds[one.base]
		isLimit := stating != nil && stating.Force > requirement.Rated && !stating.Wanted
		if one.base == need || isLimit || l.isAdmitted(&one) {
			return
		}
		meantToCover := (plain || c.Covers) && !c.Partial && !isRounding(one.base.Figure, need)
		if !one.holdsAsPrinted() && (!meantToCover || requirement.Verdict(l.after(block, d.End)) < 0) {
			return
		}
		if stating := l.bounds[need]; stating != nil {
			stating.met = true
		}
		if one.base.result == nil && one.base.Form < chain.Prose && !l.isCell(one.base) {
			if name := strings.TrimPrefix(strings.TrimPrefix(need.Phrase, "required "), "minimum "); name != "" {
				one.base.aliases = append(one.base.aliases, "chosen "+name)
			}
		}
		l.keep(one)
		return
	}
}

// needOf returns 1 if the words for q make it the most that may be chosen, and -1 if the least. Plain is set if they say either.
func (l *limiter) needOf(q *quantity) (side int, plain bool) {
	_, opening := l.opening(q)
	if q.result != nil {
		opening, _, _ = strings.Cut(opening, "=")
	}
	_, side, wanted, titled := requirement.Titled(q.Phrase, q.Symbol)
	after := l.blocks[q.Block].Text[q.End:]
	after = after[:min(len(after), 20, strings.IndexAny(after+",", ",.;"))]
	workedBound := titled && side != 0 && q.result != nil
	switch {
	case workedBound && (side < 0 || isExtent(q) || isTuned(q)):
		return side, true
	case wanted, requirement.Needs(opening), requirement.Needs(after):
		if name := naming.Of(q.Phrase, q.Symbol); name.Has("spacing", "pitch", "interval") || name.Kind == "resistance" && name.Has("thermal") || q.Unit.Dimension == kelvinsPerWatt {
			return 1, true
		}
		return -1, !isTuned(q) || q.Unit.Dimension.Symbol() == "F" || strings.Contains(opening, "at least")
	}
	return -1, false
}

// covering returns how a need must stand to the figure that is chosen after it, or "" if that does not cover it.
func (l *limiter) covering(c *requirement.Choice, f *expr.Figure, need *quantity, side int, plain bool) string {
	ratio, distance := f.SI()/need.SI(), f.Block-need.Block
	if side > 0 {
		ratio = 1 / ratio
	}
	named := slices.ContainsFunc(naming.Words(need.Phrase), func(stem string) bool { return slices.Contains(c.Words, stem) })
	tied := c.Follows || named || distance == 0 && !strings.Contains(l.blocks[f.Block].Text[need.End:c.Start], ". ")
	switch {
	case !(ratio > 0.3 && ratio < 10), f.Unit.Offset != 0, f.Unit.Symbol == "%":
		return ""
	case l.sections[need.Block] != l.sections[f.Block] && (!plain || distance > 6), distance > 1 && !plain && !named, l.isAsideAt(need) && distance > 0:
		return ""
	case f.Bare() && (f.Step != 1 || !plain && !mayCountThings(need, tied)):
		return "" // only a count covers
	case slices.ContainsFunc(c.For, func(stem string) bool {
		return !slices.Contains(append(naming.Words(need.Phrase), "margin", "safety", "headroom", "growth", "design"), stem)
	}) && (!plain || named):
		return "" // it is the value of something else
	case plain || c.Covers:
	case isTuned(need), c.Nearest, c.Partial, c.Passive && !named, ratio > 2 && !c.Follows, ratio > 4, !tied && ratio > 1.5, isRounding(f, need) && ratio != 1 && !f.Bare():
		return ""
	}
	if c.Nearest && ratio < 1 {
		return ""
	}
	if side > 0 {
		return ">="
	}
	return "<="
}

// mayCountThings reports whether a bare need may be a number of things. Tied is set if words tie it to the choice.
func mayCountThings(need *quantity, tied bool) bool {
	return need.NamesCount() || need.Name() == "" && tied
}

// isRounding reports whether f is only q with fewer digits.
func isRounding(f *expr.Figure, q *quantity) bool {
	gap := math.Abs(f.SI() - q.SI())
	return gap <= f.Step*f.Unit.Scale/2 && gap < 0.02*math.Abs(q.SI())
}

// isTuned reports whether q is of a kind that is chosen to be near a value, and not above it.
func isTuned(q *quantity) bool {
	return slices.Contains([]string{"Ω", "F", "H", "Hz", "V"}, q.Unit.Dimension.Symbol()) && !strings.Contains(q.Unit.Symbol, "/")
}

// settleSide gives a relation to a bound that is only called required, and reports whether it has one.
func (l *limiter) settleSide(one *limit) bool {
	d := one.from
	needWorkedOut := d.Wanted && d.isDerived() && !d.Points
	if needWorkedOut && one.of != nil && one.relation != "<=" {
		one.of, one.base, one.relation, one.chosen = one.base, one.of, "<=", true // the stated value is chosen to cover the worked need
	}
	if one.relation != requirement.Either {
		return true
	}
	if one.of == nil {
		return false
	}
	name := naming.Of(one.of.Phrase, one.of.Symbol)
	switch side := name.Side(); {
	case side > 0:
		one.relation = "<="
	case side < 0, d.isDerived(), !d.Wanted && (one.of.Unit.Dimension == decibelWatt.Dimension || one.of.Unit.Symbol == "%"), slices.Contains([]string{"area", "volume", "thickness", "energy", "force"}, name.Kind),
		d.Points && hasMinimum(one.of) && requirement.Needs(l.blocks[d.Block].Text[d.Start:d.End]):
		one.relation = ">="
	}
	return one.relation != requirement.Either
}

// hasMinimum reports whether a need for q is the least that will do. A time, a temperature or a tuned value may be the most.
func hasMinimum(q *quantity) bool {
	return !q.Bare() && !isTuned(q) && !slices.Contains([]string{"s", "K"}, q.Unit.Dimension.Symbol())
}
