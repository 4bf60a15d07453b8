package requirement

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// Verdict returns 1 if text says that a check passes, -1 if it says that it fails or calls for a change, and otherwise 0.
// It reads no further than the first word that says either.
func Verdict(text string) int {
	const reach = 160 // bytes
	text = strings.ToLower(text[:min(len(text), reach)])
	for clause := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(",;:.()|—\n", r) }) {
		negated, beside := false, 0
		clause = strings.Replace(strings.Replace(clause, "is required", "needed", 1), "are required", "needed", 1)
		for word := range strings.FieldsFuncSeq(clause, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("*_!$\\{}", r) }) {
			verdict := verdictOf(word)
			if rest, opens := strings.CutPrefix(strings.TrimSpace(clause), word+" "); opens && isInstruction(word, rest) {
				verdict = 0
			}
			t := new(title)
			if beside != 0 && t.note(word) && t.hasSide(word) {
				verdict = -beside * cmp.Or(t.side, ifElse(t.wanted, -1, 1)) // "over the limit", "above the minimum"
			}
			switch {
			case word == "over", word == "above", word == "beyond", word == "past":
				beside = 1
			case word == "under", word == "below":
				beside = -1
			case verdict != 0 && negated:
				return -verdict
			case verdict != 0:
				return verdict
			case word == "not", word == "no", word == "never", word == "without", word == "cannot", strings.HasSuffix(word, "n't"):
				negated = true
			}
		}
		if clause = strings.TrimSpace(clause); clause == "no" || strings.HasSuffix(clause, ifElse(negated, " do", " over")) {
			return -1
		}
	}
	return 0
}

// isInstruction reports whether a word that opens a clause, and could name a fault, is there a verb that names none: "Issue for tender".
func isInstruction(word, rest string) bool {
	next, _, _ := strings.Cut(rest, " ")
	return (word == "issue" || word == "short") && !slices.Contains([]string{"is", "of", "by", "with"}, next)
}

// hasSide reports whether t, which is one word, is a ceiling or a floor. A "target" or a "spec" may be either.
func (t *title) hasSide(word string) bool {
	return t.side != 0 || !t.wanted || strings.HasPrefix(word, "required")
}

func ifElse[T any](is bool, yes, no T) T {
	if is {
		return yes
	}
	return no
}

func verdictOf(word string) int {
	switch word {
	case "ok", "okay", "pass", "passes", "passed", "fine", "good", "safe", "adequate", "acceptable", "sufficient", "enough", "satisfied", "satisfies", "satisfactory",
		"meets", "meet", "met", "complies", "comply", "compliant", "within", "fits", "fit", "work", "works", "holds", "✓", "✔", "✅", "checkmark":
		return 1
	case "ng", "nok", "false", "fail", "fails", "failed", "failing", "violated", "violates", "exceed", "exceeds", "exceeded", "exceeding", "too", "insufficient", "inadequate",
		"unsafe", "unacceptable", "non-compliant", "overloaded", "overstressed", "undersized", "overweight", "overheats", "misses", "shortfall", "short", "outside", "breaks", "breaches",
		"rejected", "reject", "ruled", "rules", "discarded", "abandoned", "waived", "waiver", "issue", "problem", "exceedance", "non-compliance", "need", "needs", "needed", "redesign", "upsize", "instead", "✗", "✘", "❌":
		return -1
	}
	return 0
}
