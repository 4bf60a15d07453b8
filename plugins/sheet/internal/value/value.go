// Package value has what cells hold and formulas compute, with Excel's rules for
// converting and comparing it.
package value

import "math"

// A Kind is the type of a value.
type Kind uint8

// The kinds of value, in the order in which they sort.
const (
	Blank Kind = iota
	Number
	Text
	Logical
	Error
	Unknown // Rev cannot tell what Excel would give.
)

// A Value is what one cell holds.
type Value struct {
	Kind   Kind
	Number float64 // A number, or 1 and 0 for TRUE and FALSE.
	Text   string  // A text, or the name of an error.
}

// MaxText is the length of the longest text that a cell can hold.
const MaxText = 32767

// The errors that formulas give.
var (
	ErrCalc  = Value{Kind: Error, Text: "#CALC!"}
	ErrDiv   = Value{Kind: Error, Text: "#DIV/0!"}
	ErrNA    = Value{Kind: Error, Text: "#N/A"}
	ErrName  = Value{Kind: Error, Text: "#NAME?"}
	ErrNull  = Value{Kind: Error, Text: "#NULL!"}
	ErrNum   = Value{Kind: Error, Text: "#NUM!"}
	ErrRef   = Value{Kind: Error, Text: "#REF!"}
	ErrValue = Value{Kind: Error, Text: "#VALUE!"}
)

// Unsure is the result wherever Excel's is in doubt, or depends on the user's locale.
var Unsure = Value{Kind: Unknown}

// Num returns a number, or #NUM! if it is not finite. Excel has neither -0 nor subnormal numbers.
func Num(x float64) Value {
	switch size := math.Abs(x); {
	case size < 0x1p-1022:
		return Value{Kind: Number}
	case size <= math.MaxFloat64:
		return Value{Kind: Number, Number: x}
	}
	return ErrNum
}

// Int returns a whole number.
func Int(n int) Value { return Value{Kind: Number, Number: float64(n)} }

// Str returns a text.
func Str(text string) Value { return Value{Kind: Text, Text: text} }

// Bool returns TRUE or FALSE.
func Bool(b bool) Value {
	if b {
		return Value{Kind: Logical, Number: 1}
	}
	return Value{Kind: Logical}
}

// Failed reports whether the value is an error or unknown, either of which a formula passes on.
func (v Value) Failed() bool { return v.Kind >= Error }

// String returns the value as the & operator would write it, or an error's name.
func (v Value) String() string {
	switch {
	case v.Kind == Number:
		return numeral(v.Number)
	case v.Kind == Logical && v.Number != 0:
		return "TRUE"
	case v.Kind == Logical:
		return "FALSE"
	}
	return v.Text
}
