package chain

import (
	"math"
	"slices"

	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/plugins/formula/internal/notation"
	"github.com/threadrev/threadrev/sdk/units"
)

// isImaginary reports whether the ith token is the j of "j4" or of "4j". An i counts only in the second way.
func isImaginary(tokens notation.Tokens, i int) bool {
	t := tokens.At(i)
	if t.Is("j") && tokens.At(i+1).Kind == notation.Number {
		return true
	}
	return t.IsAny("j", "i") && !t.Spaced && tokens.At(i-1).Kind == notation.Number
}

// rectangular rewrites the complex numbers of a working as products with j, and reports whether it has any.
func rectangular(working notation.Tokens) (tokens notation.Tokens, found bool) {
	for i := 0; i < len(working); i++ {
		t, from := &working[i], figureBefore(tokens)
		_, n := expr.ReadFigure(working[i+1:])
		after := working[i+1 : i+1+n]
		switch {
		case isImaginary(working, i) && n > 0 && after[0].Kind == notation.Number:
			tokens, i = append(tokens, spliced(t, "( j * _ )", after)...), i+n
		case isImaginary(working, i) && from >= 0:
			tokens = append(tokens[:from:from], spliced(t, "( j * _ )", tokens[from:])...)
		case t.Is("∠") && from >= 0 && n > 0:
			tokens, i = append(tokens[:from:from], spliced(t, "( _ * ( cos ( _ ) + j * sin ( _ ) ) )", tokens[from:], after, after)...), i+n
		default:
			tokens = append(tokens, *t)
			continue
		}
		found = true
	}
	return tokens, found
}

// complexParts reads a working on complex numbers. Its result may be rectangular, polar or real.
func (r *Reader) complexParts(working, result notation.Tokens) []part {
	if !slices.ContainsFunc(working, func(t notation.Token) bool { return t.Is("j") || t.Is("i") || t.Is("∠") }) {
		return nil
	}
	tokens, found := rectangular(working)
	e := r.parse(tokens)
	if !found || e == nil {
		return nil
	}
	z, sound := e.Complex()
	if open := result.At(0); open.Is("(") && open.Span > 1 && open.Span < len(result) {
		result = slices.Concat(result[1:open.Span], result[open.Span+1:]) // (3 + j4) Ω
	}
	first, n := expr.ReadFigure(result)
	switch sign := result.At(n); {
	case !sound || n == 0:
	case sign.Is("∠"):
		return polarParts(z, first, result[n+1:])
	case sign.Is("+"), sign.Is("-"):
		if second, ok := imaginaryFigure(result[n+1:]); ok {
			return []part{
				{name: "real part of", working: z.Real(), printed: inUnitOf(first, second)},
				{name: "imaginary part of", working: z.Imaginary(sign.Is("-")), printed: second},
			}
		}
	case sign.Kind == notation.Operator, isImaginary(result, n):
	case z.IsReal():
		return []part{{working: z.Real(), printed: first}}
	default:
		return []part{{working: z.Magnitude(), printed: first, doubt: incomplete, assumed: "the result is the magnitude"}}
	}
	return nil
}

// imaginaryFigure reads "j4 Ω" or "4j Ω", with no arithmetic after it.
func imaginaryFigure(tokens notation.Tokens) (expr.Figure, bool) {
	at := slices.IndexFunc([]int{0, 1}, func(i int) bool { return isImaginary(tokens, i) })
	if at < 0 {
		return expr.Figure{}, false
	}
	rest := slices.Concat(tokens[:at], tokens[at+1:])
	f, n := expr.ReadFigure(rest)
	return f, n > 0 && rest.At(n).Kind != notation.Operator
}

func polarParts(z expr.Complex, magnitude expr.Figure, rest notation.Tokens) []part {
	end := slices.IndexFunc(rest, func(t notation.Token) bool { return t.IsName() }) + 1 // any unit after its own is the magnitude's
	angle, n := expr.ReadFigure(rest[:end])
	if n == 0 || angle.Unit.Symbol != "°" && angle.Unit.Symbol != "rad" || rest.At(n).Kind == notation.Operator {
		return nil
	}
	if u, err := units.Parse(rest.At(n).Text); err == nil && magnitude.Bare() && rest.At(n).IsName() {
		magnitude.Unit = u // 10∠30° V
	}
	p := part{name: "angle of", working: z.Angle(), printed: angle}
	if math.Abs(angle.SI()) > math.Pi {
		p.doubt = ambiguous // it counts on past a half turn
	}
	return []part{{name: "magnitude of", working: z.Magnitude(), printed: magnitude}, p}
}
