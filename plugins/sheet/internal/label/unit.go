package label

import (
	"slices"
	"strings"

	"github.com/threadrev/threadrev/sdk/units"
)

// unitAlone returns the unit that a text is, perhaps in brackets, or "".
func unitAlone(text string) string {
	const longest = 14
	text = strings.TrimSpace(strings.Trim(text, "()[]"))
	if len(text) > longest {
		return ""
	}
	u, err := units.Parse(text)
	if err != nil || u.Dimension.IsZero() && !slices.Contains([]string{"%", "°", "rad", "mrad", "µrad", "arcmin", "arcsec", "ppm"}, u.Symbol) {
		return ""
	}
	return u.Symbol
}

// formatUnit returns the unit that a number format writes, which may be any word.
func formatUnit(text string) string {
	if strings.Contains(text, "%") {
		return "%"
	}
	return unitAlone(text)
}

// splitUnit parts a label such as "Mass (kg)", "Delay, µs", "Span in mm" or "Current mA" into its name and its unit.
func splitUnit(text string) (name, unit string) {
	text = strings.TrimRight(text, ":= ")
	if open := strings.LastIndexAny(text, "(["); open >= 0 && strings.ContainsAny(text[len(text)-1:], ")]") {
		// The unit may have brackets of its own: "U (W/(m²·K))".
		for _, i := range []int{strings.IndexAny(text, "(["), open} {
			if u, err := units.Parse(strings.TrimSpace(text[i+1 : len(text)-1])); err == nil && !isQualifier(text[i+1:len(text)-1], text[:i]) && (!u.Dimension.IsZero() || unitAlone(u.Symbol) != "") {
				return shorten(text[:i]), u.Symbol
			}
		}
		return shorten(text), ""
	}
	i := strings.LastIndexAny(text, " _,")
	if last := text[i+1:]; i > 0 && isSymbolOfUnit(last, text[:i]) {
		return shorten(strings.TrimSuffix(strings.TrimRight(text[:i], " ,/"), " in")), unitAlone(last)
	}
	return shorten(text), ""
}

// isQualifier tells "Current (min)" from "Duration (min)".
func isQualifier(word, name string) bool {
	return strings.EqualFold(word, "min") && !HasWord(name, "time", "duration", "runtime", "period", "interval", "endurance", "life", "delay", "cycle")
}

// isSymbolOfUnit reports whether the last word of a label is its unit, and not part of its name as in "Pump A" or "Hours per day".
func isSymbolOfUnit(word, name string) bool {
	unit := unitAlone(word)
	isQuotient := strings.Contains(word, "/") && word != strings.ToUpper(word) // m/s, but not N/A
	switch {
	case unit == "" || strings.HasSuffix(name, " per") || word == "in" || isQualifier(word, name):
		return false
	case strings.HasSuffix(name, ",") || strings.HasSuffix(name, " in") || word == "%" || isQuotient:
		return true
	case len(word) > len("kWh") || !isMeasure(name):
		return false
	case word == "A":
		return HasWord(name, "current")
	case word == "K":
		return HasWord(name, "temperature")
	}
	return len(word) > 1 || strings.Contains("WVmgsNJ", word)
}

// asTemperature decides what a lone C or F means. On a sheet it is nearly always a temperature.
func asTemperature(unit string, l Label) string {
	if unit == "C" && !l.Has("charge") || unit == "F" && !l.Has("capacitance", "capacitor", "cap", "c") {
		return "°" + unit
	}
	return unit
}

func sameKind(a, b string) bool {
	x, _ := units.Parse(a) // both came from it
	y, _ := units.Parse(b)
	return x.Dimension == y.Dimension
}
