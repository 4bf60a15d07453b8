package docx

import (
	"strconv"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/document/internal/draft"
	"github.com/threadrev/threadrev/engine/internal/document/internal/ooxml"
	"github.com/threadrev/threadrev/engine/internal/document/internal/symbol"
)

// inline reads a child of a paragraph.
func (f *flow) inline(n *ooxml.Node) {
	switch n.Name {
	case "r":
		format := f.format(n.Child("rPr"))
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
	case "fldSimple":
		f.simpleField(n)
	case "subDoc":
		f.addGap(embeddedDocument)
	default:
		f.unwrap(n, f.inline)
	}
}

func (f *flow) runContent(n *ooxml.Node, format runFormat) {
	switch n.Name {
	case "fldChar":
		f.fieldMark(n, format)
	case "instrText":
		f.addInstruction(n.Text, format)
	case "AlternateContent":
		f.unwrap(n, func(c *ooxml.Node) { f.runContent(c, format) })
	case "ruby": // the guide above it only says how to pronounce it
		for c := range n.Child("rubyBase").All("") {
			f.inline(c)
		}
	case "footnoteReference", "endnoteReference", "commentReference":
		if !format.hidden || n.Name == "commentReference" { // whose mark old styles hide
			f.note(n)
		} else {
			f.hidden.addAll(f.notes[n.Name+n.Attr("id")].content)
		}
	case "drawing", "pict", "object", "contentPart":
		if format.hidden {
			f.hidden.addAll(n)
		} else {
			f.graphic(n)
		}
	default:
		f.write(characters(n, format), format)
		if n.Name == "lastRenderedPageBreak" || n.Name == "br" && n.Attr("type") == "page" {
			f.turnPage()
		}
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

// shows reports whether text in a format is to be read, and notes the room
// that it takes and whether it is hidden.
func (f *flow) shows(text draft.Text, format runFormat) bool {
	if !format.hidden {
		f.measure(text.String(), format.size)
	}
	if !format.struck && (format.hidden || format.illegible) {
		f.hidden.add(text.String(), format)
	}
	return !format.struck && !format.hidden && !format.illegible
}

func (f *flow) write(text draft.Text, format runFormat) {
	if text.Empty() || !f.shows(text, format) || f.takenByField(text, format) {
		return
	}
	if strings.TrimSpace(text.String()) == "" {
		format.script = ""
	} else if !format.bold {
		f.hasNonBold = true
	}
	f.setScript(format.script)
	f.append(text)
}

func (f *flow) append(text draft.Text) {
	if f.locked || len(f.fields) > 0 {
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
