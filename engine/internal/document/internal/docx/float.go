package docx

import (
	"cmp"
	gomath "math"
	"regexp"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/document/internal/ink"
	"github.com/threadrev/threadrev/engine/internal/document/internal/layout"
	"github.com/threadrev/threadrev/engine/internal/document/internal/ooxml"
	"github.com/threadrev/threadrev/engine/internal/document/internal/paper"
)

// A shape is a drawing that paints a part of the galley.
type shape struct {
	placed
	ink.Fill
}

// An anchorage places a drawing on one axis, by an offset from something or an alignment with it.
type anchorage struct {
	from, align string
	offset      float64
}

// A float is how a drawing is set, in either of Word's two notations.
type float struct {
	width, height float64
	inline        bool
	across, down  anchorage
	level         float64
	wrap          string // "none" if text runs under or over it
	fill          ink.Fill
}

// placeDrawing adds a drawing to the galley.
func (f *flow) placeDrawing(n *ooxml.Node) {
	const drift = 0.1 // of the distance from what it is placed by
	if f.frame.width == 0 {
		return
	}
	d, g := f.floatOf(n), &f.galley
	if d.inline {
		f.advance(d.width, d.height)
		d.across, d.down = anchorage{from: "character", offset: -d.width}, anchorage{from: "line"}
	}
	left, top := d.across.start(d.width, f.horizontalSpan(d.across.from)), d.down.start(d.height, f.verticalSpan(d.down.from))
	at := placed{Box: layout.Box{Left: left, Top: top, Right: left + d.width, Bottom: top + d.height}, id: n.Start, level: d.level}
	at.doubt = drift * gomath.Abs(top-max(f.verticalSpan(d.down.from)[0], g.pageTop()))
	if d.wrap == "topAndBottom" {
		f.extent.displaced = max(f.extent.displaced, d.height)
	}
	if n.Find("txbxContent") != nil {
		g.texts = append(g.texts, at)
	}
	d.fill.Covers = d.fill.Covers && d.wrap == "none"
	if d.fill.Colour != "" {
		g.shapes = append(g.shapes, shape{at, d.fill})
	}
}

// horizontalSpan returns the left and right of what a drawing's position is relative to.
func (f *flow) horizontalSpan(from string) [2]float64 {
	switch g := &f.galley; from {
	case "page":
		return [2]float64{g.paper.Left, g.paper.Right}
	case "margin":
		return [2]float64{0, g.printed.Right}
	case "leftMargin", "insideMargin", "left-margin-area":
		return [2]float64{g.paper.Left, 0}
	case "rightMargin", "outsideMargin", "right-margin-area":
		return [2]float64{g.printed.Right, g.paper.Right}
	case "character", "char":
		return [2]float64{f.frame.left + f.extent.x, f.frame.left + f.extent.x}
	}
	return [2]float64{f.frame.left, f.frame.left + f.frame.width}
}

// verticalSpan returns the top and bottom of what a drawing's position is relative to.
func (f *flow) verticalSpan(from string) [2]float64 {
	switch g, top := &f.galley, f.galley.pageTop(); from {
	case "page":
		return [2]float64{top + g.paper.Top, top + g.paper.Bottom}
	case "margin":
		return [2]float64{top, top + g.printed.Bottom}
	case "topMargin", "top-margin-area":
		return [2]float64{top + g.paper.Top, top}
	case "bottomMargin", "bottom-margin-area":
		return [2]float64{top + g.printed.Bottom, top + g.paper.Bottom}
	case "line":
		return [2]float64{g.y, g.y}
	}
	return [2]float64{f.extent.top - f.style.before, f.extent.top - f.style.before}
}

func (a anchorage) start(size float64, within [2]float64) float64 {
	switch a.align {
	case "center":
		return (within[0] + within[1] - size) / 2
	case "right", "bottom", "outside":
		return within[1] - size
	}
	return within[0] + a.offset
}

func (f *flow) floatOf(n *ooxml.Node) (d float) {
	var behind bool
	if anchor := cmp.Or(n.Child("anchor"), n.Child("inline")); anchor != nil {
		d, behind = drawingFloat(anchor), isOn(anchor.Attr("behindDoc"))
		d.fill = f.fillOf(anchor.Child("graphic", "graphicData", "wsp"))
	} else {
		vml := cmp.Or(n.Child("rect"), n.Child("roundrect"), n.Child("shape"), n.Child("oval"), n.Child("group"))
		d = vmlFloat(vml)
		d.fill, behind = f.fillOf(vml), d.level < 0
	}
	// What is behind the text keeps its order, below all that is not.
	const deepest = 1 << 33
	if behind {
		d.level -= deepest
	} else if !d.inline {
		d.level++
	}
	isPicture := n.Find("pic") != nil || n.Find("imagedata") != nil
	if isPicture && (!behind || f.look(f.pictureOf(n).source) != paper.Blank) || cmp.Or(n.Find("wgp"), n.Find("wpc"), n.Child("group")) != nil {
		d.fill = ink.Fill{Colour: ink.Unknown}
	} else if isPicture {
		d.fill = ink.Fill{} // stationery
	}
	return d
}

func drawingFloat(anchor *ooxml.Node) float {
	position := func(p *ooxml.Node) anchorage {
		return anchorage{p.Attr("relativeFrom"), p.Child("align").Content(), number(p.Child("posOffset").Content()) / emuPerPoint}
	}
	d := float{
		width: number(anchor.Child("extent").Attr("cx")) / emuPerPoint, height: number(anchor.Child("extent").Attr("cy")) / emuPerPoint,
		inline: anchor.Name == "inline", level: number(anchor.Attr("relativeHeight")),
		across: position(anchor.Child("positionH")), down: position(anchor.Child("positionV")),
	}
	if anchor.Child("wrapNone") != nil {
		d.wrap = "none"
	} else if anchor.Child("wrapTopAndBottom") != nil {
		d.wrap = "topAndBottom"
	}
	return d
}

var vmlLength = regexp.MustCompile(`^(-?[\d.]+)(pt|in|cm|mm|px)$`)

// vmlStyle returns the properties in the style of a shape in the older notation.
func vmlStyle(shape *ooxml.Node) map[string]string {
	style := map[string]string{}
	for property := range strings.SplitSeq(shape.Attr("style"), ";") {
		name, value, _ := strings.Cut(property, ":")
		style[strings.TrimSpace(name)] = strings.TrimSpace(value)
	}
	return style
}

func inPoints(length string) float64 {
	if m := vmlLength.FindStringSubmatch(length); m != nil {
		return number(m[1]) * points[m[2]]
	}
	return 0
}

func vmlFloat(shape *ooxml.Node) float {
	style := vmlStyle(shape)
	position := func(axis, side string) anchorage {
		return anchorage{style["mso-position-"+axis+"-relative"], style["mso-position-"+axis], inPoints(style["margin-"+side]) + inPoints(style[side])}
	}
	d := float{
		width: inPoints(style["width"]), height: inPoints(style["height"]), inline: style["position"] != "absolute", level: number(style["z-index"]),
		across: position("horizontal", "left"), down: position("vertical", "top"),
	}
	if !d.inline {
		d.wrap = cmp.Or(shape.Child("wrap").Attr("type"), "none")
	}
	return d
}

// fillOf returns the fill of a shape in either notation. A nil shape has none.
func (r *reader) fillOf(shape *ooxml.Node) ink.Fill {
	if shape == nil || shape.Name == "wsp" {
		return r.theme.Fill(shape)
	}
	fill := shape.Child("fill")
	colour, _, _ := strings.Cut(cmp.Or(fill.Attr("color"), shape.Attr("fillcolor"), "white"), " ") // an index may follow
	switch filled := cmp.Or(fill.Attr("on"), shape.Attr("filled")); {
	case filled == "f" || filled == "false":
		return ink.Fill{}
	case cmp.Or(fill.Attr("opacity"), "1") != "1" || cmp.Or(fill.Attr("type"), "solid") != "solid":
		return ink.Fill{Colour: ink.Unknown}
	}
	return ink.Fill{Colour: ink.Parse(colour), Covers: shape.Name == "rect" || shape.Name == "roundrect" || strings.HasSuffix(shape.Attr("type"), "_t202")}
}
