package chain

import (
	"strings"
	"sync"

	"github.com/threadrev/threadrev/sdk/units"
)

// KindOf returns the usual word for what a unit measures. A length or a time has too many for that.
func KindOf(u units.Unit) string {
	if u.Dimension.IsMoney() {
		return "cost"
	} else if u.Symbol == "rpm" {
		return "speed"
	} else if strings.Contains(u.Symbol, "Wh") {
		return "energy"
	}
	return kinds()[u.Dimension]
}

var kinds = sync.OnceValue(func() map[units.Dimension]string {
	byDimension := map[units.Dimension]string{}
	for _, pair := range [...][2]string{
		{"V", "voltage"}, {"A", "current"}, {"W", "power"}, {"Ω", "resistance"}, {"F", "capacitance"}, {"H", "inductance"}, {"Ah", "capacity"},
		{"kg", "mass"}, {"N", "force"}, {"Pa", "pressure"}, {"K", "temperature"}, {"m/s", "speed"}, {"m²", "area"}, {"m³", "volume"},
		{"m³/s", "flow"}, {"kg/s", "flow"}, {"kg/m³", "density"}, {"N/m", "load"},
	} {
		if u, err := units.Parse(pair[0]); err == nil {
			byDimension[u.Dimension] = pair[1]
		}
	}
	return byDimension
})

// IsMeasureNoun reports whether word names something that is measured, and not a part that has measures.
func IsMeasureNoun(word string) bool {
	switch word = strings.ToLower(word[strings.LastIndexByte(word, '-')+1:]); strings.TrimSuffix(word, "s") {
	case "voltage", "current", "power", "mas", "weight", "force", "load", "pressure", "stres", "strength", "temperature", "speed", "area", "volume", "flow",
		"draw", "los", "losse", "drop", "rise", "ripple", "demand", "rating", "limit", "budget", "total", "cost", "price", "rate", "thrust", "drag", "lift", "tension",
		"length", "width", "height", "depth", "thicknes", "diameter", "radiu", "span", "head", "time", "energy", "torque", "margin", "factor", "ratio", "efficiency",
		"size", "modulu", "charge", "heat", "gain", "frequency", "payload", "yield", "duty", "airflow", "range", "threshold", "setpoint", "value", "rainfall", "saving", "fee", "use", "usage",
		"dose", "wavelength", "bore", "stroke", "moment", "period", "delay", "angle", "coefficient", "runtime", "latency", "bandwidth", "throughput":
		return true
	}
	return len(word) > 6 && (strings.HasSuffix(word, "ance") || strings.HasSuffix(word, "ity") || strings.HasSuffix(word, "tion"))
}

// NamesSize reports whether l names something that is bought in the next size, so that the value in use differs from the one worked out.
func (l *Label) NamesSize() bool {
	switch Head(l.Phrase) {
	case "capacity", "size", "rating", "diameter", "thickness", "section", "cross-section", "resistance", "capacitance", "inductance":
		return true
	}
	return false
}
