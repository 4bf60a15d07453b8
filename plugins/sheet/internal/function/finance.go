package function

import (
	"math"

	"github.com/threadrev/threadrev/plugins/sheet/internal/value"
)

var finance = family{
	"FV":   scalar("nnn?nn", futureValue),
	"PV":   scalar("nnn?nn", presentValue),
	"PMT":  scalar("nnn?nn", payment),
	"NPER": scalar("nnn?nn", periods),
	"NPV":  scalar("nr*r", netPresentValue),
	"SLN":  scalar("nnn", func(c *Call) value.Value { return value.Divide(c.number(0)-c.number(1), c.number(2)) }),
}

// annuity returns what 1 grows to over the periods, and what a payment of 1 in each does.
// A loan satisfies present × growth + payment × annuity + future = 0.
func (c *Call) annuity() (growth, annuity float64) {
	rate, periods := c.number(0), c.number(1)
	if rate == 0 {
		return 1, periods
	}
	growth = math.Pow(1+rate, periods)
	return growth, c.timing() * (growth - 1) / rate
}

// timing is what a payment is worth at the end of its period.
func (c *Call) timing() float64 {
	if c.flag(4) {
		return 1 + c.number(0)
	}
	return 1
}

func futureValue(c *Call) value.Value {
	growth, annuity := c.annuity()
	return value.Num(-c.numberOr(3, 0)*growth - c.number(2)*annuity)
}

func presentValue(c *Call) value.Value {
	growth, annuity := c.annuity()
	return value.Divide(-c.numberOr(3, 0)-c.number(2)*annuity, growth)
}

func payment(c *Call) value.Value {
	growth, annuity := c.annuity()
	return value.Num((-c.numberOr(3, 0) - c.number(2)*growth) / annuity)
}

func periods(c *Call) value.Value {
	rate, payment, present, future := c.number(0), c.number(1), c.number(2), c.numberOr(3, 0)
	if rate == 0 {
		return value.Divide(-present-future, payment)
	}
	perpetuity := payment * c.timing() / rate
	return value.Num(math.Log((perpetuity-future)/(perpetuity+present)) / math.Log1p(rate))
}

func netPresentValue(c *Call) value.Value {
	flows := c.only(1, len(c.Args))
	if _, failure := flows.numbers(); failure.Failed() {
		return failure
	} else if c.number(0) == -1 {
		return value.ErrDiv
	}
	for i, arg := range flows.Args {
		flows.Args[i].Value = arg.ToNumber()
	}
	sum, discount := 0.0, 1.0
	for v := range flows.values(false) {
		if v.Kind == value.Number {
			discount *= 1 + c.number(0)
			sum += v.Number / discount
		}
	}
	return value.Num(sum)
}
