package pptx

import (
	"strings"

	"github.com/threadrev/threadrev/engine/internal/document/internal/draft"
	"github.com/threadrev/threadrev/engine/internal/document/internal/ink"
	"github.com/threadrev/threadrev/engine/internal/document/internal/omml"
	"github.com/threadrev/threadrev/engine/internal/document/internal/ooxml"
	"github.com/threadrev/threadrev/engine/internal/document/internal/symbol"
)

// A paragraph is text that is being read, on a ground of some colour.
type paragraph struct {
	*slide

	ground string
}

func (s *slide) paragraph(p *ooxml.Node, ground string) draft.Text {
	var text draft.Builder
	in := paragraph{s, ground}
	var write func(*ooxml.Node)
	write = func(n *ooxml.Node) {
		switch n.Name {
		case "br":
			text.Add("\n")
		case "r", "fld":
			in.Run(n, func(words draft.Text, _ bool) { text.Add(scripted(words.String(), n.Child("rPr"))) })
		case "oMath":
			if latex, shown := omml.LaTeX(n, in); shown {
				text.Add("$" + latex.String() + "$")
			}
		default:
			in.Unwrap(n, write)
		}
	}
	for _, n := range p.Children {
		write(n)
	}
	return draft.Plain(runsOn.Replace(text.Take().String())).Trim()
}

// runsOn joins a script that spans several runs.
var runsOn = strings.NewReplacer("}\x00^{", "", "}\x01_{", "", "\x00", "", "\x01", "")

func scripted(words string, format *ooxml.Node) string {
	switch shift := strings.TrimRight(format.Attr("baseline"), "0%"); {
	case shift == "" || strings.TrimSpace(words) == "":
		return words
	case shift[0] == '-':
		return "_{" + words + "}\x01"
	}
	return "^{" + words + "}\x00"
}

// Unwrap implements omml.Host.
func (p paragraph) Unwrap(n *ooxml.Node, visit func(*ooxml.Node)) {
	switch n.Name {
	case "AlternateContent":
		n = n.Child("Choice")
	case "m", "oMathPara":
	default:
		return
	}
	for c := range n.All("") {
		visit(c)
	}
}

// Run implements omml.Host.
func (p paragraph) Run(r *ooxml.Node, write func(draft.Text, bool)) {
	words, upright := r.Child("t").Content(), false
	for format := range r.All("rPr") { // a run of an equation has two
		size, colour := number(format, "sz")/100, format.Child("solidFill")
		switch upright = upright || format.On("nor"); {
		case ink.IsStruck(format):
			return
		case 0 < size && size < ink.Smallest, format.Child("noFill") != nil, colour.Find("alpha").Val() == "0", ink.Blends(p.theme.Colour(colour), p.ground):
			if hasDigit(r) {
				p.gap(draft.HiddenText)
			}
			return
		}
	}
	// PowerPoint stores the letters of an equation as mathematical italics.
	write(draft.Plain(strings.Map(symbol.Upright, words)), upright)
}
