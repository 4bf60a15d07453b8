package expr

import (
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
		Scientific: strings.ContainsAny(t.Text, "eE^-") && !l.Radix, Radix: l.Radix,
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
	} else if f.Bare() && (!f.Radix || p.peek(0).Kind == notation.Word) {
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

// atReciprocalUnit reports whether a unit with nothing above the line comes next: /°C.
func (p *Parser) atReciprocalUnit() bool {
	slash, below := p.peek(0), p.peek(1)
	if !slash.Is("/") || below.Spaced {
		return false
	}
	return (standsAlone(below.Text) || slash.Spaced && isMeasure(below)) && !p.known(below.Text)
}

// unit reads the unit after a number, if there is one.
func (p *Parser) unit(f *Figure) {
	if p.unitFraction(f) || p.spelledPower(f) {
		return
	}
	t := p.peek(0)
	if p.atReciprocalUnit() {
		p.extend(f) // 23e-6 /°C
		return
	}
	if !t.IsName() || p.PreferSymbols && p.known(t.Text) || !p.mayBeUnit() {
		return
	}
	u, other, ok := meanings(t.Text, t.Spaced)
	if t.Is("S") && p.divides {
		u, other, ok = meanings("s", true) // little is divided by siemens, or by cells in series
	}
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
		spelledOut := next.Kind == notation.Word && len(next.Text) > 2
		if whole, err := units.Parse(t.Text + " " + next.Text); err == nil && (whole.Offset != 0 || spelledOut || next.Is("Ω")) {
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

// isMeasure reports whether t is a unit that has a dimension.
func isMeasure(t *notation.Token) bool {
	u, ok := lookup(t.Text)
	return ok && t.IsName() && !u.Dimension.IsZero()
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
