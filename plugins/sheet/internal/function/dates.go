package function

import (
	"math"
	"strings"

	"github.com/threadrev/threadrev/plugins/sheet/internal/value"
)

var dates = family{
	"DATE":      scalar("nnn", date),
	"DATEVALUE": scalar("t", dateValue),
	"YEAR":      datePart(func(year, _, _ int) int { return year }),
	"MONTH":     datePart(func(_, month, _ int) int { return month }),
	"DAY":       datePart(func(_, _, day int) int { return day }),
	"DAYS":      ofDates("nn", 2, func(c *Call) value.Value { return value.Int(c.whole(0) - c.whole(1)) }),
	"DATEDIF":   ofDates("nnt", 2, dateDifference),
	"EDATE":     monthsLater(func(day, last int) int { return min(day, last) }),
	"EOMONTH":   monthsLater(func(_, last int) int { return last }),
	"TIME":      scalar("nnn", timeOfDay),
	"TIMEVALUE": scalar("t", timeValue),
	"HOUR":      clockPart(3600, 24),
	"MINUTE":    clockPart(60, 60),
	"SECOND":    clockPart(1, 60),
}

// serial returns a date, or #NUM! if it is out of range.
func (c *Call) serial(n int) value.Value { return within(c.Dates().Valid(n), float64(n)) }

// ofDates declares a function whose first arguments are dates.
func ofDates(signature string, count int, f func(*Call) value.Value) *Function {
	return scalar(signature, func(c *Call) value.Value {
		for i := range count {
			if c.number(i) < 0 || !c.Dates().Valid(c.whole(i)) {
				return value.ErrNum
			}
		}
		return f(c)
	})
}

func date(c *Call) value.Value {
	year, month, day := c.whole(0), math.Floor(c.number(1)), math.Floor(c.number(2))
	if year < 0 || year > 9999 {
		return value.ErrNum
	} else if math.Abs(month) > math.MaxInt16 || math.Abs(day) > math.MaxInt16 {
		return value.Unsure
	} else if year < 1900 {
		year += 1900
	}
	return c.serial(c.Dates().Serial(year, int(month), int(day)))
}

func dateValue(c *Call) value.Value {
	if c.Args[0].ToNumber().Kind == value.Number { // Excel reads 1.5 as a date in some locales.
		return value.Unsure
	}
	return c.Args[0].ToNumberOrDate(c.Dates())
}

func datePart(part func(year, month, day int) int) *Function {
	return ofDates("n", 1, func(c *Call) value.Value { return value.Int(part(c.Dates().Date(c.whole(0)))) })
}

func dateDifference(c *Call) value.Value {
	if c.whole(0) > c.whole(1) {
		return value.ErrNum
	}
	fromYear, fromMonth, fromDay := c.Dates().Date(c.whole(0))
	year, month, day := c.Dates().Date(c.whole(1))
	months := (year-fromYear)*12 + month - fromMonth
	if day < fromDay {
		months--
	}
	switch strings.ToUpper(c.text(2)) {
	case "D":
		return value.Int(c.whole(1) - c.whole(0))
	case "M":
		return value.Int(months)
	case "Y":
		return value.Int(months / 12)
	case "YM":
		return value.Int(months % 12)
	}
	return value.Unsure
}

func monthsLater(pick func(day, last int) int) *Function {
	return ofDates("NN", 1, func(c *Call) value.Value {
		year, month, day := c.Dates().Date(c.whole(0))
		month += c.whole(1)
		return c.serial(c.Dates().Serial(year, month, pick(day, c.Dates().DaysIn(year, month))))
	})
}

func timeOfDay(c *Call) value.Value {
	seconds := float64(c.whole(0))*3600 + float64(c.whole(1))*60 + float64(c.whole(2))
	return within(seconds >= 0 && max(c.whole(0), c.whole(1), c.whole(2)) <= math.MaxInt16, math.Mod(seconds, 86400)/86400)
}

func timeValue(c *Call) value.Value {
	if v := c.Args[0].ToNumber(); v.Kind == value.Number && strings.Contains(c.text(0), ":") {
		return value.Num(math.Mod(v.Number, 1))
	}
	return value.Unsure
}

func clockPart(seconds, cycle int) *Function {
	return ofDates("n", 1, func(c *Call) value.Value { return value.Int(int(math.Round(c.number(0)*86400)) / seconds % cycle) })
}
