// Package layout recovers paragraphs, tables and fractions from glyphs on a page.
//
// Positions are in points, with y growing downwards. Most distances are judged
// in ems, the size of the text at hand.
package layout

import (
	"context"
	"iter"
	"math"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/document/internal/draft"
)

// Blocks returns the blocks of all pages. They are incomplete if ctx has ended.
func Blocks(ctx context.Context, pages iter.Seq[Page]) []draft.Block {
	// A header is recognised by being repeated on a page nearby.
	// Left and right pages may differ.
	const nearby = 2
	var (
		d      = document{sizes: map[float64]int{}, headers: map[string]bool{}}
		sheets []sheet
		done   int
	)
	next := func() {
		d.add(sheets[done], slices.Concat(sheets[max(done-nearby, 0):done], sheets[done+1:min(done+1+nearby, len(sheets))]))
		sheets[done].spans = nil
		done++
	}
	for p := range pages {
		if sheets = append(sheets, d.newSheet(p, len(sheets)+1)); len(sheets) > nearby {
			next()
		}
	}
	for done < len(sheets) && ctx.Err() == nil {
		next()
	}
	return d.blocks()
}

// A document collects pages.
type document struct {
	items   []*item
	sizes   map[float64]int // how many glyphs have each
	headers map[string]bool // and footers, that have been read
	// What the last column and the last page left for the next to continue.
	paragraph, table *item
}

// A sheet is a page whose glyphs have become spans, sorted by baseline.
type sheet struct {
	Box
	number     int
	spans      []span
	rules      rules
	head, foot []line // the lines nearest to each edge, from the edge inwards
	asides     []*item
}

func (d *document) newSheet(p Page, number int) sheet {
	for _, g := range p.Glyphs {
		d.sizes[math.Round(g.Size)]++
	}
	levelBrackets(p.Glyphs, d.bodySize())
	s := sheet{Box: p.Box, number: number, rules: rulesOf(p.Paths)}
	s.spans = byBaseline(s.rules.enclose(s.rules.stack(spansOf(p.Glyphs, s.rules))))
	s.spans = withoutLineNumbers(s.spans)
	s.head, s.foot = edges(s.spans, s.rules)
	s.spans = withoutPageNumber(s.spans)
	markPictures(p, s.spans)
	if scanned(p, s.spans) {
		p.Faults = append(p.Faults, draft.ScannedPage)
	}
	for _, reason := range p.Faults {
		p.AddGap(Box{p.Left, p.Bottom, p.Right, p.Bottom}, reason)
	}
	s.asides = p.asides
	return s
}

// add lays out a sheet, given those around it.
func (d *document) add(s sheet, others []sheet) {
	spans, running := d.withoutRunningLines(s, others)
	var items, resumed []*item
	for i, column := range columns(spans) {
		lines := linesOf(column, s.rules)
		if i == 0 && d.table != nil {
			if n := d.table.resume(lines, s); n > 0 {
				items, lines, resumed = gapsIn(lines[:n]), lines[n:], []*item{d.table}
				d.paragraph = nil
			}
		}
		next := flow(lines, s.rules)
		if len(next) > 0 && d.paragraph != nil && resumes(d.paragraph, next[0]) {
			d.paragraph.text, next = rejoinTo(d.paragraph.text, string(next[0].text)), next[1:]
		}
		if len(next) > 0 {
			d.paragraph = next[len(next)-1]
		}
		items = append(items, next...)
	}
	if len(spans) == 0 {
		d.paragraph = nil
	}
	d.table = openTable(slices.Concat(resumed, items), s, d.bodySize())
	d.append(slices.Concat(withAsides(items, s.asides), running), s)
}

func (d *document) append(items []*item, s sheet) {
	for _, it := range items {
		it.Page = s.number
		d.items = append(d.items, it)
	}
}

// withAsides puts each aside after the item that it stands beside.
func withAsides(items, asides []*item) []*item {
	after := make([][]*item, len(items)+1)
	for _, aside := range asides {
		at, nearest := 0, math.Inf(1)
		for i, it := range items {
			distance := max(aside.Top-it.Bottom, 0) + max(-overlap(aside.Box, it.Box), 0)/100
			if it.Kind != draft.Gap && it.Top < aside.Middle() && distance <= nearest {
				at, nearest = i+1, distance
			}
		}
		after[at] = append(after[at], aside)
	}
	all := after[0]
	for i, it := range items {
		all = append(append(all, it), after[i+1]...)
	}
	return all
}

// bodySize returns the commonest size of glyph so far.
func (d *document) bodySize() float64 {
	body := 0.0
	for size, count := range d.sizes {
		if count > d.sizes[body] || count == d.sizes[body] && size < body {
			body = size
		}
	}
	return body
}
