package requirement

import (
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/naming"
)

// Setting returns the force that a heading or a lead-in gives to what follows it.
// "Power requirements" gives less than "Requirements", since it is mostly over what the design needs.
func Setting(text string) Force {
	switch {
	case !naming.HasWord(text, "requirements", "requirement", "constraints", "criteria", "slos", "specification", "specifications", "spec", "specs", "targets", "goals", "objectives", "limits"), IsDatasheet(text):
		return Extreme
	case naming.HasWord(text, "requirements", "requirement", "constraints", "criteria", "slos") && !naming.HasWord(text, "power", "energy", "storage", "memory", "bandwidth", "torque", "cooling", "estimation", "estimates"):
		return Demanded
	}
	return Named
}

// IsDatasheet reports whether a heading or a lead-in is over the ratings of a part.
func IsDatasheet(text string) bool {
	return naming.HasWord(text, "datasheet", "absolute", "ratings", "characteristics", "vendor", "manufacturer", "nameplate")
}

// SetsAside reports whether text speaks of an example, a test or an option that is not the chosen one.
func SetsAside(text string) bool {
	return naming.HasWord(text, "example", "examples", "exercise", "illustration", "tutorial", "test", "tests", "testing", "bench", "prototype", "breadboard", "experiment", "trial",
		"option", "options", "alternative", "alternatives", "alternatively", "candidate", "candidates", "comparison", "sensitivity", "previous", "old", "history", "changelog", "legacy") && !Picks(text)
}

// Picks reports whether text marks an option as the chosen one.
func Picks(text string) bool {
	return naming.HasWord(text, "chosen", "selected", "adopted", "final", "baseline") && !naming.HasWord(text, "not")
}

// Supposes reports whether text is about what might be, or what once was.
func Supposes(text string) bool {
	return naming.HasWord(text, "if", "suppose", "would", "were", "was", "originally", "previously", "formerly", "without", "hypothetically", "instance", "initially") ||
		strings.HasPrefix(strings.ToLower(strings.TrimSpace(text)), "before ")
}

// Rejects reports whether text says that its subject has been given up.
func Rejects(text string) bool {
	return naming.HasWord(text, "rejected", "discarded", "abandoned", "superseded", "obsolete", "withdrawn", "dropped", "ruled", "attempt")
}

// AdmitsFailure reports whether the words that lead to a result say that it fails.
func AdmitsFailure(text string) bool {
	return naming.HasWord(text, "exceeds", "fails", "violates", "misses", "too") && Verdict(text) < 0
}

// Concludes reports whether text opens by drawing a consequence.
func Concludes(text string) bool {
	first, _, _ := strings.Cut(strings.TrimLeft(strings.ToLower(text), " ,;.:$(—-\n"), " ")
	return concludes(strings.TrimSuffix(first, ",")) || first == ">" || first == "⇒" || first == "=>"
}

// RefersBack reports whether a sentence is plainly about the result before it.
func RefersBack(text string) bool {
	words := strings.Fields(text)
	return len(words) <= 4 || naming.HasWord(words[0], "this", "that", "which", "it", "so", "therefore", "hence", "thus", "unfortunately", "verdict", "result", "status") ||
		naming.HasWord(text, "limit", "requirement", "spec", "budget", "target", "rating", "allowable", "required", "minimum", "maximum", "fails", "rejected")
}

// Demands reports whether text has a word such as "shall".
func Demands(text string) bool {
	return naming.HasWord(text, "shall", "must", "should") && naming.HasWord(text, "than", "least", "most", "not", "below", "above", "under", "within", "between")
}

// Parts returns the stems of a heading that may name a part, and not a topic such as "Thermal".
func Parts(heading string) []string {
	return slices.DeleteFunc(naming.Words(heading), func(stem string) bool {
		switch stem {
		case "overview", "scop", "summary", "introduction", "background", "conclusion", "requirement", "specification", "spec", "parameter", "assumption", "input", "given", "data",
			"design", "calculation", "analysi", "sizing", "result", "budget", "verification", "not", "goal", "target", "limit", "constraint", "criteria", "brief", "objectiv", "basi",
			"acceptanc", "performanc", "thermal", "electrical", "mechanical", "functional", "non", "general", "system", "key", "customer", "estimat",
			"absolut", "rating", "datasheet", "characteristic", "tabl", "recommended", "operat", "condition", "below", "these", "thes", "follow":
			return true
		}
		return strings.Trim(stem, "0123456789") == "" && strings.HasPrefix(heading, stem[:1])
	})
}
