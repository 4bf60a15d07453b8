package docx

import (
	"github.com/threadrev/threadrev/engine/internal/document/internal/draft"
	"github.com/threadrev/threadrev/engine/internal/document/internal/omml"
	"github.com/threadrev/threadrev/engine/internal/document/internal/ooxml"
)

func (f *flow) equation(oMath *ooxml.Node, delimiter string) {
	if latex, shown := omml.LaTeX(oMath, mathHost{f}); shown {
		f.setScript("")
		f.text.Add(delimiter)
		f.append(latex)
		f.text.Add(delimiter)
		f.hasNonBold = true
	}
}

// A mathHost gives an equation the tracked changes and the hidden text of its paragraph.
type mathHost struct{ *flow }

func (h mathHost) Unwrap(n *ooxml.Node, visit func(*ooxml.Node)) { h.unwrap(n, visit) }

func (h mathHost) Run(r *ooxml.Node, write func(draft.Text, bool)) {
	format, upright := h.format(nil), false
	var content func(*ooxml.Node)
	content = func(n *ooxml.Node) {
		if n.Name == "rPr" { // there are two: the equation's, and then the text's
			format, upright = h.format(n), upright || n.On("nor")
		} else if text := characters(n, format); !text.Empty() && h.shows(text, format) {
			write(text, upright)
		}
		h.unwrap(n, content)
	}
	for _, c := range r.Children {
		content(c)
	}
}
