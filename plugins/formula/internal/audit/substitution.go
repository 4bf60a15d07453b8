package audit

import (
	"slices"
	"unicode/utf8"

	"github.com/threadrev/threadrev/plugins/formula/internal/chain"
	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
)

// noteSubstitutions goes through the numbers that a working puts in for symbols without repeating any
// statement. Each gives its symbol a value, which is a conflict if the symbol has another.
func (p *page) noteSubstitutions(d *draft, a *attempt) {
	e := a.claim.Expr
	formula := p.formulaOf(d.workings, e)
	if formula == nil {
		return
	}
	stands := align(formula, e)
	for i, symbol := range stands {
		used := a.links[i].from
		if symbol == nil || symbol.Name == "" || !a.links[i].isOwn(&e.Operands[i]) {
			continue
		}
		defined := p.symbols[fold(symbol.Name)]
		if defined == nil {
			if len(a.links[i].or) == 0 {
				p.putIn[fold(symbol.Name)] = used
			}
			continue
		}
		o := &expr.Operand{Figure: *used.Figure} // without any unit that was supplied for it
		otherCase := d.Cues&(chain.Qualified|chain.Chosen) != 0 || defined.cues&chain.Qualified != 0 || p.isSetApart(p.sections[o.Block])
		if otherCase || defined.result != nil || a.uses(defined) {
			continue
		}
		if !isOtherValue(o, defined) || slices.ContainsFunc(a.links[i].or, isMeasureLike(defined)) {
			continue
		}
		gain := nearestPrefix(o, defined)
		if p.isSmallChange(o, defined, gain) || p.isInFormula(d, a, stands, defined) && p.isOnlyCase(d, o, defined) {
			if o.Bare() {
				used.implied = &impliedUnit{defined.Unit, gain, 0}
			}
			a.links[i].or = nil
			p.conflict(defined, used)
		}
	}
}

func isMeasureLike(q *quantity) func(*quantity) bool {
	return func(other *quantity) bool { return other.Unit.Dimension == q.Unit.Dimension && !q.Bare() }
}

// isSmallChange reports whether o is so near to the one value of a symbol that it is hardly another thing.
func (p *page) isSmallChange(o *expr.Operand, defined *quantity, gain float64) bool {
	return p.declared[fold(defined.Symbol)] == 1 && ratioOf(o.Value, defined.Value*gain) < 1.99 &&
		(utf8.RuneCountInString(defined.Symbol) > 2 || p.sections[defined.Block] == p.sections[o.Block])
}

// isInFormula reports whether the rest of a working shows that it takes its symbols from where defined is stated.
func (p *page) isInFormula(d *draft, a *attempt, stands []*expr.Operand, defined *quantity) bool {
	section, agreeing, others := p.sections[defined.Block], 0, 0
	for i, symbol := range stands {
		l, o := a.links[i], &a.claim.Expr.Operands[i]
		switch {
		case symbol == nil && l.from != nil, symbol != nil && l.isOwn(o) && isMeasureOf(&expr.Operand{Figure: *l.from.Figure}, defined):
			return false // the numbers may be in another order
		case symbol == nil || symbol.Name == "", p.symbols[fold(symbol.Name)] == nil: // which has no value to agree with
		case l.from == p.symbols[fold(symbol.Name)] && (l.from.result != nil || p.sections[l.from.Block] == section):
			agreeing++
		case p.symbols[fold(symbol.Name)] != defined:
			others++
		}
	}
	if section == p.sections[d.Block] {
		return agreeing > 0 || others == 0
	}
	return agreeing > 0 && p.declared[fold(defined.Symbol)] == 1 && (section.isAspect() || utf8.RuneCountInString(defined.Symbol) > 2)
}

// isOnlyCase reports whether nothing suggests that the working applies its formula to another case.
func (p *page) isOnlyCase(d *draft, o *expr.Operand, defined *quantity) bool {
	text := p.blocks[d.Block].Text
	if lead := words(text[min(d.Sentence, d.Quoted):d.Quoted]); len(lead) > 0 && slices.Contains([]string{"for", "at", "in", "on", "with"}, lead[0]) {
		return false
	}
	reused := slices.ContainsFunc(d.workings, func(s chain.Side) bool { return s.Expr.Symbolic() && p.formulaUses[p.formulaKey(&s)] > 1 })
	return !reused && !p.isIntroducedAsVariant(d.Block) && !p.isVariedSince(defined, &chain.Side{Block: o.Block, Start: o.Start})
}

// A formulaKey is the text of a formula, in the section that prints it.
type formulaKey struct {
	section *section
	text    string
}

func (p *page) formulaKey(s *chain.Side) formulaKey {
	return formulaKey{p.sections[s.Block], p.blocks[s.Block].Text[s.Start:s.End]}
}
