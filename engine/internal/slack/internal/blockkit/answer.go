package blockkit

import (
	"iter"
	"slices"
	"strings"

	"github.com/slack-go/slack"

	"github.com/threadrev/threadrev/engine/internal/card"
)

// Answer lays out an answer above its buttons, and then less of it.
func Answer(a card.Answer, home string) iter.Seq[Message] {
	return func(yield func(Message) bool) {
		for _, room := range replyRoom {
			p := newPage(a.ID)
			var lines []string
			for _, passage := range firstPassages(a.Passages, room) {
				if passage.Table == nil {
					lines = append(lines, replyLines(passage.Text, home)...)
					continue
				}
				p.write(false, lines...)
				p.table(passage)
				lines = nil
			}
			p.write(false, lines...)
			p.actions(a.Buttons)
			if !yield(Message{Text: Comment(a.Text, home), Blocks: p.blocks}) {
				return
			}
		}
	}
}

// firstPassages returns the first passages that fit in so many bytes, and in a message's blocks.
func firstPassages(passages []card.Passage, room int) []card.Passage {
	const mostTables = 16
	tables := 0
	for i, passage := range passages {
		if passage.Table != nil {
			tables++
		}
		if room -= len(strings.Join(passage.Lines(), "\n")); room < 0 || tables > mostTables {
			return append(passages[:i:i], card.Passage{Text: "The rest is too long for one message."})
		}
	}
	return passages
}

// table adds preformatted text, in which Slack reads no marks.
func (p *page) table(passage card.Passage) {
	passage.Table = slices.Clone(passage.Table)
	for i, row := range passage.Table {
		passage.Table[i] = slices.Clone(row)
		for j, cell := range row {
			passage.Table[i][j] = oneLine(cell)
		}
	}
	text := slack.NewRichTextSectionTextElement(strings.Join(passage.Lines(), "\n"), nil)
	p.blocks = append(p.blocks, slack.NewRichTextBlock(p.nextID(), &slack.RichTextPreformatted{Type: slack.RTEPreformatted, Elements: []slack.RichTextSectionElement{text}}))
}
