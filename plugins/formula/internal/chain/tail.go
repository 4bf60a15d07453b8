package chain

import (
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/plugins/formula/internal/notation"
)

// tail reads the side that ends at to and starts no earlier than from.
func (r *Reader) tail(from, to int) (Side, int) {
	if r.endsInName(from, to) || r.endsInRemarkAndSymbol(from, to) {
		return Side{}, to
	}
	for i := r.clauseStart(from, to); i < to; {
		if r.opensWithLabel(i, to) {
			i++
			continue
		}
		e, n := r.Parser.Parse(r.tokens[i:to])
		if i+n < to {
			i += max(n, 1)
			continue
		}
		if isName(e) {
			break
		}
		side := r.workingSide(e, i, to)
		if f, size := expr.ReadFigure(r.tokens[i:to]); size > 0 && len(e.Operands) == 1 && (e.Root.Kind == expr.Leaf || e.Root.Func == "-") {
			f.Labelled = i+size < to
			side = r.figureSide(f)
		}
		r.noteLeadIn(&side, i)
		return side, i
	}
	return Side{}, to
}

// clauseStart goes back from to, over whole brackets, to the nearest punctuation.
func (r *Reader) clauseStart(from, to int) int {
	depth := 0
	for i := to - 1; i >= from; i-- {
		switch t := r.at(i); {
		case t.Kind == notation.Close:
			depth++
		case t.Kind == notation.Open && depth > 0:
			depth--
		case t.Kind == notation.Open, depth == 0 && (t.Kind == notation.Punct && !r.tokens.IsFactorial(i) || t.Kind == notation.Relation):
			return i + 1
		}
	}
	return from
}

// opensWithLabel reports whether the token at i is prose that the parser would take for an operand.
func (r *Reader) opensWithLabel(i, to int) bool {
	t, next := r.at(i), r.at(i+1)
	if r.numbersCaption(i) {
		return true
	} else if t.Is("-") || t.Is("*") || t.Is("·") || t.Is("+") {
		return next.Spaced // a dash or a bullet
	}
	if t.Kind != notation.Word || notation.IsFunction(t.Text) || !next.Spaced || i+1 >= to {
		return false
	}
	return next.Kind != notation.Operator || next.Is(notation.Root) || next.Is("-") && r.at(i+2).Kind != notation.Word
}

// numbersCaption reports whether the token at i is the 2 of "Figure 2 – …", which is no operand.
func (r *Reader) numbersCaption(i int) bool {
	word := r.at(0)
	followsTitle := i == 1 || i == 2 && r.at(1).Is(".")
	return followsTitle && r.at(i).Kind == notation.Number && r.at(i+1).Is("-") &&
		slices.Contains([]string{"figure", "fig", "table", "equation", "eq"}, strings.ToLower(word.Text))
}

// noteLeadIn judges by what precedes it at i whether a side is all of a working.
func (r *Reader) noteLeadIn(side *Side, i int) {
	before, earlier := r.at(i-1), r.at(i-2)
	side.Loose, side.Governed = before.IsName(), isPreposition(before.Text) || before.Is("@")
	side.Titled = i <= 2 && r.inPhrase(0) && r.inPhrase(i-1)
	dash := before.Is("-") && earlier.Kind != notation.Number && earlier.Kind != notation.Close && earlier.Kind != notation.Symbol
	bullet := before.Kind == notation.Operator && i == 1 && !before.Is("/")
	switch {
	case before.Kind == notation.Operator && !dash && !bullet,
		before.Kind == notation.Opaque && !before.Is("@"),
		before.Kind == notation.Number && !r.at(i).Spaced,
		before.Kind == notation.Close && !r.at(i).Spaced,
		before.IsName() && !r.at(i).Spaced,
		before.Kind == notation.Punct && !r.at(i).Spaced && !before.Spaced && earlier.Kind == notation.Number,
		before.Is("%"), before.Is("!") && earlier.Kind == notation.Number,
		isIndexNoun(before.Text) && r.mayBeIndex(i) && !side.multiplies(),
		isGradeNoun(before.Text) && r.at(i).Kind == notation.Number,
		r.at(i).Span == 2 && r.at(i+1).Kind == notation.Number && r.at(i+3).Is("+"), // equation numbers
		isOperation(before.Text), (before.Is("of") || before.Is("by")) && isOperation(earlier.Text):
		side.Doubt = fragment
	}
}

// mayBeIndex reports whether token i is a small whole number with no unit, like the 2 of "channel 2".
func (r *Reader) mayBeIndex(i int) bool {
	t := r.at(i)
	return t.Kind == notation.Number && t.Literal.Step == 1 && t.Literal.Value < 20 && !r.at(i+1).IsName()
}
