package function

import "github.com/threadrev/threadrev/plugins/sheet/internal/value"

var logic = family{
	"TRUE":   constant(value.Bool(true)),
	"FALSE":  constant(value.Bool(false)),
	"NOT":    scalar("l", func(c *Call) value.Value { return value.Bool(!c.flag(0)) }),
	"AND":    connective(func(trues, all int) bool { return trues == all }),
	"OR":     connective(func(trues, _ int) bool { return trues > 0 }),
	"XOR":    connective(func(trues, _ int) bool { return trues%2 == 1 }),
	"IFS":    gridded("er*er", firstTrue),
	"SWITCH": gridded("ver*r", firstEqual),
}

// connective declares a function of how many of its arguments' logical values are true. Text is passed over.
func connective(holds func(trues, all int) bool) *Function {
	return scalar("r*r", func(c *Call) value.Value {
		for i, arg := range c.Args {
			if arg.Kind == value.Text {
				if c.Args[i].Value = arg.ToLogical(); c.Args[i].Failed() {
					c.Args[i].Grid = arg.AsGrid()
				}
			}
		}
		xs, failure := c.collect(func(v value.Value) bool { return v.Kind != value.Text })
		if failure.Failed() {
			return failure
		} else if len(xs) == 0 {
			return value.ErrValue
		}
		trues := 0
		for _, x := range xs {
			if x != 0 {
				trues++
			}
		}
		return value.Bool(holds(trues, len(xs)))
	})
}

func firstTrue(c *Call) value.Operand {
	for i := 0; i < len(c.Args); i += 2 {
		if condition := c.Args[i].ToLogical(); condition.Failed() {
			return condition.Operand()
		} else if condition.Number != 0 {
			return c.Args[i+1]
		}
	}
	return value.ErrNA.Operand()
}

func firstEqual(c *Call) value.Operand {
	sought, rest := c.Args[0].Value, c.Args[1:]
	for ; len(rest) > 1; rest = rest[2:] {
		switch v := only(rest[0]); {
		case v.Failed():
			return v.Operand()
		case value.Equal(v, sought) && v.Kind != sought.Kind: // One of them is blank.
			return value.Unsure.Operand()
		case value.Equal(v, sought):
			return rest[1]
		}
	}
	if len(rest) == 1 {
		return rest[0]
	}
	return value.ErrNA.Operand()
}

// only returns an operand's value if it has just one.
func only(o value.Operand) value.Value {
	if rows, columns := o.Size(); rows*columns > 1 {
		return value.Unsure
	}
	return o.Stretched(0, 0)
}
