package blockkit

import (
	"fmt"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/card"
)

const (
	// maxSectionLines keeps a long list of results from crowding out the evidence.
	maxSectionLines = 60
	// A message has room for so many bytes, and Slack allows it 50 blocks.
	detailsRoom, detailsBlocks = 6000, 44
	maxDetailsMessages         = 8
)

// Details lays out all of a card, in as many messages as that takes. They are for one
// person, so their buttons carry the card's thread, which Slack need not send with a click.
func Details(c card.Card, home string) (messages []Message) {
	w := writer{home, 700}
	items := []item{{text: "*Details:* " + w.quote(c.Headline)}}
	for _, section := range c.Details() {
		// A line with buttons is never left out, since nothing else offers them.
		room := maxSectionLines
		shown := slices.DeleteFunc(slices.Clone(section.Lines), func(l card.Line) bool {
			room--
			return room < 0 && len(l.Buttons) == 0
		})
		items = append(append(items, item{text: "*" + section.Title + "*"}), w.items(shown)...)
		if rest := len(section.Lines) - len(shown); rest > 0 {
			items = append(items, item{text: fmt.Sprintf("↳ And %d more, which the console has.", rest)})
		}
	}
	for len(items) > 0 {
		n := fitting(items)
		p := newPage("")
		p.thread = c.Thread.TS
		p.items(items[:n])
		if items = items[n:]; len(items) > 0 && len(messages) == maxDetailsMessages-1 {
			p.write(true, "Left out for length: the rest, which the console has.")
			items = nil
		}
		messages = append(messages, Message{Text: "Details: " + w.quote(c.Headline), Blocks: p.blocks})
	}
	return messages
}

// fitting returns how many items go in the next message, which is at least one.
func fitting(items []item) int {
	const button = 300 // bytes, with its value
	size, blocks := 0, 0
	for i, it := range items {
		size, blocks = size+len(it.text)+button*len(it.buttons), blocks+2*min(1, len(it.buttons))
		if i > 0 && (size > detailsRoom || blocks > detailsBlocks) {
			return i
		}
	}
	return len(items)
}
