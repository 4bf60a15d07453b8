package document

import (
	"fmt"
	"strings"
)

// A Locator says where to look, in the terms that the format's users use.
type Locator struct {
	// Section is the heading's number ("3", "2.1") or, lacking one, its title.
	Section   string `json:"section,omitempty"`
	Paragraph int    `json:"paragraph,omitempty"` // within the section, from 1
	Line      int    `json:"line,omitempty"`      // in a text file, from 1
	Page      int    `json:"page,omitempty"`
	Sheet     string `json:"sheet,omitempty"`
	Cell      string `json:"cell,omitempty"`
	// Part is a slide, its notes or a notebook's cell: "slide 3". Lines and paragraphs count within it.
	Part string `json:"part,omitempty"`
}

// String names the place as a reader would look for it.
func (l Locator) String() string {
	if l.Cell != "" {
		return strings.TrimPrefix(l.Sheet+"!"+l.Cell, "!")
	}
	var parts []string
	if l.Part != "" {
		parts, l.Section = append(parts, l.Part), ""
	}
	if l.Sheet != "" {
		parts = append(parts, "sheet "+l.Sheet)
	}
	if l.Page > 0 {
		parts = append(parts, fmt.Sprintf("page %d", l.Page))
	}
	if l.Section != "" {
		format := "section “%s”"
		if strings.Trim(l.Section, "0123456789.") == "" {
			format = "section %s"
		}
		parts = append(parts, fmt.Sprintf(format, l.Section))
	}
	switch {
	case l.Line > 0:
		parts = append(parts, fmt.Sprintf("line %d", l.Line))
	case l.Paragraph > 0:
		parts = append(parts, fmt.Sprintf("paragraph %d", l.Paragraph))
	}
	return strings.Join(parts, ", ")
}

// Short names only the most useful part of the place, such as "section 3" or "line 12".
func (l Locator) Short() string {
	switch {
	case l.Cell != "":
	case l.Part != "":
		return l.Part
	case l.Section != "" && strings.Trim(l.Section, "0123456789.") == "":
		l = Locator{Section: l.Section}
	case l.Line > 0:
		l = Locator{Line: l.Line}
	case l.Page > 0:
		l = Locator{Page: l.Page}
	case l.Section != "":
		l = Locator{Section: l.Section}
	}
	return l.String()
}

// Locate narrows the locator of s's block to the line or cell where s starts.
// The span must be in the document.
func (d *Document) Locate(s Span) Locator {
	block := d.Blocks[s.Block]
	at := block.Locator
	if at.Line > 0 && block.Kind != Row {
		at.Line += strings.Count(block.Text[:s.Start], "\n")
	}
	for _, cell := range block.Cells {
		if cell.Ref != "" && cell.Start <= s.Start && s.Start <= cell.End {
			at.Cell = cell.Ref
		}
	}
	return at
}
