package xlsx

import (
	"cmp"
	"strconv"

	"github.com/threadrev/threadrev/engine/internal/document/internal/ink"
	"github.com/threadrev/threadrev/engine/internal/document/internal/ooxml"
)

// The size of a cell that has none of its own, and the units that sizes come in.
const (
	usualHeight    = 15.0 // points
	usualWidth     = 9.14 // digits
	pointsPerDigit = 5.25
	emuPerPoint    = 12700
)

// addCovers notes the cells that lie under an opaque rectangle or text box.
func (v *view) addCovers(drawing *ooxml.Node, theme ink.Theme) {
	for anchor := range drawing.All("") {
		shape := anchor.Child("sp")
		if !theme.Fill(shape).Covers || shape.Child("nvSpPr", "cNvPr").Flag("hidden") {
			continue
		}
		// Text fills a row's height, but may be at either side of its column.
		left, right := reach(anchor, "col", "x", v.width, 1.0/3)
		top, bottom := reach(anchor, "row", "y", v.height, 1.0/2)
		if left <= right && top <= bottom {
			v.covers = append(v.covers, area{left, top, right, bottom})
		}
	}
}

// reach returns the first and last of the rows or columns of which a shape covers a share.
func reach(anchor *ooxml.Node, kind, axis string, size func(int) float64, share float64) (first, last int) {
	const longest = 2000 // bounds the work for a shape of any size
	from, to := anchor.Child("from"), anchor.Child("to")
	at := 1 + int(decimal(from.Child(kind).Content()))
	start := decimal(cmp.Or(from.Child(kind+"Off").Content(), anchor.Child("pos").Attr(axis))) / emuPerPoint
	end := start + decimal(anchor.Child("ext").Attr("c"+axis))/emuPerPoint
	if to != nil {
		end = decimal(to.Child(kind+"Off").Content()) / emuPerPoint
		for i := range min(1+int(decimal(to.Child(kind).Content()))-at, longest) {
			end += size(at + i)
		}
	}
	first = at + longest
	for i, edge := at, 0.0; i < at+longest && edge < end; i++ {
		next := edge + size(i)
		if min(end, next)-max(start, edge) >= share*size(i) {
			first, last = min(first, i), i
		}
		edge = next
	}
	return first, last
}

func (v *view) width(number int) float64 {
	if c := v.column(number); !c.hidden {
		return pointsPerDigit * cmp.Or(c.width, v.defaultWidth, usualWidth)
	}
	return 0
}

func (v *view) height(number int) float64 {
	if height, own := v.heights[number]; own {
		return height
	}
	return cmp.Or(v.defaultHeight, usualHeight)
}

// decimal reads a size or an index. One that is missing or out of range is zero.
func decimal(text string) float64 {
	if text == "" {
		return 0 // as in most rows, and an error from strconv is costly
	}
	if n, err := strconv.ParseFloat(text, 64); err == nil && n >= 0 && n < 1e12 {
		return n
	}
	return 0
}
