package units

import "math"

const gravity = 9.80665 // m/s², as the pound-force and kilogram-force define it

// metric returns the units that take an SI prefix, by case-sensitive symbol.
func metric(symbol string) (Unit, bool) {
	switch symbol {
	case "m":
		return Unit{"m", 1, 0, mksa(1, 0, 0, 0)}, true
	case "g":
		return Unit{"g", 1e-3, 0, mksa(0, 1, 0, 0)}, true
	case "s", "sec", "secs":
		return Unit{"s", 1, 0, mksa(0, 0, 1, 0)}, true
	case "A", "Arms", "Adc":
		return Unit{"A", 1, 0, mksa(0, 0, 0, 1)}, true
	case "V", "VDC", "VAC", "Vdc", "Vac", "Vrms", "Vpp", "Vpk":
		return Unit{"V", 1, 0, mksa(2, 1, -3, -1)}, true
	case "Ω":
		return Unit{"Ω", 1, 0, mksa(2, 1, -3, -2)}, true
	case "F":
		return Unit{"F", 1, 0, mksa(-2, -1, 4, 2)}, true
	case "H":
		return Unit{"H", 1, 0, mksa(2, 1, -2, -2)}, true
	case "W":
		return Unit{"W", 1, 0, mksa(2, 1, -3, 0)}, true
	case "VA":
		return Unit{"VA", 1, 0, mksa(2, 1, -3, 0)}, true
	case "J":
		return Unit{"J", 1, 0, mksa(2, 1, -2, 0)}, true
	case "Wh", "Whr", "Whrs":
		return Unit{"Wh", 3600, 0, mksa(2, 1, -2, 0)}, true
	case "Ah", "Ahr", "Ahrs":
		return Unit{"Ah", 3600, 0, mksa(0, 0, 1, 1)}, true
	case "C":
		return Unit{"C", 1, 0, mksa(0, 0, 1, 1)}, true
	case "N":
		return Unit{"N", 1, 0, mksa(1, 1, -2, 0)}, true
	case "Nm":
		return Unit{"N·m", 1, 0, mksa(2, 1, -2, 0)}, true
	case "Pa":
		return Unit{"Pa", 1, 0, mksa(-1, 1, -2, 0)}, true
	case "bar":
		return Unit{"bar", 1e5, 0, mksa(-1, 1, -2, 0)}, true
	case "Hz":
		return Unit{"Hz", 1, 0, mksa(0, 0, -1, 0)}, true
	case "S":
		return Unit{"S", 1, 0, mksa(-2, -1, 3, 2)}, true
	case "T":
		return Unit{"T", 1, 0, mksa(0, 1, -2, -1)}, true
	case "Wb":
		return Unit{"Wb", 1, 0, mksa(2, 1, -2, -1)}, true
	case "L", "l":
		return Unit{"L", 1e-3, 0, mksa(3, 0, 0, 0)}, true
	case "mol":
		return Unit{"mol", 1, 0, Dimension{amount: 1}}, true
	case "rad":
		return Unit{"rad", 1, 0, Dimension{}}, true
	case "cal":
		return Unit{"cal", 4.184, 0, mksa(2, 1, -2, 0)}, true
	case "eV":
		return Unit{"eV", 1.602176634e-19, 0, mksa(2, 1, -2, 0)}, true
	case "B":
		return Unit{"B", 8, 0, Dimension{data: 1}}, true
	case "b", "bit":
		return Unit{"bit", 1, 0, Dimension{data: 1}}, true
	case "bps":
		return Unit{"bit/s", 1, 0, Dimension{data: 1, time: -1}}, true
	case "Bps":
		return Unit{"B/s", 8, 0, Dimension{data: 1, time: -1}}, true
	case "SPS", "sps", "Sps":
		return Unit{"SPS", 1, 0, mksa(0, 0, -1, 0)}, true
	}
	return Unit{}, false
}

// customary returns the units that take no prefix, by lower-case singular name.
func customary(name string) (Unit, bool) {
	switch name {
	case "%", "percent", "pct":
		return Unit{"%", 0.01, 0, Dimension{}}, true
	case "ppm":
		return Unit{"ppm", 1e-6, 0, Dimension{}}, true
	case "px":
		return Unit{"px", 1, 0, Dimension{}}, true
	case "°", "deg", "degree":
		return Unit{"°", math.Pi / 180, 0, Dimension{}}, true
	case "arcmin", "arcminute":
		return Unit{"arcmin", math.Pi / 180 / 60, 0, Dimension{}}, true
	case "arcsec", "arcsecond":
		return Unit{"arcsec", math.Pi / 180 / 3600, 0, Dimension{}}, true
	case "°c", "degc", "celsius":
		return Unit{"°C", 1, 273.15, Dimension{temperature: 1}}, true
	case "°f", "degf", "fahrenheit":
		return Unit{"°F", 5.0 / 9, 459.67 * 5 / 9, Dimension{temperature: 1}}, true
	case "°k", "kelvin":
		return Unit{"K", 1, 0, Dimension{temperature: 1}}, true
	case "min", "minute":
		return Unit{"min", 60, 0, mksa(0, 0, 1, 0)}, true
	case "h", "hr", "hour":
		return Unit{"h", 3600, 0, mksa(0, 0, 1, 0)}, true
	case "d", "day":
		return Unit{"d", 86400, 0, mksa(0, 0, 1, 0)}, true
	case "wk", "week":
		return Unit{"week", 7 * 86400, 0, mksa(0, 0, 1, 0)}, true
	case "mo", "month":
		return Unit{"month", 30 * 86400, 0, mksa(0, 0, 1, 0)}, true
	case "yr", "year":
		return Unit{"year", 365 * 86400, 0, mksa(0, 0, 1, 0)}, true
	case "in", "inch", "inches":
		return Unit{"in", 0.0254, 0, mksa(1, 0, 0, 0)}, true
	case "ft", "foot", "feet":
		return Unit{"ft", 0.3048, 0, mksa(1, 0, 0, 0)}, true
	case "yd", "yard":
		return Unit{"yd", 0.9144, 0, mksa(1, 0, 0, 0)}, true
	case "mi", "mile":
		return Unit{"mi", 1609.344, 0, mksa(1, 0, 0, 0)}, true
	case "ha", "hectare":
		return Unit{"ha", 1e4, 0, mksa(2, 0, 0, 0)}, true
	case "acre":
		return Unit{"acre", 4046.8564224, 0, mksa(2, 0, 0, 0)}, true
	case "mil", "thou":
		return Unit{"mil", 25.4e-6, 0, mksa(1, 0, 0, 0)}, true
	case "micron":
		return Unit{"µm", 1e-6, 0, mksa(1, 0, 0, 0)}, true
	case "mph":
		return Unit{"mph", 0.44704, 0, mksa(1, 0, -1, 0)}, true
	case "kph", "kmh", "kmph":
		return Unit{"km/h", 1 / 3.6, 0, mksa(1, 0, -1, 0)}, true
	case "knot":
		return Unit{"knot", 1852.0 / 3600, 0, mksa(1, 0, -1, 0)}, true
	case "lb", "lbm", "pound":
		return Unit{"lb", 0.45359237, 0, mksa(0, 1, 0, 0)}, true
	case "oz", "ounce":
		return Unit{"oz", 0.45359237 / 16, 0, mksa(0, 1, 0, 0)}, true
	case "tonne":
		return Unit{"t", 1000, 0, mksa(0, 1, 0, 0)}, true
	case "lbf":
		return Unit{"lbf", 0.45359237 * gravity, 0, mksa(1, 1, -2, 0)}, true
	case "kgf":
		return Unit{"kgf", gravity, 0, mksa(1, 1, -2, 0)}, true
	case "psi":
		return Unit{"psi", 6894.757293168, 0, mksa(-1, 1, -2, 0)}, true
	case "ksi":
		return Unit{"ksi", 6894757.293168, 0, mksa(-1, 1, -2, 0)}, true
	case "atm":
		return Unit{"atm", 101325, 0, mksa(-1, 1, -2, 0)}, true
	case "mmhg":
		return Unit{"mmHg", 133.322387415, 0, mksa(-1, 1, -2, 0)}, true
	case "hp", "horsepower":
		return Unit{"hp", 745.699871582, 0, mksa(2, 1, -3, 0)}, true
	case "btu":
		return Unit{"BTU", 1055.05585262, 0, mksa(2, 1, -2, 0)}, true
	case "gal", "gallon":
		return Unit{"gal", 3.785411784e-3, 0, mksa(3, 0, 0, 0)}, true
	case "cc":
		return Unit{"cm³", 1e-6, 0, mksa(3, 0, 0, 0)}, true
	case "gpm":
		return Unit{"gal/min", 3.785411784e-3 / 60, 0, mksa(3, 0, -1, 0)}, true
	case "lpm":
		return Unit{"L/min", 1e-3 / 60, 0, mksa(3, 0, -1, 0)}, true
	case "cfm":
		return Unit{"ft³/min", 0.028316846592 / 60, 0, mksa(3, 0, -1, 0)}, true
	case "rpm":
		return Unit{"rpm", 1.0 / 60, 0, mksa(0, 0, -1, 0)}, true
	case "lm", "lumen":
		return Unit{"lm", 1, 0, Dimension{light: 1}}, true
	case "lx", "lux":
		return Unit{"lx", 1, 0, Dimension{light: 1, length: -2}}, true
	case "db":
		return Unit{"dB", 1, 0, Dimension{level: 1}}, true
	case "dbi":
		return Unit{"dBi", 1, 0, Dimension{level: 1}}, true
	case "dbm":
		return Unit{"dBm", 1, -30, Dimension{length: 2, mass: 1, time: -3, level: 1}}, true
	case "dbw":
		return Unit{"dBW", 1, 0, Dimension{length: 2, mass: 1, time: -3, level: 1}}, true
	case "$", "usd", "dollar":
		return Unit{"$", 1, 0, Dimension{money: 1}}, true
	case "€", "eur", "euro":
		return Unit{"€", 1, 0, Dimension{money: 1}}, true
	case "£", "gbp":
		return Unit{"£", 1, 0, Dimension{money: 1}}, true
	case "thousand":
		return Unit{"k", 1e3, 0, Dimension{}}, true
	case "million":
		return Unit{"million", 1e6, 0, Dimension{}}, true
	case "billion", "bn":
		return Unit{"billion", 1e9, 0, Dimension{}}, true
	}
	return Unit{}, false
}
