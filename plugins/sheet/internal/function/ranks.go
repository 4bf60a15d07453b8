package function

import (
	"math"
	"slices"

	"github.com/threadrev/threadrev/plugins/sheet/internal/value"
)

var ranks = family{
	"MEDIAN":         scalar("r*r", func(c *Call) value.Value { return c.ordered(0.5, inclusive) }),
	"SMALL":          ofOrder(func(xs []float64, k float64) value.Value { return kth(xs, k, k-1) }),
	"LARGE":          ofOrder(func(xs []float64, k float64) value.Value { return kth(xs, k, float64(len(xs))-k) }),
	"PERCENTILE":     ofOrder(inclusive),
	"PERCENTILE.INC": ofOrder(inclusive),
	"PERCENTILE.EXC": ofOrder(exclusive),
	"QUARTILE":       ofOrder(quartile(inclusive)),
	"QUARTILE.INC":   ofOrder(quartile(inclusive)),
	"QUARTILE.EXC":   ofOrder(quartile(exclusive)),
	"TRIMMEAN":       scalar("an", trimmedMean),
	"MODE":           scalar("a*a", mode),
	"MODE.SNGL":      scalar("a*a", mode),
	"RANK":           rank(0),
	"RANK.EQ":        rank(0),
	"RANK.AVG":       rank(0.5),
	"FREQUENCY":      gridded("aa", frequency),
}

// An orderStatistic is a function of sorted numbers, of which there is at least one.
type orderStatistic func(sorted []float64, k float64) value.Value

func ofOrder(f orderStatistic) *Function {
	return scalar("an", func(c *Call) value.Value { return c.only(0, 1).ordered(c.number(1), f) })
}

func (c *Call) ordered(k float64, f orderStatistic) value.Value {
	xs, failure := c.Sorted(c.Args)
	if failure.Failed() {
		return failure
	} else if len(xs) == 0 {
		return value.ErrNum
	}
	return f(xs, k)
}

// Sort lists the numbers of some arguments in order, or returns the first error.
func Sort(host Host, args []value.Operand) (xs []float64, failure value.Value) {
	xs, failure = (&Call{Host: host, Args: args}).numbers()
	if !host.Spend(12 * len(xs)) {
		return nil, value.Unsure
	}
	slices.Sort(xs)
	return xs, failure
}

func kth(xs []float64, k, position float64) value.Value {
	if k != math.Trunc(k) {
		return value.Unsure
	}
	return interpolate(xs, position)
}

func interpolate(xs []float64, position float64) value.Value {
	if position < 0 || position > float64(len(xs)-1) {
		return value.ErrNum
	}
	whole, part := math.Modf(position)
	low, high := xs[int(whole)], xs[int(math.Ceil(position))]
	return value.Num(low + part*(high-low))
}

func inclusive(xs []float64, p float64) value.Value {
	if p < 0 || p > 1 {
		return value.ErrNum
	}
	return interpolate(xs, p*float64(len(xs)-1))
}

func exclusive(xs []float64, p float64) value.Value {
	return interpolate(xs, value.Round15(p*float64(len(xs)+1))-1)
}

func quartile(percentile orderStatistic) orderStatistic {
	return func(xs []float64, quarters float64) value.Value { return percentile(xs, math.Floor(quarters)/4) }
}

func trimmedMean(c *Call) value.Value {
	return c.only(0, 1).ordered(c.number(1), func(xs []float64, share float64) value.Value {
		if share < 0 || share >= 1 || !c.Spend(len(xs)) {
			return value.ErrNum
		}
		trim := int(value.Round15(share * float64(len(xs)) / 2))
		return value.Num(mean(xs[trim : len(xs)-trim]))
	})
}

// mode gives the commonest number, and of several the first by rows.
func mode(c *Call) value.Value {
	var xs []float64
	counts := map[float64]int{}
	for v := range c.values(false) {
		if v.Failed() || !c.Spend(8) {
			return v
		} else if v.Kind == value.Number {
			xs = append(xs, v.Number)
			counts[v.Number]++
		}
	}
	result, most := value.ErrNA, 1
	for _, x := range xs {
		if counts[x] > most {
			result, most = value.Num(x), counts[x]
		}
	}
	return result
}

// countUpTo returns how many of some sorted numbers are at most x.
func countUpTo(xs []float64, x float64) int {
	i, _ := slices.BinarySearch(xs, math.Nextafter(x, math.Inf(1)))
	return i
}

// rank declares a function in which each other equal number adds a share to the rank.
func rank(share float64) *Function {
	return scalar("nr?n", func(c *Call) value.Value {
		xs, failure := c.Sorted(c.Args[1:2])
		if failure.Failed() {
			return value.Unsure
		}
		ahead, found := slices.BinarySearch(xs, c.number(0))
		ties := countUpTo(xs, c.number(0)) - ahead
		if !found {
			return value.ErrNA
		} else if !c.flag(2) {
			ahead = len(xs) - ahead - ties
		}
		return value.Num(float64(ahead+1) + share*float64(ties-1))
	})
}

func frequency(c *Call) value.Operand {
	xs, failure := c.Sorted(c.Args[:1])
	bins, _ := c.only(1, 2).numbers()
	if _, isVector := vectorOf(c.grid(1)); failure.Failed() || !isVector || len(bins) == 0 || !slices.IsSorted(bins) {
		return value.Unsure.Operand()
	}
	bins = slices.Concat([]float64{math.Inf(-1)}, bins, []float64{math.Inf(1)})
	return c.build(len(bins)-1, 1, func(i, _ int) value.Value { return value.Int(countUpTo(xs, bins[i+1]) - countUpTo(xs, bins[i])) })
}
