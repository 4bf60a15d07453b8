package function

import (
	"cmp"

	"github.com/threadrev/threadrev/plugins/sheet/internal/value"
)

var lookups = family{
	"MATCH":   scalar("vr?n", match),
	"VLOOKUP": tableLookup(false),
	"HLOOKUP": tableLookup(true),
	"LOOKUP":  scalar("va?a", lookup),
}

// find searches as MATCH does with a type of 1, 0 or -1.
func (c *Call) find(v vector, direction int) int {
	switch sought := c.Args[0].Value; {
	case sought.Kind == value.Blank:
		// A blank equals nothing, but may count as 0 in a sorted search.
		if direction != 0 && c.bisect(v, value.Int(0), direction) != absent {
			return doubtful
		}
		return absent
	case direction == 0:
		return c.findLike(v, sought, false)
	default:
		return c.bisect(v, sought, direction)
	}
}

// notGrid is the result of a lookup in something that is neither a range nor an array.
func notGrid(o value.Operand) value.Value {
	if o.Failed() {
		return o.Value
	}
	return value.Unsure
}

func match(c *Call) value.Value {
	if c.Args[1].Grid == nil {
		return notGrid(c.Args[1])
	}
	v, ok := vectorOf(c.grid(1))
	if !ok {
		return value.ErrNA
	}
	i := c.find(v, cmp.Compare(c.numberOr(2, 1), 0))
	if i < 0 {
		return missed(i)
	}
	return value.Int(i + 1)
}

func tableLookup(across bool) *Function {
	return scalar("vrn?l", func(c *Call) value.Value {
		if arg := c.Args[1]; arg.Failed() || arg.Kind == value.Text {
			return notGrid(arg)
		}
		table, field := stack{c.grid(1), across}, c.whole(2)
		i := c.find(line(table.Grid, 0, across), c.wholeOr(3, 1))
		switch _, width := table.size(); {
		case i < 0:
			return missed(i)
		case field < 1:
			return value.ErrValue
		case field > width:
			return value.ErrRef
		}
		return table.at(i, field-1)
	})
}

func lookup(c *Call) value.Value {
	for _, arg := range c.Args[1:] {
		if arg.Grid == nil {
			return notGrid(arg)
		}
	}
	rows, columns := c.Args[1].Size()
	keys := line(c.grid(1), 0, columns > rows)
	results, ok := line(c.grid(1), min(rows, columns)-1, columns > rows), true
	if len(c.Args) == 3 {
		results, ok = vectorOf(c.grid(2))
	}
	i := c.find(keys, 1)
	if !ok || i >= results.length { // Excel reads on beyond a range that is too short.
		return value.Unsure
	} else if i < 0 {
		return missed(i)
	}
	return results.at(i)
}
