package audit

import (
	"cmp"
	"math"

	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/sdk/units"
)

// A link ties an operand to the quantity that it repeats.
type link struct {
	from *quantity   // nil for a constant
	by   string      // the reason, as sdk.Binding has it
	or   []*quantity // what it may repeat, if that is open
	// distant is the one input that it would be bound to, if that were nearer.
	distant *quantity
	// The quantity's printed number times gain, plus offset, is the operand's before any rounding.
	gain, offset float64
	across       float64 // the part of gain that is no change of unit, as from a diameter to a radius; 0 if none is
}

// linkTo links o to q by the change of units that comes nearest to its number.
// The bare ratio of the two would carry the operand's rounding over to new values.
func linkTo(q *quantity, o *expr.Operand, by string) link {
	asPrinted := link{from: q, by: by, gain: 1}
	converted := link{from: q, by: by, gain: q.Unit.Scale / o.Unit.Scale, offset: (q.Unit.Offset - o.Unit.Offset) / o.Unit.Scale}
	best := asPrinted
	if o.Value == q.Value && (q.Value != 0 || o.Bare() || q.Bare()) {
		return best
	}
	if q.Value == 0 {
		return converted
	}
	miss := func(l link) float64 { return ratioOf(q.Value*l.gain+l.offset, o.Value) }
	prefixed := link{from: q, by: by, gain: converted.gain * math.Pow(1000, math.Round(math.Log10(math.Abs(o.SI()/q.SI()))/3))}
	for _, l := range [...]link{converted, prefixed} {
		if miss(l) < miss(best)*(1-1e-9) {
			best = l
		}
	}
	return best.signedAs(o)
}

// signedAs negates l if the sign of its quantity stands apart from o, as an operator.
func (l link) signedAs(o *expr.Operand) link {
	if (l.from.Value*l.gain+l.offset)*o.Value < 0 {
		l.gain, l.offset = -l.gain, -l.offset
	}
	return l
}

// unit returns the unit that l implies for a bare operand.
func (l link) unit() units.Unit {
	u := l.from.Unit
	u.Scale *= cmp.Or(l.across, 1) / math.Abs(l.gain)
	u.Offset -= l.offset * u.Scale
	return u
}

// isOwn reports whether o is itself the statement that l leads to.
func (l *link) isOwn(o *expr.Operand) bool {
	return l.from != nil && l.from.result == nil && l.from.Block == o.Block && l.from.Start == o.Start
}

// likeliest returns l or, if that is open, a link to the latest of what o may be.
func (l *link) likeliest(o *expr.Operand) link {
	if len(l.or) == 0 {
		return *l
	}
	return linkTo(l.or[0], o, l.by)
}
