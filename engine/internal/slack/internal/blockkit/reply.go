package blockkit

import (
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode/utf16"
)

// replyRoom is the characters in a reply after escaping, then in the one that
// is sent if Slack refuses that.
var replyRoom = []int{10_000, 2500}

// Reply lays out plain text, and then less of it. It keeps its lines, and an
// address under home becomes a link that shows where it leads.
func Reply(key, text, home string) iter.Seq[Message] { return reply(key, replyLines(text, home)) }

// Notice is Reply after a mention of a user.
func Notice(key, user, text, home string) iter.Seq[Message] {
	lines := replyLines(text, home)
	if userID.MatchString(user) {
		lines = slices.Insert(lines, 0, "<@"+user+">")
	}
	return reply(key, lines)
}

func reply(key string, lines []string) iter.Seq[Message] {
	return func(yield func(Message) bool) {
		for _, room := range replyRoom {
			shown := firstLines(lines, room)
			p := newPage(key)
			p.write(false, shown...)
			if !yield(Message{Text: clip(strings.Join(shown, "\n"), maxSection), Blocks: p.blocks}) {
				return
			}
		}
	}
}

// Comment is Reply for where there can be no blocks.
func Comment(text, home string) string {
	return clip(strings.Join(replyLines(text, home), "\n"), maxSection)
}

// replyLines returns lines of mrkdwn that each fit a section. A paragraph's
// first line starts with the blank one, so that no section can be empty.
func replyLines(text, home string) (lines []string) {
	var gap string
	for line := range strings.Lines(text) {
		wrapped := wrap(line, home)
		if len(wrapped) == 0 && len(lines) > 0 {
			gap = "\n"
		}
		for _, piece := range wrapped {
			if strings.HasPrefix(piece, "&gt;") { // even escaped, it would start a quotation
				piece = "\u2060" + piece
			}
			lines, gap = append(lines, gap+piece), ""
		}
	}
	if lines == nil {
		return []string{ellipsis}
	}
	return lines
}

// wrap escapes a line, and breaks it between words where a section is full.
func wrap(line, home string) (pieces []string) {
	const width = maxSection - len("\n\u2060")
	for word := range strings.FieldsSeq(line) {
		word = clip(linked(word, home), width)
		if last := len(pieces) - 1; word == "" {
			continue
		} else if last >= 0 && len(pieces[last])+1+len(word) <= width {
			pieces[last] += " " + word
		} else {
			pieces = append(pieces, word)
		}
	}
	return pieces
}

func firstLines(lines []string, room int) []string {
	for i, line := range lines {
		size := len(utf16.Encode([]rune(line))) + 1
		if size > room {
			return append(lines[:i:i], clip(line+ellipsis, room))
		}
		room -= size
	}
	return lines
}

var address = regexp.MustCompile(`https?://[\w.:/?&=%#+-]*[\w/]`)

func linked(word, home string) string {
	url := address.FindString(word)
	if !leadsHome(url, home) {
		return escape(word, maxSection)
	}
	before, after, _ := strings.Cut(word, url)
	return escape(before, maxSection) + "<" + strings.ReplaceAll(url, "&", "&amp;") + ">" + escape(after, maxSection)
}

// leadsHome reports whether url is an address in the workspace and nothing more.
func leadsHome(url, home string) bool {
	const longest = 300
	return home != "" && strings.HasPrefix(url, home) && len(url) <= longest && address.FindString(url) == url
}
