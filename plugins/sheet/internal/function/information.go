package function

import (
	"math"
	"slices"

	"github.com/threadrev/threadrev/plugins/sheet/internal/value"
)

var information = family{
	"ISBLANK":    isKind(value.Blank),
	"ISNUMBER":   isKind(value.Number),
	"ISTEXT":     isKind(value.Text),
	"ISLOGICAL":  isKind(value.Logical),
	"ISERROR":    isKind(value.Error),
	"ISNONTEXT":  is(func(v value.Value) bool { return v.Kind != value.Text }),
	"ISNA":       is(func(v value.Value) bool { return v == value.ErrNA }),
	"ISERR":      is(func(v value.Value) bool { return v.Kind == value.Error && v != value.ErrNA }),
	"ISEVEN":     parity(0),
	"ISODD":      parity(1),
	"ISREF":      scalar("r", func(c *Call) value.Value { return value.Bool(c.IsRange(c.Args[0].Grid)) }),
	"NA":         constant(value.ErrNA),
	"N":          firstIf(value.Int(0), func(v value.Value) bool { return v.Kind != value.Text }, value.Value.ToNumber),
	"T":          firstIf(value.Str(""), func(v value.Value) bool { return v.Kind == value.Text }, value.Value.ToText),
	"TYPE":       scalar("r", typeCode),
	"ERROR.TYPE": scalar("e", errorCode),
}

func is(test func(value.Value) bool) *Function {
	return scalar("e", func(c *Call) value.Value { return value.Bool(test(c.Args[0].Value)) })
}

func isKind(kind value.Kind) *Function { return is(func(v value.Value) bool { return v.Kind == kind }) }

func parity(rest float64) *Function {
	return scalar("N", func(c *Call) value.Value { return value.Bool(math.Mod(math.Trunc(math.Abs(c.number(0))), 2) == rest) })
}

// firstIf declares N or T. They go through an array, but take only a range's first cell.
func firstIf(otherwise value.Value, suits func(value.Value) bool, convert func(value.Value) value.Value) *Function {
	return gridded("r", func(c *Call) value.Operand {
		g := c.grid(0)
		at := func(row, column int) value.Value {
			if v := g.At(row, column); suits(v) || v.Failed() {
				return convert(v)
			}
			return otherwise
		}
		if rows, columns := g.Size(); rows*columns > 1 && !c.IsRange(g) {
			return c.build(rows, columns, at)
		}
		return at(0, 0).Operand()
	})
}

func typeCode(c *Call) value.Value {
	codes := [...]int{value.Blank: 1, value.Number: 1, value.Text: 2, value.Logical: 4, value.Error: 16}
	v := only(c.Args[0])
	if v.Kind != value.Unknown {
		return value.Int(codes[v.Kind])
	} else if c.IsRange(c.Args[0].Grid) {
		return v
	}
	return value.Int(64)
}

func errorCode(c *Call) value.Value {
	classic := []value.Value{value.ErrNull, value.ErrDiv, value.ErrValue, value.ErrRef, value.ErrName, value.ErrNum, value.ErrNA}
	if i := slices.Index(classic, c.Args[0].Value); i >= 0 {
		return value.Int(i + 1)
	} else if c.Args[0].Failed() {
		return value.Unsure
	}
	return value.ErrNA
}
