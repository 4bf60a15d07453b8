package xlsx

import (
	"math"
	"strconv"
	"strings"

	"github.com/threadrev/threadrev/sdk"
)

// A value is what formulas get from a cell.
type value struct {
	holds  content
	number float64
	text   string
}

// content is the type of a value.
type content uint8

const (
	nothing content = iota
	number
	text
	logical
	failure
)

var contents = [...]string{number: sdk.HoldsNumber, text: sdk.HoldsText, logical: sdk.HoldsLogical, failure: sdk.HoldsError}

func (w *workbook) value(c *stored) value {
	v, kind := c.Child("v"), c.Attr("t")
	raw := strings.TrimSpace(v.Content())
	switch {
	case c.isText() && (raw != "" || kind == "str" && v != nil || c.Child("is") != nil):
		return value{holds: text, text: w.text(*c).raw()}
	case raw == "":
		return value{}
	case kind == "e":
		return value{holds: failure, text: raw}
	case kind == "b" && (raw == "1" || raw == "true"):
		return value{holds: logical, number: 1}
	case kind == "b":
		return value{holds: logical}
	case kind == "d":
		if serial, ok := serialOf(raw, w.from1904); ok {
			return value{holds: number, number: serial}
		}
	default:
		if n, err := strconv.ParseFloat(raw, 64); err == nil && !math.IsNaN(n-n) {
			return value{holds: number, number: n}
		}
	}
	return value{holds: text, text: raw}
}

// conceals reports whether a cell that has no text would hide one, such as the
// result that a checker works out for it.
func (c *stored) conceals(v value) bool {
	return c.style.font.struck || c.look.hides(c.style.font) ||
		v.holds == text && (c.style.format.hidesText || strings.TrimSpace(v.text) != "") ||
		v.holds == nothing && c.style.format.sectionFor(1).conceals
}

// A dress is what a format tells of a number.
type dress struct {
	unit        string
	decimals    int
	fixed, date bool
}

// dress takes a formula that has no result for a positive number.
func (c *stored) dress(v value) dress {
	if v.holds == nothing {
		v = value{holds: number, number: 1}
	}
	if v.holds != number {
		return dress{}
	}
	s := c.style.format.sectionFor(v.number)
	if s.conceals {
		return dress{}
	}
	d := dress{unit: strings.TrimSpace(s.prefix) + strings.TrimSpace(s.suffix) + c.caption, date: s.date != nil || c.Attr("t") == "d"}
	if s.fixed && s.exponent == 0 {
		d.fixed, d.decimals = true, s.places+s.power()-3*s.thousands
	}
	return d
}
