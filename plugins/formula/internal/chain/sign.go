package chain

import (
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/plugins/formula/internal/notation"
)

// signsBefore returns the signs of a side that an equals sign follows, unless it ends in the name of something else.
func (r *Reader) signsBefore(from, to int) []int {
	names := 0
	for from+names < to && r.at(to-1-names).IsName() {
		names++
	}
	endsInLabel := names > 1 && r.at(to-1).Kind == notation.Symbol || names > 3
	named := endsInLabel || r.isKey(to-1) && r.at(from-1).Kind == notation.Relation
	if named && !slices.ContainsFunc(r.tokens[from:to], func(t notation.Token) bool { return isBigOperator(&t) }) {
		return nil
	}
	if signs := r.signs(from, to, true); signs != nil || !r.at(from-1).IsEquals() || names > 0 {
		return signs
	}
	// Between two equals signs, anything with a number is a figure or a working.
	if _, n := expr.ReadFigure(r.tokens[from:to]); from+n < to && (n == 0 || r.at(from+n).Kind != notation.Open) {
		if first, _ := r.numerals(from, to); first < to {
			return []int{r.at(first).Start}
		}
	}
	return nil
}

// numerals returns the first and the last number of a side, apart from exponents. With none, first is to.
func (r *Reader) numerals(from, to int) (first, last int) {
	first = to
	for i := from; i < to; i++ {
		exponent := r.at(i-1).Is("^") || r.at(i-2).Is("^") && !r.at(i).Spaced
		if isNumeral(r.at(i)) && !exponent && !r.at(i-1).Is("_") {
			first, last = min(first, i), i
		}
	}
	return first, last
}

// signs returns the offsets of the arithmetic that a side does on numbers, or nil if it has
// none, or only what prose uses for ranges, pairs and sizes. An equated side has a result.
func (r *Reader) signs(from, to int, equated bool) (signs []int) {
	first, last := r.numerals(from, to)
	telling, size := false, !equated && r.isSize(from, to)
	for i := from; i < to; i++ {
		switch t := r.at(i); {
		case r.tokens.IsFactorial(i), r.isCall(i), t.Is(notation.Matrix) && isNumeral(r.at(i+1)), isBigOperator(t) && (first < to || r.at(i+1).Is("_")):
			signs, telling = append(signs, t.Start), true
		case i < first || i > last || r.isPartOfFigure(i):
		case t.Kind == notation.Operator, t.Is("mod"):
			signs, telling = append(signs, t.Start), telling || !size && !r.joinsAlternatives(i, equated)
		case t.Is("±"), t.Is("∠"):
			signs = append(signs, t.Start)
		}
	}
	if !telling {
		return nil
	}
	return signs
}

// isPartOfFigure reports whether the operator at i belongs to a number or a unit: −5, 10³, m/s.
func (r *Reader) isPartOfFigure(i int) bool {
	before, t, next := r.at(i-1), r.at(i), r.at(i+1)
	awaitsOperand := before.Kind == notation.Operator || before.Kind == notation.Open || before.Kind == notation.Opaque && !isNumeral(before)
	signed := awaitsOperand && t.IsAny("+", "-")
	inUnit := before.IsName() && next.IsName() && !t.Spaced && !next.Spaced
	return signed || inUnit || t.Is("^") || strings.HasPrefix(next.Text, "10-")
}

// joinsAlternatives reports whether the operator at i may make a range or a pair: 10–12 V, or 120/240 V.
func (r *Reader) joinsAlternatives(i int, equated bool) bool {
	before, t, next := r.at(i-1), r.at(i), r.at(i+1)
	measured := before.IsName()
	if measured {
		before = r.at(i - 2)
	}
	if t.Is("-") {
		rises := before.Kind == notation.Number && next.Kind == notation.Number && before.Literal.Value < next.Literal.Value
		return !t.Spaced || next.Is("+") || next.Kind == notation.Word || rises
	}
	twoMeasures := measured && !equated && next.Kind == notation.Number // 12 V / 2 A
	return t.Is("/") && (!t.Spaced || twoMeasures)
}

// isSize reports whether a side is figures with crosses between them, that may give a size: 96 x 90 x 1.6 mm.
func (r *Reader) isSize(from, to int) bool {
	for i := from; ; i++ {
		f, n := expr.ReadFigure(r.tokens[min(i, to):to])
		length := f.Unit.Dimension == metre.Dimension
		if i += n; n == 0 || !f.Bare() && !length {
			return false
		}
		if t := r.at(i); i >= to || t.Kind == notation.Word {
			return i > from+n
		} else if !t.Is("x") && (!t.Is("*") || r.text[t.Start] == '*') {
			return false
		}
	}
}

func isBigOperator(t *notation.Token) bool { return t.Is("∫") || t.Is("∑") || t.Is("∏") }

// isCall reports whether the token at i applies a function to a number.
func (r *Reader) isCall(i int) bool {
	t := r.at(i)
	if t.Is(notation.Root) {
		return r.opensNumber(i + 1)
	}
	named := t.Kind == notation.Word && (notation.IsFunction(t.Text) || isOtherFunction(t.Text))
	known := named || t.Is(notation.UnknownCommand) || t.Is("C") && r.at(i+3).Is(",")
	return known && r.at(i+1).Kind == notation.Open && !r.at(i+1).Spaced && r.opensNumber(i+1)
}

// opensNumber reports whether a number, perhaps after brackets and signs, starts at i.
func (r *Reader) opensNumber(i int) bool {
	for limit := i + 4; i < limit; i++ {
		if t := r.at(i); t.Kind != notation.Open && t.Kind != notation.Operator && !t.IsCurrency() {
			return isNumeral(t)
		}
	}
	return false
}

// isNumeral reports whether t is a number in any notation, such as a clock time, hexadecimal or a matrix.
func isNumeral(t *notation.Token) bool {
	return t.Kind == notation.Number || t.Is(notation.Matrix) || t.Kind == notation.Opaque && notation.HasDigit(t.Text[:1])
}

// isResult reports whether a side is made of figures, as a value, a range or a complex number is.
func (r *Reader) isResult(from, to int) bool {
	for i := from; i < to; i++ {
		if t := r.at(i); t.Kind == notation.Word {
			break // prose may follow it
		} else if t.Kind == notation.Symbol && !r.belongsToNumber(i) {
			return false
		}
	}
	return from < to && r.opensNumber(from)
}

// belongsToNumber reports whether the symbol at i is a unit, a currency or the j of a complex number.
func (r *Reader) belongsToNumber(i int) bool {
	t, before := r.at(i), r.at(i-1)
	unit := isNumeral(before) || before.IsAny("/", "·", "°") || t.Is("°")
	return unit || isNumeral(r.at(i+1)) || t.Text[0] == 'j'
}

// isNumeric reports whether a side has no names but units and the words after a number.
func (r *Reader) isNumeric(from, to int) bool {
	for i := from; i < to; i++ {
		t, before := r.at(i), r.at(i-1)
		variable := t.IsName() && !notation.IsFunction(t.Text) && !t.Is("π") && !isNumeral(r.at(i+1))
		unknown := t.Kind == notation.Opaque && !isNumeral(t) && !t.Is("±")
		named := variable || unknown
		perUnit := before.Is("/") && !before.Spaced && r.at(i-2).IsName()
		if named && !isNumeral(before) && !before.IsName() && !perUnit {
			return false
		}
	}
	return true
}
