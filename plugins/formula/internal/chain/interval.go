package chain

import (
	"slices"

	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/plugins/formula/internal/judge"
	"github.com/threadrev/threadrev/plugins/formula/internal/notation"
)

// mostIntervals bounds the intervals of one working, whose extremes are found by trying every corner.
const mostIntervals = 6

const (
	oneExtreme  = "the result is for one extreme of the tolerances"
	rootSum     = "the tolerances add as a root sum of squares"
	statistical = "the tolerance lies between the worst case and the root sum of squares"
)

// An interval is an operand with a tolerance, or a range.
type interval struct {
	from, to          int
	low, high, middle notation.Tokens // a range has no middle
}

// intervalsIn finds the intervals in a working. A dash is a minus sign too, so ranges count only if dashed is set.
func intervalsIn(working notation.Tokens, dashed bool) (all []interval) {
	for i := range working {
		t := &working[i]
		if !t.Is("±") && (!dashed || !isRangeSign(t)) {
			continue
		}
		from := figureBefore(working[:i])
		second, n := expr.ReadFigure(working[i+1:])
		overlaps := len(all) > 0 && from < all[len(all)-1].to
		if from < 0 || n == 0 || working[i+1].Kind != notation.Number || overlaps {
			continue
		}
		first, _ := expr.ReadFigure(working[from:i])
		a, b := working[from:i], working[i+1:i+1+n]
		if first.Bare() && second.Unit.Symbol != "%" || first.Bare() && !t.Is("±") {
			a = slices.Concat(a, b[1:])
		}
		subtracts := t.Is("-") && t.Spaced && working[i+1].Spaced && second.Bare()
		if t.Is("±") {
			all = append(all, interval{from, i + 1 + n, spliced(t, "( _ - _ )", a, b), spliced(t, "( _ + _ )", a, b), a})
		} else if inUnitOf(first, second).Unit == second.Unit && first.Value < second.Value && !subtracts {
			all = append(all, interval{from, i + 1 + n, a, b, nil})
		}
	}
	return all
}

func isRangeSign(t *notation.Token) bool { return t.Is("-") || t.Is("to") || t.Is("…") }

// corner returns the working with one choice made for each of its intervals.
func (r *Reader) corner(working notation.Tokens, intervals []interval, choose func(i int) notation.Tokens) *expr.Expr {
	var tokens notation.Tokens
	done := 0
	for i, in := range intervals {
		tokens, done = slices.Concat(tokens, working[done:in.from], choose(i)), in.to
	}
	if e := r.parse(append(tokens, working[done:]...)); e != nil && !e.Symbolic() && len(e.Operands) > 1 {
		return e
	}
	return nil
}

// extremes returns the corners that give the least value and the greatest, or nil.
func (r *Reader) extremes(working notation.Tokens, intervals []interval) (lowest, highest *expr.Expr) {
	for bits := range 1 << len(intervals) {
		e := r.corner(working, intervals, func(i int) notation.Tokens {
			return [...]notation.Tokens{intervals[i].low, intervals[i].high}[bits>>i&1]
		})
		if e == nil {
			return nil, nil
		}
		if lowest == nil || e.Eval(0).Value < lowest.Eval(0).Value {
			lowest = e
		}
		if highest == nil || e.Eval(0).Value > highest.Eval(0).Value {
			highest = e
		}
	}
	return lowest, highest
}

// intervalParts reads a working with tolerances or ranges. Its result may be a range, a value with a tolerance, or one value.
func (r *Reader) intervalParts(working, result notation.Tokens) []part {
	first, n := expr.ReadFigure(result)
	second, m := expr.ReadFigure(result[min(n+1, len(result)):])
	if next := result.At(n + 1 + m); n == 0 || next.Kind == notation.Operator && m > 0 {
		return nil
	}
	ranged, toleranced := m > 0 && isRangeSign(result.At(n)) && first.Value < second.Value, m > 0 && result.At(n).Is("±")
	intervals := intervalsIn(working, ranged)
	if len(intervals) == 0 || len(intervals) > mostIntervals || !ranged && result.At(n).Kind == notation.Operator {
		return nil
	}
	lowest, highest := r.extremes(working, intervals)
	if lowest == nil {
		return nil
	} else if ranged {
		return []part{{name: "lowest", working: lowest, printed: inUnitOf(first, second)}, {name: "highest", working: highest, printed: second}}
	}
	nominal := r.corner(working, intervals, func(i int) notation.Tokens { return intervals[i].middle })
	switch {
	case !toleranced:
		return soleValue(first, nominal, lowest, highest)
	case nominal == nil:
		return nil // a tolerance that is only restated: 100 ± 5 % = 100 ± 5
	case second.Unit.Symbol != "%":
		first = inUnitOf(first, second)
	}
	return []part{{working: nominal, printed: first}, r.tolerance(working, intervals, nominal, lowest, highest, second)}
}

// soleValue judges a single printed value as the nominal result, unless it matches only an extreme.
func soleValue(printed expr.Figure, nominal, lowest, highest *expr.Expr) []part {
	holds := func(e *expr.Expr) bool { return e != nil && judged(e, printed).Grade == judge.Agrees }
	for _, extreme := range []*expr.Expr{lowest, highest} {
		if !holds(nominal) && holds(extreme) {
			return []part{{working: extreme, printed: printed, assumed: oneExtreme}}
		}
	}
	if nominal == nil {
		return nil
	}
	p := part{working: nominal, printed: printed}
	if judged(lowest, printed).Computed <= printed.Value && printed.Value <= judged(highest, printed).Computed {
		p.doubt = ambiguous
	}
	return []part{p}
}

// tolerance returns the part for a result's tolerance: the worst case to either side, or else the root sum of squares.
func (r *Reader) tolerance(working notation.Tokens, intervals []interval, nominal, lowest, highest *expr.Expr, printed expr.Figure) part {
	relative := func(e *expr.Expr) *expr.Expr {
		if printed.Unit.Symbol == "%" {
			return e.With(expr.Product, expr.Over, nominal)
		}
		return e
	}
	swings := make([]*expr.Expr, len(intervals))
	for k := range intervals {
		moved := r.corner(working, intervals, func(i int) notation.Tokens {
			if i == k {
				return intervals[i].high
			}
			return intervals[i].middle
		})
		swings[k] = moved.With(expr.Sum, expr.Minus, nominal)
	}
	worst, squares := relative(highest.With(expr.Sum, expr.Minus, lowest).Halved()), relative(expr.RootSum(swings))
	ways := []part{
		{working: worst}, {working: relative(highest.With(expr.Sum, expr.Minus, nominal))}, {working: relative(nominal.With(expr.Sum, expr.Minus, lowest))},
		{working: squares, assumed: rootSum},
	}
	p := ways[max(0, slices.IndexFunc(ways, func(p part) bool { return judged(p.working, printed).Grade == judge.Agrees }))]
	if p.name, p.printed = "tolerance of", printed; judged(squares, printed).Computed < printed.Value && printed.Value < judged(worst, printed).Computed {
		p.doubt = statistical
	}
	return p
}
