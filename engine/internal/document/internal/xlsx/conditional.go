package xlsx

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/document/internal/ink"
	"github.com/threadrev/threadrev/engine/internal/document/internal/ooxml"
)

// An overlay is what a conditional format lays over a cell's own style.
type overlay struct {
	ink, ground string
	format      numberFormat
}

// A rule is a conditional format on one area.
type rule struct {
	area
	overlay
	priority int
	// applies is nil if only calculating a formula would tell.
	applies func(value float64, isNumber bool) bool
}

func (p palette) overlay(dxf *ooxml.Node) overlay {
	// Unlike a style, it keeps a solid fill's colour in bgColor.
	return overlay{p.colour(dxf.Child("font", "color")), p.colour(dxf.Child("fill", "patternFill", "bgColor")), parseFormat(dxf.Child("numFmt").Attr("formatCode"))}
}

// rules returns a sheet's conditional formats, the strongest first. They follow
// the rows in its XML, and are needed before them.
func (w *workbook) rules(ctx context.Context, xml string) (rules []rule) {
	const rowsEnd = "sheetData>"
	end := strings.LastIndex(xml, rowsEnd)
	if end < 0 || !strings.Contains(xml[end:], "cfRule") {
		return nil
	}
	root, _ := ooxml.Walk(ctx, "<worksheet>"+xml[end+len(rowsEnd):], 0, nil) // reading the rows will report any damage
	holds(root, func(n *ooxml.Node) bool {
		for cf := range n.All("cfRule") {
			r := w.rule(cf)
			for ref := range strings.FieldsSeq(n.Attr("sqref") + " " + n.Child("sqref").Content()) {
				if a, ok := parseArea(ref); ok {
					r.area = a
					rules = append(rules, r)
				}
			}
		}
		return false
	})
	slices.SortStableFunc(rules, func(a, b rule) int { return a.priority - b.priority })
	return rules
}

var relations = map[string]string{"lessThan": "<", "lessThanOrEqual": "<=", "equal": "=", "notEqual": "<>", "greaterThanOrEqual": ">=", "greaterThan": ">"}

func (w *workbook) rule(cf *ooxml.Node) (r rule) {
	r.priority, _ = strconv.Atoi(cf.Attr("priority")) // without one, the order in the file holds
	if r.overlay, _ = index(w.overlays, cf.Attr("dxfId")); cf.Child("dxf") != nil {
		r.overlay = w.palette.overlay(cf.Child("dxf"))
	}
	var bounds []float64
	for formula := range cf.All("formula") {
		if bound, err := strconv.ParseFloat(formula.Content(), 64); err == nil {
			bounds = append(bounds, bound)
		}
	}
	switch kind, operator, formula := cf.Attr("type"), cf.Attr("operator"), cf.Child("formula").Content(); {
	case kind == "colorScale" || kind == "dataBar":
		r.ground, r.applies = ink.Unknown, func(_ float64, isNumber bool) bool { return isNumber }
	case kind == "expression" && (formula == "1" || strings.EqualFold(strings.TrimSuffix(formula, "()"), "true")):
		r.applies = func(float64, bool) bool { return true }
	case kind == "cellIs" && len(bounds) == 1 && relations[operator] != "":
		r.applies = func(v float64, isNumber bool) bool {
			return isNumber && condition{relations[operator], bounds[0]}.holds(v)
		}
	case kind == "cellIs" && len(bounds) == 2:
		r.applies = func(v float64, isNumber bool) bool {
			return isNumber && (slices.Min(bounds) <= v && v <= slices.Max(bounds)) == (operator != "notBetween")
		}
	}
	return r
}

// overlayOf combines the rules that apply to a cell. One that cannot be worked out
// counts only if it has a dark fill, which is why such a cell's text would be white.
func overlayOf(rules []rule, c *stored) (o overlay) {
	for _, r := range rules {
		switch {
		case !r.holds(c.at):
		case r.applies == nil && ink.IsDark(r.ground):
			o.ground = cmp.Or(o.ground, ink.Unknown)
		case r.applies != nil && r.applies(c.number, c.holds == number):
			if o.ink, o.ground = cmp.Or(o.ink, r.ink), cmp.Or(o.ground, r.ground); o.format.sections == nil {
				o.format = r.format
			}
		}
	}
	return o
}
