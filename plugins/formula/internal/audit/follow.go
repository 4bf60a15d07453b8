package audit

import (
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/chain"
	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/plugins/formula/internal/notation"
	"github.com/threadrev/threadrev/plugins/formula/internal/wire"
)

// A draft is a calculation as far as it has been read: a name and its workings.
type draft struct {
	chain.Chain
	workings []chain.Side
	resumed  bool // its name was repeated on a later line
	remote   bool // after other text
	ranOn    bool // it starts from the result of the working before it
}

// follow reads one chain from left to right.
func (p *page) follow(c *chain.Chain) {
	p.revealWorking(c)
	d := p.resume(c)
	if len(d.workings) == 0 && c.Form == chain.Equated && c.Stated() != nil {
		d.workings = p.spelledProduct(c)
	}
	var last *quantity // the figure just read
	opensWithFigure := len(d.workings) == 0 && c.Sides[0].Figure != nil
	if q := p.concluded; c.Continues && opensWithFigure && q != nil && c.Block-q.Block <= 1 {
		last, d.Label = q, q.Label
	}
	for i := range c.Sides {
		side := &c.Sides[i]
		switch {
		case side.Figure != nil && last != nil && last.result == nil && p.isAwaited(c, side):
			given := *side
			given.Relation = notation.Equals
			if q := p.conclude(p.awaiting, &given); q != nil {
				p.record(q)
			}
			p.awaiting = nil
		case side.Figure != nil && last != nil:
			p.restate(d, last, side)
		case side.Figure != nil:
			if last = p.conclude(d, side); last == nil && i == 0 {
				last = p.figures[p.at]
			} else if last == nil {
				last = p.newQuantity(&d.Chain, side.Figure)
			}
			if last.result == nil && i+1 < len(c.Sides) && c.Sides[i+1].Expr != nil {
				if side.Governed || c.Sides[i+1].Relation != chain.Bracket && endsInFigure(c.Sides[i+1:]) {
					last.Label = chain.Label{}
				} else {
					last = p.resultFirst(d, last, side, &c.Sides[i+1])
				}
			}
			p.record(last)
		case side.Relation != chain.Bracket && (last == nil || endsInFigure(c.Sides[i:])):
			if last != nil {
				d, last = &draft{Chain: d.Chain}, nil
			}
			d.workings = append(d.workings, *side)
		}
	}
	if c.Form == chain.Equated || c.Continues || len(d.workings) > 0 {
		p.last = nil
	}
	if p.concluded = nil; last != nil && last.result != nil {
		p.concluded = last
	}
	if last == nil && len(d.workings) > 0 {
		p.leaveOpen(d)
	}
}

// isAwaited reports whether a figure is what the last formula gives with the values just stated: "Using R = 4 Ω gives 3 A."
func (p *page) isAwaited(c *chain.Chain, side *chain.Side) bool {
	d := p.awaiting
	if d == nil || !c.Where || side.Relation != notation.Leads {
		return false
	}
	usesSymbol := func(e *expr.Expr) bool {
		return slices.ContainsFunc(e.Operands, func(o expr.Operand) bool { return o.Name == c.Symbol })
	}
	return c.Block-d.end() <= 1 && p.drafts[d.key()] == d && slices.ContainsFunc(p.senses(&d.workings[len(d.workings)-1]), usesSymbol)
}

func endsInFigure(sides []chain.Side) bool {
	return slices.ContainsFunc(sides, func(s chain.Side) bool { return s.Figure != nil && s.Relation != chain.Bracket })
}

// resume returns the draft that c carries on, or a new one.
func (p *page) resume(c *chain.Chain) *draft {
	if d := p.last; c.Continues && d != nil && c.Block-d.end() <= 1 {
		delete(p.drafts, d.key())
		return d
	}
	fresh := &draft{Chain: *c}
	d := p.drafts[fresh.key()]
	if d == nil || c.Form != chain.Equated {
		return fresh
	}
	if c.Where && c.Block == d.Block && c.Sentence == d.Sentence {
		return fresh
	}
	delete(p.drafts, d.key())
	between := p.blocks[min(d.end()+1, c.Block):c.Block]
	if len(between) > 12 || p.sections[d.Block] != p.sections[c.Block] || c.Cues&chain.Bound != 0 {
		return fresh
	}
	d.resumed, d.remote = true, d.remote || len(between) > 0
	d.Cues |= c.Cues
	for i := range between {
		d.Cues |= chain.CuesOf(between[i].Text) & (chain.Chosen | chain.Varied)
	}
	if c.Sides[0].Expr != nil {
		// A new working under the same name may be a new calculation, so only the formula carries over.
		d.workings = slices.DeleteFunc(d.workings, func(s chain.Side) bool { return !s.Expr.Symbolic() })
		d.Chain, d.resumed, d.remote = *c, false, false
	}
	return d
}

func (d *draft) key() string {
	if d.Symbol != "" {
		return fold(d.Symbol)
	}
	return d.Phrase
}

func (d *draft) end() int { return d.workings[len(d.workings)-1].Block }

// mostWorkings is how many workings of one calculation are searched for its formula, or kept for a later line.
const mostWorkings = 8

// leaveOpen keeps a calculation that has printed no result yet.
func (p *page) leaveOpen(d *draft) {
	d.workings = d.workings[max(0, len(d.workings)-mostWorkings):]
	p.last = d
	if d.key() == "" || d.Form != chain.Equated {
		return
	}
	p.drafts[d.key()], p.awaiting = d, d
	if last := d.workings[len(d.workings)-1]; d.Symbol != "" && d.Cues&chain.Bound == 0 && last.Relation != notation.Leads {
		delete(p.symbols, d.key())
		p.formulas[d.key()] = &formula{label: d.Label, side: last, version: -1}
		p.version++
	}
}

// line returns the place of a calculation that ends with printed.
func (p *page) line(d *draft, working, printed *chain.Side) wire.Place {
	start, end := working.Start, working.End
	if d.Block == working.Block {
		start = min(start, d.Quoted)
	}
	if printed.Block == working.Block {
		start, end = min(start, printed.Start), max(end, printed.End)
	}
	if text := p.blocks[working.Block].Text; strings.HasPrefix(text[end:], ")") && strings.Count(text[start:end], "(") > strings.Count(text[start:end], ")") {
		end++
	}
	return p.place(working.Block, start, end)
}
