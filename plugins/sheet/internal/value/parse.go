package value

import (
	"slices"
	"strconv"
	"strings"
)

// parseNumber reads text as Excel reads what is typed into a cell.
func parseNumber(text string) Value {
	text = strings.Trim(text, " ")
	if !strings.ContainsAny(text, digits) {
		return ErrValue
	}
	body, scale := text, 1.0
	if inner, ok := strings.CutSuffix(body, "%"); ok {
		body, scale = strings.TrimRight(inner, " "), 100
	} else if strings.Count(body, "€") == 1 { // Unlike other currencies, the euro is read in any locale.
		body = strings.Trim(body, "€ ")
	}
	if strings.Trim(body, digits+".+-eE") == "" {
		if x, err := strconv.ParseFloat(body, 64); err == nil {
			return Num(Round15(x) / scale)
		}
	}
	if days, ok := parseClock(text); ok {
		return Num(days)
	}
	if dependsOnLocale(text) {
		return Unsure
	}
	return ErrValue
}

const digits = "0123456789"

// parseClock reads h:mm or h:mm:ss as a part of a day.
func parseClock(text string) (days float64, ok bool) {
	if colons := strings.Count(text, ":"); colons < 1 || colons > 2 {
		return 0, false
	}
	seconds, unit := uint64(0), uint64(3600)
	for i, part := range strings.Split(text, ":") {
		n, err := strconv.ParseUint(part, 10, 13)
		if err != nil || i > 0 && n > 59 {
			return 0, false
		}
		seconds, unit = seconds+n*unit, unit/60
	}
	return float64(seconds) / 86400, true
}

var dateWords = strings.Fields(`january february march april may june july august september october november december
	jan feb mar apr jun jul aug sep sept oct nov dec am pm`)

func isNumberOrMark(r rune) bool { return strings.ContainsRune(digits+" .,'/:+-()%$€£¥\u00a0", r) }

// dependsOnLocale reports whether some Excel may read the text as a date, a sum of money
// or a number with separators.
func dependsOnLocale(text string) bool {
	for word := range strings.FieldsFuncSeq(text, isNumberOrMark) {
		word = strings.ToLower(word)
		if !slices.Contains(dateWords, word) && (word != "e" || !strings.Contains(text, ",")) {
			return false
		}
	}
	return true
}
