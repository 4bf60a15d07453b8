// Package function is the library of worksheet functions that need only their arguments' values.
// Those that choose what to evaluate, or that deal in addresses, belong to the evaluator.
//
// A function returns [value.Unsure] wherever Excel's result is in doubt.
package function

import (
	"strings"

	"github.com/threadrev/threadrev/plugins/sheet/internal/value"
)

// A Param is how a function takes an argument. A signature has one letter for each.
// Those after a "?" are optional, and those after a "*" may repeat as a group.
type Param byte

// Most parameters take one value. Given an array, the function is applied to each element.
const (
	number   Param = 'n'
	numeral  Param = 'N' // a number, where it is an error to give TRUE, FALSE or nothing
	text     Param = 't'
	logical  Param = 'l'
	anyValue Param = 'v' // anything but an error
	anyError Param = 'e' // anything

	Cells Param = 'r' // a range, an array or one value, as it is
	Array Param = 'a' // the same, and computed as in an array formula
)

// Single reports whether the parameter takes one value.
func (p Param) Single() bool { return p != Cells && p != Array }

// A Function is a worksheet function.
type Function struct {
	least            int
	params, repeated string

	// One of these is set.
	scalar func(*Call) value.Value
	grid   func(*Call) value.Operand
}

// A family is related functions, by name.
type family map[string]*Function

// Find returns the function of a name in upper case, or nil.
func Find(name string) *Function { return library[name] }

func declare(signature string) *Function {
	params, repeated, _ := strings.Cut(signature, "*")
	required, optional, _ := strings.Cut(params, "?")
	return &Function{least: len(required), params: required + optional, repeated: repeated}
}

// scalar declares a function that gives one value.
func scalar(signature string, run func(*Call) value.Value) *Function {
	f := declare(signature)
	f.scalar = run
	return f
}

// gridded declares a function that may give a range or an array.
func gridded(signature string, run func(*Call) value.Operand) *Function {
	f := declare(signature)
	f.grid = run
	return f
}

// Accepts reports whether the function takes so many arguments.
func (f *Function) Accepts(count int) bool {
	extra := count - len(f.params)
	return count >= f.least && (extra <= 0 || f.repeated != "" && extra%len(f.repeated) == 0)
}

// Param returns how the function takes an argument, which counts from 0.
func (f *Function) Param(i int) Param {
	if i < len(f.params) {
		return Param(f.params[i])
	}
	return Param(f.repeated[(i-len(f.params))%len(f.repeated)])
}

// Lists reports whether an argument is one of a list of ranges, such as SUM takes.
func (f *Function) Lists(i int) bool { return f.repeated == "r" && i >= len(f.params)-1 }

// Scalar reports whether the function always gives one value.
func (f *Function) Scalar() bool { return f.scalar != nil }

// Apply converts the arguments in place and calls the function. It returns a grid, or else one value.
// Each parameter that takes one value must be given one.
func (f *Function) Apply(c *Call) (value.Value, value.Grid) {
	for i := range c.Args {
		arg, param := &c.Args[i].Value, f.Param(i)
		switch param {
		case numeral:
			if arg.Kind == value.Logical {
				return value.ErrValue, nil
			} else if i < f.least && !c.has(i) {
				return value.ErrNA, nil
			}
			fallthrough
		case number:
			if arg.Kind != value.Number {
				*arg = arg.ToNumberOrDate(c.Dates())
			}
		case text:
			*arg = arg.ToText()
		case logical:
			*arg = arg.ToLogical()
		}
		if arg.Failed() && param.Single() && param != anyError {
			return *arg, nil
		}
	}
	if f.scalar != nil {
		return f.scalar(c), nil
	}
	result := f.grid(c)
	return result.Value, result.Grid
}
