package audit

import (
	"slices"

	"github.com/threadrev/threadrev/plugins/formula/internal/naming"
	"github.com/threadrev/threadrev/plugins/formula/internal/requirement"
)

// accepts reports whether d is worded plainly enough to bound an entry that fits so well.
// Near is set if the two stand under one heading.
func (d *demand) accepts(name *naming.Name, e *entry, fit naming.Fit, near bool) bool {
	q, base := e.quantities[0], d.limits[0].base
	vague := len(name.Words) == 0 // "mass", and nothing more
	forWhole := name.Total || !name.Each && base != nil && isBudget(base)
	looseName := fit < naming.Narrower && !e.name.Worded
	looseKind := fit == naming.Narrower && vague && !name.Each && !e.column
	vagueAndFar := vague && !near
	switch {
	case e.column && forWhole, e.name.Total && name.Each && !name.Total:
		return false // one is for the whole, and the other for each part
	case q.result == nil && (looseName || looseKind):
		return false // a note states many inputs, so one needs a closer name than a result does
	case d.Force == requirement.Compared:
		return d.acceptsCompared(q, fit, vague)
	case d.Force >= requirement.Named && (!d.Wanted || !d.isDerived()):
		return d.Force == requirement.Demanded || !vagueAndFar || fit == naming.Same || e.column
	case base == nil, q.result != nil && q.result.uses(base), d.isDerived() && base.result.uses(q):
		return false // one is worked out from the other
	case d.isDerived() && d.Force != requirement.Rated:
		// A worked minimum is mostly a value that is reached. It is a bound if it is a need, or a size to build to.
		named := fit == naming.Same || d.Wanted && fit == naming.Narrower
		builtSize := q.result == nil && isExtent(q)
		return named && !isTuned(q) && (d.Wanted || builtSize)
	case d.Force == requirement.Extreme && (len(base.users) > 0 || q.result == nil && !name.Worded):
		return false // it is an end of the range that the design is worked for
	case d.Force == requirement.Rated && (e.name.Side() < 0 && e.name.Head != "" || q.Unit.Dimension.Symbol() == "s"):
		return false // a life or a capacity is no load on the part
	case d.Force == requirement.Rated && fit == naming.Narrower:
		return !vague && !slices.ContainsFunc(e.name.Words, func(stem string) bool { return !slices.Contains(name.Words, stem) && !isDuty(stem) })
	}
	if fit == naming.Broader {
		return q.result != nil
	}
	return fit == naming.Same && (!vagueAndFar || e.name.Total)
}

// acceptsCompared is accepts for a comparison that has no word of demand.
func (d *demand) acceptsCompared(q *quantity, fit naming.Fit, vague bool) bool {
	switch base := d.limits[0].base; {
	case d.Bounds[0].Figure == nil:
		return fit == naming.Same && (q.result != nil || d.isDerived()) // "V_Ed ≤ V_Rd"
	case base.Digits() > 2 && !base.differs(q), d.isDerived() && base.result.uses(q):
		return false // "R ≤ 166.7 Ω" sums up how R was found
	}
	if fit == naming.Broader {
		return q.result != nil
	}
	return fit == naming.Same || fit == naming.Narrower && !vague
}

// isDuty reports whether a stem says only how a part is loaded.
func isDuty(stem string) bool {
	return slices.Contains([]string{"load", "work", "operat", "continuous", "rms", "applied", "design", "stress", "lin"}, stem)
}

func isBudget(q *quantity) bool { return naming.HasWord(q.Phrase, "budget", "budgets") }

func isExtent(q *quantity) bool {
	symbol := q.Unit.Dimension.String()
	return symbol == "m" || symbol == "m2" || symbol == "m3"
}
