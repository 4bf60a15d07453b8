package expr

import (
	"math"
	"slices"

	"github.com/threadrev/threadrev/plugins/formula/internal/notation"
)

// A Parser reads expressions. Its zero value knows no symbols and allows no nesting.
type Parser struct {
	MaxDepth int
	// Split returns the known symbols that a word is made of: R and C for "RC".
	Split func(word string) []string
	// PreferSymbols reads the C of "3C" as a known symbol, not as coulombs.
	PreferSymbols bool
	// TooDeep is set once an expression has nested past MaxDepth.
	TooDeep bool

	tokens   notation.Tokens
	pos      int
	depth    int
	symbols  int
	divides  bool
	exponent bool
	expr     *Expr
	scratch  []Operand // grows once, so that each expression gets a slice of its own size
}

// Parse reads the longest expression that tokens start with, and returns how
// many tokens it took. It returns nil if they start with none.
func (p *Parser) Parse(tokens notation.Tokens) (*Expr, int) {
	p.tokens, p.pos, p.depth, p.divides, p.exponent, p.expr = tokens, 0, -1, false, false, &Expr{Operands: p.scratch[:0]}
	p.expr.Root = p.fraction()
	if p.scratch = p.expr.Operands; p.expr.Root == nil {
		return nil, 0
	}
	p.expr.Operands = slices.Clone(p.scratch)
	return p.expr, p.pos
}

func (p *Parser) peek(ahead int) *notation.Token { return p.tokens.At(p.pos + ahead) }

func (p *Parser) known(word string) bool { return p.Split != nil && p.Split(word) != nil }

// attempt skips an operator of the given length and parses what follows, or goes back.
func (p *Parser) attempt(skip int, parse func() *Node) *Node {
	pos, operands, symbols := p.pos, len(p.expr.Operands), p.symbols
	p.pos += skip
	n := parse()
	if n == nil {
		p.pos, p.expr.Operands, p.symbols = pos, p.expr.Operands[:operands], symbols
	}
	return n
}

// nested calls a parser one level deeper, and fails past MaxDepth.
func (p *Parser) nested(parse func() *Node) *Node {
	if p.depth >= p.MaxDepth {
		p.TooDeep = true
	}
	if p.TooDeep {
		return nil
	}
	p.depth++
	n := parse()
	p.depth--
	return n
}

func (p *Parser) divisor(parse func() *Node) *Node {
	p.divides = !p.divides
	n := p.attempt(1, parse)
	p.divides = !p.divides
	return n
}

func join(kind Kind, args ...*Node) *Node {
	return &Node{Kind: kind, Args: args, Start: args[0].Start, End: args[len(args)-1].End}
}

func (p *Parser) fraction() *Node {
	above := p.nested(p.sum)
	if above == nil || !p.peek(0).Is(notation.Bar) {
		return above
	}
	below := p.divisor(func() *Node { return p.nested(p.sum) })
	if below == nil {
		return above
	}
	above.Join, above.Bracketed, below.Join, below.Bracketed = Times, true, Over, true
	return join(Product, above, below)
}

func (p *Parser) sum() *Node {
	first := p.product()
	if first == nil {
		return nil
	}
	terms := []*Node{first}
	for sign := p.peek(0); sign.Is("+") || sign.Is("-"); sign = p.peek(0) {
		tight := !sign.Spaced && !p.peek(1).Spaced
		term := p.attempt(1, p.product)
		if term == nil {
			break
		}
		if term.Tight = tight; sign.Is("-") {
			term.Join = Dash
			if tight {
				term.Join = Minus
			}
			if tight && p.depth == 0 {
				p.noteRange(terms[len(terms)-1], term)
			}
		}
		terms = append(terms, term)
	}
	if len(terms) == 1 {
		return first
	}
	return join(Sum, terms...)
}

// noteRange marks the working as doubtful if a hyphen stands between rising numbers, which may be a range.
func (p *Parser) noteRange(low, high *Node) {
	if low.Kind == Product {
		low = low.Args[len(low.Args)-1]
	}
	if high.Kind == Product {
		high = high.Args[0]
	}
	if low.Kind == Leaf && high.Kind == Leaf {
		a, b := &p.expr.Operands[low.Operand], &p.expr.Operands[high.Operand]
		if a.Name == "" && b.Name == "" && (a.Value < b.Value || a.SI() < b.SI()) {
			p.expr.Doubtful = true
		}
	}
}

func (p *Parser) product() *Node {
	first := p.parallel()
	if first == nil {
		return nil
	}
	factors := []*Node{first}
	for {
		p.skipRemarks()
		factor := p.factor(factors[len(factors)-1])
		if factor == nil {
			break
		}
		factors = append(factors, factor)
	}
	if len(factors) == 1 {
		return first
	}
	first.Join = Times
	p.markPeriods(factors)
	return join(Product, factors...)
}

// markPeriods finds each time that is multiplied by the length of its own unit.
func (p *Parser) markPeriods(factors []*Node) {
	var times []*Operand
	for _, n := range factors[:min(len(factors), 8)] {
		if p.isLiteral(n) && p.expr.Operands[n.Operand].Unit.Dimension == duration {
			times = append(times, &p.expr.Operands[n.Operand])
		}
	}
	for _, count := range times {
		count.Periods = slices.ContainsFunc(times, func(length *Operand) bool {
			return length.Unit.Scale < count.Unit.Scale && length.Divides == count.Divides && math.Abs(length.SI()/count.Unit.Scale-1) < 0.02
		})
	}
}

func (p *Parser) factor(previous *Node) (n *Node) {
	t := p.peek(0)
	tight := !t.Spaced && !p.peek(1).Spaced
	how := Times
	switch {
	case t.Is("/"):
		how, n = Over, p.divisor(p.parallel)
	case t.Kind == notation.Operator && t.Is("x"):
		how, n = Cross, p.attempt(1, p.parallel)
	case t.Is("*"), t.Is("·"):
		n = p.attempt(1, p.parallel)
	case t.Kind == notation.Open:
		how = p.bracketJoin(previous)
		n = p.attempt(0, p.parallel)
	case p.juxtaposed():
		how, n = Beside, p.attempt(0, p.parallel)
	}
	if n != nil {
		n.Join, n.Tight = how, tight
	}
	return n
}

// juxtaposed reports whether the next token multiplies what precedes it.
func (p *Parser) juxtaposed() bool {
	t, before := p.peek(0), p.peek(-1)
	switch {
	case before.Kind == notation.Word && t.Spaced && p.peek(-2).Kind != notation.Number && !p.known(before.Text):
		return false
	case t.Kind == notation.Number:
		return before.Is("π") && !t.Spaced
	case t.Kind == notation.Word && notation.IsFunction(t.Text):
		return p.peek(1).Kind == notation.Open || !isAlsoEnglish(t.Text)
	case t.Kind == notation.Word:
		return !t.Spaced || p.PreferSymbols && p.known(t.Text)
	}
	return t.Kind == notation.Symbol && !isCurrency(t) || t.Is(notation.Root)
}

func (p *Parser) parallel() *Node {
	first := p.signed()
	if first == nil || !p.peek(0).Is(notation.Parallel) {
		return first
	}
	branches := []*Node{first}
	for p.peek(0).Is(notation.Parallel) {
		branch := p.attempt(1, p.signed)
		if branch == nil {
			break
		}
		branches = append(branches, branch)
	}
	return join(Parallel, branches...)
}

func (p *Parser) signed() *Node {
	sign := p.peek(0)
	if !sign.Is("-") && !sign.Is("+") {
		return p.power()
	}
	n := p.attempt(1, p.power)
	if n == nil || sign.Is("+") {
		return n
	}
	return &Node{Kind: Call, Func: "-", Args: []*Node{n}, Start: sign.Start, End: n.End}
}

func (p *Parser) power() *Node {
	base := p.factorial(p.primary())
	if base == nil || !p.peek(0).Is("^") {
		return base
	}
	outer := p.exponent
	p.exponent = true
	exponent := p.attempt(1, func() *Node { return p.nested(p.signed) })
	p.exponent = outer
	if exponent == nil {
		return base
	}
	if base.Kind == Product && !base.Bracketed {
		// In CV² only V is squared.
		last := &base.Args[len(base.Args)-1]
		*last = join(Power, *last, exponent)
		(*last).Join, base.End = Beside, exponent.End
		return base
	}
	return p.measured(join(Power, base, exponent), p.isLiteral(base))
}

func (p *Parser) isLiteral(n *Node) bool {
	return n.Kind == Leaf && p.expr.Operands[n.Operand].Name == ""
}
