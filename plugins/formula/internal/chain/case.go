package chain

// NamesCase reports whether a word in lower case ties a figure to one case, state or time among others.
func NamesCase(word string) bool {
	switch word {
	case "each", "its", "their", "here", "then", "not", "use", "stock":
		return false
	case "rated", "nameplate", "limit", "cutoff", "conservative", "conservatively", "proof", "burst", "ultimate", "theoretical", "ideal", "static", "dynamic", "impact", "shock",
		"standby", "idle", "sleep", "stall", "inrush", "startup", "starting", "surge", "fault", "emergency", "empty", "loaded", "unloaded", "laden", "unladen",
		"hot", "cold", "wet", "dry", "summer", "winter", "night", "aged", "degraded",
		"existing", "proposed", "future", "forecast", "baseline", "upgrade", "upgraded", "retrofit", "later", "last", "next", "revision", "rev", "draft", "superseded", "built",
		"actual", "selected", "found", "chosen", "installed", "reduced", "lower", "higher", "longer", "shorter", "larger", "smaller", "competitor", "benchmark", "comparison", "sensitivity",
		"today", "planned", "model", "modelled", "metered", "observed", "bills", "had", "high", "low", "handbook", "handbooks", "textbook", "literature":
		return true
	}
	return MayNameCase(word) || cueOf(word)&(Qualified|Chosen) != 0
}

// MayNameCase reports whether word may name a case, but is as often said of the only one: the "peak" load, the "minimum" volume.
func MayNameCase(word string) bool {
	switch word {
	case "nominal", "peak", "max", "maximum", "min", "minimum", "average", "mean", "continuous", "lowest", "highest", "full", "effective", "net", "gross", "usable", "derated",
		"calculated", "selection", "phase", "standard", "when", "where", "while", "during", "without", "after", "before", "under", "first", "second":
		return true
	}
	return false
}
