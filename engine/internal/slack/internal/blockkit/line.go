package blockkit

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/card"
)

var userID = regexp.MustCompile(`^[UW][A-Z0-9]{2,20}$`)

// A writer words a card's lines. Each starts with a sign or words of
// Rev's own, and every other string passes through quote.
type writer struct {
	home  string
	limit int
}

// An item is a line of mrkdwn, with the buttons that go under it.
type item struct {
	text    string
	buttons []card.Button
}

func (w writer) quote(s string) string { return escape(s, w.limit) }

func (w writer) items(lines []card.Line) []item {
	items := make([]item, len(lines))
	for i, l := range lines {
		lead := cmp.Or(strings.TrimSpace(string(l.Sign)+" "+wrapped("*", l.Lead, "*")), "↳")
		person := w.quote(l.To)
		if userID.MatchString(l.Ping) {
			person = "<@" + l.Ping + ">"
		}
		text := w.quote(l.Text)
		if l.Label != "" {
			text = w.quote(l.Label) + ": " + w.quote(l.Value) + wrapped(" · ", text, "")
		}
		items[i] = item{lead + wrapped(" *For* ", person, ":") + " " + text + wrapped(" ", w.link(l.Link), ""), l.Buttons}
	}
	return items
}

func (w writer) link(url string) string {
	if !leadsHome(url, w.home) {
		return ""
	}
	return "(<" + strings.ReplaceAll(url, "&", "&amp;") + "|message>)"
}

// wrapped returns nothing for an empty text.
func wrapped(before, text, after string) string {
	if text == "" {
		return ""
	}
	return before + text + after
}

// items keeps buttons directly under what they decide.
func (p *page) items(items []item) {
	var lines []string
	for _, it := range items {
		if lines = append(lines, it.text); len(it.buttons) > 0 {
			p.write(false, lines...)
			p.actions(it.buttons)
			lines = nil
		}
	}
	p.write(false, lines...)
}
