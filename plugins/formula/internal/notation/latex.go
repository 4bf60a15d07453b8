package notation

import (
	"strings"

	"github.com/threadrev/threadrev/sdk/units"
)

// command rewrites the LaTeX command whose backslash is at start.
func (f *flattener) command(start int) {
	name := f.letters()
	if name == "" {
		f.escape(start)
		return
	}
	switch name {
	case "frac", "dfrac", "tfrac", "cfrac", "nicefrac", "sfrac":
		f.emit("{", start)
		f.argument()
		f.emit(Bar, f.pos)
		f.argument()
		f.emit("}", f.pos)
	case "binom", "dbinom", "tbinom":
		f.emit(" binom(", start)
		f.argument()
		f.emit(", ", f.pos)
		f.argument()
		f.emit(")", f.pos)
	case "sqrt":
		f.root(start)
	case "text", "textrm", "textbf", "textit", "texttt", "mathrm", "mathbf", "mathit", "mathsf", "mathtt",
		"mbox", "operatorname", "boxed", "underline", "bm", "boldsymbol", "num", "si", "unit":
		f.argument()
	case "SI", "qty":
		f.argument()
		f.emit(" ", f.pos)
		f.argument()
	case "dot", "bar", "hat", "vec", "overline":
		f.argument()
		f.emit("_{"+name+"}", start)
	case "begin", "end":
		if name == "end" || !f.matrix(start) {
			f.discard()
			f.emit("\n", start)
		}
	case "label", "tag", "color", "textcolor", "hspace":
		f.discard()
	case "left", "right", "big", "Big", "bigg", "Bigg", "bigl", "bigr", "Bigl", "Bigr":
		f.skip(".")
	case "displaystyle", "textstyle", "rm", "bf", "it", "nonumber", "limits":
	default:
		f.named(name, start)
	}
}

// matrix makes one sign of a matrix of numbers, and reports whether one begins here.
func (f *flattener) matrix(start int) bool {
	environment, rest, _ := strings.Cut(f.rest()[:min(len(f.rest()), longestInlineEquation)], "}")
	if !strings.HasSuffix(environment, "matrix") {
		return false
	}
	body, _, closed := strings.Cut(rest, `\end`+environment+"}")
	if !closed || !HasDigit(body) || strings.Contains(body, "=") {
		return false
	}
	f.pos += 2*len(environment+"}") + len(body) + len(`\end`)
	f.emit(Matrix, start)
	return true
}

func (f *flattener) named(name string, start int) {
	text, ok := glyphNamed(name)
	switch {
	case ok && (name == "mu" || name == "Delta" || name == "degree"):
		// These run into the next letter: \mu F, \mu\,\text{F}, \Delta T.
		end := f.pos
		for f.skip(" ") || f.skip(`\,`) {
			continue
		}
		if !opensWithLetter(f.rest()) {
			f.pos = end
		}
		f.emit(text, start)
	case ok:
		f.emit(text, start)
	case IsFunction(name):
		f.emit(" "+name, start)
	default:
		if _, err := units.Parse(name); err != nil && !isPrefixName(name) {
			name = UnknownCommand
		}
		f.emit(name, start) // siunitx: \kilo\ohm
	}
}

// UnknownCommand is the text of the token for any other LaTeX command.
const UnknownCommand = "\ufffd"

func isPrefixName(name string) bool {
	switch name {
	case "kilo", "mega", "giga", "milli", "centi", "nano", "pico":
		return true
	}
	return false
}

// opensWithLetter reports whether s starts with a letter, or with a command that prints one.
func opensWithLetter(s string) bool {
	command := strings.HasPrefix(s, `\text`) || strings.HasPrefix(s, `\math`) || strings.HasPrefix(s, `\Om`)
	return command || s != "" && isLetter(s[0])
}

func (f *flattener) letters() string {
	start := f.pos
	for f.pos < len(f.source) && isLetter(f.source[f.pos]) {
		f.pos++
	}
	return f.source[start:f.pos]
}

func (f *flattener) escape(start int) {
	if f.pos == len(f.source) || f.source[f.pos] >= 0x80 {
		return
	}
	c := f.source[f.pos]
	f.pos++
	switch c {
	case '\\':
		f.emit("\n", start)
	case ',':
		f.emit(" ", start)
	case ';', ':', ' ', '\n':
		f.emit(" ", start)
	case '[', '(', ']', ')':
		if f.math = c == '[' || c == '('; c == ']' && strings.HasPrefix(strings.TrimLeft(f.rest(), " "), `\[`) {
			f.emit("\n", start)
		}
		f.emit(" ", start)
	case '|':
		f.emit(Parallel, start)
	case '{':
		f.emit("(", start)
	case '}':
		f.emit(")", start)
	case '!':
	default:
		f.emit(f.source[start+1:f.pos], start)
	}
}

func (f *flattener) root(start int) {
	degree, _, indexed := strings.Cut(f.rest()[:min(len(f.rest()), 4)], "]")
	if degree, opened := strings.CutPrefix(degree, "["); indexed && opened {
		f.pos += len(degree) + 2
		f.emit("{{", start)
		f.argument()
		f.emit("}^{1/"+degree+"}}", f.pos)
		return
	}
	f.emit(Root+"{", start)
	f.argument()
	f.emit("}", f.pos)
}

// argument rewrites a command's argument without its braces.
func (f *flattener) argument() {
	if f.depth == 0 {
		f.tooDeep, f.pos = true, len(f.source)
		return
	}
	f.depth--
	defer func() { f.depth++ }()
	for f.skip(" ") {
		continue
	}
	if !f.skip("{") {
		if f.pos < len(f.source) {
			f.next()
		}
		return
	}
	for open := 0; f.pos < len(f.source); {
		if open == 0 && f.skip("}") {
			return
		}
		c, from := f.source[f.pos], f.pos
		f.next()
		if c == '{' && f.pos == from+1 {
			open++
		} else if c == '}' {
			open--
		}
	}
}

func (f *flattener) discard() {
	n := len(f.text)
	f.argument()
	f.text, f.origins = f.text[:n], f.origins[:n]
}
