package expr

import (
	"math"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/notation"
	"github.com/threadrev/threadrev/sdk/units"
)

// ReadFigure reads the number, perhaps signed, and the unit that tokens start
// with. It returns how many tokens they take, or 0 if there is no number.
func ReadFigure(tokens notation.Tokens) (Figure, int) {
	p := Parser{tokens: tokens}
	sign := tokens.At(0)
	if sign.Is("-") || sign.Is("+") {
		p.pos++
	}
	if p.peek(0).Kind != notation.Number && (!isCurrency(p.peek(0)) || p.peek(1).Kind != notation.Number) {
		return Figure{}, 0
	}
	f := p.figure()
	if sign.Is("-") {
		f.Value, f.Start = -f.Value, sign.Start
	}
	return f, p.pos
}

func plainFigure(t *notation.Token) Figure {
	l := t.Literal
	return Figure{
		Figure:    units.Figure{Value: l.Value, Step: l.Step, Unit: l.Unit, Start: t.Start, NumberEnd: t.End, End: t.End},
		Regrouped: l.Regrouped, Decade: l.Decade, Comma: l.Comma,
		Scientific: strings.ContainsAny(t.Text, "eE^-"),
	}
}

func (p *Parser) figure() Figure {
	currency := p.peek(0)
	if isCurrency(currency) {
		p.pos++
	}
	f := plainFigure(p.peek(0))
	p.pos++
	if isCurrency(currency) {
		f.Unit, _ = units.Lookup(currency.Text)
		if k, ok := lookup(p.peek(0).Text); ok && k.Scale >= 1000 && k.Dimension.IsZero() || p.peek(0).Is("K") {
			f.Unit.Symbol, f.Unit.Scale, f.End = k.Symbol+f.Unit.Symbol, max(k.Scale, 1000), p.peek(0).End
			p.pos++
		}
		p.extend(&f)
	} else if f.Bare() {
		p.unit(&f)
		p.remainder(&f)
		if f.Unit.Dimension == massArm {
			f.Other = weighed(f.Unit) // torques are given in ft·lb and kg·cm
		}
	}
	return f
}

// remainder adds the second half of "1 h 30 min" or "5 ft 6 in".
func (p *Parser) remainder(f *Figure) {
	if p.peek(0).Kind != notation.Number || f.Unit.Symbol != "h" && f.Unit.Symbol != "min" && f.Unit.Symbol != "ft" {
		return
	}
	u, ok := lookup(p.peek(1).Text)
	if !ok || u.Dimension != f.Unit.Dimension || u.Scale >= f.Unit.Scale {
		return
	}
	small := p.peek(0).Literal
	f.Value, f.Step = f.Value+small.Value*u.Scale/f.Unit.Scale, small.Step*u.Scale/f.Unit.Scale
	f.NumberEnd, f.End = p.peek(0).End, p.peek(1).End
	p.pos += 2
}

// unit reads the unit after a number, if there is one.
func (p *Parser) unit(f *Figure) {
	if p.unitFraction(f) || p.spelledPower(f) {
		return
	}
	t := p.peek(0)
	if per := p.peek(1); t.Is("/") && !per.Spaced && standsAlone(per.Text) && !p.known(per.Text) {
		p.extend(f) // 23e-6 /°C
		return
	}
	if !t.IsName() || p.PreferSymbols && p.known(t.Text) || !p.mayBeUnit() {
		return
	}
	u, other, ok := meanings(t.Text, t.Spaced)
	if !ok {
		if next := p.peek(1); isNoun(t) && (next.Is("/") && p.peek(2).IsName() || next.Is("per")) {
			f.Labelled, f.End = true, t.End // 200 samples/s
			p.pos++
			p.extend(f)
		}
		return
	}
	p.pos++
	f.Unit, f.Other, f.End = u, other, t.End
	if next := p.peek(0); u.Dimension.IsZero() && next.IsName() {
		// A multiplier or a degree sign may be apart from its unit: "4.7 k ohm", "80 deg C".
		if whole, err := units.Parse(t.Text + " " + next.Text); err == nil && (whole.Offset != 0 || next.Kind == notation.Word && len(next.Text) > 2 || next.Is("Ω")) {
			f.Unit, f.End = whole, next.End
			f.Unit.Symbol = strings.Replace(strings.Replace(whole.Symbol, "·Ω", "Ω", 1), "·", " ", 1)
			p.pos++
		} else if isNoun(next) && (p.peek(1).Is("/") && p.peek(2).IsName() || p.peek(1).Is("per")) {
			p.pos++
		}
	}
	f.Unit = p.raised(f.Unit, f)
	p.extend(f)
}

// mayBeUnit keeps "5 in total" and "3 a day" from being inches and amperes.
func (p *Parser) mayBeUnit() bool {
	t, next := p.peek(0), p.peek(1)
	switch t.Text {
	case "a", "in":
		return !t.Spaced || !next.IsName() && next.Kind != notation.Number
	case "f", "b", "j":
		return !t.Spaced && t.Is("b")
	case "min":
		return next.Kind != notation.Open || next.Spaced
	}
	return true
}

// extend reads the rest of a compound unit: kg/m³, N·m, kg m², B/sample, miles per hour.
func (p *Parser) extend(f *Figure) {
	for range 5 {
		joiner, word := p.peek(0), p.peek(1)
		divide := joiner.Is("/") || joiner.Is("per")
		size := 2
		switch {
		case divide && word.Kind == notation.Open && p.bracketedUnit(f):
			continue
		case divide && word.Is(notation.Root) && p.peek(2).Is("Hz"):
			p.pos, f.End, f.Labelled = p.pos+3, p.peek(2).End, true
			return
		case isPerDegree(f.Unit, joiner, word):
			if divide = true; joiner.IsName() {
				word, size = joiner, 1
			}
		case divide, joiner.Is("·") && joinsUnits(f.Unit), (joiner.Is("*") || joiner.Is(".") || joiner.Is("-")) && !joiner.Spaced && !word.Spaced && joinsUnits(f.Unit):
		case joiner.IsName() && joinsUnits(f.Unit) && followsUnits(joiner.Text):
			word, size = joiner, 1
		default:
			return
		}
		u, isUnit := lookup(word.Text)
		isCount := divide && isNoun(word) && (!word.Spaced || joiner.Is("per"))
		if !word.IsName() || p.known(word.Text) && (p.PreferSymbols || word.Spaced && size == 2 || !isUnit) || !isUnit && !isCount || isUnit && u.Dimension.IsZero() && u.Scale >= 1000 {
			return
		}
		p.pos, f.End = p.pos+size, word.End
		if !isUnit {
			continue
		}
		if u = p.raised(u, f); divide {
			f.Unit, f.Other = per(f.Unit, u), per(f.Other, u)
		} else {
			f.Unit, f.Other = f.Unit.Times(u), f.Other.Times(u)
		}
	}
}

func per(a, b units.Unit) units.Unit {
	if a.Symbol == "" {
		a.Symbol = "1"
	}
	return a.Per(b)
}

// bracketedUnit reads the /(kg·K) of a specific heat.
func (p *Parser) bracketedUnit(f *Figure) bool {
	a, okA := lookup(p.peek(2).Text)
	b, okB := lookup(p.peek(4).Text)
	if f.Bare() || p.peek(1).Span != 4 || !okA || !okB || !p.peek(3).Is("·") || p.known(p.peek(2).Text) && p.PreferSymbols || p.peek(5).Kind != notation.Close {
		return false
	}
	f.Unit, f.End = f.Unit.Per(a).Per(b), p.peek(5).End
	p.pos += 6
	return true
}

// unitFraction reads a unit set as a fraction: 4 {ft \over s}.
func (p *Parser) unitFraction(f *Figure) bool {
	above, below := p.peek(1), p.peek(3)
	if !p.peek(0).Is("{") || !p.peek(2).Is(notation.Bar) || !above.IsName() || !below.IsName() || p.PreferSymbols && p.known(below.Text) {
		return false
	}
	a, okA := lookup(above.Text)
	b, okB := lookup(below.Text)
	if !okA && !isNoun(above) || !okB && !isNoun(below) {
		return false
	}
	start := p.pos
	p.pos += 4
	if b = p.raised(b, f); !p.peek(0).Is("}") {
		p.pos = start
		return false
	}
	if okA {
		f.Unit = a
	}
	if okB {
		f.Unit = per(f.Unit, b)
	}
	f.End = p.peek(0).End
	p.pos++
	return true
}

// raised applies the power that follows a unit. On any unit but a length or a
// time, as in 12 V², the author means to square the whole figure.
func (p *Parser) raised(u units.Unit, f *Figure) units.Unit {
	power, size := p.wholePower()
	if key := u.Dimension.String(); size == 0 || key != "m" && key != "s" && power > 0 {
		return u
	}
	p.pos += size
	f.End, f.Other = p.peek(-1).End, units.Unit{}
	return u.Pow(power)
}

// wholePower returns the small exponent at the parser's position, and its size in tokens.
func (p *Parser) wholePower() (power int8, size int) {
	if !p.peek(0).Is("^") {
		return 0, 0
	}
	size, sign := 1, int8(1)
	braced := p.peek(size).Is("{")
	if braced {
		size++
	}
	if p.peek(size).Is("-") {
		size, sign = size+1, -1
	}
	digit := p.peek(size)
	if digit.Kind != notation.Number || len(digit.Text) != 1 || braced && !p.peek(size+1).Is("}") {
		return 0, 0
	}
	if braced {
		size++
	}
	return sign * int8(math.Round(digit.Literal.Value)), size + 1
}

// spelledPower reads "sq ft" and "cubic metres".
func (p *Parser) spelledPower(f *Figure) bool {
	power, size := int8(2), 1
	switch p.peek(0).Text {
	case "cu", "cubic":
		power = 3
	case "sq", "square":
	default:
		return false
	}
	if p.peek(size).Is(".") {
		size++
	}
	u, ok := lookup(p.peek(size).Text)
	if ok {
		f.Unit, f.End = u.Pow(power), p.peek(size).End
		p.pos += size + 1
		p.extend(f)
	}
	return ok
}
