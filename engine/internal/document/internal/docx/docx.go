// Package docx reads and edits Word documents.
package docx

import (
	"context"
	"fmt"
	"strconv"

	"github.com/threadrev/threadrev/engine/internal/document/internal/draft"
	"github.com/threadrev/threadrev/engine/internal/document/internal/ink"
	"github.com/threadrev/threadrev/engine/internal/document/internal/ooxml"
	"github.com/threadrev/threadrev/engine/internal/document/internal/paper"
)

// Read returns the blocks of a document as they stand with every change accepted.
func Read(ctx context.Context, data []byte, unpacked int64, pages int) ([]draft.Block, error) {
	archive, err := ooxml.Open(data, unpacked)
	if err != nil {
		return nil, err
	}
	roots := map[string]*ooxml.Node{}
	for _, name := range []string{"docProps/app.xml", "word/styles.xml", "word/numbering.xml"} {
		if roots[name], err = archive.Walk(ctx, name, nil); err != nil {
			return nil, err
		}
	}
	if n, _ := strconv.Atoi(roots["docProps/app.xml"].Child("Pages").Content()); n > pages {
		return nil, draft.TooManyPages(n, pages)
	}
	f, err := open(ctx, archive)
	if err != nil {
		return nil, err
	}
	theme, _ := archive.Walk(ctx, "word/theme/theme1.xml", nil) // without it, only black and white are known
	fresh := reader{
		ctx: ctx, file: f, styles: newStyles(roots["word/styles.xml"]), theme: ink.ReadTheme(theme),
		looks: map[string]paper.Look{}, galley: newGalley(ctx, f.parts[0].xml),
	}
	r := fresh
	blocks, err := r.body(roots["word/numbering.xml"])
	// A shape may lie on text that comes before it, so a body with such shapes is read twice.
	if fresh.overlaps = r.galley.overlaps(ctx); err == nil && len(fresh.overlaps) > 0 {
		r = fresh
		blocks, err = r.body(roots["word/numbering.xml"])
	}
	if err != nil {
		return nil, err
	}
	blocks = append(blocks, r.margins()...)
	draft.Pad(blocks)
	return blocks, ctx.Err()
}

// A reader holds what the body, the cells, the notes and the text boxes share.
type reader struct {
	ctx      context.Context
	file     *file
	styles   *styles
	theme    ink.Theme
	lists    *lists
	notes    map[string]note       // by the name and the ID of what refers to each
	looks    map[string]paper.Look // of pictures, by part
	diagrams map[string]bool       // the parts that have been read
	sections []*ooxml.Node         // the properties of each
	galley   galley
	overlaps map[int]overlap // by where the XML of a paragraph or a drawing starts
	setting
}

// A setting is what text takes from where it stands.
type setting struct {
	part     *part
	table    runStyle // that the table's style gives the cell
	ground   string   // the colour behind it
	shaded   bool     // its table gives it that ground
	ink      string   // of text that has no colour of its own
	covered  bool     // none of it can be seen
	frame    frame
	inMargin bool // it is in a header or a footer
	// locked is true within elements whose text Word would overwrite or keeps a
	// second copy of. Such text is read but has no origin to edit.
	locked bool
}

func (r *reader) body(numbering *ooxml.Node) ([]draft.Block, error) {
	r.lists, r.diagrams = newLists(numbering), map[string]bool{}
	r.setting = setting{part: r.file.parts[0], ground: ink.White, frame: frame{width: r.galley.printed.Right}}
	if err := r.loadNotes(); err != nil {
		return nil, err
	}
	body, found := &flow{reader: r}, false
	_, err := r.part.walk(r.ctx, ooxml.Visitors{
		"body": func(n *ooxml.Node) error {
			body.block(n)
			return nil
		},
		"document": func(n *ooxml.Node) error {
			if found = found || n.Name == "body"; n.Name == "background" {
				r.ground = ink.Parse(n.Attr("color"))
				if len(n.Children) > 0 { // a picture or a gradient
					r.ground = ink.Unknown
				}
			}
			return nil
		},
	})
	if err == nil && !found {
		err = fmt.Errorf("%w: it has no body; save a fresh copy and send that", draft.ErrDamaged)
	}
	return body.finish(), err
}

// read returns the blocks inside a cell, a note, a text box or a header.
func (r *reader) read(container *ooxml.Node, in setting) []draft.Block {
	defer func(outer setting) { r.setting = outer }(r.setting)
	r.setting = in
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
	if locked && !r.locked {
		r.locked = true
		defer func() { r.locked = false }()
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
