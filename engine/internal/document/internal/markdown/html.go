package markdown

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/threadrev/threadrev/engine/internal/document/internal/draft"
)

// html writes the text of the HTML from start to end, which may be within a paragraph.
func (w *writer) html(start, end int, inline bool) {
	start = min(max(start, w.commentEnd), end)
	tokens := html.NewTokenizer(strings.NewReader(w.masked[start:end]))
	var raw html.Token // the open element whose text is not shown, such as a script
	for next := start; tokens.Next() != html.ErrorToken && w.ctx.Err() == nil; {
		at := next
		next += len(tokens.Raw())
		switch t := tokens.Token(); {
		case at < start: // within an equation
		case t.Type == html.TextToken:
			w.htmlText(at, next, raw)
		case t.Type == html.StartTagToken && t.DataAtom == atom.Math && !inline:
			start = w.mathML(at, end)
		case t.Type == html.StartTagToken, t.Type == html.SelfClosingTagToken:
			if raw = (html.Token{}); slices.Contains([]atom.Atom{atom.Script, atom.Style, atom.Title, atom.Noscript, atom.Iframe}, t.DataAtom) {
				raw = t
			}
			w.openTag(t, at, next)
			if t.Type == html.StartTagToken {
				w.push(t, inline)
			}
		case t.Type == html.EndTagToken:
			raw = html.Token{}
			w.closeTag(t.DataAtom)
			w.pop(t.DataAtom)
		case t.Type == html.CommentToken:
			w.comment(at, next)
		}
	}
}

func (w *writer) htmlText(start, end int, within html.Token) {
	switch {
	case strings.HasPrefix(attribute(within, "type"), "math/tex") && !w.hides(start, end): // as MathJax keeps it
		w.equation(equation{start: start, from: start, to: end, end: end})
	case within.DataAtom != 0:
	case w.page:
		w.pageText(start, end)
	default:
		w.write(start, end, htmlText)
	}
}

func attribute(t html.Token, name string) string {
	if i := slices.IndexFunc(t.Attr, func(a html.Attribute) bool { return a.Key == name }); i >= 0 {
		return t.Attr[i].Val
	}
	return ""
}

func (w *writer) openTag(t html.Token, start, end int) {
	switch t.DataAtom {
	case atom.Sub, atom.Sup:
		w.moveTo(start)
		w.script(map[atom.Atom]string{atom.Sub: "_{", atom.Sup: "^{"}[t.DataAtom])
	case atom.Del, atom.S, atom.Strike:
		w.struck++
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		w.heading(int(t.Data[1] - '0'))
	case atom.Br:
		// At the end of a line, the source's own break says the same.
		if w.page || strings.TrimSpace(firstLine(ahead(w.src[end:]))) != "" {
			w.flush()
		}
	case atom.Img:
		w.picture(w.src[start:end], start)
	case atom.Iframe, atom.Object, atom.Embed:
		w.add(draft.GapAt(w.lines.At(start), "an embedded page or object is not read; send it as a file of its own"))
	case atom.Table:
		w.endTable()
	case atom.Tr:
		w.startRow(start)
	case atom.Td, atom.Th:
		w.startCell(t.DataAtom == atom.Th, span(t, "colspan"))
		w.reachDown(span(t, "rowspan") - 1)
	default:
		w.separate(t.DataAtom)
	}
}

func (w *writer) closeTag(name atom.Atom) {
	switch name {
	case atom.Sub, atom.Sup:
		w.script("}")
	case atom.Del, atom.S, atom.Strike:
		w.struck = max(w.struck-1, 0)
	case atom.Table:
		w.endTable()
	case atom.Tr:
		w.endRow()
	case atom.Td, atom.Th:
		w.endCell()
	default:
		w.separate(name)
	}
}

func (w *writer) script(mark string) {
	if w.struck == 0 && !w.innermost().unseen() {
		w.text.Add(mark)
	}
}

// separate ends the block at an element that a browser sets on its own lines.
func (w *writer) separate(name atom.Atom) {
	switch name {
	case atom.P, atom.Div, atom.Li, atom.Dt, atom.Dd, atom.Pre, atom.Hr, atom.Blockquote, atom.Center,
		atom.Ul, atom.Ol, atom.Section, atom.Article, atom.Header, atom.Footer, atom.Nav, atom.Aside, atom.Main, atom.Figure,
		atom.Summary, atom.Caption, atom.Figcaption, atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		w.flush()
	default:
	}
}

func span(t html.Token, name string) int {
	const most = 65534                       // the most rows that HTML lets a cell span
	n, _ := strconv.Atoi(attribute(t, name)) // one that is absent is zero
	return min(max(n, 1), most)
}
