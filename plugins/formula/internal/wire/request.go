// Package wire defines the JSON that the formula checker reads and writes.
package wire

import (
	"strconv"

	"github.com/threadrev/threadrev/sdk"
)

// A Request holds the checker's inputs.
type Request struct {
	sdk.Calculation

	Documents []sdk.Document `json:"documents,omitempty" doc:"The documents and messages of one review."`
	Overrides []Override     `json:"overrides,omitempty" doc:"New values for inputs that an earlier run on the same documents listed."`
	Derive    []Derivation   `json:"derive,omitempty" doc:"Formulas to evaluate over given values."`
	Calculate []Derivation   `json:"calculate,omitempty" doc:"Sums as people type them. One with no unit comes out in its own."`
}

// TooDeep says why an expression that nests past the limit is not read.
func TooDeep(maxDepth int) string {
	return "an expression is nested more than " + strconv.Itoa(maxDepth) + " deep, the limit that max_depth sets"
}

// An Override replaces the value of an input.
type Override struct {
	Input string  `json:"input" doc:"An id from outputs.inputs."`
	Value float64 `json:"value" doc:"In the unit that the input is printed in."`
}

// A Derivation is a formula with a value for each of its symbols.
type Derivation struct {
	Label   string  `json:"label"`
	Formula string  `json:"formula" minlen:"1"`
	Values  []Value `json:"values,omitempty"`
	Unit    string  `json:"unit,omitempty" doc:"Of the result; empty for a bare number."`
}

// A Value is what a symbol of a Derivation stands for.
type Value struct {
	Name  string  `json:"name"`
	Value float64 `json:"value"`
	Unit  string  `json:"unit,omitempty"`
}
