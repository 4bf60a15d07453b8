package blockkit

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/threadrev/threadrev/engine/internal/card"
)

const ellipsis = "…"

var (
	broadcast = regexp.MustCompile(`(?i)@(here|channel|everyone)`)
	shortcode = regexp.MustCompile(`(:[a-z+-][a-z0-9_+-]*)+:`)

	// Slack has entities for the first three. It has no escape for its
	// formatting marks, so they give way to characters that look like them.
	substitutes = map[rune]string{
		'&': "&amp;", '<': "&lt;", '>': "&gt;",
		'*': "∗", '_': "＿", '~': "∼", '`': "ˋ",
	}
	brackets = strings.NewReplacer("<", "‹", ">", "›")
)

// escape makes s one line of mrkdwn that pings nobody, links nowhere and
// formats nothing. The result is at most limit bytes, and so within that many
// characters however Slack counts them.
func escape(s string, limit int) string {
	s = shortcode.ReplaceAllStringFunc(oneLine(s), func(emoji string) string { return strings.ReplaceAll(emoji, ":", "∶") })
	var out strings.Builder
	for i, r := range s {
		if substitute, ok := substitutes[r]; ok && !insideWord(s, i) {
			out.WriteString(substitute)
		} else {
			out.WriteRune(r)
		}
		if out.Len() > limit {
			break
		}
	}
	return clip(out.String(), limit)
}

// insideWord reports whether s[i] is a mark that Slack will leave alone, as in
// file_name and 2*3.
func insideWord(s string, i int) bool {
	if i == 0 || i+1 == len(s) {
		return false
	}
	return (s[i] == '_' || s[i] == '*') && isAlphanumeric(s[i-1]) && isAlphanumeric(s[i+1])
}

func isAlphanumeric(b byte) bool {
	return b < utf8.RuneSelf && (unicode.IsLetter(rune(b)) || unicode.IsDigit(rune(b)))
}

// label is escape for plain_text, which has neither entities nor formatting.
func label(s string, limit int) string { return clip(brackets.Replace(oneLine(s)), limit) }

// oneLine keeps s from starting a line of its own or reordering the one that
// it is in, and parts broadcasts from their @ with a word joiner.
func oneLine(s string) string {
	s = strings.Map(func(r rune) rune {
		if !unicode.IsSpace(r) && card.IsControl(r) {
			return -1
		}
		return r
	}, s)
	return broadcast.ReplaceAllString(strings.Join(strings.Fields(s), " "), "@\u2060$1")
}

// clip cuts s to limit bytes, never within a character, an entity or a link.
func clip(s string, limit int) string {
	if len(s) <= limit {
		return s
	}
	end := max(limit-len(ellipsis), 0)
	for end > 0 && !utf8.RuneStart(s[end]) {
		end--
	}
	s = s[:end]
	if i := strings.LastIndexByte(s, '<'); i > strings.LastIndexByte(s, '>') {
		s = s[:i]
	}
	if i := strings.LastIndexByte(s, '&'); i > strings.LastIndexByte(s, ';') && len(s)-i < len("&amp;") {
		s = s[:i]
	}
	return s + ellipsis
}
