package plain

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/threadrev/threadrev/engine/document/internal/draft"
)

// fewestAligned is how many rows it takes to show that spaces make columns.
const fewestAligned = 3

// A phrase is text with no run of spaces in it, and the character columns it covers.
type phrase struct {
	text        draft.Text
	left, right int
}

var phrasePattern = regexp.MustCompile(`[^\s\x{A0}]+(?:[ \x{A0}][^\s\x{A0}]+)*`)

// phrases returns nothing for a calculation, which is often aligned too.
func (l line) phrases() []phrase {
	const mostColumns = 64
	s := l.text.String()
	if !strings.Contains(strings.TrimSpace(s), "  ") || strings.ContainsAny(s, "=≈") {
		return nil
	}
	var found []phrase
	for _, at := range phrasePattern.FindAllStringIndex(s, mostColumns+1) {
		left := utf8.RuneCountInString(s[:at[0]])
		found = append(found, phrase{l.text.Slice(at[0], at[1]), left, left + utf8.RuneCountInString(s[at[0]:at[1]])})
	}
	if len(found) < 2 || len(found) > mostColumns || bullet(found[0].text.String()) {
		return nil
	}
	return found
}

// aligned returns the rows of a table that opens lines and is laid out with
// spaces, and the lines it takes. Its first row sets the columns.
func aligned(lines []line, clean func(draft.Text) draft.Text) (rows []draft.Block, taken int) {
	columns := lines[0].phrases()
	if columns == nil || lines[0].rule() {
		return nil, 0
	}
	numbers := 0
	for i, l := range lines {
		if l.rule() && i > 0 && !lines[i-1].rule() {
			continue
		}
		cells := place(l.phrases(), columns, clean)
		if cells == nil {
			break
		}
		if slices.ContainsFunc(cells[1:], func(c draft.Cell) bool { return draft.Numeric(c.Text.String()) }) {
			numbers++
		}
		rows = append(rows, draft.Block{Kind: draft.Row, Line: l.number, Cells: cells, Opens: i == 0, Header: i == 0 && draft.Labels(cells)})
		if taken = i + 1; len(rows) == fewestAligned && numbers < fewestAligned-1 {
			return nil, 0
		}
	}
	if len(rows) < fewestAligned {
		return nil, 0
	}
	return rows, taken
}

// place puts each phrase in a column of its own, or returns nil. A phrase must
// share an edge with its column, or lie within it or around it, and reach no other.
func place(row, columns []phrase, clean func(draft.Text) draft.Text) []draft.Cell {
	if row == nil {
		return nil
	}
	cells, next := make([]draft.Cell, len(columns)), 0
	for _, p := range row {
		overlaps := func(column phrase) bool { return p.left < column.right && column.left < p.right }
		i := slices.IndexFunc(columns, overlaps)
		if i < next || slices.ContainsFunc(columns[i+1:], overlaps) || (p.left-columns[i].left)*(p.right-columns[i].right) > 1 {
			return nil
		}
		cells[i].Text, next = clean(p.text), i+1
	}
	return cells
}
