package audit

import (
	"slices"
	"strings"
	"unicode"

	"github.com/threadrev/threadrev/plugins/formula/internal/chain"
	"github.com/threadrev/threadrev/plugins/formula/internal/naming"
	"github.com/threadrev/threadrev/plugins/formula/internal/notation"
	"github.com/threadrev/threadrev/sdk"
)

// compareCases reports whether words give the input and the working to different cases, or only may do so.
func (in *standIn) compareCases(said *account) (apart, hedged bool) {
	q, r, p := in.input, in.in.value, in.input.page
	varied := (in.role == noRole || in.named) && p.isVariedSince(q, &chain.Side{Block: r.Block, Start: r.Start})
	if varied || areSiblings(p.sections[q.Block], p.sections[r.Block]) || r.cues&chain.Rounded != 0 && r.Unit.Symbol != "" {
		return true, false
	}
	before, after := q.sides()
	if in.role != noRole {
		after = "" // it says what the margin or the reserve is for
	}
	stated, worked := p.casesOf(q, before, after), p.cases(r)
	if x, y := tags(before), tags(in.in.opening()+" "+r.Phrase+p.labelOf(in.in)); len(x) > 0 && len(y) > 0 && !hasAny(x, y) {
		return true, false
	}
	// A working for the "peak load" has that word from its operand.
	worked, stated = slices.DeleteFunc(without(worked, stated), func(word string) bool {
		return chain.MayNameCase(word) && hasAny(said.operands, []string{naming.Stem(word)})
	}), without(stated, worked)
	odd := slices.Concat(stated, worked)
	if slices.ContainsFunc(odd, func(word string) bool { return !chain.MayNameCase(word) }) || !in.isInClause() && r.hasOwnCondition(q, slices.Concat(said.operands, said.title)...) {
		return true, false
	}
	if in.role == allowance && len(worked) > 0 && slices.ContainsFunc(said.operands, func(stem string) bool { return stem == "averag" || stem == "nominal" }) {
		return true, false // the factor takes a mean to a peak
	}
	if in.role != noRole || q.counted() != "" {
		return false, false // these hold for the greatest case and the usual one alike
	}
	return len(stated) > 0 && len(worked) > 0, len(odd) > 0
}

// labelOf returns the text of a calculation before its first sign.
func (p *page) labelOf(r *result) string {
	label, _, _ := strings.Cut(p.blocks[r.Line.Block].Text[r.Line.Start:r.Line.End], "=")
	return " " + label
}

// hasOwnCondition reports whether q's sentence opens with a case, as in "At part load, …", which
// is not named in that of another figure or among some known stems.
func (q *quantity) hasOwnCondition(other *quantity, known ...string) bool {
	before, _ := q.sides()
	clause, _, closed := strings.Cut(before, ",")
	opening := words(clause)
	if !closed || len(opening) == 0 || !slices.Contains([]string{"at", "for", "in", "on", "during", "under", "after", "when"}, opening[0]) {
		return false
	}
	clause = strings.Join(slices.DeleteFunc(opening, func(word string) bool { return naming.HasWord(word, "applying", "adding", "allowing", "including") }), " ")
	return len(without(stems(clause), append(stems(other.sentence()), known...))) > 0
}

// hasOwnSubject reports whether q is a lone symbol in a sentence about something that another figure's does not name: "The lamp draws …".
func (q *quantity) hasOwnSubject(other *quantity) bool {
	before, _ := q.sides()
	opening := words(before)
	opensWithThing := len(opening) > 1 && opening[0] == "the" && !chain.IsMeasureNoun(opening[1])
	return q.Phrase == "" && opensWithThing && !hasAny(stems(other.sentence()), stems(opening[1]))
}

// isOfOtherPassage reports whether q is under the heading of a part that has workings of its own, and r takes nothing from there.
func (p *page) isOfOtherPassage(q *quantity, r *result) bool {
	section, part := p.sections[q.Block], p.partOf(q)
	if part == "" || part == p.partOf(r.value) || r.drawsOn(section, 0) && section != p.sections[r.value.Block] {
		return false
	}
	if section == p.sections[r.value.Block] {
		return p.partOf(r.value) != p.partUnder(section) // each has a lead-in
	}
	return slices.ContainsFunc(around(p.recent, q.Block), func(other *quantity) bool { return other.result != nil && p.sections[other.Block] == section })
}

// drawsOn reports whether r rests on a figure in a section.
func (r *result) drawsOn(s *section, depth int) bool {
	const deepest, most = 3, 8
	return depth < deepest && slices.ContainsFunc(r.links[:min(len(r.links), most)], func(l link) bool {
		q := l.from
		if q == nil {
			return false
		}
		return q.section() == s && q.page.recorded(q.Figure) == q || q.result != nil && q.result.drawsOn(s, depth+1)
	})
}

// isOneCase reports whether no word gives two statements of one name to different cases or times. It ignores the harmless words.
func (p *page) isOneCase(x, y *quantity, harmless ...string) bool {
	a, b := p.cases(x), p.cases(y)
	// The names are known to agree, and the other words only tie a figure to its working.
	odd := without(slices.Concat(without(a, b), without(b, a)), slices.Concat(words(x.Phrase+" "+y.Phrase), []string{"where", "calculated"}, harmless))
	return len(odd) == 0 && p.isForEach(x) == p.isForEach(y) && !areSiblings(p.sections[x.Block], p.sections[y.Block]) && !p.isVariedSince(x, &chain.Side{Block: y.Block, Start: y.Start})
}

// isForEach reports whether the heading, the lead-in or the corner of the table over q gives its figures for one of several: "Per cell".
func (p *page) isForEach(q *quantity) bool {
	titles := []string{p.sections[q.Block].title}
	if lead := p.introduction(q); q.result == nil && !notation.HasDigit(lead) {
		titles = append(titles, lead)
	}
	if grid := q.table(); grid != nil && p.blocks[grid.Top()].Header {
		corner, _, _ := strings.Cut(p.blocks[grid.Top()].Text, "|")
		titles = append(titles, corner)
	}
	return naming.HasWord(strings.Join(titles, " "), "per", "each", "single")
}

func (p *page) cases(q *quantity) []string {
	const reach = 160 // bytes
	before, after := q.sides()
	if q.result != nil {
		before = p.blocks[q.Block].Text[max(0, q.Start-reach):q.Start]
		before = before[strings.LastIndexByte(before, '\n')+1:]
	}
	return p.casesOf(q, before, after)
}

// casesOf returns the words for a case in some texts beside q, the heading of its column, the text that leads in, and the headings above.
func (p *page) casesOf(q *quantity, texts ...string) (cases []string) {
	b := &p.blocks[q.Block]
	if grid := q.table(); grid != nil && p.blocks[grid.Top()].Header {
		texts = append(texts, p.blocks[grid.Top()].Text)
	}
	lead := p.introduction(q)
	if b.Kind != sdk.Row && !strings.HasSuffix(lead, ":") {
		// Prose that only stands before a working has its own conditions: "without sun", "when it rains".
		lead = strings.Join(slices.DeleteFunc(words(lead), func(word string) bool {
			return chain.CuesOf(word)&^chain.Varied == chain.Qualified && !naming.HasWord(word, "if", "worst", "best", "typical", "revised", "new")
		}), " ")
	}
	titles := p.partOf(q)
	for s := p.sections[q.Block]; !s.isRoot() && (s.level > 1 || !p.hasOneTitle); s = s.parent {
		titles += " " + s.title
	}
	text := strings.ToLower(strings.Join(append(texts, lead, titles), " "))
	for _, word := range words(text) {
		if chain.NamesCase(word) && !strings.Contains(text, word+" factor") && (word != "min" || !naming.EndsInMinutes(text[:strings.Index(text, word)+len(word)])) {
			cases = append(cases, word)
		}
	}
	for _, word := range strings.FieldsFunc(strings.ToLower(titles), isNoLetterOrDigit) {
		if isYear(word) || word == "allocation" {
			cases = append(cases, word)
		}
	}
	return cases
}

// introduction returns the end of the paragraph that leads to q's table or working, or that ends in a colon before its line.
func (p *page) introduction(q *quantity) string {
	const reach = 160 // bytes
	i := q.Block - 1
	if grid := q.table(); grid != nil {
		i = grid.Top() - 1
	}
	if i < 0 || p.blocks[i].Kind != sdk.Paragraph {
		return ""
	}
	text := p.blocks[i].Text
	text = text[max(0, len(text)-reach):]
	switch {
	case p.isCell(q), strings.HasSuffix(text, ":"), q.result != nil && !p.hasFigure(i):
		return text
	case q.result != nil:
		_, rest, _ := strings.Cut(text[strings.LastIndexAny(text, "0123456789")+1:], ". ")
		return rest // the sentences after its last figure
	}
	return ""
}

func (p *page) hasFigure(block int) bool {
	_, found := slices.BinarySearchFunc(p.recent, block, func(q *quantity, block int) int { return q.Block - block })
	return found
}

// tags returns the numbers and letters in text that pick out one of several parts: "zone 2", "P-101", "pump B".
func tags(text string) (found []string) {
	fields := strings.Fields(text)
	for i, field := range fields {
		field = strings.Trim(field, ":|*,()")
		digits := strings.ContainsAny(field, "0123456789")
		code := strings.IndexFunc(field, unicode.IsLetter) == 0 && digits && len(field) < 8
		mark := len(field) == 1 && (digits || "A" <= field && field <= "D")
		betweenWords := i > 0 && mayNamePart(fields[i-1]) && i+1 < len(fields) && len(fields[i+1]) > 3
		if code || mark && betweenWords {
			found = append(found, field)
		}
	}
	return found
}

func mayNamePart(word string) bool {
	return len(word) > 2 && strings.IndexFunc(word, func(r rune) bool { return !unicode.IsLetter(r) }) < 0 && !chain.IsStopWord(strings.ToLower(word))
}

func isYear(word string) bool {
	return len(word) == 4 && "1950" <= word && word <= "2099" && strings.Trim(word, "0123456789") == ""
}
