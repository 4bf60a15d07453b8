package markdown

import (
	"regexp"
	"strings"
)

// The parser takes quadratic time over markup that nobody writes by hand. Past
// these bounds the markup is masked, and so is read as the text that it is.
const (
	mostMarks   = 1000 // stars and brackets in one paragraph
	mostColumns = 256
)

var (
	tooDeep      = regexp.MustCompile(`\A(?:[ \t]*(?:>|[-*+][ \t]|\d+[.)][ \t])){64}[ \t]*`)
	newParagraph = regexp.MustCompile(`\A[ \t>]*(?:\s*\z|\||[-*+] |\d+\. )`)
)

func bound(masked []byte) {
	marks, start := 0, 0
	for line := range strings.Lines(string(masked)) {
		out := masked[start : start+len(line)]
		start += len(line)
		if marks > 0 && newParagraph.MatchString(line) {
			marks = 0
		}
		for i, c := range out {
			if c == '*' || c == '_' || c == '[' || c == '~' {
				if marks++; marks > mostMarks {
					out[i] = 'x'
				}
			}
		}
		if len(line) <= 64 {
			continue
		}
		if deep := len(tooDeep.FindString(line)); deep > 0 && deep < len(line) {
			out[deep] = 'x'
		}
		if dash := strings.IndexByte(line, '-'); dash >= 0 && strings.Count(line, "|") > mostColumns {
			out[dash] = 'x'
		}
	}
}
