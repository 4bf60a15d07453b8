package syntax

import "errors"

const (
	maxLength  = 1 << 14 // twice what Excel allows
	maxNesting = 256
)

// ErrUnreadable is the error for a formula that is malformed, too long or nested too deeply.
var ErrUnreadable = errors.New("the formula cannot be read")

// A Parser parses formulas into memory that it reuses. Its zero value is ready.
type Parser struct {
	scanner

	column, row int
	nesting     int
	pending     []*Node // the arguments of the calls that are open

	nodes slab[Node]
	args  slab[*Node]
	refs  slab[Ref]
}

// Parse reads a formula, without its equals sign, that stands in the given cell.
// The next call overwrites the tree, unless [Parser.Keep] comes first.
func (p *Parser) Parse(formula string, column, row int) (*Node, error) {
	if len(formula) > maxLength {
		return nil, ErrUnreadable
	}
	p.scanner, p.column, p.row = scanner{text: formula}, column, row
	p.nodes.rewind()
	p.args.rewind()
	p.refs.rewind()
	root := p.expression(0)
	if p.skipSpace(); p.failed || p.at < len(p.text) {
		return nil, ErrUnreadable
	}
	return root, nil
}

// Keep makes the last tree permanent.
func (p *Parser) Keep() {
	p.nodes.keep()
	p.args.keep()
	p.refs.keep()
}

var infixes = [...]struct {
	sign       string
	op         Op
	precedence int
}{
	{"+", Add, 3}, {"-", Subtract, 3}, {"*", Multiply, 4}, {"/", Divide, 4}, {"^", Power, 5}, {"&", Join, 2},
	{"<>", NotEqual, 1}, {"<=", LessOrEqual, 1}, {">=", GreaterOrEqual, 1},
	{"=", Equal, 1}, {"<", Less, 1}, {">", Greater, 1},
}

// expression reads operators that bind tighter than floor. All of them group to the left, even ^.
func (p *Parser) expression(floor int) *Node {
	left := p.signed()
	for p.skipSpace(); p.take('%'); p.skipSpace() {
		left = p.node(Node{Kind: Percent}, left)
	}
	for {
		op, precedence := p.infix(floor)
		if op == 0 {
			return left
		}
		left = p.node(Node{Kind: Binary, Op: op}, left, p.expression(precedence))
	}
}

func (p *Parser) infix(floor int) (op Op, precedence int) {
	next := p.peek()
	for i := range infixes {
		if in := &infixes[i]; in.sign[0] == next && in.precedence > floor && p.takeWord(in.sign) {
			return in.op, in.precedence
		}
	}
	return 0, 0
}

// signed reads an operand with its signs, which bind tighter than ^ does: -2^2 is 4.
func (p *Parser) signed() (n *Node) {
	p.nesting++
	switch p.skipSpace(); {
	case p.nesting > maxNesting:
		n = p.fail()
	case p.take('-'):
		n = p.node(Node{Kind: Unary, Op: Negate}, p.signed())
	case p.take('+'):
		n = p.node(Node{Kind: Unary, Op: Plus}, p.signed())
	case p.take('@'):
		n = p.node(Node{Kind: Call, Name: "SINGLE"}, p.signed())
	default:
		n = p.intersection()
	}
	p.nesting--
	return n
}

func (p *Parser) intersection() *Node {
	left := p.span()
	for p.skipSpace() && mayBeCells(left) && startsCells(p.peek()) {
		left = p.node(Node{Kind: Binary, Op: Intersection}, left, p.span())
	}
	return left
}

func (p *Parser) span() *Node {
	left := p.operand()
	for p.take(':') {
		left = p.node(Node{Kind: Binary, Op: Range}, left, p.operand())
	}
	return left
}

func mayBeCells(n *Node) bool {
	return Error <= n.Kind && n.Kind <= Call || n.Op >= Range
}

func startsCells(c byte) bool { return inWord(c) || c == '$' || c == '\'' || c == '(' }

// node copies a node and its arguments into the parser's memory.
func (p *Parser) node(n Node, args ...*Node) *Node {
	if len(args) > 0 {
		n.Args = p.args.add(args...)
	}
	return &p.nodes.add(n)[0]
}

// fail skips the rest of the formula, so that every loop ends, and returns a placeholder.
func (p *Parser) fail() *Node {
	p.stop()
	return p.node(Node{})
}
