package docx

import (
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/document/internal/draft"
	"github.com/threadrev/threadrev/engine/internal/document/internal/ooxml"
	"github.com/threadrev/threadrev/engine/internal/document/internal/paper"
)

// A flow is a sequence of paragraphs and tables being read.
type flow struct {
	*reader
	blocks []draft.Block
	fields []field // that are open; one may span paragraphs

	// The paragraph being read.
	paragraphID int
	style       paragraphFormat
	extent      extent
	overlap     overlap
	text        draft.Builder
	script      string // "_{" or "^{" while one is open
	hasNonBold  bool   // some of its text is not bold
	hidden      hiddenRuns
	asides      []draft.Block
	pictures    []picture

	tentativeGap bool // the last block is a gap for a picture that a caption would explain
}

func (f *flow) block(n *ooxml.Node) {
	if f.ctx.Err() != nil {
		return
	}
	switch n.Name {
	case "p":
		f.paragraph(n)
	case "oMathPara", "oMath":
		f.inline(n)
		f.endParagraph()
	case "tbl":
		f.endParagraph()
		f.table(n)
	case "altChunk":
		f.blocks, f.tentativeGap = append(f.blocks, draft.NewGap(embeddedDocument)), false
	case "sectPr":
		f.sections = append(f.sections, n)
	default:
		f.unwrap(n, f.block)
	}
}

func (f *flow) finish() []draft.Block {
	f.endParagraph()
	if slices.ContainsFunc(f.fields, func(d field) bool { return !d.inResult || d.ignoresResult() }) {
		f.blocks = append(f.blocks, draft.NewGap(openField))
	}
	return f.blocks
}

func (f *flow) paragraph(p *ooxml.Node) {
	f.style = f.styles.paragraph(p.Child("pPr"))
	f.paragraphID, f.overlap = p.Start, f.overlaps[p.Start]
	if p.On("pPr", "pageBreakBefore") && f.frame.width > 0 {
		f.galley.breakPage()
	}
	f.openExtent()
	for _, c := range p.Children {
		f.inline(c)
	}
	f.closeExtent()
	if section := p.Child("pPr", "sectPr"); section != nil {
		f.sections = append(f.sections, section)
	}
	// Accepting the deletion of a paragraph mark joins the paragraph to the next.
	if mark := p.Child("pPr", "rPr"); mark.Child("del") == nil && mark.Child("moveFrom") == nil {
		f.endParagraph()
	}
}

func (f *flow) endParagraph() {
	f.setScript("")
	text, style := f.text.Take(), f.style
	block := draft.Block{Text: text.Trim()}
	number := f.lists.next(style)
	line := block.Text.String()
	switch {
	case style.name == "title":
		block.Kind = draft.Title
	case style.level > 0:
		block.Kind, block.Level, block.Number = draft.Heading, style.level, number
	case !f.hasNonBold && number != "":
		// Many authors make a heading of a bold line rather than with a style.
		block.Level, block.Number = draft.NumberedHeading(number+". "+line), number
	case !f.hasNonBold:
		block.Level = draft.NumberedHeading(line)
	}
	if block.Level > 0 {
		block.Kind = draft.Heading
	}
	caption := (style.name == "caption" || captioned.MatchString(line)) && !paper.MentionsCalculation(line)
	if f.tentativeGap && (caption || paper.IsSignatureLabel(line) && f.lastText() != draft.ScannedPage) {
		f.blocks, f.tentativeGap = f.blocks[:len(f.blocks)-1], false
	}
	lead := f.lastText()
	if !block.Text.Empty() && !strings.HasPrefix(style.name, "toc ") {
		f.blocks, f.tentativeGap = append(f.blocks, block), false
	}
	if f.hidden.calculates(line) {
		f.addGap(draft.HiddenText)
	}
	for _, aside := range f.asides {
		aside.Aside = true
		f.blocks, f.tentativeGap = append(f.blocks, aside), false
	}
	if !caption {
		f.judgePictures(lead, text.String())
	}
	f.style, f.hasNonBold, f.hidden, f.asides, f.pictures = paragraphFormat{}, false, hiddenRuns{}, nil, nil
}

// addGap notes something in the paragraph that cannot be read.
func (f *flow) addGap(reason string) { f.asides = append(f.asides, draft.NewGap(reason)) }

func (f *flow) lastText() string {
	if len(f.blocks) == 0 {
		return ""
	}
	return f.blocks[len(f.blocks)-1].Text.String()
}
