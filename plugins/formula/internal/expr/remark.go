package expr

import "github.com/threadrev/threadrev/plugins/formula/internal/notation"

const (
	longestLabel  = 4  // words, as in "96 cells in series"
	longestRemark = 24 // tokens
)

// skipLabel passes over the words between a figure and the next operator.
func (p *Parser) skipLabel(f *Figure) {
	n := 0
	describes := func(t *notation.Token) bool { return p.isAbbreviation(t) && (!f.Bare() || t.IsAny("DoD", "SoC", "PF")) }
	for t := p.peek(0); n < longestLabel && (p.isLabel(t, n) || describes(t)); t = p.peek(n) {
		n++
	}
	switch next := p.peek(n); {
	case n == 0:
	case next.Kind == notation.End, next.Kind == notation.Open && next.Spaced, next.Kind == notation.Operator && !next.Is("^"):
		twoWords := n == 2 && len(p.peek(0).Text) > 2 && len(p.peek(1).Text) > 3
		if u, ok := lookup(p.peek(1).Text); ok && twoWords && f.Bare() && !IsCalendar(u) {
			f.Unit, f.End = u, p.peek(1).End // 4.5 sun hours
		}
		p.pos, f.Labelled = p.pos+n, true
		// A longer phrase may be what the operator applies to: "in 2020 the load × 2".
		p.expr.Doubtful = p.expr.Doubtful || n > 1 && next.Kind == notation.Operator && p.peek(-n).Is("the")
	}
}

func (p *Parser) isLabel(t *notation.Token, ahead int) bool {
	if t.Kind != notation.Word || p.PreferSymbols && p.known(t.Text) {
		return false
	}
	if notation.IsFunction(t.Text) {
		return isAlsoEnglish(t.Text) && (p.peek(ahead+1).Kind != notation.Open || p.peek(ahead+1).Spaced)
	}
	switch t.Text {
	case "and", "or", "so", "then", "but", "which", "while", "thus", "hence", "giving", "because", "since", "where", "is", "if":
		return false
	}
	return true
}

// isAbbreviation reports whether a symbol after a unit only describes it, as DC and DoD do.
func (p *Parser) isAbbreviation(t *notation.Token) bool {
	last := len(t.Text) - 1
	if t.Kind != notation.Symbol || !t.Spaced || last < 1 {
		return false
	}
	unmarked := t.End-t.Start == len(t.Text) // V_DC is longer than its token
	return unmarked && 'A' <= t.Text[last] && t.Text[last] <= 'Z' && !p.known(t.Text)
}

// skipRemarks passes over brackets that hold words: "9.5 W (12 V fans)".
func (p *Parser) skipRemarks() {
	for p.atRemark() {
		p.pos += p.peek(0).Span + 1
	}
}

func (p *Parser) atRemark() bool {
	open := p.peek(0)
	short := 2 <= open.Span && open.Span <= longestRemark && p.pos+open.Span < len(p.tokens)
	if open.Kind != notation.Open || open.Is("{") || !short {
		return false
	}
	if !open.Spaced && p.peek(1).Kind == notation.Number && (p.peek(-1).Kind == notation.Number || p.peek(-1).Kind == notation.Close) {
		return false // 1.2(85 bolts)
	}
	alone := open.Span == 2 // the bracket holds one token
	words, arithmetic := false, false
	for i := 1; i < open.Span; i++ {
		switch t := p.peek(i); t.Kind {
		case notation.Word:
			_, unit := lookup(t.Text)
			ofFigure := unit && (p.peek(i-1).Kind == notation.Number || p.peek(i-1).Is("/"))
			words = words || alone || !notation.IsFunction(t.Text) && !ofFigure
		case notation.Symbol:
			if alone && open.Spaced && p.peek(-1).Kind != notation.Close {
				words = !p.known(t.Text) && !t.Is("π")
			}
		case notation.Operator:
			arithmetic = true
		case notation.Punct, notation.Opaque, notation.Relation:
			return open.Spaced
		default:
		}
	}
	factor := alone && !open.Spaced && p.known(p.peek(1).Text) // 2(width)
	return words && !arithmetic && !factor
}

// bracketJoin guesses what a bracket does to the operand before it. Touching
// brackets multiply; after a space and a unit, "0.35 W (3.3 V)", it is a remark.
func (p *Parser) bracketJoin(previous *Node) Join {
	open := p.peek(0)
	if !open.Spaced || open.Is("{") || previous.Kind != Leaf || previous.Bracketed {
		return Beside
	}
	o := &p.expr.Operands[previous.Operand]
	if o.Name != "" || o.Constant || o.Unit.Dimension.IsZero() && !o.Labelled {
		return Apart
	}
	if one := p.peek(1); one.Text == "1" && p.peek(2).Kind == notation.Operator {
		return Apart // 5 V (1 + R1/R2)
	}
	return Aside
}
