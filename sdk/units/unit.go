// Package units reads quantities as engineers print them and converts them to SI.
//
// It is linked into WebAssembly checkers and run on every chat message, so its
// tables are switch statements and nothing is built when a program starts.
package units

import "math"

// A Unit converts printed values to SI: si = value×Scale + Offset.
type Unit struct {
	Symbol    string // a tidy spelling for display, "" for a plain number
	Scale     float64
	Offset    float64
	Dimension Dimension
}

// One returns the unit of a plain number.
func One() Unit { return Unit{Scale: 1} }

// ToSI converts v from u to SI.
func (u Unit) ToSI(v float64) float64 { return scale(v, u.Scale) + u.Offset }

// FromSI converts v from SI to u.
func (u Unit) FromSI(v float64) float64 {
	if whole, ok := reciprocal(u.Scale); ok {
		return (v - u.Offset) * whole
	}
	return (v - u.Offset) / u.Scale
}

// Difference returns the unit of the gap between two values in u. It is dB for
// a level such as dBm, and otherwise u without its offset.
func (u Unit) Difference() Unit {
	if u.Symbol == "dBm" || u.Symbol == "dBW" || u.Symbol == "dBi" {
		u, _ = Lookup("dB")
	}
	u.Offset = 0
	return u
}

// scale divides by 1e6 rather than multiply by the inexact 1e-6, so that
// 820 µF is the same float64 as 0.00082 F.
func scale(v, by float64) float64 {
	if whole, ok := reciprocal(by); ok {
		return v / whole
	}
	return v * by
}

func reciprocal(v float64) (whole float64, ok bool) {
	whole = math.Round(1 / v)
	return whole, v < 1 && 1/whole == v
}

// Agrees reports whether computed, rounded or truncated to the last printed
// place, gives printed. Step is one unit in that place.
func Agrees(computed, printed, step float64) bool {
	if printed < 0 || printed == 0 && computed < 0 {
		computed, printed = -computed, -printed
	}
	// Binary arithmetic must not decide a tie, nor turn 3 into 2.999… and so into 2.
	noise := min(1e-12*max(printed, step), step/4)
	if step == 0 {
		return math.Abs(computed-printed) <= 1e-12*printed
	}
	return computed >= printed-step/2-noise && computed < printed+step-noise
}
