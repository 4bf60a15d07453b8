package markdown

import (
	"context"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html/atom"
)

// A masker hides from the Markdown parser what it would take for markup and an
// engineer would not: equations, multiplication stars and comparison signs.
// It overwrites them with letters, so every offset still points into the source.
type masker struct {
	src       string
	out       []byte
	equations []equation
	strong    bool // a ** is waiting for its partner
	equals    int  // the column of the equals sign in the line above, unless that is a list item
}

const noBreakSpace = "\u00A0"

var (
	frontMatter = regexp.MustCompile(`\A(?:---[ \t\r]*\n[\w-]+:(?s:.*?)\n(?:---|\.\.\.)|\+\+\+[ \t\r]*\n(?s:.*?)\n\+\+\+)[ \t\r]*(?:\n|\z)`)
	tag         = regexp.MustCompile(`\A</?([A-Za-z][A-Za-z0-9]*)(\s[^<>]*|/)?>`)
	autolink    = regexp.MustCompile(`\A<(?:[!?]|[A-Za-z][\w+.-]+[:@][^\s<>]+>)`)
)

func mask(ctx context.Context, src string) ([]byte, []equation) {
	m := masker{src: src, out: []byte(src)}
	i := len(frontMatter.FindString(src))
	m.fill(0, i, '\n')
	for i < len(src) && ctx.Err() == nil {
		if i == 0 || src[i-1] == '\n' {
			if end := m.lineStart(i); end > i {
				i = end
				continue
			}
		}
		i = m.step(i)
	}
	return m.out, m.equations
}

func (m *masker) fill(start, end int, with byte) {
	for i := start; i < end; i++ {
		m.out[i] = with
	}
}

// lineStart returns the end of the fenced code that opens at i, if any does.
func (m *masker) lineStart(i int) int {
	line := firstLine(m.src[i:])
	text := strings.TrimLeft(line, " \t>")
	if strings.TrimSpace(text) == "" {
		m.strong = false
	}
	if sign := len(line) - len(text); m.continuesCalculation(text, sign) {
		m.out[i+sign] = 'x'
	} else if m.equals = -1; !newParagraph.MatchString(line) && !strings.HasPrefix(text, "#") {
		m.equals = strings.IndexByte(line, '=')
	}
	if !strings.HasPrefix(text, "```") && !strings.HasPrefix(text, "~~~") {
		return i
	}
	fence := text[:run(text)]
	if strings.Contains(text[len(fence):], "`") {
		return i
	}
	end := i + len(line)
	for next := range strings.Lines(m.src[end:]) {
		end += len(next)
		if strings.HasPrefix(strings.TrimLeft(next, " \t>"), fence) {
			break
		}
	}
	return end
}

var moreTerms = regexp.MustCompile(`\A[-+*] +[\d(]`)

// continuesCalculation reports whether a line that would open a list, such as "+ 2 = 17",
// is the rest of the calculation above. A minus sign or a star is the usual
// bullet, so it must also be indented as far as that calculation's equals sign.
func (m *masker) continuesCalculation(text string, indent int) bool {
	return m.equals > 0 && moreTerms.MatchString(text) && (text[0] == '+' || indent >= m.equals)
}

// step masks whatever starts at i and returns where it ends.
func (m *masker) step(i int) int {
	rest := m.src[i:]
	switch rest[0] {
	case '$', '\\':
		if eq, ok := findEquation(m.src, i); ok {
			m.equations = append(m.equations, eq)
			m.fill(eq.start, eq.end, 'x')
			return eq.end
		}
		if len(rest) > 1 && rest[1] != '\n' && (rest[0] == '\\' || rest[1] == '$') {
			return i + 2
		}
	case '`':
		n := run(rest)
		if end := strings.Index(firstLine(ahead(rest[n:])), rest[:n]); end >= 0 {
			return i + n + end + n
		}
		return i + n
	case ']':
		if end := strings.IndexAny(ahead(rest), ") \n"); strings.HasPrefix(rest, "](") && end > 0 {
			return i + end
		}
	case '<':
		return m.angle(i)
	case 0xC2:
		// After the mark of a list or a heading it is meant as a space. Unmasked,
		// the hyphen of an item would read as a minus sign.
		if i > 0 && strings.IndexByte("#-*+.)|:", m.src[i-1]) >= 0 && strings.HasPrefix(rest, noBreakSpace) {
			m.fill(i, i+len(noBreakSpace), ' ')
		}
	case '*', '_', '~':
		n := run(rest)
		if m.arithmetic(i, n) {
			m.fill(i, i+n, 'x')
		}
		return i + n
	}
	return i + 1
}

// angle keeps "a<b and c>d" from being dropped as a tag.
func (m *masker) angle(i int) int {
	rest := ahead(m.src[i:])
	if strings.HasPrefix(rest, "<!--") {
		if end := strings.Index(rest, "-->"); end >= 0 {
			return i + end
		}
	}
	if autolink.MatchString(rest) {
		return i + 1
	}
	if t := tag.FindStringSubmatch(rest); t != nil && atom.Lookup([]byte(strings.ToLower(t[1]))) != 0 {
		bare := strings.Trim(t[2], " /") == "" || strings.TrimSpace(t[2]) == "hidden"
		hasAttributes := strings.Contains(t[2], "=") && !strings.Contains(t[2], " = ")
		if startsLine := i == 0 || m.src[i-1] == '\n'; bare || hasAttributes || startsLine {
			return i + len(t[0])
		}
	}
	m.out[i] = 'x'
	return i + 1
}

// arithmetic reports whether the n delimiters at i are part of a calculation.
func (m *masker) arithmetic(i, n int) bool {
	before, _ := utf8.DecodeLastRuneInString(m.src[:i])
	after := m.src[i+n:]
	switch {
	case m.src[i] == '~':
		return n == 1
	case m.src[i] == '_':
		return n == 1 && endsOperand(before) && startsOperand(after)
	case n == 1 && before == ' ':
		// "2 *3": a star between two numbers, spaced on one side only.
		last, _ := utf8.DecodeLastRuneInString(m.src[:i-1])
		return unicode.IsDigit(last) && after != "" && strings.IndexByte("0123456789(", after[0]) >= 0
	case n == 1:
		return endsOperand(before) && startsOperand(after)
	case n == 2 && !m.strong && endsOperand(before) && startsOperand(after):
		return true
	}
	m.strong = !m.strong
	return false
}

func endsOperand(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsNumber(r) || strings.ContainsRune(")]}>%°$", r)
}

func startsOperand(s string) bool {
	if digits := strings.TrimLeft(s[:min(len(s), 3)], ".-−"); digits != "" && '0' <= digits[0] && digits[0] <= '9' {
		return true
	}
	r, _ := utf8.DecodeRuneInString(s)
	return unicode.IsLetter(r) || unicode.IsNumber(r) || strings.ContainsRune(`([{√−$\&`, r)
}

// run counts how often s repeats its first byte.
func run(s string) int { return len(s) - len(strings.TrimLeft(s, s[:1])) }

func firstLine(s string) string {
	if end := strings.IndexByte(s, '\n'); end >= 0 {
		return s[:end+1]
	}
	return s
}

// ahead bounds the search for a closing mark, which keeps masking linear.
func ahead(s string) string { return s[:min(len(s), 4096)] }
