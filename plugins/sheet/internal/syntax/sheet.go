package syntax

import "strings"

// sheets reads the Sheet1! or Sheet1:Sheet3! that may start a reference.
func (p *Parser) sheets() (string, bool) {
	start := p.at
	if p.word() != "" && (!p.take(':') || p.word() != "") && p.take('!') {
		return p.text[start : p.at-1], true
	}
	p.at = start
	return "", false
}

// onSheets reads what follows the exclamation mark.
func (p *Parser) onSheets(sheets string) *Node {
	first, last, _ := strings.Cut(sheets, ":")
	var n *Node
	if ref, ok := p.cells(); ok {
		ref.Sheet, ref.LastSheet = first, last
		n = p.reference(ref)
	} else if p.peek() == '#' {
		n = p.errorName()
	} else if n = p.named(); n.Kind == Name {
		n.Ref = &p.refs.add(Ref{Sheet: first})[0]
	}
	// No sheet's name has a square bracket. [0] is the file itself.
	if strings.Contains(sheets, "[") {
		return p.node(Node{Kind: External})
	}
	return n
}

// fileOrTable reads [1]Sheet1!A1 or [1]!Name, which are in another file, or else a table's [Column].
func (p *Parser) fileOrTable() *Node {
	start := p.at
	if length := strings.IndexByte(p.text[start:], ']'); length > 0 {
		p.at += length + 1
		if _, ok := p.sheets(); ok || p.take('!') {
			if file := p.text[start : p.at-1]; file != "[0]" {
				return p.onSheets(file)
			}
			return p.named()
		}
	}
	p.at = start
	return p.table("")
}

func (p *Parser) reference(ref Ref) *Node {
	n := p.node(Node{Kind: Reference, Ref: &p.refs.add(ref)[0]})
	if p.take('#') {
		return p.node(Node{Kind: Call, Name: "ANCHORARRAY"}, n)
	}
	return n
}
