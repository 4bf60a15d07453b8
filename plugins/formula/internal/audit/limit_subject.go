package audit

import (
	"math"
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
	other := l.bounds[q]
	isBound := other == d || other != nil && !other.mayBeValue(d)
	inOwnRow := l.isCell(q) && q.Block == d.Block && d.Start == 0
	if isBound || inOwnRow || !d.canBound(q) {
		return 0
	}
	if e.part != nil && !slices.ContainsFunc(e.part, func(stem string) bool { return slices.Contains(name.Words, stem) }) {
		return 0 // the entry for its column stands for it
	}
	fit := name.Fit(&e.name, func(stem string) bool { return l.isAround(q, stem) })
	if other != nil && other.isNamedBy(d) {
		if fit = name.Fit(&other.Name, func(string) bool { return false }); fit == naming.Same {
			return math.MaxInt
		}
		return 0
	}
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
	return d.Force == requirement.Extreme && other.Force > d.Force || d.isNamedBy(other)
}

// isNamedBy reports whether another demand may be on the bound that d works out: "the required area must be under 6 m²".
func (d *demand) isNamedBy(other *demand) bool {
	return other.OfBound && other.Modal && d.isDerived() && d.Force == requirement.Named
}
