// Package docx reads and edits Word documents.
package docx

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/threadrev/threadrev/engine/document/internal/draft"
	"github.com/threadrev/threadrev/engine/document/internal/ooxml"
)

// A part is an XML file that holds text. Laying the parts end to end gives every
// character of a document one origin.
type part struct {
	name, xml string
	base      int
}

// textParts returns the main part, the footnotes and the endnotes.
func textParts(archive *ooxml.Archive) ([]part, error) {
	main := archive.Names("word/document*.xml") // Word for the web writes document2.xml
	if len(main) == 0 {
		return nil, draft.NotA("Word document", nil)
	}
	var parts []part
	base := 0
	for _, name := range []string{slices.Min(main), "word/footnotes.xml", "word/endnotes.xml"} {
		xml, err := archive.Part(name)
		if err != nil {
			return nil, err
		}
		parts = append(parts, part{name, xml, base})
		base += len(xml)
	}
	return parts, nil
}

// Read returns the blocks of a document as they stand with every change accepted.
func Read(data []byte, unpacked int64, pages int) ([]draft.Block, error) {
	archive, err := ooxml.Open(data, unpacked)
	if err != nil {
		return nil, err
	}
	roots := map[string]*ooxml.Node{}
	for _, name := range []string{"docProps/app.xml", "word/styles.xml", "word/numbering.xml"} {
		if roots[name], err = archive.Tree(name); err != nil {
			return nil, err
		}
	}
	if recorded := roots["docProps/app.xml"].Child("Pages"); recorded != nil {
		if n, _ := strconv.Atoi(recorded.Text.String()); n > pages {
			return nil, draft.TooManyPages(n, pages)
		}
	}
	parts, err := textParts(archive)
	if err != nil {
		return nil, err
	}
	r := &reader{styles: newStyles(roots["word/styles.xml"]), lists: newLists(roots["word/numbering.xml"]), notes: map[string]*ooxml.Node{}}
	for _, p := range parts[1:] {
		root, err := ooxml.Parse(p.xml, p.base, nil)
		if err != nil {
			return nil, ooxml.Damaged(p.name, err)
		}
		for note := range root.All("") {
			r.notes[note.Name+"Reference"+note.Attr("id")] = note
		}
	}
	body := &flow{reader: r}
	root, err := ooxml.Parse(parts[0].xml, 0, body.block)
	if err != nil {
		return nil, ooxml.Damaged(parts[0].name, err)
	}
	if root.Child("body") == nil {
		return nil, fmt.Errorf("%w: it has no body; save a fresh copy and send that", draft.ErrDamaged)
	}
	blocks := body.finish()
	draft.Pad(blocks)
	return blocks, nil
}

// A reader holds what the body, the cells, the notes and the text boxes share.
type reader struct {
	styles styles
	lists  *lists
	notes  map[string]*ooxml.Node
	// locked counts the enclosing elements whose text Word would overwrite or
	// keeps a second copy of. Such text is read but has no origin to edit.
	locked int
}

// read returns the blocks inside a cell, a note or a text box.
func (r *reader) read(container *ooxml.Node) []draft.Block {
	f := &flow{reader: r}
	for n := range container.All("") {
		f.block(n)
	}
	return f.finish()
}

// unwrap calls visit on what n holds, if n only wraps accepted content.
func (r *reader) unwrap(n *ooxml.Node, visit func(*ooxml.Node)) {
	content, locked := n, false
	switch n.Name {
	case "ins", "moveTo", "hyperlink", "smartTag", "customXml", "dir", "bdo":
	case "fldSimple":
		locked = true
	case "sdt":
		if n.On("sdtPr", "showingPlcHdr") {
			return
		}
		content, locked = n.Child("sdtContent"), n.Child("sdtPr", "dataBinding") != nil
	case "AlternateContent":
		content, locked = n.Child("Choice"), n.Child("Fallback") != nil
	default:
		return
	}
	if locked {
		r.locked++
		defer func() { r.locked-- }()
	}
	for c := range content.All("") {
		visit(c)
	}
}

// each calls visit on the children of n that have a name, looking inside wrappers.
func (r *reader) each(n *ooxml.Node, name string, visit func(*ooxml.Node)) {
	var look func(*ooxml.Node)
	look = func(c *ooxml.Node) {
		if c.Name == name {
			visit(c)
		} else {
			r.unwrap(c, look)
		}
	}
	for c := range n.All("") {
		look(c)
	}
}
