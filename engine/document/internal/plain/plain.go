// Package plain reads text that has no formal markup: text files and chat messages.
package plain

import (
	"strings"

	"github.com/threadrev/threadrev/engine/document/internal/draft"
)

// Read returns the paragraphs, numbered headings and tables of a text file.
func Read(src string) []draft.Block {
	lines := split(src)
	var blocks []draft.Block
	for i := 0; i < len(lines); {
		if rows, n := table(lines[i:], draft.Text.Trim); n > 0 {
			blocks, i = append(blocks, rows...), i+n
			continue
		}
		first := lines[i]
		if first.blank() || first.rule() {
			i++
			continue
		}
		if level := headingLevel(lines, i); level > 0 {
			blocks = append(blocks, draft.Block{Kind: draft.Heading, Level: level, Text: first.text.Trim(), Line: first.number})
			i++
			continue
		}
		var text draft.Builder
		text.Append(first.text.Trim())
		for i++; i < len(lines) && !lines[i].blank() && !lines[i].rule() && !startsTable(lines[i:]); i++ {
			text.Add("\n")
			text.Append(lines[i].text.Trim())
		}
		blocks = append(blocks, draft.Block{Text: text.Take(), Line: first.number})
	}
	draft.Pad(blocks)
	return blocks
}

type line struct {
	text   draft.Text
	number int
	code   bool
}

func split(src string) []line {
	lines := make([]line, 0, strings.Count(src, "\n")+1)
	start := 0
	for s := range strings.Lines(src) {
		lines = append(lines, line{text: draft.Copied(strings.TrimRight(s, "\r\n"), start), number: len(lines) + 1})
		start += len(s)
	}
	return lines
}

func (l line) blank() bool { return strings.TrimSpace(l.text.String()) == "" }

// rule reports whether the line only underlines a heading or divides a table.
func (l line) rule() bool {
	s := l.text.String()
	return strings.Trim(s, "-=+|: \t─┌┬┐├┼┤└┴┘") == "" &&
		(strings.Contains(s, "--") || strings.Contains(s, "===") || strings.Contains(s, "-|") || strings.Contains(s, "─"))
}

// headingLevel returns 0 unless lines[i] is a heading. A numbered line that is
// followed by the next number is an item of a list.
func headingLevel(lines []line, i int) int {
	if i > 0 && !lines[i-1].blank() && !lines[i-1].rule() {
		return 0
	}
	title := strings.TrimSpace(lines[i].text.String())
	level := draft.NumberedHeading(title)
	if i+1 == len(lines) {
		return 0
	}
	next := lines[i+1]
	if next.rule() && !strings.ContainsAny(title, "=0123456789") {
		return 1
	}
	if number := draft.HeadingNumber(strings.TrimSpace(next.text.String()), ""); number != "" && strings.Count(number, ".") < level {
		return 0
	}
	return level
}
