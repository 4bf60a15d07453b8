package plain

import (
	"context"
	"iter"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/document/internal/draft"
)

// rows yields the rows of a table, each with how many lines the table has taken so far.
type rows = iter.Seq2[draft.Block, int]

// table adds the table that opens lines, and returns how many of them it takes.
func table(ctx context.Context, list *draft.List, lines []line, clean func(draft.Text) draft.Text) (taken int) {
	var found rows
	switch {
	case separated(lines):
		found = divided(lines, clean)
	case startsAligned(lines, clean):
		found = aligned(lines, clean)
	default:
		return 0
	}
	for row, n := range found {
		if ctx.Err() != nil {
			break
		}
		list.Add(row)
		taken = n
	}
	return taken
}

func startsTable(lines []line) bool { return startsAligned(lines, draft.Text.Trim) || separated(lines) }

// divided yields the rows of a table whose columns a separator divides.
func divided(lines []line, clean func(draft.Text) draft.Text) rows {
	return func(yield func(draft.Block, int) bool) {
		separator := separatorOf(lines[0])
		for i, l := range lines {
			if l.rule() {
				continue
			}
			if separatorOf(l) != separator && (separator != "\t" || l.blank() || !strings.Contains(l.text.String(), "\t")) {
				return
			}
			row := draft.Block{Kind: draft.Row, Line: l.number, Cells: cells(l.text, separator, clean), Opens: i == 0}
			row.Header = row.Opens && (draft.Labels(row.Cells) || lines[1].rule() && !strings.HasPrefix(lines[1].text.String(), "+"))
			if !yield(row, i+1) {
				return
			}
		}
	}
}

// separated reports whether lines open a table with separators. It takes two lines that agree, since one bar or tab proves nothing.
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
	isItemNumber := mark == "." || mark == ")"
	return isItemNumber || s == "-" || s == "*" || s == "•"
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
	// A row that is wider than the widest is dropped with a gap, whatever the rest holds.
	for i := 0; i <= len(s) && len(row) <= draft.WidestRow; i++ {
		if i > 0 && strings.HasPrefix(s[i-1:], " || ") {
			i++ // an operator, not an empty cell
		} else if i == len(s) || strings.HasPrefix(s[i:], separator) {
			row = append(row, draft.Cell{Text: clean(text.Slice(start, i))})
			start = i + len(separator)
		}
	}
	return row
}
