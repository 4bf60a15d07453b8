package calendar

import (
	"testing"
	"time"
)

func TestAgreesWithTime(t *testing.T) {
	for system, epoch := range map[System]time.Time{
		{}:               time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC),
		{From1904: true}: time.Date(1904, 1, 1, 0, 0, 0, 0, time.UTC),
	} {
		for serial := phantomLeap + 1; system.Valid(serial); serial += 1 + serial/1000 {
			want := epoch.AddDate(0, 0, serial)
			year, month, day := system.Date(serial)
			parsed, ok := system.Parse(want.Format(time.DateOnly))
			if year != want.Year() || month != int(want.Month()) || day != want.Day() ||
				system.Weekday(serial) != int(want.Weekday()) || parsed != serial || !ok {
				t.Fatalf("%+v: day %d is %d-%d-%d and parses as %d, want %s", system, serial, year, month, day, parsed, want)
			}
		}
	}
}
