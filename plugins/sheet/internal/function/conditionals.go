package function

import (
	"iter"

	"github.com/threadrev/threadrev/plugins/sheet/internal/criteria"
	"github.com/threadrev/threadrev/plugins/sheet/internal/value"
)

var conditionals = family{
	"COUNTIF":    scalar("re", countIfs),
	"COUNTIFS":   scalar("re*re", countIfs),
	"COUNTBLANK": scalar("r", countBlank),
	"SUMIF":      tallyIf((*Tally).sum),
	"AVERAGEIF":  tallyIf((*Tally).average),
	"SUMIFS":     tallyIfs((*Tally).sum),
	"AVERAGEIFS": tallyIfs((*Tally).average), //nolint:misspell // It is Excel's name.
	"MINIFS":     tallyIfs((*Tally).least),
	"MAXIFS":     tallyIfs((*Tally).most),
}

func countBlank(c *Call) value.Value {
	return countIfs(&Call{Host: c.Host, Args: []value.Operand{c.Args[0], value.Str("").Operand()}})
}

func countIfs(c *Call) value.Value {
	count := 0
	if failure := c.eachMatch(c.Args[0], c.Args, func(_ value.Place, repeats int) { count += repeats }); failure.Failed() {
		return failure
	}
	return value.Int(count)
}

func tallyIf(result func(*Tally) value.Value) *Function {
	return scalar("re?r", func(c *Call) value.Value {
		if c.has(2) {
			return c.tallyMatches(c.Args[2], c.Args[:2], result)
		}
		return c.tallyMatches(c.Args[0], c.Args[:2], result)
	})
}

func tallyIfs(result func(*Tally) value.Value) *Function {
	return scalar("rre*re", func(c *Call) value.Value { return c.tallyMatches(c.Args[0], c.Args[1:], result) })
}

func (c *Call) tallyMatches(target value.Operand, pairs []value.Operand, result func(*Tally) value.Value) value.Value {
	var t Tally
	failure := c.eachMatch(target, pairs, func(at value.Place, _ int) { t.Add(target.Grid.At(at.Row, at.Column)) })
	if failure.Failed() {
		return failure
	}
	return result(&t)
}

// A condition is a range and what its cells must meet.
type condition struct {
	value.Grid
	criteria.Criterion
}

// eachMatch calls found with each place where all pairs of range and criterion hold, and how many rows it stands for.
func (c *Call) eachMatch(target value.Operand, pairs []value.Operand, found func(value.Place, int)) (failure value.Value) {
	if !c.IsRange(target.Grid) {
		return notGrid(target)
	}
	grids := []value.Grid{target.Grid}
	var conditions []condition
	for ; len(pairs) > 0; pairs = pairs[2:] {
		if !c.IsRange(pairs[0].Grid) {
			return notGrid(pairs[0])
		}
		grids = append(grids, pairs[0].Grid)
		conditions = append(conditions, condition{pairs[0].Grid, criteria.Parse(pairs[1].Value, c.Dates())})
	}
	if !sameSize(grids) {
		return value.ErrValue
	}
	for at, repeats := range c.candidates(conditions, grids) {
		if all, sure := c.meets(conditions, at); !sure {
			return value.Unsure
		} else if all {
			found(at, repeats)
		}
	}
	return failure
}

func (c *Call) meets(conditions []condition, at value.Place) (all, sure bool) {
	for i := range conditions {
		v := conditions[i].At(at.Row, at.Column)
		if !c.Spend(conditions[i].Steps(v)) {
			return false, false
		} else if matches, sure := conditions[i].Matches(v); !matches || !sure {
			return false, sure
		}
	}
	return true, true
}

// candidates yields places among which are all that meet the conditions. An index makes them few.
func (c *Call) candidates(conditions []condition, grids []value.Grid) iter.Seq2[value.Place, int] {
	var fewest []value.Place
	indexed := false
	for _, cond := range conditions {
		if sought, ok := cond.Exact(); ok {
			if index := c.Index(cond.Grid); index != nil {
				if places := index.candidates(sought, c.Dates()); !indexed || len(places) < len(fewest) {
					fewest, indexed = places, true
				}
			}
		}
	}
	if !indexed {
		return c.places(grids)
	}
	return func(yield func(value.Place, int) bool) {
		for _, at := range fewest {
			if !yield(at, 1) {
				return
			}
		}
	}
}
