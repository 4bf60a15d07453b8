package equation

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/threadrev/threadrev/sdk/units"
)

// number reads a number with its unit, which runs to the next space.
func (p *parser) number(sign float64) amount {
	start, end := p.pos, p.pos
	for end < len(p.text) && (isDigit(p.text[end]) || p.text[end] == '.') {
		end++
	}
	if rest := strings.TrimLeft(p.text[min(end+1, len(p.text)):], "+-"); end < len(p.text) && p.text[end]|0x20 == 'e' && rest != "" && isDigit(rest[0]) {
		end = len(p.text) - len(strings.TrimLeft(rest, "0123456789"))
	}
	value, err := strconv.ParseFloat(p.text[start:end], 64)
	switch rest := p.text[end:]; {
	case err != nil:
		return p.fail(start, end, "“"+p.text[start:end]+"” is not a number")
	case len(rest) > 1 && rest[0] == ',' && isDigit(rest[1]):
		return p.fail(start, end+2, "a number has a decimal point and no commas, and a comma between values has a space after it")
	}
	p.pos = end
	from := len(p.text) - len(strings.TrimLeft(p.text[end:], " "))
	symbol := unitAt(p.text, from)
	if symbol == "" {
		return amountIn(sign*value, units.One())
	}
	p.pos = from + len(symbol)
	u, err := units.Parse(symbol)
	if _, isValue := p.values[symbol]; isValue && err == nil {
		return p.fail(start, p.pos, "“"+symbol+"” could be the unit or the value of that name. Write * to multiply or, for the unit, use a constant such as one = \"1 "+symbol+"\"")
	} else if err != nil {
		return p.fail(from, p.pos, "“"+symbol+"” is not a unit. Write * to multiply, and leave a space between a unit and the operator after it")
	}
	return amountIn(sign*value, u)
}

// unitAt returns what is written as a unit at text[i], or "".
func unitAt(text string, i int) string {
	if first, _ := utf8.DecodeRuneInString(text[i:]); !unicode.IsLetter(first) && !strings.ContainsRune("°%$€£", first) {
		return ""
	}
	open := 0
	for j, r := range text[i:] {
		switch r {
		case '(':
			open++
		case ')':
			open--
		}
		if unicode.IsSpace(r) || r == ',' || open < 0 {
			return text[i : i+j]
		}
	}
	return text[i:]
}
