package chain

import (
	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/plugins/formula/internal/notation"
)

// prose adds the figures that stand between from and to outside any equation.
func (r *Reader) prose(from, to int) {
	for i := from; i < to; i++ {
		t := r.at(i)
		signed := t.Is("-") && t.Spaced && !r.at(i+1).Spaced && r.at(i-1).Kind != notation.Number
		if t.Kind != notation.Number && !t.Is("$") && !t.Is("€") && !t.Is("£") && !signed {
			continue
		}
		f, n := expr.ReadFigure(r.tokens[i:to])
		if n == 0 {
			continue
		}
		c := Chain{Sides: []Side{r.figureSide(f)}}
		label, start := r.labelBefore(from, i)
		if c.Label = label; c.Form == Unnamed && !f.Bare() {
			c.Label = r.labelAfter(i + n)
		}
		if r.isPartial(i, i+n) {
			c.Form, c.Symbol, c.Cues = min(c.Form, Adjacent), "", Qualified
		}
		end := i + n
		if end+r.at(end).Span < to {
			end = r.restated(&c, end)
		}
		if !f.Bare() || c.Form != Unnamed || len(c.Sides) > 1 {
			r.add(c, start, end)
		}
		i = end - 1
	}
}

// isPartial reports whether the figure from start to end belongs to a range, a list or a product.
func (r *Reader) isPartial(start, end int) bool {
	before, next := r.at(start-1), r.at(end)
	joins := next.Kind == notation.Operator || next.Is("to") || next.Is("or") || next.Is("and") || next.Is(notation.Tilde) || next.Is(",") || next.Is(":")
	return joins && r.at(end+1).Kind == notation.Number || before.Kind == notation.Operator && r.at(start-2).Kind == notation.Number
}
