package requirement

import (
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/chain"
	"github.com/threadrev/threadrev/plugins/formula/internal/notation"
)

// A Reader finds the requirements in text. It reuses its memory from call to call.
type Reader struct {
	Lexer notation.Lexer
	// Setting is the force that a heading or a lead-in gives to what follows it.
	Setting Force
	// Choices gathers the values that the text picks.
	Choices []Choice
	// Suspects gathers the sentences that may set a limit which was not read.
	Suspects []Suspect

	block  int
	text   string
	tokens notation.Tokens // of one sentence
	words  []string        // the tokens in lower case
	found  []Requirement
	clause int // the token after the last requirement of the sentence
	last   *frame
}

// longestSentence bounds, in tokens, how far back from a bound its subject is sought.
const longestSentence = 80

// Read returns the requirements in text[start:end], where text is that of a block.
func (r *Reader) Read(block int, text string, start, end int) []Requirement {
	r.block, r.found = block, nil
	for r.text = text; start < end; {
		stop := start + chain.PassageLength(text[start:end])
		if passage := text[start:stop]; (r.Setting >= Named || MayBound(withoutPlainEnd(passage))) && !isProgram(passage) {
			r.readPassage(passage, start)
		}
		start = stop
	}
	return r.found
}

func (r *Reader) readPassage(passage string, offset int) {
	tokens, shallow := r.Lexer.Lex(passage, offset)
	for tokens = unwrap(tokens); shallow && len(tokens) > 0; {
		n := sentenceLength(tokens)
		r.begin(tokens[:n])
		before := len(r.found)
		for i := 0; i < n; i++ {
			if m, ok := r.mentionAt(i); ok {
				r.interpret(&m)
				i = max(i, m.resume-1)
			}
		}
		r.suspect(r.found[before:])
		r.readChoices()
		tokens = tokens[min(n+1, len(tokens)):]
	}
}

func (r *Reader) begin(tokens notation.Tokens) {
	r.tokens, r.words, r.clause, r.last = tokens, r.words[:0], 0, nil
	for i := range tokens {
		r.words = append(r.words, strings.ToLower(tokens[i].Text))
	}
}

// unwrap drops the line breaks that fall within a sentence.
func unwrap(tokens notation.Tokens) notation.Tokens {
	kept := tokens[:0]
	for i := range tokens {
		before, next := kept.At(len(kept)-1), tokens.At(i+1)
		lower := next.Kind == notation.Word && next.Text[0] >= 'a' && !tokens.At(i+2).Is(":") && !tokens.At(i+2).Is(notation.Equals)
		afterWord := before.Kind == notation.Word && (lower || next.Kind == notation.Number)
		runsOn := afterWord || lower && isFunctionWord(next.Text)
		if !tokens[i].Is("\n") || !runsOn {
			kept = append(kept, tokens[i])
		}
	}
	return kept
}

func sentenceLength(tokens notation.Tokens) int {
	for i := range tokens {
		t, next := &tokens[i], tokens.At(i+1)
		fullStop := t.Is(".") && (next.Kind == notation.End || next.Spaced) && !isAbbreviated(tokens, i)
		if fullStop || t.Is("\n") || t.Is(";") {
			return i
		}
	}
	return len(tokens)
}

// isAbbreviated reports whether the full stop at i ends an abbreviation, as in "max. 5 A".
func isAbbreviated(tokens notation.Tokens, i int) bool {
	switch next := tokens.At(i + 1); strings.ToLower(tokens.At(i - 1).Text) {
	case "max", "min", "approx", "vs", "incl", "req", "g":
		return next.Kind != notation.End && (next.Kind != notation.Word || next.Text[0] >= 'a')
	}
	return false
}

func (r *Reader) at(i int) *notation.Token { return r.tokens.At(i) }

func (r *Reader) isNumber(i int) bool { return r.at(i).Kind == notation.Number }

// word returns token i in lower case, or "" if there is none.
func (r *Reader) word(i int) string {
	if i < 0 || i >= len(r.words) {
		return ""
	}
	return r.words[i]
}

// is reports whether token i is one of the words.
func (r *Reader) is(i int, words ...string) bool { return slices.Contains(words, r.word(i)) }

func oneOf(words ...string) func(string) bool {
	return func(word string) bool { return slices.Contains(words, word) }
}

// match returns the token after a phrase, if that starts at i, and otherwise -1.
func (r *Reader) match(i int, phrase string) int {
	for word := range strings.SplitSeq(phrase, " ") {
		if r.word(i) != word {
			return -1
		}
		i++
	}
	return i
}

// find returns the last token from one index to another that is wanted, or -1.
func (r *Reader) find(from, to int, wanted func(word string) bool) int {
	for i := min(to, len(r.words)) - 1; i >= max(0, from, to-longestSentence); i-- {
		if wanted(r.words[i]) {
			return i
		}
	}
	return -1
}

func (r *Reader) source(from, to int) string {
	if from >= to {
		return ""
	}
	return r.text[r.at(from).Start:r.at(to-1).End]
}
