package audit

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/threadrev/threadrev/plugins/formula/internal/chain"
	"github.com/threadrev/threadrev/plugins/formula/internal/program"
	"github.com/threadrev/threadrev/plugins/formula/internal/requirement"
)

// subject returns the words for what l bounds.
func (l *limit) subject() string {
	if l.of == nil || !l.from.Points && l.from.Text != "" && !l.namesOnlyPart() {
		return uncapitalised(l.from.Text, l.from.Name.Symbol)
	}
	return cmp.Or(l.of.Phrase, l.of.Written)
}

// namesOnlyPart reports whether l's words name a part and leave the result to say what of it: "The junction must stay below 110 °C".
func (l *limit) namesOnlyPart() bool {
	d := l.from
	if l.of.result == nil || d.Force == requirement.Rated || d.Name.Kind != "" || d.Name.Side() != 0 {
		return false
	}
	return sharesWord(d.Text, l.of.Phrase) && !sharesWord(d.Text, chain.Head(l.of.Phrase))
}

// isOfPart reports whether q is in a column that gives one quantity for several parts, and so has its names.
func (q *quantity) isOfPart() bool {
	grid := q.table()
	if grid == nil {
		return false
	}
	_, name := grid.Instance(q.Block, q.Start)
	return name != ""
}

// uncapitalised drops the capital that opens a sentence, unless the first word is the symbol.
func uncapitalised(text, symbol string) string {
	first, rest, _ := strings.Cut(text, " ")
	isWord := len(first) > 2 && first[0] < utf8.RuneSelf && first[1:] == strings.ToLower(first[1:]) && !strings.ContainsAny(first, "_0123456789")
	if isWord && first != symbol {
		return strings.TrimSpace(strings.ToLower(first) + " " + rest)
	}
	return text
}

// nameBound gives a stated bound the names that someone would move it by, in place of the words that happen to
// precede it. That also keeps it from being taken for another statement of what it bounds.
func (l *limit) nameBound() {
	subject := l.subject()
	name := func(q *quantity, names ...string) {
		if q == nil || q.result != nil || subject == "" {
			return
		}
		if l.from.Values != nil && q.isOfPart() {
			return
		}
		own := q.Form >= chain.Prose && (q.NamesBound() || q.Block != l.from.Block || q.Start < l.from.Start)
		if !own && !q.bounds {
			if len(q.users) > 0 && q.Written != "" {
				q.aliases = append(q.aliases, q.Written) // workings know it by that
			}
			q.Label, q.bounds = chain.Label{Phrase: names[0], Form: chain.Adjacent}, true
		}
		for _, name := range names {
			if len(q.aliases) < 4 && !slices.Contains(q.aliases, name) {
				q.aliases = append(q.aliases, name)
			}
		}
	}
	extreme, end := "maximum ", " upper limit"
	if l.relation[0] == '>' {
		extreme, end = "minimum ", " lower limit"
	}
	switch {
	case l.chosen:
	case l.op == program.Add || l.op == program.Subtract:
		name(l.base, "nominal "+subject, subject+" spec")
		name(l.by, subject+" tolerance")
	case l.by != nil:
		name(l.by, subject+" limit factor")
	case l.from.Force == requirement.Rated:
		name(l.base, subject+" rating")
	case len(l.from.Bounds) > 1 && l.from.Bounds[0].By != nil:
		name(l.base, subject+" tolerance")
	case len(l.from.Bounds) > 1:
		name(l.base, subject+end, extreme+subject)
	case l.base.result == nil:
		for _, q := range append(l.twins, l.base) {
			name(q, subject+" limit", extreme+subject)
		}
	}
}
