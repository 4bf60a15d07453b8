package value

import (
	"strings"

	"github.com/threadrev/threadrev/plugins/sheet/internal/calendar"
)

// ToNumber converts a value as arithmetic does. The result is a number, unless it has failed.
func (v Value) ToNumber() Value {
	switch v.Kind {
	case Blank, Logical:
		v.Kind = Number
	case Text:
		return parseNumber(v.Text)
	}
	return v
}

// ToNumberOrDate is ToNumber that also reads a date such as 2024-03-15, which is the same in every locale.
func (v Value) ToNumberOrDate(dates calendar.System) Value {
	number := v.ToNumber()
	if number.Kind != Unknown {
		return number
	}
	serial, ok := dates.Parse(strings.Trim(v.Text, " "))
	switch {
	case !ok:
		return Unsure
	case v.Text[0] == ' ': // Excel allows spaces before a number, but not before a date.
		return ErrValue
	}
	return Int(serial)
}

// ToText converts a value as & does. The result is a text, unless it has failed.
func (v Value) ToText() Value {
	if v.Failed() {
		return v
	}
	return Str(v.String())
}

// ToLogical converts a value as IF does. The result is TRUE or FALSE, unless it has failed.
func (v Value) ToLogical() Value {
	switch {
	case v.Failed():
		return v
	case v.Kind != Text:
		return Bool(v.Number != 0)
	case strings.EqualFold(v.Text, "TRUE"):
		return Bool(true)
	case strings.EqualFold(v.Text, "FALSE"):
		return Bool(false)
	}
	return ErrValue
}
