package expr

import (
	"math"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/notation"
	"github.com/threadrev/threadrev/sdk/units"
)

func (p *Parser) primary() *Node {
	switch t := p.peek(0); {
	case t.Kind == notation.Number, isCurrency(t) && p.peek(1).Kind == notation.Number:
		return p.literal()
	case t.Kind == notation.Open:
		symbols := p.symbols
		n := p.attempt(0, p.bracket)
		return p.measured(n, n != nil && symbols == p.symbols && !p.exponent)
	case t.Is("∑"), t.Is("∏"):
		return p.attempt(0, p.series)
	case t.Is(notation.Root), t.Kind == notation.Word && notation.IsFunction(t.Text):
		if n := p.attempt(0, p.call); n != nil || t.Kind != notation.Word {
			return n
		}
		return p.symbol()
	case t.IsName() && !isCurrency(t) && !t.Is("%"):
		return p.symbol()
	}
	return nil
}

func (p *Parser) leaf(o Operand) *Node {
	o.Divides = p.divides
	p.expr.Operands = append(p.expr.Operands, o)
	return &Node{Operand: len(p.expr.Operands) - 1, Start: o.Start, End: o.End}
}

func (p *Parser) literal() *Node {
	t := p.peek(0)
	if raised := p.peek(-1).Is("^") || p.peek(-2).Is("^") && (p.peek(-1).Is("-") || p.peek(1).Kind == notation.End); raised && t.Kind == notation.Number {
		p.pos++
		return p.leaf(Operand{Figure: plainFigure(t), Constant: true})
	}
	p.expr.Doubtful = p.expr.Doubtful || t.Kind == notation.Number && t.Literal.Doubtful
	f := p.figure()
	p.skipLabel(&f)
	return p.leaf(Operand{Figure: f})
}

func (p *Parser) symbol() *Node {
	t := p.peek(0)
	p.pos++
	at := Figure{Figure: units.Figure{Unit: units.One(), Start: t.Start, NumberEnd: t.End, End: t.End}}
	switch {
	case t.Is("π"), t.Is("PI"), t.Is("Pi"):
		at.Value = math.Pi
		return p.leaf(Operand{Figure: at, Constant: true})
	case t.Is("e") && p.peek(0).Is("^"):
		at.Value = math.E
		return p.leaf(Operand{Figure: at, Constant: true})
	}
	if !t.Is(Imaginary) {
		p.symbols++
	}
	var parts []string
	if p.Split != nil {
		parts = p.Split(notation.Common(t))
	}
	if len(parts) < 2 {
		return p.leaf(Operand{Figure: at, Name: notation.Common(t), Worded: t.Kind == notation.Word})
	}
	factors := make([]*Node, len(parts))
	for i, name := range parts {
		factors[i] = p.leaf(Operand{Figure: at, Name: name})
		factors[i].Join = Beside
	}
	return join(Product, factors...)
}

// within parses with the tokens cut off at end, and fails unless all are used.
func (p *Parser) within(end int, parse func() *Node) *Node {
	if end >= len(p.tokens) {
		return nil
	}
	all := p.tokens
	p.tokens = all[:end]
	n := parse()
	p.tokens = all
	if p.pos != end {
		return nil
	}
	p.pos++
	return n
}

func (p *Parser) bracket() *Node {
	open := p.peek(0)
	p.pos++
	n := p.within(p.pos+open.Span-1, p.fraction)
	if n != nil {
		n.Bracketed, n.Start, n.End = true, open.Start, p.peek(-1).End
	}
	return n
}

// measured applies the unit that follows a numeric bracket or power.
func (p *Parser) measured(n *Node, numeric bool) *Node {
	if !numeric || !p.peek(0).IsName() || p.PreferSymbols && p.known(p.peek(0).Text) {
		return n
	}
	pos := p.pos
	f := Figure{Figure: units.Figure{Unit: units.One()}}
	if p.unit(&f); f.Bare() {
		if p.pos = pos; p.peek(0).Spaced {
			p.skipLabel(&f)
		}
		return n
	}
	if n.Kind == Sum && len(n.Args) == 2 && n.Args[1].Join == Minus {
		p.noteRange(n.Args[0], n.Args[1]) // (2–3) A
	}
	if power, size := p.wholePower(); size > 0 {
		p.pos += size
		f.Unit, f.End = f.Unit.Pow(power), p.peek(-1).End
	}
	return &Node{Kind: Measure, Args: []*Node{n}, Unit: &f.Unit, Bracketed: true, Start: n.Start, End: f.End}
}

func (p *Parser) call() *Node {
	name := p.peek(0)
	n := &Node{Kind: Call, Func: strings.ToLower(name.Text), Start: name.Start, Bracketed: true}
	p.pos++
	power, size := p.wholePower()
	p.pos += size
	switch open := p.peek(0); {
	case open.Kind == notation.Open:
		p.pos++
		if p.within(p.pos+open.Span-1, func() *Node { return p.arguments(n) }) == nil {
			return nil
		}
	case isAlsoEnglish(name.Text):
		return nil
	default:
		arg := p.nested(p.power)
		if arg == nil {
			return nil
		}
		n.Args = []*Node{arg}
	}
	n.End = p.peek(-1).End
	if power == -1 {
		n.Func = "a" + n.Func
	} else if size > 0 {
		exponent := Figure{Figure: units.Figure{Value: float64(power), Unit: units.One(), Start: n.Start, End: n.End}}
		return join(Power, n, p.leaf(Operand{Figure: exponent, Constant: true}))
	}
	return n
}

func (p *Parser) arguments(call *Node) *Node {
	for {
		arg := p.fraction()
		if arg == nil {
			return nil
		}
		if call.Args = append(call.Args, arg); !p.peek(0).Is(",") {
			return call
		}
		p.pos++
	}
}

func isAlsoEnglish(function string) bool {
	switch function {
	case "min", "max", "round", "floor", "abs":
		return true
	}
	return false
}

func isCurrency(t *notation.Token) bool { return t.Is("$") || t.Is("€") || t.Is("£") }
