package layout

import (
	"regexp"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/document/internal/draft"
)

var (
	openEnd     = regexp.MustCompile(`(?:[=≈+−×*·/(]| [x-])$`)
	openStart   = regexp.MustCompile(`^(?:[=≈+×*/)]|[−x] )`)
	assignment  = regexp.MustCompile(`^(?:\S+ ){0,2}\S+ ?[=≈]`)
	lowercase   = regexp.MustCompile(`^\p{Ll}`)
	hyphenated  = regexp.MustCompile(`\p{Ll}-$`)
	compound    = regexp.MustCompile(`[\pL\d]-$`)
	midSentence = regexp.MustCompile(`(?:\S+ ){5}\S*[\pL\d,-]$`)
)

// wraps reports whether next goes on from l, the last line of text so far, only
// because l reached the margin.
func wraps(text string, l, next line, margin float64) bool {
	pitch := (next.baseline - l.baseline) / l.size
	switch {
	case l.pictured && openEnd.MatchString(l.text): // the picture goes on from it
		return false
	case next.item || !near(l.size, next.size, l.size/8) || pitch > 2.5:
		return false
	case unfinished(text, next.text):
		return true
	case calculates(text) && assignment.MatchString(next.text):
		return false
	case !lowercase.MatchString(next.text) && (pitch > 1.6 || l.bold != next.bold || l.Width() < 12*l.size):
		return false
	}
	word, _, _ := strings.Cut(next.text, " ")
	return l.Right+next.Width()*float64(len(word)+1)/float64(len(next.text)+1) > margin-l.size
}

// resumes reports whether next, which opens a page or a column, goes on from the
// item that closed the one before.
func resumes(last, next *item) bool {
	if last.Kind != draft.Paragraph || next.Kind != draft.Paragraph || !near(last.size, next.size, last.size/8) {
		return false
	}
	text, rest := string(last.text[max(len(last.text)-recentBytes, 0):]), string(next.text)
	return unfinished(text, rest) || last.bold == next.bold && splitsSentence(text, rest) && !assignment.MatchString(rest)
}

// splitsSentence reports whether text ends inside a sentence that next goes on with.
func splitsSentence(text, next string) bool {
	return midSentence.MatchString(text) && lowercase.MatchString(next)
}

// unfinished reports whether text ends inside a calculation that next completes.
func unfinished(text, next string) bool {
	text = recent(text)
	if !calculates(text) {
		return false
	}
	inBrackets := strings.Count(text, "(") > strings.Count(text, ")")
	return openEnd.MatchString(text) || openStart.MatchString(next) || inBrackets && !assignment.MatchString(next)
}

func calculates(text string) bool { return strings.ContainsAny(recent(text), "=≈") }

// recentBytes is how far back the end of a paragraph is looked at.
const recentBytes = 400

func recent(text string) string { return text[max(len(text)-recentBytes, 0):] }

// rejoinTo is rejoin for a text that may be many pages long.
func rejoinTo(text []byte, next string) []byte {
	kept := max(len(text)-recentBytes, 0)
	return append(text[:kept], rejoin(string(text[kept:]), next)...)
}

// rejoin undoes a line break. A hyphen there splits a word or belongs to a name.
func rejoin(text, next string) string {
	switch tail := text[max(len(text)-8, 0):]; {
	case hyphenated.MatchString(tail) && lowercase.MatchString(next):
		return text[:len(text)-1] + next
	case compound.MatchString(tail):
		return text + next
	}
	return text + " " + next
}
