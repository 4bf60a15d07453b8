package audit

import (
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/chain"
	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/plugins/formula/internal/notation"
	"github.com/threadrev/threadrev/plugins/formula/internal/table"
	"github.com/threadrev/threadrev/plugins/formula/internal/wire"
	"github.com/threadrev/threadrev/sdk/units"
)

// A page is one document while it is being audited.
type page struct {
	*audit
	ledger
	doc      int
	blocks   []wire.Block
	sections []*section // of each block
	reader   chain.Reader
	parser   expr.Parser // knows the document's symbols

	chains  []chain.Chain
	figures []*quantity // what each chain states, if it opens with a figure
	tallies []table.Tally
	at      int // the chain being checked
}

// A section is the text under one heading.
type section struct {
	title  string
	parent *section
	level  int
}

func newPage(a *audit, doc int, blocks []wire.Block) *page {
	p := &page{audit: a, ledger: newLedger(), doc: doc, blocks: blocks}
	p.reader.Lexer = notation.Lexer{Style: styleOf(blocks), MaxDepth: a.maxDepth}
	p.reader.Parser.MaxDepth = a.maxDepth
	p.parser = expr.Parser{MaxDepth: a.maxDepth, Split: p.split}

	p.sections = make([]*section, len(blocks))
	current := &section{}
	for i := range blocks {
		if b := &blocks[i]; b.Kind == wire.Heading {
			for current.parent != nil && current.level >= b.Level {
				current = current.parent
			}
			current = &section{title: b.Text, parent: current, level: b.Level}
		}
		p.sections[i] = current
	}
	return p
}

// styleOf tells the decimal mark from the first few thousand blocks, which is plenty.
func styleOf(blocks []wire.Block) units.Style {
	texts := make([]string, min(len(blocks), 4000))
	for i := range texts {
		texts[i] = blocks[i].Text
	}
	return units.DetectStyle(texts...)
}

// read finds the chains and the tallies of the document.
func (p *page) read() {
	for i := 0; i < len(p.blocks); i++ {
		b := &p.blocks[i]
		if b.Kind != wire.Row {
			if notation.HasDigit(b.Text) || strings.ContainsAny(b.Text, "=≈") {
				p.reader.Read(i, b.Text, 0, len(b.Text))
			}
			continue
		}
		end := i + 1
		for end < len(p.blocks) && p.blocks[end].Kind == wire.Row && p.blocks[end].Table == b.Table {
			end++
		}
		p.tallies = append(p.tallies, table.Read(&p.reader, p.blocks, i, end)...)
		i = end - 1
	}
	p.chains = p.reader.Chains
	p.tallies = append(p.tallies, table.Lists(p.chains, p.blocks)...)
	slices.SortStableFunc(p.tallies, func(a, b table.Tally) int { return a.Printed.Block - b.Printed.Block })
	for _, fault := range table.Faults(p.blocks) {
		fault.At.Doc = p.doc
		p.report.Faults = append(p.report.Faults, fault)
	}
	p.figures = make([]*quantity, len(p.chains))
	for i := range p.chains {
		c := &p.chains[i]
		for _, key := range keys(&c.Label) {
			if key != "" {
				p.declared[key]++
			}
		}
		if f := c.Sides[0].Figure; f != nil {
			p.figures[i] = p.newQuantity(c, f)
		}
	}
}

// check judges the chains and the tallies in the order that a reader meets them.
func (p *page) check() {
	tallies := p.tallies
	for p.at = range p.chains {
		c := &p.chains[p.at]
		for ; len(tallies) > 0 && tallies[0].Printed.Block < c.Block; tallies = tallies[1:] {
			p.tally(&tallies[0])
		}
		p.follow(c)
	}
	for i := range tallies {
		p.tally(&tallies[i])
	}
}

func (p *page) place(block, start, end int) wire.Place {
	return wire.Place{Doc: p.doc, Block: block, Start: start, End: end}
}

func (p *page) skip(at wire.Place, reason string) {
	p.report.Unchecked = append(p.report.Unchecked, wire.Remark{At: at, Reason: reason})
}
