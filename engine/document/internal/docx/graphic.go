package docx

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/threadrev/threadrev/engine/document/internal/draft"
	"github.com/threadrev/threadrev/engine/document/internal/ooxml"
)

// A picture stands at an offset in its paragraph's text.
type picture struct {
	at            int
	width, height float64 // in points
	description   string
}

var (
	calculating = regexp.MustCompile(`(?i)^(equation|mathtype|mathcad|smath|excel\.sheet|opendocument\.math)`)
	describes   = regexp.MustCompile(`(?i)equation|formula|=`)
	captioned   = regexp.MustCompile(`^(?i:fig(ure|\.)?|photo|image)\s*\d+(\.\d+)*\s*([.:–—-]|$)`)
	shapeSize   = regexp.MustCompile(`width:([\d.]+)pt;\s*height:([\d.]+)pt`)
)

// graphic reads the text boxes in a drawing, and notes what cannot be read.
func (f *flow) graphic(n *ooxml.Node) {
	f.textBoxes(n)
	if program := n.Find("OLEObject").Attr("ProgID"); calculating.MatchString(program) {
		f.asides = append(f.asides, draft.NewGap("an embedded "+program+" object is not read"))
		return
	}
	if n.Find("blip") == nil && n.Find("imagedata") == nil {
		return
	}
	const emuPerPoint = 12700
	extent, shape := n.Find("extent"), n.Find("shape")
	p := picture{
		at: f.text.Len(), description: n.Find("docPr").Attr("descr") + shape.Attr("alt"),
		width: number(extent.Attr("cx")) / emuPerPoint, height: number(extent.Attr("cy")) / emuPerPoint,
	}
	if size := shapeSize.FindStringSubmatch(shape.Attr("style")); size != nil {
		p.width, p.height = number(size[1]), number(size[2])
	}
	f.pictures = append(f.pictures, p)
}

func number(s string) float64 {
	v, _ := strconv.ParseFloat(s, 64) // a missing size is no size
	return v
}

func (f *flow) textBoxes(n *ooxml.Node) {
	for _, c := range n.Children {
		if c.Name == "txbxContent" {
			f.asides = append(f.asides, f.read(c)...)
		} else if c.Name != "Fallback" {
			f.textBoxes(c)
		}
	}
}

// judgePictures reports a paragraph's pictures if one stands beside an equals
// sign, is described as an equation, or has the shape of a line or two of text.
// Lead is the paragraph before.
func (f *flow) judgePictures(lead, text string) {
	const tallest, narrowest = 72, 2.5 // points, and width to height
	for _, p := range f.pictures {
		before, after := strings.TrimRight(lead+" "+text[:p.at], " \t\n$"), strings.TrimLeft(text[p.at:], " \t\n$")
		certain := strings.HasSuffix(before, "=") || strings.HasSuffix(before, "≈") || strings.HasPrefix(after, "=") ||
			describes.MatchString(p.description) && !strings.Contains(p.description, "://")
		// A strip before any text is a letterhead.
		strip := p.height > 0 && p.height <= tallest && p.width >= narrowest*p.height && len(f.blocks) > 0
		if certain || strip {
			f.blocks, f.doubtful = append(f.blocks, draft.NewGap("a picture stands where an equation or a result would")), !certain
			return
		}
	}
}
