package layout

import (
	"regexp"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/document/internal/draft"
)

// The reasons for a gap.
const (
	stackedEquation   = "a stacked equation could not be rebuilt"
	unknownCharacters = "the file does not say what some of its characters are"
)

// An item is a paragraph, a table or a gap, which a later page may still add to.
type item struct {
	draft.Block
	Box     // on the last page that it reaches
	*grid   // of a table, or of a line that could be a table's first
	text    []byte
	size    float64
	bold    bool
	running bool // it is a header or a footer
}

func gap(reason string) *item {
	return &item{Block: draft.Block{Kind: draft.Gap}, text: []byte(reason)}
}

// blocks finishes the items. It moves headers and footers to the end of their section,
// where they split no table or calculation.
func (d *document) blocks() []draft.Block {
	var blocks, waiting []draft.Block
	body := d.bodySize()
	for _, it := range d.items {
		switch finished := it.finish(body); {
		case it.running:
			waiting = append(waiting, finished...)
		case len(finished) > 0 && finished[0].Kind == draft.Heading:
			blocks, waiting = append(append(blocks, waiting...), finished...), nil
		default:
			blocks = append(blocks, finished...)
		}
	}
	return append(blocks, waiting...)
}

func (it *item) finish(body float64) []draft.Block {
	if it.Kind == draft.Row {
		return it.blocks(it.Block)
	}
	b, text := it.Block, tidy(string(it.text))
	if strings.Trim(text, string(Blot)) == "" {
		return nil
	}
	if b.Text, b.Level = draft.Plain(text), it.headingLevel(text, body); b.Level > 0 {
		b.Kind = draft.Heading
	}
	return []draft.Block{b}
}

var (
	struckText    = regexp.MustCompile(`\x01(?:[ \x01]|[_^]\{[ \x01]+\})*`)
	emptiedMarkup = regexp.MustCompile(`[_^]\{\x01\}|\$\\frac\{\x01\}\{\x01\}\$`)
	blots         = regexp.MustCompile(`█(?:[ █]|[_^]\{[ █]+\})*█`)
)

// tidy removes the placeholders for struck text, and shortens each black box to one Blot.
func tidy(text string) string {
	if !strings.ContainsAny(text, string(Struck)+string(Blot)) {
		return text
	}
	text = struckText.ReplaceAllStringFunc(blots.ReplaceAllString(text, string(Blot)), func(run string) string {
		return string(Struck) + run[len(strings.TrimRight(run, " ")):]
	})
	text = emptiedMarkup.ReplaceAllString(text, "")
	return strings.TrimSpace(strings.NewReplacer(" \x01 ", " ", "\x01", "").Replace(text))
}

func (it *item) headingLevel(text string, body float64) int {
	const longest = 100
	scale := it.size / body
	if it.Kind != draft.Paragraph || it.Aside || len(text) > longest || strings.ContainsAny(text, "=≈$") {
		return 0
	}
	switch numbered := draft.NumberedHeading(text); {
	case numbered > 0 && (it.bold || scale > 1.1):
		return 1 + numbered
	case scale > 1.6:
		return 1
	case scale > 1.3 || it.bold && scale > 1.1:
		return 2
	case it.bold && scale > 0.95 && !strings.ContainsAny(text, "0123456789.:"):
		return 3
	}
	return 0
}
