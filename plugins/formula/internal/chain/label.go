package chain

import (
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/notation"
	"github.com/threadrev/threadrev/sdk/units"
)

const longestPhrase = 5 // words

// Label reads text[start:end], such as the first cell of a row, as a name.
func (r *Reader) Label(text string, start, end int) (Label, Cue) {
	r.tokens, _ = r.Lexer.Lex(text[start:end], start)
	r.text = text
	n := len(r.tokens)
	if r.at(n - 1).Is(":") {
		n--
	}
	label, from := r.nameBefore(0, n)
	cues := cuesOf(r.tokens)
	label.Form = Listed
	if r.nameInFull(&label, 0, n); from > 0 {
		cues |= Qualified // only the end of it was understood
	}
	return label, cues
}

// endsInName reports whether the tokens before to are a name with a bracket: "Power (W)" or "V(t)".
func (r *Reader) endsInName(from, to int) bool {
	open := r.opening(from, to)
	if open <= from || !r.at(open-1).IsName() || notation.IsFunction(r.at(open-1).Text) {
		return false
	}
	before := r.at(open - 2)
	inArithmetic := before.Kind == notation.Operator && open > 2 || before.Kind == notation.Number || before.Kind == notation.Close
	if open-2 >= from && inArithmetic {
		return false
	}
	for i := open + 1; i < to-1; i++ {
		t := r.at(i)
		if t.Kind != notation.Operator {
			continue
		}
		argument := r.at(open-1).Kind == notation.Symbol && !r.at(open).Spaced // f(a/b), unlike "Speed (m/s)"
		if !t.Is("/") || r.at(i+1).Kind == notation.Number || argument {
			return false
		}
	}
	return true
}

// endsInRemarkAndSymbol reports whether the tokens before to are a name, a remark and a symbol: "Inductance (L1) L".
func (r *Reader) endsInRemarkAndSymbol(from, to int) bool {
	open := r.opening(from, to-1)
	if symbol := r.at(to - 1); open <= from || symbol.Kind != notation.Symbol || !symbol.Spaced {
		return false
	}
	return r.followsWord(open) && r.endsInName(from, to-1) && !r.hasOperator(open, to)
}

// followsWord reports whether a word and a space precede token i.
func (r *Reader) followsWord(i int) bool {
	return r.at(i).Spaced && r.at(i-1).Kind == notation.Word
}

// opening returns the index of the short round or square bracket that closes just before to, or -1.
func (r *Reader) opening(from, to int) int {
	if last := r.at(to - 1); last.Is(")") || last.Is("]") {
		for i := to - 2; i >= max(from, to-10); i-- {
			if r.at(i).Span == to-1-i {
				return i
			}
		}
	}
	return -1
}

// nameBefore reads the name that ends at to: "I_load", "load current I", "Load current (I)".
func (r *Reader) nameBefore(from, to int) (l Label, start int) {
	if open := r.opening(from, to); open >= 0 {
		if !r.at(open).Spaced && (r.at(open-1).Kind != notation.Word || !r.isUnitAt(open+1, to-1)) {
			return l, max(from, open-1) // V(t) is not V
		}
		if inner := r.at(open + 1); to-open == 3 && inner.Kind == notation.Symbol && !inner.Is("%") && r.followsWord(open) {
			l.Symbol, l.Written = inner.Text, r.written(inner)
		}
		to = open
	}
	if to-from > 2 && r.at(to-2).Is("in") && r.at(to-1).Kind == notation.Symbol {
		if _, unit := units.Lookup(r.at(to - 1).Text); unit {
			to -= 2 // gain in dB
		}
	}
	start = to
	last := r.at(to - 1)
	// After a label, a word in capitals is a symbol: "Path loss: FSPL = …".
	acronym := last.Kind == notation.Word && r.at(to-2).Is(":") && r.at(to).Is(notation.Equals) && strings.ToUpper(last.Text) == last.Text
	letter := last.Is("a") && r.at(to).Is(notation.Equals) && r.at(to-2).Kind == notation.Word // no article: "Overhang a = 2 m"
	symbol := (last.Kind == notation.Symbol || acronym || letter) && !last.Is("%")
	if to > from && symbol && l.Symbol == "" && !r.isUnit(to-1) {
		if l.Symbol, l.Written = last.Text, r.written(last); acronym {
			l.Symbol = notation.Common(last)
		}
		to, start = to-1, to-1
		if t := r.at(to - 1); t.Is(":") || t.Is(",") || t.Is("(") || t.Is("is") {
			to--
		} else if open := r.opening(from, to); open > from {
			to = open // Inductance (L1) L
		}
	}
	phrase, first := r.phraseBefore(from, to)
	if phrase != "" && !r.endsClause(first, to) {
		l.Phrase, start = phrase, first
	}
	loneWord := to > from && last.Kind == notation.Word && (first >= to-1 || len(last.Text) < 3)
	if l.Symbol == "" && loneWord && !r.isUnit(to-1) {
		l.Symbol, start = notation.Common(last), min(start, to-1) // a lone word can be an operand later
	}
	return l, start
}

// endsClause reports whether the words from first to a mark at to only end what was being said: "when it is empty: I = …".
func (r *Reader) endsClause(first, to int) bool {
	before := r.at(first - 1)
	inClause := before.IsAny("is", "are", "when", "if") || before.Kind == notation.Operator && !r.at(first).Spaced
	return r.at(to).IsAny(":", ",") && inClause
}

func (r *Reader) isUnit(i int) bool {
	return r.at(i-1).Kind == notation.Number && (!r.at(i).Spaced || len(r.at(i).Text) < 3 && r.at(i-2).IsName())
}

func (r *Reader) written(t *notation.Token) string { return Spelling(r.text[t.Start:t.End], t.Text) }

// Spelling writes a symbol as people type it in chat: V_in for V_{in}.
func Spelling(source, symbol string) string {
	if strings.ContainsAny(source, `\&`) || !strings.Contains(source, "_") {
		return symbol
	}
	return strings.ReplaceAll(strings.ReplaceAll(source, "{", ""), "}", "")
}

// phraseBefore returns the noun phrase that ends at to, and where it starts.
func (r *Reader) phraseBefore(from, to int) (string, int) {
	start := to
	for start > from && to-start < longestPhrase && r.inPhrase(start-1) {
		start--
	}
	// "mass of the vehicle" and "drop across the cable" are each one name.
	if link := start - 1; start < to {
		if r.at(link).Is("the") || r.at(link).Is("a") {
			link--
		}
		if link > from && isPreposition(r.at(link).Text) && !r.at(link).Is("with") && r.inPhrase(link-1) {
			for start = link - 1; start > from && link-start < 3 && r.inPhrase(start-1); {
				start--
			}
		}
	}
	return r.phrase(start, to), start
}

func (r *Reader) inPhrase(i int) bool {
	t := r.at(i)
	if t.Kind == notation.Word && !IsStopWord(strings.ToLower(t.Text)) && !r.isUnit(i) {
		return true
	}
	hyphenated := r.joinsLetter(i) || r.joinsLetter(i+1)
	return hyphenated || r.isAcronym(i) || r.isVerbalNoun(i) || r.numbersPart(i)
}

// isAcronym reports whether token i is shaped like a symbol, but describes the word after it: "DC bus".
func (r *Reader) isAcronym(i int) bool {
	t := r.at(i)
	shaped := t.Kind == notation.Symbol && len(t.Text) > 1 && t.Text != "Its"
	return shaped && r.at(i+1).Kind == notation.Word && r.at(i-1).Kind != notation.Number
}

// isVerbalNoun reports whether token i ends a name, though it is mostly a verb: "Water use: 40 L".
func (r *Reader) isVerbalNoun(i int) bool {
	t, next := r.at(i), r.at(i+1)
	if !t.IsAny("use", "need", "needs") {
		return false
	}
	endsLabel := next.IsAny(":", "is", notation.Equals) || next.Kind == notation.End
	return endsLabel && r.at(i-1).Kind == notation.Word && !IsStopWord(strings.ToLower(r.at(i-1).Text))
}

// joinsLetter reports whether token i is the hyphen of a name such as "U-value".
func (r *Reader) joinsLetter(i int) bool {
	t, letter, word := r.at(i), r.at(i-1), r.at(i+1)
	hyphen := t.Is("-") && !t.Spaced && !word.Spaced && word.Kind == notation.Word
	return hyphen && letter.Kind == notation.Symbol && len(letter.Text) == 1 && !r.isUnit(i-1)
}

// numbersPart reports whether token i picks out a part in a name, as in "stage 2 ratio" and "ratio of stage 2".
func (r *Reader) numbersPart(i int) bool {
	t, part, next := r.at(i), r.at(i-1), r.at(i+1)
	if t.Kind != notation.Number || len(t.Text) > 1 || part.Kind != notation.Word {
		return false
	}
	endsLabel := next.Is(":") && r.at(i+2).Spaced || next.Is(notation.Equals) && r.at(i-2).IsName()
	if endsLabel || next.IsAny("is", notation.Leads) || isHaving(next.Text) {
		return isIndexNoun(part.Text) && !isPlural(part.Text) || isPreposition(r.at(i-2).Text) && !IsStopWord(part.Text)
	}
	if next.Kind != notation.Word {
		return false
	}
	if _, unit := units.Lookup(next.Text); unit || isPlural(next.Text) || IsStopWord(strings.ToLower(part.Text)) || IsStopWord(next.Text) {
		return false
	}
	end := i + 1
	for end < i+longestPhrase && r.at(end).Kind == notation.Word && !IsStopWord(r.at(end).Text) {
		end++
	}
	named := isCopula(r.at(end).Text) || r.at(end).Is(":") || r.at(end).Is(notation.Equals)
	return named && (isIndexNoun(part.Text) || i == 1 && !isPlural(part.Text))
}

func (r *Reader) phrase(from, to int) string {
	var b strings.Builder
	for i := from; i < to; i++ {
		if i > from && !r.joinsLetter(i) && !r.joinsLetter(i-1) {
			b.WriteByte(' ')
		}
		b.WriteString(InName(r.at(i).Text))
	}
	return b.String()
}

// InName spells a word as it stands in a name: "Loss" loses its capital, and "FET" keeps its own.
func InName(word string) string {
	if len(word) > 1 && isLower(word[1:]) {
		return strings.ToLower(word)
	}
	return word
}

// labelBefore reads the name that a colon or a verb ties to the value at i.
func (r *Reader) labelBefore(from, i int) (Label, int) {
	to := i
	for to > from && isFiller(r.at(to-1).Text) {
		to--
	}
	form := Prose
	switch t := r.at(to - 1); {
	case to <= from:
		return Label{}, i
	case t.Is(":"), t.Is("—"), t.Is("-") && t.Spaced && r.at(to).Spaced:
		form = Listed
	case t.Is("to") && (r.at(to-2).Is("set") || r.at(to-2).Is("comes")), t.Is("at") && r.at(to-2).Is("rated"):
		if to--; r.at(to - 2).Is("is") {
			to--
		}
	case !isCopula(t.Text):
		if t.Kind != notation.Word || to < i {
			return Label{}, i
		}
		phrase, start := r.phraseBefore(from, to)
		if phrase == "" {
			return Label{}, i
		}
		if verb := r.at(start - 2); r.at(start-1).Is("the") && (verb.Is("makes") || verb.Is("making") || verb.Is("make")) {
			return Label{Phrase: phrase, Form: Prose}, start // "which makes the extend time 18 s"
		}
		return Label{Phrase: phrase, Form: Adjacent}, start
	}
	label, start := r.nameBefore(from, to-1)
	if label.Name() == "" {
		return Label{}, i
	}
	if label.Form = form; r.at(to - 1).Is("of") {
		// In "sized for a payload of 20 kg" only the payload is 20 kg.
		for j := to - 3; j > start; j-- {
			if (r.at(j).Is("the") || r.at(j).Is("a")) && !r.at(j-1).Is("of") {
				label.Phrase, start = r.phrase(j+1, to-1), j+1
			}
		}
	}
	before := r.at(start - 1)
	afterMeasure := before.IsName() && !isConjunction(before.Text) && r.at(start-2).Kind == notation.Number
	if afterMeasure || before.Kind == notation.Number && start > 1 {
		label.Form = Adjacent // "the 5 V rail current" has more to its name
	}
	return label, start
}

// labelAfter reads the noun that a figure describes: "a 470 Ω precharge resistor".
func (r *Reader) labelAfter(from int) Label {
	to := from
	for to < from+3 && r.at(to).Kind == notation.Word && r.inPhrase(to) {
		to++
	}
	if to == from {
		return Label{}
	}
	return Label{Phrase: r.phrase(from, to), Form: Adjacent}
}

// owner returns the subject of a verb of having, if one leads to the statement that starts at i.
func (r *Reader) owner(from, i int) string {
	for i > from && isFiller(r.at(i-1).Text) {
		i--
	}
	if isHaving(r.at(i - 1).Text) {
		phrase, _ := r.phraseBefore(from, max(from, i-1))
		return phrase
	}
	return ""
}

// counted returns the things that the words at from name, up to their plural: "worker threads".
func (r *Reader) counted(from int) string {
	switch t, next := r.at(from), r.at(from+1); {
	case t.Kind == notation.Symbol && t.Spaced && isPluralAcronym(t.Text):
		return t.Text // LEDs
	case t.Is("times") && next.IsAny("a", "an", "per", "each"):
		return t.Text
	}
	for to := from; to < from+3 && r.at(to).Kind == notation.Word && r.inPhrase(to); to++ {
		if isPlural(r.at(to).Text) {
			return r.phrase(from, to+1)
		}
	}
	return ""
}

func isLower(s string) bool { return strings.ToLower(s) == s }

func isPluralAcronym(s string) bool { return len(s) > 3 && isPlural(s) && strings.HasSuffix(s, "s") }
