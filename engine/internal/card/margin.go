package card

import (
	"cmp"
	"math"

	"github.com/threadrev/threadrev/sdk/units"
)

// Slack is the margin as a share of the bound, so that limits in different units can be put in order. It is never shown.
func (l Limit) Slack() float64 {
	bound := l.Min
	if l.IsOver() {
		bound = l.Max
	}
	unit, _ := units.Parse(l.Unit) // one that only counts things has no dimension
	return Slack(l.Margin, l.Computed, *bound, unit.Dimension.IsLevel())
}

// Slack is [Limit.Slack] for a margin between a value and its bound. Decibels are a ratio already.
func Slack(margin, value, bound float64, level bool) float64 {
	if level {
		return 1 - math.Pow(10, -margin/10)
	}
	return margin / math.Abs(cmp.Or(bound, value, 1))
}
