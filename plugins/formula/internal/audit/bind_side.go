package audit

import (
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/chain"
	"github.com/threadrev/threadrev/sdk"
)

// bySides binds the equal factors of an area or a volume to as many equal sides. Their order makes no difference.
func (b *binder) bySides() {
	for i := range b.searched() {
		s := &b.slots[i]
		sides := s.link.or
		if len(sides) < 2 || slices.ContainsFunc(sides, func(q *quantity) bool { return !q.isSideOf(sides[0]) }) {
			continue
		}
		factors := []*slot{s}
		for j := i + 1; j < min(len(b.slots), mostFitted); j++ {
			if other := &b.slots[j]; slices.Equal(other.link.or, sides) && other.Divides == s.Divides && areFactors(b.working, s.Operand, other.Operand) {
				factors = append(factors, other)
			}
		}
		for j := 0; len(factors) == len(sides) && j < len(sides); j++ {
			factors[j].bind(sides[len(sides)-1-j], sdk.ByUnit)
		}
	}
}

// isSideOf reports whether q and other are lengths of one thing in different directions, or are the same.
func (q *quantity) isSideOf(other *quantity) bool {
	side := func(q *quantity) (thing, direction string) {
		direction = chain.Head(q.Phrase)
		if !slices.Contains([]string{"length", "width", "breadth", "depth", "height"}, direction) {
			return "", ""
		}
		return strings.TrimSpace(strings.Replace(strings.ToLower(q.Phrase), direction, "", 1)), direction
	}
	x, along := side(q)
	y, across := side(other)
	oneThing := x == y || q.Block == other.Block && (x == "" || y == "")
	return along != "" && (q == other || along != across && oneThing)
}
