package requirement

import (
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/naming"
	"github.com/threadrev/threadrev/plugins/formula/internal/notation"
)

// A title is a name that calls its figure a bound, such as "allowable stress" or T_max.
type title struct {
	is     bool
	side   int // 1 for a ceiling, -1 for a floor, and 0 if only the subject can tell
	force  Force
	wanted bool   // it says "required" or "target", which may be a value to hit and no bound
	phrase string // the rest of its words
	symbol string // without its subscript for the bound
}

// note takes a word into t, and reports whether it is one that calls a figure a bound.
func (t *title) note(word string) bool {
	side, force := 0, Named
	switch word {
	case "max", "maximum":
		side, force = 1, Extreme
	case "min", "minimum":
		side, force = -1, Extreme
	case "upper", "ceiling", "cap", "budget", "budgeted", "allocation", "quota":
		side = 1
	case "lower":
		side = -1
	case "rated", "rating", "ampacity", "swl", "wll":
		side, force = 1, Rated
	case "limit", "limits", "bound", "lim", "limiting", "allowable", "allowed", "allow", "permissible", "permitted", "perm", "admissible", "adm", "acceptable":
	case "required", "requirement", "req", "reqd", "spec", "specification", "specified", "target", "goal", "criterion", "slo", "sla":
		t.wanted = true
	default:
		return false
	}
	if word == "upper" || word == "lower" || word == "cap" || word == "ceiling" {
		force = Extreme
	}
	if t.is, t.force = true, max(t.force, force); t.side == 0 || force == Extreme {
		t.side = max(-1, min(1, t.side+2*side))
	}
	return true
}

func isTitle(word string) bool { return new(title).note(word) }

// isTitleOrSymbol also accepts a symbol with such a subscript.
func isTitleOrSymbol(word string) bool {
	_, suffix := cutSubscript(word)
	return suffix != "" || isTitle(word) || word == "safe"
}

// cutSubscript splits "Tj,max" into "Tj" and "max". The suffix is empty if it does not call the symbol a bound.
func cutSubscript(symbol string) (rest, suffix string) {
	if len(symbol) < 4 {
		return symbol, ""
	}
	switch string([]byte{symbol[len(symbol)-2] | 0x20, symbol[len(symbol)-1] | 0x20}) {
	case "ax", "in", "it", "im", "le", "ed", "ow", "rm", "dm", "qd", "eq", "et", "ec":
	default:
		return symbol, "" // most words, and so worth a quick way out
	}
	for _, suffix := range [...]string{"max", "min", "limit", "lim", "allowable", "allowed", "allow", "perm", "adm", "required", "reqd", "req", "rated", "budget", "target", "spec"} {
		if n := len(symbol) - len(suffix); n > 0 && symbol[n]|0x20 == suffix[0] && strings.EqualFold(symbol[n:], suffix) {
			return strings.TrimRight(symbol[:n], ",."), suffix
		}
	}
	return symbol, ""
}

// titleOf reads the tokens from one index to another as a title.
func (r *Reader) titleOf(from, to int) (t title) {
	if r.find(from, to, isTitleOrSymbol) < 0 {
		return t
	}
	phrase, symbol := r.parts(from, to)
	return titleFor(phrase, symbol)
}

func titleFor(phrase, symbol string) (t title) {
	var rest []string
	for _, idiom := range [...][2]string{{"safe working load", "SWL"}, {"working load limit", "SWL"}, {"Not to exceed", "upper limit"}, {"not to exceed", "upper limit"}} {
		phrase = strings.Replace(phrase, idiom[0], idiom[1], 1)
	}
	words := strings.Fields(phrase)
	for i, word := range words {
		lower := strings.ToLower(strings.TrimRight(word, "."))
		if (isOtherSense(lower, words[:i], words[i+1:]) || !t.note(lower)) && (len(rest) > 0 || !isFunctionWord(lower)) {
			rest = append(rest, word)
		}
	}
	t.phrase, t.symbol = strings.Join(rest, " "), symbol
	if stem, suffix := cutSubscript(symbol); suffix != "" {
		t.note(suffix)
		t.symbol = stem
	}
	return t
}

// isOtherSense reports whether the words around word keep it from naming a bound: "upper arm", "limit switch", "link budget".
func isOtherSense(word string, before, after []string) bool {
	switch word {
	case "upper", "lower":
		return !slices.Contains(after, "limit") && !slices.Contains(after, "bound")
	case "bound":
		return !slices.Contains(before, "upper") && !slices.Contains(before, "lower")
	case "cap", "ceiling":
		return len(after) > 0 && after[0] != "on" || len(before)+len(after) == 0
	case "limit":
		return len(after) > 0 && !isFunctionWord(after[0])
	case "budget":
		return len(before) > 0 && strings.EqualFold(before[len(before)-1], "link")
	}
	return false
}

// relation returns how a subject must stand to the bound that t names, or "" if that is not plain.
func (t *title) relation(subject *naming.Name) string {
	switch usual := subject.Side(); {
	case t.side != 0:
		return relationFor(t.side)
	case t.wanted:
		return relationFor(usual)
	case usual < 0 && subject.Head != "":
		return ">="
	}
	return "<="
}

// Titled splits a name such as "required torque" into that of the quantity, and the side that it bounds it on:
// 1 for a ceiling, and -1 for a floor. Wanted is set for a word such as "required", which may give no side.
func Titled(phrase, symbol string) (name naming.Name, side int, wanted, ok bool) {
	t := titleFor(phrase, symbol)
	if t.is && t.side == 0 && !t.wanted {
		t.side = 1
	}
	return naming.Of(t.phrase, t.symbol), t.side, t.wanted, t.is
}

// parts splits the name from one token to another into its words and its symbol.
func (r *Reader) parts(from, to int) (phrase, symbol string) {
	var b strings.Builder
	for i := from; i < to; i++ {
		t := r.at(i)
		endsName := !r.isNumber(i-1) && (i+1 == to || r.word(i+1) == ")" || isPreposition(r.word(i+1))) // after a number, a symbol is a unit
		// A letter after a noun such as "pump" picks out one of them.
		picks := len(t.Text) == 1 && i > from && r.at(i-1).Kind == notation.Word && !namesQuantity(r.word(i-1))
		bracketed := i > from+1 && r.word(i-1) == "(" && r.word(i+1) == ")"
		article := isArticle(t.Text) || isArticle(r.word(i))
		switch {
		case bracketed && t.Kind == notation.Word && t.Text == strings.ToUpper(t.Text):
			symbol = t.Text // an acronym for the words before it
		case t.Kind == notation.Symbol && symbol == "" && endsName && !picks:
			if symbol = t.Text; b.Len() == 0 {
				b.WriteString(naming.Identifier(r.source(i, i+1)))
			}
		case (t.IsName() || t.Kind == notation.Number) && (!article || picks):
			if b.Len() > 0 {
				b.WriteByte(' ')
			}
			if t.Kind == notation.Number {
				b.WriteString(r.source(i, i+1))
			} else {
				b.WriteString(t.Text)
			}
		}
	}
	return b.String(), symbol
}

func namesQuantity(word string) bool {
	name := naming.Of(word, "")
	return name.Kind != "" || name.Side() != 0 || isTitle(word)
}
