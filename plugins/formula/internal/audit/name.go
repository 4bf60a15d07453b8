package audit

import (
	"slices"
	"strings"
	"unicode"

	"github.com/threadrev/threadrev/plugins/formula/internal/chain"
	"github.com/threadrev/threadrev/plugins/formula/internal/notation"
	"github.com/threadrev/threadrev/sdk"
	"github.com/threadrev/threadrev/sdk/units"
)

// describe returns the part that q is of, if a table gives it for several, and its names.
func (q *quantity) describe() (instance string, names []string) {
	if grid := q.table(); grid != nil && !q.bounds {
		instance, name := grid.Instance(q.Block, q.Start)
		switch {
		case name != "":
			return instance, []string{name}
		case instance != "":
			return instance, []string{grid.Label(q.Block)}
		}
	}
	names = q.names()
	switch r := q.result; {
	case r == nil && q.Form == chain.Unnamed && q.Called == nil && q.Name() == "":
		if noun := q.neighbour(); noun != "" && !slices.Contains(names, noun) {
			names = append(names, noun)
		}
		for _, symbol := range q.aliases {
			if name := q.page.glossary[glossaryKey{q.page.sections[q.Block], fold(strings.ReplaceAll(symbol, "_", ""))}]; name != "" {
				names = append(names, name)
			}
		}
	case r == nil || r.unprinted:
	case r.Name == "":
		return "", nil // the words that happen to precede a working do not name it
	default:
		names = append([]string{r.Name}, slices.DeleteFunc(names, func(name string) bool { return strings.EqualFold(name, r.Name) })...)
	}
	if grid := q.table(); grid != nil && len(names) == 1 && strings.EqualFold(names[0], "total") && grid.Column(q.Block, q.Start) != "" {
		names = append(names, names[0]+" "+grid.Column(q.Block, q.Start))
	}
	return "", names
}

// neighbour returns the words that a working puts beside the operand q: "96 cells", "9.5 W (fans)" or "$300/rack".
func (q *quantity) neighbour() string {
	text := q.page.blocks[q.Block].Text
	after := strings.FieldsFunc(q.page.textAfter(q.Figure), func(r rune) bool { return !unicode.IsLetter(r) })
	for i, word := range after {
		after[i] = chain.InName(word)
	}
	if noun := strings.Join(after, " "); len(nouns(noun)) > 0 && !strings.HasPrefix(noun, "per ") {
		return noun
	}
	if unit := words(strings.ReplaceAll(text[q.NumberEnd:q.End], "/", " per ")); len(unit) > 1 && unit[len(unit)-2] == "per" {
		if _, known := units.Lookup(unit[len(unit)-1]); !known {
			return strings.TrimSpace(chain.KindOf(q.Unit) + " per " + unit[len(unit)-1])
		}
	}
	return ""
}

// printedUnit returns the symbol of q's unit, with the things that a rate counts: "req/s" and not "1/s".
func (q *quantity) printedUnit() string {
	symbol := q.statedUnit().Symbol
	if period, rate := strings.CutPrefix(symbol, "1/"); rate && q.isPrinted() {
		if things := words(q.page.blocks[q.Block].Text[q.NumberEnd:q.End]); len(things) > 1 {
			if u, err := units.Parse(things[0] + "/" + period); err == nil && u.Dimension == q.Unit.Dimension && equal(u.Scale, q.Unit.Scale) {
				return u.Symbol
			}
		}
	}
	return symbol
}

// tellApart makes instances of the inputs that have one name under the headings or lead-ins of different parts.
// A name of one word gains its part in any case, since "load" says little.
func (p *page) tellApart(groups []*group, quantities []sdk.Quantity) {
	parts, first, shared := make([]string, len(groups)), map[subject]string{}, map[subject]bool{}
	subjectOf := func(i int) subject {
		names := quantities[i].Names
		return subject{names[len(names)-1], groups[i].members[0].Unit.Dimension}
	}
	for i, g := range groups {
		if q := &quantities[i]; len(g.results) == 0 && len(q.Names) > 0 && q.Instance == "" {
			parts[i] = p.partOf(g.members[0])
			if other, seen := first[subjectOf(i)]; !seen {
				first[subjectOf(i)] = parts[i]
			} else if other != parts[i] {
				shared[subjectOf(i)] = true
			}
		}
	}
	for i, part := range parts {
		switch q, stated := &quantities[i], groups[i].members[0]; {
		case part == "":
		case shared[subjectOf(i)]:
			q.Instance = part
		case stated.Form < chain.Prose, stated.Phrase == "", strings.Contains(strings.Join(q.Names, ""), " "): // it has no name of one word
		case !sharesWord(part, stated.Phrase) && !isAspectTitle(part):
			q.Names = append(q.Names, strings.ToLower(part)+" "+stated.Phrase)
		}
	}
}

// nameByKind calls an input that has no name by what it measures, if no other quantity measures that.
func nameByKind(groups []*group, quantities []sdk.Quantity) {
	alike := map[units.Dimension]int{}
	for _, g := range groups {
		alike[g.members[0].Unit.Dimension]++
	}
	for i, g := range groups {
		q := g.members[0]
		if len(g.results) > 0 || len(quantities[i].Names) > 0 {
			continue
		}
		disputed := q.differs(g.members[len(g.members)-1])
		if (alike[q.Unit.Dimension] == 1 || disputed) && chain.KindOf(q.statedUnit().Unit) != "" {
			quantities[i].Names = []string{chain.KindOf(q.statedUnit().Unit)}
		}
	}
}

// partOf returns the words that set q's passage apart: a lead-in, or else the nearest heading that is not about the whole design.
func (p *page) partOf(q *quantity) string {
	const reach = 12 // blocks
	b := &p.blocks[q.Block]
	line := b.Text[strings.LastIndexByte(b.Text[:q.Start], '\n')+1 : q.Start]
	if end := strings.IndexAny(line, ".:"); end > 0 && b.Kind == sdk.Paragraph && leadsOn(line[end+1:]) {
		if label := line[:end]; chain.IsTitle(label) && !sharesWord(label, q.Phrase) && !isAspectTitle(label) {
			return label
		}
	}
	for i := q.Block - 1; i >= max(0, q.Block-reach) && p.blocks[i].Kind != sdk.Heading; i-- {
		if text := caption(p.blocks[i].Text); p.blocks[i].Kind == sdk.Paragraph && chain.IsTitle(text) {
			if !isAspectTitle(text) {
				return text
			}
			break
		}
	}
	return p.partUnder(p.sections[q.Block])
}

// leadsOn reports whether the text after a label goes on to other names. A figure and a full stop show that the label was only that figure's.
func leadsOn(text string) bool {
	first, _, ended := strings.Cut(strings.TrimLeft(text, " *"), ". ")
	return len(words(text)) > 0 && (!ended || first == "" || !notation.HasDigit(first[:1]))
}

// partUnder returns the heading of s or of a section above it, without its number, if that names a part.
func (p *page) partUnder(s *section) string {
	const longest = 32 // bytes
	if s.isRoot() || s.level <= 1 && p.hasOneTitle {
		return ""
	}
	if s.part == nil {
		title := s.title
		if number, rest, _ := strings.Cut(title, " "); unnumbered(number) == "" && (strings.Contains(number, ".") || !isUnitWord(rest)) {
			title = rest
		}
		if general := isAspectTitle(title) || chain.IsMeasureNoun(title); len(title) > longest || general && (!s.hasSibling || !strings.Contains(title, " ")) {
			title = p.partUnder(s.parent)
		}
		s.part = &title
	}
	return *s.part
}

// caption returns a lead-in without its colon, or without the number of its table.
func caption(text string) string {
	if rest, numbered := strings.CutPrefix(text, "Table "); numbered {
		return strings.TrimLeft(rest, "0123456789.:-–— ")
	}
	return strings.TrimSuffix(text, ":")
}

func isUnitWord(text string) bool {
	word, _, _ := strings.Cut(text, " ")
	_, known := units.Lookup(word)
	return known && len(word) < 4
}
