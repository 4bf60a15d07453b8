package docx

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/document/internal/draft"
	"github.com/threadrev/threadrev/engine/internal/document/internal/ink"
)

// pageLabel matches what is left of a line that only numbered the page.
var pageLabel = regexp.MustCompile(`(?i)^(?:page|sheet|of|[\s\pP|])*$`)

// margins returns the headers and then the footers, each as a section after the body.
// There they split no table or calculation, and have a locator.
func (r *reader) margins() (blocks []draft.Block) {
	const deepest = 9 // so that the first heading can still be the document's title
	for _, kind := range []string{"header", "footer"} {
		var section []draft.Block
		seen := map[string]bool{}
		for _, name := range r.shownMargins(kind) {
			section = append(section, withoutRepeats(r.margin(name), seen)...)
		}
		if len(section) > 0 {
			title := "Page " + kind
			blocks = append(blocks, draft.Block{Kind: draft.Heading, Level: deepest, Number: title, Text: draft.Plain(title)})
		}
		blocks = append(blocks, section...)
	}
	return blocks
}

// shownMargins returns the names of the headers or footers that some page can have.
// A file keeps those for first and even pages after they have been turned off.
func (r *reader) shownMargins(kind string) []string {
	names := r.file.namedMargins(kind)
	if len(names) > 0 {
		return names
	}
	current := map[string]string{} // a section inherits what it does not name
	for _, section := range r.sections {
		for reference := range section.All(kind + "Reference") {
			current[cmp.Or(reference.Attr("type"), "default")] = r.part.links[reference.Attr("id")].Target
		}
		shown := map[string]bool{"first": section.On("titlePg"), "default": true, "even": r.file.settings.On("evenAndOddHeaders")}
		for _, pages := range []string{"first", "default", "even"} {
			if name, ok := current[pages]; ok && shown[pages] && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

func (r *reader) margin(name string) []draft.Block {
	if p := r.file.part(name); p != nil {
		if root, _ := p.walk(r.ctx, nil); root != nil {
			in := setting{part: p, ground: ink.White, inMargin: true}
			if root.Find("anchor") != nil || root.Find("pict") != nil {
				in.ground = ink.Unknown // a banner may lie behind the text
			}
			return r.read(root, in)
		}
	}
	return []draft.Block{draft.NewGap(missingPart)}
}

// withoutRepeats returns the paragraphs, tables and gaps that are not in seen, and adds them.
func withoutRepeats(blocks []draft.Block, seen map[string]bool) (fresh []draft.Block) {
	for len(blocks) > 0 {
		n := 1
		for n < len(blocks) && blocks[n].Kind == draft.Row && !blocks[n].Opens {
			n++
		}
		var text strings.Builder
		for i, b := range blocks[:n] {
			text.WriteString(textOf(b) + "\n")
			if b.Kind == draft.Heading || b.Kind == draft.Title {
				blocks[i] = draft.Block{Text: b.Text}
			}
		}
		if key := text.String(); !seen[key] && !pageLabel.MatchString(key) {
			seen[key], fresh = true, append(fresh, blocks[:n]...)
		}
		blocks = blocks[n:]
	}
	return fresh
}
