package markdown

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/threadrev/threadrev/engine/internal/document/internal/draft"
	"github.com/threadrev/threadrev/engine/internal/document/internal/ink"
)

// An element is an open HTML element, with what it inherits.
type element struct {
	name          atom.Atom
	inline        bool // it opened within a paragraph, and ends with that
	removed, tiny bool
	// redundant is set if its text is struck out or drawn again beside it, so that to leave it out loses nothing.
	redundant, preformatted bool
	ink, ground             string
}

func (e element) unseen() bool {
	return e.removed || e.tiny || e.redundant || ink.Blends(e.ink, e.ground)
}

func (w *writer) innermost() element {
	if len(w.open) == 0 {
		return element{ground: ink.White}
	}
	return w.open[len(w.open)-1]
}

func (w *writer) push(t html.Token, inline bool) {
	const deepest = 256 // keeps the search for an element's start short
	switch t.DataAtom {
	case atom.Img, atom.Br, atom.Hr, atom.Input, atom.Meta, atom.Link, atom.Col, atom.Source, atom.Wbr:
		return // these hold nothing
	case atom.P, atom.Li, atom.Td, atom.Th, atom.Tr:
		// These need no end tag before the next of their kind.
		if name := w.innermost().name; name == t.DataAtom || name == atom.Td || name == atom.Th {
			w.closeImplied(t.DataAtom)
		}
	default:
	}
	e := w.innermost()
	e.name, e.inline, e.removed = t.DataAtom, inline, e.removed || t.DataAtom == atom.Template
	e.preformatted = e.preformatted || t.DataAtom == atom.Pre
	for _, a := range t.Attr {
		if a.Key != "style" {
			e.set(a.Key, a.Val)
			continue
		}
		for property := range strings.SplitSeq(strings.ToLower(a.Val), ";") {
			name, value, _ := strings.Cut(property, ":")
			e.set(strings.TrimSpace(name), strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(value), "!important")))
		}
	}
	if len(w.open) == deepest {
		w.open = slices.Delete(w.open, 0, 1)
	}
	w.open = append(w.open, e)
}

// closeImplied ends the element that the start of another of its kind ends.
func (w *writer) closeImplied(next atom.Atom) {
	switch last := w.innermost().name; next {
	case atom.Td, atom.Th:
		w.pop(last)
	case last, atom.Tr:
		w.pop(next)
	default:
	}
}

// set applies an attribute, or a property of a style.
func (e *element) set(name, value string) {
	size, err := strconv.ParseFloat(strings.TrimRight(value, "abcdefghijklmnopqrstuvwxyz%"), 64)
	switch name {
	case "hidden":
		e.removed = true
	case "display", "visibility":
		e.removed = e.removed || value == "none" || value == "hidden" || value == "collapse"
	case "text-decoration", "text-decoration-line":
		e.redundant = e.redundant || strings.Contains(value, "line-through")
	case "class":
		e.redundant = e.redundant || value == "katex-html" || value == "MathJax_Preview"
	case "opacity":
		e.removed = e.removed || err == nil && size == 0
	case "font-size":
		absolute := strings.HasSuffix(value, "px") || strings.HasSuffix(value, "pt")
		e.tiny = err == nil && (size == 0 || absolute && size < ink.Smallest)
	case "color":
		e.ink, e.removed = ink.Parse(value), e.removed || value == "transparent"
	case "background", "background-color", "bgcolor":
		if value != "none" && value != "transparent" {
			e.ground = ink.Parse(value)
		}
	}
}

// pop ends the innermost element that has a name, and those within it.
func (w *writer) pop(name atom.Atom) {
	for i, e := range slices.Backward(w.open) {
		if e.name == name {
			w.open = w.open[:i]
			return
		}
	}
}

func (w *writer) closeInline() {
	for w.innermost().inline {
		w.open = w.open[:len(w.open)-1]
	}
}

// hides reports whether a range of text is in an element that a browser does not
// show. Any digit in such text makes a gap.
func (w *writer) hides(start, end int) bool {
	if !w.innermost().unseen() {
		return false
	}
	if !w.innermost().redundant && strings.ContainsFunc(w.src[start:end], unicode.IsDigit) {
		w.noteHidden(start)
	}
	return true
}

// comment passes over a comment. Markdown ends a block of HTML at an empty line,
// where a browser carries on to the comment's own end.
func (w *writer) comment(start, end int) {
	const opener, closer = "<!--", "-->"
	if text := w.src[start:end]; strings.HasPrefix(text, opener) && !strings.HasSuffix(text, closer) {
		if end = len(w.src); strings.Contains(w.src[start:], closer) {
			end = start + strings.Index(w.src[start:], closer) + len(closer)
		}
		w.commentEnd = end
	}
	if draft.Working.MatchString(w.src[start:end]) {
		w.noteHidden(start)
	}
}

func (w *writer) noteHidden(offset int) {
	if line := w.lines.At(offset); line != w.hiddenLine {
		w.hiddenLine = line
		w.add(draft.GapAt(line, draft.HiddenText))
	}
}
