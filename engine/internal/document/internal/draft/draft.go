// Package draft is what the reader of every format produces: blocks of text
// that remember which bytes of the file they came from, not yet given sections.
package draft

// Kind tells what part a block plays.
type Kind uint8

// The kinds of block.
const (
	Paragraph Kind = iota
	Heading
	Title // a heading that names the document and opens no section
	Code
	Row
	Gap // its text is the reason why something could not be read
)

// A Block is one piece of a document, in reading order.
type Block struct {
	Kind Kind
	Text Text // of every kind but Row

	// Aside marks a note or a text box, which is found by the paragraph before it.
	Aside bool

	Level  int    // of a heading
	Number string // of a heading that the format itself numbers

	Cells   []Cell
	Opens   bool // the row is the first of its table
	Header  bool
	Partial bool // the row's table has rows that were not read

	Line, Page int
	Sheet, Ref string
	Part       string // such as "slide 3"
	// HidesFormulas marks the rows of a protected sheet that keeps some formula from view.
	HidesFormulas bool
}

// A Cell is one column of a row.
type Cell struct {
	Text    Text
	Shown   string
	Ref     string
	Formula string
	Value   *float64
	Error   bool
	Hidden  bool
	Merged  bool // it is the lower part of the cell above, which has the text
	// HidesFigure is set if a figure is left out of its text because it does not show.
	HidesFigure bool
}

// Filled reports whether the cell holds anything, seen or not.
func (c Cell) Filled() bool { return !c.Text.Empty() || c.Value != nil || c.Formula != "" || c.Error }

// Pad gives every row of each table as many cells as the table's widest. It adds
// at most about a million cells, so that a hostile file cannot exhaust memory.
func Pad(blocks []Block) {
	spare := 1 << 20
	for start := 0; start < len(blocks); {
		end, width := start+1, len(blocks[start].Cells)
		for ; end < len(blocks) && !blocks[end].Opens; end++ {
			width = max(width, len(blocks[end].Cells))
		}
		for i := start; i < end; i++ {
			if row := &blocks[i]; row.Kind == Row && width-len(row.Cells) <= spare {
				spare -= width - len(row.Cells)
				row.Cells = append(row.Cells, make([]Cell, width-len(row.Cells))...)
			}
		}
		start = end
	}
}
