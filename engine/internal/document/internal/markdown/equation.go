package markdown

import (
	"regexp"
	"strings"
)

// An equation is LaTeX in the source: start and end include its delimiters,
// from and to leave out those and the white space inside them.
type equation struct {
	start, from, to, end int
	display              bool
}

var environment = regexp.MustCompile(`\A\\begin\{(equation|align|gather|eqnarray|multline)\*?\}`)

// findEquation returns the equation that opens at src[i], if one does.
func findEquation(src string, i int) (equation, bool) {
	rest := ahead(src[i:])
	var opener, closer string
	switch {
	case strings.HasPrefix(rest, "$$"):
		opener, closer = "$$", "$$"
	case strings.HasPrefix(rest, "$`"):
		opener, closer = "$`", "`$"
	case strings.HasPrefix(rest, "$"):
		opener, closer = "$", "$"
	case strings.HasPrefix(rest, `\[`):
		opener, closer = `\[`, `\]`
	case strings.HasPrefix(rest, `\(`):
		opener, closer = `\(`, `\)`
	default:
		if opener = environment.FindString(rest); opener == "" {
			return equation{}, false
		}
		closer = strings.Replace(opener, "begin", "end", 1)
	}
	body, after, closed := strings.Cut(rest[len(opener):], closer)
	trimmed := strings.TrimSpace(body)
	if !closed || trimmed == "" || strings.Contains(body, "\n#") || strings.Contains(body, "```") {
		return equation{}, false
	}
	switch opener {
	case "$":
		if arePrices(src[:i], body, after) {
			return equation{}, false
		}
	case `\[`, `\(`:
		// Converters escape ordinary brackets in the same way: \[1\].
		if !strings.ContainsAny(body, `\=^_≈`) {
			return equation{}, false
		}
	}
	from := i + len(opener) + strings.Index(body, trimmed)
	return equation{
		start: i, from: from, to: from + len(trimmed), end: i + len(opener) + len(body) + len(closer),
		display: opener != "$" && opener != "$`" && opener != `\(`,
	}, true
}

// arePrices reports whether two dollar signs around body belong to prices.
func arePrices(before, body, after string) bool {
	const digits = "0123456789"
	crossesLineOrCell := strings.Contains(body, "\n") || strings.Contains(body, " | ")
	beforeAmount := after != "" && strings.Contains(digits, after[:1]) && !strings.HasPrefix(body, `\`)
	if crossesLineOrCell || beforeAmount || strings.HasSuffix(body, `\`) {
		return true
	}
	if strings.Contains(body, `\`) {
		return false
	}
	spacedLeft, spacedRight := body[0] == ' ', body[len(body)-1] == ' '
	if !spacedLeft && !spacedRight {
		return false
	}
	afterAmount := before != "" && strings.Contains(digits, before[len(before)-1:])
	return spacedLeft != spacedRight || afterAmount || !strings.ContainsAny(body, "=^_")
}

// alone reports whether the equation has its lines to itself.
func (e equation) alone(src string) bool {
	before := strings.TrimRight(src[:e.start], " \t>")
	after := strings.TrimLeft(src[e.end:], " \t\r.,")
	startsLine, endsLine := before == "" || before[len(before)-1] == '\n', after == "" || after[0] == '\n'
	return e.display && startsLine && endsLine
}
