package docx

import (
	"slices"
	"strconv"
	"strings"

	"github.com/threadrev/threadrev/engine/document/internal/draft"
	"github.com/threadrev/threadrev/engine/document/internal/ooxml"
)

// A flow is a sequence of paragraphs and tables being read.
type flow struct {
	*reader
	blocks []draft.Block
	fields []field // that are open; one may span paragraphs

	// The paragraph being read.
	text     draft.Builder
	script   string // "_{" or "^{" while one is open
	light    bool   // some of its text is not bold
	asides   []draft.Block
	pictures []picture

	doubtful bool // the last block is a gap for a picture that a caption would explain
}

func (f *flow) block(n *ooxml.Node) {
	switch n.Name {
	case "p":
		f.paragraph(n)
	case "oMathPara", "oMath":
		f.inline(n)
		f.endParagraph(nil)
	case "tbl":
		f.endParagraph(nil)
		f.table(n)
	case "altChunk":
		f.blocks = append(f.blocks, draft.NewGap("an embedded document is not read; open and save the file in Word to merge it"))
	default:
		f.unwrap(n, f.block)
	}
}

func (f *flow) finish() []draft.Block {
	f.endParagraph(nil)
	return f.blocks
}

func (f *flow) paragraph(p *ooxml.Node) {
	for _, c := range p.Children {
		f.inline(c)
	}
	// Accepting the deletion of a paragraph mark joins the paragraph to the next.
	if mark := p.Child("pPr", "rPr"); mark.Child("del") == nil && mark.Child("moveFrom") == nil {
		f.endParagraph(p.Child("pPr"))
	}
}

func (f *flow) endParagraph(properties *ooxml.Node) {
	f.setScript("")
	text, style := f.text.Take(), f.styles.paragraph(properties)
	block := draft.Block{Text: text.Trim()}
	number := f.lists.next(style)
	switch line := block.Text.String(); {
	case style.name == "title":
		block.Kind = draft.Title
	case style.level > 0:
		block.Kind, block.Level, block.Number = draft.Heading, style.level, number
	case !f.light && number != "":
		// Many authors make a heading of a bold line rather than with a style.
		block.Level, block.Number = draft.NumberedHeading(number+". "+line), number
	case !f.light:
		block.Level = draft.NumberedHeading(line)
	}
	if block.Level > 0 {
		block.Kind = draft.Heading
	}
	caption := style.name == "caption" || captioned.MatchString(block.Text.String())
	if f.doubtful && caption {
		f.blocks = f.blocks[:len(f.blocks)-1]
	}
	lead := f.lastText()
	if !block.Text.Empty() && !strings.HasPrefix(style.name, "toc ") {
		f.blocks, f.doubtful = append(f.blocks, block), false
	}
	for _, aside := range f.asides {
		aside.Aside = true
		f.blocks, f.doubtful = append(f.blocks, aside), false
	}
	if !caption {
		f.judgePictures(lead, text.String())
	}
	f.light, f.asides, f.pictures = false, nil, nil
}

func (f *flow) lastText() string {
	if len(f.blocks) == 0 {
		return ""
	}
	return f.blocks[len(f.blocks)-1].Text.String()
}

func (f *flow) table(tbl *ooxml.Node) {
	var rows, after []draft.Block
	f.each(tbl, "tr", func(tr *ooxml.Node) {
		if tr.Child("trPr", "del") != nil {
			return
		}
		row := draft.Block{Kind: draft.Row, Opens: len(rows) == 0, Cells: make([]draft.Cell, columns(tr.Val("trPr", "gridBefore")))}
		f.each(tr, "tc", func(tc *ooxml.Node) {
			cell, rest := cellOf(f.read(tc))
			row.Cells, after = append(row.Cells, cell), append(after, rest...)
			row.Cells = append(row.Cells, make([]draft.Cell, max(columns(tc.Val("tcPr", "gridSpan"))-1, 0))...)
		})
		if slices.ContainsFunc(row.Cells, func(c draft.Cell) bool { return !c.Text.Empty() }) {
			row.Header = tr.On("trPr", "tblHeader") || row.Opens && draft.Labels(row.Cells)
			rows = append(rows, row)
		}
	})
	if len(rows) == 1 {
		rows[0].Header = false // a lone row only lays text out, as beside an equation's number
	}
	f.blocks, f.doubtful = append(append(f.blocks, rows...), after...), false
}

func columns(count string) int {
	const most = 63 // that Word allows
	n, _ := strconv.Atoi(count)
	return min(max(n, 0), most)
}

// cellOf joins a cell's paragraphs. Its notes, gaps and tables follow the table.
func cellOf(blocks []draft.Block) (cell draft.Cell, rest []draft.Block) {
	var text draft.Builder
	for _, b := range blocks {
		if b.Aside || b.Kind == draft.Row || b.Kind == draft.Gap {
			rest = append(rest, b)
			continue
		}
		if text.Len() > 0 {
			text.Add("\n")
		}
		text.Append(b.Text)
	}
	return draft.Cell{Text: text.Take()}, rest
}
