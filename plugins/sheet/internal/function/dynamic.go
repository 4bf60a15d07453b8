package function

import (
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/threadrev/threadrev/plugins/sheet/internal/value"
)

var dynamicArrays = family{
	"SEQUENCE": gridded("n?nnn", sequence),
	"FILTER":   gridded("aa?r", filter),
	"SORT":     gridded("a?nnl", sortRows),
	"SORTBY":   gridded("aa?n", sortBy),
	"UNIQUE":   gridded("a?ll", unique),
}

func sequence(c *Call) value.Operand {
	rows, columns, start, step := c.option(0, 1), c.option(1, 1), 1.0, 1.0
	if c.has(2) {
		start = c.number(2)
	}
	if c.has(3) {
		step = c.number(3)
	}
	if rows < 0 || columns < 0 {
		return value.ErrValue.Operand()
	} else if rows == 0 || columns == 0 {
		return value.ErrCalc.Operand()
	}
	return c.build(rows, columns, func(row, column int) value.Value { return value.Num(start + float64(row*columns+column)*step) })
}

func filter(c *Call) value.Operand {
	include, ok := vectorOf(c.grid(1))
	source := stack{c.grid(0), include.across}
	if count, _ := source.size(); c.Args[1].Failed() {
		return c.Args[1]
	} else if include.length == 1 && count > 1 {
		return value.Unsure.Operand()
	} else if !ok || count != include.length {
		return value.ErrValue.Operand()
	}
	var chosen []int
	for at, v := range include.Filled() {
		if v = v.ToLogical(); v.Failed() || !c.Spend(1) {
			return v.Operand()
		} else if v.Number != 0 {
			chosen = append(chosen, at.Row+at.Column)
		}
	}
	if len(chosen) == 0 && c.has(2) {
		return c.Args[2]
	}
	return c.pick(source, chosen)
}

func sortRows(c *Call) value.Operand {
	source, field := stack{c.grid(0), c.flag(3)}, c.option(1, 1)
	if _, width := source.size(); field < 1 || field > width {
		return value.ErrValue.Operand()
	}
	return c.sorted(source, line(source.Grid, field-1, source.across))
}

func sortBy(c *Call) value.Operand {
	keys, ok := vectorOf(c.grid(1))
	source := stack{c.grid(0), keys.across}
	if count, _ := source.size(); !ok || count != keys.length {
		return value.ErrValue.Operand()
	}
	return c.sorted(source, keys)
}

// sorted orders a stack by its keys, in the direction that the third argument gives. Blanks come last either way.
func (c *Call) sorted(source stack, by vector) value.Operand {
	direction := c.option(2, 1)
	if direction != 1 && direction != -1 || !c.Spend(4*by.length*bits.Len(uint(by.length))) {
		return value.ErrValue.Operand()
	}
	keys := make([]value.Value, by.length)
	var filled, blank []int
	for i := range keys {
		if keys[i] = by.at(i); keys[i].Kind == value.Blank {
			blank = append(blank, i)
		} else {
			filled = append(filled, i)
		}
	}
	certain := true
	slices.SortStableFunc(filled, func(i, j int) int {
		order, sure := value.Compare(keys[i], keys[j])
		certain = certain && sure && !keys[i].Failed() && !keys[j].Failed()
		return order * direction
	})
	if !certain {
		return value.Unsure.Operand()
	}
	return c.pick(source, append(filled, blank...))
}

func unique(c *Call) value.Operand {
	source := stack{c.grid(0), c.flag(1)}
	count, width := source.size()
	var firsts []int
	first, repeated := map[string]int{}, map[int]bool{}
	for i := range count {
		var key []byte
		for j := range width {
			v := source.at(i, j)
			if !c.Spend(12 + len(v.Text)) {
				return value.Unsure.Operand()
			}
			key = strconv.AppendFloat(append(key, byte(v.Kind)), v.Number, 'b', -1, 64)
			key = append(key, strings.ToLower(v.Text)...)
		}
		if earlier, ok := first[string(key)]; ok {
			repeated[earlier] = true
		} else {
			first[string(key)], firsts = i, append(firsts, i)
		}
	}
	if c.flag(2) {
		firsts = slices.DeleteFunc(firsts, func(i int) bool { return repeated[i] })
	}
	return c.pick(source, firsts)
}
