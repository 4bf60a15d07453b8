package naming

import "slices"

// idioms are the phrases that have another usual form.
var idioms = [...][2]string{
	{"factor of safety", "safety factor"}, {"flow rate", "flow"}, {"run time", "runtime"}, {"battery life", "runtime"},
	{"signal-to-noise ratio", "snr"}, {"signal to noise ratio", "snr"}, {"head loss", "headloss"}, {"pressure loss", "pressure drop"},
	{"worst-case", ""}, {"worst case", ""}, {"take-off", "takeoff"}, {"mid-span", "midspan"}, {"start-up", "startup"}, {"all-up", "total"},
}

// spelledOut returns what an abbreviation or a symbol in lower case stands for, or "".
func spelledOut(word string) string {
	switch word {
	case "fos", "sf":
		return "safety factor"
	case "tj":
		return "junction temperature"
	case "δt":
		return "temperature rise"
	case "δp":
		return "pressure drop"
	case "δv", "δu":
		return "voltage drop"
	case "σ":
		return "stress"
	case "δ":
		return "deflection"
	case "η":
		return "efficiency"
	case "re":
		return "reynolds number"
	case "nf":
		return "noise figure"
	}
	return ""
}

func synonym(word string) string {
	switch word {
	case "weight":
		return "mass"
	case "temp":
		return "temperature"
	case "velocity":
		return "speed"
	case "dissipation", "dissipated", "wattage":
		return "power"
	case "flowrate":
		return "flow"
	case "freq":
		return "frequency"
	case "duration":
		return "time"
	case "throughput":
		return "capacity"
	case "tension":
		return "force"
	case "endurance", "autonomy":
		return "runtim"
	case "price":
		return "cost"
	case "out":
		return "output"
	case "amb":
		return "ambient"
	case "tot":
		return "total"
	case "avg", "mean":
		return "averag"
	case "utilisation":
		return "utilization"
	}
	return ""
}

// letters returns the symbols for a kind of quantity, or "" if word is no such kind.
func letters(word string) string {
	switch word {
	case "voltage":
		return "VUvu"
	case "current":
		return "Ii"
	case "power":
		return "PQ"
	case "energy":
		return "EW"
	case "temperature":
		return "Tθ"
	case "pressure":
		return "Pp"
	case "mass":
		return "mMW"
	case "time":
		return "tT"
	case "frequency":
		return "fF"
	case "speed":
		return "vVuUnNω"
	case "flow":
		return "Qq"
	case "force", "load":
		return "FPNW"
	case "torque":
		return "TMτ"
	case "length":
		return "Ll"
	case "height":
		return "hH"
	case "width":
		return "bwBW"
	case "depth", "diameter":
		return "dD"
	case "thickness":
		return "t"
	case "area":
		return "A"
	case "volume":
		return "V"
	case "resistance":
		return "R"
	case "capacitance", "cost":
		return "C"
	case "inductance":
		return "L"
	}
	return ""
}

// isImpliedByUnit reports whether a kind stays one when other words follow it, as in "voltage drop".
func isImpliedByUnit(kind string) bool {
	return slices.Contains([]string{"voltage", "current", "power", "energy", "temperature", "pressure", "mass", "time", "frequency"}, kind)
}

// isFiller reports whether word says nothing about which quantity is meant.
func isFiller(word string) bool {
	switch word {
	case "the", "a", "an", "its", "our", "their", "this", "that", "s", "all", "is", "are", "and",
		"max", "maximum", "min", "minimum", "highest", "lowest", "worst", "actual", "calculated", "computed", "estimated", "predicted", "expected",
		"resulting", "achieved", "final", "value", "size", "level", "draw", "drawn", "consumption", "usage", "used", "check":
		return true
	}
	return false
}

// isWhole reports whether a stem stands for the whole design.
func isWhole(stem string) bool {
	switch stem {
	case "total", "overall", "combined", "whol", "entir", "complet", "system", "product", "devic", "unit", "assembly", "sum":
		return true
	}
	return false
}

// isState reports whether a stem picks out one of the states that a design can be in.
func isState(stem string) bool {
	switch stem {
	case "averag", "peak", "continuous", "cruis", "hover", "cold", "hot", "dry", "empty", "ambient":
		return true
	}
	return isUnusual(stem)
}

// isUnusual reports whether a stem picks out a state that a limit covers only if it says so.
func isUnusual(stem string) bool {
	switch stem {
	case "standby", "idl", "sleep", "quiescent", "leakag", "inrush", "startup", "stall", "surg", "fault", "short", "emergency":
		return true
	}
	return false
}

// States returns the stems of the words in text that pick out a state, such as "sleep".
func States(text string) []string {
	return slices.DeleteFunc(Words(text), func(stem string) bool { return !isState(stem) || stem == "ambient" || stem == "peak" })
}

// makesAnother reports whether a stem turns a name into that of another quantity, as "rise" does to "temperature".
func makesAnother(stem string) bool {
	switch stem {
	case "ris", "drop", "loss", "margin", "headroom", "rippl", "nois", "error", "offset", "drift", "toleranc", "differenc", "chang", "swing", "step",
		"ratio", "factor", "reserv", "remain", "spar", "sav", "saving", "excess", "extra", "required", "needed", "req", "rated", "rating", "limit", "allowabl", "allow",
		"budget", "target", "threshold", "setpoint", "trip", "cutoff", "capacity", "strength", "yield", "ultimat", "critical", "capabl", "handl", "burst", "proof", "test", "ambient", "nominal":
		return true
	}
	return false
}

// Side returns the side on which a quantity of this name is usually bounded:
// 1 if more is worse, as with noise, -1 if less is worse, and 0 if the name does not say.
func (n *Name) Side() int {
	word := n.Head
	if word == "" {
		word = n.Kind
	}
	switch word {
	case "margin", "factor", "runtim", "rang", "efficiency", "capacity", "lif", "lifetim", "clearanc", "creepag", "snr",
		"availability", "uptim", "mtbf", "strength", "flow", "thrust", "torque", "headroom", "freeboard", "isolation", "bandwidth", "illuminanc", "purity",
		"conversion", "recovery", "yield", "stiffness", "cover", "reserv":
		return -1
	case "latency", "delay", "loss", "headloss", "nois", "mass", "cost", "drop", "ris", "deflection", "sag", "settlement", "rippl", "error", "drift", "jitter", "stress",
		"utilization", "distortion", "thd", "vswr", "leakag", "overshoot", "backlash", "emission", "downtim", "sensitivity", "accuracy", "uncertainty", "crosstalk", "ber":
		return 1
	}
	if n.Has("noise") || n.Kind == "time" && n.Has("response", "settling", "boot", "rise", "recovery", "cycle", "startup") {
		return 1
	}
	return 0
}
