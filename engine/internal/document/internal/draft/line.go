package draft

import (
	"sort"
	"strings"
)

// Lines holds the offset at which each line of a source ends.
type Lines []int

// LinesOf indexes a source.
func LinesOf(src string) (lines Lines) {
	end := 0
	for line := range strings.Lines(src) {
		end += len(line)
		lines = append(lines, end)
	}
	return lines
}

// At returns the number, from 1, of the line that holds an offset.
func (l Lines) At(offset int) int { return 1 + sort.SearchInts(l, offset+1) }
