package table

import (
	"math"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/sdk/units"
)

// A form is a way for a column to follow from others that its heading or its unit must suggest.
type form func(figures []expr.Figure) *expr.Expr

func mean(f []expr.Figure) *expr.Expr { return expr.Mean(f...) }
func rise(f []expr.Figure) *expr.Expr { return expr.Change(f[0], f[1], false) }
func fall(f []expr.Figure) *expr.Expr { return expr.Change(f[0], f[1], true) }
func miss(f []expr.Figure) *expr.Expr { return rise(f).Size() }

// extent is the number of bytes from one address to another. The last may be the first that is not counted.
func extent(inclusive bool) form {
	return func(f []expr.Figure) *expr.Expr {
		e := expr.Of(f[1]).With(expr.Sum, expr.Minus, expr.Of(f[0]))
		if inclusive {
			e.Root = expr.Combine(expr.Sum, expr.Plus, e.Root, e.Constant(1, e.Root))
		}
		e.Place(f[0].Block)
		bytes, _ := units.Lookup("bytes")
		e.Root = &expr.Node{Kind: expr.Measure, Args: []*expr.Node{e.Root}, Unit: &bytes}
		return e
	}
}

// namedRules lists the rules for a column of means, of percentage changes, or of the sizes of ranges of addresses.
func (g *Grid) namedRules(target int, left, right, near []int) (rules []rule) {
	if g.titled(target, "average", "avg", "mean") {
		for _, terms := range [...][]int{left, right} {
			terms = slices.DeleteFunc(slices.Clone(terms), func(c int) bool {
				return !g.isLike(c, target) || g.titled(c, "min", "max", "minimum", "maximum", "low", "high", "median", "std", "sd", "stdev", "range")
			})
			for ; len(terms) >= 2; terms = terms[1:] { // a setting may come before the readings
				rules = append(rules, rule{kind: expr.Product, form: mean, operands: terms, target: target})
			}
		}
	}
	for _, before := range near {
		for _, after := range near {
			addresses := after == before+1 && g.sample(before).Radix && g.sample(after).Radix
			if size := g.sample(target); addresses && (size.Radix || size.Unit.Dimension.IsData() || g.titled(target, "size", "length")) {
				for _, inclusive := range [...]bool{true, false} {
					rules = append(rules, rule{kind: expr.Product, form: extent(inclusive), operands: []int{before, after}, target: target})
				}
			}
			if before != after && g.sample(target).Unit.Symbol == "%" && g.sample(before).Unit.Dimension == g.sample(after).Unit.Dimension {
				for _, change := range [...]form{rise, fall, miss} {
					rules = append(rules, rule{kind: expr.Product, form: change, operands: []int{before, after}, target: target})
				}
			}
		}
	}
	return rules
}

func (g *Grid) isLike(c, other int) bool {
	a, b := g.sample(c), g.sample(other)
	return a.Bare() || b.Bare() || a.Unit.Dimension == b.Unit.Dimension
}

func (g *Grid) estimateForm(r rule, row int) (float64, bool) {
	figures := make([]expr.Figure, len(r.operands))
	for i, c := range r.operands {
		f := g.operand(row, c)
		if f == nil {
			return 0, false
		}
		figures[i] = *f
	}
	return r.form(figures).Eval(expr.AsPrinted | expr.PercentPoints).Value, true
}

// isRatio reports whether a column calls itself one, by its heading or by an × after its figures.
func (g *Grid) isRatio(c int) bool {
	text := g.text(g.sample(c).Block, c)
	return g.titled(c, "ratio", "speedup", "speed-up", "factor") || strings.HasSuffix(text, "x") || strings.HasSuffix(text, "×") || strings.HasSuffix(text, ":1")
}

// mayBeChance reports whether a rule that nothing but its digits suggests could fit without being meant.
// Columns that each grow by a fixed factor, as a series of sizes does, bear a product out only once.
func (g *Grid) mayBeChance(r rule) bool {
	columns := append([]int{r.target}, r.operands...)
	return r.kind == expr.Product && (!slices.ContainsFunc(columns, func(c int) bool { return !g.isGeometric(c) }) || g.isMistyped(r))
}

func (g *Grid) isGeometric(c int) bool {
	var steps []float64
	for row := g.first + 1; row < min(g.end, g.first+sampleRows); row++ {
		if above, f := g.figure(row-1, c), g.figure(row, c); above != nil && f != nil {
			steps = append(steps, math.Log(f.Value/above.Value))
		}
	}
	if slices.Sort(steps); len(steps) < 3 {
		return false
	}
	usual := steps[len(steps)/2]
	return usual != 0 && 3*len(slices.DeleteFunc(slices.Clone(steps), func(step float64) bool { return !(math.Abs(step/usual-1) < 0.2) })) > 2*len(steps)
}

// isMistyped reports whether every column of a product has a unit, and those do not lead to the target's. A rate for each day may drop its days.
func (g *Grid) isMistyped(r rule) bool {
	return !slices.ContainsFunc(append([]int{r.target}, r.operands...), func(c int) bool {
		u := g.sample(c).Unit
		timed := expr.IsCalendar(u) || expr.Undated(u) != u || strings.HasSuffix(u.Symbol, "h")
		return u.Dimension.IsZero() || u.Dimension.IsMoney() || timed
	})
}
