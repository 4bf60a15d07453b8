package syntax

import (
	"strconv"
	"strings"
)

var errorNames = [...]string{
	"#REF!", "#N/A", "#DIV/0!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!", "#GETTING_DATA",
}

func (p *Parser) operand() *Node {
	switch p.peek() {
	case '(':
		return p.bracketed()
	case '{':
		return p.array()
	case '"':
		return p.node(Node{Kind: Text, Text: p.quoted('"')})
	case '#':
		return p.errorName()
	case '\'':
		sheets := p.quoted('\'')
		p.expect('!')
		return p.onSheets(sheets)
	case '[':
		return p.fileOrTable()
	}
	if ref, ok := p.cells(); ok {
		return p.reference(ref)
	}
	if sheets, ok := p.sheets(); ok {
		return p.onSheets(sheets)
	}
	if c := p.peek(); isDigit(c) || c == '.' {
		return p.number()
	}
	return p.named()
}

// bracketed reads an expression in brackets, where a comma unites ranges.
func (p *Parser) bracketed() *Node {
	p.expect('(')
	n := p.expression(0)
	for p.take(',') {
		n = p.node(Node{Kind: Binary, Op: Union}, n, p.expression(0))
	}
	p.expect(')')
	n.Bracketed = true
	return n
}

func (p *Parser) number() *Node {
	start := p.at
	for isDigit(p.peek()) || p.peek() == '.' {
		p.at++
	}
	if p.take('E') || p.take('e') {
		_ = p.take('+') || p.take('-')
		p.digits()
	}
	number, err := strconv.ParseFloat(p.text[start:p.at], 64)
	if err != nil {
		return p.fail()
	}
	return p.node(Node{Kind: Number, Number: number})
}

func (p *Parser) errorName() *Node {
	for _, name := range errorNames {
		if p.takeWord(name) {
			p.cells() // A reference to a deleted sheet keeps its cells: #REF!A1.
			return p.node(Node{Kind: Error, Text: name})
		}
	}
	return p.fail()
}

// named reads whatever starts with a name.
func (p *Parser) named() *Node {
	name := strings.ToUpper(p.word())
	switch {
	case name == "":
		return p.fail()
	case p.peek() == '(':
		return p.call(name)
	case p.peek() == '[':
		return p.table(name)
	case name == "TRUE":
		return p.node(Node{Kind: Logical, Number: 1})
	case name == "FALSE":
		return p.node(Node{Kind: Logical})
	}
	return p.node(Node{Kind: Name, Name: name})
}

func (p *Parser) call(name string) *Node {
	name = strings.TrimPrefix(strings.TrimPrefix(name, "_XLFN."), "_XLWS.")
	first := len(p.pending)
	p.arguments()
	if name == "LAMBDA" && p.peek() == '(' {
		p.arguments()
	}
	return p.close(Node{Kind: Call, Name: name}, first)
}

func (p *Parser) arguments() {
	p.expect('(')
	if p.skipSpace(); p.take(')') {
		return
	}
	for more := true; more; more = p.take(',') {
		var arg *Node
		if p.skipSpace(); p.peek() == ',' || p.peek() == ')' {
			arg = p.node(Node{Kind: Missing})
		} else {
			arg = p.expression(0)
		}
		p.pending = append(p.pending, arg)
	}
	p.expect(')')
}

// close makes a node of the pending arguments from first on.
func (p *Parser) close(n Node, first int) *Node {
	args := p.pending[first:]
	p.pending = p.pending[:first]
	return p.node(n, args...)
}

func (p *Parser) array() *Node {
	p.expect('{')
	first, columns := len(p.pending), 0
	for more := true; more; more = p.take(';') {
		count := 0
		for more := true; more; more = p.take(',') {
			element := p.constant()
			p.pending = append(p.pending, element)
			count++
		}
		if columns != 0 && count != columns {
			p.stop()
		}
		columns = count
	}
	p.expect('}')
	return p.close(Node{Kind: Array, Number: float64(columns)}, first)
}

func (p *Parser) constant() *Node {
	n := p.signed()
	if n.Op == Negate && n.Args[0].Kind == Number {
		n = n.Args[0]
		n.Number = -n.Number
	}
	if n.Kind > Error {
		return p.fail()
	}
	return n
}
