// Package calendar converts between dates and the serial numbers that cells hold.
package calendar

import (
	"strconv"
	"strings"
)

// A System is a way to number the days.
type System struct {
	// From1904 makes 1 January 1904 day 0. Otherwise 1 January 1900 is day 1,
	// and 1900 is taken for a leap year, as in Excel.
	From1904 bool
}

const (
	shift1904   = 1462
	lastSerial  = 2958465 // 31 December 9999
	phantomLeap = 60      // 29 February 1900
)

func (s System) shift() int {
	if s.From1904 {
		return shift1904
	}
	return 0
}

// Valid reports whether a serial number is a date.
func (s System) Valid(serial int) bool { return 0 <= serial && serial <= lastSerial-s.shift() }

// Serial returns the number of a date. Months and days beyond their range carry over.
func (s System) Serial(year, month, day int) int {
	// Years that start in March end with their leap day.
	months := year*12 + month - 3
	year, month = months/12, months%12
	first := year*365 + year/4 - year/100 + year/400 + (153*month+2)/5 - 693899
	if first <= phantomLeap {
		first--
	}
	return first + day - 1 - s.shift()
}

// Date returns the date of a valid serial number. In the 1900 system, day 0 is "0 January".
func (s System) Date(serial int) (year, month, day int) {
	year, month = 1900+(serial+s.shift()-1)/366, 1
	for s.Serial(year+1, 1, 1) <= serial {
		year++
	}
	for s.Serial(year, month+1, 1) <= serial {
		month++
	}
	return year, month, serial - s.Serial(year, month, 0)
}

// DaysIn returns the length of a month.
func (s System) DaysIn(year, month int) int {
	return s.Serial(year, month+1, 1) - s.Serial(year, month, 1)
}

// Weekday counts from 0 for Sunday.
func (s System) Weekday(serial int) int { return ((serial+s.shift()+6)%7 + 7) % 7 }

// Parse reads a date such as 2024-03-15.
func (s System) Parse(text string) (serial int, ok bool) {
	var fields []int
	for field := range strings.SplitSeq(text, "-") {
		n, err := strconv.ParseUint(field, 10, 14)
		if fields = append(fields, int(n)); err != nil {
			return 0, false
		}
	}
	if len(fields) != 3 {
		return 0, false
	}
	year, month, day := fields[0], fields[1], fields[2]
	serial = s.Serial(year, month, day)
	exists := 1 <= month && month <= 12 && 1 <= day && day <= s.DaysIn(year, month)
	return serial, year >= 1900 && exists && s.Valid(serial)
}
