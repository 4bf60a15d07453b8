// Package plain reads text that has no formal markup: text files and chat messages.
package plain

import (
	"context"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/document/internal/draft"
)

// Read returns the paragraphs, numbered headings and tables of a text file.
func Read(ctx context.Context, src string) ([]draft.Block, error) {
	lines := split(src)
	var list draft.List
	for i := 0; i < len(lines) && ctx.Err() == nil; {
		if n := table(ctx, &list, lines[i:], draft.Text.Trim); n > 0 {
			i += n
			continue
		}
		first := lines[i]
		if first.blank() || first.rule() {
			i++
			continue
		}
		if level := headingLevel(lines, i); level > 0 {
			list.Add(draft.Block{Kind: draft.Heading, Level: level, Text: first.text.Trim(), Line: first.number})
			i++
			continue
		}
		i += paragraph(ctx, &list, lines[i:])
	}
	blocks := list.Blocks()
	draft.Pad(blocks)
	return blocks, ctx.Err()
}

// paragraph adds the paragraph that opens lines, and returns how many it takes.
func paragraph(ctx context.Context, list *draft.List, lines []line) (taken int) {
	var text draft.Builder
	text.Append(lines[0].text.Trim())
	for taken = 1; taken < len(lines) && ctx.Err() == nil; taken++ {
		if l := lines[taken]; l.blank() || l.rule() || startsTable(lines[taken:]) {
			break
		}
		text.Add("\n")
		text.Append(lines[taken].text.Trim())
	}
	list.Add(draft.Block{Text: text.Take(), Line: lines[0].number})
	noteWide(list, lines[:taken])
	return taken
}

// noteWide adds a gap if one of lines may be a row, but has too many columns to tell.
func noteWide(list *draft.List, lines []line) {
	if i := slices.IndexFunc(lines, line.tooWide); i >= 0 {
		list.Add(draft.GapAt(lines[i].number, draft.TooManyColumns))
	}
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
	if hasText := strings.Trim(s, "-=+|: \t─┌┬┐├┼┤└┴┘") != ""; hasText {
		return false
	}
	return strings.Contains(s, "--") || strings.Contains(s, "===") || strings.Contains(s, "-|") || strings.Contains(s, "─")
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
