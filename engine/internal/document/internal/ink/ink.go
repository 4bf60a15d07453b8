// Package ink decides whether text can be made out, from its size, its colour and
// the colour behind it. A colour is six hexadecimal digits, as Office writes it.
package ink

import (
	"encoding/hex"
	"fmt"
	"math"
	"strings"
)

// Unknown is the colour of a picture or a pattern, on which any text may show.
const White, Black, Unknown = "FFFFFF", "000000", "?"

// Smallest is the size, in points, below which text is only a smudge.
const Smallest = 2

func channels(colour string) (rgb [3]byte, ok bool) {
	if len(colour) != len(White) {
		return rgb, false
	}
	_, err := hex.Decode(rgb[:], []byte(colour))
	return rgb, err == nil
}

// Blends reports whether text of one colour vanishes on a ground of another.
func Blends(text, ground string) bool {
	const faintest = 16 // the least difference that the eye finds, in any channel
	a, knownA := channels(text)
	b, knownB := channels(ground)
	for i := range a {
		if max(a[i], b[i])-min(a[i], b[i]) > faintest {
			return false
		}
	}
	return knownA && knownB
}

// IsDark reports whether a colour is dark enough to be meant as a ground for white text.
func IsDark(colour string) bool {
	const palest = 170
	c, known := channels(colour)
	return known && 0.3*float64(c[0])+0.59*float64(c[1])+0.11*float64(c[2]) < palest
}

// Tint moves a colour towards white by a share of the way or, if that is
// negative, towards black.
func Tint(colour string, share float64) string {
	return scale(colour, 1-math.Abs(share), max(share, 0))
}

func scale(colour string, gain, lift float64) string {
	c, known := channels(colour)
	if !known {
		return colour
	}
	for i := range c {
		c[i] = byte(min(max(math.Round(float64(c[i])*gain+255*lift), 0), 255))
	}
	return fmt.Sprintf("%X", c)
}

// names are those that CSS, number formats and Word's highlights agree on.
var names = map[string]string{
	"white": White, "black": Black, "red": "FF0000", "blue": "0000FF", "yellow": "FFFF00", "cyan": "00FFFF", "magenta": "FF00FF",
}

// Parse reads a colour's name, or a colour in a form of CSS: #fff, #ffffff or rgb(255, 255, 255).
func Parse(text string) string {
	text = strings.ToLower(strings.ReplaceAll(text, " ", ""))
	var c [3]byte
	if _, err := fmt.Sscanf(strings.Replace(text, "rgba", "rgb", 1), "rgb(%d,%d,%d", &c[0], &c[1], &c[2]); err == nil {
		return fmt.Sprintf("%X", c)
	}
	digits, marked := strings.CutPrefix(text, "#")
	if marked && len(digits) == len(c) {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	if _, known := channels(digits); known {
		return strings.ToUpper(digits)
	}
	if colour, known := names[text]; known {
		return colour
	}
	return Unknown
}
