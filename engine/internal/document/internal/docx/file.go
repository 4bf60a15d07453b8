package docx

import (
	"context"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/document/internal/draft"
	"github.com/threadrev/threadrev/engine/internal/document/internal/ooxml"
)

// A file is an open document.
type file struct {
	*ooxml.Archive
	settings *ooxml.Node
	// The main part comes first. Laying the parts end to end gives every character
	// of a document one origin.
	parts []*part
}

// A part is an XML file that holds text.
type part struct {
	name, xml string
	base      int
	links     map[string]ooxml.Link // by ID
}

const footnotes, endnotes, comments = "word/footnotes.xml", "word/endnotes.xml", "word/comments.xml"

func open(ctx context.Context, archive *ooxml.Archive) (*file, error) {
	main := archive.Names("word/document*.xml") // Word for the web writes document2.xml
	if len(main) == 0 {
		return nil, draft.NotA("Word document", nil)
	}
	settings, err := archive.Walk(ctx, "word/settings.xml", nil)
	if err != nil {
		return nil, err
	}
	f := &file{Archive: archive, settings: settings}
	if err := f.load(ctx, slices.Min(main)); err != nil {
		return nil, err
	}
	names := slices.Concat([]string{footnotes, endnotes, comments}, f.namedMargins("header"), f.namedMargins("footer"))
	for _, l := range f.parts[0].links {
		if l.Kind == "header" || l.Kind == "footer" {
			names = append(names, l.Target)
		}
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		if err := f.load(ctx, name); err != nil {
			return nil, err
		}
	}
	return f, nil
}

// namedMargins returns the headers or the footers of a file that has lost its
// links, by the names that Word gives them.
func (f *file) namedMargins(kind string) []string {
	if len(f.parts[0].links) > 0 {
		return nil
	}
	return f.Names("word/" + kind + "*.xml")
}

func (f *file) load(ctx context.Context, name string) (err error) {
	p := &part{name: name}
	if n := len(f.parts); n > 0 {
		p.base = f.parts[n-1].end()
	}
	if p.xml, err = f.Unpack(ctx, name); err != nil {
		return err
	}
	p.links, err = f.LinksByID(ctx, name)
	f.parts = append(f.parts, p)
	return err
}

// part returns the loaded part that has a name, or nil.
func (f *file) part(name string) *part {
	if i := slices.IndexFunc(f.parts, func(p *part) bool { return p.name == name }); i >= 0 {
		return f.parts[i]
	}
	return nil
}

func (p *part) end() int { return p.base + len(p.xml) }

// walk returns the part's root, less what visitors take.
func (p *part) walk(ctx context.Context, visitors ooxml.Visitors) (*ooxml.Node, error) {
	root, err := ooxml.Walk(ctx, p.xml, p.base, visitors)
	if err != nil {
		return nil, ooxml.Damaged(p.name, err)
	}
	return root, nil
}
