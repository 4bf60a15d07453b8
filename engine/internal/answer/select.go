package answer

import (
	"cmp"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/review/rules"
)

// applies reports whether a limit has a verdict, or a reason why not.
func applies(s rules.Standing) bool { return s.Known || s.Why != nil }

// tightest puts limits in order at a point, the broken ones first. Of a range it keeps the nearer side.
func tightest(limits []*rules.Limit, pt *rules.Point) []*rules.Limit {
	slack := func(l *rules.Limit) float64 {
		if s := pt.Standing(l); s.Known && s.Holds {
			return max(s.Slack, 0) + 2
		} else if s.Known {
			return min(s.Slack, 0)
		}
		return 1
	}
	sorted := slices.SortedStableFunc(slices.Values(limits), func(a, b *rules.Limit) int { return cmp.Compare(slack(a), slack(b)) })
	seen := map[*rules.Limit]bool{}
	return slices.DeleteFunc(sorted, func(l *rules.Limit) bool {
		seen[l] = true
		return !applies(pt.Standing(l)) || l.Other != nil && seen[l.Other]
	})
}

// chief returns those of some results that an answer has room for: the ones that are asked for or else, first those
// that have limits, and then the last that nothing else uses.
func chief(results, asked []*node, limits []*rules.Limit, most int) (chosen []*node) {
	among, used := map[*node]bool{}, map[*node]bool{}
	for _, n := range results {
		among[n] = true
		for _, operand := range n.Operands {
			used[operand] = true
		}
	}
	take := func(n *node) {
		if among[n] && len(chosen) < most {
			among[n], chosen = false, append(chosen, n)
		}
	}
	for _, n := range asked {
		take(n)
	}
	if chosen != nil {
		return chosen
	}
	for _, l := range limits {
		take(l.Of)
	}
	for _, n := range slices.Backward(results) {
		// A review's result that nothing prints is taken only for want of any other.
		unprinted := n.Review != "" && n.Place == nil
		final := !used[n] && n.Held.Known() && !n.Example
		if final && (!unprinted || chosen == nil) {
			take(n)
		}
	}
	return chosen
}

// concerning returns those of some limits that the question names by either side, or all if it names none.
func concerning(limits []*rules.Limit, named []*node) []*rules.Limit {
	some := slices.DeleteFunc(slices.Clone(limits), func(l *rules.Limit) bool { return !slices.Contains(named, l.Of) && !slices.Contains(named, l.Bound) })
	if len(some) == 0 {
		return limits
	}
	return some
}

// tightestFirst orders limits as they now stand, and keeps both sides of a range.
func tightestFirst(limits []*rules.Limit) []*rules.Limit {
	sorted := tightest(limits, new(rules.Point))
	return append(sorted, slices.DeleteFunc(slices.Clone(limits), func(l *rules.Limit) bool { return slices.Contains(sorted, l) })...)
}

// moving returns those of some results that differ between points, or the first if none does.
func moving(results []*node, points []*rules.Point) []*node {
	moved := slices.DeleteFunc(slices.Clone(results), func(n *node) bool {
		return !slices.ContainsFunc(points, func(pt *rules.Point) bool { return !same(pt.Value(n), points[0].Value(n)) })
	})
	if len(moved) == 0 {
		return results[:min(1, len(results))]
	}
	return moved
}

// reach is like Explorer.Reach, but an aside leaves other threads' results to their own cards.
func (w *writer) reach(from ...*node) ([]*node, []*rules.Limit) {
	results, limits := w.Reach(from...)
	return slices.DeleteFunc(results, func(n *node) bool {
		return w.Aside && n.Place != nil && w.Source(n.Place.Source).Thread != w.Dossier.Thread
	}), limits
}
