package notation

import (
	"math"
	"strconv"
	"strings"

	"github.com/threadrev/threadrev/sdk/units"
)

func (l *Lexer) number() {
	rest := l.text[l.pos:]
	if end := units.Stamp(l.text, l.pos); end > l.pos && !strings.Contains(l.text[l.pos:end], "x") {
		l.add(Opaque, l.text[l.pos:end], end-l.pos)
		return
	}
	if hasRadixPrefix(rest) {
		size := run(rest, func(c byte) bool { return isDigit(c) || isLetter(c) || c == '_' })
		if value, err := strconv.ParseUint(rest[:size], 0, 53); err != nil {
			l.add(Opaque, rest[:size], size)
		} else {
			l.add(Number, rest[:size], size)
			l.last(1).Literal = &Literal{Value: float64(value), Step: 1, Unit: units.One(), Radix: true}
		}
		return
	}
	literal, size := mixedNumber(rest)
	if literal == nil {
		literal, size = l.literal(rest)
	}
	if literal == nil {
		l.add(Opaque, rest[:size], size)
		return
	}
	l.add(Number, rest[:size], size)
	l.last(1).Literal = literal
}

// literal reads the number that rest starts with, or nil if it overflows.
func (l *Lexer) literal(rest string) (*Literal, int) {
	plain := run(rest, func(c byte) bool { return isDigit(c) || c == '.' })
	if l.last(1).Is("^") || l.last(1).Is("-") && l.last(2).Is("^") {
		rest = rest[:plain] // in 25^2 * 10^3 the 2 is not a mantissa
	} else if power, size := bareDecade(rest, l.last(1).IsTimes()); size > 0 {
		return &Literal{Value: math.Pow10(power), Step: math.Pow10(power), Unit: units.One()}, size
	}
	style := l.styleOf(rest)
	f, ok := units.SpacedNumber(rest, 0, style)
	if !ok {
		return nil, max(plain, f.End)
	}
	written := rest[:f.End]
	spaced := strings.HasPrefix(written[run(written, isDigit):], " ") && run(written[run(written, isDigit)+1:], isDigit) == 3
	literal := &Literal{Value: f.Value, Step: f.Step, Unit: f.Unit, Comma: style.DecimalComma || strings.Contains(written, ",")}
	literal.Doubtful = spaced && l.last(1).Kind == Word && !strings.Contains(written, "000")
	if !spaced && mayGroupThousands(written) {
		literal.Regrouped = 1000
		if f.Step == 1 {
			literal.Regrouped = 0.001
		}
	}
	if i := strings.Index(written, "10^"); i > 0 {
		power, _ := bareDecade(written[i:], false)
		literal.Decade = math.Pow10(power)
	}
	return literal, f.End
}

// hasRadixPrefix reports whether s opens like 0x1F or 0b101.
func hasRadixPrefix(s string) bool {
	prefixed := strings.HasPrefix(s, "0x") || strings.HasPrefix(s, "0b")
	return prefixed && len(s) > 2 && strings.ContainsRune("0123456789ABCDEFabcdef", rune(s[2]))
}

// mayGroupThousands reports whether a number's mark could be a decimal mark or a separator, as in 1,250 and 4.096.
func mayGroupThousands(written string) bool {
	mark := len(written) - 4
	if mark < 1 || mark > 3 || written[0] == '0' {
		return false
	}
	return !isDigit(written[mark]) && !isLetter(written[mark]) && isDigit(written[mark+1])
}

// styleOf overrides the document's style for a number that can only be 13,8.
func (l *Lexer) styleOf(rest string) units.Style {
	whole := run(rest, isDigit)
	if whole+1 >= len(rest) || rest[whole] != ',' || IsFunction(l.last(2).Text) && l.last(2).Text[0] == 'm' {
		return l.Style
	}
	fraction := run(rest[whole+1:], isDigit)
	return units.Style{DecimalComma: l.Style.DecimalComma || fraction > 0 && (fraction != 3 || rest[0] == '0')}
}

// bareDecade reads 10^6 or 10^{-6}. After a multiplication it also reads 10-6,
// which is what extraction from a PDF leaves of the latter.
func bareDecade(rest string, multiplied bool) (power, size int) {
	exponent, raised := strings.CutPrefix(rest, "10^")
	if !raised {
		if !multiplied || !strings.HasPrefix(rest, "10-") || run(rest[3:], isDigit) > 2 {
			return 0, 0
		}
		exponent = rest[2:]
	}
	inner := strings.TrimLeft(exponent[:min(len(exponent), 8)], "{(")
	opened := min(len(exponent), 8) - len(inner)
	n := run(inner, func(c byte) bool { return c == '-' || c == '+' })
	n += run(inner[n:], isDigit)
	power, err := strconv.Atoi(inner[:n])
	after := inner[n:] + "  "
	closed := after[0] == '}' || after[0] == ')'
	malformed := err != nil || opened > 1 || opened == 1 && !closed
	fractional := after[0] == '.' && isDigit(after[1])
	if malformed || fractional || max(power, -power) > 99 {
		return 0, 0
	}
	return power, len(rest) - len(exponent) + n + 2*opened
}

// run counts the leading bytes of s that satisfy in.
func run(s string, in func(byte) bool) int {
	n := 0
	for n < len(s) && in(s[n]) {
		n++
	}
	return n
}

// mixedNumber reads 1 1/2, 3-5/16" or 1/4", or returns nil.
func mixedNumber(rest string) (*Literal, int) {
	if strings.IndexByte(rest[:min(len(rest), len("12 15/"))], '/') < 0 {
		return nil, 0
	}
	var parts [3]float64
	size := 0
	proper := strings.HasPrefix(rest[run(rest, isDigit):], "/")
	for i, mark := range [...]string{" -", "/", ""} {
		if proper && i == 0 {
			continue
		}
		n := run(rest[size:], isDigit)
		value, err := strconv.Atoi(rest[size : size+min(n, 3)])
		size += n
		marked := mark == "" || size < len(rest) && strings.Contains(mark, rest[size:size+1])
		if err != nil || n > 2 || !marked {
			return nil, 0
		}
		parts[i], size = float64(value), size+min(len(mark), 1)
	}
	whole, above, below := parts[0], parts[1], parts[2]
	fraction, _ := math.Frexp(below)
	onlyInches := proper || strings.Contains(rest[:size], "-")
	inches := strings.HasPrefix(strings.TrimLeft(rest[size:], " "), "in") || strings.HasPrefix(rest[size:], `"`)
	onRuler := fraction == 0.5 && above < below && math.Mod(above, 2) == 1 // halves, quarters, eighths…
	decimalsFollow := strings.HasPrefix(rest[size:], ".") && run(rest[size+1:], isDigit) > 0
	if !onRuler || !inches && (decimalsFollow || onlyInches) {
		return nil, 0
	}
	return &Literal{Value: whole + above/below, Step: 1 / below, Unit: units.One()}, size
}

// HasDigit reports whether text may hold a number, in ordinary or in full-width digits.
func HasDigit(text string) bool {
	for i := range len(text) {
		if c := text[i]; isDigit(c) || c == "０"[0] && "０" <= text[i:] && text[i:] < "：" {
			return true
		}
	}
	return false
}
