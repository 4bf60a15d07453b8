package syntax

import "strings"

// A Part is what a structured reference takes from a table.
type Part struct {
	Bands       Bands
	First, Last string // Its columns. They are empty if it takes all.
}

// Bands is a set of a table's kinds of row.
type Bands uint8

// The kinds of row.
const (
	Headers Bands = 1 << iota
	Data
	Totals
	ThisRow
)

var bands = map[string]Bands{
	"#ALL": Headers | Data | Totals, "#HEADERS": Headers, "#DATA": Data, "#TOTALS": Totals, "#THIS ROW": ThisRow,
}

// table reads [Column], [@Column], [#All] or [[#Data],[First]:[Last]].
func (p *Parser) table(name string) *Node {
	part := new(Part)
	p.expect('[')
	if p.take('@') {
		part.Bands = ThisRow
	}
	if strings.HasPrefix(strings.TrimLeft(p.text[p.at:], " "), "[") {
		for more := true; more; more = p.take(',') || p.take(':') {
			p.skipSpace()
			p.expect('[')
			p.specifier(part)
			p.skipSpace()
		}
		p.expect(']')
	} else {
		p.specifier(part)
	}
	if part.Bands == 0 {
		part.Bands = Data
	}
	return p.node(Node{Kind: Table, Name: name, Part: part})
}

// specifier reads a band or a column, and the bracket after it. An apostrophe escapes a character.
func (p *Parser) specifier(part *Part) {
	isBand := p.peek() == '#'
	var text []byte
	for ; p.peek() != ']' && p.at < len(p.text); p.at++ {
		p.take('\'')
		text = append(text, p.peek())
	}
	p.expect(']')
	switch name := strings.ToUpper(string(text)); {
	case isBand && bands[name] == 0:
		p.stop()
	case isBand:
		part.Bands |= bands[name]
	case part.First == "":
		part.First, part.Last = name, name
	default:
		part.Last = name
	}
}
