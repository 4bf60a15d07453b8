package console

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/document"
)

// A section is a block of text, the rows of one table, or the rows of one sheet.
type section struct {
	Kind document.Kind
	// Opens names the page, the slide or the notebook's cell that starts with it.
	Opens string
	// Number is that of a heading whose text lacks it.
	Number string
	Lines  []line
	Sheet  *sheet
	// Gaps gives the reason for each thing after it that could not be read.
	Gaps []string
}

type line struct {
	Block  int
	Header bool
	// Cells holds one for each column, or the whole of a block that is not a row.
	Cells []prose
}

// sectionsOf lays out a document's blocks from one up to another, with their marks.
func sectionsOf(doc *document.Document, from, to int, marks []mark) (sections []section) {
	byBlock := map[int][]mark{}
	for _, m := range marks {
		if m.placed {
			byBlock[m.at.Block] = append(byBlock[m.at.Block], m)
		}
	}
	var before document.Block
	gaps := gapsByBlock(doc)
	for i := from; i < to; i++ {
		b := doc.Blocks[i]
		if i == from || !continues(before, b) {
			s := section{Kind: b.Kind, Number: headingNumber(doc, i)}
			if division(b) != division(before) {
				s.Opens = division(b)
			}
			sections = append(sections, s)
		}
		last := &sections[len(sections)-1]
		last.Lines, last.Gaps, before = append(last.Lines, line{i, b.Header, cellsOf(b, byBlock[i])}), append(last.Gaps, gaps[i]...), b
	}
	for i, s := range sections {
		if isOnSheet(doc.Blocks[s.Lines[0].Block]) {
			sections[i] = section{Sheet: sheetOf(doc, s.Lines)}
		}
	}
	return sections
}

// gapsByBlock gives the reasons for a document's gaps, by the block that each follows. A gap has that
// block's section and paragraph. Where those could mean two places, it is only listed beside the document.
func gapsByBlock(doc *document.Document) map[int][]string {
	if len(doc.Gaps) == 0 {
		return nil
	}
	const ambiguous = -1
	paragraphOf := func(l document.Locator) document.Locator {
		return document.Locator{Section: l.Section, Paragraph: l.Paragraph, Part: l.Part}
	}
	ends := map[document.Locator]int{}
	for i, b := range doc.Blocks {
		at := paragraphOf(b.Locator)
		if end, again := ends[at]; again && end != i-1 || isOnSheet(b) {
			ends[at] = ambiguous
		} else {
			ends[at] = i
		}
	}
	reasons := map[int][]string{}
	for _, g := range doc.Gaps {
		if end, found := ends[paragraphOf(g.Locator)]; found && end != ambiguous {
			reasons[end] = append(reasons[end], g.Reason)
		}
	}
	return reasons
}

// continues reports whether a block is in one section with the block before it.
func continues(before, b document.Block) bool {
	switch {
	case isOnSheet(b):
		return before.Locator.Sheet == b.Locator.Sheet
	case before.Kind != b.Kind || division(before) != division(b):
		return false
	}
	return b.Kind == document.Code || b.Kind == document.Row && before.Table == b.Table
}

// division names a block's page or part as cards do, if its format has those.
func division(b document.Block) string {
	if b.Locator.Part == "" && b.Locator.Page > 0 {
		return "page " + strconv.Itoa(b.Locator.Page)
	}
	return b.Locator.Part
}

var sectionWord = regexp.MustCompile(`^(?i:section|chapter|§)\s*`)

// headingNumber returns the number that cards cite a heading by, if its text does not start with it.
// Word keeps an automatic number apart from the text.
func headingNumber(doc *document.Document, block int) string {
	b := doc.Blocks[block]
	number, title := b.Locator.Section, strings.Join(strings.Fields(b.Text), " ")
	opensSection := b.Kind == document.Heading && (block == 0 || doc.Blocks[block-1].Locator.Section != number)
	if !opensSection || number == title || b.Locator.Part != "" {
		return ""
	}
	if first, _, _ := strings.Cut(sectionWord.ReplaceAllString(title, ""), " "); strings.TrimRight(first, ".):") == number {
		return ""
	}
	return number
}

// cellsOf returns a block's cells with its marks. Where marks overlap the narrower shows, or else the
// graver. One that is left with no text follows its cell as a label alone, unless it is only a tick.
func cellsOf(b document.Block, marks []mark) []prose {
	cells := b.Cells
	if len(cells) == 0 {
		cells = []document.Cell{{End: len(b.Text)}}
	}
	slices.SortStableFunc(marks, func(a, b mark) int {
		return cmp.Or((b.at.End-b.at.Start)-(a.at.End-a.at.Start), gravity(a.Mark)-gravity(b.Mark))
	})
	p := passage{markAt: unmarked, ended: map[*span]bool{}}
	if len(marks) > 0 {
		owners := make([]*span, len(b.Text))
		for i, m := range marks {
			for at := m.at.Start; at < m.at.End; at++ {
				owners[at] = &marks[i].span
			}
		}
		p.markAt = func(at int) *span { return owners[at] }
	}
	shown, pieces := make([]prose, len(cells)), piecesOf(b)
	for i, c := range slices.Backward(cells) {
		p.from, p.to = c.Start, c.End
		shown[i] = p.write(pieces)
	}
	for i, m := range marks {
		if !p.ended[&marks[i].span] && m.Mark != reproduced {
			cell, _ := slices.BinarySearchFunc(cells, m.at.End, func(c document.Cell, end int) int { return c.End - end })
			cell = min(cell, len(cells)-1)
			shown[cell] = append(shown[cell], m.span)
		}
	}
	return shown
}

// partsOf names each part of a long document by where it starts.
func partsOf(doc *document.Document) (parts []option) {
	for from := 0; from < len(doc.Blocks); from += blocksPerPage {
		label := "Part " + strconv.Itoa(len(parts)+1)
		if at := doc.Blocks[from].Locator; at.Cell != "" {
			label += ": from " + strings.TrimPrefix(at.Sheet+", row ", ", ") + strconv.Itoa(positionOf(at.Cell).row)
		} else if at.Short() != "" {
			label += ": from " + clip(at.Short(), 60)
		}
		parts = append(parts, option{strconv.Itoa(from), label})
	}
	return parts
}
