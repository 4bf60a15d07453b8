package audit

import (
	"slices"

	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/plugins/formula/internal/requirement"
	"github.com/threadrev/threadrev/sdk/units"
)

const notUnderstood = "it may set a limit on a result, in words that could not be read"

// listMissed lists the wording that plainly sets a limit, and that nothing has explained, if it could bound a result.
// Otherwise a document that breaks such a limit would be clean.
func (l *limiter) listMissed(demands []demand, suspects []requirement.Suspect) {
	for i := range demands {
		d := &demands[i]
		namedLimit := d.Force >= requirement.Named && !d.Wanted && !d.Modal
		plain := namedLimit || d.Plain && d.Force != requirement.Rated
		if d.unplaced && plain && !d.met && d.Bounds[0].Figure != nil {
			suspects = append(suspects, requirement.Suspect{Block: d.Block, Start: d.Start, End: d.End, Figures: []*expr.Figure{d.Bounds[0].Figure}})
		}
	}
	if len(suspects) == 0 {
		return
	}
	worked := map[units.Dimension]bool{}
	for _, r := range l.results {
		if q := r.value; !q.Bare() && l.bounds[q] == nil {
			worked[measured(q.Unit)] = true
		}
	}
	for _, s := range suspects {
		missed := slices.ContainsFunc(s.Figures, func(f *expr.Figure) bool {
			return !f.Bare() && worked[measured(f.Unit)] && !l.covered.has(f.Block, f.Start) && !l.isExplained(f)
		})
		if scope := l.scopeOf(l.sections[s.Block]); missed && scope.aside == nil && !scope.rejected {
			l.skip(l.place(s.Block, s.Start, s.End), notUnderstood)
		}
	}
}

// isExplained reports whether f is a result or a copy of one, an operand, or the figure of an example.
func (l *limiter) isExplained(f *expr.Figure) bool {
	q := l.quantityAt(f)
	used := q.result != nil || q.twin != nil || len(q.users) > 0
	return used || l.bounds[q] == nil && l.repeated(q) != q || l.isAsideAt(q)
}
