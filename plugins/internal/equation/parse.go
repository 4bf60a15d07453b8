package equation

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/threadrev/threadrev/sdk/units"
)

// These bound a formula.
const (
	longest = 2000 // bytes
	deepest = 50
)

// A parser evaluates a formula as it reads it, and stops at the first fault.
type parser struct {
	*Scope

	text       string
	pos, depth int
	uses       []string
	fault      *Fault
}

// A term is an amount with the place where it is written.
type term struct {
	amount

	start, end int
}

func (p *parser) fail(start, end int, reason string) amount {
	if p.fault == nil {
		p.fault = &Fault{Start: start, End: end, Reason: strings.TrimSuffix(reason, ".")}
	}
	p.pos = len(p.text)
	return amount{si: math.NaN(), kindUnknown: true}
}

func (p *parser) quote(t term) string { return "“" + p.text[t.start:t.end] + "”" }

func (p *parser) skipSpace() {
	p.pos = len(p.text) - len(strings.TrimLeftFunc(p.text[p.pos:], unicode.IsSpace))
}

// take consumes whichever of the signs comes next, and returns it or "".
func (p *parser) take(signs ...string) string {
	rest := strings.TrimLeftFunc(p.text[p.pos:], unicode.IsSpace)
	for _, sign := range signs {
		if strings.HasPrefix(rest, sign) {
			p.pos = len(p.text) - len(rest) + len(sign)
			return sign
		}
	}
	return ""
}

// unexpected reports a fault at the next token.
func (p *parser) unexpected(wanted string) amount {
	p.skipSpace()
	if p.pos == len(p.text) {
		return p.fail(max(0, p.pos-1), p.pos, "it ends where "+wanted+" should follow")
	}
	_, size := utf8.DecodeRuneInString(p.text[p.pos:])
	end := max(p.pos+size, nameEnd(p.text, p.pos))
	return p.fail(p.pos, end, "there is “"+p.text[p.pos:end]+"” where "+wanted+" should be")
}

func (p *parser) whole() amount {
	if len(p.text) > longest {
		return p.fail(0, len(p.text), "it is longer than "+strconv.Itoa(longest)+" bytes")
	}
	t := p.sum()
	if p.skipSpace(); p.pos < len(p.text) {
		return p.unexpected("an operator such as *")
	}
	return t.amount
}

func (p *parser) sum() term {
	t := p.product()
	for {
		sign := p.take("+", "-", "−")
		if sign == "" {
			return t
		}
		next := p.product()
		t = term{p.add(t, next, sign == "+"), t.start, next.end}
	}
}

func (p *parser) product() term {
	t := p.signed()
	for {
		sign := p.take("*", "×", "·", "/", "÷")
		if sign == "" {
			return t
		}
		next := p.signed()
		t = term{p.multiply(t, next, sign == "/" || sign == "÷"), t.start, next.end}
	}
}

// signed binds more loosely than a power, so -x^2 is negative.
func (p *parser) signed() term {
	p.skipSpace()
	start := p.pos
	p.depth++
	defer func() { p.depth-- }()
	switch {
	case p.depth > deepest:
		return term{p.fail(start, len(p.text), "it is nested more than "+strconv.Itoa(deepest)+" deep"), start, start}
	case p.take("-", "−") == "":
		return p.raised(p.primary())
	}
	// -40 °C is a temperature, and not the opposite of one.
	if digits := p.pos; p.pos < len(p.text) && isDigit(p.text[p.pos]) {
		if a := p.number(-1); a.zeros != 0 || p.fault != nil {
			return term{a, start, p.pos}
		}
		p.pos = digits
	}
	t := p.signed()
	t.si, t.zeros, t.start = -t.si, -t.zeros, start
	return t
}

func (p *parser) raised(base term) term {
	var exponent term
	switch start, sign := p.pos, p.take("^", "**", "²", "³", "⁴"); sign {
	case "":
		return base
	case "^", "**":
		exponent = p.signed()
	default:
		exponent = term{amountIn(map[string]float64{"²": 2, "³": 3, "⁴": 4}[sign], units.One()), start, p.pos}
	}
	return term{p.raise(base, exponent), base.start, exponent.end}
}

func (p *parser) primary() term {
	start := p.pos
	var a amount
	switch end := nameEnd(p.text, start); {
	case p.take("(") != "":
		if a = p.sum().amount; p.take(")") == "" {
			a = p.unexpected("“)”")
		}
	case start < len(p.text) && (isDigit(p.text[start]) || p.text[start] == '.'):
		a = p.number(1)
	case end > start:
		p.pos = end
		a = p.named(p.text[start:end], start)
	default:
		a = p.unexpected("a value")
	}
	return term{a, start, p.pos}
}

func (p *parser) named(name string, start int) amount {
	value, isValue := p.values[name]
	t, end := p.tables[name], p.pos
	if (isValue || t != nil) && !slices.Contains(p.uses, name) {
		p.uses = append(p.uses, name)
	}
	switch {
	case isValue:
		return value
	case name == "pi" || name == "π":
		return amountIn(math.Pi, units.One())
	case name == "turn":
		return amount{si: 1, turns: 1, constant: true}
	case t == nil && !slices.Contains(functions, name):
		first := p.fault == nil
		a := p.fail(start, end, "there is nothing called “"+name+"”")
		if first {
			p.fault.Unknown = name
		}
		return a
	case p.take("(") == "":
		return p.unexpected("“(”")
	case name == "if":
		return p.choose()
	}
	args := []term{p.sum()}
	for p.take(",") != "" {
		args = append(args, p.sum())
	}
	switch {
	case p.take(")") == "":
		return p.unexpected("“)”")
	case len(args) > 1 && name != "min" && name != "max":
		return p.fail(start, p.pos, name+" takes one value")
	case t != nil:
		return p.lookUp(name, t, args[0])
	}
	return p.call(name, args)
}

func nameEnd(text string, start int) int {
	for i, r := range text[start:] {
		mayFollowLetter := r == '_' || '0' <= r && r <= '9'
		if !unicode.IsLetter(r) && (i == 0 || !mayFollowLetter) {
			return start + i
		}
	}
	return len(text)
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
