package docx

import (
	"slices"
	"strconv"
	"strings"

	"github.com/threadrev/threadrev/engine/document/internal/draft"
	"github.com/threadrev/threadrev/engine/document/internal/ooxml"
	"github.com/threadrev/threadrev/engine/document/internal/symbol"
)

// A field is an instruction, such as a cross-reference, followed by its result.
type field struct {
	instruction string
	inResult    bool
}

// inline reads a child of a paragraph.
func (f *flow) inline(n *ooxml.Node) {
	switch n.Name {
	case "r":
		format := f.styles.run(n.Child("rPr"))
		for _, c := range n.Children {
			f.runContent(c, format)
		}
	case "oMath":
		f.equation(n, "$")
	case "oMathPara":
		f.each(n, "oMath", func(line *ooxml.Node) {
			if f.text.Len() > 0 {
				f.text.Add("\n")
			}
			f.equation(line, "$$")
		})
	default:
		f.unwrap(n, f.inline)
	}
}

func (f *flow) runContent(n *ooxml.Node, format runFormat) {
	switch n.Name {
	case "fldChar":
		f.fieldMark(n.Attr("fldCharType"), format)
	case "instrText":
		if len(f.fields) > 0 {
			f.fields[len(f.fields)-1].instruction += n.Text.String()
		}
	case "footnoteReference", "endnoteReference":
		key := n.Name + n.Attr("id")
		note := f.notes[key]
		delete(f.notes, key) // so that a note which cites itself is read once
		f.asides = append(f.asides, f.read(note)...)
	case "drawing", "pict", "object":
		f.graphic(n)
	case "AlternateContent":
		f.unwrap(n, func(c *ooxml.Node) { f.runContent(c, format) })
	default:
		f.write(characters(n, format), format)
	}
}

// characters returns what a child of a run prints.
func characters(n *ooxml.Node, format runFormat) draft.Text {
	switch n.Name {
	case "t":
		return decodeSymbols(n.Text, format)
	case "tab", "ptab":
		return draft.Plain("\t")
	case "br", "cr":
		return draft.Plain("\n")
	case "noBreakHyphen":
		return draft.Plain("-")
	case "sym":
		code, err := strconv.ParseUint(n.Attr("char"), 16, 16)
		if font := n.Attr("font"); err != nil || font != "Symbol" && symbol.Private(rune(code)) {
			return draft.Plain(string(symbol.Dingbat(rune(code))))
		} else if font == "Symbol" {
			return draft.Plain(string(symbol.Decode(rune(code))))
		}
		return draft.Plain(string(rune(code)))
	}
	return draft.Text{}
}

func decodeSymbols(text draft.Text, format runFormat) draft.Text {
	s := text.String()
	if !format.symbol && !strings.ContainsFunc(s, symbol.Private) {
		return text
	}
	var out draft.Builder
	for i, r := range s {
		if decoded := symbol.Decode(r); decoded != r && (format.symbol || symbol.Private(r)) {
			out.Add(string(decoded))
		} else {
			out.Append(text.Slice(i, i+len(string(r))))
		}
	}
	return out.Take()
}

func (f *flow) write(text draft.Text, format runFormat) {
	if text.Empty() || format.hidden || slices.ContainsFunc(f.fields, func(open field) bool { return !open.inResult }) {
		return
	}
	if strings.TrimSpace(text.String()) == "" {
		format.script = ""
	} else if !format.bold {
		f.light = true
	}
	f.setScript(format.script)
	f.append(text)
}

func (f *flow) append(text draft.Text) {
	if f.locked > 0 || len(f.fields) > 0 {
		f.text.Add(text.String())
	} else {
		f.text.Append(text)
	}
}

// setScript keeps one pair of braces around a script that spans several runs.
func (f *flow) setScript(script string) {
	if script == f.script {
		return
	}
	if f.script != "" {
		f.text.Add("}")
	}
	f.text.Add(script)
	f.script = script
}

func (f *flow) fieldMark(kind string, format runFormat) {
	last := len(f.fields) - 1
	switch {
	case kind == "begin":
		f.fields = append(f.fields, field{})
	case last < 0:
	case kind == "separate":
		f.fields[last].inResult = true
	case kind == "end":
		closed := f.fields[last]
		f.fields = f.fields[:last]
		// Two old fields draw themselves and store no result.
		switch words := strings.Fields(strings.ToLower(closed.instruction)); {
		case closed.inResult || len(words) < 2:
		case words[0] == "eq":
			f.asides = append(f.asides, draft.NewGap("an equation is an EQ field; retype it with Insert > Equation"))
		case words[0] == "symbol":
			if code, err := strconv.ParseUint(words[1], 0, 8); err == nil {
				f.write(draft.Plain(string(symbol.Decode(rune(code)))), format)
			}
		}
	}
}

func (f *flow) equation(oMath *ooxml.Node, delimiter string) {
	m := math{reader: f.reader}
	m.all(oMath)
	if latex := m.out.Take().Trim(); !latex.Empty() {
		f.setScript("")
		f.text.Add(delimiter)
		f.append(latex)
		f.text.Add(delimiter)
		f.light = true
	}
}
