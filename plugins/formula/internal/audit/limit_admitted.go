package audit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/naming"
	"github.com/threadrev/threadrev/plugins/formula/internal/requirement"
	"github.com/threadrev/threadrev/sdk"
)

// isAdmitted reports whether the document itself says that a limit is not met. It is then not in error.
func (l *limiter) isAdmitted(one *limit) bool {
	d, q := one.from, one.of
	if d.Points {
		text := l.blocks[d.Block].Text
		after, _, _ := strings.Cut(text[d.End:], "\n")
		_, opening := l.opening(q)
		if requirement.Verdict(after) < 0 || requirement.Rejects(opening) {
			return true
		}
	}
	if one.holdsAsPrinted() {
		after := l.after(d.Block, d.End)
		return d.Force == requirement.Compared && one.statesBreach(after) && requirement.Verdict(after) <= 0
	}
	if _, opening := l.opening(q); !l.isCell(q) && (q.Block != d.Block || d.Points) && requirement.AdmitsFailure(opening) {
		return true
	}
	bracketed := d.Points && d.Block == q.Block && strings.HasSuffix(l.blocks[d.Block].Text[:d.Start], "(") // "(need 6 mm)" admits nothing
	fails := func(text string) bool { return requirement.Verdict(text) < 0 }
	switch {
	case !bracketed && fails(l.after(q.Block, q.End)), d.Points && fails(l.after(d.Block, d.End)):
		return true
	}
	return d.Values != nil && fails(l.blocks[d.Block].Text)
}

// statesBreach reports whether a comparison points the way that its quantity should not go: "σ = 310 MPa > 250 MPa".
func (l *limit) statesBreach(after string) bool {
	name := naming.Of(l.of.Phrase, l.of.Symbol)
	usual := cmp.Or(name.Side(), l.from.Titled)
	if scalding := 333.0; usual == 0 && (l.of.Unit.Offset > 0 && l.measure().SI() > scalding || requirement.Concludes(after)) {
		usual = 1
	}
	return len(l.from.Bounds) == 1 && usual != 0 && (usual > 0) != (l.relation[0] == '<')
}

func (l *limiter) isAdmittedFor(d *demand, q *quantity) bool {
	return slices.ContainsFunc(d.limits, func(one limit) bool {
		one.of = q
		return l.settleSide(&one) && l.isAdmitted(&one)
	})
}

// after returns the words that follow an offset, up to the next calculation. A row has only its own.
func (p *page) after(block, offset int) string {
	const reach = 200 // bytes
	text := p.blocks[block].Text[offset:]
	next := block + 1
	inTable := p.blocks[block].Kind == sdk.Row
	for inTable && next < min(len(p.blocks), block+8) && p.blocks[next].Kind == sdk.Row {
		next++
	}
	proseFollows := next < len(p.blocks) && p.blocks[next].Kind == sdk.Paragraph && (next == block+1 || p.mentionsRow(next, block))
	if len(text) < reach && proseFollows && !requirement.Demands(p.blocks[next].Text) {
		if first, _, _ := strings.Cut(p.blocks[next].Text[:min(len(p.blocks[next].Text), reach)], ". "); inTable || requirement.RefersBack(first) {
			text += "\n" + first
		}
	}
	if i := strings.IndexByte(text, '='); i >= 0 {
		text = text[:max(0, strings.LastIndexAny(text[:i], ".:\n"))]
	}
	return text
}

func (p *page) mentionsRow(block, row int) bool {
	grid := p.tables[p.blocks[row].Table]
	return grid != nil && grid.Label(row) != "" && strings.Contains(strings.ToLower(p.blocks[block].Text), strings.ToLower(grid.Label(row)))
}
