package draft

// The reasons for a gap that several formats share. A card groups gaps by their wording.
const (
	EmbeddedObject   = "an embedded object is not read; send it as a file of its own"
	Handwriting      = "handwriting is not read"
	HiddenText       = "hidden text is not read"
	PicturedEquation = "a picture stands where an equation or a result would"
	ScannedPage      = "the page is a scan or a picture, with no text to read"
)

// NewGap returns a block that stands for something unreadable.
func NewGap(reason string) Block { return Block{Kind: Gap, Text: Plain(reason)} }

// GapAt returns a gap at a line of a text file.
func GapAt(line int, reason string) Block { return Block{Kind: Gap, Text: Plain(reason), Line: line} }
