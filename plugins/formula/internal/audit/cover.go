package audit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/chain"
	"github.com/threadrev/threadrev/plugins/formula/internal/wire"
	"github.com/threadrev/threadrev/sdk"
)

// A coverage marks, by block and byte, the text that has been checked or listed.
// Whatever looks like a working and is not marked in the end is listed too, so
// no other part of the audit can lose one.
type coverage map[int][]bool

func (p *page) cover(at wire.Place) {
	marks := p.covered[at.Block]
	if marks == nil {
		marks = make([]bool, len(p.blocks[at.Block].Text)+1)
		p.covered[at.Block] = marks
	}
	for i := at.Start; i < at.End; i++ {
		marks[i] = true
	}
}

func (p *page) coverSides(sides ...chain.Side) {
	for i := range sides {
		p.cover(p.place(sides[i].Block, sides[i].Start, sides[i].End))
	}
}

func (c coverage) has(block, offset int) bool { return c[block] != nil && c[block][offset] }

// skip lists a place as unchecked.
func (p *page) skip(at wire.Place, reason string) {
	p.cover(at)
	p.unchecked = append(p.unchecked, wire.Remark{At: at, Reason: reason})
}

// doubtAt lists a place that was read, and whose figures are in doubt.
func (p *page) doubtAt(at wire.Place, reason string) {
	p.unchecked = append(p.unchecked, wire.Remark{At: at, Reason: reason, Doubt: true})
}

// fail lists a place that the checker could not get through.
func (p *page) fail(at wire.Place, reason string) {
	p.skip(at, reason)
	p.unchecked[len(p.unchecked)-1].Failed = true
}

// recoverAt runs do, and confines a panic to the line, or the table, that starts at an offset in a block.
func (p *page) recoverAt(block, start int, do func()) {
	defer func() {
		if recover() != nil {
			line, _, _ := strings.Cut(p.blocks[block].Text[start:], "\n")
			p.fail(p.place(block, start, start+len(line)), brokeDown)
		}
	}()
	do()
}

// listTheRest lists the lines, workings and formula cells that nothing has dealt with.
func (p *page) listTheRest() {
	for _, line := range p.reader.TooDeep {
		p.fail(p.place(line.Block, line.Start, line.End), wire.TooDeep(p.maxDepth))
	}
	for _, pair := range p.reader.Paired {
		if p.covered.has(pair.Block, pair.Start) {
			p.cover(p.place(pair.Block, pair.Start, pair.End)) // the sign between its results too
		}
	}
	for _, s := range p.reader.Sightings {
		if !slices.ContainsFunc(s.Signs, func(offset int) bool { return !p.covered.has(s.Block, offset) }) {
			continue
		}
		if at := p.place(s.Block, s.Start, s.End); !s.Open {
			p.skip(at, unreadable)
		} else if p.blocks[s.Block].Kind != sdk.Code {
			p.skip(at, noResult)
		}
	}
	p.listFormulas()
	sortByPlace(p.unchecked[p.listedFrom:])
}

func sortByPlace(remarks []wire.Remark) {
	slices.SortStableFunc(remarks, func(a, b wire.Remark) int { return cmp.Or(a.At.Block-b.At.Block, a.At.Start-b.At.Start) })
}

// listFormulas lists the first unchecked formula cell of each table, which stands for the others.
func (p *page) listFormulas() {
	listed := -1
	for i := range p.blocks {
		b := &p.blocks[i]
		for c := 0; c < len(b.Cells) && b.Table != listed; c++ {
			if cell := &b.Cells[c]; cell.Formula != "" && !cell.Error && (cell.End == cell.Start || !p.covered.has(i, cell.End-1)) {
				p.skip(p.place(i, cell.Start, cell.End), notRecalculated)
				listed = b.Table
			}
		}
	}
}
