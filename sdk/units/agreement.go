package units

import "math"

// A Result is a value as a source prints it, with what the text says of how it was rounded.
type Result struct {
	// Step is one unit in the last printed place.
	Value, Step float64
	About       bool // it is given with ≈
	Count       bool // it counts whole things, so it may be rounded either way
	Product     bool // it is a product, which people estimate to one digit
	Rounds      int  // 1 if it is said to be rounded up, and -1 if down
}

// A Spread is how far the rounding of its operands may have moved a computed value.
type Spread struct {
	Carried float64 // from earlier results, whose rounding is known
	Hidden  float64 // from literals that look rounded
}

// Agreement is how well a printed result gives a computed value.
type Agreement uint8

// The agreements, from none.
const (
	Differs Agreement = iota
	Loosely
	Exactly
)

// farthestEstimate is the share of a value by which a loose rounding may miss it.
const farthestEstimate = 0.105

// Agreement judges r by its printed precision. Computed is in r's unit.
func (r Result) Agreement(computed float64, spread Spread) Agreement {
	printed, step, coarse := r.Value, r.Step, r.Precision()
	gap, size := math.Abs(computed-printed), math.Abs(computed)
	// The margin keeps binary noise from passing a whole unit in the last place.
	within := func(reach float64) bool { return gap < reach*(1-1e-6)+spread.Carried }
	switch {
	case float64(r.Rounds)*(computed-printed) > spread.Carried+1e-9*size:
		return Differs // it is rounded the other way than it says
	case gap <= 1e-12*size, printed == 0 && size < step/20+spread.Carried, r.Count && within(step):
		return Exactly
	case gap > size*farthestEstimate+spread.Carried:
		return Differs
	case gap <= step/2*(1+1e-9)+spread.Carried:
		return Exactly
	case within(step) && gap <= size/20+spread.Carried:
		return Exactly // the last digit is cut off or rounded up
	case coarse > step && gap <= min(coarse, twoDigits(printed))/2*(1+1e-9)+spread.Carried:
		return Exactly
	case within(step), within(step/2 + min(spread.Hidden, max(size/100, 2*step))):
		return Loosely
	case coarse > step && (gap <= min(coarse/2, size/20) || gap < min(coarse, max(size/50, min(twoDigits(printed), size/25)))):
		return Loosely
	case coarse >= 100 && gap <= coarse/2 && r.Product:
		return Loosely
	case r.About && (within(2*step) || r.isEstimateOf(computed)):
		return Loosely
	case step > 0 && math.Abs(printed) >= 1e4*step*(1-1e-9) && within(twoDigits(printed)/1000*3):
		return Loosely // digits past the fifth come from a calculator's unrounded values
	}
	return Differs
}

// RoundsFrom reports whether r is computed, rightly rounded. If it differs all
// the same, it is too coarse to confirm: a safety factor of 1.5 is not 2.
func (r Result) RoundsFrom(computed float64) bool {
	step := r.Step
	if r.About {
		step = r.Precision()
	}
	return math.Abs(computed-r.Value) <= step/2*(1+1e-9) && r.Rounds == 0
}

// Precision is r's step if its trailing zeros only hold places.
func (r Result) Precision() float64 {
	step := r.Step
	if step != 1 || r.Value == 0 {
		return step
	}
	for divides(10*step, r.Value) && step < 1e15 {
		step *= 10
	}
	return step
}

// roundness is the largest round step, such as 5, 25 or 100, that r is a multiple of.
func (r Result) roundness() float64 {
	largest := r.Step
	for decade := r.Step; decade > 0 && decade <= math.Abs(r.Value); decade *= 10 {
		for _, round := range [...]float64{decade, 5 * decade, 25 * decade} {
			if divides(round, r.Value) {
				largest = max(largest, round)
			}
		}
	}
	return largest
}

// twoDigits is the step of v when it is printed to two significant digits.
func twoDigits(v float64) float64 { return math.Pow(10, math.Floor(math.Log10(math.Abs(v)))-1) }

func divides(step, v float64) bool { return math.Abs(v/step-math.Round(v/step)) < 1e-6 }

// isEstimateOf reports whether r is computed as someone would round it after "about". Rounding up may go further.
func (r Result) isEstimateOf(computed float64) bool {
	gap, size, coarse := math.Abs(computed-r.Value), math.Abs(computed), r.Precision()
	roundedUp := r.Value > computed && gap <= min(coarse, size/20)
	return gap <= coarse/2 || gap < min(r.roundness(), size/12) || roundedUp
}
