package docx

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/document/internal/draft"
	"github.com/threadrev/threadrev/engine/internal/document/internal/ooxml"
	"github.com/threadrev/threadrev/engine/internal/document/internal/paper"
)

// A picture stands at an offset in its paragraph's text.
type picture struct {
	at                int
	width, height     float64 // in points
	name, description string
	source            string // the part that has its pixels
	behind            bool   // the text
	ink               bool   // it is strokes of a pen
}

var (
	describes = regexp.MustCompile(`(?i)equation|formula|=`)
	captioned = regexp.MustCompile(`^(?i:fig(ure|\.)?|photo|image)\s*\d+(\.\d+)*\s*([.:–—-]|$)`)
	points    = map[string]float64{"pt": 1, "in": 72, "cm": 72 / 2.54, "mm": 7.2 / 2.54, "px": 0.75}
)

func (f *flow) pictureOf(n *ooxml.Node) picture {
	extent, shape, properties := n.Find("extent"), n.Find("shape"), n.Find("docPr")
	p := picture{
		at: f.text.Len(), name: properties.Attr("name"), description: properties.Attr("descr") + shape.Attr("alt"),
		width: number(extent.Attr("cx")) / emuPerPoint, height: number(extent.Attr("cy")) / emuPerPoint,
		source: f.part.links[cmp.Or(n.Find("blip").Attr("embed"), n.Find("imagedata").Attr("id"))].Target,
		behind: isOn(n.Child("anchor").Attr("behindDoc")) || strings.Contains(shape.Attr("style"), "z-index:-"),
	}
	if style := vmlStyle(shape); extent == nil {
		p.width, p.height = inPoints(style["width"]), inPoints(style["height"])
	}
	return p
}

// number reads a size. One that is missing or out of all range is no size.
func number(s string) float64 {
	const largest = 1 << 32
	if s == "" {
		return 0
	}
	if v, err := strconv.ParseFloat(s, 64); err == nil && -largest <= v && v <= largest {
		return v
	}
	return 0
}

// judgePictures adds a gap if one of a paragraph's pictures may hold a calculation.
// Lead is the paragraph before.
func (f *flow) judgePictures(lead, text string) {
	for _, p := range f.pictures {
		if reason, certain := f.judge(p, lead, text); reason != "" {
			f.blocks, f.tentativeGap = append(f.blocks, draft.NewGap(reason)), !certain
			return
		}
	}
}

// judge returns why a picture is a gap, or "". The gap is certain if the picture stands beside
// an equals sign or is described as an equation. It is tentative if the picture only has the
// shape of a page or of a few lines of text.
func (f *flow) judge(p picture, lead, text string) (reason string, certain bool) {
	const sheet, narrowest = 400 * 500, 2.5 // square points, and width to height
	before, after := strings.TrimRight(lead+" "+text[:p.at], " \t\n$"), strings.TrimLeft(text[p.at:], " \t\n$")
	switch {
	case strings.HasSuffix(before, "=") || strings.HasSuffix(before, "≈") || strings.HasPrefix(after, "="),
		describes.MatchString(p.description) && !strings.Contains(p.description, "://"):
		return draft.PicturedEquation, true
	case f.inMargin: // a letterhead or a watermark
	case p.width*p.height > sheet:
		if look := f.look(p.source); look != paper.Photo && (look != paper.Blank || !p.behind) {
			return draft.ScannedPage, false
		}
	case slices.ContainsFunc([]string{lead, text, p.name, p.description}, paper.IsSignatureLabel):
	case paper.IntroducesCalculation(before) && f.look(p.source) != paper.Photo:
		return draft.PicturedEquation, false
	case p.ink:
		return draft.Handwriting, false
	case paper.IsStrip(p.width, p.height, narrowest) && f.pastTitle() && f.look(p.source).MayBeEquation(p.width, before):
		return draft.PicturedEquation, false
	}
	return "", false
}

// pastTitle reports whether any text but a title has come. A strip before that is a letterhead.
func (f *flow) pastTitle() bool {
	return slices.ContainsFunc(f.blocks, func(b draft.Block) bool { return b.Kind != draft.Title })
}

// look judges the pixels in a part, once.
func (r *reader) look(name string) paper.Look {
	look, known := r.looks[name]
	if !known {
		data, _ := r.file.Unpack(r.ctx, name) // what cannot be seen is taken for writing
		look = paper.JudgeFile(r.ctx, data)
		r.looks[name] = look
	}
	return look
}
