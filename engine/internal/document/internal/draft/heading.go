package draft

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

var numbered = regexp.MustCompile(`^(?:(?i:section|chapter|§)\s*)?(\d{1,2}(?:\.\d{1,2})*)([.):]?)[\s\x{A0}]+(?:[-–—]\s+)?(\pL+|\S)`)

// HeadingNumber returns the "3.1" of "3.1 Timing", or "". The number of the
// heading before helps to tell "4 DC link" from "12 V rail".
func HeadingNumber(title, previous string) string {
	m := numbered.FindStringSubmatch(title)
	if m == nil {
		return ""
	}
	number, mark, word := m[1], m[2], m[3]
	first, _ := utf8.DecodeRuneInString(word)
	letters := utf8.RuneCountInString(word)
	opensTitle := unicode.IsUpper(first) && (letters > 3 || letters > 1 && Follows(number, previous))
	if mark != "" || opensTitle {
		return number
	}
	return ""
}

// Follows reports whether an outline can go from previous straight to number.
func Follows(number, previous string) bool {
	number, previous = strings.TrimSuffix(number, ".0"), strings.TrimSuffix(previous, ".0")
	if number == strings.TrimPrefix(previous+".1", ".") {
		return true
	}
	parts := strings.Split(previous, ".")
	for i := len(parts) - 1; i >= 0; i-- {
		n, _ := strconv.Atoi(parts[i]) // no previous number counts as zero
		parts[i] = strconv.Itoa(n + 1)
		if number == strings.Join(parts[:i+1], ".") {
			return true
		}
	}
	return false
}

// NumberedHeading returns the level of an unstyled line that reads as a
// numbered heading, or 0 for one that reads as a sentence or a calculation.
func NumberedHeading(line string) int {
	const longest = 80
	if len(line) > longest || strings.ContainsAny(line, "=≈\n") || strings.TrimRight(line, ".,;:") != line {
		return 0
	}
	number := HeadingNumber(line, "")
	if number == "" {
		return 0
	}
	return 1 + strings.Count(strings.TrimSuffix(number, ".0"), ".")
}

var quantity = regexp.MustCompile(`^[\s(~≈<>±+−$€£¥-]*[.,]?\p{Nd}`)

// Numeric reports whether a cell holds a value rather than a label.
func Numeric(cell string) bool { return quantity.MatchString(cell) }

// Labels reports whether cells could name the columns of a table.
func Labels(cells []Cell) bool {
	filled := 0
	for _, c := range cells {
		if c.Value != nil || c.Error || Numeric(c.Text.s) {
			return false
		}
		if !c.Text.Empty() {
			filled++
		}
	}
	return filled > 1
}

// Working matches a calculation, but not a tool's setting such as "MD013 width=120".
var Working = regexp.MustCompile(`\d.*\s[=≈]\s.*\d|\d[\pL ]*[-+*/×·][ (]*\d[\pL\d .)]*[=≈] ?\d`)
