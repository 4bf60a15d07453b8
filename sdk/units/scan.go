package units

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Scan returns every number in prose, with its unit if one follows. It passes
// over the digits of identifiers, dates, times of day, versions and URLs.
// The words around "4 700" decide whether that is one number or two.
func Scan(text string, style Style) []Figure {
	var figures []Figure
	doubted := -1 // where a figure that is ambiguous would start
	for i := 0; i < len(text); {
		c := text[i]
		switch {
		case c == ':' && strings.HasPrefix(text[i:], "://"), c == 'w' && strings.HasPrefix(text[i:], "www."):
			for i < len(text) && text[i] > ' ' && text[i] != '>' && text[i] != '|' {
				i++
			}
		case isDigit(text, i), c == '.' && isDigit(text, i+1) && !joinsWords(byteAt(text, i-1)):
			previous := -1
			if len(figures) > 0 {
				previous = figures[len(figures)-1].End
			}
			f, ok := figureAt(text, i, previous, style, Number)
			if !ok {
				i = tokenEnd(text, i)
				continue
			}
			f.Ambiguous = i == doubted
			switch whole, reading := regroup(text, i, f.NumberEnd, previous, style); reading {
			case oneNumber:
				whole.Ambiguous = f.Ambiguous
				f = whole
			case eitherWay:
				doubted = f.NumberEnd + 1
			}
			figures, i = append(figures, f), f.End
		default:
			i++
		}
	}
	return figures
}

// figureAt reads the figure at text[i]; the previous one ended at previous.
func figureAt(text string, i, previous int, style Style, number func(string, int, Style) (Figure, bool)) (Figure, bool) {
	if insideName(text, i, previous) || Stamp(text, i) > i {
		return Figure{}, false
	}
	f, ok := number(text, i, style)
	if !ok {
		return f, false
	}
	if f.Unit.Symbol == "" {
		if u, end := unitAfter(text, f); end > f.End {
			f.Unit, f.End = u, end
		} else if u, ok := currencyBefore(text, f); ok {
			f.Unit = u
			if rest := (unitReader{text: text, pos: f.End}); byteAt(text, f.End) == '/' { // "€110/h" has its unit in two parts
				f.Unit = rest.compound(u)
				f.End = rest.pos
			}
		}
	}
	if runsOn(text, f.End) {
		return f, false
	}
	if sign, size := utf8.DecodeLastRuneInString(text[:i]); Fold(sign) == '-' && isSign(text, i-size, previous) {
		f.Value, f.Start = -f.Value, i-size
	}
	return f, true
}

// insideName reports whether the digits at text[i] continue R46, KS-4 or x_{2}.
func insideName(text string, i, previous int) bool {
	before, size := utf8.DecodeLastRuneInString(text[:i])
	switch before {
	case 'x', 'X':
		if i-1 == previous || byteAt(text, i-2) == ' ' && i-2 == previous {
			return false // 2x15 W
		}
	case '_', '^', '#':
		return before != '_' || joinsWords(byteAt(text, i-2)) // else Markdown's _3 V_
	case '{':
		return byteAt(text, i-2) == '_' || byteAt(text, i-2) == '^'
	case '-':
		if i-1 == previous {
			return false
		}
		c := byteAt(text, i-2)
		return joinsWords(c) || c == '^' || c == '{' && byteAt(text, i-3) == '^'
	}
	return size > 0 && (unicode.Is(unicode.Latin, before) || unicode.Is(unicode.Greek, before)) && !endsCommand(text, i)
}

// endsCommand reports whether a LaTeX command ends at i, as in \approx5.
func endsCommand(text string, i int) bool {
	for n := 0; n < 10 && isLetter(byteAt(text, i-1)); n++ {
		i--
	}
	return byteAt(text, i-1) == '\\'
}

// Stamp returns the end of the date, time of day or version that starts at
// text[i], or i if none does.
func Stamp(text string, i int) int {
	a := digitRun(text, i)
	mark := byteAt(text, i+a)
	b := digitRun(text, i+a+1)
	end := i + a + 1 + b
	c := 0
	if byteAt(text, end) == mark {
		c = digitRun(text, end+1)
	}
	switch {
	case a == 0 || b == 0:
		return i
	case mark == ':' && a <= 2 && b == 2,
		mark == '.' && c > 0 && (b != 3 || c != 3),
		(mark == '-' || mark == '/') && c > 0 && isDate(text[i:i+a], text[end-b:end], text[end+1:end+1+c]):
		return tokenEnd(text, i)
	}
	return i
}

// isDate reports whether three runs of digits are those of 2024-03-15 or of 15/3/2024.
func isDate(first, middle, last string) bool {
	if len(first) == 4 && (first[0] == '1' || first[0] == '2') {
		return len(middle) == 2 && len(last) == 2 && middle <= "12"
	}
	year := len(last) == 4 && (last[:2] == "19" || last[:2] == "20")
	return year && len(first) <= 2 && len(middle) <= 2
}

func unitAfter(text string, f Figure) (Unit, int) {
	r := unitReader{text: text, pos: f.End}
	spaced := r.skipSpace()
	if !spaced && byteAt(text, r.pos) == '-' {
		r.pos, spaced = r.pos+1, true // a 470-ohm resistor
	}
	u, ok := r.factor()
	if !ok || joinsWords(byteAt(text, r.pos)) && !isTimes(text, r.pos) && text[r.pos] != '_' {
		return u, f.End
	}
	word, wordEnd := r.last, r.pos
	if word == "K" && !spaced && !strings.HasPrefix(text[r.pos:], "/W") {
		return Unit{Symbol: "k", Scale: 1e3}, r.pos
	}
	if word == "k" || word == "M" || word == "kilo" {
		rest := r
		rest.skipSpace()
		if ohm, ok := rest.factor(); ok && ohm.Symbol == "Ω" {
			u, _ = prefixed(rune(word[0]), ohm)
			return u, rest.pos
		}
	}
	u = r.compound(u)
	alone := r.pos == wordEnd && u.Dimension == dimensionOf(word)
	lettered := len(word) == 1 && f.End-f.Start == 1
	if alone && isEnglish(word) && (spaced || lettered) {
		return u, f.End // "680 in the doc", "3 a day", "figure 3a"
	}
	if byteAt(text, r.pos) == '\'' && isLetter(byteAt(text, r.pos+1)) {
		return u, f.End
	}
	return u, r.pos
}

func dimensionOf(word string) Dimension {
	u, _ := Lookup(word)
	return u.Dimension
}

// isEnglish reports whether a unit's spelling is likelier to be a word or a label.
func isEnglish(word string) bool {
	switch word {
	case "a", "in", "In", "IN", "b", "d", "f", "j", "Ma", "ma", "pa", "mi", "cc", "thou", "US":
		return true
	}
	return false
}

func currencyBefore(text string, f Figure) (Unit, bool) {
	sign, _ := utf8.DecodeLastRuneInString(text[:f.Start])
	if sign == '€' || sign == '£' || sign == '$' && IsDollar(text, f.Start-1) {
		return customary(string(sign))
	}
	return Unit{}, false
}

// IsDollar reports whether the $ at text[i] is money rather than the edge of an
// equation. An equation's closing $ follows no space and precedes no digit, and
// no equation opens with the slash of $/kWh.
func IsDollar(text string, i int) bool {
	if byteAt(text, i-1) == '\\' || byteAt(text, i+1) == '/' {
		return true
	}
	if !isDigit(text, i+1) || byteAt(text, i-1) == '$' {
		return false
	}
	const reach = 400
	rest := text[i+1 : min(len(text), i+reach)]
	n := strings.IndexAny(rest, "$\n")
	if n < 0 || rest[n] == '\n' {
		return true // nothing closes an equation
	}
	return rest[n-1] == ' ' || rest[n-1] == '(' || isDigit(rest, n+1)
}

// runsOn reports whether a figure that ends at i is only the start of 16s6p or 2nd.
func runsOn(text string, i int) bool {
	c := byteAt(text, i)
	if c == '_' {
		return joinsWords(byteAt(text, i+1))
	}
	return isLetter(c) && !isTimes(text, i) || isDigit(text, i)
}

func isTimes(text string, i int) bool {
	hex := i > 0 && text[i-1] == '0' && !isDigit(text, i-2) && byteAt(text, i-2) != '.'
	return text[i]|0x20 == 'x' && !isLetter(byteAt(text, i+1)) && !hex
}

// isSign reports whether the hyphen at text[i] is a minus rather than a range.
func isSign(text string, i, previous int) bool {
	if i == previous || i == previous+1 && byteAt(text, previous) == ' ' {
		return false
	}
	c := byteAt(text, i-1)
	return !joinsWords(c) && c != ')' && c != '-'
}

func tokenEnd(text string, i int) int {
	for i++; i < len(text); i++ {
		c := text[i]
		separates := c == '.' || c == '-' || c == ':' || c == '/'
		if !joinsWords(c) && (!separates || !isDigit(text, i+1)) {
			break
		}
	}
	return i
}

func isLetter(c byte) bool   { return 'a' <= c|0x20 && c|0x20 <= 'z' }
func joinsWords(c byte) bool { return isLetter(c) || '0' <= c && c <= '9' || c == '_' }
