// Package sdk turns a typed Go function into a ThreadRev checker.
//
// A checker is an input struct, an output struct and one function:
//
//	type inputs struct {
//		Current    float64 `json:"I_A" unit:"A" min:"0" doc:"Load current."`
//		Resistance float64 `json:"R_ohm" unit:"ohm" above:"0"`
//	}
//
//	type outputs struct {
//		Drop float64 `json:"drop_V" unit:"V"`
//	}
//
//	var checker = sdk.Checker[inputs, outputs]{
//		Name: "drop", Version: "1",
//		Run: func(in inputs) (outputs, []sdk.Check, error) {
//			return outputs{Drop: in.Current * in.Resistance}, nil, nil
//		},
//	}
//
//	func init() { sdk.Register(checker) }
//	func main() {}
//
// Test it with [Checker.Call] and plain go test. Build it with
//
//	GOOS=wasip1 GOARCH=wasm go build -buildmode=c-shared
//
// # Types and tags
//
// A field is a bool, string, integer, float, struct, pointer, slice, map with
// string keys, or any. It is required unless it is a pointer, has a default,
// or is marked omitempty or omitzero. Null stands for an absent optional field.
//
//	json      the name, as in encoding/json, but matched exactly
//	doc       a description
//	unit      the unit of a number
//	min, max  inclusive bounds of a number
//	above     exclusive lower bound
//	below     exclusive upper bound
//	enum      the strings allowed, separated by commas
//	minlen    the least number of characters in a string or items in a slice
//	default   the value of an absent input, as JSON; a string needs no quotes
//
// On a slice or map, the unit, the bounds and enum apply to each element.
// Methods such as MarshalJSON are not consulted.
package sdk
