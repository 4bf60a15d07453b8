// Package document turns the files that engineers write into located text.
//
// Every format becomes the same flat list of blocks, so that nothing downstream
// needs to know whether a number came from a paragraph, a cell or a page.
package document

import (
	"cmp"

	"strings"

	"github.com/threadrev/threadrev/sdk"
)

// A Document is one version of a file, identified by its SHA-256.
type Document struct {
	Name   string  `json:"name"`
	SHA256 string  `json:"sha256"`
	Blocks []Block `json:"blocks"`
	// Gaps are the parts that may hold a calculation but could not be read.
	Gaps []Gap `json:"gaps,omitempty"`
	// Workbook is all that a spreadsheet's formulas can read, hidden cells included.
	// It is nil if there are no formulas, or too much to recalculate: two million filled cells.
	Workbook *sdk.Workbook `json:"workbook,omitempty"`
}

// Kind tells what part a block plays in its document.
type Kind string

// The kinds of block.
const (
	Heading   Kind = "heading"
	Paragraph Kind = "paragraph" // also a list item, a caption or a footnote
	Code      Kind = "code"      // one line of a code block
	Row       Kind = "row"
)

// A Block is a heading, a paragraph, a line of code or a table row.
//
// Text is what a reader sees, without styling. Subscripts and superscripts are
// written x_{sub} and x^{sup}, equations are LaTeX between dollar signs, line
// breaks that the author made are "\n", and a row's cells are joined by " | ".
type Block struct {
	Kind    Kind    `json:"kind"`
	Text    string  `json:"text"`
	Locator Locator `json:"locator"`
	Level   int     `json:"level,omitempty"`  // of a heading, from 1
	Table   int     `json:"table,omitempty"`  // of a row, from 1 through the document
	Header  bool    `json:"header,omitempty"` // the row names its table's columns
	Cells   Cells   `json:"cells,omitempty"`  // one for each column, empty ones included
	// Partial marks the rows of a table that the limit on cells has cut short. A
	// total in it or below it cannot be checked.
	Partial bool `json:"partial,omitempty"`
	// HidesFormulas marks the rows of a protected sheet that keeps some formula from
	// someone who opens it. Their formulas are for checking, and not for showing.
	HidesFormulas bool `json:"hides_formulas,omitempty"`
}

// A Cell is the part of a row's text from Start to End, in bytes.
//
// The text of a cell that has a Value spells that number to fifteen digits, with
// a decimal point and any unit that its format gives it. A formula that has no
// result to go by has no text and no Value.
type Cell struct {
	Start int `json:"start"`
	End   int `json:"end"`
	// The remaining fields are set for spreadsheets only.
	Ref     string   `json:"ref,omitempty"`     // "B7"
	Formula string   `json:"formula,omitempty"` // without the leading "="
	Value   *float64 `json:"value,omitempty"`   // the stored number
	Error   bool     `json:"error,omitempty"`   // the text is an error such as #REF!
	// Shown is the text rounded as the sheet shows it. It is set only for a
	// calculated number whose text has more digits than that.
	Shown string `json:"shown,omitempty"`
	// Hidden marks a cell that someone who opens the file does not see. It has no
	// text, so that nothing can quote it, but it keeps its number and its formula.
	Hidden bool `json:"hidden,omitempty"`
	// Merged marks the lower part of a cell that spans rows. Only the top part has the text.
	Merged bool `json:"merged,omitempty"`
}

// A Span is the part of a block's text from Start to End, in bytes.
type Span struct {
	Block int `json:"block"`
	Start int `json:"start"`
	End   int `json:"end"`
}

// Compare orders spans by where they start.
func (s Span) Compare(other Span) int { return cmp.Or(s.Block-other.Block, s.Start-other.Start) }

// Overlaps reports whether two spans have some text in common.
func (s Span) Overlaps(other Span) bool {
	return s.Block == other.Block && s.Start < other.End && other.Start < s.End
}

// A Gap is something in the file that Rev did not read. Gaps of one kind have
// the same Reason, so that a card can give them one line.
type Gap struct {
	Locator Locator `json:"locator"`
	Reason  string  `json:"reason"`
}

// Quote returns the text at s, and false if s is not in the document.
func (d *Document) Quote(s Span) (string, bool) {
	hasBlock := 0 <= s.Block && s.Block < len(d.Blocks)
	if !hasBlock || s.Start < 0 || s.Start > s.End || s.End > len(d.Blocks[s.Block].Text) {
		return "", false
	}
	return d.Blocks[s.Block].Text[s.Start:s.End], true
}

// Excerpt is Quote for people to read: a calculated number is rounded as its
// sheet shows it.
func (d *Document) Excerpt(s Span) (string, bool) {
	if _, ok := d.Quote(s); !ok {
		return "", false
	}
	var out strings.Builder
	block, done := d.Blocks[s.Block], s.Start
	for _, cell := range block.Cells {
		if cell.Shown != "" && s.Start <= cell.Start && cell.End <= s.End {
			out.WriteString(block.Text[done:cell.Start] + cell.Shown)
			done = cell.End
		}
	}
	return out.String() + block.Text[done:s.End], true
}
