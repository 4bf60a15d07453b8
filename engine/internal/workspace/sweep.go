package workspace

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/fact"
)

// A row is the facts of one case of a sweep.
type row = []*fact.Fact

// markSweeps makes a worked example of each row of a sweep: lines that give the same
// things other values. Such rows show what would happen, and claim nothing of the design.
func markSweeps(s *Source) {
	rows := map[string][]row{}
	for _, r := range casesOf(s) {
		if shape := shapeOf(r); shape != "" {
			rows[shape] = append(rows[shape], r)
		}
	}
	for _, alike := range rows {
		if !slices.ContainsFunc(alike, func(r row) bool { return !slices.EqualFunc(r, alike[0], sameValue) }) {
			continue
		}
		for _, r := range alike {
			// No reader numbers an example below zero.
			example := -1 - slices.IndexFunc(s.Facts, func(f fact.Fact) bool { return f.Span == r[0].Span })
			for _, f := range r {
				f.Example = cmp.Or(f.Example, example)
			}
		}
	}
}

func sameValue(a, b *fact.Fact) bool { return fact.Same(a.SI(), b.SI()) }

// casesOf divides a message's facts by line or sentence, and further where one repeats itself.
func casesOf(s *Source) (cases []row) {
	for _, line := range linesOf(s) {
		cases = append(cases, repeatsOf(line)...)
	}
	return cases
}

func linesOf(s *Source) (lines []row) {
	for i := range s.Facts {
		if i == 0 || !inOneRow(s, s.Facts[i-1], s.Facts[i]) {
			lines = append(lines, nil)
		}
		lines[len(lines)-1] = append(lines[len(lines)-1], &s.Facts[i])
	}
	return lines
}

// repeatsOf divides a line into the shortest parts that have one shape.
func repeatsOf(line row) []row {
	const longest = 4 // figures
	for n := 2; n <= longest && 2*n <= len(line); n++ {
		parts := slices.Collect(slices.Chunk(line, n))
		mixed := shapeOf(row{line[0], line[0]}) != shapeOf(line[:2])
		if shape := shapeOf(parts[0]); shape != "" && mixed && !slices.ContainsFunc(parts, func(part row) bool { return shapeOf(part) != shape }) {
			return parts
		}
	}
	return []row{line}
}

func inOneRow(s *Source, a, b fact.Fact) bool {
	return a.Sentence == b.Sentence && (b.Span.Start < a.Span.End || !strings.Contains(s.Text.Blocks[a.Span.Block].Text[a.Span.End:b.Span.Start], "\n"))
}

// shapeOf spells what a row gives values to. It is empty for one that has a single figure, or that announces a change.
func shapeOf(r row) string {
	if len(r) < 2 || slices.ContainsFunc(r, func(f *fact.Fact) bool { return f.Change != "" || f.Stance == fact.Retired || f.Context == nil }) {
		return ""
	}
	var shape strings.Builder
	for _, f := range r {
		fmt.Fprintln(&shape, f.Unit.Dimension, f.Context.Names())
	}
	return shape.String()
}
