package docx

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/threadrev/threadrev/engine/internal/document/internal/draft"
	"github.com/threadrev/threadrev/engine/internal/document/internal/ooxml"
	"github.com/threadrev/threadrev/engine/internal/document/internal/symbol"
)

// A field is an instruction, such as a cross-reference, followed by its result.
type field struct {
	format      runFormat   // of its start
	form        *ooxml.Node // its data, if it is a form field
	instruction []byte
	drawn       []byte // the instruction with its symbols and scripts, less what is hidden
	name        string // once the instruction is complete
	inResult    bool
	hasResult   bool
}

func (f *flow) fieldMark(mark *ooxml.Node, format runFormat) {
	switch kind := mark.Attr("fldCharType"); {
	case kind == "begin":
		f.fields = append(f.fields, field{format: format, form: mark.Child("ffData")})
	case len(f.fields) == 0:
	case kind == "separate":
		f.fields[len(f.fields)-1].startResult()
	case kind == "end":
		f.closeField()
	}
}

// simpleField reads a field that is one element.
func (f *flow) simpleField(n *ooxml.Node) {
	instruction, depth := []byte(n.Attr("instr")), len(f.fields)
	simple := field{format: f.format(n.Child("r", "rPr")), instruction: instruction, drawn: instruction}
	simple.startResult()
	f.fields = append(f.fields, simple)
	for _, c := range n.Children {
		f.inline(c)
	}
	if len(f.fields) == depth+1 {
		f.closeField()
	}
}

func (d *field) startResult() {
	code := strings.TrimSpace(string(d.instruction))
	d.name = strings.ToUpper(code[:len(code)-len(strings.TrimLeftFunc(code, unicode.IsLetter))])
	d.inResult = true
}

// inInstruction returns the innermost field whose instruction is still being read.
func (f *flow) inInstruction() *field {
	for i := range slices.Backward(f.fields) {
		if !f.fields[i].inResult {
			return &f.fields[i]
		}
	}
	return nil
}

func (f *flow) addInstruction(text draft.Text, format runFormat) {
	if d := f.inInstruction(); d != nil {
		d.instruction = append(d.instruction, text.String()...)
		if !format.hidden && !format.struck && !format.illegible {
			d.draw(decodeSymbols(text, format).String(), format)
		}
	}
}

func (d *field) draw(text string, format runFormat) {
	if format.script != "" && format.script != d.format.script {
		text = format.script + text + "}"
	}
	d.drawn = append(d.drawn, text...)
}

// ignoresResult reports whether Word ignores the field's stored result.
func (d *field) ignoresResult() bool {
	return d.name == "EQ" || d.name == "PAGE" || d.name == "NUMPAGES" || d.name == "SECTIONPAGES"
}

// takenByField reports whether text belongs to an open field and not to the page.
func (f *flow) takenByField(text draft.Text, format runFormat) bool {
	if len(f.fields) == 0 {
		return false
	}
	last := &f.fields[len(f.fields)-1]
	last.hasResult = last.inResult
	if last.ignoresResult() {
		return true
	}
	d := f.inInstruction()
	if d != nil {
		d.instruction = append(d.instruction, text.String()...)
		d.draw(text.String(), format)
	}
	return d != nil
}

// closeField writes the fields that draw themselves and store no result.
func (f *flow) closeField() {
	d := f.fields[len(f.fields)-1]
	f.fields = f.fields[:len(f.fields)-1]
	d.startResult()
	switch words := strings.Fields(string(d.instruction)); {
	case d.name == "EQ":
		f.drawEquation(d)
	case d.hasResult:
	case d.name == "SYMBOL" && len(words) > 1:
		if code, err := strconv.ParseUint(words[1], 0, 8); err == nil {
			f.write(draft.Plain(string(symbol.Decode(rune(code)))), d.format)
		}
	case d.name == "FORMDROPDOWN":
		list := d.form.Child("ddList")
		chosen, _ := strconv.Atoi(cmp.Or(list.Val("result"), list.Val("default")))
		if entries := slices.Collect(list.All("listEntry")); 0 <= chosen && chosen < len(entries) {
			f.write(draft.Plain(entries[chosen].Val()), d.format)
		}
	}
}

func (f *flow) drawEquation(d field) {
	switch latex, ok := equationOf(string(d.drawn)); {
	case ok:
		f.write(draft.Plain(latex), d.format)
	case d.format.struck:
	case len(d.drawn) == 0:
		f.addGap(draft.HiddenText)
	default:
		f.addGap(equationField)
	}
}
