package chain

import (
	"slices"

	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/plugins/formula/internal/notation"
)

// Whole reads text[start:end], such as a cell, as one figure or one working.
func (r *Reader) Whole(block int, text string, start, end int) (Side, bool) {
	tokens, shallow := r.Lexer.Lex(text[start:end], start)
	r.block, r.text, r.tokens = block, text, tokens
	if r.TooDeep = r.TooDeep || !shallow; !shallow {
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
	if from >= to {
		return Side{}, from
	}
	if f, n := expr.ReadFigure(r.tokens[from:to]); n > 0 && !r.carriesOn(&f, from+n) {
		next := r.at(from + n)
		f.Labelled = f.Labelled || f.Bare() && next.IsName() && mayHidePrefix(next.Text)
		side := r.figureSide(f)
		side.Doubt = r.doubtAfter(&f, from+n)
		side.Counts = f.Bare() && f.Step == 1 && next.Kind == notation.Word && !isStopWord(next.Text)
		if from+n+1 == to && r.at(to).Kind == notation.Relation && next.Kind == notation.Word && isLower(next.Text) {
			n++ // 80 mA total = 0.08 A
		}
		return side, from + n
	}
	e, n := r.Parser.Parse(r.tokens[from:to])
	if e == nil || isName(e) && from+n < to && (r.at(from+n).Kind != notation.Punct || e.Operands[0].Worded) {
		return Side{}, from
	}
	side := r.workingSide(e, from, from+n)
	if next := r.at(from + n); from+n < to && next.Kind != notation.Punct && next.Kind != notation.Word && next.Kind != notation.Close {
		side.Doubt = fragment
	}
	return side, from + n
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
	t, operand := r.at(j), r.at(j+1)
	if t.Kind == notation.Operator && operand.Kind != notation.End && operand.Kind != notation.Punct &&
		(operand.Kind != notation.Word || notation.IsFunction(operand.Text) || r.at(j+2).Kind == notation.Relation && !t.Is("-")) {
		return j == i || !t.Is("-") || r.equatedAfter(j)
	}
	switch next := r.at(i); {
	case next.Kind == notation.Open:
		return !next.Spaced || next.Is("{") || r.at(i+next.Span+1).Kind == notation.Relation && r.hasOperator(i, i+next.Span) ||
			r.at(i+next.Span+1).Kind == notation.Open
	case next.Kind == notation.Symbol && next.Spaced && r.at(i+1).Kind == notation.Relation && !r.at(i+1).Spaced && !next.Is("π"):
		return false // size=64 n=8
	case next.Kind == notation.Symbol:
		return !next.Spaced || f.Bare() && (j > i+1 || r.at(j).Kind == notation.Relation || next.Is("π"))
	case next.Kind == notation.Word && notation.IsFunction(next.Text):
		return r.at(i+1).Kind == notation.Open && !r.at(i+1).Spaced || r.at(i+1).Kind == notation.Number || f.Bare() && r.at(i+1).Kind == notation.Open
	}
	return false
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
	switch {
	case next.Kind == notation.Number, next.Is("…") && !next.Spaced && then.Kind == notation.Number,
		then.Kind == notation.Number && (next.Is("to") || next.Is(notation.Tilde) && f.Bare() || next.Is(":") && !then.Spaced && then.Text != "1"),
		f.Bare() && (next.Is("in") || next.Is("out") || next.Is("r") || next.Is("R") || next.Is("remainder") || next.Is("AWG")):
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

// tail reads the side that ends at to and starts no earlier than from.
func (r *Reader) tail(from, to int) (Side, int) {
	if r.endsInName(from, to) {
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
		case t.Kind == notation.Open, depth == 0 && (t.Kind == notation.Punct || t.Kind == notation.Relation):
			return i + 1
		}
	}
	return from
}

// opensWithLabel reports whether the token at i is prose that the parser would take for an operand.
func (r *Reader) opensWithLabel(i, to int) bool {
	t, next := r.at(i), r.at(i+1)
	if t.Is("-") || t.Is("*") || t.Is("·") || t.Is("+") {
		return next.Spaced // a dash or a bullet
	}
	return t.Kind == notation.Word && !notation.IsFunction(t.Text) && next.Spaced && i+1 < to &&
		(next.Kind != notation.Operator || next.Is(notation.Root) || next.Is("-") && r.at(i+2).Kind != notation.Word)
}

// noteLeadIn judges by what precedes it at i whether a side is all of a working.
func (r *Reader) noteLeadIn(side *Side, i int) {
	before, earlier := r.at(i-1), r.at(i-2)
	side.Loose, side.Governed = before.IsName(), isPreposition(before.Text) || before.Is("@")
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
		isIndexNoun(before.Text) && r.at(i).Kind == notation.Number && r.at(i).Literal.Step == 1 && !r.at(i+1).IsName() && r.at(i).Literal.Value < 20 && !side.multiplies(),
		r.at(i).Span == 2 && r.at(i+1).Kind == notation.Number && r.at(i+3).Is("+"), // equation numbers
		isOperation(before.Text), (before.Is("of") || before.Is("by")) && isOperation(earlier.Text):
		side.Doubt = fragment
	}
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
