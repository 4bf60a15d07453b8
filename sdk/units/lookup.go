package units

import (
	"math"
	"strings"
	"unicode/utf8"
)

// Lookup returns the unit that one word names, such as "kΩ", "uf" or
// "microfarads". A bare k, M or G is a dimensionless multiplier.
func Lookup(word string) (Unit, bool) {
	if word == "" || len(word) > longestWord {
		return Unit{}, false
	}
	if u, ok := irregular(word); ok {
		return u, true
	}
	if u, ok := metric(word); ok {
		return u, true
	}
	lower := strings.ToLower(word)
	if len(word) > 1 || word == lower {
		if u, ok := singular(lower, customary); ok {
			return u, true
		}
	}
	if u, ok := singular(lower, spelled); ok {
		return u, true
	}
	first, size := utf8.DecodeRuneInString(word)
	if u, ok := metric(word[size:]); ok {
		return prefixed(first, u)
	}
	if u, ok := singular(strings.ToLower(word[size:]), spelled); ok {
		return prefixed(first, u)
	}
	for _, p := range spelledPrefixes {
		if rest, found := strings.CutPrefix(lower, p.name); found {
			if u, ok := singular(rest, spelled); ok {
				return prefixed(p.symbol, u)
			}
		}
	}
	return Unit{}, false
}

const longestWord = 20

var spelledPrefixes = [...]struct {
	name   string
	symbol rune
}{
	{"pico", 'p'}, {"nano", 'n'}, {"micro", 'µ'}, {"milli", 'm'}, {"centi", 'c'},
	{"kilo", 'k'}, {"kil", 'k'}, {"mega", 'M'}, {"meg", 'M'}, {"giga", 'G'}, {"tera", 'T'},
}

// irregular returns the units whose spelling the rules would miss or misread.
func irregular(word string) (Unit, bool) {
	switch word {
	case "cP":
		return Unit{"cP", 1e-3, 0, mksa(-1, 1, -1, 0)}, true
	case "cSt":
		return Unit{"cSt", 1e-6, 0, mksa(2, 0, -1, 0)}, true
	case "k":
		return Unit{Symbol: "k", Scale: 1e3}, true
	case "M":
		return Unit{Symbol: "M", Scale: 1e6}, true
	case "G":
		return Unit{Symbol: "G", Scale: 1e9}, true
	case "K":
		return customary("kelvin")
	case "t":
		return customary("tonne")
	case "KG", "kgs", "Kgs", "kilos":
		return Lookup("kg")
	case "KM":
		return Lookup("km")
	case "mS":
		return Lookup("ms") // far more often a careless millisecond than a millisiemens
	case "uS", "µS":
		return Lookup("µs")
	case "nS":
		return Lookup("ns")
	case "uh", "µh":
		return Lookup("µH")
	case "kpa", "KPA":
		return Lookup("kPa")
	case "mpa", "Mpa", "MPA":
		return Lookup("MPa")
	case "mhz", "ghz", "mbps", "gbps":
		return Lookup(strings.ToUpper(word[:1]) + word[1:])
	case "mb", "gb", "tb":
		return Lookup(strings.ToUpper(word))
	case "KiB", "MiB", "GiB", "TiB":
		power := strings.IndexByte("KMGT", word[0]) + 1
		return Unit{word, math.Ldexp(8, 10*power), 0, Dimension{data: 1}}, true
	}
	return Unit{}, false
}

func singular(name string, find func(string) (Unit, bool)) (Unit, bool) {
	if u, ok := find(name); ok {
		return u, true
	}
	stem, plural := strings.CutSuffix(name, "s")
	takesNoPlural := stem == "in" || stem == "va" || stem == "gbp"
	if plural && len(stem) > 1 && !takesNoPlural {
		return find(stem)
	}
	return Unit{}, false
}

// spelled returns metric units by lower-case name, or by a carelessly written symbol.
func spelled(name string) (Unit, bool) {
	switch name {
	case "meter", "metre":
		return metric("m")
	case "gram", "gramme":
		return metric("g")
	case "second", "sec":
		return metric("s")
	case "amp", "ampere", "a":
		return metric("A")
	case "volt", "v", "vdc", "vac":
		return metric("V")
	case "ohm", "ω":
		return metric("Ω")
	case "farad", "f":
		return metric("F")
	case "henry", "henries":
		return metric("H")
	case "watt", "w":
		return metric("W")
	case "joule", "j":
		return metric("J")
	case "watthour", "wh", "whr":
		return metric("Wh")
	case "amphour", "ah", "ahr":
		return metric("Ah")
	case "coulomb":
		return metric("C")
	case "newton":
		return metric("N")
	case "pascal":
		return metric("Pa")
	case "hertz", "hz":
		return metric("Hz")
	case "siemens":
		return metric("S")
	case "tesla":
		return metric("T")
	case "liter", "litre":
		return metric("L")
	case "radian":
		return metric("rad")
	case "byte":
		return metric("B")
	case "bit":
		return metric("bit")
	case "va":
		return metric("VA")
	}
	return Unit{}, false
}

// prefixed applies a prefix, unless nobody uses it with that unit: "pm" is a
// time of day and "Ms" a title.
func prefixed(prefix rune, u Unit) (Unit, bool) {
	switch prefix {
	case 'u', 'U':
		prefix = 'µ'
	case 'K':
		prefix = 'k'
	}
	factor := prefixFactor(prefix)
	if !strings.ContainsRune(prefixesOf(u.Symbol), prefix) {
		return Unit{}, false
	}
	u.Symbol = string(prefix) + u.Symbol
	u.Scale = scale(u.Scale, factor)
	return u, true
}

func prefixesOf(symbol string) string {
	switch symbol {
	case "m":
		return "nµmcdk"
	case "g", "mol", "rad", "T", "Wb", "bar", "cal":
		return "µmk"
	case "L":
		return "µmcd"
	case "s", "C", "H", "S":
		return "pnµm"
	case "F":
		return "pnµmk"
	case "A", "V", "Ah":
		return "pnµmkM"
	case "Pa":
		return "mhkMG"
	case "B", "bit", "B/s", "bit/s", "SPS":
		return "kMGTP"
	}
	return "pnµmkMGT"
}

// prefixFactor returns what an SI prefix multiplies by, or 0.
func prefixFactor(prefix rune) float64 {
	switch prefix {
	case 'p':
		return 1e-12
	case 'n':
		return 1e-9
	case 'µ', 'u':
		return 1e-6
	case 'm':
		return 1e-3
	case 'c':
		return 1e-2
	case 'd':
		return 1e-1
	case 'h':
		return 1e2
	case 'k', 'K':
		return 1e3
	case 'M':
		return 1e6
	case 'G':
		return 1e9
	case 'T':
		return 1e12
	case 'P':
		return 1e15
	}
	return 0
}
