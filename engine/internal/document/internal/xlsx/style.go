package xlsx

import (
	"slices"

	"github.com/threadrev/threadrev/engine/internal/document/internal/ink"
	"github.com/threadrev/threadrev/engine/internal/document/internal/ooxml"
)

// A style is what a cell's formatting does to its meaning. The zero style is the
// one of a cell whose own is not defined.
type style struct {
	format   numberFormat
	font     font
	ground   string // "" if it has no fill
	unlocked bool
	// hidesFormula keeps a formula out of the formula bar while its sheet is protected.
	hidesFormula bool
}

type font struct {
	struck bool
	symbol bool   // its letters are Greek
	script string // "subscript" or "superscript"
	ink    string // "" if it is automatic
	tiny   bool
}

func (p palette) readStyles(root *ooxml.Node) []*style {
	formats := map[string]numberFormat{}
	for f := range root.Child("numFmts").All("numFmt") {
		formats[f.Attr("numFmtId")] = parseFormat(f.Attr("formatCode"))
	}
	fonts := slices.Collect(root.Child("fonts").All("font"))
	fills := slices.Collect(root.Child("fills").All("fill"))
	var styles []*style
	for xf := range root.Child("cellXfs").All("xf") {
		id := xf.Attr("numFmtId")
		if _, known := formats[id]; !known {
			formats[id] = parseFormat(builtInFormat(id))
		}
		properties, _ := index(fonts, xf.Attr("fontId"))
		fill, _ := index(fills, xf.Attr("fillId"))
		protection := xf.Child("protection")
		styles = append(styles, &style{formats[id], p.readFont(properties), p.ground(fill), protection.Attr("locked") != "" && !protection.Flag("locked"), protection.Flag("hidden")})
	}
	return styles
}

// readFont reads a style's font or a run's properties, which name a typeface differently.
func (p palette) readFont(n *ooxml.Node) font {
	return font{
		struck: n.On("strike"), symbol: n.Val("name") == "Symbol" || n.Val("rFont") == "Symbol", script: n.Val("vertAlign"),
		ink: p.colour(n.Child("color")), tiny: vanishes(n.Val("sz"), ink.Smallest),
	}
}
