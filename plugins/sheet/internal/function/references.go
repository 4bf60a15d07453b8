package function

import (
	"strconv"
	"strings"

	"github.com/threadrev/threadrev/plugins/sheet/internal/syntax"
	"github.com/threadrev/threadrev/plugins/sheet/internal/value"
)

var references = family{
	"INDEX":     gridded("an?nn", index),
	"ROWS":      measure(func(rows, _ int) int { return rows }),
	"COLUMNS":   measure(func(_, columns int) int { return columns }),
	"ADDRESS":   scalar("nn?nlt", address),
	"HYPERLINK": scalar("t?v", func(c *Call) value.Value { return c.Args[len(c.Args)-1].Value }),
}

func measure(side func(rows, columns int) int) *Function {
	return scalar("a", func(c *Call) value.Value {
		if c.Args[0].Failed() {
			return c.Args[0].Value
		}
		return value.Int(side(c.Args[0].Size()))
	})
}

// index takes a whole row or column where the other's number is 0.
func index(c *Call) value.Operand {
	rows, columns := c.Args[0].Size()
	row, column := c.whole(1), c.wholeOr(2, 0)
	if len(c.Args) == 2 && rows == 1 {
		row, column = 0, row
	}
	switch {
	case c.Args[0].Failed():
		return c.Args[0]
	case row < 0 || column < 0:
		return value.ErrValue.Operand()
	case row > rows || column > columns:
		return value.ErrRef.Operand()
	case c.option(3, 1) != 1, len(c.Args) == 2 && rows > 1 && columns > 1 && c.IsRange(c.grid(0)):
		return value.Unsure.Operand()
	}
	if row > 0 {
		rows = 1
	}
	if column > 0 {
		columns = 1
	}
	return value.Operand{Grid: c.grid(0).Part(max(row-1, 0), max(column-1, 0), rows, columns)}
}

func address(c *Call) value.Value {
	row, column, style := c.whole(0), c.whole(1), c.option(2, 1)
	if c.option(3, 1) == 0 {
		return value.Unsure
	} else if !between(row, 1, syntax.Rows) || !between(column, 1, syntax.Columns) || !between(style, 1, 4) {
		return value.ErrValue
	}
	text := strings.Repeat("$", style%2) + syntax.ColumnName(column) + strings.Repeat("$", (4-style)/2) + strconv.Itoa(row)
	if !c.has(4) {
		return value.Str(text)
	}
	sheet := c.text(4)
	if n, err := new(syntax.Parser).Parse(sheet, 1, 1); err != nil || n.Kind != syntax.Name || strings.Contains(sheet, " ") {
		sheet = "'" + strings.ReplaceAll(sheet, "'", "''") + "'"
	}
	return value.Str(sheet + "!" + text)
}
