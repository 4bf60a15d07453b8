package audit

import (
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/chain"
	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/sdk"
)

// nameChains gives the chains the names that stand outside their own sentences.
func (p *page) nameChains() {
	p.readGlossary()
	for i := range p.chains {
		c := &p.chains[i]
		if c.Form == chain.Unnamed {
			p.namePower(c)
		}
		takesName := c.Form == chain.Equated || c.Form == chain.Unnamed && len(c.Sides) >= 2
		if c.Phrase != "" || c.Continues || !takesName {
			continue
		}
		if name := p.glossary[glossaryKey{p.sections[c.Block], fold(c.Symbol)}]; name != "" {
			c.Phrase, c.Called = name, nil
		} else if name := p.leadInName(i); name != "" {
			c.Phrase, c.Called, c.Form = name, nil, max(c.Form, chain.Listed)
		}
	}
}

// A glossaryKey is a symbol in one section, since another may use it for something else.
type glossaryKey struct {
	section *section
	symbol  string
}

// readGlossary notes the symbols that a "where" clause, or the list after one, explains.
func (p *page) readGlossary() {
	const longestList = 12 // blocks
	until := -1
	for i := range p.blocks {
		b := &p.blocks[i]
		if b.Kind != sdk.Paragraph {
			continue
		}
		if len(b.Text) < 8 && opensWithWhere(b.Text) {
			until = i + longestList
		}
		text := b.Text
		if i > until {
			text = whereClause(text)
		}
		if strings.Contains(text, " the ") {
			p.recoverAt(i, 0, func() {
				p.reader.Glossary(text[:chain.PassageLength(text)], func(symbol, name string) { p.glossary[glossaryKey{p.sections[i], fold(symbol)}] = name })
			})
		}
	}
}

// whereClause returns text from the first "where" that a symbol may follow, or "".
func whereClause(text string) string {
	for from := 0; ; {
		at := strings.Index(text[from:], "here ")
		if at < 0 {
			return ""
		}
		at += from
		from = at + len("here ")
		next, _, _ := strings.Cut(text[from:], " ")
		isProse := next == "the" || next == "it" || next == "we"
		if at > 0 && text[at-1]|0x20 == 'w' && !isProse {
			return text[at-1:]
		}
	}
}

// namePower makes a statement of "M² = 1.3", where the power is the symbol because nothing gives M a value.
func (p *page) namePower(c *chain.Chain) {
	if len(c.Sides) != 2 || c.Sides[0].Expr == nil || c.Sides[1].Figure == nil || !isEquals(c.Sides[1].Relation) {
		return
	}
	power, text := c.Sides[0], p.blocks[c.Block].Text
	e := power.Expr
	raisesSymbol := e.Root.Kind == expr.Power && len(e.Operands) == 2 && e.Operands[0].Name != "" && e.Operands[1].Name == ""
	if !raisesSymbol || p.isStated(e.Operands[0].Name) {
		return
	}
	written := strings.NewReplacer("{", "", "}", "").Replace(text[power.Start:power.End])
	c.Label, c.Sides = chain.Label{Symbol: written, Written: written, Form: chain.Equated}, c.Sides[1:]
	c.TakeRemark(text)
}

// isStated reports whether any chain gives a symbol a value.
func (p *page) isStated(symbol string) bool {
	if p.given == nil {
		p.given = map[string]bool{}
		for i := range p.chains {
			p.given[fold(p.chains[i].Symbol)] = true
		}
	}
	return p.given[fold(symbol)]
}

// leadInName returns the name that the line above gives chain i, if that chain is all that stands under it.
func (p *page) leadInName(i int) string {
	const opening = " \t\n$\\[(" // what may open a display formula
	c := &p.chains[i]
	block, before := c.Block, p.blocks[c.Block].Text[:c.Start]
	lead := strings.TrimRight(before, opening)
	if lead == "" && block > 0 {
		block--
		lead = p.blocks[block].Text
	} else if gap := before[len(lead):]; !strings.Contains(gap, "\n") && !strings.Contains(gap, "$$") {
		return ""
	}
	leadHasChain := i > 0 && p.chains[i-1].Block >= block && block < c.Block
	if p.blocks[block].Kind != sdk.Paragraph || p.blocks[c.Block].Kind == sdk.Row || leadHasChain {
		return ""
	}
	name := chain.LeadIn(lead[strings.LastIndexByte(lead, '\n')+1:])
	if name == "" || p.isFollowedByAnother(i) {
		return ""
	}
	return name
}

// isFollowedByAnother reports whether a second bare formula comes straight after chain i. The line above then heads them both.
func (p *page) isFollowedByAnother(i int) bool {
	c := &p.chains[i]
	for _, next := range p.chains[i+1 : min(len(p.chains), i+mostWorkings)] {
		if next.Continues || next.Symbol != "" && next.Symbol == c.Symbol {
			c = &next
			continue
		}
		if next.Form != chain.Equated || next.Where || next.Block > c.Block+1 {
			return false
		}
		from := 0
		if next.Block == c.Block {
			from = min(c.Sides[len(c.Sides)-1].End, next.Start)
		}
		return next.Phrase == "" && !strings.Contains(p.blocks[next.Block].Text[from:next.Start], ":")
	}
	return false
}
