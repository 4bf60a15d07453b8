package function

import (
	"math"

	"github.com/threadrev/threadrev/plugins/sheet/internal/value"
)

var distributions = family{
	"NORM.DIST":       scalar("nnnl", normal),
	"NORMDIST":        scalar("nnnl", normal),
	"NORM.S.DIST":     scalar("nl", func(c *Call) value.Value { return value.Num(gauss(c.number(0), 1, c.flag(1))) }),
	"NORMSDIST":       unary(func(z float64) float64 { return gauss(z, 1, true) }),
	"NORM.INV":        scalar("nnn", normalInverse),
	"NORMINV":         scalar("nnn", normalInverse),
	"NORM.S.INV":      unary(probit),
	"NORMSINV":        unary(probit),
	"LOGNORM.DIST":    scalar("nnnl", logNormal),
	"STANDARDIZE":     scalar("nnn", standardize),
	"CONFIDENCE":      scalar("nnn", confidence),
	"CONFIDENCE.NORM": scalar("nnn", confidence),
	"ERF":             scalar("N?N", errorFunction),
	"ERF.PRECISE":     scalar("N", errorFunction),
	"ERFC":            scalar("N", complementaryError),
	"ERFC.PRECISE":    scalar("N", complementaryError),
	"EXPON.DIST":      scalar("nnl", exponential),
	"EXPONDIST":       scalar("nnl", exponential),
	"WEIBULL.DIST":    scalar("nnnl", weibull),
	"WEIBULL":         scalar("nnnl", weibull),
	"POISSON.DIST":    scalar("nnl", poisson),
	"POISSON":         scalar("nnl", poisson),
	"BINOM.DIST":      scalar("nnnl", binomial),
	"BINOMDIST":       scalar("nnnl", binomial),
}

// gauss is the normal distribution about 0.
func gauss(x, deviation float64, cumulative bool) float64 {
	z := x / deviation
	if cumulative {
		return math.Erfc(-z/math.Sqrt2) / 2
	}
	return math.Exp(-z*z/2) / (deviation * math.Sqrt2 * math.SqrtPi)
}

// probit inverts the normal distribution. In the tails math.Erfcinv loses digits, so Newton's method serves there.
func probit(p float64) float64 {
	if p > 0.5 {
		return -probit(1 - p)
	}
	if p > 0.01 {
		return -math.Sqrt2 * math.Erfcinv(2*p)
	}
	z := 1 - math.Sqrt(-2*math.Log(p))
	for range 8 {
		below := gauss(z, 1, true)
		z -= math.Log(below/p) * below / gauss(z, 1, false)
	}
	return z
}

func normal(c *Call) value.Value {
	return within(c.number(2) > 0, gauss(c.number(0)-c.number(1), c.number(2), c.flag(3)))
}

func normalInverse(c *Call) value.Value {
	return within(c.number(2) > 0, c.number(1)+c.number(2)*probit(c.number(0)))
}

func logNormal(c *Call) value.Value {
	x := c.number(0)
	p := gauss(math.Log(x)-c.number(1), c.number(2), c.flag(3))
	if !c.flag(3) {
		p /= x
	}
	return within(x > 0 && c.number(2) > 0, p)
}

func standardize(c *Call) value.Value {
	return within(c.number(2) > 0, (c.number(0)-c.number(1))/c.number(2))
}

func confidence(c *Call) value.Value {
	return within(c.number(0) < 1 && c.number(1) > 0, -probit(c.number(0)/2)*c.number(1)/math.Sqrt(math.Trunc(c.number(2))))
}

func errorFunction(c *Call) value.Value {
	if c.has(1) {
		return value.Num(math.Erf(c.number(1)) - math.Erf(c.number(0)))
	}
	return value.Num(math.Erf(c.number(0)))
}

func complementaryError(c *Call) value.Value { return value.Num(math.Erfc(c.number(0))) }

func exponential(c *Call) value.Value { return weibullAt(c.number(0), 1, 1/c.number(1), c.flag(2)) }

func weibull(c *Call) value.Value {
	if c.number(0) == 0 && c.number(1) <= 1 && !c.flag(3) {
		return value.Unsure
	}
	return weibullAt(c.number(0), c.number(1), c.number(2), c.flag(3))
}

// weibullAt is the Weibull distribution.
func weibullAt(x, shape, scale float64, cumulative bool) value.Value {
	domain, wear := x >= 0 && shape > 0 && scale > 0 && !math.IsInf(scale, 0), math.Pow(x/scale, shape)
	if cumulative {
		return within(domain, -math.Expm1(-wear))
	}
	return within(domain, shape/scale*math.Pow(x/scale, shape-1)*math.Exp(-wear))
}

func poisson(c *Call) value.Value {
	rate := c.number(1)
	if c.number(0) < 0 || rate < 0 {
		return value.ErrNum
	}
	return c.discrete(rate, c.flag(2), func(k float64) float64 { return timesLog(k, rate) - rate - logGamma(k+1) })
}

func binomial(c *Call) value.Value {
	n, p := math.Trunc(c.number(1)), c.number(2)
	if c.number(0) < 0 || math.Trunc(c.number(0)) > n || p < 0 || p > 1 {
		return value.ErrNum
	}
	return c.discrete(n, c.flag(3), func(k float64) float64 {
		return logGamma(n+1) - logGamma(k+1) - logGamma(n-k+1) + timesLog(k, p) + timesLog(n-k, 1-p)
	})
}

// timesLog is the logarithm of x to the power of k, where 0 to the power of 0 is 1.
func timesLog(k, x float64) float64 {
	if k == 0 {
		return 0
	}
	return k * math.Log(x)
}

// discrete gives the chance of the first argument, or of any count up to it, from each count's logarithmic chance.
func (c *Call) discrete(size float64, cumulative bool, logChance func(k float64) float64) value.Value {
	last := math.Trunc(c.number(0))
	if max(size, last) > 1e5 { // The logarithms would lose too many digits.
		return value.Unsure
	}
	sum := math.Exp(logChance(last))
	for k := 0.0; cumulative && k < last && c.Spend(16); k++ {
		sum += math.Exp(logChance(k))
	}
	return value.Num(min(sum, 1))
}
