package audit

import (
	"sort"

	"github.com/threadrev/threadrev/plugins/formula/internal/chain"
	"github.com/threadrev/threadrev/plugins/formula/internal/naming"
	"github.com/threadrev/threadrev/plugins/formula/internal/requirement"
)

// before returns the quantities that end at or before an offset in a block.
func (l *limiter) before(block, offset int) []*quantity {
	return l.ordered[:sort.Search(len(l.ordered), func(i int) bool {
		q := l.ordered[i]
		return q.Block > block || q.Block == block && q.End > offset
	})]
}

// pointedAt returns the figure that a comparison follows, or the result that this repeats.
func (l *limiter) pointedAt(d *demand) *quantity {
	const reach, words = 4, 24 // figures, and bytes
	earlier := l.before(d.Block, d.At)
	for i := len(earlier) - 1; i >= max(0, len(earlier)-reach); i-- {
		q := earlier[i]
		switch {
		case d.Next && (q.Block != d.Block || q.End < d.At-words), q.Block < d.Block-1, l.sections[q.Block] != l.sections[d.Block], q.Block != d.Block && l.isCell(q):
			return nil
		case !d.canBound(q), l.isBoundItself(q):
			if d.Next || q.result != nil && q.Block != d.Block {
				return nil
			}
			continue
		}
		q = l.repeated(q)
		// A limit on a line of its own could be about anything but a result just before it.
		if q.result != nil || q.Block == d.Block && l.isLabelled(q, d.Next) {
			return q
		}
		return nil
	}
	return nil
}

// isBoundItself reports whether q is stated as a bound, and so is not what another bounds.
func (l *limiter) isBoundItself(q *quantity) bool {
	d := l.bounds[q]
	return q.cues&chain.Bound != 0 || d != nil && d.Force != requirement.Extreme && !d.isDerived()
}

// isLabelled reports whether a stated figure has enough of a name to be a subject. Next is set if the sign follows it directly.
func (l *limiter) isLabelled(q *quantity, next bool) bool {
	cell := l.isCell(q) && (next || !q.Bare())
	return q.Form >= chain.Prose || cell || q.Form == chain.Adjacent && !next
}

// repeated returns the earlier result that a stated figure gives again, or else the figure.
func (l *limiter) repeated(q *quantity) *quantity {
	const reach = 32 // figures
	earlier := l.before(q.Block, q.Start)
	for i := len(earlier) - 1; q.result == nil && i >= max(0, len(earlier)-reach); i-- {
		r := earlier[i]
		sameKind := r.Unit.Dimension == q.Unit.Dimension && r.Bare() == q.Bare()
		if r.result == nil || !sameKind || r.differs(q) || ratioOf(r.SI(), q.SI()) > 1.02 {
			continue
		}
		mine, its := naming.Of(q.Phrase, q.Symbol), naming.Of(r.Phrase, r.Symbol)
		if q.Form < chain.Prose || mine.IsEmpty() || mine.Fit(&its, func(string) bool { return true }) != naming.None {
			return r
		}
	}
	return q
}

// resolve finds the quantities that d gives by name, and reports whether it has them all.
func (l *limiter) resolve(d *demand) bool {
	for i := range d.limits {
		one, ref := &d.limits[i], &d.Bounds[i].Ref
		if one.measure() == nil && ref.IsEmpty() {
			return false // "above the min" names no quantity
		}
		if one.base != nil || ref.IsEmpty() {
			continue
		}
		distance := func(q *quantity) int {
			if q.Block > d.Block {
				return len(l.blocks) + q.Block
			}
			return d.Block - q.Block
		}
		for _, q := range l.entries().called(ref, d.Block) {
			if one.base == nil || distance(q) <= distance(one.base) {
				one.base = q
			}
		}
		if one.base == nil {
			return false
		}
		if stating := l.bounds[one.base]; stating != nil && d.Points {
			stating.met = true
		}
	}
	return true
}

// findStatement ties the bound of a comparison to the requirement or the result that first gave its figure.
func (l *limiter) findStatement(one *limit) {
	if r := l.repeated(one.base); r != one.base && r != one.of && (r.NamesBound() || r.Digits() > 2) {
		one.base = r
		if stating := l.bounds[r]; stating != nil {
			stating.met = true
		}
		return
	}
	var found *demand
	subject, same := naming.Of(one.of.Phrase, one.of.Symbol), l.stating[float32(one.base.SI())]
	for _, d := range same[:min(len(same), 8)] {
		other := &d.limits[0]
		if len(d.limits) > 1 || other.base == one.base || other.base == one.of || other.base.Unit.Dimension != one.base.Unit.Dimension {
			continue
		}
		if other.relation != requirement.Either && other.relation[0] != one.relation[0] {
			continue
		}
		if d.Force > requirement.Rated && subject.Worded && len(d.Name.Words) > 0 && d.Name.Fit(&subject, func(string) bool { return true }) == naming.None {
			continue
		}
		if found != nil {
			return
		}
		found = d
	}
	if found != nil {
		found.met, one.twins = true, append(one.twins, one.base)
		one.base = found.limits[0].base
	}
}
