package fact

import (
	"regexp"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/sdk/units"
)

// A label is a table's cell of words, read once for all the numbers that it may name.
type label struct {
	tokens      []token    // less its remarks, and with a colon
	alias       string     // the name that it gives in brackets
	whole, unit units.Unit // that it is, and that it ends in
}

var (
	remarks = regexp.MustCompile(`\s*[(\[][^)\]]*[)\]]`)
	// A label ends in its unit: "Mass (kg)", "Mass [kg]", "Mass, kg", "mass_kg".
	labelledUnit = regexp.MustCompile(`[(\[]([^)\]]+)[)\]]\s*$|[,/ ] ?([^\s()\[\]]+)\s*$|_([A-Za-z][A-Za-z0-9]+)\s*$`)
)

func (t *table) label(text string) *label {
	if l := t.labels[text]; l != nil {
		return l
	}
	l := &label{tokens: t.reader.tokenize(remarks.ReplaceAllString(text, "")+":", nil), whole: t.reader.unit(text)}
	alias := strings.Trim(remarks.FindString(text), " ()[]")
	if s := t.newSentence(t.reader.tokenize(alias, nil)); slices.ContainsFunc(s.marks, func(m mark) bool { return m.cue == name && m.length() == len(s.tokens) }) {
		l.alias = alias
	}
	// One letter after a space is more often a symbol: "Frontal area A".
	if m := labelledUnit.FindStringSubmatch(text); m != nil && (len(m[2]) != 1 || m[2] == "%" || strings.ContainsAny(text, ",/")) {
		l.unit = t.reader.unit(m[1] + m[2] + m[3])
	}
	t.labels[text] = l
	return l
}
