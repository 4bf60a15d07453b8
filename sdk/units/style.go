package units

import "strings"

// A Style is how one document writes its numbers.
type Style struct {
	DecimalComma bool // 4,096 is a little over four, and 4.096 is over four thousand
}

// DetectStyle decides the style of a document from all of its text. Only
// unambiguous numbers vote: 13,8 and 0,125 for the comma, 13.8 for the point.
func DetectStyle(texts ...string) Style {
	style, _ := DecimalMark(texts...)
	return style
}

// DecimalMark is DetectStyle, and also reports whether the numbers decided it.
func DecimalMark(texts ...string) (style Style, shown bool) {
	lead := 0
	for _, text := range texts {
		for i := 0; i < len(text); i++ {
			if isDigit(text, i) {
				var v int
				v, i = vote(text, i)
				lead += v
			}
		}
	}
	return Style{DecimalComma: lead > 0}, lead != 0
}

// vote reads the run of digits and marks at text[i]. It returns 1 if that shows
// a decimal comma, -1 for a decimal point and 0 if it could be either, or a list.
func vote(text string, i int) (v, end int) {
	whole := digitRun(text, i)
	end = i + whole
	var mark byte
	marks, mixed, fraction := 0, false, 0
	for {
		c, from := byteAt(text, end), end+1
		if c == '{' && byteAt(text, end+1) == ',' && byteAt(text, end+2) == '}' {
			c, from = ',', end+3
		}
		if c != ',' && c != '.' || !isDigit(text, from) {
			break
		}
		mixed = marks > 0 && c != mark && fraction == 3
		mark, fraction = c, digitRun(text, from)
		marks, end = marks+1, from+fraction
	}
	before := byteAt(text, i-1)
	switch {
	case marks == 0, marks > 1 && !mixed, 'a' <= before|0x20 && before|0x20 <= 'z':
		return 0, end
	case !mixed && fraction == 3 && whole <= 3 && text[i] != '0':
		return 0, end
	case mark == '.':
		return -1, end
	case strings.IndexByte("([{", before) >= 0 && strings.IndexByte(")]}", byteAt(text, end)) >= 0:
		return 0, end // a pair such as (3,4)
	case followsListNoun(text, i):
		return 0, end
	}
	return 1, end
}

// followsListNoun spots "pins 3,4" and the like.
func followsListNoun(text string, i int) bool {
	for _, noun := range [...]string{"ins ", "ages ", "teps ", "ows ", "tems ", "ines ", "ures ", "ells ", "nels "} {
		if i >= len(noun) && text[i-len(noun):i] == noun {
			return true
		}
	}
	return false
}
