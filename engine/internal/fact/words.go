package fact

// A Placed word has its place in a text, in bytes.
type Placed struct {
	// Text is in the form that [Reader.Words] gives.
	Text       string
	Start, End int
	// Small marks an article, a conjunction or the like, which is no part of a name.
	Small bool
	// Common marks one that every design has, and Thing one that the vocabulary does not know, and so may name anything.
	Common, Thing bool
}

// Place returns the words of a text. A symbol is one word: "vin" for V_in.
func (r *Reader) Place(text string) (words []Placed) {
	s := r.sentenceOf(r.tokenize(text, nil))
	for i, t := range s.tokens {
		switch last := len(words) - 1; {
		case t.kind != word:
		case t.joined && last >= 0 && min(len(t.text), len(words[last].Text)) < 3:
			words[last].Text, words[last].End = words[last].Text+t.text, t.end
		default:
			inSymbol := t.joined || s.isJoined(i+1)
			small := len(s.tokens) > 1 && !inSymbol && s.covers(i, Article, Belonging, And, Or, To, Copula)
			common := r.plays(t.meaning(), Commonplace, Distinct)
			known := small || common || t.plain || r.IsCommon(t.meaning())
			words = append(words, Placed{t.meaning(), t.start, t.end, small, common, !known && !r.inflected(t.text)})
		}
	}
	return words
}

// Words returns the words of a name, normalized and without the small ones.
func (r *Reader) Words(text string) (words []string) {
	for _, w := range r.Place(text) {
		if !w.Small {
			words = append(words, w.Text)
		}
	}
	return words
}

// Alike reports whether a word is a near form of another: a short form, another ending, or a slip of one letter.
func Alike(typed, known string) bool {
	const short, stem = 3, 6
	if len(typed) < short || len(known) < short || typed == known || typed[0] != known[0] {
		return typed == known
	}
	shared := 0
	for shared < min(len(typed), len(known)) && typed[shared] == known[shared] {
		shared++
	}
	if shared == len(typed) || shared >= stem || shared == len(known) && len(typed)-shared <= short {
		return true
	}
	typed, known = typed[shared:], known[shared:]
	return opensSwapped(typed, known) || shared+len(known) >= stem && known != "" && opensMistyped(typed, known)
}

// opensSwapped reports whether two words differ only in the order of their first two letters.
func opensSwapped(a, b string) bool {
	return min(len(a), len(b)) > 1 && a[0] == b[1] && a[1] == b[0] && a[2:] == b[2:]
}

// opensMistyped reports whether two words, neither empty, differ only by a first letter that is wrong, added or missing.
func opensMistyped(a, b string) bool { return a[1:] == b[1:] || a[1:] == b || a == b[1:] }
