package requirement

import (
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/plugins/formula/internal/naming"
	"github.com/threadrev/threadrev/plugins/formula/internal/notation"
)

// A Choice is a value that the author picks: "so we install 16 kW", "selected motor: 4 N·m".
type Choice struct {
	Figures []*expr.Figure // that may be the value, since a part may be given by several
	Words   []string       // the stems of what is said about it
	For     []string       // the stems of what it is said to be for
	Start   int
	Partial bool // the words concede that it is not all that is needed
	Passive bool // it is only said to be there, and may not have been picked
	Nearest bool // it is called the nearest value, which may lie on either side
	Covers  bool // the words say that it must cover something
	Follows bool // a word such as "so" ties it to what went before
}

// readChoices adds the choices in the sentence.
func (r *Reader) readChoices() {
	const reach = 12 // tokens
	for i := 0; i < len(r.words); i++ {
		if !r.isChoosing(i) && !r.concludesWithPart(i) || !r.isAsserted(i) {
			continue
		}
		from, to := i+1, min(len(r.words), i+reach)
		copula := i - 1
		if r.is(copula, "therefore", "thus", "then", "also") {
			copula--
		}
		if r.is(copula, "is", "are", "was", "were", "been", "be") && !isLink(r.word(i+1)) && !r.isNumber(i+1) || r.word(i+1) == "" {
			from, to = r.clauseStart(max(0, copula)), i // "a 16 kW array is installed"
		}
		c := Choice{Start: r.at(min(from, i)).Start}
		end := r.gather(&c, from, to)
		if len(c.Figures) == 0 || r.word(len(r.words)-1) == "?" {
			continue
		}
		c.Words = naming.Words(r.source(r.clauseStart(i), r.nounsFrom(end)))
		c.Nearest = r.find(i-reach, end+reach, oneOf("nearest", "closest", "close")) >= 0
		c.Covers = r.find(i-reach, end+reach, oneOf("cover", "covers", "covering")) > 0 && r.find(i, end+reach, func(word string) bool { return word == "to" || word == "which" || isModal(word) }) > 0
		c.Follows = r.find(i-4, i+1, concludes) >= 0
		c.Passive = r.is(i, "available", "specified", "provided") || strings.HasSuffix(r.word(i), "avail")
		c.Partial = r.find(0, len(r.words), concedes) >= 0
		if r.is(end, "for", "as") {
			c.For = naming.Words(r.source(end+1, r.nounsFrom(end+2)))
		}
		r.Choices, i = append(r.Choices, c), max(i, end-1)
	}
}

// isAsserted reports whether the verb at i is a fact: not supposed, denied, demanded, or followed by "that".
func (r *Reader) isAsserted(i int) bool {
	return r.find(0, i-1, isHypothetical) < 0 && r.find(i-3, i, negates) < 0 && r.find(i-3, i, isModal) < 0 && r.word(i+1) != "that"
}

// gather adds the figures from one token to another, up to the end of their clause, and returns the token after the last.
func (r *Reader) gather(c *Choice, from, to int) (end int) {
	for i := from; i < to && !startsClause(r.word(i)) && !r.at(i).Is(notation.Bounds); i++ {
		if len(c.Figures) > 0 && r.is(i, "for", "to", "which") {
			break
		}
		f, after := r.resultOf(i)
		if f == nil {
			f, after = r.figureAt(i)
		}
		if f != nil && !r.goesOn(after) && r.at(i-1).Kind != notation.Operator {
			c.Figures, end, i = append(c.Figures, f), after, after-1
		}
	}
	return end
}

// isChoosing reports whether the author picks something at i. In "the lights use 150 W" and "on the order of", nobody does.
func (r *Reader) isChoosing(i int) bool {
	switch word := r.word(i); word {
	case "used":
		return r.is(i-1, "is", "be") && r.word(i+1) == ""
	case "use", "order", "fit", "provide":
		afterNoun := r.isNounWord(i-1) && !r.is(i-1, "we'll", "let's", "i'll") && !r.endsFigure(i-1)
		return !afterNoun && !isArticle(r.word(i-1))
	default:
		return chooses(word)
	}
}

// concludesWithPart reports whether the words from i are like "so a 5 m³ tank", "say 4 m²" or "rounded up to 40".
func (r *Reader) concludesWithPart(i int) bool {
	switch word := r.word(i); {
	case strings.HasPrefix(word, "round"):
		return r.word(i+1) == "up" && r.word(i+2) == "to"
	case word == "sized":
		return r.is(i+1, "at", "to")
	case word == "say":
		return r.is(i-1, ",", "(")
	case word == "next":
		return r.find(i+1, i+4, oneOf("size", "standard", "up", "larger")) >= 0
	case word == "go", word == "going", word == "went":
		return r.is(i+1, "with", "for")
	}
	if !concludes(r.word(i)) || r.word(i+1) != "a" && r.word(i+1) != "an" {
		return false
	}
	f, end := r.figureAt(i + 2)
	return f != nil && r.isNoun(end) && !namesQuantity(r.word(r.nounsFrom(end)-1))
}

func concedes(word string) bool {
	switch word {
	case "rest", "remainder", "remaining", "balance", "accept", "accepting", "although", "though", "despite", "only", "anyway", "partial", "partly", "initially", "simplicity", "convenience":
		return true
	}
	return false
}

func chooses(word string) bool {
	switch word {
	case "use", "install", "installed", "choose", "chose", "chosen", "select", "selected", "selection", "pick", "picked", "adopt", "adopted", "provide", "provided",
		"specify", "specified", "opt", "opted", "used", "order", "ordered", "buy", "fit", "fitted", "provision", "provisioned", "deploy", "allocate", "available":
		return true
	}
	return len(word) > 4 && (strings.HasSuffix(word, "prov") || strings.HasSuffix(word, "avail"))
}

func negates(word string) bool {
	return word == "not" || word == "never" || word == "cannot" || strings.HasSuffix(word, "n't")
}

func concludes(word string) bool {
	return slices.Contains([]string{"so", "therefore", "hence", "thus", notation.Leads, "∴"}, word)
}

// Needs reports whether the words just before a figure call it a need: "the hoist needs at least".
func Needs(before string) bool {
	words := strings.Fields(strings.ToLower(before))
	for _, word := range words[max(0, len(words)-6):] {
		switch strings.Trim(word, ":,*") {
		case "need", "needs", "needed", "require", "requires", "required", "necessary":
			return true
		}
	}
	return false
}
