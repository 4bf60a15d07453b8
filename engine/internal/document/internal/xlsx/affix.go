package xlsx

import (
	"math"
	"regexp"
	"strings"
	"unicode"

	"github.com/threadrev/threadrev/sdk/units"
)

var (
	spaces = regexp.MustCompile(`[\s\x{A0}]+`)
	// Signs and brackets at the edges. A hyphen after a word, as in "PN-", is neither.
	leadingSign  = regexp.MustCompile(`^([^\pL]*?)[-−+] ?([^\pL]*)$|^[-−+]`)
	trailingSign = regexp.MustCompile(`^[-−+]|[-−+] ?$`)
	// Text that would read as more of the number, or as a power of ten.
	moreDigits = regexp.MustCompile(`^ ?[.,]?\d|^ ?(?:[Ee][-+]?\d|[x×*·] ?10)`)
)

// cleanAffixes removes from the prefix and suffix whatever would misstate the stored number:
// a sign, which the number has itself, and a scale, which is not applied.
func (s *section) cleanAffixes() {
	prefix, suffix := spaces.ReplaceAllString(s.prefix, " "), spaces.ReplaceAllString(s.suffix, " ")
	if strings.Contains(prefix, "(") && !strings.Contains(prefix, ")") {
		prefix, suffix = strings.Replace(prefix, "(", "", 1), strings.Replace(suffix, ")", "", 1)
	}
	prefix, suffix = leadingSign.ReplaceAllString(prefix, "$1$2"), trailingSign.ReplaceAllString(suffix, "")
	if strings.TrimRight(prefix, "0123456789.") != prefix {
		prefix += " "
	}
	if moreDigits.MatchString(suffix) {
		suffix = ""
	}
	if s.thousands > 0 {
		prefix, suffix = unscaled(prefix, s.thousands), unscaled(suffix, s.thousands)
	}
	if s.percent {
		prefix, suffix = strings.ReplaceAll(prefix, "%", ""), strings.ReplaceAll(suffix, "%%", "%")
		if !strings.HasPrefix(strings.TrimSpace(suffix), "%") {
			suffix = "%"
		}
	}
	s.prefix, s.suffix = strings.TrimLeft(prefix, " "), strings.TrimRight(suffix, " ")
}

// unscaled returns the unit of a number that is shown in thousands or millions of
// it: "W" for "kW". Where that cannot be told it returns only a currency's sign,
// because no unit is better than a wrong one.
func unscaled(text string, thousands int) string {
	symbol := strings.TrimSpace(text)
	if len(symbol) > 1 {
		shown, errShown := units.Parse(symbol)
		base, errBase := units.Parse(symbol[1:])
		if ratio := shown.Scale / base.Scale / math.Pow10(3*thousands); errShown == nil && errBase == nil &&
			shown.Dimension == base.Dimension && math.Abs(ratio-1) < 1e-9 {
			return strings.Replace(text, symbol, symbol[1:], 1)
		}
	}
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Sc, r) {
			return r
		}
		return -1
	}, text)
}
