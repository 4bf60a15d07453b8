package units

import (
	"errors"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Parse reads a unit such as "uF", `k\Omega`, "microfarads", "kg/m³", "N·m" or "req/s".
// Both "" and "-" are dimensionless.
func Parse(s string) (Unit, error) {
	s = strings.TrimSpace(s)
	if s == "" || s == "-" || s == "1" {
		return One(), nil
	}
	r := unitReader{text: s, whole: true}
	u, ok := One(), true
	if strings.HasPrefix(s, "1/") || s[0] == '/' {
		u.Symbol, r.pos = "1", strings.IndexByte(s, '/')
	} else if things, period, _ := strings.Cut(s, "/"); isRate(things, period) {
		u.Symbol, r.pos = things, len(things)
	} else {
		u, ok = r.factor()
	}
	if ok {
		u = r.compound(u)
	}
	if !ok || strings.Trim(s[r.pos:], "} ") != "" {
		return Unit{}, errors.New("unknown unit " + strconv.Quote(s))
	}
	return u, nil
}

// isRate reports whether a word that is no unit counts things in a period, as in "req/s".
func isRate(things, period string) bool {
	if len(things) < 3 || period == "" || strings.Trim(things, "abcdefghijklmnopqrstuvwxyz") != "" {
		return false
	}
	_, known := Lookup(things)
	u, _ := Lookup(period)
	return !known && u.Dimension == Dimension{time: 1}
}

// A unitReader reads a product of units.
type unitReader struct {
	text   string
	pos    int
	braces int    // opened by \text{ and not yet closed
	whole  bool   // all of text is a unit, so a space multiplies
	last   string // the word that factor last read
}

// compound extends u by as many factors as follow it.
func (r *unitReader) compound(u Unit) Unit {
	for range maxFactors {
		saved := *r
		divide, ok := r.joiner()
		var next Unit
		if ok {
			next, ok = r.term()
		}
		if !ok || !r.whole && !divide && isEnglish(r.last) {
			*r = saved
			break
		}
		if watt, _ := metric("W"); divide && u.Symbol == "C" && next.Dimension == watt.Dimension {
			u, _ = customary("celsius") // a coulomb per watt measures nothing
		}
		if divide {
			u = u.Per(next)
		} else {
			u = u.Times(next)
		}
	}
	return u
}

const maxFactors = 6

// term reads a factor, or a bracketed product as in W/(m·K).
func (r *unitReader) term() (Unit, bool) {
	if byteAt(r.text, r.pos) != '(' {
		return r.factor()
	}
	r.pos++
	u, ok := r.factor()
	if !ok {
		return u, false
	}
	u = r.compound(u)
	u.Symbol = "(" + u.Symbol + ")"
	r.pos++
	return u, byteAt(r.text, r.pos-1) == ')'
}

func (r *unitReader) joiner() (divide, ok bool) {
	if strings.HasPrefix(r.text[r.pos:], " per ") {
		r.pos += len(" per ")
		return true, true
	}
	spaced := r.whole && r.skipSpace()
	c, next := glyph(r.text, r.pos)
	loose := c == '*' || c == '-' || c == '.' // in running text, these mean other things
	if joins := c == '/' || c == '·' || loose && r.whole; !joins {
		return false, spaced
	}
	if r.pos = next; r.whole {
		r.skipSpace()
	}
	return c == '/', true
}

func (r *unitReader) skipSpace() (skipped bool) {
	for {
		c, next := glyph(r.text, r.pos)
		if c != ' ' && c != Invisible && (c != '~' || byteAt(r.text, next) != '\\') {
			return skipped
		}
		r.pos, skipped = next, true
	}
}

// factor reads one word and its exponent.
func (r *unitReader) factor() (Unit, bool) {
	r.last = r.word()
	u, ok := Lookup(r.last)
	if !ok {
		return u, false
	}
	if u.Symbol == "°" {
		u = r.temperatureScale(u)
	}
	if power, end := exponent(r.text, r.pos); end > r.pos && power != 0 && -9 <= power && power <= 9 {
		r.pos = end
		return u.Pow(int8(power)), true
	}
	if c := byteAt(r.text, r.pos); '2' <= c && c <= '4' && !isDigit(r.text, r.pos+1) && takesFlatPower(u) {
		r.pos++
		return u.Pow(int8(c - '0')), true
	}
	return u, true
}

// takesFlatPower reports whether a digit after u is a power, as in m2 and m/s2.
func takesFlatPower(u Unit) bool { return u.Dimension == Dimension{length: 1} || u.Symbol == "s" }

// temperatureScale completes "degrees C" and "° F".
func (r *unitReader) temperatureScale(degree Unit) Unit {
	saved := *r
	r.skipSpace()
	word := r.word()
	if word == "C" || word == "F" {
		word = "°" + word
	}
	if u, ok := Lookup(word); ok && u.Offset != 0 {
		return u
	}
	*r = saved
	return degree
}

// isUnitSign reports whether c is a unit by itself. In running text, a $ may close an equation.
func (r *unitReader) isUnitSign(c rune) bool {
	if c == '$' {
		return r.whole
	}
	return c == '%' || c == '€' || c == '£'
}

func (r *unitReader) word() string {
	var buf [longestWord + utf8.UTFMax]byte
	word := buf[:0]
	for len(word) <= longestWord {
		c, next := glyph(r.text, r.pos)
		switch {
		case c == '{' && r.braces < maxFactors:
			r.braces++
		case c == '}' && r.braces > 0:
			r.braces--
		case c == Invisible, c == ' ' && r.braces > 0 && len(word) == 0:
		case len(word) == 0 && r.isUnitSign(c):
			r.pos = next
			return string(c)
		case len(word) == 0 && (c == '℃' || c == '℉'):
			r.pos = next
			if c == '℃' {
				return "°C"
			}
			return "°F"
		case unicode.IsLetter(c), c == '°' && len(word) == 0:
			word = utf8.AppendRune(word, c)
		default:
			return string(word)
		}
		r.pos = next
	}
	return ""
}

// exponent reads ², ⁻¹, ^2 or ^{-1} at s[i]. If there is none, end is i.
func exponent(s string, i int) (power, end int) {
	var buf [4]byte
	digits, end := buf[:0], i
	if byteAt(s, i) != '^' {
		for len(digits) < len(buf) {
			c, next := glyph(s, end)
			if Superscript(c) == 0 {
				break
			}
			digits, end = append(digits, Superscript(c)), next
		}
	} else {
		end++
		open := byteAt(s, end)
		if open == '{' || open == '(' {
			end++
		}
		if c, next := glyph(s, end); c == '-' || c == '–' {
			digits, end = append(digits, '-'), next
		}
		for ; isDigit(s, end) && len(digits) < len(buf); end++ {
			digits = append(digits, s[end])
		}
		if c := byteAt(s, end); open == '{' && c == '}' || open == '(' && c == ')' {
			end++
		} else if unclosed := open == '{' || open == '('; unclosed || isDigit(s, end) || c == '.' && isDigit(s, end+1) {
			return 0, i
		}
	}
	if len(digits) == 0 {
		return 0, i
	}
	power, err := strconv.Atoi(string(digits))
	if err != nil {
		return 0, i
	}
	return power, end
}

// Times returns the product of two units. Offsets drop out: in °C/W a degree is a difference.
func (u Unit) Times(v Unit) Unit {
	return Unit{u.Symbol + "·" + v.Symbol, u.Scale * v.Scale, 0, u.Dimension.Mul(v.Dimension)}
}

// Per returns the quotient of two units.
func (u Unit) Per(v Unit) Unit {
	return Unit{u.Symbol + "/" + v.Symbol, u.Scale / v.Scale, 0, u.Dimension.Div(v.Dimension)}
}

// Pow returns a whole power of u.
func (u Unit) Pow(n int8) Unit {
	raised := "^" + strconv.Itoa(int(n))
	switch n {
	case 2:
		raised = "²"
	case 3:
		raised = "³"
	case 4:
		raised = "⁴"
	}
	return Unit{u.Symbol + raised, math.Pow(u.Scale, float64(n)), 0, u.Dimension.Pow(n)}
}
