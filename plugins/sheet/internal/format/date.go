package format

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/threadrev/threadrev/plugins/sheet/internal/calendar"
)

var (
	months = [...]string{
		"January", "February", "March", "April", "May", "June",
		"July", "August", "September", "October", "November", "December",
	}
	weekdays = [...]string{"Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"}
)

func date(x float64, tokens []token, dates calendar.System) (string, bool) {
	if x < 0 || x > math.MaxInt32 || !dates.Valid(int(x)) || has(tokens, "0#%e") {
		return "", false
	}
	seconds := int64(math.Round(x * 86400))
	serial, clock := int(seconds/86400), int(seconds%86400)
	year, month, day := dates.Date(serial)
	hour, twelveHours := clock/3600, has(tokens, string(halfDay))
	if twelveHours {
		hour = (hour+11)%12 + 1
	}
	var text strings.Builder
	for i, t := range tokens {
		number := func(n int) string { return pad(strconv.Itoa(n), min(t.count, 2)) }
		part := t.literal
		switch {
		case t.count > 4:
			return "", false
		case t.code == 'y' && t.count > 2:
			part = number(year)
		case t.code == 'y':
			part = pad(strconv.Itoa(year%100), 2)
		case t.code == 'm' && t.count > 2:
			part = name(months[month-1], t.count)
		case t.code == 'm' && meansMinutes(tokens, i):
			part = number(clock / 60 % 60)
		case t.code == 'm':
			part = number(month)
		case t.code == 'd' && t.count > 2:
			part = name(weekdays[dates.Weekday(serial)], t.count)
		case t.code == 'd':
			part = number(day)
		case t.code == 'h':
			part = number(hour)
		case t.code == elapsed:
			part = number(int(seconds / 3600))
		case t.code == 's':
			part = number(clock % 60)
		case t.code == halfDay:
			part = [...]string{"AM", "PM"}[clock/43200]
		}
		text.WriteString(part)
	}
	return text.String(), true
}

func name(full string, letters int) string {
	if letters == 3 {
		return full[:3]
	}
	return full
}

// meansMinutes reports whether an m follows hours or precedes seconds. Otherwise it is the month.
func meansMinutes(tokens []token, i int) bool {
	isField := isAny("ymdhs[")
	if next := slices.IndexFunc(tokens[i+1:], isField); next >= 0 && tokens[i+1+next].code == 's' {
		return true
	}
	for _, t := range slices.Backward(tokens[:i]) {
		if isField(t) {
			return t.code == 'h' || t.code == elapsed
		}
	}
	return false
}
