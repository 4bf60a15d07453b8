package expr

import (
	"math"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/notation"
	"github.com/threadrev/threadrev/sdk/units"
)

func lookup(word string) (units.Unit, bool) {
	switch word {
	case "Wp", "kWp":
		word = word[:len(word)-1]
	case "var", "kvar", "VAr", "kVAr", "VAR", "kVAR":
		u, ok := units.Lookup(word[:len(word)-3] + "VA")
		u.Symbol = word
		return u, ok
	case "sqm":
		word = "m2"
	case "sqft":
		word = "ft2"
	case "kip", "kips":
		u, ok := units.Lookup("lbf")
		u.Symbol, u.Scale = "kip", 1000*u.Scale
		return u, ok
	case "psf", "plf", "pcf":
		u, err := units.Parse("lbf/" + [...]string{"ft", "ft2", "ft3"}[strings.IndexByte("lsc", word[1])])
		u.Symbol = word
		return u, err == nil
	case "kgK", "mK", "m2K", "molK":
		u, err := units.Parse(word[:len(word)-1] + "·K")
		return u, err == nil
	case "trillion":
		return units.Unit{Symbol: word, Scale: 1e12}, true
	}
	if u, ok := units.Lookup(word); ok || !strings.ContainsAny(word, "-23") {
		return u, ok
	}
	u, err := units.Parse(word) // ft-lb, m2
	return u, err == nil && u.Symbol != "" && len(word) > 1
}

// meanings returns the usual meaning of a word after a number, and its other one if it has two.
func meanings(word string, spaced bool) (usual, other units.Unit, ok bool) {
	usual, ok = lookup(word)
	named := func(symbol string) units.Unit {
		u, _ := units.Parse(symbol)
		return u
	}
	switch word {
	case "K":
		if spaced {
			return usual, named("k"), true
		}
		return named("k"), usual, true
	case "B":
		other = units.Unit{Symbol: "B", Scale: 1e9}
	case "Kb":
		return named("kB"), usual, true
	case "kb", "Mb", "Gb", "Tb":
		other = named(word[:1] + "B")
	case "mb", "gb":
		other = named(strings.ToUpper(word[:1]) + "b")
	case "C", "F":
		other = named("°" + word)
	case "KV", "Kv", "kv", "kV":
		other = named("rpm/V") // a motor's speed constant
	case "H":
		other = named("h")
	case "mS", "uS", "µS":
		other = units.Unit{Symbol: word, Scale: usual.Scale, Dimension: named("S").Dimension}
	case "nm", "NM":
		other = named("N·m")
	case "mw", "mwh":
		other = named("M" + word[1:])
	case "g", "G":
		other = named("m/s²")
		other.Symbol, other.Scale = "g", standardGravity
	case "lb", "lbs", "pounds":
		other = named("lbf")
	case "rpm", "RPM":
		other = usual
		other.Scale *= 2 * math.Pi
	case "m":
		if !spaced {
			other = units.Unit{Symbol: "m", Scale: 1e-3}
		}
	case "s", "S", "P":
		if !spaced { // cells in series or in parallel
			other = units.Unit{Symbol: word, Scale: 1}
		}
		if word == "P" {
			return other, units.Unit{}, !spaced
		}
	case "u", "µ":
		return units.Unit{Symbol: "µ", Scale: 1e-6}, other, !spaced
	case "n":
		return units.Unit{Symbol: "n", Scale: 1e-9}, other, !spaced
	case "p":
		return units.Unit{Symbol: "p", Scale: 1e-12}, units.Unit{Symbol: "p", Scale: 1}, !spaced
	}
	return usual, other, ok
}

const standardGravity = 9.80665

// isNoun reports whether t could name something counted, as in bytes per "sample".
func isNoun(t *notation.Token) bool {
	return t.Kind == notation.Word && (len(t.Text) > 2 || t.Is("ea")) && !notation.IsFunction(t.Text)
}

// joinsUnits reports whether u is commonly the first of two multiplied units.
func joinsUnits(u units.Unit) bool {
	switch u.Symbol {
	case "kg", "g", "N", "kN", "mN", "kgf", "lb", "lbf", "oz", "ft", "in", "W", "kW", "A", "mA", "Ω", "Pa", "m":
		return true
	}
	return false
}

// followsUnits reports whether word is commonly the second of two that a space multiplies.
func followsUnits(word string) bool {
	switch word {
	case "m", "m2", "cm", "mm", "h", "hr", "hours", "s", "ft", "lb", "lbs", "lbf":
		return true
	}
	return false
}

// standsAlone reports whether a bare number is commonly given per the unit word.
func standsAlone(word string) bool {
	switch word {
	case "°C", "°F", "K", "s", "sec", "second", "min", "minute", "h", "hr", "hour", "day", "week", "month", "yr", "year":
		return true
	}
	return false
}

// isPerDegree reports whether the degree that follows u is below the line too, as in J/kg·K and W/m²K.
func isPerDegree(u units.Unit, joiner, word *notation.Token) bool {
	if !joiner.IsName() {
		if word.Spaced || !joiner.IsAny("·", "*", ".", "-") {
			return false
		}
		joiner = word
	}
	return strings.Contains(u.Symbol, "/") && (joiner.Is("K") || joiner.Is("°C") || joiner.Is("°F"))
}

// massArm is the dimension of a mass times a length.
var massArm, duration = dimensionOf("kg·m"), dimensionOf("s")

func dimensionOf(symbol string) units.Dimension {
	u, _ := units.Parse(symbol)
	return u.Dimension
}

// weighed returns u with its mass taken as a weight.
func weighed(u units.Unit) units.Unit {
	acceleration, _ := units.Parse("m/s²")
	u.Scale, u.Dimension = u.Scale*standardGravity, u.Dimension.Mul(acceleration.Dimension)
	return u
}

// isAreaDegree reports whether a degree multiplies the area u, as in the m²K/W of insulation.
func isAreaDegree(u units.Unit, joiner, word *notation.Token) bool {
	dotted := joiner.Is("·") && !word.Spaced && word.Is("K")
	return u.Symbol == "m²" && (joiner.Is("K") || dotted)
}
