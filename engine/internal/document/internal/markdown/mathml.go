package markdown

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/threadrev/threadrev/engine/internal/document/internal/draft"
	"github.com/threadrev/threadrev/engine/internal/document/internal/symbol"
)

// mathML writes the <math> element that starts at an offset as LaTeX, and returns where it ends.
func (w *writer) mathML(start, limit int) (end int) {
	const closer, longest = "</math>", 64 << 10
	size := strings.Index(w.src[start:min(limit, start+longest)], closer)
	if size < 0 {
		w.add(draft.GapAt(w.lines.At(start), "an equation is too long, or is never closed"))
		return min(limit, start+longest)
	}
	end = start + size + len(closer)
	nodes, _ := html.ParseFragment(strings.NewReader(w.src[start:end]), &html.Node{Type: html.ElementNode, Data: "p", DataAtom: atom.P}) // one that is too deep gives none
	if len(nodes) > 0 && w.struck == 0 && !w.hides(start, end) {
		w.moveTo(start)
		w.text.Add("$" + strings.Join(strings.Fields(latexOf(nodes[0])), " ") + "$")
	}
	return end
}

// forms give the LaTeX of the elements that lay their children out. Any other only groups them.
var forms = map[string]string{
	"mfrac": `\frac{%s}{%s}`, "mroot": `\sqrt[%[2]s]{%[1]s}`,
	"msup": `%s^{%s}`, "mover": `%s^{%s}`, "msub": `%s_{%s}`, "munder": `%s_{%s}`,
	"msubsup": `%s_{%s}^{%s}`, "munderover": `%s_{%s}^{%s}`,
}

var mathSigns = strings.NewReplacer("\u2062", " ", "\u2061", "", "%", `\%`, "$", `\$`, "{", `\{`, "}", `\}`)

func latexOf(n *html.Node) string {
	if n.Type == html.TextNode {
		return mathSigns.Replace(strings.Map(symbol.Upright, strings.Trim(n.Data, htmlSpace)))
	}
	var parts []any
	var all strings.Builder
	for c := range n.ChildNodes() {
		if c.Data == "annotation" && c.FirstChild != nil && slices.Contains(c.Attr, html.Attribute{Key: "encoding", Val: "application/x-tex"}) {
			return c.FirstChild.Data // what its author typed
		} else if c.Data != "annotation" && c.Data != "annotation-xml" || c.Type == html.TextNode {
			text := latexOf(c)
			if all.WriteString(text); c.Type == html.ElementNode {
				parts = append(parts, text)
			}
		}
	}
	if form, known := forms[n.Data]; known && strings.Count(form, "%") == len(parts) {
		return fmt.Sprintf(form, parts...)
	}
	switch n.Data {
	case "msqrt":
		return `\sqrt{` + all.String() + "}"
	case "mfenced":
		return "(" + all.String() + ")"
	case "mtext", "mspace":
		return " " + all.String() + " "
	case "mtr":
		return all.String() + `\\`
	case "mphantom":
		return ""
	}
	return all.String()
}
