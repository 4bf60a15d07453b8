package blockkit

import (
	"cmp"
	"iter"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/card"
)

// Slack's limit on a whole message is undocumented, and has been met at about 11,000
// characters. These are the bytes that one text may take, in a card and then in a smaller one.
var quoteSizes = []int{700, 120}

var icons = map[card.Sign]string{card.Tick: "✅", card.Ask: "❓", card.Cross: "❌", card.Warn: "⚠️", card.Waived: "☑️"}

// Card yields the front of c in ever smaller layouts, for as long as Slack refuses them.
// Messages are linked only if they are under home, the workspace's address.
func Card(key string, c card.Card, home string) iter.Seq[Message] {
	return func(yield func(Message) bool) {
		front := c.Front()
		for _, limit := range quoteSizes {
			w, p := writer{home, limit}, newPage(key)
			p.header(heading(c))
			p.items(append(w.status(c), w.items(front.Lines)...))
			p.write(true, wrapped("", w.quote(front.Footer), " · ")+"card "+escape(c.ID, 80))
			if p.actions(c.Buttons); !yield(Message{Text: summary(c, front, 3*limit), Blocks: p.blocks}) {
				return
			}
		}
		p := newPage(key)
		text := summary(c, front, 500)
		p.write(false, text, "Left out for length: the rest of this card.")
		yield(Message{Text: text, Blocks: p.blocks})
	}
}

func (w writer) status(c card.Card) []item {
	if banner(c) == "" {
		return nil
	}
	return []item{{text: "*" + w.quote(banner(c)) + ":* " + w.quote(cmp.Or(c.StatusNote, "This card is no longer live."))}}
}

// banner is the word for a card that is not live, or "".
func banner(c card.Card) string {
	if c.Status == card.Live {
		return ""
	}
	return strings.ToUpper(string(c.Status))
}

// heading always begins with a word or a sign of Rev's own, so that no headline
// can pass for a status.
func heading(c card.Card) string {
	if word := banner(c); word != "" {
		return word + " · " + c.Headline
	}
	return icons[c.Sign()] + " " + c.Headline
}

// summary is what a notification shows: the headline, and the first thing below it.
func summary(c card.Card, front card.Front, limit int) string {
	text := escape(heading(c), limit/2)
	if len(front.Lines) > 0 {
		text += " — " + escape(front.Lines[0].String(), limit-len(text))
	}
	return text
}
