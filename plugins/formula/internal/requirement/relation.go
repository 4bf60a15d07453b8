package requirement

import (
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/notation"
)

// relationAt reads the sign or the words at i that compare, and returns the token after them.
func (r *Reader) relationAt(i int) (relation string, end int) {
	if t := r.at(i); t.Is(notation.Bounds) {
		return relationOf(r.text[t.Start:t.End]), i + 1
	}
	switch word := r.word(i); word {
	case "below", "under", "beneath":
		return "<", i + 1
	case "above", "over", "beyond", "exceed", "exceeds", "exceeding", "past":
		return ">", i + 1
	case "within", "inside", "in", "into":
		if end = r.match(i, "in excess of"); end > 0 {
			return ">", end
		}
		if end = r.afterRange(i + 1); end > i+1 || word == "within" || word == "inside" || r.word(i-1) == "fit" {
			return "<=", end
		}
	case "a":
		return r.first(i+1, "minimum of", ">=", "maximum of", "<=", "max of", "<=", "min of", ">=")
	case "min", "minimum", "max", "maximum":
		if end = i + 1; r.word(end) == "." {
			end++
		}
		if r.is(i-1, ":", "be") && i > 1 && r.at(end).Kind == notation.Number {
			return ifElse(strings.HasPrefix(word, "max"), "<=", ">="), end
		}
	case "equal":
		if next := r.match(i+1, "to or"); next > 0 {
			if relation, end = r.comparative(next); len(relation) == 1 {
				return relation + "=", end
			}
		}
	case "better":
		return r.first(i+1, "than", Either)
	case "up":
		return r.first(i+1, "to", "<=")
	case "at":
		return r.first(i+1, "least", ">=", "most", "<=", "worst", "", "or below", "<=", "or under", "<=", "or above", ">=", "or over", ">=")
	case "no", "not":
		if r.match(i+1, "worse than") > 0 {
			return Either, i + 3
		}
		if relation, end = r.comparative(i + 1); relation == "" && word == "not" {
			return r.first(i+1, "to exceed", "<=", "exceeding", "<=")
		}
		return negate(relation), end
	}
	return r.comparative(i)
}

// afterRange returns the token after words such as "the range of", if they start at i, and otherwise i.
func (r *Reader) afterRange(i int) int {
	end := i
	if isArticle(r.word(end)) {
		end++
	}
	if !r.is(end, "range", "band", "window", "interval", "tolerance") {
		return i
	}
	if end++; r.is(end, "of", "from") {
		end++
	}
	return end
}

// first takes pairs of a phrase and a relation, and returns the relation of the phrase that starts at i.
func (r *Reader) first(i int, pairs ...string) (relation string, end int) {
	for ; len(pairs) > 0; pairs = pairs[2:] {
		if end = r.match(i, pairs[0]); end >= 0 {
			return pairs[1], end
		}
	}
	return "", i
}

func (r *Reader) comparative(i int) (relation string, end int) {
	if relation = comparativeOf(r.word(i)); relation == "" || r.word(i+1) != "than" {
		return "", i
	}
	if end = r.match(i+2, "or equal to"); end >= 0 {
		return relation + "=", end
	}
	return relation, i + 2
}

func comparativeOf(word string) string {
	switch word {
	case "less", "lower", "smaller", "fewer", "shorter", "lighter", "cooler", "colder", "thinner", "narrower", "cheaper", "quieter", "slower", "shallower", "weaker", "flatter", "below", "under":
		return "<"
	case "more", "greater", "higher", "larger", "bigger", "longer", "heavier", "hotter", "warmer", "thicker", "wider", "taller", "deeper", "louder", "steeper", "faster", "stronger", "stiffer", "farther", "further", "noisier", "above", "over":
		return ">"
	}
	return ""
}

// suffixAt reads the words at i that make a bound of the figure before them: "max", "or less".
func (r *Reader) suffixAt(i int) (relation string, end int) {
	if r.word(i) == "(" {
		if relation, end = r.suffixAt(i + 1); r.word(end) == ")" || r.word(end) == "." && r.word(end+1) == ")" {
			return relation, end + 1
		}
		return "", i
	}
	switch r.word(i) {
	case "or":
		if r.word(i+1) == "better" {
			return Either, i + 2
		}
		if relation = comparativeOf(r.word(i + 1)); relation != "" {
			return relation + "=", i + 2
		}
	case "at":
		if relation, end = r.first(i+1, "most", "<=", "the most", "<=", "least", ">=", "minimum", ">=", "maximum", "<="); !r.isNoun(end) && r.at(end).Kind != notation.Number {
			return relation, end
		}
	case "max", "maximum", "tops":
		return "<=", i + 1
	case "min", "minimum":
		return ">=", i + 1
	}
	return "", i
}

func relationOf(sign string) string {
	switch strings.TrimSpace(sign) {
	case "<", "&lt;", `\lt`, "＜":
		return "<"
	case ">", "&gt;", `\gt`, "＞":
		return ">"
	case "<=", "≤", "⩽", "≦", "&le;", "&lt;=", `\le`, `\leq`, `\leqslant`:
		return "<="
	case ">=", "≥", "⩾", "≧", "&ge;", "&gt;=", `\ge`, `\geq`, `\geqslant`:
		return ">="
	}
	return ""
}

// negate returns the relation that holds wherever another does not.
func negate(relation string) string {
	if len(relation) == 1 {
		return reverse(relation) + "="
	}
	return strings.TrimSuffix(reverse(relation), "=")
}

// reverse returns a relation as its other side has it.
func reverse(relation string) string {
	switch {
	case relation == "":
		return ""
	case relation[0] == '<':
		return ">" + relation[1:]
	}
	return "<" + relation[1:]
}

// relationFor returns the relation to a bound on a side: 1 for a ceiling, and -1 for a floor.
func relationFor(side int) string { return [...]string{">=", "", "<="}[side+1] }
