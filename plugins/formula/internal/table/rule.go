package table

import (
	"cmp"
	"math"
	"slices"

	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/plugins/formula/internal/judge"
	"github.com/threadrev/threadrev/sdk/units"
)

// A rule says that one column follows from others, row by row.
type rule struct {
	kind     expr.Kind
	inverse  bool // the second of two operands divides or is taken away
	operands []int
	target   int
	headed   bool // the headings alone say so: quantity, price and total
	form     form // if it is more than a product or a sum

	share  float64 // of the first rows that obey it, or -1 if they do not bear it out
	missed int     // how many of those rows it does not give to the last digit
	gain   float64 // the power of ten that most of those rows leave unwritten, or 0 if their units settle it
}

// titles returns the titles of the columns that r relates, in order.
func (g *Grid) titles(r rule) []string {
	titles := []string{g.columns[r.target].title}
	for _, c := range r.operands {
		titles = append(titles, g.columns[c].title)
	}
	slices.Sort(titles)
	return titles
}

// findRules keeps the rules that the headings suggest and the rows bear out,
// each after those that give its operands.
func (g *Grid) findRules(numeric []int) {
	var found []rule
	typed := slices.DeleteFunc(slices.Clone(numeric), g.isCalculated)
	for _, target := range typed {
		best := rule{share: -1}
		for _, r := range g.candidates(numeric, target) {
			// A formula that takes a figure would seem to give it: I = P / V, so P = I × V.
			if !r.headed && slices.ContainsFunc(r.operands, func(c int) bool { return !slices.Contains(typed, c) }) {
				continue
			}
			if g.weigh(&r); r.share > best.share || r.form != nil && r.share == best.share && r.missed < best.missed {
				best = r
			}
		}
		if best.share >= 0 {
			found = append(found, best)
		}
	}
	// P = V × I can be written for any of its columns. One of them is the result.
	slices.SortStableFunc(found, func(a, b rule) int {
		return cmp.Or(cmp.Compare(g.likeness(b), g.likeness(a)), b.target-a.target)
	})
	for _, r := range found {
		if !slices.ContainsFunc(g.rules, func(kept rule) bool {
			return slices.Contains(kept.operands, r.target) && slices.Contains(r.operands, kept.target) ||
				g.columns[kept.target] != g.columns[r.target] && slices.Equal(g.titles(kept), g.titles(r))
		}) {
			at := slices.IndexFunc(g.rules, func(kept rule) bool {
				return slices.Contains(kept.operands, r.target) || kept.target > r.target && !slices.Contains(r.operands, kept.target)
			})
			if at < 0 {
				at = len(g.rules)
			}
			g.rules = slices.Insert(g.rules, at, r)
		}
	}
}

// isCalculated reports whether another checker recalculates one of a column's first items.
func (g *Grid) isCalculated(c int) bool {
	for row := g.first; row < min(g.end, g.first+sampleRows); row++ {
		if cells := g.blocks[row].Cells; c < len(cells) && cells[c].Calculated && g.rank(row, c) == item {
			return true
		}
	}
	return false
}

// likeness scores how much the target of r looks like a result, and not an input.
func (g *Grid) likeness(r rule) int {
	switch {
	case r.headed:
		return 4
	case g.isTotalled(r.target), g.titled(r.target, "efficiency", "ratio", "difference", "delta", "result", "margin", "speedup"), r.form != nil:
		return 3
	case !slices.ContainsFunc(r.operands, func(c int) bool { return c > r.target }) && !r.inverse:
		return 2
	case !slices.ContainsFunc(r.operands, func(c int) bool { return g.digits(c) > g.digits(r.target)-0.25 }):
		return 1 // arithmetic makes numbers longer
	}
	return 0
}

// digits returns how many digits the first figures of a column have, on average.
func (g *Grid) digits(c int) float64 {
	sum, n := 0, 0
	for row := g.first; row < min(g.end, g.first+sampleRows); row++ {
		if f := g.figure(row, c); f != nil && g.rank(row, c) == item {
			sum, n = sum+f.Digits(), n+1
		}
	}
	return float64(sum) / float64(max(n, 1))
}

// sampleRows is how many rows of a table decide what its columns are.
const sampleRows = 40

// numeric returns the titled columns that hold figures.
func (g *Grid) numeric() (columns []int) {
	for c := range g.columns {
		if g.columns[c].title != "" && !g.isIndex(c) && g.sample(c) != nil {
			columns = append(columns, c)
		}
	}
	return columns
}

// sample returns the first figure of a column.
func (g *Grid) sample(c int) *expr.Figure {
	for row := g.first; row < min(g.end, g.first+sampleRows); row++ {
		if f := g.figure(row, c); f != nil && g.rank(row, c) == item {
			return f
		}
	}
	return nil
}

func (g *Grid) isCount(c int) bool {
	return g.titled(c, "qty", "quantity", "count", "pcs", "units", "number", "hours", "anzahl", "menge") && !g.titled(c, "part")
}

func (g *Grid) isEach(c int) bool {
	return g.titled(c, "price", "each", "ea", "unit", "rate", "per") || g.titled(c, "cost") && !g.titled(c, "total")
}

func (g *Grid) isShare(c int) bool {
	f := g.sample(c)
	return f != nil && f.Unit.Symbol == "%" || g.titled(c, "duty", "share", "fraction", "factor", "weighting", "probability")
}

func (g *Grid) isTotalled(c int) bool {
	return g.titled(c, "total", "subtotal", "extended", "ext", "sum")
}

// mostNeighbours is how many numeric columns around a target are tried as its operands.
const mostNeighbours = 6

// neighbours returns the nearest columns to the left of target, and then to its
// right. A title that comes again starts another group of columns.
func (g *Grid) neighbours(target int, left, right []int) []int {
	near := []int{target}
	fits := func(c int) bool {
		return len(near) <= mostNeighbours && !slices.ContainsFunc(near, func(other int) bool { return g.columns[other] == g.columns[c] })
	}
	for i := len(left) - 1; i >= 0 && fits(left[i]); i-- {
		near = append(near, left[i])
	}
	for i := 0; i < len(right) && fits(right[i]); i++ {
		near = append(near, right[i])
	}
	return slices.Sorted(slices.Values(near[1:]))
}

// candidates lists the rules that might give target.
func (g *Grid) candidates(numeric []int, target int) (rules []rule) {
	at := slices.Index(numeric, target)
	left, right := numeric[:at], numeric[at+1:]
	if total := g.isTotalled(target) || g.titled(target, "amount", "line"); total || g.titled(target, "cost", "price") {
		for _, count := range numeric {
			for i := 0; i < len(numeric) && count != target && g.isCount(count); i++ {
				each := numeric[i]
				if each == count || each == target || !g.isEach(each) {
					continue
				}
				if total || max(count, each) < target || !g.isEach(target) || g.titled(each, "each", "unit") {
					rules = append(rules, rule{kind: expr.Product, operands: []int{min(count, each), max(count, each)}, target: target, headed: true})
				}
			}
		}
	}
	guess := func(kind expr.Kind, inverse bool, operands ...int) {
		rules = append(rules, rule{kind: kind, inverse: inverse, operands: operands, target: target})
	}
	near := g.neighbours(target, left, right)
	for i, a := range near {
		for j, b := range near[i+1:] {
			guess(expr.Product, false, a, b)
			for _, c := range near[i+j+2:] {
				guess(expr.Product, false, a, b, c)
			}
			for _, kind := range [...]expr.Kind{expr.Product, expr.Sum} {
				guess(kind, true, a, b)
				guess(kind, true, b, a)
			}
		}
	}
	for _, terms := range [...][]int{left, right} {
		if len(terms) >= 2 && (g.isTotalled(target) || g.titled(target, "amount", "line")) {
			guess(expr.Sum, false, terms...)
		}
	}
	return append(rules, g.namedRules(target, left, right, near)...)
}

// weigh tries r on the first rows, and records the share that bear it out.
func (g *Grid) weigh(r *rule) {
	tried, held, exact, telling, typed := 0, 0, 0, 0, g.isTyped(*r)
	gains := map[float64]int{}
	totalled := g.isTotalled(r.target) && !r.inverse
	meant := r.headed || typed || r.form != nil || totalled
	for row := g.first; row < min(g.end, g.first+sampleRows) && tried < 12 && (meant || tried-held < 3); row++ {
		printed := g.figure(row, r.target)
		value, ok := g.estimate(*r, row)
		if !ok || printed == nil || printed.Value == 0 || g.rank(row, r.target) != item {
			continue
		}
		if tried++; !r.headed && !typed && r.form == nil && !hasDigits(value, printed.Value) {
			continue // a cheap test, so that most guesses are never judged
		}
		e, _ := g.working(*r, row)
		f := judge.Judge(judge.Claim{Expr: e, Printed: *printed})
		if f.Grade == judge.Agrees {
			exact++
		}
		if f.Grade >= judge.Loose && !f.Typed && hasDigits(value, printed.Value) {
			gains[math.Round(math.Log10(printed.Value/value))]++
		}
		// A column whose unit has the wrong prefix still shows its rule.
		agrees := f.Grade >= judge.Loose && math.Abs(f.Computed/printed.Value-1) < 0.02
		misprefixed := f.Typed && math.Abs(value/printed.Value-1) < 0.005 && hasDigits(f.Computed, value)
		if agrees || misprefixed {
			distinctive := !r.inverse || printed.Digits() > 2 || typed || g.isRatio(r.target)
			if held++; distinctive && !e.Holds(printed.Value) {
				telling++ // a quantity of one would bear out any rule
			}
		}
	}
	r.share, r.missed = float64(held)/float64(max(tried, 1)), tried-exact
	for power, rows := range gains {
		if 2*rows > tried && len(gains) > 1 {
			r.gain = math.Pow10(int(power))
		}
	}
	needed := 2
	if slices.Max(r.operands) > r.target {
		needed++ // there are more such rules to fit by chance, and fewer that are meant
	}
	switch {
	case r.form != nil && (r.share < 0.5 || held < min(tried, 2)):
		r.share = -1
	case r.headed && tried > 0 && (held > 0 || g.end-g.first <= 2), meant && telling > 0:
	case !meant && g.mayBeChance(*r):
		r.share = -1
	case telling < needed, r.share <= 0.5, tried-held == 3 && held < 9:
		r.share = -1
	}
}

// isTyped reports whether the units of r's operands multiply or divide to that of its target.
func (g *Grid) isTyped(r rule) bool {
	dimension := g.sample(r.operands[0]).Unit.Dimension
	for _, c := range r.operands {
		if r.form != nil || r.kind != expr.Product || g.sample(c).Unit.Dimension.IsZero() {
			return false
		}
	}
	for _, c := range r.operands[1:] {
		if next := g.sample(c).Unit.Dimension; r.inverse {
			dimension = dimension.Div(next)
		} else {
			dimension = dimension.Mul(next)
		}
	}
	return dimension == g.sample(r.target).Unit.Dimension && !dimension.IsZero()
}

// estimate works r out for a row from the printed numbers alone, and reports whether the row has them.
func (g *Grid) estimate(r rule, row int) (value float64, ok bool) {
	if r.form != nil {
		return g.estimateForm(r, row)
	}
	figures := 0
	for _, c := range r.operands {
		f := g.factor(r, row, c)
		switch {
		case f == nil && (r.kind == expr.Product || !isBlank(g.text(row, c))):
			return 0, false
		case f == nil:
			continue
		case figures == 0:
			value = f.Value
		case r.kind == expr.Sum && r.inverse:
			value -= f.Value
		case r.kind == expr.Sum:
			value += f.Value
		case r.inverse:
			value /= f.Value
		default:
			value *= f.Value
		}
		figures++
	}
	return value, figures >= 2
}

// factor returns what a row gives r in a column. A merged cell multiplies each of its rows, but is added only once.
func (g *Grid) factor(r rule, row, c int) *expr.Figure {
	if r.kind == expr.Sum {
		return g.figure(row, c)
	}
	return g.operand(row, c)
}

// hasDigits reports whether value is near printed, give or take a power of ten.
func hasDigits(value, printed float64) bool {
	power := math.Log10(value / printed)
	return math.Abs(power-math.Round(power)) < 0.01
}

// working returns what r says of a row, or nil if the row lacks the figures for it.
func (g *Grid) working(r rule, row int) (*expr.Expr, *expr.Figure) {
	printed := g.figure(row, r.target)
	if _, ok := g.estimate(r, row); !ok || printed == nil {
		return nil, nil
	}
	figures := make([]expr.Figure, 0, len(r.operands))
	for _, c := range r.operands {
		if f := g.factor(r, row, c); f != nil {
			figures = append(figures, g.stored(f.Block, c, *f))
		}
	}
	if r.form != nil {
		return r.form(figures), printed
	} else if r.headed {
		g.perUnit(r, figures)
	}
	e := expr.Fold(r.kind, figures...)
	if r.inverse && r.kind == expr.Sum {
		e.Root.Args[1].Join = expr.Minus
	} else if r.inverse {
		e.Root.Args[1].Join, e.Operands[1].Divides = expr.Over, true
	}
	return e, printed
}

// perUnit takes the unit off a quantity whose price is for one of that unit, and does not say so.
func (g *Grid) perUnit(r rule, figures []expr.Figure) {
	for i, c := range r.operands {
		if price := figures[1-i].Unit; g.isCount(c) && price.Dimension.IsMoney() {
			figures[i].Unit, figures[i].Other = units.One(), units.Unit{}
		}
	}
}
