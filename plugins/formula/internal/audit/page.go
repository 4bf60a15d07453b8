package audit

import (
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/chain"
	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/plugins/formula/internal/notation"
	"github.com/threadrev/threadrev/plugins/formula/internal/table"
	"github.com/threadrev/threadrev/plugins/formula/internal/wire"
	"github.com/threadrev/threadrev/sdk"
	"github.com/threadrev/threadrev/sdk/units"
)

// A page is one document while it is being audited.
type page struct {
	*audit
	known
	doc        int
	blocks     []sdk.Block
	sections   []*section // of each block
	reader     chain.Reader
	parser     expr.Parser // knows the document's symbols
	covered    coverage
	listedFrom int // where its remarks start among the unchecked

	hasOneTitle bool                     // it opens with a heading, and no later one is of the first level
	markShown   bool                     // some number shows which decimal mark the document has
	units       map[float32]*expr.Figure // a figure with a unit for each number; nil if they differ in it
	percentages map[float64]bool         // the numbers that it states as such
	formulaUses map[formulaKey]int       // how many workings put numbers into each formula
	glossary    map[glossaryKey]string   // the words for symbols
	given       map[string]bool          // the symbols that have a chain, once isStated needs them

	chains  []chain.Chain
	figures []*quantity // what each chain states, if it opens with a figure
	tallies []table.Tally
	tables  map[int]*table.Grid // by their numbers
	limits  []limit
	at      int // the chain being checked
}

// A section is the text under one heading.
type section struct {
	title  string
	parent *section
	level  int
	start  int // the block after its heading

	part       *string // what partUnder has found
	hasSibling bool    // the heading before or after it reads as one of a series with it
}

func newPage(a *audit, doc int, blocks []sdk.Block) *page {
	p := &page{audit: a, known: newKnown(), doc: doc, blocks: unwrapped(blocks), covered: coverage{}, listedFrom: len(a.unchecked), units: map[float32]*expr.Figure{}, percentages: map[float64]bool{}}
	p.tables, p.formulaUses, p.glossary = map[int]*table.Grid{}, map[formulaKey]int{}, map[glossaryKey]string{}
	style, shown := units.DecimalMark(textsOf(blocks)...)
	p.reader.Lexer, p.markShown = notation.Lexer{Style: style, MaxDepth: a.maxDepth}, shown
	p.reader.Parser.MaxDepth = a.maxDepth
	p.parser = expr.Parser{MaxDepth: a.maxDepth, Split: p.split}

	p.sections = make([]*section, len(blocks))
	current := &section{}
	for i := range blocks {
		if b := &blocks[i]; b.Kind == sdk.Heading {
			var before *section
			for current.parent != nil && current.level >= b.Level {
				before, current = current, current.parent
			}
			if current = (&section{title: b.Text, parent: current, level: b.Level, start: i + 1}); areSiblings(before, current) {
				before.hasSibling, current.hasSibling = true, true
			}
			p.hasOneTitle = p.hasOneTitle && b.Level > 1 || i == 0
		}
		p.sections[i] = current
	}
	return p
}

// textsOf returns the text of the first few thousand blocks, which is plenty to tell a style from.
func textsOf(blocks []sdk.Block) []string {
	texts := make([]string, min(len(blocks), 4000))
	for i := range texts {
		texts[i] = blocks[i].Text
	}
	return texts
}

// read finds the chains and the tallies of the document.
func (p *page) read() {
	prose := 0
	for i := range p.blocks {
		if p.blocks[i].Kind != sdk.Row {
			prose++
		}
	}
	p.reader.Chains = make([]chain.Chain, 0, min(prose, 4096)) // chains are large, so growing the list is slow
	for start, end := 0, 1; start < len(p.blocks); start, end = end, end+1 {
		b := &p.blocks[start]
		for end < len(p.blocks) && b.Kind == sdk.Row && p.blocks[end].Kind == sdk.Row && p.blocks[end].Table == b.Table {
			end++
		}
		p.recoverAt(start, 0, func() {
			if b.Kind == sdk.Row {
				grid, tallies := table.Read(&p.reader, p.blocks, start, end)
				p.tables[b.Table], p.tallies = grid, append(p.tallies, tallies...)
			} else if notation.HasDigit(b.Text) || strings.ContainsAny(b.Text, "=≈") {
				p.reader.Read(start, b.Text, 0, len(b.Text))
			}
		})
	}
	p.chains = p.reader.Chains
	p.nameChains()
	p.tallies = slices.Concat(p.tallies, table.Lists(p.chains, p.blocks, p.tallies), table.Ratios(p.chains, p.blocks))
	slices.SortStableFunc(p.tallies, func(a, b table.Tally) int { return a.Printed.Block - b.Printed.Block })
	for _, fault := range table.Faults(p.blocks) {
		fault.At.Doc = p.doc
		p.faults = append(p.faults, fault)
	}
	p.figures, p.recent = make([]*quantity, len(p.chains)), make([]*quantity, 0, len(p.chains))
	p.placed, p.values = make(map[[2]int]*quantity, len(p.chains)), make(map[float32][]*quantity, len(p.chains)/4)
	for i := range p.chains {
		c := &p.chains[i]
		for _, key := range keys(&c.Label) {
			if key != "" {
				p.declared[key]++
			}
		}
		if first := &c.Sides[0]; first.Expr != nil && len(c.Sides) > 1 && first.Expr.Symbolic() {
			p.formulaUses[p.formulaKey(first)]++
		}
		if f := c.Sides[0].Figure; f != nil {
			p.figures[i] = p.newQuantity(c, f)
			p.noteUnit(f)
		}
	}
}

// check judges the chains and the tallies in the order that a reader meets them.
func (p *page) check() {
	tallies := p.tallies
	tallyUpTo := func(block int) {
		for ; len(tallies) > 0 && tallies[0].Printed.Block < block; tallies = tallies[1:] {
			p.recoverAt(tallies[0].Printed.Block, 0, func() { p.tally(&tallies[0]) })
		}
	}
	for p.at = range p.chains {
		c := &p.chains[p.at]
		tallyUpTo(c.Block)
		p.recoverAt(c.Block, c.Start, func() { p.follow(c) })
	}
	tallyUpTo(len(p.blocks))
	p.listTheRest()
}

func (p *page) place(block, start, end int) wire.Place {
	return wire.Place{Doc: p.doc, Block: block, Start: start, End: end}
}
