package chain

import (
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/notation"
)

// A Cue is something that the words of a sentence say about its numbers.
type Cue uint16

// The cues.
const (
	Qualified Cue = 1 << iota // they hold under a condition, or for one variant
	Variant                   // they belong to a test, an option or an example
	Bound                     // they are a limit, not a value
	Wished                    // an equation may be a requirement to solve
	Chosen                    // a result may be the nearest stock value
	Varied                    // an input is changed in words
	Disowned                  // the author quotes a mistake, or the arithmetic is not the usual kind
	Network                   // parts are in series or in parallel
	Program                   // the symbols are a program's variables
	Total
	Rounded // a count is taken up or down to a whole number
	Size    // a figure is one side of a size, as in 6 x 4 m
)

// CuesOf returns the cues in a heading or a label.
func CuesOf(text string) Cue {
	var cues Cue
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), func(r rune) bool { return r < 'a' || r > 'z' }) {
		cues |= cueOf(word)
	}
	return cues
}

func cuesOf(tokens notation.Tokens) Cue {
	var cues Cue
	for i := range tokens {
		if t := &tokens[i]; t.IsName() {
			cues |= cueOfName(t.Text)
		} else if t.Is("?") || t.Is("@") {
			cues |= Qualified
		} else if t.Is("==") || t.Is("+=") || isIncrement(tokens, i) {
			cues |= Program
		}
	}
	return cues
}

// isIncrement reports whether the ith token starts the ++ of "i++", and not that of "C++".
func isIncrement(tokens notation.Tokens, i int) bool {
	return tokens[i].Is("+") && tokens.At(i+1).Is("+") && tokens.At(i-1).Kind == notation.Symbol && !tokens.At(i-1).Is("C")
}

// cueOfName is cueOf for a word in any case. It runs on every word, and so does not allocate.
func cueOfName(name string) Cue {
	var lower [len("alternatively")]byte
	if len(name) < 2 || len(name) > len(lower) {
		return 0
	}
	for i := range len(name) {
		lower[i] = name[i] | 0x20
	}
	return cueOf(string(lower[:len(name)]))
}

func cueOf(word string) Cue {
	switch word {
	case "bench", "test", "tests", "testing", "rig", "prototype", "simulated", "simulation", "measured", "measurements", "lab", "breadboard",
		"option", "options", "alternative", "alternatives", "alternatively", "variant", "version", "scenario", "candidate", "concept", "mode", "configuration",
		"example", "examples", "suppose", "case", "iteration", "history", "changelog", "previous", "old", "exercise", "problem":
		return Variant | Qualified
	case "if", "when", "where", "while", "during", "unless", "would", "could", "might", "may", "was", "were", "say", "instance",
		"older", "new", "previously", "earlier", "original", "originally", "initially", "former", "formerly", "now", "instead", "not",
		"revised", "updated", "changed", "then", "another", "other", "whereas", "versus", "vs", "typical", "typically", "worst", "best", "without",
		"each", "its", "their", "here", "first", "second", "try", "after", "before", "under":
		return Qualified
	case "require", "requires", "required", "requirement", "want", "need", "needs", "must", "should", "solve", "solving", "let", "target", "set", "setting":
		return Wished
	case "standard", "nearest", "closest", "preferred", "stock", "choose", "chose", "chosen", "pick", "picked", "select", "selected", "use", "e12", "e24", "e96":
		return Chosen
	case "double", "doubled", "doubling", "halve", "halved", "halving", "twice", "half", "triple", "tripled", "tripling",
		"raised", "lowered", "increased", "decreased", "swapped", "replaced":
		return Varied | Qualified
	case "wrong", "wrongly", "incorrect", "incorrectly", "mistake", "mistakenly", "erratum", "typo", "erroneously", "false",
		"mod", "modulo", "xor", "overflows", "wraps", "hex", "octal", "quadrature", "rss", "phasor":
		return Disowned | Qualified
	case "rounded", "rounding", "round", "ceiling", "whole", "integer":
		return Rounded
	case "parallel", "series", "paralleled":
		return Network
	case "total", "totals", "subtotal", "sum", "overall", "altogether", "together", "combined", "add", "adds", "sums", "totalling", "totaling":
		return Total
	}
	return 0
}
