package design

import (
	"cmp"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/sdk/units"
)

const limitOn = "limit on "

// nameBounds calls each after what it bounds. The words before one, such as "at least", are no name.
func (o *outline) nameBounds() {
	for _, l := range slices.Backward(o.graph.Limits) {
		if bound := o.of[l.Bound]; bound != nil && bound.Role == Bound && !l.Bound.FromPolicy() {
			if bound.Name = limitOn + "a value that nothing gives"; l.Of != nil {
				bound.Name = limitOn + l.Of.Label
			}
		}
	}
}

func (o *outline) addLimits() {
	bounds := map[*Quantity][]*Quantity{}
	for _, l := range o.graph.Limits {
		if of, bound := o.of[l.Of], o.of[l.Bound]; of != nil && bound != nil {
			bounds[of] = append(bounds[of], bound)
		}
	}
	for i, drafted := range o.Draft.Limits {
		l := &Limit{Limit: o.Card.Limits[i], Card: o.Finding, Output: drafted.Value, Of: cmp.Or(o.computedBy[outputOf(drafted.Value)], o.at(drafted.Printed))}
		for _, side := range []*evidence.Reference{drafted.Min, drafted.Max} {
			if side == nil {
				continue
			} else if bound := cmp.Or(o.computedBy[outputOf(*side)], o.at(side)); bound != nil {
				l.Bounds = append(l.Bounds, bound)
			}
		}
		if l.Bounds == nil {
			l.Bounds = slices.DeleteFunc(slices.Clone(bounds[l.Of]), func(bound *Quantity) bool {
				return len(bounds[l.Of]) > 1 && bound.Role != Result && !l.has(l.Min, bound) && !l.has(l.Max, bound)
			})
		}
		o.limits = append(o.limits, l)
		if len(bounds[l.Of]) > 1 {
			l.nameSides()
		}
	}
	o.addUnjudged()
}

func (o *outline) addUnjudged() {
	judged := map[*Quantity][]*Limit{}
	for _, l := range o.limits {
		judged[l.Of] = append(judged[l.Of], l)
	}
	for _, l := range o.graph.Limits {
		u := Unjudged{o.of[l.Of], o.of[l.Bound]}
		if u.Of == nil || u.Bound == nil {
			continue // the card lists it as unchecked
		}
		// A cell that only repeats another has the limit too, and the card gives it once.
		near := judged[u.Of]
		if u.Of.State == AsPrinted && len(u.Of.Operands) == 1 {
			near = slices.Concat(near, judged[u.Of.Operands[0]])
		}
		if !slices.ContainsFunc(near, func(l *Limit) bool { return l.hasBound(u.Bound) }) {
			o.unjudged = append(o.unjudged, u)
		}
	}
}

func (u Unjudged) isAmong(limits []*Limit) bool {
	return slices.ContainsFunc(limits, func(l *Limit) bool { return l.Of == u.Of && l.hasBound(u.Bound) })
}

func (l *Limit) hasBound(bound *Quantity) bool {
	return slices.Contains(l.Bounds, bound) || l.has(l.Min, bound) || l.has(l.Max, bound)
}

// has reports whether one of the limit's sides, which may be nil, is at a quantity's value.
func (l *Limit) has(side *float64, bound *Quantity) bool {
	unit, _ := units.Parse(l.Unit) // one that only counts things has no scale
	return side != nil && bound.Standing != nil && (bound.Standing.Holds(unit.ToSI(*side)) != nil || bound.Standing.Holds(*side) != nil)
}

// nameSides tells apart the bounds of a quantity that has several.
func (l *Limit) nameSides() {
	for _, bound := range l.Bounds {
		switch {
		case !strings.HasPrefix(bound.Name, limitOn):
		case l.has(l.Min, bound):
			bound.Name = "lower " + bound.Name
		case l.has(l.Max, bound):
			bound.Name = "upper " + bound.Name
		}
	}
}
