package question

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/threadrev/threadrev/sdk/units"
)

var second, _ = units.Lookup("s")

func (r *reading) changes(q *Question) bool {
	if !r.asks(Changes) {
		return false
	}
	q.Versions = r.versions()
	if q.Versions == nil {
		q.Since = r.since()
	}
	if q.Versions != nil || !q.Since.IsZero() {
		return true
	}
	return len(r.figures) == 0 && r.focus() == nil && !r.straysFar()
}

// versions returns the files that are named or, failing any, the versions.
func (r *reading) versions() (named []string) {
	text := strings.ToLower(r.text)
	for _, file := range r.Files {
		if strings.Contains(text, strings.ToLower(file)) && !slices.Contains(named, file) {
			named = append(named, file)
		}
	}
	if named != nil {
		return named
	}
	for _, v := range r.Facts.Versions(r.text) {
		// R2 is a resistor if it is given a value.
		if !slices.ContainsFunc(r.mentions, func(n *name) bool { return n.overlaps(span{v.Start, v.End}) && r.isTied(n) }) {
			named = append(named, v.Text)
		}
	}
	return named
}

// since returns the start of the time that a question is about, in UTC, or zero.
func (r *reading) since() time.Time {
	now := r.Now.UTC()
	today := now.Truncate(24 * time.Hour)
	monday := today.AddDate(0, 0, -(int(now.Weekday())+6)%7)
	for _, f := range r.figures {
		if f.Unit.Dimension == second.Dimension && r.follows(Past, f.start) {
			return now.Add(-time.Duration(min(f.SI(), 3e9) * float64(time.Second)))
		}
	}
	for _, period := range []struct {
		Cue

		start time.Time
	}{
		{Yesterday, today.AddDate(0, 0, -1)}, {Today, today}, {LastWeek, monday.AddDate(0, 0, -7)}, {ThisWeek, monday},
		{LastMonth, today.AddDate(0, 0, 1-now.Day()).AddDate(0, -1, 0)}, {ThisMonth, today.AddDate(0, 0, 1-now.Day())},
	} {
		if r.says(period.Cue) {
			return period.start
		}
	}
	for i, pattern := range r.Patterns[Weekdays] {
		if day := monday.AddDate(0, 0, i%7); pattern.MatchString(r.text) && day.Before(today) {
			return day
		} else if pattern.MatchString(r.text) {
			return day.AddDate(0, 0, -7)
		}
	}
	return r.sinceDate(now)
}

// sinceDate takes the earlier reading of a date such as 3/7, so that no change is left out. The answer says which.
func (r *reading) sinceDate(now time.Time) (since time.Time) {
	for _, d := range r.Facts.Dates(r.text) {
		day := time.Date(cmp.Or(d.Year, now.Year()), cmp.Or(d.Month, now.Month()), cmp.Or(d.Day, 1), 0, 0, 0, 0, time.UTC)
		switch {
		case !day.After(now) || d.Year != 0:
		case d.Month == 0:
			day = day.AddDate(0, -1, 0)
		default:
			day = day.AddDate(-1, 0, 0)
		}
		if since.IsZero() || day.Before(since) {
			since = day
		}
	}
	return since
}
