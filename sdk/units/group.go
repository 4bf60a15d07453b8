package units

import "strings"

// A grouping is what a plain space between digits comes to. In "4 700 µF" it
// sets off the thousands, and in "section 4 700 µF" it parts two numbers.
type grouping int

const (
	twoNumbers grouping = iota
	oneNumber
	eitherWay
)

// regroup reads the number at text[start:end] again, through the spaces that
// follow it, and says whether that is what its author meant. The figure before
// it ended at previous.
func regroup(text string, start, end, previous int, style Style) (Figure, grouping) {
	if byteAt(text, end) != ' ' || digitRun(text, end+1) != 3 {
		return Figure{}, twoNumbers
	}
	whole, ok := figureAt(text, start, previous, style, SpacedNumber)
	if !ok || whole.NumberEnd <= end {
		return Figure{}, twoNumbers
	}
	written, bare := text[start:whole.NumberEnd], whole.End == whole.NumberEnd
	lead, spaces := wordBefore(text, whole.Start), strings.Count(written, " ")
	expectsValue := start == 0 || lead == "=" || lead == "is"
	countsThings := !bare && counted(text[start:end], text[whole.End:])
	switch listed := previous == start-1 && byteAt(text, previous) == ' ' && isDigit(text, start-2); {
	case mixesMarks(written, style), isReference(lead):
		return whole, twoNumbers
	case bare && (listed || byteAt(text, whole.End) == ' ' && isDigit(text, whole.End+1)):
		return whole, twoNumbers // a row of numbers
	case strings.Contains(written, " 0"), isDeterminer(lead):
		return whole, oneNumber // no number starts with a zero, and no count follows a count
	case listed, end-start == 3 && spaces > 1 && !expectsValue:
		return whole, eitherWay
	case end-start < 3 && spaces == 1 && (isNumbered(lead) || countsThings):
		return whole, eitherWay
	}
	return whole, oneNumber
}

// mixesMarks spots "2 100,000", where the thousands have a mark of their own.
func mixesMarks(number string, style Style) bool {
	mark := byte(',')
	if style.DecimalComma {
		mark = '.'
	}
	return strings.IndexByte(number, mark) >= 0
}

// counted reports whether a figure's first digits could count the things that
// the rest of the text goes on to name: "ceramic capacitors", "in parallel".
func counted(count, rest string) bool {
	for range 2 {
		var word string
		switch word, rest = wordAfter(rest); {
		case word == "in":
			word, _ = wordAfter(rest)
			return word == "parallel" || word == "series"
		case word == "" || endsPhrase(word):
			return false
		case count == "1", word == "each", strings.HasSuffix(word, "s") && !strings.HasSuffix(word, "ss") && !strings.HasSuffix(word, "us"):
			return true
		}
	}
	return false
}

// wordBefore returns, in lower case, the word or the sign that leads up to text[i].
func wordBefore(text string, i int) string {
	before := strings.TrimSuffix(strings.TrimSuffix(text[:i], " "), ".")
	start := len(before)
	for isLetter(byteAt(before, start-1)) {
		start--
	}
	word := strings.ToLower(before[start:])
	if word == "" {
		for _, sign := range [...]string{"=", "×", "*", "§"} {
			if strings.HasSuffix(before, sign) {
				return sign
			}
		}
	}
	if len(before) < i && text[len(before)] == '.' && !isAbbreviation(word) {
		return "" // a sentence has ended
	}
	return word
}

// wordAfter cuts from text a space and the word that follows it.
func wordAfter(text string) (word, rest string) {
	if byteAt(text, 0) != ' ' {
		return "", text
	}
	end := 1
	for isLetter(byteAt(text, end)) {
		end++
	}
	return strings.ToLower(text[1:end]), text[end:]
}

func isAbbreviation(word string) bool {
	switch word {
	case "no", "fig", "eq", "sec", "sect", "ch", "p", "pos", "rev", "ref", "qty":
		return true
	}
	return false
}

// isReference reports whether the number after a word says which one, or how many.
func isReference(word string) bool {
	switch word {
	case "§", "section", "chapter", "clause", "appendix", "paragraph", "page", "table", "figure", "equation", "note",
		"item", "step", "row", "column", "pin", "revision", "version", "week",
		"no", "fig", "eq", "sec", "sect", "ch", "pos", "rev", "qty":
		return true
	}
	return false
}

// isNumbered reports whether a word is for something that is often numbered, and
// as often given a value: "motor 2 150 W".
func isNumbered(word string) bool {
	switch word {
	case "option", "case", "test", "run", "trial", "sample", "stage", "phase", "zone", "level", "type", "class", "grade",
		"channel", "line", "port", "unit", "module", "board", "bank", "cell", "string", "motor", "pump", "fan", "day":
		return true
	}
	return false
}

// isDeterminer reports whether a word has already said how many there are.
func isDeterminer(word string) bool {
	switch word {
	case "a", "an", "each", "every", "one", "two", "three", "four", "five", "six", "eight", "ten", "single", "x", "×", "*":
		return true
	}
	return false
}

// endsPhrase reports whether a word shows that the figure before it describes no noun.
func endsPhrase(word string) bool {
	switch word {
	case "and", "or", "but", "so", "as", "if", "when", "which", "that", "then", "than", "not", "now", "the", "a", "an", "it", "we",
		"of", "at", "on", "to", "for", "from", "with", "by", "per", "over", "under", "into", "across", "after", "before",
		"instead", "total", "max", "min", "nominal", "x", "times", "plus", "minus",
		"is", "was", "has", "will", "gives", "takes", "needs", "means", "makes", "yields", "equals", "leaves", "requires":
		return true
	}
	return false
}
