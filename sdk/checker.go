package sdk

import (
	"errors"
	"math"

	"github.com/threadrev/threadrev/sdk/internal/shape"
)

// A Checker computes outputs and checks from validated inputs.
// In and Out are structs; see the package comment for their tags.
type Checker[In, Out any] struct {
	Name    string
	Version string
	Doc     string

	// Run gets inputs that satisfy their tags. A failed check is a result, not
	// an error: return an error only if the inputs make no sense together.
	Run func(In) (Out, []Check, error)
}

// A Check is one comparison that a checker made.
type Check struct {
	Name      string   `json:"name"`
	Pass      bool     `json:"pass"`
	Expected  any      `json:"expected"`
	Actual    any      `json:"actual"`
	Tolerance *float64 `json:"tolerance,omitempty"`
}

// Within checks that actual is no further than tolerance from expected.
func Within(name string, expected, actual, tolerance float64) Check {
	// The slack keeps binary rounding from failing a value on the boundary:
	// 0.125 is rightly printed as 0.13, but 0.13 - 0.125 > 0.005 in floats.
	slack := 1e-14 * max(math.Abs(expected), math.Abs(actual))
	pass := math.Abs(actual-expected)-slack <= tolerance
	return Check{Name: name, Pass: pass, Expected: expected, Actual: actual, Tolerance: &tolerance}
}

// Invalid returns an error that blames one input, worded like those that the
// tags produce: Invalid("low", "must not exceed high").
func Invalid(field, reason string) error {
	return errors.New("inputs." + field + ": " + reason)
}

// Call runs the checker on inputs, a JSON object, with the validation and the
// defaults that it has in the sandbox. It is for tests.
func (c Checker[In, Out]) Call(inputs string) (Out, []Check, error) {
	var req request[In]
	if err := shape.Decode(`{"inputs":`+inputs+`}`, &req); err != nil {
		return *new(Out), nil, err
	}
	res, err := c.run(req.Inputs)
	if err == nil {
		_, err = shape.Append(nil, &res) // refuses NaN and the infinities
	}
	return res.Outputs, res.Checks, err
}
