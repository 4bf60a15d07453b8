package console

import (
	"slices"
	"sort"
)

// A passage is a part of a block that has been typeset, to be shown with its marks.
type passage struct {
	from, to int
	// markAt returns the mark on a byte of the block's text, or nil.
	markAt func(int) *span
	// ended holds the marks whose last part has been written.
	ended map[*span]bool
}

// highlighted returns a part of a block with one mark in it, from start to end.
func highlighted(pieces []piece, from, start, end, to int, mark *span) prose {
	return passage{from, to, func(at int) *span {
		if start <= at && at < end {
			return mark
		}
		return nil
	}, map[*span]bool{}}.write(pieces)
}

func unmarked(int) *span { return nil }

// write works from the end, because a mark that comes in parts has its label after the last.
func (p passage) write(pieces []piece) prose {
	var backward, run prose
	var current *span
	add := func(s span, mark *span) {
		if mark != current {
			backward, run, current = append(backward, p.wrap(run, current)...), nil, mark
		}
		run = append(run, s)
	}
	last := sort.Search(len(pieces), func(i int) bool { return pieces[i].start >= p.to })
	for _, c := range slices.Backward(pieces[:last]) {
		if c.end <= p.from {
			break
		}
		start, end := max(c.start, p.from), min(c.end, p.to)
		switch cut := p.runStart(start, end); {
		case c.literal:
			for ; end > start; end = cut {
				cut = p.runStart(start, end)
				add(span{Text: c.text[cut-c.start : end-c.start]}, p.markAt(cut))
			}
		case c.role == "":
			add(span{Text: c.text}, p.firstMark(start, end))
		case cut == start:
			add(passage{p.from, p.to, unmarked, nil}.enclose(c), p.markAt(start))
		default:
			add(span{}, nil) // which ends the mark after it first
			add(p.enclose(c), nil)
		}
	}
	backward = append(backward, p.wrap(run, current)...)
	slices.Reverse(backward)
	return backward
}

// runStart returns where the mark that is on the byte before end begins, or start if that is later.
func (p passage) runStart(start, end int) int {
	at := end - 1
	for at > start && p.markAt(at-1) == p.markAt(end-1) {
		at--
	}
	return max(at, start)
}

func (p passage) firstMark(start, end int) *span {
	for at := start; at < end; at++ {
		if mark := p.markAt(at); mark != nil {
			return mark
		}
	}
	return nil
}

// wrap puts some spans, which are in reverse order, within their mark.
func (p passage) wrap(backward prose, mark *span) prose {
	if mark == nil {
		return backward
	}
	slices.Reverse(backward)
	s := *mark
	if s.Text, s.Inner = backward.String(), backward; p.ended[mark] && s.Link != "" {
		s.Mark += " continues"
	}
	p.ended[mark] = true
	return prose{s}
}

// enclose writes a piece that has a role. A fraction of which the passage has one half is that half alone.
func (p passage) enclose(c piece) span {
	if c.role != "fraction" {
		inner := p.write(c.inner)
		return span{Text: inner.String(), Mark: c.role, Inner: inner}
	}
	var halves prose
	for _, half := range slices.Backward(c.inner) {
		if s := p.enclose(half); len(s.Inner) > 0 {
			halves = slices.Insert(halves, 0, s)
		}
	}
	switch len(halves) {
	case 0:
		return span{}
	case 1:
		return span{Text: halves[0].Text, Mark: "plain", Inner: halves[0].Inner}
	}
	halves = slices.Insert(halves, 1, span{Text: " over ", Mark: "hidden"})
	return span{Text: halves.String(), Mark: c.role, Inner: halves}
}
