package requirement

import (
	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/plugins/formula/internal/naming"
	"github.com/threadrev/threadrev/plugins/formula/internal/notation"
	"github.com/threadrev/threadrev/plugins/formula/internal/program"
)

// figureAt reads the figure at i, and returns the token after it. It returns nil if there is none.
func (r *Reader) figureAt(i int) (*expr.Figure, int) {
	mayStart := r.isNumber(i) || r.isNumber(i+1) || r.at(i).Is("-")
	if !mayStart || i >= len(r.tokens) {
		return nil, i
	}
	to := i + 1
	for to < min(len(r.tokens), i+16) && !r.isExtremeSuffix(to) {
		to++
	}
	f, n := expr.ReadFigure(r.tokens[i:to])
	if n == 0 {
		return nil, i
	}
	f.Block = r.block
	return &f, i + n
}

// isExtremeSuffix reports whether token i is a "min" or a "max" that is no part of a unit: that of "8 h min", but not of "8 min" or "L/min".
func (r *Reader) isExtremeSuffix(i int) bool {
	if word := r.word(i); word != "max" && (word != "min" || r.isNumber(i-1)) {
		return false
	}
	return !r.at(i-1).Is("/") && !r.at(i-1).Is("·") && r.word(i-1) != "per"
}

// amountAt reads the bound that starts at i, and returns the token after it. That is i if there is none.
func (r *Reader) amountAt(i int) (a Amount, end int) {
	if f, end := r.resultOf(i); f != nil {
		return Amount{Figure: f}, end
	}
	if a, end = r.baseAt(i); end == i {
		return a, i
	}
	by, after := r.baseAt(end + 1)
	op, times := r.word(end), r.is(end, "*", "x", "·")
	switch {
	case after == end+1:
	case op == "/" && by.Figure != nil && by.Figure.Bare():
		a.Op, a.By, end = program.Divide, by.Figure, after
	case isFactor(a.Figure) && (times || op == "times"), op == "of" && isPercent(a.Figure):
		by.Op, by.By = program.Multiply, a.Figure
		a, end = by, after
	case times && isFactor(by.Figure):
		a.Op, a.By, end = program.Multiply, by.Figure, after
	}
	return a, end
}

func isPercent(f *expr.Figure) bool { return f != nil && f.Unit.Symbol == "%" }
func isFactor(f *expr.Figure) bool  { return f != nil && f.Bare() || isPercent(f) }

// baseAt reads a figure, a symbol or a few words.
func (r *Reader) baseAt(i int) (Amount, int) {
	if f, end := r.figureAt(i); f != nil {
		return Amount{Figure: f}, end
	}
	from := i
	if isArticle(r.word(from)) && r.at(from+1).IsName() {
		from++
	}
	to := from
	for to < from+4 && r.isNoun(to) && (to == from || r.at(to-1).Kind == notation.Word) {
		to++
	}
	if to == from {
		return Amount{}, i
	}
	phrase, symbol := r.parts(from, to)
	return Amount{Ref: naming.Of(phrase, symbol)}, to
}

// resultOf returns the figure that ends the equation at i, such as "L/360 = 6000/360 = 16.7 mm", or nil.
func (r *Reader) resultOf(i int) (f *expr.Figure, end int) {
	for j, words := i, 0; j < min(len(r.tokens), i+longestSentence) && words < 4; j++ {
		t := r.at(j)
		if r.endsEquation(j) || j > i && r.opensAside(j) {
			break
		}
		if words++; t.Kind != notation.Word {
			words = 0
		}
		if t.Is(notation.Equals) || t.Is(notation.About) {
			if f, end = r.figureAt(j + 1); r.goesOn(end) {
				f = nil
			}
		}
	}
	return f, end
}

// endsEquation reports whether token i is punctuation, a comparison or a word of prose.
func (r *Reader) endsEquation(i int) bool {
	switch t := r.at(i); {
	case t.Is(","):
		return r.at(i + 1).Spaced
	case t.Kind == notation.Word && isFunctionWord(r.word(i)):
		return true
	default:
		return t.Kind == notation.Punct || t.Is(notation.Bounds)
	}
}

// opensAside reports whether token i opens a bracket that is no part of the arithmetic before it.
func (r *Reader) opensAside(i int) bool {
	t, before := r.at(i), r.at(i-1).Kind
	return t.Kind == notation.Open && t.Spaced && before != notation.Operator && before != notation.Relation
}

// goesOn reports whether the amount that ends at i is only the start of a formula.
func (r *Reader) goesOn(i int) bool {
	next := r.at(i)
	operates := next.Kind == notation.Operator && r.at(i+1).Kind != notation.Word && r.at(i+1).Kind != notation.End
	multiplies := (next.Kind == notation.Open || next.Kind == notation.Symbol) && !next.Spaced
	return operates || multiplies || next.Kind == notation.Number || next.Is(notation.Equals)
}

// rangeAt reads "3.2 to 3.4 V" as two bounds. After "between", the link may be "and".
func (r *Reader) rangeAt(i int, between bool) (bounds []Bound, end int) {
	low, link := r.figureAt(i)
	linked := r.is(link, "to", "-", "…", "~") || between && r.word(link) == "and"
	if low == nil || !linked {
		return nil, i
	}
	high, end := r.figureAt(link + 1)
	if high == nil || r.goesOn(end) {
		return nil, i
	}
	if low.Bare() {
		low.Unit, low.Other = high.Unit, high.Other
	}
	if low.Unit.Dimension != high.Unit.Dimension || low.SI() >= high.SI() {
		return nil, i
	}
	return []Bound{{">=", Amount{Figure: low}}, {"<=", Amount{Figure: high}}}, end
}

// toleranceAt reads "5 V ± 2 %", "5 ± 0.1 V" or "±2 mm" as two bounds.
func (r *Reader) toleranceAt(i int) (bounds []Bound, end int) {
	nominal, sign := r.figureAt(i)
	if w := r.word(sign); nominal != nil && (w == "(" || w == "within") {
		sign++
	}
	if r.word(sign) == "," && r.word(sign+1) == "plus" {
		sign++
	}
	if r.match(sign, "plus or minus") > 0 {
		sign += 2
	} else if r.word(sign) != "±" {
		return nil, i
	}
	by, end := r.figureAt(sign + 1)
	if by == nil || r.goesOn(end) {
		return nil, i
	}
	if r.word(sign-1) == "(" && r.word(end) == ")" {
		end++
	}
	if nominal == nil && r.is(end, "of", "*") {
		nominal, end = r.figureAt(end + 1)
		if nominal == nil {
			return nil, i
		}
	}
	return around(nominal, by), end
}

// around returns the bounds of a tolerance. With no nominal value it is about zero.
func around(nominal, by *expr.Figure) []Bound {
	switch {
	case nominal == nil:
		return []Bound{{">=", Amount{Op: program.Subtract, By: by}}, {"<=", Amount{Figure: by}}}
	case nominal.Bare() && !isPercent(by):
		nominal.Unit, nominal.Other = by.Unit, by.Other
	case by.Bare():
		by.Unit, by.Other = nominal.Unit, nominal.Other
	}
	return []Bound{{">=", Amount{Figure: nominal, Op: program.Subtract, By: by}}, {"<=", Amount{Figure: nominal, Op: program.Add, By: by}}}
}
