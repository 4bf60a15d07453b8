package table

import (
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/naming"

	"github.com/threadrev/threadrev/plugins/formula/internal/chain"
	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/sdk"
)

// A line is one line of text outside any table, with the chains that end on it.
type line struct {
	block, start int
	text         string
	chains       []*chain.Chain
}

// linesOf returns the lines that hold a figure, in order.
func linesOf(chains []chain.Chain, blocks []sdk.Block) (lines []line) {
	for i := range chains {
		c := &chains[i]
		last := &c.Sides[len(c.Sides)-1]
		b := &blocks[last.Block]
		if last.Figure == nil || c.OnlyCounts() || b.Kind == sdk.Row || b.Kind == sdk.Heading {
			continue
		}
		if n := len(lines); n == 0 || lines[n-1].block != last.Block || last.Start >= lines[n-1].end() {
			start := strings.LastIndexByte(b.Text[:last.Start], '\n') + 1
			text, _, _ := strings.Cut(b.Text[start:], "\n")
			lines = append(lines, line{block: last.Block, start: start, text: text})
		}
		lines[len(lines)-1].chains = append(lines[len(lines)-1].chains, c)
	}
	return lines
}

func (l *line) end() int { return l.start + len(l.text) }

// above returns the text of the line before l.
func (l *line) above(blocks []sdk.Block) string {
	text := strings.TrimSuffix(blocks[l.block].Text[:l.start], "\n")
	if text == "" && l.block > 0 && blocks[l.block-1].Kind != sdk.Heading {
		text = blocks[l.block-1].Text
	}
	return text[strings.LastIndexByte(text, '\n')+1:]
}

// before returns the text from the end of an earlier line up to l, and false if they are too far apart for one list.
func (l *line) before(earlier *line, blocks []sdk.Block) (string, bool) {
	const mostBlocks, mostBytes = 3, 120
	if l.block-earlier.block > mostBlocks {
		return "", false
	}
	var between strings.Builder
	for i := earlier.block; i <= l.block; i++ {
		text := blocks[i].Text
		if i == l.block {
			text = text[:l.start]
		}
		if i == earlier.block {
			text = text[earlier.end():]
		}
		if blocks[i].Kind != blocks[l.block].Kind || between.Len()+len(text) > mostBytes {
			return "", false
		}
		between.WriteString(text)
	}
	return strings.TrimSpace(between.String()), true
}

// longestEntry is the length from which a line is prose, unless a colon sets its figure off.
const longestEntry = 60

// term returns the figure that the line adds to a total, or nil if it has none of that
// kind. Plain is set if the line plainly is an entry of a list, and not prose.
func (l *line) term(total *expr.Figure) (f *expr.Figure, plain bool) {
	alike := 0
	for _, c := range l.chains {
		for _, side := range slices.Backward(c.Sides) {
			if side.Figure != nil && addsTo(side.Figure, total) {
				f, alike = side.Figure, alike+1
				plain = c.Form >= chain.Listed || c.Form != chain.Prose && len(l.text) < longestEntry && !strings.HasSuffix(l.text, ".")
				break
			}
		}
	}
	if !plain && len(l.text) >= longestEntry {
		return nil, false
	}
	return f, plain && alike == 1
}

// addsTo reports whether f is of the kind that a total adds up. Either may leave out a "per month".
func addsTo(f, total *expr.Figure) bool {
	return f.Bare() == total.Bare() && expr.Undated(f.Unit).Dimension == expr.Undated(total.Unit).Dimension
}

// statedTotal returns the figure of a chain that gives a total with no working, or nil.
// It may be restated in a bracket: "Total: 950 W (4.1 A)".
func statedTotal(c *chain.Chain) *expr.Figure {
	if c.Cues&chain.Total == 0 || slices.ContainsFunc(c.Sides[1:], func(s chain.Side) bool { return s.Relation != chain.Bracket || s.Figure == nil }) {
		return nil
	}
	return c.Sides[0].Figure
}

// namesTotal reports whether c's own name, and not only its sentence, speaks of a total.
func namesTotal(c *chain.Chain) bool { return chain.CuesOf(c.Phrase)&chain.Total != 0 }

// endsLine reports whether nothing but a bracket or a full stop follows a figure on its line.
func endsLine(f *expr.Figure, blocks []sdk.Block) bool {
	rest, _, _ := strings.Cut(blocks[f.Block].Text[f.End:], "\n")
	if aside, after, _ := strings.Cut(rest, ")"); strings.HasPrefix(aside, " (") && chain.CuesOf(aside) == 0 && !naming.HasWord(aside, "at", "for", "with", "per") {
		rest = after
	}
	return len(rest) <= 2
}
