package docx

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/threadrev/threadrev/engine/document/internal/ooxml"
)

// styles holds a document's styles by their ID.
type styles map[string]*ooxml.Node

func newStyles(root *ooxml.Node) styles {
	s := styles{}
	for style := range root.All("style") {
		s[style.Attr("styleId")] = style
	}
	return s
}

// lineage returns a style after those that it is based on.
func (s styles) lineage(id string) []*ooxml.Node {
	const longest = 16 // ends a cycle
	var line []*ooxml.Node
	for style := s[id]; style != nil && len(line) < longest; style = s[style.Val("basedOn")] {
		line = append(line, style)
	}
	slices.Reverse(line)
	return line
}

type paragraphFormat struct {
	id, name string // of its style; the name is English in every language of Word
	level    int    // in the outline, from 1
	list     string
	depth    string // in the list, from "0"
}

func (s styles) paragraph(properties *ooxml.Node) paragraphFormat {
	p := paragraphFormat{id: properties.Val("pStyle")}
	p.name = strings.ToLower(cmp.Or(s[p.id].Val("name"), p.id))
	for _, style := range s.lineage(p.id) {
		p.apply(style.Child("pPr"))
	}
	if digit, ok := strings.CutPrefix(p.name, "heading"); ok && p.level == 0 {
		p.level, _ = strconv.Atoi(strings.TrimSpace(digit))
	}
	p.apply(properties)
	return p
}

func (p *paragraphFormat) apply(properties *ooxml.Node) {
	const bodyText = 9
	if level, err := strconv.Atoi(properties.Val("outlineLvl")); err == nil {
		p.level = (level + 1) % (bodyText + 1)
	}
	p.list = cmp.Or(properties.Val("numPr", "numId"), p.list)
	p.depth = cmp.Or(properties.Val("numPr", "ilvl"), p.depth)
}

type runFormat struct {
	script               string
	bold, hidden, symbol bool
}

func (s styles) run(properties *ooxml.Node) runFormat {
	var format runFormat
	for _, style := range s.lineage(properties.Val("rStyle")) {
		format = format.with(style.Child("rPr"))
	}
	return format.with(properties)
}

var scripts = map[string]string{"subscript": "_{", "superscript": "^{"}

func (r runFormat) with(properties *ooxml.Node) runFormat {
	for p := range properties.All("") {
		switch p.Name {
		case "vertAlign":
			r.script = scripts[p.Val()]
		case "b":
			r.bold = p.On()
		case "vanish", "strike", "dstrike":
			r.hidden = r.hidden || p.On()
		case "rFonts":
			r.symbol = p.Attr("ascii") == "Symbol"
		}
	}
	return r
}
