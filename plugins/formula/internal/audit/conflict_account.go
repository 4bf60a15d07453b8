package audit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/chain"
	"github.com/threadrev/threadrev/plugins/formula/internal/naming"
	"github.com/threadrev/threadrev/plugins/formula/internal/notation"
	"github.com/threadrev/threadrev/sdk"
)

// An account holds the words around a stray and its working, as stems. They are compared with the name of an input.
type account struct {
	label    []string // beside the stray, or in its position in the formula
	result   []string // in the result's name
	heads    []string // that say what the other operands measure
	subject  []string // that say what the result is of
	lead     []string // in the prose that leads to the working
	operands []string // in the names of its other operands
	title    []string // of the document
	passage  []string // the lead, the operands, the headings and the title
	drawn    bool     // it takes other numbers from the document
}

func (s *stray) account() *account {
	r, p := s.in.value, s.own.page
	a := &account{label: s.label(), result: stems(r.fullName()), lead: stems(p.leadOf(s.in))}
	a.subject = r.ownWords()
	for i, l := range s.in.searched() {
		if q := l.from; i != s.at && q != nil && (q.result != nil || p.recorded(q.Figure) == q) {
			a.operands, a.heads, a.drawn = append(a.operands, stems(q.fullName())...), append(a.heads, stems(chain.Head(q.Phrase))...), true
		}
	}
	if p.hasOneTitle {
		a.title = stems(p.blocks[0].Text)
	}
	a.passage = slices.Concat(a.lead, a.operands)
	for section := p.sections[s.Block]; !section.isRoot(); section = section.parent {
		a.passage = append(a.passage, stems(section.title)...)
	}
	return a
}

// isForPeriod reports whether n, in the place of the time q, may be the length of a day, a week, a month or a year.
func (a *account) isForPeriod(n float64, q *quantity) bool {
	if !q.isDays() {
		hoursOfPeriod := n == 168 || n == 730 || n == 8760
		return q.isTime() && (hoursOfPeriod || n == 24 && roleOfName(q.roleName()) != duration)
	}
	return slices.ContainsFunc(periodsOf(n), func(period string) bool {
		return n > 5 && n != 7 && n != 30 || slices.ContainsFunc(slices.Concat(a.result, a.lead), func(word string) bool { return strings.HasPrefix(word, period) })
	})
}

// label returns the words that the working has for s: beside it, or in its position in the formula.
func (s *stray) label() []string {
	p := s.own.page
	label := p.wordsAfter(s.Operand)
	for _, alias := range s.own.aliases {
		gloss := p.glossary[glossaryKey{p.sections[s.Block], fold(strings.ReplaceAll(alias, "_", ""))}]
		label = append(label, stems(cmp.Or(gloss, strings.ReplaceAll(alias, "_", " ")))...)
	}
	return label
}

// leadOf returns the prose that leads to a working: the start of its sentence, and a paragraph before it that has no figure.
func (p *page) leadOf(r *result) string {
	const reach = 200 // bytes
	block, lead := r.Line.Block, r.opening()
	if block > 0 && p.blocks[block-1].Kind == sdk.Paragraph && !p.hasFigure(block-1) {
		before := p.blocks[block-1].Text
		return before[max(0, len(before)-reach):] + " " + lead
	}
	if notation.HasDigit(lead) {
		return "" // its words are those of other figures
	}
	return lead
}

// opening returns r's sentence up to its calculation.
func (r *result) opening() string {
	const reach = 200 // bytes
	return lastSentence(r.value.page.blocks[r.Line.Block].Text[max(0, r.Line.Start-reach):r.Line.Start])
}

// sentence returns the sentence that q is in, without q.
func (q *quantity) sentence() string {
	before, after := q.sides()
	return before + " " + after
}

// sides returns the text of q's sentence before and after it.
func (q *quantity) sides() (before, after string) {
	const reach = 160 // bytes
	text := q.page.blocks[q.Block].Text
	after, _, _ = strings.Cut(text[q.End:min(len(text), q.End+reach)], "\n")
	after, _, _ = strings.Cut(after, ". ")
	if own, next, joined := strings.Cut(after, " and "); joined && notation.HasDigit(next) {
		after = own // the rest is about another figure
	}
	return lastSentence(text[max(0, q.Start-reach):q.Start]), after
}

// fullName returns all the words for q, with those of its subscript.
func (q *quantity) fullName() string {
	name := q.Owner + " " + strings.Join(q.Words(), " ")
	if _, subscript, found := strings.Cut(q.Written, "_"); naming.Identifier(q.Written) != "" {
		return name + " " + naming.Identifier(q.Written)
	} else if found {
		return name + " " + subscript
	}
	return name
}

// namesMeasure reports whether a word of q's name says what it measures. Before the head of the name,
// such a word is a part like any other: "charge current", "cost contingency".
func (q *quantity) namesMeasure(word, head string, r role) bool {
	switch {
	case chain.IsMeasureNoun(word) && (word == head || word == "load" || q.result != nil), strings.TrimSuffix(word, "s") == chain.KindOf(q.Unit):
		return true
	}
	return word == head && q.Form >= chain.Prose && !q.namesOnlyPart() && r != duration
}

// tellingWords returns the stems in q's name that say what it is of, and apart from them those that name its role.
func (q *quantity) tellingWords(r role) (own, roles []string) {
	head := chain.Head(strings.TrimSuffix(strings.TrimSuffix(q.Phrase, " needed"), " required"))
	for _, word := range slices.DeleteFunc(words(q.fullName()), q.isPerWord) {
		switch stem := stems(word); {
		case r != noRole && roleOf(word) != noRole:
			roles = append(roles, stem...)
		case q.result != nil && strings.HasSuffix(word, "ing") && word != head: // "stopping distance" is of no part
		case !q.namesMeasure(word, head, r) && !isGeneralWord(word) && !chain.NamesCase(word):
			own = append(own, stem...)
		}
	}
	return own, roles
}

func (q *quantity) ownWords() []string {
	own, _ := q.tellingWords(noRole)
	return own
}

// isPerWord reports whether word only says what q is counted by, as in "energy per batch".
func (q *quantity) isPerWord(word string) bool { return strings.HasSuffix(q.Phrase, " per "+word) }

// namesOnlyPart reports whether q has a usual kind, and is called by no word for that: "Heater: 2 kW".
func (q *quantity) namesOnlyPart() bool {
	return chain.KindOf(q.Unit) != "" && !q.Unit.Dimension.IsMoney() && !slices.ContainsFunc(words(q.Phrase), chain.IsMeasureNoun) && chain.Head(q.Phrase) != "input"
}

// isNamedBy reports whether q's name has all the words of a label.
func (q *quantity) isNamedBy(label []string) bool {
	if len(label) == 0 {
		return false
	}
	if q.stems == nil {
		name := strings.Join(q.Words(), " ") + " " + q.Written
		q.stems = slices.Concat(nouns(name), stems(name), []string{initials(q.Phrase)})
	}
	return !slices.ContainsFunc(label, func(word string) bool { return !slices.Contains(q.stems, word) })
}

// isGeneralWord reports whether word says how a quantity is taken, and not what it is of.
func isGeneralWord(word string) bool {
	switch word {
	case "total", "overall", "daily", "weekly", "monthly", "annual", "yearly", "required", "needed", "req", "design", "safety", "sizing", "hour", "hours", "day", "days", "year", "month", "week",
		"kinetic", "potential", "hydraulic", "electrical", "mechanical", "thermal", "assumed", "specified", "operating", "working", "system", "stored", "number", "allowable", "estimated", "expected",
		"run", "runs", "operates", "including", "target", "fixed", "constant":
		return true
	}
	return false
}
