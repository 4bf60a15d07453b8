package chain

import (
	"slices"

	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/plugins/formula/internal/notation"
)

// A Sighting is text that looks like a working. It is found by its signs alone,
// apart from the parser, so that what the parser cannot read is still noticed.
type Sighting struct {
	Span
	// Signs holds the offset of each sign of arithmetic in it.
	Signs []int
	// Open is set if no result follows it in its sentence.
	Open bool
}

// An unfinished working ends its sentence without a result. It claims nothing unless a result follows.
type unfinished struct {
	Sighting
	name string // the last word before its equals sign
	// numeric is set if it is plainly arithmetic with no symbols, so that any figure could be its result.
	numeric bool
}

// sight adds the sightings on both sides of each equals sign of the sentence.
func (r *Reader) sight() {
	if d := r.dangling; d != nil && r.block-d.Block <= 1 && r.concludes(d) {
		r.Sightings = append(r.Sightings, d.Sighting)
	}
	r.dangling = nil
	for i := range r.tokens {
		if !r.at(i).IsEquals() {
			continue
		}
		from, to := r.sideStart(i), r.sideEnd(i+1)
		if signs := r.signsBefore(from, i); signs != nil && r.isResult(i+1, to) {
			r.Sightings = append(r.Sightings, Sighting{Span: r.span(from, to), Signs: signs})
		} else if signs := r.signs(i+1, to, true); signs != nil && (r.at(to).Kind != notation.Relation || to == len(r.tokens)-1) && !r.at(to).Is(";") {
			numeric := r.isNumeric(i+1, to) && r.signs(i+1, to, false) != nil && !r.countsParts(i+1, to)
			r.awaitResult(unfinished{Sighting{r.span(i+1, to), signs, true}, r.at(i - 1).Text, numeric}, from, i, to)
		}
	}
}

// awaitResult keeps a working that stands between the equals sign and to, if a figure on either side may be its result.
func (r *Reader) awaitResult(d unfinished, from, equals, to int) {
	isNumber := func(t notation.Token) bool { return t.Kind == notation.Number }
	follows := d.numeric && slices.ContainsFunc(r.tokens[to:min(to+16, len(r.tokens))], isNumber)
	precedes := r.isResult(from, equals) && (d.numeric || slices.ContainsFunc(r.tokens[equals:to], func(t notation.Token) bool { return isBigOperator(&t) }))
	if follows || precedes {
		r.Sightings = append(r.Sightings, d.Sighting)
	} else {
		r.dangling = &d
	}
}

// concludes reports whether the sentence opens with what may be the result of d.
func (r *Reader) concludes(d *unfinished) bool {
	equals := slices.IndexFunc(r.tokens, func(t notation.Token) bool { return t.IsEquals() })
	if equals < 0 {
		return d.numeric && slices.ContainsFunc(r.tokens[:min(len(r.tokens), 8)], func(t notation.Token) bool { return t.Kind == notation.Number })
	}
	to := r.sideEnd(equals + 1)
	if equals == 0 {
		return r.isResult(1, to)
	}
	if !r.isResult(equals+1, to) || r.isSize(equals+1, to) {
		return false
	}
	return r.at(equals-1).Text == d.name || d.numeric && r.signs(equals+1, to, true) == nil
}

// countsParts reports whether a side only says how many there are of a part: 3 × 250 µF.
func (r *Reader) countsParts(from, to int) bool {
	part, n := expr.ReadFigure(r.tokens[min(from+2, to):to])
	count := r.at(from)
	counted := count.Kind == notation.Number && count.Literal.Step == 1 && r.at(from+1).IsTimes()
	return counted && n > 0 && !part.Bare() && r.at(from+2+n).Kind != notation.Operator
}

// isPartOfMore reports whether arithmetic runs into the side that ends at the
// equals sign at i. The side's own value then says nothing about the result.
func (r *Reader) isPartOfMore(side *Side, i int) bool {
	signs := r.signsBefore(r.sideStart(i), i)
	return len(signs) > 0 && signs[0] < side.Start
}

// SightCell adds a sighting if a cell, whose result stands in another, holds arithmetic.
func (r *Reader) SightCell(block int, text string, start, end int) {
	r.tokens, _ = r.Lexer.Lex(text[start:end], start)
	r.block, r.text = block, text
	if signs := r.signs(0, len(r.tokens), true); signs != nil {
		r.Sightings = append(r.Sightings, Sighting{Span: Span{block, start, end}, Signs: signs})
	}
}

// SightNumbers adds a sighting if a cell is arithmetic on numbers that can be no size, range or count of parts.
func (r *Reader) SightNumbers(block int, text string, start, end int) {
	r.tokens, _ = r.Lexer.Lex(text[start:end], start)
	r.block, r.text = block, text
	n := len(r.tokens)
	worded := slices.ContainsFunc(r.tokens, func(t notation.Token) bool { return t.Kind == notation.Punct || t.Kind == notation.Relation })
	if signs := r.signs(0, n, false); signs != nil && !worded && r.isNumeric(0, n) && !r.countsParts(0, n) {
		r.Sightings = append(r.Sightings, Sighting{Span: Span{block, start, end}, Signs: signs})
	}
}

// sideStart goes back from to, as far as the text could be one expression.
func (r *Reader) sideStart(to int) int {
	depth := 0
	for i := to - 1; i >= 0; i-- {
		switch t := r.at(i); {
		case t.Kind == notation.Close:
			depth++
		case t.Kind == notation.Open && depth > 0:
			depth--
		case t.Kind == notation.Relation && (depth == 0 || to-i > longestFormula), depth == 0 && (r.endsSide(i) || t.Span > 0):
			return i + 1
		}
	}
	return 0
}

// sideEnd goes on from from, as far as the text could be one expression.
func (r *Reader) sideEnd(from int) int {
	i := from
	for t := r.at(i); t.Kind != notation.End && t.Kind != notation.Relation && t.Kind != notation.Close && !r.endsSide(i); t = r.at(i) {
		i += t.Span + 1
	}
	return min(i, len(r.tokens))
}

// endsSide reports whether the token at i is punctuation, or a word that leads to another matter.
func (r *Reader) endsSide(i int) bool {
	switch t, next := r.at(i), r.at(i+1); t.Kind {
	case notation.Punct:
		return !t.Is("_") && !t.Is("'") && !r.tokens.IsFactorial(i)
	case notation.Word:
		joins := t.IsAny("mod", "modulo") || t.Is("to") && r.at(i-1).Kind == notation.Number || notation.IsFunction(t.Text)
		return isConjunction(t.Text) || next.Kind == notation.Number && next.Spaced && !joins
	default:
		return false
	}
}
