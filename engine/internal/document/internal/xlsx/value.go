package xlsx

import (
	"fmt"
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

// readValue fills in what a cell holds.
func (w *workbook) readValue(c *stored) error {
	v, inline := c.Child("v"), c.Child("is")
	raw := strings.TrimSpace(v.Content())
	switch {
	case c.kind == "s" && v.Content() != "":
		var known bool
		if c.words, known = index(w.strings, raw); !known {
			return fmt.Errorf("the text of cell %s is missing", c.at)
		}
	case c.isText() && inline != nil:
		c.words = w.palette.readRichText(inline)
	case c.isText() && c.kind != "s" && v != nil:
		c.words = richText{runs: []run{{text: unescape(v.Text)}}}
	default:
		c.value = parseValue(c.kind, raw, w.from1904)
		return nil
	}
	c.value = value{holds: text, text: c.words.raw()}
	return nil
}

func parseValue(kind, raw string, from1904 bool) value {
	switch {
	case raw == "":
		return value{}
	case kind == "e":
		return value{holds: failure, text: raw}
	case kind == "b" && (raw == "1" || raw == "true"):
		return value{holds: logical, number: 1}
	case kind == "b":
		return value{holds: logical}
	case kind == "d":
		if serial, ok := serialOf(raw, from1904); ok {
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
func (c *stored) conceals() bool {
	switch {
	case c.style.font.struck || c.look.hides(c.style.font):
		return true
	case c.holds == text:
		return c.style.format.hidesText || strings.TrimSpace(c.text) != ""
	}
	return c.holds == nothing && c.style.format.sectionFor(1).conceals
}

// A display is what a number format says about a number.
type display struct {
	unit        string
	decimals    int
	fixed, date bool
}

// display returns the cell's display. A formula that has no result is taken to give a positive number.
func (c *stored) display() display {
	v := c.value
	if v.holds == nothing {
		v = value{holds: number, number: 1}
	}
	if v.holds != number {
		return display{}
	}
	s := c.style.format.sectionFor(v.number)
	if s.conceals {
		return display{}
	}
	d := display{unit: strings.TrimSpace(s.prefix) + strings.TrimSpace(s.suffix) + c.caption, date: s.date != nil || c.kind == "d"}
	if s.fixed && s.exponent == 0 {
		d.fixed, d.decimals = true, s.storedPlaces()
	}
	return d
}
