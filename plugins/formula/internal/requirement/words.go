package requirement

import (
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/naming"
)

// callsForBound reports whether word can make a bound of a figure that has no relation.
func callsForBound(word string) bool {
	switch word {
	case "limited", "capped", "restricted", "require", "requires", "demands", "mandates", "specifies", "calls", "allows", "permits", "can", "withstands", "tolerates", "need", "needs", "good":
		return true
	}
	return isModal(word) || caps(word) || isTitleOrSymbol(word)
}

func isModal(word string) bool {
	switch word {
	case "shall", "must", "should", "mustn't", "shouldn't", "cannot", "can't":
		return true
	}
	return false
}

// forbids reports whether word rules out what stands before it.
func forbids(word string) bool {
	return word == "prohibited" || word == "forbidden" || word == "unacceptable"
}

func introducesDemand(word string) bool {
	switch word {
	case "requirement", "requirements", "required", "require", "requires", "spec", "specification", "constraint", "criterion", "criteria", "target", "goal", "limit", "limits",
		"slo", "policy", "rule", "ensure", "sure", "specifies", "demands", "essential", "mandatory", "vital", "critical":
		return true
	}
	return false
}

func isCopula(word string) bool {
	switch word {
	case "be", "is", "are", "stay", "stays", "remain", "remains", "kept", "held", "maintained", "lie", "lies", "sit", "sits", "fall", "falls", "go", "goes", "get", "come", "comes", "regulated":
		return true
	}
	return false
}

// isVerb reports whether word is one of the few verbs that are known without a modal before them.
func isVerb(word string) bool {
	switch word {
	case "rated", "limited", "capped", "restricted", "need", "needs", "require", "requires", "demands", "specifies", "mandates", "calls", "keep", "ensure", "maintain",
		"want", "wants", "aim", "asks", "expects", "imposes", "let", "allow", "accept", "can", "withstands", "tolerates", "allows", "permits", "has", "have", "is", "are", "stay", "stays", "remain", "remains", "kept", "held", "lies", "sits":
		return true
	}
	return false
}

// caps reports whether word sets a ceiling if it is a verb. It may as well be a noun.
func caps(word string) bool {
	word = strings.TrimSuffix(word, "s")
	return word == "limit" || word == "cap" || word == "restrict"
}

// isStrength reports whether word names what a part can take. That is a bound only in a comparison.
func isStrength(word string) bool {
	return slices.Contains([]string{"threshold", "capacity", "strength", "yield", "available", "resistance"}, word)
}

// endures reports whether a verb says what a part can take.
func endures(verb string) bool {
	switch verb {
	case "carry", "take", "handle", "withstand", "tolerate", "bear", "dissipate", "deliver", "supply", "source", "sink", "lift":
		return true
	}
	return false
}

// isAuxiliary reports whether word can stand between a subject and its verb or bound, and adds little.
func isAuxiliary(word string) bool {
	switch word {
	case "not", "never", "always", "also", "still", "only", "just", "well", "comfortably", "safely", "strictly", "therefore", "then", "thus", "does", "do", "doesn't", "don't", "is", "are", "now", "far", "both":
		return true
	}
	return false
}

// isLink reports whether word ties a name to its figure.
func isLink(word string) bool {
	switch word {
	case ":", "=", "≈", "→", "is", "are", "be", "of", "to", "for", "at", "—":
		return true
	}
	return false
}

// isFiller reports whether word only joins a subject, a verb or an object to a bound.
func isFiller(word string) bool { return isCopula(word) || isAuxiliary(word) || isLink(word) }
func isArticle(word string) bool {
	switch word {
	case "the", "a", "an", "its", "our", "their", "your", "my":
		return true
	}
	return false
}

func isPronoun(word string) bool {
	switch word {
	case "it", "this", "that", "which", "we", "you", "they", "these", "there", "anything", "that's", "it's":
		return true
	}
	return false
}

func isPreposition(word string) bool {
	switch word {
	case "vs", "versus", "above", "below", "throughout", "including":
		return true
	}
	return naming.IsPreposition(word)
}

func startsClause(word string) bool {
	switch word {
	case "and", "but", "so", "because", "since", "that", "hence", "thus", "therefore", "though", "although", "whereas", "nor", "says", "said", "means", "against", "vs", "versus",
		"sure", "compared", "cf", "if", "unless":
		return true
	}
	return false
}

// citesReason reports whether word, after a bound, leads to what sets it: "limited to 5 A by the continuous rating".
func citesReason(word string) bool {
	return slices.Contains([]string{"by", "according", "due", "owing", "given"}, word)
}

// isFunctionWord reports whether word can be no part of a name.
func isFunctionWord(word string) bool {
	switch word {
	case "or", "as", "than", "if", "no", "will", "would", "can", "may", "was", "were", "has", "have", "where", "with", "least", "most":
		return true
	}
	switch {
	case isArticle(word), isPronoun(word), isPreposition(word), startsClause(word), isModal(word), isAuxiliary(word), isCopula(word), opensCondition(word):
		return true
	}
	return naming.IsHedge(word)
}

// isRelative reports whether word, after a figure, measures that from something else: "10 °C below the rating".
func isRelative(word string) bool {
	switch word {
	case "above", "below", "from", "away", "higher", "lower", "more", "less", "greater", "larger", "smaller", "times", "beyond", "apart", "before":
		return true
	}
	return false
}

func opensCondition(word string) bool {
	switch word {
	case "when", "whenever", "while", "once", "until", "where", "provided":
		return true
	}
	return false
}

// isHypothetical reports whether word makes its sentence a supposition, a memory or a generality, and so no limit of this design.
func isHypothetical(word string) bool {
	switch word {
	case "if", "unless", "whether", "suppose", "supposing", "imagine", "would", "could", "might", "were", "was", "had", "originally", "previously", "formerly", "old", "earlier", "former",
		"example", "instance", "their", "typically", "usually", "generally", "general", "normally", "often", "thumb", "ideally", "maybe", "perhaps", "assert", "==", "wrongly", "mistakenly", "mistake", "myth", "competitor", "competitor's":
		return true
	}
	return false
}

// measuredBy returns what a verb says that a mention measures: the mass, for "weigh".
func measuredBy(verb string, m *mention) string {
	timed := m.bounds[0].Figure != nil && m.bounds[0].Figure.Unit.Dimension.Symbol() == "s"
	switch {
	case verb == "weigh":
		return "mass"
	case verb == "cost":
		return "cost"
	case verb == "deflect":
		return "deflection"
	case verb == "dissipate":
		return "dissipation"
	case verb == "sag", verb == "drift", verb == "overshoot":
		return verb
	case verb == "withstand", verb == "carry", verb == "support", verb == "handle", verb == "sustain", verb == "hold" && !timed, verb == "store", verb == "lift", verb == "serve":
		return "capacity"
	case !timed, verb == "", strings.HasSuffix(verb, "ed"), attains(verb) && m.bounds[0].Relation != "<=" && m.bounds[0].Relation != "<":
		return ""
	case verb == "run", verb == "last", verb == "operate":
		return "runtime"
	case verb == "respond":
		return "response time"
	case verb == "take", verb == "complete", verb == "finish", verb == "fit":
		return "time"
	}
	return verb + " time"
}

// measures reports whether the bound after a verb is a measure of its subject.
func measures(verb string, m *mention) bool {
	switch verb {
	case "rise", "drop", "climb", "dip":
		return true
	}
	return measuredBy(verb, m) != "" || takesQuantity(verb) && m.bounds[0].Figure != nil
}

// takesQuantity reports whether the object of a verb is a quantity of its subject: "deliver a flow of".
func takesQuantity(verb string) bool {
	switch verb {
	case "have", "has", "provide", "deliver", "achieve", "give", "produce", "supply", "reach", "offer", "exhibit", "leave", "retain", "generate", "output", "hold", "meet", "sustain",
		"satisfy", "obey", "fit":
		return true
	}
	return takesAtMost(verb)
}

// attains reports whether a verb says that its subject comes up to a figure.
func attains(verb string) bool {
	return slices.Contains([]string{"reach", "attain", "achieve", "meet", "hit", "cover", "clear"}, verb)
}

// takesAtMost reports whether a verb spends something, so that "up to" after it is a ceiling.
func takesAtMost(verb string) bool {
	switch verb {
	case "draw", "consume", "use", "weigh", "cost", "dissipate", "take", "occupy", "emit", "add":
		return true
	}
	return false
}

// isSource reports whether word names something that sets a limit, and is not bound by it.
func isSource(word string) bool {
	switch word {
	case "code", "class", "standard", "spec", "specification", "datasheet", "manufacturer", "report", "supplier", "vendor", "client", "customer", "brief", "contract",
		"permit", "consent", "regulation", "regulations", "guide", "guidance", "manual", "handbook", "catalogue", "catalog", "table", "drawing", "survey", "authority", "utility":
		return true
	}
	return false
}
