package xlsx

import (
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/document/internal/draft"
	"github.com/threadrev/threadrev/engine/internal/document/internal/ooxml"
)

// A patch is other text for a range of a part.
type patch struct {
	draft.Range
	text string
}

// apply returns xml with patches, which must not overlap. Those that start at one
// place keep their order.
func apply(xml string, patches []patch) string {
	slices.SortStableFunc(patches, func(a, b patch) int { return a.Start - b.Start })
	var out strings.Builder
	done := 0
	for _, p := range patches {
		out.WriteString(xml[done:p.Start])
		out.WriteString(p.text)
		done = p.End
	}
	out.WriteString(xml[done:])
	return out.String()
}

// inside returns the range between the tags of an element that is not empty.
func inside(xml string, element draft.Range) draft.Range {
	return draft.Range{
		Start: element.Start + strings.IndexByte(xml[element.Start:], '>') + 1,
		End:   strings.LastIndexByte(xml[:element.End], '<'),
	}
}

// opening returns the end of an element's first tag, and the closing tag that it
// lacks if it is empty.
func opening(xml string, n *ooxml.Node) (end draft.Range, closing string) {
	at := n.Start + strings.IndexByte(xml[n.Start:], '>')
	if xml[at-1] == '/' {
		return draft.Range{Start: at - 1, End: at + 1}, "</" + prefixOf(xml, n) + n.Name + ">"
	}
	return draft.Range{Start: at, End: at + 1}, ""
}

// prefixOf returns the namespace prefix of an element with its colon, or "".
func prefixOf(xml string, n *ooxml.Node) string {
	tag := xml[n.Start+len("<"):]
	tag = tag[:strings.IndexAny(tag, " \t\r\n/>")]
	return strings.TrimSuffix(tag, n.Name)
}
