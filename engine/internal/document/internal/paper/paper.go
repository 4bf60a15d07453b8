// Package paper tells a picture of writing, which may hold a calculation, from a
// photo, a logo or a signature, which does not.
package paper

import (
	"image"
	"regexp"
	"strings"
)

// A Look is what the pixels of a picture suggest that it is.
type Look uint8

// The looks. What cannot be seen or told is taken for writing.
const (
	Writing  Look = iota
	Coloured      // marks in colour on a plain ground: a logo, or blue ink
	Blank         // white within its margins, but for a watermark
	Photo
)

// MayBeEquation reports whether a strip of this look and a width in points may be
// an equation. A short one in colour is a logo, unless the words before announce it.
func (l Look) MayBeEquation(width float64, before string) bool {
	const widestLogo = 220
	return l == Writing || l == Blank || width > widestLogo || strings.HasSuffix(strings.TrimSpace(before), ":")
}

// IsStrip reports whether a size in points is that of a line or a few of text.
func IsStrip(width, height, narrowest float64) bool {
	const tallest = 72
	return 0 < height && height <= tallest && width >= narrowest*height
}

var (
	signing = regexp.MustCompile(`(?i)\b(logo(type)?|signature|signed|sincerely|regards|yours \w+)\b|` +
		`\b(approved|checked|prepared|reviewed|verified|authori[sz]ed)( by\b|:)`)
	working = regexp.MustCompile(`(?i)\b(scan(s|ned)?|calc(ulation)?s?|workings?|hand-?written)\b`)
)

// IsSignatureLabel reports whether words beside a picture say that it is a signature or a logo.
func IsSignatureLabel(words string) bool {
	const longest = 80 // of a label, as against a sentence
	return len(words) <= longest && signing.MatchString(words)
}

// MentionsCalculation reports whether a caption says that its picture is of a calculation.
func MentionsCalculation(caption string) bool { return working.MatchString(caption) }

// IntroducesCalculation reports whether the words before a picture lead up to a calculation.
func IntroducesCalculation(words string) bool {
	words = strings.TrimSpace(words)
	return strings.HasSuffix(words, ":") && MentionsCalculation(words[max(0, len(words)-60):])
}

type colour struct{ r, g, b int }

func (c colour) light() int { return (3*c.r + 6*c.g + c.b) / 10 }

// tint measures how far c differs from o in anything but lightness.
func (c colour) tint(o colour) int {
	r, g, b := c.r-o.r, c.g-o.g, c.b-o.b
	return max(r, g, b) - min(r, g, b)
}

// Judge returns the look of a picture on white paper.
func Judge(picture image.Image) Look {
	const (
		palest, white = 100, 215 // the strongest tint and the dimmest light of paper
		faintest      = 24       // mark, in levels of light
		tinted        = 48
	)
	samples := sample(picture)
	if len(samples) == 0 {
		return Writing
	}
	ground := median(samples)
	var marks, colours, strokes, boldest int
	inStroke := false
	for _, c := range samples {
		contrast, coloured := max(ground.light()-c.light(), c.light()-ground.light()), c.tint(ground) > tinted
		marked := coloured || contrast > faintest
		marks, colours, strokes = marks+count(marked), colours+count(coloured), strokes+count(marked && !inStroke)
		inStroke, boldest = marked, max(boldest, contrast)
	}
	// The marks of a watermark are faint and broad, and those of a pencil faint and thin.
	watermark := boldest < 3*faintest && marks > 4*strokes
	switch {
	case ground.tint(colour{}) > palest || 4*colours > len(samples):
		return Photo
	case ground.light() >= white && (5000*marks <= len(samples) || watermark):
		return Blank
	case 2*colours > marks:
		return Coloured
	}
	return Writing
}

// sample returns evenly spread pixels, leaving out the margins, where a letterhead
// or the desk under a sheet shows.
func sample(picture image.Image) []colour {
	const most = 400 // each way
	all := picture.Bounds()
	margin := all.Size().Div(10)
	inner := image.Rectangle{all.Min.Add(margin), all.Max.Sub(margin)}
	var samples []colour
	for y := inner.Min.Y; y < inner.Max.Y; y += 1 + inner.Dy()/most {
		for x := inner.Min.X; x < inner.Max.X; x += 1 + inner.Dx()/most {
			r, g, b, a := picture.At(x, y).RGBA()
			through := 0xFFFF - a
			samples = append(samples, colour{int((r + through) >> 8), int((g + through) >> 8), int((b + through) >> 8)})
		}
	}
	return samples
}

// median returns the sample of middle lightness, which on a sheet is its paper.
func median(samples []colour) colour {
	var histogram [256]int
	var example [256]colour
	for _, c := range samples {
		histogram[c.light()]++
		example[c.light()] = c
	}
	light := 0
	for below := histogram[0]; 2*below <= len(samples); below += histogram[light] {
		light++
	}
	return example[light]
}

func count(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
