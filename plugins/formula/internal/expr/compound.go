package expr

import (
	"math"

	"github.com/threadrev/threadrev/plugins/formula/internal/notation"
	"github.com/threadrev/threadrev/sdk/units"
)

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
		case isAreaDegree(f.Unit, joiner, word):
			if joiner.IsName() {
				word, size = joiner, 1
			}
		case divide, p.multipliesUnit(f.Unit, joiner, word):
		case joiner.IsName() && joinsUnits(f.Unit) && followsUnits(joiner.Text):
			word, size = joiner, 1
		default:
			return
		}
		u, isUnit := lookup(word.Text)
		isCount := divide && isNoun(word) && (!word.Spaced || joiner.Is("per"))
		multiplier := u.Dimension.IsZero() && u.Scale >= 1000 // k, M
		fits := isUnit && !multiplier || !isUnit && isCount
		mayBeSymbol := p.PreferSymbols || word.Spaced && size == 2 || !isUnit
		if !word.IsName() || !fits || mayBeSymbol && p.known(word.Text) {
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

// bracketedUnit reads the /(kg·K) of a specific heat, or the /(m² K) of a U-value.
func (p *Parser) bracketedUnit(f *Figure) bool {
	start, closing, read, factors := p.pos, p.pos+1+p.peek(1).Span, *f, 0
	if f.Bare() || p.known(p.peek(2).Text) && p.PreferSymbols {
		return false
	}
	for p.pos += 2; p.pos < closing; factors++ {
		if factors > 0 && (p.peek(0).Is("·") || p.peek(0).Is(".")) {
			p.pos++
		}
		u, ok := lookup(p.peek(0).Text)
		if !ok || !p.peek(0).IsName() {
			break
		}
		p.pos++
		read.Unit = read.Unit.Per(p.raised(u, &read))
	}
	if factors < 2 || p.pos != closing || p.peek(0).Kind != notation.Close {
		p.pos = start
		return false
	}
	f.Unit, f.End = read.Unit, p.peek(0).End
	p.pos++
	return true
}

// multipliesUnit reports whether joiner ties word to the unit u, as in N·m or ft-lb.
func (p *Parser) multipliesUnit(u units.Unit, joiner, word *notation.Token) bool {
	tight := !joiner.Spaced && !word.Spaced
	if joiner.Is("·") {
		return joinsUnits(u) || tight && !u.Dimension.IsZero() && !p.known(word.Text)
	}
	return tight && joiner.IsAny("*", ".", "-") && joinsUnits(u)
}

// unitFraction reads a unit set as a fraction: 4 {ft \over s}.
func (p *Parser) unitFraction(f *Figure) bool {
	above, below := p.peek(1), p.peek(3)
	fraction := p.peek(0).Is("{") && above.IsName() && p.peek(2).Is(notation.Bar) && below.IsName()
	if !fraction || p.PreferSymbols && p.known(below.Text) {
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
	if size == 0 {
		return u
	}
	if key := u.Dimension.String(); key != "m" && key != "s" && power > 0 {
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
