package tex

import (
	"slices"
	"strconv"
	"strings"

	"github.com/threadrev/threadrev/sdk/units"
)

// A macro is a command that the document defines.
type macro struct {
	arguments int
	body      string
}

func (r *reader) define(s *source) {
	name := strings.TrimPrefix(strings.TrimSpace(r.group(s).text), `\`)
	arguments, _ := strconv.Atoi(s.option()) // with no option there are none
	for s.option(); s.skip("#") && s.text != ""; arguments++ {
		s.take(1)
	}
	r.macros[name] = macro{min(max(arguments, 0), 9), r.group(s).text}
}

// expand takes a macro's arguments, and returns its text.
func (r *reader) expand(m macro, at source, s *source) source {
	var pairs []string
	for i := range m.arguments {
		argument := r.group(s).text
		if r.budget -= len(argument) * strings.Count(m.body, "#"); r.budget >= 0 {
			pairs = append(pairs, "#"+strconv.Itoa(i+1), argument)
		}
	}
	return source{strings.NewReplacer(pairs...).Replace(m.body), at.origin, true}
}

// equation writes an equation between dollar signs. A displayed one is a block of its own.
func (r *reader) equation(s source, displayed bool) {
	delimiter := "$"
	if displayed {
		delimiter = "$$"
		r.flush()
		defer r.flush()
	}
	s.skipAny(" \t\r\n")
	s.text = strings.TrimSpace(s.text)
	r.add(s, delimiter)
	r.math(s)
	r.add(s, delimiter)
}

// math copies an equation, less its comments, and with its macros and its units spelled out.
func (r *reader) math(s source) {
	if !r.enter(s) {
		return
	}
	defer r.leave()
	for s.text != "" && r.ctx.Err() == nil {
		at, name := s, strings.TrimPrefix(commandAt(s.text), `\`)
		m, defined := r.macros[name]
		switch {
		case s.text[0] == '%':
			s.take(len(firstLine(s.text)))
		case s.skip("\r"):
		case s.text[0] == '\n':
			r.write(s.take(1))
		case defined:
			s.take(1 + len(name))
			r.math(r.expand(m, at, &s))
		case name == "label" || name == "cancel":
			s.take(1 + len(name))
			r.group(&s)
		case slices.Contains([]string{"SI", "qty", "si", "unit", "num", "ang"}, name):
			s.take(1 + len(name))
			r.quantity(name, at, &s)
		default:
			skipped := max(len(commandAt(s.text)), 1)
			r.write(s.take(skipped + lengthBefore(s.text[skipped:], "\\%\r\n")))
		}
	}
}

// quantity writes a siunitx command, such as \SI{5}{\kilo\watt}, as it is printed.
func (r *reader) quantity(name string, at source, s *source) {
	if s.option(); name != "si" && name != "unit" {
		r.write(r.group(s))
	}
	if strings.HasSuffix(name, "range") {
		r.add(at, "–")
		r.write(r.group(s))
	}
	if name == "ang" {
		r.add(at, "°")
	} else if name != "num" {
		r.add(at, " "+unitOf(r.group(s).text))
	}
}

// prefixes and powers are the parts of a unit that siunitx spells as commands.
var (
	prefixes = map[string]string{"pico": "p", "nano": "n", "micro": "µ", "milli": "m", "centi": "c", "deci": "d", "kilo": "k", "mega": "M", "giga": "G", "tera": "T"}
	powers   = map[string]string{"square": "²", "squared": "²", "cubic": "³", "cubed": "³"}
)

// unitOf returns the symbol for \kilo\metre\per\hour or the like.
func unitOf(text string) string {
	if !strings.HasPrefix(text, `\`) {
		return strings.NewReplacer(".", "·", "~", "·", `\%`, "%").Replace(text)
	}
	var symbol, joint, power string
	for word := range strings.SplitSeq(strings.ReplaceAll(text, " ", "")[1:], `\`) {
		switch {
		case word == "per":
			joint = "/"
		case prefixes[word] != "":
			symbol, joint = symbol+joint+prefixes[word], ""
		case word == "square" || word == "cubic":
			power = powers[word]
		case powers[word] != "":
			symbol += powers[word]
		default:
			if u, err := units.Parse(strings.Replace(word, "degreeCelsius", "°C", 1)); err == nil {
				word = u.Symbol
			}
			symbol, joint, power = symbol+joint+word+power, "·", ""
		}
	}
	return symbol
}
