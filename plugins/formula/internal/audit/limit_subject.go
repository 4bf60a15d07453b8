package audit

import (
	"slices"

	"github.com/threadrev/threadrev/plugins/formula/internal/naming"
	"github.com/threadrev/threadrev/plugins/formula/internal/requirement"
)

// subjectsOf returns the quantities that d bounds. It is unclear if it could as well be different ones.
func (l *limiter) subjectsOf(d *demand) (subjects []*quantity, unclear bool) {
	switch {
	case d.Values != nil:
		for _, f := range d.Values {
			subjects = append(subjects, l.quantityAt(f))
		}
		return keep(subjects, d.canBound), false
	case d.Points:
		if q := l.pointedAt(d); q != nil {
			return []*quantity{q}, false
		}
		return nil, false
	case d.Name.IsEmpty(), d.met && (d.Wanted || d.Force <= requirement.Rated):
		return nil, false
	}
	best, crowded := l.bestEntries(d)
	if d.Name.Each && len(best) > 1 && !crowded {
		for _, e := range best {
			subjects = append(subjects, e.quantities...)
		}
		return subjects, false
	}
	// A figure that is only repeated is the same quantity, and its working gives the value.
	if i := slices.IndexFunc(best, func(e *entry) bool { return e.quantities[0].result != nil }); i >= 0 {
		first := best[i]
		best = slices.DeleteFunc(best, func(e *entry) bool {
			return e != first && len(e.quantities) == 1 && e.quantities[0].result == nil && !e.quantities[0].differs(first.quantities[0])
		})
	} else if len(best) > 1 && !slices.ContainsFunc(best, func(e *entry) bool { return e.quantities[0].differs(best[0].quantities[0]) }) {
		best = best[:1]
	}
	if len(best) > 1 {
		// A first attempt that is said to fail gives way to the one after it.
		if left := slices.DeleteFunc(slices.Clone(best), func(e *entry) bool { return l.isAdmittedFor(d, e.quantities[0]) }); len(left) > 0 {
			best = left
		}
	}
	if len(best) != 1 || crowded {
		return nil, len(best) > 0
	}
	return best[0].quantities, false
}

// bestEntries returns those that answer best to d's subject. It is crowded if there were too many to look at them all.
func (l *limiter) bestEntries(d *demand) (best []*entry, crowded bool) {
	top, name := 0, l.scopedName(d)
	crowded = l.entries().visit(&name, d.limits[0].measure(), d.Block, func(e *entry) {
		if score := l.score(d, &name, e); score > top {
			top, best = score, append(best[:0], e)
		} else if score == top && score > 0 {
			best = append(best, e)
		}
	})
	return best, crowded && (len(best) == 0 || l.sections[best[0].quantities[0].Block] != l.sections[d.Block])
}

// score says how well an entry answers to the subject of d. It is 0 if it cannot be that.
func (l *limiter) score(d *demand, name *naming.Name, e *entry) int {
	q := e.quantities[0]
	if other := l.bounds[q]; other == d || other != nil && !other.mayBeValue(d) || !d.canBound(q) || l.isCell(q) && q.Block == d.Block && d.Start == 0 {
		return 0
	}
	if e.part != nil && !slices.ContainsFunc(e.part, func(stem string) bool { return slices.Contains(name.Words, stem) }) {
		return 0 // the entry for its column stands for it
	}
	fit := name.Fit(&e.name, func(stem string) bool { return l.isAround(q, stem) })
	near := l.sections[q.Block] == l.sections[d.Block]
	if fit == naming.None || !d.accepts(name, e, fit, near) || !l.reaches(d, name, q) {
		return 0
	}
	score := 8 * int(fit)
	if near && fit >= naming.Narrower {
		score += 9 // what stands under the same heading is meant before a closer name elsewhere
	}
	if e.name.Total && !name.Each {
		score += 2
	}
	if e.column && name.Each {
		score += 4
	}
	return score
}

// mayBeValue reports whether the figure of d may as well be a peak that is reached, which another demand bounds.
func (d *demand) mayBeValue(other *demand) bool {
	return d.Force == requirement.Extreme && other.Force > d.Force
}

// accepts reports whether d is worded plainly enough to bound an entry that fits so well.
func (d *demand) accepts(name *naming.Name, e *entry, fit naming.Fit, near bool) bool {
	q, base := e.quantities[0], d.limits[0].base
	vague := len(name.Words) == 0 // "mass", and nothing more
	switch {
	case name.Total && e.column, name.Each && e.name.Total && !name.Total, e.column && !name.Each && base != nil && isBudget(base):
		return false
	case q.result == nil && (fit < naming.Narrower && !e.name.Worded || fit == naming.Narrower && vague && !name.Each && !e.column):
		return false
	case d.Bounds[0].Figure == nil && d.Force == requirement.Compared:
		return fit == naming.Same && (q.result != nil || base != nil && base.result != nil) // "V_Ed ≤ V_Rd"
	case d.Force == requirement.Compared && base != nil && base.Digits() > 2 && !base.differs(q):
		return false // "R ≤ 166.7 Ω" sums up how R was found
	case d.Force >= requirement.Named && !(d.Wanted && d.isDerived()):
		return d.Force == requirement.Demanded || !vague || fit == naming.Same || near || e.column
	case base != nil && q.result != nil && q.result.uses(base) && d.Force != requirement.Compared, d.isDerived() && base.result.uses(q):
		return false
	case d.isDerived() && d.Force != requirement.Rated:
		return (fit == naming.Same || d.Wanted && fit == naming.Narrower) && !isTuned(q) && (d.Wanted || q.result == nil && isExtent(q))
	case d.Force == requirement.Extreme && (base == nil || len(base.users) > 0 || q.result == nil && !name.Worded):
		return false // it is an end of the range that the design is worked for
	case d.Force == requirement.Rated && (e.name.Side() < 0 && e.name.Head != "" || q.Unit.Dimension.Symbol() == "s"):
		return false
	case d.Force == requirement.Rated && fit == naming.Narrower:
		return !vague && !slices.ContainsFunc(e.name.Words, func(stem string) bool { return !slices.Contains(name.Words, stem) && !isDuty(stem) })
	}
	return fit == naming.Same && (!vague || near || e.name.Total || d.Force == requirement.Compared) || fit == naming.Broader && q.result != nil || fit == naming.Narrower && d.Force == requirement.Compared && !vague
}

// isDuty reports whether a stem says only how a part is loaded.
func isDuty(stem string) bool {
	return slices.Contains([]string{"load", "work", "operat", "continuous", "rms", "applied", "design", "stress", "lin"}, stem)
}

func isBudget(q *quantity) bool { return slices.Contains(naming.Words(q.Phrase), "budget") }

func isExtent(q *quantity) bool {
	symbol := q.Unit.Dimension.String()
	return symbol == "m" || symbol == "m2" || symbol == "m3"
}
