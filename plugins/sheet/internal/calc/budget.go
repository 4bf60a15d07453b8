package calc

import "github.com/threadrev/threadrev/plugins/sheet/internal/value"

// Work is counted in steps, of roughly 100 ns in the sandbox.
// Counting makes a refusal repeatable, as a clock would not.
const (
	bookSteps    = 60_000_000 // for all that is asked of one book
	formulaSteps = 16_000_000
	freeSteps    = 256 // Each formula has these apart from the book's, so that slow formulas do not stop the plain ones.

	maxArray  = 1 << 20 // values in one array
	maxArrays = 1 << 21 // values in all arrays of a formula
)

// What things cost.
const (
	nodeSteps    = 2
	nameSteps    = 12
	scanSteps    = 2  // each cell that a function goes through
	readSteps    = 2  // a cell by its address
	elementSteps = 4  // each value of a new array
	textMaking   = 2  // each byte of a new text, which bounds their memory too
	callSteps    = 8  // a function of the library
	parseSteps   = 24 // between number and text
)

// textSteps is the cost of comparing a value, beyond that of a number.
func textSteps(v Value) int { return len(v.Text) / 4 }

// allowance returns the steps that a formula may take.
func (b *Book) allowance(f *Formula) int {
	if f.slow {
		return freeSteps
	}
	return freeSteps + min(max(b.budget, 0), formulaSteps)
}

// charge takes what a formula has spent from the book's steps.
func (b *Book) charge(steps int) { b.budget -= max(steps-freeSteps, 0) }

// Spend implements [value.Meter].
func (e *evaluator) Spend(steps int) bool {
	if steps > e.steps {
		e.steps = 0
		e.refuse(tooSlow)
		return false
	}
	e.steps -= steps
	return true
}

// NewArray implements [function.Host].
func (e *evaluator) NewArray(rows, columns, depth int) *value.Array {
	if depth > maxArray || columns > maxArray || depth*columns > min(maxArray, maxArrays-e.elements) {
		e.refuse(tooLarge)
		return nil
	}
	if e.elements += depth * columns; !e.Spend(depth * columns * elementSteps) {
		return nil
	}
	return &value.Array{Rows: rows, Columns: columns, Values: make([]Value, depth*columns), Meter: e}
}
