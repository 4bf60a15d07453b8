package docx

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/document/internal/draft"
	"github.com/threadrev/threadrev/engine/internal/document/internal/ink"
	"github.com/threadrev/threadrev/engine/internal/document/internal/ooxml"
)

// The programs that embed equations, and those that embed only pictures.
var (
	equationProgram = regexp.MustCompile(`(?i)^(equation|mathtype|opendocument\.math)`)
	pictureProgram  = regexp.MustCompile(`(?i)^(pbrush|paint\.picture|msphotoed|photoshop|static(dib|metafile)|ms_clipart)`)
)

// graphic reads the text in a drawing or an object, and notes what cannot be read.
func (f *flow) graphic(n *ooxml.Node) {
	if isOn(n.Find("docPr").Attr("hidden")) || slices.ContainsFunc(n.Children, invisible) {
		f.hidden.addAll(n)
		return
	}
	f.placeDrawing(n)
	v := f.overlaps[n.Start]
	f.shapes(n, setting{part: f.part, ground: cmp.Or(v.ground, f.style.shading, f.ground), covered: v.covered || f.covered, inMargin: f.inMargin, locked: f.locked})
	program := n.Find("OLEObject").Attr("ProgID") + n.Find("objectEmbed").Attr("progId") + n.Find("objectLink").Attr("progId")
	switch {
	case equationProgram.MatchString(program):
		f.addGap(embeddedEquation)
	case (n.Name == "object" || n.Find("OLEObject") != nil || n.Find("control") != nil) && !pictureProgram.MatchString(program):
		f.addGap(draft.EmbeddedObject)
	case n.Name == "contentPart" || n.Find("contentPart") != nil:
		f.pictures = append(f.pictures, picture{at: f.text.Len(), ink: true})
	case (n.Find("blip") != nil || n.Find("imagedata") != nil) && n.Find("signatureline") == nil:
		f.pictures = append(f.pictures, f.pictureOf(n))
	}
}

func invisible(shape *ooxml.Node) bool {
	return isOn(shape.Child("cNvPr").Attr("hidden")) || strings.Contains(shape.Attr("style"), "visibility:hidden")
}

// shapes reads the text boxes, charts and diagrams in a drawing. Their text has
// a setting that each shape around it adds to.
func (f *flow) shapes(n *ooxml.Node, in setting) {
	switch n.Name {
	case "wgp", "wpc", "group":
		in.ground = ink.Unknown // its other shapes may lie behind this one
	case "wsp", "shape", "rect", "roundrect", "oval":
		in.ground, in.ink = cmp.Or(f.fillOf(n).Colour, in.ground), f.theme.Colour(n.Child("style", "fontRef"))
	}
	for _, c := range n.Children {
		switch {
		case c.Name == "Fallback":
		case invisible(c):
			f.hidden.addAll(c)
		case c.Name == "txbxContent":
			f.asides = append(f.asides, f.read(c, in)...)
		case c.Name == "chart":
			f.diagram(f.part.links[c.Attr("id")].Target)
		case c.Name == "relIds": // SmartArt
			f.diagram(f.part.links[c.Attr("dm")].Target)
		case c.Name == "textpath": // WordArt
			f.label(c.Attr("string"))
		case c.Name == "txBody":
			f.labels(c)
		default:
			f.shapes(c, in)
		}
	}
}

// diagram reads what is typed in a chart or in SmartArt. The values that a chart
// plots are not printed results.
func (f *flow) diagram(name string) {
	if f.diagrams[name] {
		return
	}
	f.diagrams[name] = true
	root, _ := f.file.Walk(f.ctx, name, nil)
	if root == nil {
		f.addGap(missingPart)
	}
	f.labels(root)
	links, _ := f.file.LinksByID(f.ctx, name) // without them it only lacks its text boxes
	for _, id := range slices.Sorted(maps.Keys(links)) {
		if links[id].Kind == "chartUserShapes" {
			f.diagram(links[id].Target)
		}
	}
}

// labels reads the paragraphs of DrawingML under n.
func (f *flow) labels(n *ooxml.Node) {
	for c := range n.All("") {
		if c.Name != "p" {
			f.labels(c)
			continue
		}
		var text strings.Builder
		for _, run := range c.Children {
			properties, words := run.Child("rPr"), run.Child("t").Content()
			switch shift := strings.TrimRight(properties.Attr("baseline"), "0%"); {
			case run.Name == "br":
				text.WriteByte('\n')
			case ink.IsStruck(properties):
			case strings.HasPrefix(shift, "-"):
				text.WriteString("_{" + words + "}")
			case shift != "":
				text.WriteString("^{" + words + "}")
			default:
				text.WriteString(words)
			}
		}
		if c.Find("oMath") != nil {
			f.addGap(embeddedEquation)
		}
		f.label(text.String())
	}
}

// label adds words from a drawing, unless they have no figure to check.
func (f *flow) label(words string) {
	if b := (draft.Block{Text: draft.Plain(words).Trim()}); hasFigure(b) {
		f.asides = append(f.asides, b)
	}
}
