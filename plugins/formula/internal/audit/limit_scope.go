package audit

import (
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/naming"
	"github.com/threadrev/threadrev/plugins/formula/internal/notation"
	"github.com/threadrev/threadrev/plugins/formula/internal/requirement"
	"github.com/threadrev/threadrev/sdk"
)

// A scope is what the headings over a section say about the limits and the figures in it.
type scope struct {
	words    []string // the stems of all of them
	parts    []string // those that may name a part, below the document's title
	aside    *section // the innermost one that is an example, a test or an option
	rejected bool
}

func (l *limiter) scopeOf(s *section) *scope {
	if s == nil {
		return &scope{}
	}
	if known := l.scopes[s]; known != nil {
		return known
	}
	own := *l.scopeOf(s.parent)
	words := naming.Words(s.title)
	own.words = append(slices.Clip(own.words), words...)
	if s != l.sections[0] || s.level > 1 {
		own.parts = append(slices.Clip(own.parts), requirement.Parts(s.title)...)
	}
	if requirement.SetsAside(s.title) && (s != l.sections[0] || s.level > 1) {
		own.aside = s
	}
	own.rejected = own.rejected || requirement.Rejects(s.title)
	l.scopes[s] = &own
	return &own
}

// reaches reports whether a requirement applies where q stands.
func (l *limiter) reaches(d *demand, name *naming.Name, q *quantity) bool {
	from, to := l.scopeOf(l.sections[d.Block]), l.scopeOf(l.sections[q.Block])
	if from.aside != to.aside || to.rejected || q.Block != d.Block && l.isAsideAt(q) {
		return false
	}
	mine := slices.DeleteFunc(slices.Clone(from.parts), func(stem string) bool { return slices.Contains(to.words, stem) })
	its := slices.DeleteFunc(slices.Clone(to.parts), func(stem string) bool { return slices.Contains(from.words, stem) || slices.Contains(name.Words, stem) })
	if len(mine) == 0 || len(its) == 0 || slices.ContainsFunc(mine, func(stem string) bool { return l.isAround(q, stem) }) {
		return true
	}
	// Under two headings that name parts, each part has its own, unless the name is too particular for that.
	series := len(mine) < len(from.parts)
	firm := d.Force >= requirement.Named || d.Force == requirement.Rated && !l.isCellLimit(d)
	return !series && firm && name.IsParticular()
}

// scopedName returns d's subject, with the part that a table of ratings is said to be about.
func (l *limiter) scopedName(d *demand) naming.Name {
	grid := l.tables[l.blocks[d.Block].Table]
	if l.blocks[d.Block].Kind != sdk.Row || grid == nil || d.Force == requirement.Demanded {
		return d.Name
	}
	name := d.Name
	for _, title := range [...]string{l.sections[d.Block].title, l.leadIn(grid.Top())} {
		if requirement.IsDatasheet(title) {
			name, d.Force = name.With(requirement.Parts(title)...), requirement.Extreme
		}
	}
	return name
}

// leadIn returns the short line that introduces a block, or "".
func (p *page) leadIn(block int) string {
	if block == 0 || p.blocks[block-1].Kind != sdk.Paragraph {
		return ""
	}
	b := &p.blocks[block-1]
	if isLeadIn(b) {
		return b.Text
	}
	if len(b.Text) < 120 && !strings.Contains(b.Text, "=") && (!notation.HasDigit(b.Text) || !requirement.MayBound(b.Text)) {
		return b.Text
	}
	return ""
}

func isLeadIn(b *sdk.Block) bool {
	return strings.HasSuffix(strings.TrimRight(b.Text, "* "), ":") && len(b.Text) < 200 || len(b.Text) < 32 && !strings.ContainsAny(b.Text, "0123456789.=")
}

// opening returns the sentence, or the row, that gives q, up to its figure or its working.
func (p *page) opening(q *quantity) (block int, text string) {
	const reach = 200 // bytes
	block, end := q.Block, q.Start
	if p.isCell(q) {
		return block, p.blocks[block].Text
	}
	if q.result != nil && q.result.Line.Block != block {
		block, end = q.result.Line.Block, q.result.Line.End
	}
	text = p.blocks[block].Text[max(0, end-reach):end]
	return block, text[max(strings.LastIndex(text, ". "), strings.LastIndexByte(text, '\n'))+1:]
}

// isAround reports whether the headings over q, its own sentence or the line that leads to it have a stem.
func (l *limiter) isAround(q *quantity, stem string) bool {
	if slices.Contains(l.scopeOf(l.sections[q.Block]).words, stem) {
		return true
	}
	block, text := l.opening(q)
	if grid := q.table(); grid != nil {
		if block = grid.Top(); l.blocks[block].Header && len(l.blocks[block].Cells) > 0 {
			text = l.blocks[block].Text[:l.blocks[block].Cells[0].End] // what its rows are
		}
	}
	return slices.Contains(naming.Words(text+" "+l.leadIn(block)), stem)
}

// isAsideAt reports whether the words that lead to q make it an example, a test or an option.
func (l *limiter) isAsideAt(q *quantity) bool {
	block, text := l.opening(q)
	if grid := q.table(); grid != nil {
		title, _ := grid.Describe(q.Block, q.Start)
		header := l.blocks[grid.Top()]
		if block = grid.Top(); header.Header && len(header.Cells) > 0 {
			title += " " + header.Text[header.Cells[0].Start:header.Cells[0].End]
		}
		text = grid.Label(q.Block) + " " + title
		if requirement.Picks(l.blocks[q.Block].Text) {
			return false
		}
	} else if whole := l.blocks[block].Text; len(whole) > len(text) {
		first, _, _ := strings.Cut(whole[:min(len(whole), 32)], ". ")
		if label, _, labelled := strings.Cut(first, ":"); labelled || len(first) < 20 {
			text += " " + label
		}
	}
	if block > 0 && isLeadIn(&l.blocks[block-1]) && l.blocks[block-1].Kind == sdk.Paragraph {
		text += " " + l.blocks[block-1].Text
	}
	return requirement.SetsAside(text) || requirement.Supposes(text) || requirement.Rejects(text)
}
