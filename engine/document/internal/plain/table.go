package plain

import (
	"strings"

	"github.com/threadrev/threadrev/engine/document/internal/draft"
)

// table returns the rows of the table that opens lines, and the lines it takes.
func table(lines []line, clean func(draft.Text) draft.Text) (rows []draft.Block, taken int) {
	if !separated(lines) {
		return aligned(lines, clean)
	}
	separator := separatorOf(lines[0])
	for _, l := range lines {
		switch {
		case l.rule():
			if len(rows) == 1 && !strings.HasPrefix(l.text.String(), "+") {
				rows[0].Header = true
			}
		case separatorOf(l) == separator, separator == "\t" && !l.blank() && strings.Contains(l.text.String(), "\t"):
			row := draft.Block{Kind: draft.Row, Line: l.number, Cells: cells(l.text, separator, clean), Opens: len(rows) == 0}
			row.Header = row.Opens && draft.Labels(row.Cells)
			rows = append(rows, row)
		default:
			return rows, taken
		}
		taken++
	}
	return rows, taken
}

func startsTable(lines []line) bool {
	_, n := aligned(lines[:min(len(lines), 1+fewestAligned)], draft.Text.Trim)
	return n > 0 || separated(lines)
}

// separated wants two lines that agree, since one bar or tab proves nothing.
func separated(lines []line) bool {
	if len(lines) < 2 || lines[0].rule() {
		return false
	}
	separator := separatorOf(lines[0])
	return separator != "" && (lines[1].rule() || separatorOf(lines[1]) == separator)
}

func separatorOf(l line) string {
	s := strings.TrimSpace(strings.ReplaceAll(l.text.String(), "\u00A0", " "))
	switch {
	case strings.Contains(s, "│"):
		return "│"
	case len(s) > 2 && s[0] == '|' && s[len(s)-1] == '|', strings.Contains(s, " | "):
		return "|"
	case strings.Contains(s, "\t") && !strings.Contains(s, "\t=") && !strings.Contains(s, "=\t"):
		// A tab after a bullet or an item's number only indents.
		if first, rest, _ := strings.Cut(s, "\t"); strings.Contains(rest, "\t") || !bullet(first) {
			return "\t"
		}
	}
	return ""
}

func bullet(s string) bool {
	mark := strings.TrimLeft(s, "0123456789")
	return mark == "." || mark == ")" || s == "-" || s == "*" || s == "•"
}

func cells(text draft.Text, separator string, clean func(draft.Text) draft.Text) []draft.Cell {
	if separator != "\t" {
		text = text.Trim()
		inner := strings.TrimPrefix(text.String(), separator)
		start := len(text.String()) - len(inner)
		text = text.Slice(start, start+len(strings.TrimSuffix(inner, separator)))
	}
	var row []draft.Cell
	s, start := text.String(), 0
	for i := 0; i <= len(s); i++ {
		if i > 0 && strings.HasPrefix(s[i-1:], " || ") {
			i++ // an operator, not an empty cell
		} else if i == len(s) || strings.HasPrefix(s[i:], separator) {
			row = append(row, draft.Cell{Text: clean(text.Slice(start, i))})
			start = i + len(separator)
		}
	}
	return row
}
