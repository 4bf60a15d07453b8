package audit

import (
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/chain"
	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/plugins/formula/internal/judge"
	"github.com/threadrev/threadrev/plugins/formula/internal/notation"
	"github.com/threadrev/threadrev/sdk"
)

// senses returns the ways to read a working now that the symbols are known:
// the C of "3C" as coulombs, and as a symbol.
func (p *page) senses(side *chain.Side) []*expr.Expr {
	if !slices.ContainsFunc(side.Tokens, func(t notation.Token) bool { return t.IsName() && p.split(notation.Common(&t)) != nil }) {
		return []*expr.Expr{side.Expr}
	}
	var senses []*expr.Expr
	if !side.Expr.Symbolic() {
		senses = append(senses, side.Expr)
	}
	for _, prefer := range [...]bool{false, true} {
		p.parser.PreferSymbols = prefer
		if e, n := p.parser.Parse(side.Tokens); n == len(side.Tokens) && e.Symbolic() {
			e.Place(side.Block)
			senses = append(senses, e)
		}
	}
	return senses
}

// bySymbols judges the last working whose symbols all have values.
func (p *page) bySymbols(d *draft, printed *chain.Side) *attempt {
	for i := len(d.workings) - 1; i >= 0; i-- {
		a := p.try(d, &d.workings[i], printed)
		if a == nil || a.claim.Expr.Root.Kind == expr.Leaf {
			continue
		}
		if a.grade() < judge.Loose {
			p.weighSymbols(d, a, printed)
		}
		return a
	}
	return nil
}

// weighSymbols looks for a reason why a result need not follow from the stated values.
func (p *page) weighSymbols(d *draft, a *attempt, printed *chain.Side) {
	for i, l := range a.links {
		if l.from == nil || a.claim.Expr.Operands[i].Name == "" {
			continue
		}
		for _, rival := range p.rivals(l.from, printed.Block) {
			if a.substitute(i, rival) {
				return
			}
			if rival.Block == printed.Block && rival.Start >= d.Sentence && !a.uses(rival) {
				a.doubt = otherValues
			}
		}
		if p.sections[l.from.Block] != p.sections[printed.Block] && p.declared[fold(a.claim.Expr.Operands[i].Name)] > 1 || p.isVariedSince(l.from, printed) {
			a.doubt = otherValues
		}
	}
	switch {
	case d.Cues&(chain.Varied|chain.Program) != 0:
		a.doubt = described
	case d.Cues&chain.Wished != 0 && d.Form != chain.Equated && printed.Figure.Digits() < 3, d.resumed && d.Cues&chain.Wished != 0:
		a.doubt = mayBeWished
	case !a.finding.Typed && !a.claim.Near(a.finding.Computed, 3) && (d.Name() == "" || d.Form != chain.Equated):
		a.doubt = unrelated
	}
}

// isVariedSince reports whether words between q and a result, and near the result, speak of a change.
func (p *page) isVariedSince(q *quantity, printed *chain.Side) bool {
	for block := max(q.Block, printed.Block-1); block <= printed.Block; block++ {
		text := p.blocks[block].Text
		if block == printed.Block {
			text = text[:printed.Start]
		}
		if block == q.Block {
			text = text[min(q.End, len(text)):]
		}
		if chain.CuesOf(text[max(0, len(text)-400):])&chain.Varied != 0 {
			return true
		}
	}
	return false
}

// rivals returns the figures of q's kind that prose near block mentions, which a formula may use in its place.
func (p *page) rivals(q *quantity, block int) []*quantity {
	var rivals []*quantity
	for i := max(0, p.at-8); i < min(len(p.figures), p.at+6); i++ {
		f := p.figures[i]
		if f == nil || f.Symbol != "" || f.Bare() || !f.differs(q) {
			continue
		}
		alike := !q.Bare() && f.Unit.Dimension == q.Unit.Dimension
		nearby := f.Block >= max(q.Block, block-2) && f.Block <= block && (f.Block == block || f.Block > q.Block)
		picked := q.result != nil && f.Block == q.Block && f.Start > q.Start && ratioOf(f.SI(), q.SI()) < 1.25 // = 480, so 470 Ω
		standsIn := picked && (alike || q.Bare())
		if alike && nearby || standsIn {
			rivals = append(rivals, f)
		}
	}
	return rivals
}

// substitute gives the symbol of operand i the value of q, if the result then holds.
func (a *attempt) substitute(i int, q *quantity) bool {
	claim, links := a.claim, slices.Clone(a.links)
	claim.Expr = claim.Expr.Clone()
	for j := range links {
		if links[j].from == a.links[i].from {
			links[j] = fill(&claim.Expr.Operands[j], q)
		}
	}
	f := judge.Judge(claim)
	if f.Grade == judge.Agrees {
		a.claim, a.links, a.finding = claim, links, f
	}
	return f.Grade == judge.Agrees
}

// fill gives a symbol the value of q.
func fill(o *expr.Operand, q *quantity) link {
	at := o.Figure
	o.Figure = *q.Figure
	o.Block, o.Start, o.End = at.Block, at.Start, at.End
	o.Spread = expr.Spread{Carried: q.rounding()}
	return link{from: q, gain: 1, by: sdk.ByName}
}

// lookUp returns the value that a symbol has in the current chain, or nil.
func (p *page) lookUp(symbol string, depth int) *quantity {
	key := fold(symbol)
	if p.declared[key] == 0 {
		return nil
	}
	c, known := &p.chains[p.at], p.symbols[key]
	if known != nil && known.Block == c.Block && known.Start >= c.Sentence {
		return known
	}
	if later, where := p.definedLater(key); where || known == nil && p.formulas[key] == nil {
		return later
	}
	if f := p.formulas[key]; f != nil {
		return p.evaluate(f, depth)
	}
	return known
}

// definedLater finds a value just after the current chain, and reports whether a "where" clause gives it.
func (p *page) definedLater(key string) (q *quantity, where bool) {
	const reach = 16
	c := &p.chains[p.at]
	for i := p.at + 1; i < min(len(p.chains), p.at+reach); i++ {
		next := &p.chains[i]
		if p.sections[next.Block] != p.sections[c.Block] || next.Block > c.Block+reach {
			break
		}
		if q = p.figures[i]; q == nil {
			break
		}
		if q.Symbol != "" && fold(q.Symbol) == key && q.Form >= chain.Prose {
			same := next.Block == c.Block && next.Sentence == c.Sentence
			inClause := same && next.Where || opensWithWhere(p.blocks[next.Block].Text[next.Sentence:])
			inList := next.Block > c.Block+1 && opensWithWhere(p.blocks[c.Block+1].Text)
			return q, inClause || inList
		}
	}
	return nil, false
}

func opensWithWhere(text string) bool { return len(text) >= 5 && strings.EqualFold(text[:5], "where") }
