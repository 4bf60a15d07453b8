package function

import (
	"strings"

	"github.com/threadrev/threadrev/plugins/sheet/internal/criteria"
	"github.com/threadrev/threadrev/plugins/sheet/internal/value"
)

// A search returns a position in a vector, or one of these.
const (
	absent   = -1
	doubtful = -2
)

// missed is the result of a lookup whose search gave no position.
func missed(position int) value.Value {
	if position == doubtful {
		return value.Unsure
	}
	return value.ErrNA
}

// same is how lookups compare: in any case, but to the last bit, and with no conversion.
func same(a, b value.Value) bool {
	return a.Kind == b.Kind && a.Number == b.Number && strings.EqualFold(a.Text, b.Text)
}

// findEqual finds the first value that is the same as the one sought, or else the last.
func (c *Call) findEqual(v vector, sought value.Value, last bool) int {
	index := c.Index(v.Grid)
	if index == nil {
		return findFilled(v, last, func(x value.Value) bool { return same(x, sought) })
	}
	candidates := index.candidates(sought, c.Dates())
	for i := range candidates {
		if last {
			i = len(candidates) - 1 - i
		}
		if at := candidates[i]; same(v.At(at.Row, at.Column), sought) {
			return at.Row + at.Column
		}
	}
	return absent
}

// findLike is findEqual with wildcards.
func (c *Call) findLike(v vector, sought value.Value, last bool) int {
	pattern := criteria.Wildcards(sought.Text)
	if pattern == nil || sought.Kind != value.Text {
		return c.findEqual(v, sought, last)
	}
	return findFilled(v, last, func(x value.Value) bool {
		return x.Kind == value.Text && c.Spend(pattern.Steps(x.Text)) && pattern.Matches(x.Text)
	})
}

func findFilled(v vector, last bool, matches func(value.Value) bool) int {
	found := absent
	for at, x := range v.Filled() {
		if matches(x) {
			if found = at.Row + at.Column; !last {
				break
			}
		}
	}
	return found
}

// bisect finds the last value that is not beyond the one sought, in a vector that rises (1) or falls (-1).
// It passes over values of other kinds, and halves as Excel does, which matters if the vector is not sorted.
func (c *Call) bisect(v vector, sought value.Value, direction int) int {
	found, end := absent, v.length
	if !v.across && c.IsRange(v.Grid) {
		end = v.Depth()
	}
	for low, high := 0, v.length-1; low <= high; {
		middle := (low + high) / 2
		i, stop := middle, min(high+1, end)
		for i < stop && c.Spend(1) && v.at(i).Kind != sought.Kind {
			i++
		}
		if i >= stop {
			high = middle - 1
			continue
		}
		switch order, sure := value.Compare(v.at(i), sought); {
		case !sure:
			return doubtful
		case order == 0:
			for direction > 0 && i < high && c.Spend(1) && same(v.at(i+1), sought) {
				i++
			}
			if direction < 0 && i > 0 && same(v.at(i-1), sought) {
				return doubtful
			}
			return i
		case order*direction < 0:
			found, low = i, i+1
		default:
			high = middle - 1
		}
	}
	return found
}
