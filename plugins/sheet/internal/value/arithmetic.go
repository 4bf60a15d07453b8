package value

import "math"

// Divide returns x/y, or #DIV/0!.
func Divide(x, y float64) Value {
	if y == 0 {
		return ErrDiv
	}
	return Num(x / y)
}

// Power returns x^y.
func Power(x, y float64) Value {
	switch {
	case x == 0 && y == 0:
		return ErrNum
	case x == 0 && y < 0:
		return ErrDiv
	case x < 0 && math.Abs(y) < 1 && math.Abs(math.Mod(Round15(1/y), 2)) == 1:
		return Num(-math.Pow(-x, y)) // an odd root
	}
	return Num(math.Pow(x, y))
}

// Snap returns a sum, or 0 if it is only what binary rounding left of a term that cancelled.
func Snap(sum, term float64) float64 {
	if math.Abs(sum) < 0x1p-50*math.Abs(term) {
		return 0
	}
	return sum
}
