package workspace

import (
	"fmt"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/fact"
)

// markSweeps makes a worked example of each row of a sweep: lines that give the same
// things other values. Such rows show what would happen, and claim nothing of the design.
func markSweeps(s *Source) {
	rows := map[string][][]fact.Fact{}
	for _, row := range rowsOf(s) {
		if shape := shapeOf(row); shape != "" {
			rows[shape] = append(rows[shape], row)
		}
	}
	for _, alike := range rows {
		if !slices.ContainsFunc(alike, func(row []fact.Fact) bool { return !slices.EqualFunc(row, alike[0], sameValue) }) {
			continue
		}
		for _, row := range alike {
			// No reader numbers an example below zero.
			example := -1 - slices.IndexFunc(s.Facts, func(f fact.Fact) bool { return f.Span == row[0].Span })
			for i := range row {
				if row[i].Example == 0 {
					row[i].Example = example
				}
			}
		}
	}
}

func sameValue(a, b fact.Fact) bool { return fact.Same(a.SI(), b.SI()) }

// rowsOf divides a message's facts by table row, line or sentence. The parts share the facts' memory.
func rowsOf(s *Source) (rows [][]fact.Fact) {
	for start, i := 0, 1; i <= len(s.Facts); i++ {
		if i == len(s.Facts) || !inOneRow(s, s.Facts[i-1], s.Facts[i]) {
			rows, start = append(rows, s.Facts[start:i]), i
		}
	}
	return rows
}

func inOneRow(s *Source, a, b fact.Fact) bool {
	return a.Sentence == b.Sentence && (b.Span.Start < a.Span.End || !strings.Contains(s.Text.Blocks[a.Span.Block].Text[a.Span.End:b.Span.Start], "\n"))
}

// shapeOf spells what a row gives values to. It is empty for one that has a single figure, or that announces a change.
func shapeOf(row []fact.Fact) string {
	if len(row) < 2 || slices.ContainsFunc(row, func(f fact.Fact) bool { return f.Change != "" || f.Context == nil }) {
		return ""
	}
	var shape strings.Builder
	for _, f := range row {
		fmt.Fprintln(&shape, f.Unit.Dimension, f.Context.Names())
	}
	return shape.String()
}
