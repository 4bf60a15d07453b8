package xlsx

import (
	"slices"

	"github.com/threadrev/threadrev/sdk"
)

// Workbook returns the cells in strips, once they have been located.
func (l *Ledger) Workbook() *sdk.Workbook {
	book := l.book
	for i, entries := range l.entries {
		sheet := &book.Sheets[i]
		for order := byColumn(entries); len(order) > 0; {
			n := 1
			for n < len(order) && entries[order[n]].continues(&entries[order[n-1]]) {
				n++
			}
			sheet.Strips, order = append(sheet.Strips, l.strip(entries, order[:n])), order[n:]
		}
	}
	return &book
}

// byColumn returns the indexes of entries, by column and then row.
func byColumn(entries []entry) []int32 {
	var starts []int32 // of each column, in the result
	for i := range entries {
		next := int(entries[i].column) + 1
		starts = append(starts, make([]int32, max(next+1-len(starts), 0))...)
		starts[next]++
	}
	for column := 1; column < len(starts); column++ {
		starts[column] += starts[column-1]
	}
	order := make([]int32, len(entries))
	for i := range entries {
		start := &starts[entries[i].column]
		order[*start] = int32(i)
		*start++
	}
	return order
}

// continues reports whether e belongs to the strip that another entry ends.
func (e *entry) continues(above *entry) bool {
	isBelow := e.column == above.column && e.row == above.row+1
	isAlike := e.pattern == above.pattern && e.holds == above.holds && e.display == above.display && e.hidden == above.hidden
	followsInDocument := e.located == above.located && (!e.located || e.block == above.block+1)
	return isBelow && isAlike && followsInDocument
}

// strip returns the strip of some entries.
func (l *Ledger) strip(entries []entry, members []int32) sdk.Strip {
	first := &entries[members[0]]
	d, p := l.displays[first.display], &l.patterns[first.pattern]
	s := sdk.Strip{
		Column: int(first.column), Row: int(first.row), Count: len(members), Formula: p.movedTo(first.at()),
		Holds: contents[first.holds], Unit: d.unit, Date: d.date, Hidden: first.hidden, Block: int(first.block),
	}
	if p.fills != (area{}) {
		s.Fills = new(p.fills.public())
	}
	if d.fixed {
		s.Decimals = new(d.decimals)
	}
	switch first.holds {
	case number, logical:
		s.Numbers = collect(members, func(i int32) float64 { return entries[i].number })
	case text, failure:
		s.Texts = collect(members, func(i int32) string { return l.texts[entries[i].text].raw })
		if !s.Hidden && slices.ContainsFunc(members, func(i int32) bool { return l.texts[entries[i].text].styled }) {
			s.Shown = collect(members, func(i int32) string { return l.texts[entries[i].text].shown })
		}
	}
	if first.located {
		s.Spans = make([]int, 0, 2*len(members))
		for _, i := range members {
			s.Spans = append(s.Spans, int(entries[i].start), int(entries[i].end))
		}
	}
	return s
}

func collect[T any](members []int32, get func(int32) T) []T {
	all := make([]T, len(members))
	for i, member := range members {
		all[i] = get(member)
	}
	return all
}
