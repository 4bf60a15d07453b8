package blockkit

import (
	"strings"

	"github.com/slack-go/slack"

	"github.com/threadrev/threadrev/engine/internal/card"
)

// maxEntries keeps a view within Slack's 100 blocks, even if each entry of the three lists took one.
const maxEntries = 30

// Home lays out a person's Home tab. Cards are linked only if they are under home, the workspace's address.
func Home(h card.Home, home string) slack.HomeTabViewRequest {
	w, p := writer{home, 400}, newPage("")
	switch {
	case h.Failed:
		p.write(false, "I could not check which cards you may read, so I show none. Open this tab again in a minute.")
	case len(h.Questions)+len(h.Cards) == 0:
		p.header("Nothing to show yet")
		p.write(false, "To start, type `/invite @Rev` in a channel, and mention me on a document. I will recompute what it prints.",
			"This tab will then show your open questions, and the cards and tightest margins of your channels.")
	default:
		p.list("Your open questions", w.entries(h.Questions), "No question is waiting for you.")
		p.note(h.MoreQuestions, "More will appear here as you answer these.")
		p.list("Cards", w.entries(h.Cards), "Your channels have no live card.")
		p.note(h.MoreCards || h.Partial, "There are more cards. These are the worst, and then the newest.")
		p.list("Tightest margins", w.entries(h.Margins), "None of these cards has a current margin.")
		p.note(h.Partial, "There are too many cards to compare, so an older one may have a tighter margin.")
	}
	p.note(!h.Failed, "As of "+h.At.UTC().Format("2 Jan 2006, 15:04 MST")+". Open this tab again to bring it up to date.")
	return slack.HomeTabViewRequest{Type: slack.VTHomeTab, Blocks: slack.Blocks{BlockSet: p.blocks}}
}

func (p *page) list(title string, lines []string, empty string) {
	p.header(title)
	p.write(false, lines...)
	p.note(len(lines) == 0, empty)
}

func (p *page) note(applies bool, text string) {
	if applies {
		p.write(true, text)
	}
}

func (w writer) entries(entries []card.Entry) (lines []string) {
	for _, e := range entries[:min(len(entries), maxEntries)] {
		if e.Sign = card.Sign(icons[e.Sign]); e.Stale {
			e.Sign, e.Lead = "", "STALE"
		}
		line := w.items([]card.Line{e.Line})[0].text + " · " + w.quote(e.Where)
		if leadsHome(e.Card, w.home) {
			line += " (<" + strings.ReplaceAll(e.Card, "&", "&amp;") + "|card>)"
		}
		lines = append(lines, line)
	}
	return lines
}
