package function

import (
	"math"
	"slices"

	"github.com/threadrev/threadrev/plugins/sheet/internal/value"
)

var statistics = family{
	"VAR":      ofNumbers(sampleVariance),
	"VAR.S":    ofNumbers(sampleVariance),
	"VARA":     ofValues(sampleVariance),
	"VARP":     ofNumbers(variance),
	"VAR.P":    ofNumbers(variance),
	"VARPA":    ofValues(variance),
	"STDEV":    ofNumbers(root(sampleVariance)),
	"STDEV.S":  ofNumbers(root(sampleVariance)),
	"STDEVA":   ofValues(root(sampleVariance)),
	"STDEVP":   ofNumbers(root(variance)),
	"STDEV.P":  ofNumbers(root(variance)),
	"STDEVPA":  ofValues(root(variance)),
	"AVERAGEA": ofValues(func(xs []float64) value.Value { return value.Divide(moment(xs, 0, 1), float64(len(xs))) }),
	"MINA":     ofValues(orZero(slices.Min)),
	"MAXA":     ofValues(orZero(slices.Max)),
	"DEVSQ":    ofNonEmpty(func(xs []float64) float64 { return moment(xs, mean(xs), 2) }),
	"AVEDEV":   ofNonEmpty(meanDeviation),
	"GEOMEAN":  ofNonEmpty(generalMean(math.Log, math.Exp)),
	"HARMEAN":  ofNonEmpty(generalMean(invert, invert)),
	"SKEW":     ofNumbers(skewness),
	"KURT":     ofNumbers(kurtosis),
}

// ofValues declares a function that counts a range's text as 0, and its logical values as 1 and 0.
func ofValues(f func([]float64) value.Value) *Function {
	return ofCollected(func(value.Value) bool { return true }, f)
}

// ofNonEmpty declares a function that gives #NUM! without numbers.
func ofNonEmpty(f func([]float64) float64) *Function {
	return ofNumbers(func(xs []float64) value.Value {
		if len(xs) == 0 {
			return value.ErrNum
		}
		return value.Num(f(xs))
	})
}

func orZero(f func([]float64) float64) func([]float64) value.Value {
	return func(xs []float64) value.Value {
		if len(xs) == 0 {
			return value.Int(0)
		}
		return value.Num(f(xs))
	}
}

// moment adds up a power of the distances from a centre.
func moment(xs []float64, centre float64, power int) (sum float64) {
	for _, x := range xs {
		term := 1.0
		for range power {
			term *= x - centre
		}
		sum += term
	}
	return sum
}

func mean(xs []float64) float64 { return moment(xs, 0, 1) / float64(len(xs)) }

func variance(xs []float64) value.Value {
	return value.Divide(moment(xs, mean(xs), 2), float64(len(xs)))
}

func sampleVariance(xs []float64) value.Value {
	return value.Divide(moment(xs, mean(xs), 2), float64(max(len(xs)-1, 0)))
}

func root(f func([]float64) value.Value) func([]float64) value.Value {
	return func(xs []float64) value.Value {
		v := f(xs)
		v.Number = math.Sqrt(v.Number)
		return v
	}
}

func meanDeviation(xs []float64) float64 {
	centre, sum := mean(xs), 0.0
	for _, x := range xs {
		sum += math.Abs(x - centre)
	}
	return sum / float64(len(xs))
}

func invert(x float64) float64 { return 1 / x }

// generalMean averages positive numbers on another scale.
func generalMean(to, from func(float64) float64) func([]float64) float64 {
	return func(xs []float64) float64 {
		sum := 0.0
		for _, x := range xs {
			if x <= 0 {
				return math.NaN()
			}
			sum += to(x)
		}
		return from(sum / float64(len(xs)))
	}
}

func skewness(xs []float64) value.Value {
	n, v := float64(len(xs)), sampleVariance(xs).Number
	return value.Divide(n*moment(xs, mean(xs), 3), (n-1)*(n-2)*v*math.Sqrt(v))
}

func kurtosis(xs []float64) value.Value {
	n, v := float64(len(xs)), sampleVariance(xs).Number
	return value.Divide(n*(n+1)*moment(xs, mean(xs), 4)-3*(n-1)*(n-1)*(n-1)*v*v, (n-1)*(n-2)*(n-3)*v*v)
}
