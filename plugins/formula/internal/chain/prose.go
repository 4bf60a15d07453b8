package chain

import (
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/plugins/formula/internal/notation"
)

// prose adds the figures that stand between from and to outside any equation.
func (r *Reader) prose(from, to int) {
	for i := from; i < to; i++ {
		t := r.at(i)
		signed := t.Is("-") && t.Spaced && !r.at(i+1).Spaced && r.at(i-1).Kind != notation.Number
		opensFigure := t.Kind == notation.Number || t.IsCurrency() || signed
		if !opensFigure || r.numbersPart(i) {
			continue
		}
		f, n := expr.ReadFigure(r.tokens[i:to])
		if n == 0 {
			continue
		}
		if c, end := r.implied(i, i+n, to); end > 0 {
			r.add(c, i, end)
			i = end - 1
			continue
		}
		if end := r.size(from, i, to); end > 0 {
			i = end - 1
			continue
		}
		c := Chain{Sides: []Side{r.figureSide(f)}}
		label, start := r.labelBefore(from, i)
		if c.Label = label; c.Form == Unnamed && !f.Bare() {
			c.Label = r.labelAfter(i + n)
		}
		if symbol := r.at(i + n + 1); r.at(i+n).Is("for") && symbol.Kind == notation.Symbol && r.listsValues(i, i+n+2) {
			c.Label = Label{Symbol: symbol.Text, Written: r.written(symbol), Form: Prose}
		}
		if c.Owner = r.owner(from, start); !f.Bare() {
			r.nameByAttribute(&c.Label, start, i+n)
		}
		noun := i + n
		if f.Bare() && f.Labelled {
			noun = i + 1 // the figure has taken in its words: 200 steps per turn
		}
		tag := !t.Spaced && r.at(i-1).Is("-") && !r.at(i-1).Spaced && r.at(i-2).IsName() // P-101
		if expr.Undated(f.Unit).Dimension.IsZero() && f.Unit.Dimension.IsZero() && f.Unit.Symbol != "%" && !tag {
			c.Noun = r.counted(noun)
		}
		if r.describe(&c.Label, &f, from, i, noun); r.isPartial(i, i+n) {
			c.Form, c.Symbol, c.Cues = min(c.Form, Adjacent), "", Qualified
		}
		end := i + n
		if end+r.at(end).Span < to {
			end = r.restated(&c, end)
		}
		if !f.Bare() || c.Form != Unnamed || len(c.Sides) > 1 || c.Noun != "" {
			r.add(c, start, end)
		}
		i = end - 1
	}
}

// implied reads a product of measures and, a word or two on, a figure of the kind
// that it comes to: "24 V × 5 A, or 120 W". The units stand in for the equals sign.
// The first figure runs from one token to another. With no such chain, end is 0.
func (r *Reader) implied(from, after, to int) (c Chain, end int) {
	const longestLink = 5 // tokens
	if !r.at(after).IsAny("*", "x", "/") || r.at(from-1).Kind == notation.Operator {
		return c, 0
	}
	tokens := r.tokens[from:min(to, from+longestFormula)]
	if i := slices.IndexFunc(tokens, func(t notation.Token) bool { return t.Is("(") && t.Spaced }); i > 0 && tokens[i-1].Kind != notation.Operator {
		tokens = tokens[:i] // the bracket may hold the value, and is no factor
	}
	e, n := r.Parser.Parse(tokens)
	if e == nil || e.Symbolic() || len(e.Operands) < 2 || slices.ContainsFunc(e.Operands[:2], func(o expr.Operand) bool { return o.Unit.Dimension.IsZero() }) {
		return c, 0
	}
	at := from + n
	for at < min(to, from+n+longestLink) && r.at(at).Kind != notation.Number && r.at(at).Kind != notation.Relation && r.at(at).Kind != notation.Operator {
		at++
	}
	f, size := expr.ReadFigure(r.tokens[min(at, to):to])
	sameKind := size > 0 && !f.Unit.Dimension.IsZero() && f.Unit.Dimension == e.Eval(0).Dimension
	if !sameKind || r.isPartial(at, at+size) ||
		slices.ContainsFunc(r.tokens[from+n:at], func(t notation.Token) bool { return t.Kind == notation.Word && !restates(t.Text) }) {
		return c, 0
	}
	c.Sides = []Side{r.workingSide(e, from, from+n), r.figureSide(f)}
	c.Sides[1].Relation, c.Sides[1].Doubt = notation.Leads, r.doubtAfter(&f, at+size)
	return c, at + size
}

// isPartial reports whether the figure from start to end belongs to a range, a list or a product.
func (r *Reader) isPartial(start, end int) bool {
	before, next := r.at(start-1), r.at(end)
	joins := next.Kind == notation.Operator || next.IsAny("to", "or", "and", notation.Tilde, ",", ":")
	return joins && r.at(end+1).Kind == notation.Number || before.Kind == notation.Operator && r.at(start-2).Kind == notation.Number
}

// listsValues reports whether the tokens from one index to another are an item of "using 1 kΩ for R and 4.7 µF for C".
func (r *Reader) listsValues(from, to int) bool {
	next := r.at(to)
	return (!next.IsName() || next.Is("and")) && slices.ContainsFunc(r.tokens[max(0, from-32):from], func(t notation.Token) bool { return strings.EqualFold(t.Text, "using") })
}
