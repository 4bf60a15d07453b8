package units

import (
	"strings"
	"unicode/utf8"
)

// Invisible is what Fold makes of a character that prints nothing.
const Invisible rune = 0

// Fold maps look-alike characters to one spelling: every space to ' ', every
// minus to '-', Greek Alpha to 'A', mathematical italics to plain letters.
func Fold(r rune) rune {
	switch r {
	case '\t', '\u00a0', '\u2002', '\u2003', '\u2004', '\u2005', '\u2006', '\u2007', '\u2008', '\u2009', '\u200a', '\u202f', '\u205f':
		return ' '
	case '\u200b', '\u200c', '\u200d', '\u2060', '\u2061', '\u2062', '\u2063', '\ufeff', '\u00ad':
		return Invisible
	case '\u2212', '\u2010', '\u2011':
		return '-'
	case '\u03bc':
		return 'µ'
	case '\u2126':
		return 'Ω'
	case '\u2206':
		return 'Δ'
	case '\u0391', '\u0410':
		return 'A'
	case '\u2164':
		return 'V'
	case '\u212a', '\u039a':
		return 'K'
	case '\u039c':
		return 'M'
	case '\u210e':
		return 'h'
	case 'º', '˚', '∘':
		return '°'
	case '⋅', '∙':
		return '·'
	case '∗':
		return '*'
	case '∕', '⁄':
		return '/'
	}
	if r < 0xff01 {
		return r
	}
	return foldStyled(r)
}

// foldStyled undoes full width and the bold and italic mathematical alphabets.
func foldStyled(r rune) rune {
	switch {
	case r <= 0xff5e:
		return r - 0xff01 + '!'
	case 0x1d400 <= r && r <= 0x1d6a3:
		return rune("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"[(r-0x1d400)%52])
	case 0x1d6a8 <= r && r <= 0x1d7c9:
		if n := (r - 0x1d6a8) % 58; n < 25 {
			return Fold('\u0391' + n)
		} else if 26 <= n && n < 51 {
			return Fold('α' + n - 26)
		}
	case 0x1d7ce <= r && r <= 0x1d7ff:
		return '0' + (r-0x1d7ce)%10
	}
	return r
}

// markup lists the LaTeX and HTML that may be part of a unit.
var markup = [...]struct {
	text  string
	glyph rune
}{
	{`\mu `, 'µ'}, {`\mu`, 'µ'}, {`\Omega`, 'Ω'}, {`\ohm`, 'Ω'}, {`\%`, '%'}, {`\cdot `, '·'}, {`\cdot`, '·'},
	{`^\circ `, '°'}, {`^\circ`, '°'}, {`^{\circ}`, '°'}, {`\degree `, '°'}, {`\degree`, '°'},
	{`\,`, ' '}, {`\;`, ' '}, {`\:`, ' '}, {`\ `, ' '}, {`\space`, ' '},
	{`\text{`, '{'}, {`\mathrm{`, '{'}, {`\textrm{`, '{'},
	{"&mu;", 'µ'}, {"&micro;", 'µ'}, {"&Omega;", 'Ω'}, {"&deg;", '°'}, {"&nbsp;", ' '}, {"&thinsp;", ' '},
}

// glyph returns the folded character at s[i] and the offset after it. It
// returns -1 at the end of s.
func glyph(s string, i int) (r rune, next int) {
	if i >= len(s) {
		return -1, i
	}
	if c := s[i]; c == '\\' || c == '&' || c == '^' {
		for _, m := range &markup {
			if strings.HasPrefix(s[i:], m.text) {
				return m.glyph, i + len(m.text)
			}
		}
	}
	r, size := utf8.DecodeRuneInString(s[i:])
	return Fold(r), i + size
}

// Superscript returns the digit or sign that r raises, or 0.
func Superscript(r rune) byte {
	switch r {
	case '⁰', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹':
		return byte('0' + r - '⁰')
	case '¹':
		return '1'
	case '²':
		return '2'
	case '³':
		return '3'
	case '⁻':
		return '-'
	case '⁺':
		return '+'
	}
	return 0
}

func isDigit(s string, i int) bool { return 0 <= i && i < len(s) && '0' <= s[i] && s[i] <= '9' }

func byteAt(s string, i int) byte {
	if i < 0 || i >= len(s) {
		return 0
	}
	return s[i]
}
