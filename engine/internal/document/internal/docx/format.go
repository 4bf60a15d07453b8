package docx

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/document/internal/ink"
	"github.com/threadrev/threadrev/engine/internal/document/internal/ooxml"
)

// A flag is a property that a style may set either way or leave alone.
type flag uint8

const (
	unset flag = iota
	off
	on
)

// A runStyle is what one level of formatting says about a run. Zero says nothing.
type runStyle struct {
	bold, strike, doubleStrike, vanish, outline flag
	script, font, colour, shading, highlight    string
	size                                        float64 // in points
}

// with returns s as the properties in an rPr override it.
func (s runStyle) with(properties *ooxml.Node) runStyle {
	for p := range properties.All("") {
		state := off
		if p.On() {
			state = on
		}
		switch p.Name {
		case "b":
			s.bold = state
		case "strike":
			s.strike = state
		case "dstrike":
			s.doubleStrike = state
		case "vanish":
			s.vanish = state
		case "outline":
			s.outline = state
		case "textOutline":
			if s.outline = on; unpainted(p) {
				s.outline = off
			}
		case "textFill":
			if unpainted(p) {
				s.colour = noInk
			}
		case "sz":
			s.size = number(p.Val()) / 2
		case "vertAlign":
			s.script = p.Val()
		case "position":
			s.script = cmp.Or(raisedAs(p.Val()), s.script)
		case "rFonts":
			s.font = cmp.Or(p.Attr("asciiTheme"), p.Attr("ascii"), s.font)
		case "color":
			s.colour = strings.ToUpper(p.Val())
		case "shd":
			s.shading = shading(p)
		case "highlight":
			s.highlight = p.Val()
		}
	}
	return s
}

// raisedAs returns the script that text looks like if it is moved up or down by
// some half-points. Less than three points only sets a symbol level with its line.
func raisedAs(halfPoints string) string {
	switch n, _ := strconv.Atoi(halfPoints); {
	case n >= 6:
		return "superscript"
	case n <= -6:
		return "subscript"
	}
	return ""
}

// A runFormat is how a run looks, with all its styles applied.
type runFormat struct {
	script       string
	bold, symbol bool
	struck       bool
	hidden       bool
	illegible    bool // it is too small, is covered or has the colour of its ground
	size         float64
}

var scripts = map[string]string{"subscript": "_{", "superscript": "^{"}

// format combines a run's properties with its styles, as ECMA-376 says in 17.7.3.
func (f *flow) format(properties *ooxml.Node) runFormat {
	var (
		direct    = runStyle{}.with(properties)
		character = f.styles.run(f.styles.orStandard(properties.Val("rStyle"), "character"))
		paragraph = f.style.runs
		table     = f.setting.table
		defaults  = f.styles.defaults
	)
	format := runFormat{
		script: scripts[cmp.Or(direct.script, character.script, paragraph.script, table.script, defaults.script)],
		symbol: cmp.Or(direct.font, character.font, paragraph.font, table.font, defaults.font) == "Symbol",
		bold:   toggle(direct.bold, character.bold, paragraph.bold, table.bold, defaults.bold),
		hidden: toggle(direct.vanish, character.vanish, paragraph.vanish, table.vanish, defaults.vanish),
		struck: toggle(direct.strike, character.strike, paragraph.strike, table.strike, defaults.strike) ||
			cmp.Or(direct.doubleStrike, character.doubleStrike, paragraph.doubleStrike, table.doubleStrike, defaults.doubleStrike) == on,
	}
	const unsized = 10 // points
	format.size = cmp.Or(direct.size, character.size, paragraph.size, table.size, defaults.size, unsized)
	colour, ground := f.ink, cmp.Or(direct.shading, character.shading, paragraph.shading, table.shading, f.style.shading)
	if ground == "" && f.overlap.ground != "" && !f.shaded {
		colour, ground = ink.Black, f.overlap.ground // automatic text takes no notice of a shape behind it
	}
	covered, outlined := f.covered || f.overlap.covered, cmp.Or(direct.outline, character.outline, paragraph.outline) == on
	format.illegible = covered || format.size < ink.Smallest || !outlined && blendsIn(
		cmp.Or(direct.colour, character.colour, paragraph.colour, table.colour, defaults.colour, colour),
		cmp.Or(direct.highlight, character.highlight, paragraph.highlight), cmp.Or(ground, f.ground))
	return format
}

// toggle combines a property that each style inverts and that a run can set outright.
func toggle(direct, character, paragraph, table, defaults flag) bool {
	if direct != unset {
		return direct == on
	}
	return defaults == on || (character == on) != (paragraph == on) != (table == on)
}
