package document

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/document/internal/draft"
)

var kinds = [...]Kind{draft.Paragraph: Paragraph, draft.Heading: Heading, draft.Title: Heading, draft.Code: Code, draft.Row: Row}

// assemble gives a reader's blocks their sections, paragraphs and table numbers.
func assemble(name string, data []byte, blocks []draft.Block) *Document {
	sum := sha256.Sum256(data)
	doc := &Document{Name: name, SHA256: hex.EncodeToString(sum[:]), Blocks: make([]Block, 0, len(blocks))}
	var (
		title            = loneTitle(blocks)
		section, number  string
		paragraph, table int
	)
	for i, b := range blocks {
		at := Locator{Line: b.Line, Page: b.Page, Sheet: b.Sheet, Cell: b.Ref, Part: b.Part}
		if i > 0 && b.Part != blocks[i-1].Part {
			paragraph = 0
		}
		block := Block{Text: b.Text.String()}
		switch {
		case b.Kind == draft.Gap:
			at.Section, at.Paragraph = section, paragraph
			doc.Gaps = append(doc.Gaps, Gap{Locator: at, Reason: block.Text})
			continue
		case b.Aside:
			at.Paragraph, block.Level = paragraph, b.Level
		case b.Kind == draft.Title || i == title:
			block.Level = 1
		case b.Kind == draft.Heading:
			own := cmp.Or(b.Number, draft.HeadingNumber(block.Text, number))
			section, number, paragraph = cmp.Or(own, strings.Join(strings.Fields(block.Text), " ")), cmp.Or(own, number), 0
			block.Level = max(b.Level, 1)
		case b.Ref == "": // a sheet has no paragraphs
			if b.Kind != draft.Row || b.Opens {
				paragraph++ // a table counts once
			}
			at.Paragraph = paragraph
		}
		if b.Kind == draft.Row {
			if b.Opens {
				table++
			}
			block.Table, block.Header, block.Partial, block.HidesFormulas = table, b.Header, b.Partial, b.HidesFormulas
			block.Text, block.Cells = join(b.Cells)
		}
		at.Section = section
		block.Kind, block.Locator = kinds[b.Kind], at
		doc.Blocks = append(doc.Blocks, block)
	}
	return doc
}

// loneTitle returns the index of the first heading if it is the document's title: it has no
// number, and no other heading is of its level or above. Otherwise it returns -1.
func loneTitle(blocks []draft.Block) int {
	first := slices.IndexFunc(blocks, func(b draft.Block) bool { return b.Kind == draft.Heading || b.Kind == draft.Title })
	if first < 0 || blocks[first].Number != "" || draft.HeadingNumber(blocks[first].Text.String(), "") != "" {
		return -1
	}
	for _, b := range blocks[first+1:] {
		if b.Kind == draft.Heading && b.Level <= blocks[first].Level {
			return -1
		}
	}
	return first
}

func join(row []draft.Cell) (string, []Cell) {
	var text strings.Builder
	cells, size := make([]Cell, len(row)), 0
	for i := range row {
		size += len(row[i].Text.String()) + len(" | ")
	}
	text.Grow(size)
	for i := range row {
		c := &row[i]
		if i > 0 {
			text.WriteString(" | ")
		}
		start := text.Len()
		text.WriteString(c.Text.String())
		cells[i] = Cell{Start: start, End: text.Len(), Ref: c.Ref, Formula: c.Formula, Value: c.Value, Error: c.Error, Shown: c.Shown, Hidden: c.Hidden, Merged: c.Merged}
	}
	return text.String(), cells
}
