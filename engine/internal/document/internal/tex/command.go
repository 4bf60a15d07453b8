package tex

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/threadrev/threadrev/engine/internal/document/internal/draft"
)

// commandAt returns the command that text starts with, or "".
func commandAt(text string) string {
	if len(text) < 2 || text[0] != '\\' {
		return ""
	}
	letters := len(text) - 1 - len(strings.TrimLeftFunc(text[1:], func(c rune) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' && c < utf8.RuneSelf }))
	_, size := utf8.DecodeRuneInString(text[1:])
	return text[:1+cmp.Or(letters, size)]
}

// signs are the commands that print a character or a space.
var signs = map[string]string{
	"%": "%", "&": "&", "#": "#", "_": "_", "{": "{", "}": "}", "$": "$", ",": " ", ";": " ", ":": " ", " ": " ", "\n": " ", "quad": " ", "qquad": " ", "hfill": " ",
	"textdegree": "°", "degree": "°", "textcelsius": "°C", "textmu": "µ", "textohm": "Ω", "texttimes": "×", "textpm": "±", "texteuro": "€", "euro": "€", "pounds": "£",
	"times": "×", "ldots": "…", "dots": "…", "textasciitilde": "~", "textless": "<", "textgreater": ">", "textminus": "−",
}

// unprinted gives how many arguments of a command are not text. Any that follow are read as text is.
var unprinted = map[string]int{
	"label": 1, "cite": 1, "citep": 1, "citet": 1, "url": 1, "href": 1, "index": 1, "color": 1, "textcolor": 1, "cellcolor": 1, "rowcolor": 1, "colorbox": 1,
	"hspace": 1, "vspace": 1, "cline": 1, "cmidrule": 1, "parbox": 1, "setlength": 2, "setcounter": 2, "resizebox": 2, "scalebox": 1, "rule": 2, "fontsize": 2,
	"bibliography": 1, "bibliographystyle": 1, "pagestyle": 1, "thispagestyle": 1, "usepackage": 1, "documentclass": 1, "newenvironment": 3, "addcontentsline": 3,
	"sout": 1, "st": 1, "xout": 1, "deleted": 1, "phantom": 1, // struck out, or blank
}

func (r *reader) command(s *source) {
	at := *s
	name := s.take(max(len(commandAt(s.text)), 1)).text[1:]
	if m, defined := r.macros[name]; defined {
		r.read(r.expand(m, at, s))
		return
	} else if sign, known := signs[name]; known {
		if r.add(at, sign); len(name) > 1 && sign != " " && sign != "×" {
			s.skipAny(" ") // a word's spaces only end it
		}
		return
	}
	starred := s.skip("*")
	switch name {
	case "(":
		r.equation(r.upTo(s, `\)`), false)
	case "[":
		r.equation(r.upTo(s, `\]`), true)
	case "begin":
		r.begin(r.group(s).text, s)
	case "end":
		r.end(r.group(s).text)
	case `\`, "tabularnewline":
		if s.option(); r.table != nil {
			r.endRow()
		} else {
			r.flush()
		}
	case "chapter", "section", "subsection", "subsubsection", "paragraph", "frametitle":
		s.option()
		r.heading(name, starred, r.group(s))
	case "newcommand", "renewcommand", "providecommand", "def":
		r.define(s)
	default:
		r.inline(name, at, s)
	}
}

// inline reads a command that stands within a block. One that is not known prints nothing but its arguments.
func (r *reader) inline(name string, at source, s *source) {
	switch name {
	case "par", "newline", "item", "caption":
		if r.flush(); name == "item" {
			r.read(source{s.option() + " ", at.origin, true})
		}
	case "ref", "eqref", "autoref", "cref", "Cref", "pageref":
		r.group(s)
		r.add(at, "§")
	case "footnote":
		s.option()
		r.notes = append(r.notes, r.group(s))
	case "textsuperscript", "textsubscript":
		r.add(at, map[string]string{"textsuperscript": "^{", "textsubscript": "_{"}[name])
		r.read(r.group(s))
		r.add(at, "}")
	case "SI", "qty", "SIrange", "qtyrange", "si", "unit", "num", "ang":
		r.quantity(name, at, s)
	case "multicolumn", "multirow":
		r.span(name == "multirow", s)
	case "input", "include", "subfile", "includepdf":
		if s.option(); r.group(s).text != "" && !r.preamble {
			r.gap(at, otherFile)
		}
	case "includegraphics":
		if s.option(); equationPicture.MatchString(r.group(s).text) || strings.HasSuffix(strings.TrimSpace(r.src[:at.origin]), "=") {
			r.gap(at, draft.PicturedEquation)
		}
	case "iffalse":
		r.hidden(r.upTo(s, `\fi`))
	case "verb":
		_, size := utf8.DecodeRuneInString(s.text)
		r.write(r.upTo(s, s.take(size).text))
	default:
		if s.option(); name == "cmidrule" && s.text != "" && s.text[0] == '(' {
			r.upTo(s, ")")
		}
		for range unprinted[name] {
			r.group(s)
		}
	}
}

var equationPicture = regexp.MustCompile(`(?i)equation|formula|\beqn?[\d_.-]`)

func (r *reader) hidden(s source) {
	if draft.Working.MatchString(s.text) {
		r.gap(s, draft.HiddenText)
	}
}

// heading numbers sections as an article does. In a document with chapters they go by their titles.
func (r *reader) heading(name string, starred bool, title source) {
	r.flush()
	r.chapters = r.chapters || name == "chapter"
	depth := slices.Index([]string{"section", "subsection", "subsubsection"}, name)
	r.block.Kind, r.block.Level = draft.Heading, map[string]int{"chapter": 1, "section": 2, "subsection": 3, "subsubsection": 4, "paragraph": 5, "frametitle": 5}[name]
	if depth >= 0 && !starred && !r.chapters {
		r.sections[depth]++
		clear(r.sections[depth+1:])
		r.block.Number = strings.ReplaceAll(strings.Trim(fmt.Sprint(r.sections[:depth+1]), "[]"), " ", ".")
	}
	r.read(title)
	r.flush()
}

func (r *reader) span(rows bool, s *source) {
	s.option()
	n, _ := strconv.Atoi(strings.TrimSpace(r.group(s).text)) // anything else spans nothing
	r.group(s)
	if more := min(max(n-1, 0), draft.MostColumns); r.table != nil && rows {
		r.table.reaches[len(r.table.row.Cells)] = more
	} else if r.table != nil {
		r.table.spanned = more
	}
}

// tables gives how many arguments each environment of rows has.
var tables = map[string]int{"tabular": 1, "tabular*": 2, "tabularx": 2, "tabulary": 2, "longtable": 1, "tblr": 1}

func (r *reader) begin(name string, s *source) {
	closer := `\end{` + name + "}"
	switch strings.TrimSuffix(name, "*") {
	case "document":
		r.preamble = false
	case "equation", "align", "alignat", "flalign", "gather", "multline", "eqnarray", "displaymath", "math":
		r.equation(r.upTo(s, closer), true)
	case "verbatim", "lstlisting", "minted":
		s.take(len(firstLine(s.text)))
		for code := r.upTo(s, closer); code.text != ""; r.flush() {
			r.flush()
			r.block.Kind = draft.Code
			r.write(code.take(len(firstLine(code.text))))
		}
	case "comment":
		r.hidden(r.upTo(s, closer))
	case "tikzpicture", "circuitikz", "thebibliography": // coordinates and years are no results
		r.upTo(s, closer)
	default:
		if tables[name] > 0 {
			r.endTable()
			r.table = &table{reaches: map[int]int{}}
		} else {
			r.flush()
		}
		s.option()
		for range tables[name] + map[string]int{"minipage": 1, "subfigure": 1, "multicols": 1, "column": 1, "wrapfigure": 2}[name] {
			r.group(s)
		}
	}
}

func (r *reader) end(name string) {
	if tables[name] > 0 || name == "document" {
		r.endTable()
	} else {
		r.flush()
	}
	r.preamble = r.preamble || name == "document"
}
