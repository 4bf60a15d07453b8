package audit

import (
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/chain"
	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/plugins/formula/internal/naming"
	"github.com/threadrev/threadrev/sdk"
)

// isFact reports whether q is given as a value of the design. A figure in passing counts only for its own sentence.
func (p *page) isFact(q *quantity, inSentence bool) bool {
	if q.cues&(setAside|chain.Size) != 0 || q.cues&chain.Wished != 0 && q.Form < chain.Prose && !q.Bare() && !expr.IsCalendar(q.Unit) || p.isSetApart(p.sections[q.Block]) {
		return false
	}
	return inSentence || (q.Form >= chain.Prose || q.Noun != "" || q.Called != nil && !q.Bare() && q.Called[0] != "" && !p.isCell(q)) && !p.isIntroducedAsVariant(q.Block)
}

// isOneCase reports whether nothing gives two figures to different parts, cases or times.
// If they have one name, a word for a case that is part of that name sets neither apart.
func (p *page) isOneCase(x, y *quantity, named bool) bool {
	if p.isSetApart(p.sections[x.Block]) || p.isSetApart(p.sections[y.Block]) || areSiblings(p.sections[x.Block], p.sections[y.Block]) {
		return false
	}
	first, second := p.partOf(x), p.partOf(y)
	owner, _, _ := strings.Cut(plainName(x.Phrase), " ")
	if first != second && first != "" && (!named || second != "" && !isOfTheWhole(owner)) {
		return false
	}
	a, b := p.casesOf(x), p.casesOf(y)
	if x.counted() != "" || x.isSlope() {
		// The greatest case is the one that these are stated for.
		greatest := func(word string) bool {
			return naming.HasWord(word, "peak", "max", "maximum", "rated", "nominal", "installed")
		}
		a, b = slices.DeleteFunc(a, greatest), slices.DeleteFunc(b, greatest)
	}
	return slices.Equal(a, b) && (named || len(a) == 0 || x.Block == y.Block) && !p.isVariedSince(x, &chain.Side{Block: y.Block, Start: y.Start})
}

// casesOf returns, in order, the words for a case in q's line, the heading of its column, the text that leads in, and the headings above.
func (p *page) casesOf(q *quantity) (cases []string) {
	const reach = 160 // bytes
	b := &p.blocks[q.Block]
	before, after := b.Text[max(0, q.Start-reach):q.Start], b.Text[q.End:min(len(b.Text), q.End+reach)]
	after, _, _ = strings.Cut(after, "\n")
	after, _, _ = strings.Cut(after, ". ")
	before = before[strings.LastIndexByte(before, '\n')+1:]
	if end := strings.LastIndex(before, ". "); end >= 0 && q.result == nil {
		before = before[end:]
	}
	texts := []string{before, after}
	i := q.Block - 1
	for ; b.Kind == sdk.Row && i >= max(0, q.Block-100) && p.blocks[i].Kind == sdk.Row && p.blocks[i].Table == b.Table; i-- {
		if p.blocks[i].Header {
			texts = append(texts, p.blocks[i].Text)
		}
	}
	if i >= 0 && p.blocks[i].Kind == sdk.Paragraph && (b.Kind == sdk.Row || q.result != nil && !p.hasFigure(i) || strings.HasSuffix(p.blocks[i].Text, ":")) {
		lead := p.blocks[i].Text[max(0, len(p.blocks[i].Text)-reach):]
		if b.Kind != sdk.Row && !strings.HasSuffix(lead, ":") {
			// Prose that only stands before a working has its own conditions: "without sun", "when it rains".
			lead = strings.Join(slices.DeleteFunc(words(lead), func(word string) bool {
				return chain.CuesOf(word) == chain.Qualified && !naming.HasWord(word, "if", "worst", "best", "typical", "revised", "new")
			}), " ")
		}
		texts = append(texts, lead)
	}
	for s := p.sections[q.Block]; !s.isRoot() && (s.level > 1 || !p.hasOneTitle); s = s.parent {
		texts = append(texts, s.title)
	}
	text := strings.ToLower(strings.Join(append(texts, p.partOf(q)), " "))
	for _, word := range words(text) {
		if chain.NamesCase(word) && (word != "min" || !naming.EndsInMinutes(text[:strings.Index(text, word)+len(word)])) && !slices.Contains(cases, word) {
			cases = append(cases, word)
		}
	}
	slices.Sort(cases)
	return cases
}

func (p *page) hasFigure(block int) bool {
	_, found := slices.BinarySearchFunc(p.recent, block, func(q *quantity, block int) int { return q.Block - block })
	return found
}

// isOfOtherPart reports whether a result is named for a part that the input's name does not have: "heater power" and "fan current".
func isOfOtherPart(input, result *quantity) bool {
	own := partWords(result.Phrase)
	if _, subscript, found := strings.Cut(result.Written, "_"); found && result.Phrase == "" {
		own = partWords(subscript + " value")
	}
	return len(own) > 0 && !slices.ContainsFunc(own, func(word string) bool { return slices.Contains(words(input.Owner+" "+input.Phrase), word) })
}

// partWords returns the words of a name that say what it is of.
func partWords(name string) []string {
	head := chain.Head(name)
	return slices.DeleteFunc(words(name), func(word string) bool { return word == head || len(word) < 4 && word != "fan" || isGeneralWord(word) })
}

// isGeneralWord reports whether word says how a quantity is taken, and not what it is of.
func isGeneralWord(word string) bool {
	switch word {
	case "total", "overall", "daily", "weekly", "monthly", "annual", "yearly", "required", "needed", "design", "safety", "sizing", "hour", "year", "month", "week",
		"kinetic", "potential", "hydraulic", "electrical", "mechanical", "thermal":
		return true
	}
	return false
}
