package chain

import (
	"slices"

	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/plugins/formula/internal/notation"
	"github.com/threadrev/threadrev/sdk/units"
)

// Whole reads text[start:end], such as a cell, as one figure or one working, if it is one.
func (r *Reader) Whole(block int, text string, start, end int) (Side, bool) {
	tokens, shallow := r.Lexer.Lex(text[start:end], start)
	r.block, r.text, r.tokens = block, text, tokens
	if r.Parser.TooDeep = false; !shallow {
		return Side{}, false
	}
	from := 0
	if t := r.at(0); t.Kind == notation.Relation && !t.Is(notation.Bounds) {
		from++
	}
	side, ok := r.whole(from, len(tokens))
	side.Relation = r.at(from - 1).Text
	return side, ok
}

func (r *Reader) whole(from, to int) (Side, bool) {
	all := r.tokens
	r.tokens = all[:to]
	side, end := r.head(from)
	if side.Figure != nil {
		for n := 0; n < 3 && r.at(end).IsName(); n++ {
			end++
		}
		if open := r.at(end); open.Is("(") && open.Spaced {
			end += open.Span + 1
		}
	}
	r.tokens = all
	return side, end == to && (side.Figure != nil || side.Expr != nil)
}

// head reads the side that starts at from.
func (r *Reader) head(from int) (Side, int) {
	to := from
	for t := r.at(to); t.Kind != notation.End && t.Kind != notation.Relation; t = r.at(to) {
		to = min(to+t.Span+1, len(r.tokens))
	}
	if r.isKey(to-1) && !r.at(from-1).Spaced && to-1 > from {
		to--
	}
	if from >= to {
		return Side{}, from
	}
	if f, n := expr.ReadFigure(r.tokens[from:to]); n > 0 && !r.carriesOn(&f, from+n) {
		next := r.at(from + n)
		f.Labelled = f.Labelled || f.Bare() && next.IsName() && mayHidePrefix(next.Text)
		side := r.figureSide(f)
		side.Doubt = r.doubtAfter(&f, from+n)
		side.Counts = f.Bare() && f.Step == 1 && next.Kind == notation.Word && !IsStopWord(next.Text)
		side.Things = side.Counts && (f.Value == 1 || isPlural(next.Text) || r.isPluralWord(from+n+1))
		side.Rated, side.Rounds = isStockPart(next.Text), r.rounding(from+n)
		if from+n+1 == to && r.at(to).Kind == notation.Relation && next.Kind == notation.Word && isLower(next.Text) {
			n++ // 80 mA total = 0.08 A
		}
		return side, from + n
	}
	e, n := r.Parser.Parse(r.tokens[from:to])
	if e == nil {
		return Side{}, from
	}
	if isName(e) && from+n < to && (r.at(from+n).Kind != notation.Punct || e.Operands[0].Worded) {
		return Side{}, from
	}
	side := r.workingSide(e, from, from+n)
	if next := r.at(from + n); from+n < to && next.Kind != notation.Punct && next.Kind != notation.Word && next.Kind != notation.Close {
		side.Doubt = fragment
	}
	return side, from + n
}

// isKey reports whether the name at i starts the next of a line of settings: size=64 n=8.
func (r *Reader) isKey(i int) bool {
	name, equals := r.at(i), r.at(i+1)
	if sign := r.at(i - 2); r.at(i-1).Kind == notation.Number && sign.Kind == notation.Operator && (sign.Is("*") || r.at(i-3).IsName()) {
		if _, unit := units.Lookup(name.Text); unit {
			return false // it ends a working: Q=2 mF×9 V=18 mC
		}
	}
	key := name.IsName() && name.Spaced && !name.Is("π")
	return key && r.at(i-1).Kind != notation.Operator && equals.Kind == notation.Relation && !equals.Spaced
}

// carriesOn reports whether the figure f, which ends at i, is the start of a working.
func (r *Reader) carriesOn(f *expr.Figure, i int) bool {
	// Words may describe an operand: 96 cells × 3.7 V, or 4.2 W (logic) + 9.5 W.
	j := i
	for j < i+4 && r.at(j).IsName() && !notation.IsFunction(r.at(j).Text) && !isConjunction(r.at(j).Text) {
		j++
	}
	if open := r.at(j); open.Kind == notation.Open && open.Spaced {
		j += open.Span + 1
	}
	t := r.at(j)
	if t.Kind == notation.Operator && r.hasOperandAfter(j) {
		return j == i || !t.Is("-") || r.equatedAfter(j)
	}
	switch next := r.at(i); {
	case r.tokens.IsFactorial(i):
		return true
	case next.Kind == notation.Open:
		after := r.at(i + next.Span + 1)
		factor := after.Kind == notation.Open || after.Kind == notation.Relation && r.hasOperator(i, i+next.Span)
		return !next.Spaced || next.Is("{") || factor
	case next.Kind == notation.Symbol && r.isKey(i):
		return false
	case next.Kind == notation.Symbol:
		factor := j > i+1 || r.at(j).Kind == notation.Relation || next.Is("π")
		return !next.Spaced || f.Bare() && factor
	case next.Kind == notation.Word && notation.IsFunction(next.Text):
		argument := r.at(i + 1)
		return argument.Kind == notation.Number || argument.Kind == notation.Open && (!argument.Spaced || f.Bare())
	}
	return false
}

// hasOperandAfter reports whether what follows the operator at i can be an operand, and is not prose.
func (r *Reader) hasOperandAfter(i int) bool {
	operand := r.at(i + 1)
	if operand.Kind == notation.Word {
		return notation.IsFunction(operand.Text) || r.at(i+2).Kind == notation.Relation && !r.at(i).Is("-")
	}
	return operand.Kind != notation.End && operand.Kind != notation.Punct
}

func (r *Reader) isPluralWord(i int) bool {
	return r.at(i).Kind == notation.Word && isPlural(r.at(i).Text)
}

// equatedAfter reports whether an equals sign follows i before any punctuation.
func (r *Reader) equatedAfter(i int) bool {
	for limit := i + 64; i < limit && r.at(i).Kind != notation.End && r.at(i).Kind != notation.Punct; i++ {
		if r.at(i).Kind == notation.Relation {
			return true
		}
	}
	return false
}

func (r *Reader) hasOperator(from, to int) bool {
	return slices.ContainsFunc(r.tokens[from:min(to, len(r.tokens))], func(t notation.Token) bool { return t.Kind == notation.Operator })
}

// doubtAfter looks for signs, from i on, that f is not all of a result.
func (r *Reader) doubtAfter(f *expr.Figure, i int) string {
	next, then := r.at(i), r.at(i+1)
	ranged := next.Is("to") || next.Is(notation.Tilde) && f.Bare()
	ratio := next.Is(":") && !then.Spaced && then.Text != "1"
	switch {
	case next.Kind == notation.Number, next.Is("…") && !next.Spaced && then.Kind == notation.Number,
		then.Kind == notation.Number && (ranged || ratio),
		f.Bare() && next.IsAny("in", "out", "r", "R", "remainder", "AWG"):
		return incomplete
	}
	if next.Is("(") || next.Is(",") {
		i++
	}
	if opensAdjustment(r.at(i).Text) && slices.ContainsFunc(r.tokens[i:min(i+6, len(r.tokens))], func(t notation.Token) bool { return isAdjustment(t.Text) }) {
		return adjusted
	}
	return ""
}

func (s *Side) multiplies() bool { return s.Expr != nil && s.Expr.Multiplies() }

func (r *Reader) figureSide(f expr.Figure) Side {
	f.Block = r.block
	return Side{Figure: &f, Block: r.block, Start: f.Start, End: f.End}
}

func (r *Reader) workingSide(e *expr.Expr, from, to int) Side {
	side := Side{Expr: e, Block: r.block, Start: r.at(from).Start, End: r.at(to - 1).End}
	e.Place(r.block)
	if tokens := r.tokens[from:to]; slices.ContainsFunc(tokens, func(t notation.Token) bool { return t.IsName() }) {
		side.Tokens = slices.Clone(tokens)
	}
	if e.Doubtful {
		side.Doubt = ambiguous
	}
	return side
}

func isName(e *expr.Expr) bool { return e.Root.Kind == expr.Leaf && e.Operands[0].Name != "" }
