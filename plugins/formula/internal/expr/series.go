package expr

import (
	"github.com/threadrev/threadrev/plugins/formula/internal/notation"
	"github.com/threadrev/threadrev/sdk/units"
)

// factorial applies the exclamation mark that follows n, if one does.
func (p *Parser) factorial(n *Node) *Node {
	if n == nil || !p.tokens.IsFactorial(p.pos) {
		return n
	}
	p.pos++
	return &Node{Kind: Call, Func: "!", Args: []*Node{n}, Start: n.Start, End: p.peek(-1).End}
}

// choices returns the number of ways to choose k things of n.
func choices(n, k *Node) *Node {
	factorial := func(how Join, of *Node) *Node { return &Node{Kind: Call, Join: how, Func: "!", Args: []*Node{of}} }
	return join(Product, factorial(Times, n), factorial(Over, k), factorial(Over, Combine(Sum, Minus, n, k)))
}

// Combine returns the sum or the product of two nodes, which it leaves as they are.
func Combine(kind Kind, how Join, a, b *Node) *Node {
	first, second := *a, *b
	first.Join, first.Bracketed, second.Join, second.Bracketed = Plus, true, how, true
	if kind == Product {
		first.Join = Times
	}
	return &Node{Kind: kind, Args: []*Node{&first, &second}, Bracketed: true, Start: min(a.Start, b.Start), End: max(a.End, b.End)}
}

// Constant adds a number that the text does not print, at the place of a node, and returns its leaf.
func (e *Expr) Constant(value float64, at *Node) *Node {
	f := units.Figure{Value: value, Unit: units.One(), Start: at.Start, NumberEnd: at.End, End: at.End}
	e.Operands = append(e.Operands, Operand{Figure: Figure{Figure: f}, Constant: true})
	return &Node{Operand: len(e.Operands) - 1, Start: at.Start, End: at.End}
}

// mostTerms bounds the terms of a sum or a product over an index, times the operands of each.
const mostTerms = 2000

// series writes out a sum or a product over an index. The lexer has put the index and its limits after the sign.
func (p *Parser) series() *Node {
	sign, index, first, last := p.peek(0), p.peek(1), p.peek(2), p.peek(3)
	isWhole := func(t *notation.Token) bool { return t.Kind == notation.Number && t.Literal.Step == 1 }
	if !index.IsName() || !isWhole(first) || !isWhole(last) {
		return nil
	}
	p.pos += 4
	before := len(p.expr.Operands)
	term, terms := p.nested(p.product), last.Literal.Value-first.Literal.Value+1
	size := 0.0
	if term != nil {
		term.Walk(func(*Node) { size++ })
	}
	if term == nil || terms < 2 || terms*size > mostTerms {
		return nil
	}
	indexed := map[int]bool{}
	for i := before; i < len(p.expr.Operands); i++ {
		if o := &p.expr.Operands[i]; o.Name == index.Text {
			o.Name, o.Worded, o.Constant, indexed[i] = "", false, true, true
		}
	}
	all, how := &Node{Kind: Sum, Bracketed: true, Start: sign.Start, End: term.End}, Plus
	if sign.Is("∏") {
		all.Kind, how = Product, Times
	}
	for k := range int(terms) {
		next := p.at(term, indexed, first.Literal.Value+float64(k))
		next.Join, next.Bracketed, all.Args = how, true, append(all.Args, next)
	}
	return all
}

// at returns a copy of n in which some operands have a value.
func (p *Parser) at(n *Node, operands map[int]bool, value float64) *Node {
	c := *n
	if c.Args = nil; n.Kind == Leaf && operands[n.Operand] {
		c.Operand = p.expr.Constant(value, n).Operand
	}
	for _, arg := range n.Args {
		c.Args = append(c.Args, p.at(arg, operands, value))
	}
	return &c
}
