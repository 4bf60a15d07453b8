package fact

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/threadrev/threadrev/sdk/units"
)

var (
	fraction = regexp.MustCompile(`(?:(\d{1,2})[ -])?(\d{1,2})[/⁄](\d{1,2})|(?:(\d{1,2}) ?)?([¼½¾⅛⅜⅝⅞])`)
	// factor matches what makes a fraction and a letter part of a formula, as in 1/2 m v².
	factor = regexp.MustCompile(`^ ?(?:[×*·/^²(]|[b-zA-Z](?:[^a-zA-Z]|$))`)
)

// withFractions puts one figure for "3/8 in" or "1½ s" in the place of those that its digits made.
func withFractions(figures []units.Figure, text string) []units.Figure {
	if !strings.ContainsAny(text, "/⁄¼½¾⅛⅜⅝⅞") {
		return figures
	}
	for _, m := range fraction.FindAllStringIndex(text, -1) {
		if f, ok := fractionAt(text, m[0], m[1]); ok {
			figures = slices.DeleteFunc(figures, func(other units.Figure) bool { return other.Start < f.End && f.Start < other.End })
			at, _ := slices.BinarySearchFunc(figures, f.Start, func(other units.Figure, start int) int { return other.Start - start })
			figures = slices.Insert(figures, at, f)
		}
	}
	return figures
}

// fractionAt reads a fraction that has a unit or is all of its text. Only the usual denominators count, since 5/12 V is a pair.
func fractionAt(text string, start, end int) (f units.Figure, ok bool) {
	var whole, above, below float64
	parts := strings.FieldsFunc(vulgar.Replace(text[start:end]), func(r rune) bool { return r < '0' || r > '9' })
	for _, part := range parts {
		whole, above = above, below
		below, _ = strconv.ParseFloat(part, 64) // it is digits
	}
	mantissa, _ := math.Frexp(below)
	usual := above == 1 || mantissa == 0.5 && math.Mod(above, 2) != 0 // 1/n, or an odd number over a power of two
	before, _ := utf8.DecodeLastRuneInString(text[:start])
	if above >= below || !usual || inWord(before) || strings.ContainsRune("/.,^", before) {
		return f, false
	}
	const longestUnit = 24 // bytes
	found := units.Scan("1"+text[end:min(len(text), end+longestUnit)], units.Style{})
	if len(found) == 0 || found[0].Start > 0 || found[0].NumberEnd > 1 {
		return f, false
	}
	f = found[0]
	f.Value, f.Step, f.Start, f.NumberEnd, f.End = whole+above/below, 1/below, start, end, end+f.End-1
	return f, f.Unit.Symbol != "" && !factor.MatchString(text[f.End:]) || end-start == len(text)
}

var vulgar = strings.NewReplacer("¼", " 1/4", "½", " 1/2", "¾", " 3/4", "⅛", " 1/8", "⅜", " 3/8", "⅝", " 5/8", "⅞", " 7/8")
