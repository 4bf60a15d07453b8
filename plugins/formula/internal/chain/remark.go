package chain

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/threadrev/threadrev/plugins/formula/internal/notation"
	"github.com/threadrev/threadrev/sdk/units"
)

// TakeRemark gives c the unit and the name that follow its value in text, which is that of its block:
// "n = 90 # days", "b = 40 mm (bar width)". The words of the chain itself come first.
func (c *Chain) TakeRemark(text string) {
	f := c.Sides[len(c.Sides)-1].Figure
	if f == nil || c.Form != Equated && !c.Continues || c.Cues&Bound != 0 {
		return
	}
	remark, commented := remarkAt(text[f.End:])
	for part := range strings.FieldsFuncSeq(remark, func(r rune) bool { return strings.ContainsRune(",;[]", r) || r == '(' && commented }) {
		part = strings.Trim(part, " ).")
		if u, isUnit := unitIn(part); isUnit {
			if commented && f.Bare() && !f.Labelled {
				f.Unit = u
			}
		} else if name := nameIn(part); name != "" && c.needsName(name, commented) {
			c.Phrase, c.Called = name, nil
		}
	}
}

// needsName reports whether a remark says more than the symbol does. One word in brackets mostly qualifies the value: "(hot)".
func (c *Chain) needsName(name string, commented bool) bool {
	if c.Written == "" || c.Phrase != "" {
		return false
	}
	stem, _, _ := strings.Cut(c.Written, "_")
	return IsMeasureNoun(Head(name)) || commented && c.Stated() != nil && utf8.RuneCountInString(stem) <= 3
}

// remarkAt returns the comment or the bracket that the rest of a line opens with, without markup.
func remarkAt(rest string) (remark string, commented bool) {
	const longest = 120 // bytes
	rest, _, _ = strings.Cut(rest[:min(len(rest), longest)], "\n")
	rest = strings.TrimLeft(rest, "}$; \t")
	if inner, bracketed := strings.CutPrefix(rest, "("); bracketed {
		remark, _, _ = strings.Cut(inner, ")")
		return remark, false
	}
	for _, mark := range [...]string{"#", "//", "/*", "&", "--", "—", `\quad`, `\qquad`} {
		if remark, commented = strings.CutPrefix(rest, mark); commented {
			remark, _, _ = strings.Cut(remark, `\\`)
			return strings.Trim(markup.Replace(remark), " #&*/$("), true
		}
	}
	return "", false
}

var markup = strings.NewReplacer(`\text{`, "", `\textrm{`, "", `\mathrm{`, "", `\mbox{`, "", "}", "")

// unitIn reads a remark as a unit. Some have a second meaning, as "min" and "C" do, and "per day" is only part of one.
func unitIn(remark string) (units.Unit, bool) {
	remark = strings.TrimPrefix(remark, "in ")
	u, err := units.Parse(remark)
	unclear := slices.Contains([]string{"min", "C", "F", "B", "a", "b", "c", "d", "g"}, remark) || strings.HasPrefix(remark, "per ")
	meaningful := !u.Dimension.IsZero() || u.Symbol == "%" || u.Symbol == "°"
	return u, err == nil && u.Symbol != "" && !unclear && meaningful
}

// nameIn returns text as a name, or "" if it is anything but a short noun phrase.
func nameIn(text string) string {
	fields := strings.Fields(strings.TrimLeftFunc(text, isOrnament))
	if len(fields) > 1 && isArticle(strings.ToLower(fields[0])) {
		fields = fields[1:]
	}
	if len(fields) == 0 || len(fields) > longestPhrase+1 || notation.HasDigit(text) || strings.ContainsAny(text, `=<>\$:?!/*+_(){}`) {
		return ""
	}
	for i, word := range fields {
		lower := strings.ToLower(word)
		links := i > 0 && i < len(fields)-1 && (isPreposition(lower) || lower == "the")
		onlyCase, aside := len(fields) == 1 && NamesCase(lower), lower == "see" || lower == "todo"
		if IsStopWord(lower) && !links || onlyCase || aside {
			return ""
		}
		if len(word) > 1 && isLower(word[1:]) {
			fields[i] = lower
		}
	}
	if name := strings.Join(fields, " "); !isLoose(name) {
		return name
	}
	return ""
}

// LeadIn returns the name that a line gives the formula below it: "Output torque:", "The spot diameter is given by".
func LeadIn(line string) string {
	if len(line) > 64 {
		return ""
	}
	line = strings.TrimRight(line, ": ")
	for _, ending := range [...]string{" given by", " then", " therefore", " is", " becomes", " follows from"} {
		line = strings.TrimSuffix(line, ending)
	}
	name := nameIn(line)
	switch head := Head(name); strings.TrimSuffix(head, "s") {
	case "calculation", "computation", "derivation", "equation", "solution", "substitution", "assumption", "verification", "conclusion", "condition", "definition", "value":
		return ""
	default:
		if !IsMeasureNoun(head) {
			return "" // it may name a part
		}
	}
	return name
}

// Glossary calls define for each symbol that text explains in words: "where R is the load resistance".
func (r *Reader) Glossary(text string, define func(symbol, name string)) {
	r.tokens, _ = r.Lexer.Lex(text, 0)
	r.text = text
	for i := range r.tokens {
		opens := i == 0 || r.at(i-1).Kind == notation.Punct || r.at(i-1).Is("and") || strings.EqualFold(r.at(i-1).Text, "where")
		from := i + 1
		if verb := r.at(from); verb.Is("is") || verb.Is("denotes") {
			from++
		}
		if !opens || r.at(i).Kind != notation.Symbol || !r.at(from).Is("the") {
			continue
		}
		to := from + 1
		for r.inPhrase(to) || r.isOfLink(to) {
			to++
		}
		if name := nameIn(r.phrase(from+1, to)); name != "" {
			define(r.at(i).Text, name)
		}
	}
}

// isOfLink reports whether token i is part of the "of" or "of the" within a name.
func (r *Reader) isOfLink(i int) bool {
	return r.at(i).Is("of") && r.at(i+1).Kind == notation.Word || r.at(i).Is("the") && r.at(i-1).Is("of")
}

// isOrnament reports whether c may point at a name, as an arrow, a bullet or an emoji does.
func isOrnament(c rune) bool {
	return c == ' ' || c > unicode.MaxASCII && unicode.In(c, unicode.Symbol, unicode.Punct, unicode.Mark)
}
