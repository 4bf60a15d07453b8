package audit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/program"
	"github.com/threadrev/threadrev/sdk/units"
)

var (
	watt, _        = units.Lookup("W")
	decibelWatt, _ = units.Lookup("dBW")
	kelvin, _      = units.Lookup("K")
	kelvinsPerWatt = kelvin.Dimension.Div(watt.Dimension)
)

// measured returns what a unit measures, which is the same for watts and for dBm.
func measured(u units.Unit) units.Dimension {
	if u.Dimension == decibelWatt.Dimension {
		return watt.Dimension
	}
	return u.Dimension
}

// measure returns the figure that gives b its unit.
func (b *bound) measure() *quantity { return cmp.Or(b.base, b.by) }

// canBound reports whether the units of q and of d's bounds leave no doubt about how they compare.
func (d *demand) canBound(q *quantity) bool {
	return !slices.ContainsFunc(d.limits, func(one limit) bool {
		_, _, ok := unitsOf(q, one.measure())
		return !ok || one.base == q || !q.isPrinted() || !one.isSound()
	})
}

// isSound reports whether b's second figure can scale or shift its first.
func (b *bound) isSound() bool {
	scales := b.op == program.Multiply || b.op == program.Divide
	if b.by == nil || b.base == nil || b.by.Unit.Symbol == "%" || scales {
		return true
	}
	return b.by.Unit.Dimension == b.base.Unit.Dimension || b.by.Unit.Dimension.IsLevel() && b.base.Unit.Dimension.IsLevel()
}

// unitsOf returns the units in which to take two figures, if they can be compared. The C of "85C" is then a degree.
func unitsOf(x, y *quantity) (ux, uy units.Unit, ok bool) {
	ux, uy = x.statedUnit().Unit, y.statedUnit().Unit
	switch {
	case measured(ux) == measured(uy):
	case y.Other.Scale != 0 && y.Other.Dimension == ux.Dimension:
		uy = y.Other
	case x.Other.Scale != 0 && x.Other.Dimension == uy.Dimension:
		ux = x.Other
	default:
		return ux, uy, false
	}
	switch {
	case ux.Dimension.IsMoney():
		ok = strings.TrimLeft(ux.Symbol, "kKMB")[:1] == strings.TrimLeft(uy.Symbol, "kKMB")[:1]
	case (ux.Symbol == "") != (uy.Symbol == ""):
		other := ux.Symbol + uy.Symbol
		multiplier := other == "k" || other == "M" || other == "million"
		ok = multiplier || other == "%" && ratioOf(x.SI(), y.SI()) < 10
	default:
		ok = true
	}
	return ux, uy, ok
}

// isDifference reports whether l is on a rise or a drop, so that degrees convert without their offsets.
func (l *limit) isDifference() bool {
	if l.measure().Unit.Dimension != kelvin.Dimension && l.measure().Other.Dimension != kelvin.Dimension {
		return false
	}
	text := l.from.Text
	if l.of != nil {
		text += " " + l.of.Phrase + " " + l.of.Symbol
		// Nothing that is given in degrees is held to a few tens of kelvins.
		if x, y := l.of.Unit, l.measure().Unit; x.Offset != 0 && y.Offset == 0 && l.measure().SI() < 150 && l.of.Value > 0 {
			return true
		}
	}
	return l.base == nil || strings.Contains(text, "Δ") || strings.Contains(text, " dT") || slices.ContainsFunc(strings.Fields(strings.ToLower(text)), isChange)
}
