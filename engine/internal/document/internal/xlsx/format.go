package xlsx

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A numberFormat is a format code (ECMA-376 Part 1, 18.8.31), reduced to what
// bears on a cell's meaning. The zero value is General.
type numberFormat struct {
	sections  []section
	hidesText bool
	textInk   string
}

// A section is the part of a format for some numbers, such as the negative ones.
type section struct {
	when     condition
	conceals bool // it shows words or nothing in place of the number
	date     dateFormat
	ink      string // that overrides the font's

	prefix, suffix string
	percent        bool
	thousands      int // how many times it divides by 1000

	fixed            bool // it rounds to a number of places, as General does not
	whole, decimals  int  // the digits that it always writes before and after the point
	places           int  // the most that it writes after the point
	exponent, period int  // the exponent's digits, and what it is a multiple of
}

type condition struct {
	relation string // "" for every number
	bound    float64
}

func (c condition) holds(v float64) bool {
	switch {
	case c.relation == "":
		return true
	case v < c.bound:
		return strings.Contains(c.relation, "<")
	case v > c.bound:
		return strings.Contains(c.relation, ">")
	}
	return v == c.bound && strings.Contains(c.relation, "=")
}

// general is the section of a number that has no format.
var general section

func (f *numberFormat) sectionFor(v float64) *section {
	for i := range f.sections {
		switch s := &f.sections[i]; {
		case !s.when.holds(v):
		case v != 0 || !s.conceals || s.prefix == "":
			return s
		// A dash or a word for zero tells the number as well as a digit would.
		case f.sections[0].conceals:
			return &general
		default:
			return &f.sections[0]
		}
	}
	return &general
}

var (
	formatToken = regexp.MustCompile(`(?s)"[^"]*"?|[\\_*].|\[[^\]]*\]|(?i:general|am/pm|a/p|e[+-]|y+|m+|d+|h+|s+)|.`)
	comparison  = regexp.MustCompile(`^\[([<>=]+)\s*([^\]]+)\]$`)
	// signs are the conditions that go without saying, by the number of sections.
	signs = [...][]string{1: {""}, 2: {">=", ""}, 3: {">", "<", ""}}
)

func parseFormat(code string) numberFormat {
	var f numberFormat
	if code == "" {
		return f
	}
	parts := [][]string{nil}
	for _, token := range formatToken.FindAllString(code, -1) {
		if last := len(parts) - 1; token == ";" {
			parts = append(parts, nil)
		} else {
			parts[last] = append(parts[last], token)
		}
	}
	// Text has the fourth section, or the last if that has an at sign.
	if last := len(parts) - 1; last >= 3 {
		f.hidesText = !slices.ContainsFunc(parts[3], func(t string) bool { return t == "@" || isGeneral(t) })
		f.textInk, parts = formatColour(parts[3]), parts[:3]
	} else if slices.Contains(parts[last], "@") {
		f.textInk, parts = formatColour(parts[last]), parts[:last]
	}
	for i, tokens := range parts {
		s := parseSection(tokens)
		s.when.relation, s.ink = signs[len(parts)][i], formatColour(tokens)
		for _, token := range tokens {
			if m := comparison.FindStringSubmatch(token); m != nil {
				s.when.relation = m[1]
				s.when.bound, _ = strconv.ParseFloat(m[2], 64) // Excel saves only numbers here
			}
		}
		f.sections = append(f.sections, s)
	}
	return f
}

func parseSection(tokens []string) section {
	if isDate(tokens) {
		return section{date: tokens}
	}
	first := slices.IndexFunc(tokens, func(t string) bool { return isDigit(t) || t == "." || isGeneral(t) })
	if first < 0 {
		// A colour or a condition alone leaves the number as General shows it.
		bare := len(tokens) > 0 && !slices.ContainsFunc(tokens, func(t string) bool { return t[0] != '[' })
		return section{conceals: !bare, prefix: strings.TrimSpace(literals(tokens))}
	}
	end := first + 1
	for i := end; i < len(tokens); i++ {
		if t := tokens[i]; isDigit(t) || i == end && continuesNumber(t) {
			end = i + 1
		}
	}
	var s section
	for ; tokens[end-1-s.thousands] == ","; s.thousands++ {
	}
	s.percent = slices.Contains(tokens, "%")
	s.prefix, s.suffix = literals(tokens[:first]), literals(tokens[end:])
	s.readDigits(tokens[first:end])
	s.cleanAffixes()
	return s
}

// readDigits reads the tokens from a section's first digit to its last.
func (s *section) readDigits(tokens []string) {
	if slices.Contains(tokens, "/") || slices.ContainsFunc(tokens, isGeneral) {
		return // a fraction is written as a decimal, since "1 1/2" reads as two numbers
	}
	s.fixed = true
	point, wholePlaces := false, 0
	for i, t := range tokens {
		switch {
		case strings.EqualFold(t, "e+") || strings.EqualFold(t, "e-"):
			s.exponent, s.period = len(tokens)-i-1, max(wholePlaces, 1)
			return
		case t == ".":
			point = true
		case isDigit(t) && point:
			s.places++
			s.decimals += strings.Count(t, "0")
		case isDigit(t):
			wholePlaces++
			s.whole += strings.Count(t, "0")
		case t == "," && !point && i+1 < len(tokens) && tokens[i+1] == ".":
			s.thousands++
		case strings.Trim(literals(tokens[i:i+1]), " ,'\u00A0\u202F") != "":
			// Text among the digits, such as a quoted point, makes another number of
			// them, to which any unit belongs.
			*s = section{}
			return
		}
	}
}

func isDigit(token string) bool { return token == "0" || token == "#" || token == "?" }

// continuesNumber reports whether a token straight after a digit is part of the number, as the "/" and the "8" of ?/8 are.
func continuesNumber(token string) bool {
	isSeparator := token == "." || token == "," || token == "/"
	return isSeparator || "1" <= token && token <= "9"
}

func isGeneral(token string) bool { return strings.EqualFold(token, "general") }

// literals returns the text that tokens show as it stands, without padding.
func literals(tokens []string) string {
	var text strings.Builder
	for _, t := range tokens {
		switch t[0] {
		case '"':
			text.WriteString(strings.Trim(t, `"`))
		case '\\':
			text.WriteString(t[1:])
		case '[':
			if currency, ok := strings.CutPrefix(strings.TrimSuffix(t, "]"), "[$"); ok {
				symbol, _, _ := strings.Cut(currency, "-")
				text.WriteString(symbol)
			}
		case '_', '*':
		default:
			text.WriteString(t)
		}
	}
	return text.String()
}

// builtInFormat returns the code of a format that a workbook only numbers (18.8.30).
// Those that follow the reader's country are given one spelling. Signs and digit
// grouping are left out, since neither is kept.
func builtInFormat(id string) string {
	switch n, _ := strconv.Atoi(id); { // no number is General
	case n == 14, 27 <= n && n <= 31, n == 36, 50 <= n && n <= 58, 71 <= n && n <= 74, n == 81:
		return "yyyy-mm-dd"
	case 32 <= n && n <= 35, 75 <= n && n <= 80:
		return "h:mm:ss"
	default:
		return builtInFormats[n]
	}
}

var builtInFormats = map[int]string{
	1: "0", 2: "0.00", 3: "0", 4: "0.00", 5: "$0", 6: "$0", 7: "$0.00", 8: "$0.00", 9: "0%", 10: "0.00%", 11: "0.00E+00",
	15: "d-mmm-yy", 16: "d-mmm", 17: "mmm-yy", 18: "h:mm AM/PM", 19: "h:mm:ss AM/PM", 20: "h:mm", 21: "h:mm:ss", 22: "yyyy-mm-dd hh:mm",
	37: "0", 38: "0", 39: "0.00", 40: "0.00", 41: "0", 42: "$0", 43: "0.00", 44: "$0.00",
	45: "mm:ss", 46: "[h]:mm:ss", 47: "mm:ss.0", 48: "##0.0E+0",
}
