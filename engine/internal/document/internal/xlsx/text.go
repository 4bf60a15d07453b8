package xlsx

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/document/internal/draft"
	"github.com/threadrev/threadrev/engine/internal/document/internal/ooxml"
	"github.com/threadrev/threadrev/engine/internal/document/internal/symbol"
)

// A richText is a shared or an inline string. Its origins are in the XML of the
// part that holds it.
type richText struct {
	runs    []run
	element draft.Range
}

type run struct {
	text draft.Text
	font *font // nil if it has the cell's
}

func (p palette) readRichText(item *ooxml.Node) richText {
	var t richText
	for n := range item.All("") {
		r := run{}
		if properties := n.Child("rPr"); properties != nil {
			r.font = new(p.readFont(properties))
		}
		if n.Name == "r" {
			n = n.Child("t")
		}
		if n != nil && n.Name == "t" {
			r.text = unescape(n.Text)
			t.runs, t.element = append(t.runs, r), item.Range
		}
	}
	return t
}

// raw returns the text as formulas get it, whatever its styling.
func (t richText) raw() string {
	if len(t.runs) == 1 {
		return t.runs[0].text.String()
	}
	var all strings.Builder
	for _, r := range t.runs {
		all.WriteString(r.text.String())
	}
	return all.String()
}

// struck reports whether any run is struck out.
func (t richText) struck() bool {
	return slices.ContainsFunc(t.runs, func(r run) bool { return r.font != nil && r.font.struck })
}

// split parts the runs that show from those that a cell's look hides.
func (t richText) split(cell font, l look) (shown, hidden richText) {
	hides := func(r run) bool {
		if r.font == nil {
			return l.hides(cell)
		}
		return l.hides(font{ink: cmp.Or(r.font.ink, cell.ink), tiny: r.font.tiny})
	}
	if !slices.ContainsFunc(t.runs, hides) {
		return t, hidden
	}
	for _, r := range t.runs {
		// A space shows as well in one colour as in another.
		if hides(r) && !r.text.Trim().Empty() {
			hidden.runs = append(hidden.runs, r)
		} else {
			shown.runs = append(shown.runs, r)
		}
	}
	return shown, hidden
}

var scripts = map[string]string{"subscript": "_{", "superscript": "^{"}

// in returns the text as it reads in a cell that has a font.
func (t richText) in(cell font) draft.Text {
	if len(t.runs) == 1 && t.runs[0].font == nil && !cell.struck && !cell.symbol {
		return t.runs[0].text.Trim()
	}
	var text draft.Builder
	for _, r := range t.runs {
		f := cell
		if r.font != nil {
			f = *r.font
		}
		switch {
		case f.struck:
		case scripts[f.script] != "":
			text.Add(scripts[f.script])
			text.Append(r.text)
			text.Add("}")
		case f.symbol:
			text.Add(strings.Map(symbol.Decode, r.text.String()))
		default:
			text.Append(r.text)
		}
	}
	return text.Take().Trim()
}

var escape = regexp.MustCompile(`_x([[:xdigit:]]{4})_`)

// unescape resolves the characters that a workbook writes as "_x000D_".
func unescape(t draft.Text) draft.Text {
	s := t.String()
	if !strings.Contains(s, "_x") {
		return t
	}
	var text draft.Builder
	done := 0
	for _, at := range escape.FindAllStringSubmatchIndex(s, -1) {
		text.Append(t.Slice(done, at[0]))
		if code, _ := strconv.ParseUint(s[at[2]:at[3]], 16, 16); code != '\r' { // the pattern admits only digits
			text.Add(string(rune(code)))
		}
		done = at[1]
	}
	text.Append(t.Slice(done, len(s)))
	return text.Take()
}
