package chain

import (
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/plugins/formula/internal/judge"
	"github.com/threadrev/threadrev/plugins/formula/internal/notation"
)

// A pairRule reads a working whose result is two numbers, such as the ends of a range. It gives a plain claim for each.
type pairRule func(r *Reader, working, result notation.Tokens) []part

var pairRules = []pairRule{(*Reader).complexParts, (*Reader).intervalParts}

// A part is one number of a result, with arithmetic that gives only that.
type part struct {
	name    string // "lowest", or "" if it is what the calculation is named for
	working *expr.Expr
	printed expr.Figure
	doubt   string
	assumed string
}

// readPairs adds the chains of such workings, and blanks their tokens so that no other rule reads them again.
func (r *Reader) readPairs() {
	for i := 1; i < len(r.tokens) && len(r.tokens) <= longestFormula; i++ {
		t := r.at(i)
		restates := t.Kind == notation.Open && t.Spaced && r.followsTolerance(i)
		equates := t.Kind == notation.Relation && (t.IsEquals() || t.Is(notation.Leads)) && r.mayPair(i)
		if !restates && !equates {
			continue
		}
		from, to := r.sideStart(i), r.resultEnd(i+1)
		for from < i && r.opensWithLabel(from, i) && r.at(from).Kind == notation.Word {
			from++
		}
		for _, rule := range pairRules {
			if parts := rule(r, r.tokens[from:i], r.tokens[i+1:to]); parts != nil && (!restates || len(parts) == 2) {
				r.addParts(parts, from, i, to)
				break
			}
		}
	}
}

// followsTolerance reports whether a bracket may give the range of the figure before it: 12 V ± 5 % (11.4–12.6 V).
func (r *Reader) followsTolerance(open int) bool {
	return (r.at(open-2).Is("±") || r.at(open-3).Is("±")) && r.at(open-1).Kind != notation.Operator && r.resultEnd(open+1) == open+r.at(open).Span
}

// mayPair is a quick test that rules out most equations. A pair has ±, ∠, j or i up to just past its relation, or a range there.
func (r *Reader) mayPair(relation int) bool {
	for i := range min(len(r.tokens), relation+6) {
		t := &r.tokens[i]
		switch t.Text {
		case "±", "∠", "j", "i":
			return true
		}
		if i > relation+1 && isRangeSign(t) {
			return true
		}
	}
	return false
}

// resultEnd is sideEnd for a result that may have "to" between its numbers, after a unit too.
func (r *Reader) resultEnd(from int) int {
	end := r.sideEnd(from)
	if r.at(end).Is("to") {
		return r.sideEnd(end + 1)
	}
	return end
}

func (r *Reader) addParts(parts []part, from, equals, to int) {
	label, start := r.labelBefore(0, from)
	if r.at(from - 1).IsEquals() {
		start = from - 1
		for r.at(r.sideStart(start) - 1).IsEquals() {
			start = r.sideStart(start) - 1
		}
		label, start = r.nameBefore(0, start)
		label.Form = Equated
	}
	for _, p := range parts {
		c := Chain{Label: label, Cues: Qualified, Sides: []Side{{Expr: p.working, Block: r.block, Start: r.at(from).Start, End: r.at(equals - 1).End}, r.figureSide(p.printed)}}
		if p.name != "" {
			c.Label = Label{Phrase: strings.TrimSpace(p.name + " " + label.Name()), Form: Listed}
		}
		p.working.Place(r.block)
		c.Sides[0].Doubt, c.Sides[0].Assumed, c.Sides[1].Relation = p.doubt, p.assumed, r.at(equals).Text
		if r.at(equals).Kind == notation.Open {
			c.Sides[1].Relation = notation.Equals
		}
		r.add(c, start, to)
	}
	r.Paired = append(r.Paired, r.span(from, to))
	if r.at(equals).Kind == notation.Open {
		start = equals // the figure is still stated
	}
	for i := start; i < to; i++ {
		r.tokens[i].Kind, r.tokens[i].Text, r.tokens[i].Span = notation.Punct, ";", 0
	}
}

// parse returns the working on numbers that is all of some tokens, or nil.
func (r *Reader) parse(tokens notation.Tokens) *expr.Expr {
	e, n := r.Parser.Parse(tokens.Rebracketed())
	if n < len(tokens) || e == nil {
		return nil
	}
	return e
}

// spliced returns the tokens that a pattern spells at the place of another. Each _ stands for the next of some runs.
func spliced(at *notation.Token, pattern string, runs ...notation.Tokens) (tokens notation.Tokens) {
	for word := range strings.FieldsSeq(pattern) {
		t := notation.Token{Text: word, Kind: notation.Operator, Start: at.Start, End: at.End, Spaced: word != "("}
		switch {
		case word == "_":
			tokens, runs = append(tokens, runs[0]...), runs[1:]
			continue
		case word == "(":
			t.Kind = notation.Open
		case word == ")":
			t.Kind = notation.Close
		case word == "j":
			t.Kind = notation.Symbol
		case notation.IsFunction(word):
			t.Kind = notation.Word
		}
		tokens = append(tokens, t)
	}
	return tokens
}

// figureBefore returns where the figure starts that ends some tokens, or -1.
func figureBefore(tokens notation.Tokens) int {
	const longest = 8 // tokens
	for i := len(tokens) - 1; i >= max(0, len(tokens)-longest); i-- {
		if _, n := expr.ReadFigure(tokens[i:]); tokens[i].Kind == notation.Number && i+n == len(tokens) && !tokens.At(i-1).Is("^") && !tokens.At(i-1).Is("{") {
			return i
		}
	}
	return -1
}

// inUnitOf gives a bare figure the unit that its partner has for both.
func inUnitOf(f, partner expr.Figure) expr.Figure {
	if f.Bare() {
		f.Unit, f.Other = partner.Unit, partner.Other
	}
	return f
}

// judged returns how well a working gives a figure.
func judged(e *expr.Expr, printed expr.Figure) judge.Finding {
	return judge.Judge(judge.Claim{Expr: e, Printed: printed})
}
