package plain

import (
	"context"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/threadrev/threadrev/engine/internal/document/internal/draft"
)

// Message returns a block for each line of a chat message.
func Message(src string) []draft.Block {
	lines := split(src)
	if strings.Contains(src, fence) {
		lines = unfence(lines)
	}
	var list draft.List
	for i := 0; i < len(lines); i++ {
		if n := table(context.Background(), &list, lines[i:], unstyle); n > 0 {
			i += n - 1
			continue
		}
		block := draft.Block{Kind: draft.Code, Text: lines[i].text.Trim(), Line: lines[i].number}
		if !lines[i].code {
			block.Kind, block.Text = draft.Paragraph, unstyle(block.Text)
		}
		if !block.Text.Empty() && !lines[i].rule() {
			list.Add(block)
			noteWide(&list, lines[i:i+1])
		}
	}
	blocks := list.Blocks()
	draft.Pad(blocks)
	return blocks
}

const fence = "```"

// unfence marks code. In chat a fence may open or close in the middle of a line.
func unfence(lines []line) []line {
	var out []line
	code := false
	for _, l := range lines {
		start := 0
		for part := range strings.SplitSeq(l.text.String(), fence) {
			if start > 0 {
				code = !code
			}
			out = append(out, line{l.text.Slice(start, start+len(part)), l.number, code})
			start += len(part) + len(fence)
		}
	}
	return out
}

// unstyle drops the marks of bold, italic and code, and text that is struck out.
func unstyle(text draft.Text) draft.Text {
	s := text.String()
	if !strings.ContainsAny(s, "*_~`") {
		return text.Trim()
	}
	var out draft.Builder
	done := 0
	for i := 0; i < len(s); i++ {
		size, closer := styled(s, i)
		if closer == 0 {
			i += max(size-1, 0)
			continue
		}
		out.Append(text.Slice(done, i))
		switch inner := text.Slice(i+size, closer); s[i] {
		case '`':
			out.Append(inner)
		case '*', '_':
			out.Append(unstyle(inner))
		}
		done = closer + size
		i = done - 1
	}
	out.Append(text.Slice(done, len(s)))
	return out.Take().Trim()
}

// styled returns the size of the mark at s[i] and the offset of its partner, or
// 0 if it has none. Styling hugs its words and stands clear of their neighbours,
// which the stars of 2*3*4 and the tildes of "~40 to ~50" do not.
func styled(s string, i int) (size, closer int) {
	if strings.IndexByte("*_~`", s[i]) < 0 {
		return 0, 0
	}
	size = len(s[i:]) - len(strings.TrimLeft(s[i:], s[i:i+1]))
	mark, from := s[i:i+size], i+size
	before, _ := utf8.DecodeLastRuneInString(s[:i])
	code := mark[0] == '`'
	afterOperand := operand(before) || before == ')'
	if from == len(s) || !code && (afterOperand || s[from] == ' ') {
		return size, 0
	}
	if mark == "*" && i > 1 && unicode.IsDigit(rune(s[i-2])) && unicode.IsDigit(rune(s[from])) {
		return size, 0
	}
	const longest = 1000 // keeps a line of unmatched marks linear
	for j := from + 1; j < min(len(s), from+longest); j++ {
		if !strings.HasPrefix(s[j:], mark) {
			continue
		}
		after, _ := utf8.DecodeRuneInString(s[j+size:])
		if code || s[j-1] != ' ' && !operand(after) && after != '(' {
			return size, j
		}
		if mark == "~" {
			break
		}
	}
	return size, 0
}

func operand(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) || r == '%' }
