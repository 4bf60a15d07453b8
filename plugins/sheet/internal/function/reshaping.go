package function

import "github.com/threadrev/threadrev/plugins/sheet/internal/value"

var reshaping = family{
	"TRANSPOSE":  gridded("a", transpose),
	"TAKE":       cut(taken),
	"DROP":       cut(dropped),
	"CHOOSEROWS": choose(false),
	"CHOOSECOLS": choose(true),
	"VSTACK":     stacked(false),
	"HSTACK":     stacked(true),
}

func transpose(c *Call) value.Operand {
	g := c.grid(0)
	rows, columns := g.Size()
	return c.build(columns, rows, func(row, column int) value.Value { return g.At(column, row) })
}

// taken returns what is left of a length when n are taken from its start or, if n is negative, from its end.
func taken(length, n int) (start, count int) {
	if n < 0 {
		return max(length+n, 0), min(-n, length)
	}
	return 0, min(n, length)
}

func dropped(length, n int) (start, count int) { return max(n, 0), length - max(n, -n) }

func cut(keep func(length, n int) (start, count int)) *Function {
	return gridded("an?n", func(c *Call) value.Operand {
		rows, columns := c.Args[0].Size()
		row, column := 0, 0
		if c.has(1) {
			row, rows = keep(rows, c.whole(1))
		}
		if c.has(2) {
			column, columns = keep(columns, c.whole(2))
		}
		if rows < 1 || columns < 1 {
			return value.ErrCalc.Operand()
		}
		return value.Operand{Grid: c.grid(0).Part(row, column, rows, columns)}
	})
}

func choose(across bool) *Function {
	return gridded("aa*a", func(c *Call) value.Operand {
		source := stack{c.grid(0), across}
		count, _ := source.size()
		var chosen []int
		for v := range c.only(1, len(c.Args)).values(true) {
			switch v = v.ToNumber(); {
			case v.Failed():
				return v.Operand()
			case 1 <= v.Number && v.Number <= float64(count):
				chosen = append(chosen, int(v.Number)-1)
			case -float64(count) <= v.Number && v.Number <= -1:
				chosen = append(chosen, count+int(v.Number))
			default:
				return value.ErrValue.Operand()
			}
		}
		return c.pick(source, chosen)
	})
}

// stacked declares VSTACK or HSTACK, which pad narrow parts with #N/A.
func stacked(across bool) *Function {
	return gridded("a*a", func(c *Call) value.Operand {
		parts := make([]stack, len(c.Args))
		total, widest := 0, 0
		for i := range parts {
			parts[i] = stack{c.grid(i), across}
			count, width := parts[i].size()
			total, widest = total+count, max(widest, width)
		}
		at := func(i, j int) value.Value {
			for _, part := range parts {
				count, width := part.size()
				if i < count && j < width {
					return part.at(i, j)
				} else if i -= count; i < 0 || !c.Spend(1) {
					break
				}
			}
			return value.ErrNA
		}
		if across {
			return c.build(widest, total, func(row, column int) value.Value { return at(column, row) })
		}
		return c.build(total, widest, at)
	})
}
