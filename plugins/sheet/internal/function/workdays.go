package function

import (
	"slices"

	"github.com/threadrev/threadrev/plugins/sheet/internal/value"
)

var workdays = family{
	"WEEKDAY":     ofDates("n?n", 1, weekday),
	"WEEKNUM":     ofDates("N?N", 1, weekNumber),
	"ISOWEEKNUM":  ofDates("n", 1, isoWeek),
	"NETWORKDAYS": ofDates("NN?a", 2, networkDays),
	"WORKDAY":     ofDates("NN?a", 1, workday),
}

// intoWeek counts from 0 on the first day of the week, which a numbering such as 2 or 11 for Monday gives.
func (c *Call) intoWeek(serial, numbering int) (days int, ok bool) {
	first := numbering - 1
	if numbering > 2 {
		first = numbering - 10
	}
	return (c.Dates().Weekday(serial) - first + 7) % 7, numbering == 1 || numbering == 2 || between(numbering, 11, 17)
}

func weekday(c *Call) value.Value {
	numbering, first := c.wholeOr(1, 1), 1
	if numbering == 3 {
		numbering, first = 2, 0
	}
	days, ok := c.intoWeek(c.whole(0), numbering)
	return within(ok, float64(first+days))
}

func weekNumber(c *Call) value.Value {
	if c.option(1, 1) == 21 {
		return isoWeek(c)
	}
	year, _, _ := c.Dates().Date(c.whole(0))
	newYear := c.Dates().Serial(year, 1, 1)
	days, ok := c.intoWeek(newYear, c.option(1, 1))
	return within(ok, float64((c.whole(0)-newYear+days+7)/7))
}

// isoWeek counts a week in the year that has its Thursday.
func isoWeek(c *Call) value.Value {
	days, _ := c.intoWeek(c.whole(0), 2)
	thursday := c.whole(0) - days + 3
	if thursday < 1 {
		return value.Unsure
	}
	year, _, _ := c.Dates().Date(thursday)
	return value.Int((thursday-c.Dates().Serial(year, 1, 1))/7 + 1)
}

// working returns a test for the days from Monday to Friday that are not among the third argument's holidays.
func (c *Call) working() (works func(serial int) bool, failure value.Value) {
	holidays, failure := c.Sorted(c.Args[2:])
	return func(serial int) bool {
		days, _ := c.intoWeek(serial, 2)
		i, _ := slices.BinarySearch(holidays, float64(serial))
		return days < 5 && (i == len(holidays) || holidays[i] >= float64(serial+1))
	}, failure
}

func networkDays(c *Call) value.Value {
	works, failure := c.working()
	first, last, sign := c.whole(0), c.whole(1), 1
	if first > last {
		first, last, sign = last, first, -1
	}
	if failure.Failed() || !c.Spend(last-first) {
		return failure
	}
	count := 0
	for day := first; day <= last; day++ {
		if works(day) {
			count += sign
		}
	}
	return value.Int(count)
}

func workday(c *Call) value.Value {
	works, failure := c.working()
	if failure.Failed() {
		return failure
	} else if c.number(1) < 0 && c.number(1) != float64(c.whole(1)) {
		return value.Unsure
	}
	day, left := c.whole(0), c.whole(1)
	for step := min(max(left, -1), 1); left != 0 && c.Dates().Valid(day) && c.Spend(1); {
		if day += step; works(day) {
			left -= step
		}
	}
	return c.serial(day)
}
