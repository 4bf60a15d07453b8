package blockkit

import (
	"iter"

	"github.com/threadrev/threadrev/engine/internal/card"
)

// Questions lays out what Rev asks one person, each question above its buttons, and then with shorter texts.
func Questions(questions []card.Query, home string) iter.Seq[Message] {
	return func(yield func(Message) bool) {
		for _, limit := range []int{1500, 300} {
			w, p := writer{home: home, limit: limit}, newPage("")
			for _, q := range questions {
				p.write(false, w.quote(q.Text)+wrapped(" ", w.link(q.Link), ""))
				p.actions(q.Buttons)
			}
			if !yield(Message{Text: w.quote(questions[0].Text), Blocks: p.blocks}) {
				return
			}
		}
	}
}
