package audit

import (
	"cmp"
	"slices"

	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/plugins/formula/internal/program"
	"github.com/threadrev/threadrev/plugins/formula/internal/requirement"
	"github.com/threadrev/threadrev/plugins/formula/internal/table"
	"github.com/threadrev/threadrev/sdk"
)

// A limit holds a quantity to one bound.
type limit struct {
	of       *quantity // nil if it is open
	relation string
	bound
	from   *demand
	chosen bool
	twins  []*quantity // other statements of its bound
}

// A bound is a quantity, which another may scale or shift.
type bound struct {
	base *quantity // nil for zero
	op   program.Op
	by   *quantity
}

// A demand is a requirement with the quantities that its bounds are.
type demand struct {
	table.Limit
	limits []limit // one for each bound, with no quantity yet
	met    bool    // a comparison or a choice elsewhere has put its bound to use
	// unplaced is set if it bounds nothing, and is neither open nor listed.
	unplaced bool
}

// A limiter finds the limits of a page that has been checked.
type limiter struct {
	*page
	ordered []*quantity // by their places
	index   index
	bounds  map[*quantity]*demand
	stating map[float32][]*demand // by the SI value of a plain bound
	seen    map[limitKey]int      // indexes into limits
	scopes  map[*section]*scope
}

type limitKey struct {
	of    *quantity
	upper bool
	value float32
}

// mostLimits bounds a reading's size, since each requirement may bound each row of a table.
const mostLimits = 25_000

const (
	severalSubjects = "the limit could apply to more than one quantity"
	noSide          = "it is not plain whether the requirement is a minimum or a maximum"
	noBound         = "the limit refers to a value that the document does not give"
	tooManyLimits   = "the document has too many limits to check them all"
)

// findLimits ties what the document requires to the quantities that it has.
func (p *page) findLimits() {
	found, choices, suspects := p.readRequirements()
	if len(found)+len(choices)+len(suspects) == 0 {
		return
	}
	l := &limiter{page: p, bounds: map[*quantity]*demand{}, stating: map[float32][]*demand{}, seen: map[limitKey]int{}, scopes: map[*section]*scope{}}
	l.ordered = slices.Clone(p.recent)
	slices.SortStableFunc(l.ordered, func(x, y *quantity) int { return cmp.Or(x.Block-y.Block, x.Start-y.Start) })
	demands := make([]demand, len(found))
	for i := range found {
		demands[i].Limit = found[i]
		l.noteBounds(&demands[i])
	}
	for i := range choices {
		p.recoverAt(choices[i].Figures[0].Block, choices[i].Start, func() { l.addChoice(&choices[i]) })
	}
	// A comparison beside a figure comes first, since it may show what a requirement elsewhere is about.
	for _, beside := range [...]bool{true, false} {
		for i := range demands {
			if d := &demands[i]; beside == d.hasFigure() {
				p.recoverAt(d.Block, d.Start, func() { l.apply(d) })
			}
		}
	}
	l.listMissed(demands, suspects)
	for q, d := range l.bounds {
		if !d.unplaced {
			p.cover(q.place()) // even if the document admits that it is not met
		}
	}
	slices.SortStableFunc(p.limits, func(x, y limit) int { return cmp.Or(x.from.Block-y.from.Block, x.from.Start-y.from.Start) })
	for i := range p.limits {
		p.limits[i].nameBound()
	}
	sortByPlace(p.unchecked)
}

// noteBounds finds the quantities that d's figures are.
func (l *limiter) noteBounds(d *demand) {
	d.limits = make([]limit, len(d.Bounds))
	for i, b := range d.Bounds {
		d.limits[i] = limit{relation: b.Relation, bound: bound{l.quantityAt(b.Figure), b.Op, l.quantityAt(b.By)}, from: d, chosen: d.Chosen}
		base := d.limits[i].base
		if base == nil {
			continue
		}
		if l.bounds[base] = d; b.By == nil && !d.hasFigure() {
			l.stating[float32(base.SI())] = append(l.stating[float32(base.SI())], d)
		}
		if b.By != nil {
			l.bounds[d.limits[i].by] = d
		}
	}
}

// quantityAt returns the quantity that a figure states, which is a new one if the text gave it no name. It is nil for nil.
func (p *page) quantityAt(f *expr.Figure) *quantity {
	if f == nil {
		return nil
	}
	q := p.recorded(f)
	if q == nil {
		q = &quantity{Figure: f, page: p}
		p.placed[[2]int{f.Block, f.Start}] = q
	} else if q.mayChangeUnit() && q.Unit != f.Unit && !f.Bare() {
		q.Figure = f // the unit of a range stands at its end
	}
	return q
}

// mayChangeUnit reports whether nothing rests on the unit that q was read with.
func (q *quantity) mayChangeUnit() bool {
	return q.result == nil && q.implied == nil && (q.Bare() || len(q.users) == 0)
}

// apply adds the limits that d sets, or lists it, or finds that it sets none.
func (l *limiter) apply(d *demand) {
	if l.scopeOf(l.sections[d.Block]).rejected {
		return
	}
	if d.Doubt == "" && !l.resolve(d) {
		if !d.Points && len(l.entries().called(&d.Name, d.Block)) == 0 {
			return // neither side has a value, so it is only algebra
		}
		d.Doubt = noBound
	}
	if d.Doubt != "" {
		l.doubt(d, d.Doubt, d.Force == requirement.Demanded && !d.Points || d.Force >= requirement.Rated && l.isCellLimit(d))
		return
	}
	subjects, unclear := l.subjectsOf(d)
	switch {
	case unclear:
		l.doubt(d, severalSubjects, d.Force >= requirement.Named && !d.met && !d.Wanted)
	case len(subjects) == 0 && l.mayStayOpen(d):
		l.add(d, nil)
	case len(subjects) == 0:
		d.unplaced = true
	}
	for _, q := range subjects {
		l.add(d, q)
	}
}

// mayStayOpen reports whether d is plainly a requirement on something that another source may give.
func (l *limiter) mayStayOpen(d *demand) bool {
	namesSubject := !d.hasFigure() && d.Text != "" && !d.isDerived()
	if d.Force != requirement.Demanded || d.met || !namesSubject || l.scopeOf(l.sections[d.Block]).aside != nil {
		return false
	}
	// A bare number may be a version, as in "Python 3.9 or higher".
	measures := d.Name.Kind != "" || d.Name.Symbol != "" || d.Name.Side() != 0 || d.Name.Has("ratio", "number", "count", "coefficient")
	if !d.limits[0].measure().Bare() {
		return true
	}
	return !d.Name.Has("version") && (measures || d.Modal || l.isCellLimit(d))
}

func (l *limiter) isCellLimit(d *demand) bool {
	return l.blocks[d.Block].Kind == sdk.Row && d.Start == 0 && d.Doubt != noBound
}

// hasFigure reports whether d's subject is a figure beside it or in its table, and so is not sought by name.
func (d *demand) hasFigure() bool { return d.Points || d.Values != nil }

// isDerived reports whether d's bound is a result.
func (d *demand) isDerived() bool { return d.limits[0].base != nil && d.limits[0].base.result != nil }

// doubt lists d as unchecked, if it is plain enough that it is a limit.
func (l *limiter) doubt(d *demand, reason string, plain bool) {
	if plain && l.scopeOf(l.sections[d.Block]).aside == nil {
		l.skip(l.place(d.Block, d.Start, d.End), reason)
	}
}

// add holds q to each bound of d. A nil q is open.
func (l *limiter) add(d *demand, q *quantity) {
	for _, one := range d.limits {
		if one.of = q; !l.settleSide(&one) {
			l.doubt(d, noSide, d.Force == requirement.Demanded && !d.isDerived() && (q != nil || d.Modal))
			return
		}
		if q != nil && l.isAdmitted(&one) {
			continue
		}
		if d.Points && one.by == nil {
			l.findStatement(&one)
		}
		l.keep(one)
	}
}

// keep adds a limit, unless it repeats an earlier one. The two bounds are then statements of one quantity.
func (l *limiter) keep(one limit) {
	if one.of != nil && one.base != nil && one.by == nil {
		key := limitKey{one.of, one.relation[0] == '<', float32(one.base.SI())}
		if i, seen := l.seen[key]; seen {
			if first := &l.limits[i]; first.base != one.base && (first.base.result == nil || one.base.result == nil) {
				first.twins = append(first.twins, one.base)
				if first.from.Points && !one.from.Points {
					first.from, first.relation, first.chosen = one.from, one.relation, one.chosen // the requirement has the better words
				}
			}
			return
		}
		l.seen[key] = len(l.limits)
	}
	if len(l.limits) < mostLimits {
		l.limits = append(l.limits, one)
	} else if last := len(l.unchecked) - 1; last < 0 || l.unchecked[last].Reason != tooManyLimits {
		l.fail(l.place(one.from.Block, one.from.Start, one.from.End), tooManyLimits)
	}
}

// figures gives each figure of l to add, which puts it in a group.
func (l *limit) figures(add func(*quantity)) {
	for _, q := range [...]*quantity{l.of, l.base, l.by} {
		if q != nil {
			add(q)
		}
	}
	for _, q := range l.twins {
		if add(q); len(q.group.results) == 0 || len(l.base.group.results) == 0 {
			merge(l.base, q)
		}
	}
}
