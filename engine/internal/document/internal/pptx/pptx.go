// Package pptx reads PowerPoint decks.
package pptx

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/threadrev/threadrev/engine/internal/document/internal/draft"
	"github.com/threadrev/threadrev/engine/internal/document/internal/ink"
	"github.com/threadrev/threadrev/engine/internal/document/internal/ooxml"
)

// The reasons for a gap.
const (
	hiddenSlide   = "a hidden slide is not read; unhide it to have it checked"
	missingPart   = "a slide, its notes or a diagram is missing or damaged"
	picturedSlide = "the slide is a picture, with no text to read"
)

const presentation = "ppt/presentation.xml"

// Read returns the blocks of each slide, and then those of its notes.
func Read(ctx context.Context, data []byte, unpacked int64, pages int) ([]draft.Block, error) {
	archive, err := ooxml.Open(data, unpacked)
	if err != nil {
		return nil, err
	}
	d := &deck{ctx: ctx, Archive: archive, backdrops: map[string]backdrop{}}
	main, err := d.load(presentation)
	if err != nil {
		return nil, err
	} else if main.root == nil {
		return nil, draft.NotA("PowerPoint deck", nil)
	}
	slides := slices.Collect(main.root.Child("sldIdLst").All("sldId"))
	if len(slides) > pages {
		return nil, draft.TooManyPages(len(slides), pages)
	}
	theme, _ := d.Walk(ctx, "ppt/theme/theme1.xml", nil) // without it, only black and white are known
	d.theme, d.width, d.height = ink.ReadTheme(theme), number(main.root.Child("sldSz"), "cx"), number(main.root.Child("sldSz"), "cy")
	seen := map[string]bool{} // so that a file cannot have one part read over and over
	for i := 0; i < len(slides) && err == nil; i++ {
		if name := slides[i].Link(main.links).Target; !seen[name] || name == "" {
			seen[name] = true
			err = d.slide(name, "slide "+strconv.Itoa(i+1), seen)
		}
	}
	blocks := d.list.Blocks()
	draft.Pad(blocks)
	return blocks, cmp.Or(err, ctx.Err())
}

type deck struct {
	*ooxml.Archive

	ctx           context.Context //nolint:containedctx // it lives for one call of Read
	theme         ink.Theme
	width, height float64
	backdrops     map[string]backdrop // by the name of a layout
	list          draft.List
}

// A part is an XML file with its links.
type part struct {
	root  *ooxml.Node
	links map[string]ooxml.Link
}

func (d *deck) load(name string) (p part, err error) {
	if p.root, err = d.Walk(d.ctx, name, nil); err == nil {
		p.links, err = d.LinksByID(d.ctx, name)
	}
	return p, err
}

// linked returns the name of the part of a kind that p links to, or "".
func (p part) linked(kind string) string {
	for _, id := range slices.Sorted(maps.Keys(p.links)) {
		if p.links[id].Kind == kind {
			return p.links[id].Target
		}
	}
	return ""
}

func (d *deck) slide(name, place string, seen map[string]bool) error {
	p, err := d.load(name)
	s := &slide{deck: d, part: p, place: place, seen: seen}
	switch show := p.root.Attr("show"); {
	case err != nil:
		return err
	case p.root == nil:
		s.gap(missingPart)
		return nil
	case show == "0" || show == "false":
		if hasDigit(p.root) {
			s.gap(hiddenSlide)
		}
		return nil
	}
	s.ground = d.groundOf(p)
	s.shapes(p.root.Child("cSld", "spTree"), true)
	if s.pictured && !s.worded {
		s.gap(picturedSlide)
	}
	if name = p.linked("notesSlide"); name == "" || seen[name] {
		return nil
	}
	seen[name] = true
	if p, err = d.load(name); err == nil {
		s = &slide{deck: d, part: p, place: "notes of " + place, seen: seen, ground: ink.White}
		s.shapes(p.root.Child("cSld", "spTree"), false)
	}
	return err
}

func number(n *ooxml.Node, attribute string) float64 {
	value, _ := strconv.ParseFloat(n.Attr(attribute), 64) // one that is absent is zero
	return value
}

// hasDigit reports whether any text under n has one, apart from fields such as the slide's number.
func hasDigit(n *ooxml.Node) bool {
	if n == nil || n.Name == "fld" {
		return false
	}
	return n.Name == "t" && strings.ContainsFunc(n.Content(), unicode.IsDigit) || slices.ContainsFunc(n.Children, hasDigit)
}
