package console

import (
	"errors"
	"net/url"
	"path"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/console/internal/local"
	"github.com/threadrev/threadrev/engine/internal/store"
)

type turnView struct {
	Said said
	Card *cardView
	// Note says why Rev did not reply to it.
	Note string
}

type conversationView struct {
	conversationRow
	Busy  bool
	Turns []turnView
	// Thread is that of the newest card, and Suggestion is something to say next.
	Thread     *chat.Thread
	Suggestion string
	Limit      int64
}

func (v *visit) conversationPage() error {
	name := v.r.PathValue("name")
	turns, err := v.host().Turns(v.ctx, name)
	if errors.Is(err, local.ErrArchived) {
		return v.render("archived", "/try", "Archived", name)
	} else if err != nil {
		return err
	}
	page := conversationView{conversationRow: v.conversationRow(turns[0]), Limit: v.uploadLimit()}
	notes, busy, err := v.explainSilences(turns)
	if err != nil {
		return err
	}
	page.Busy = busy
	var cards []card.Card
	for i, turn := range turns {
		shown, err := v.turnOf(page.conversationRow, turn)
		if err != nil {
			return err
		}
		if shown.Note = notes[i]; shown.Card != nil {
			cards = append(cards, shown.Card.Card)
		}
		page.Turns = append(page.Turns, shown)
	}
	if len(cards) > 0 {
		newest := cards[len(cards)-1]
		if page.Thread = &newest.Thread; newest.Status == card.Live && len(newest.Rows) > 0 {
			page.Suggestion = v.suggest(turns)
		}
	}
	v.markSeen(cards...)
	return v.render("conversation", "/try", page.Title, page)
}

func (v *visit) turnOf(in conversationRow, turn store.Turn) (shown turnView, err error) {
	if turn.Finding != "" {
		f, err := v.finding(turn.Finding)
		if err != nil {
			return shown, err
		}
		shown.Card = new(v.cardOf(f))
		shown.Card.Folded = f.Card.SupersededBy != "" // so that it fits on a screen with its replacement
	}
	shown.Said = v.said(turn.Message, nil)
	shown.Said.ShowChannel = in.Sample && !turn.Message.FromBot
	if a := turn.Answer; a != nil {
		if shown.Said.Passages = a.Passages; a.Plot != nil {
			shown.Said.Plot = &span{Text: "A plot of " + a.Plot.Y.Label + " against " + a.Plot.X.Label, Link: "/try/" + in.Name + "/plots/" + url.PathEscape(a.ID)}
		}
	}
	for i, f := range turn.Message.Files {
		if turn.Message.FromBot {
			shown.Said.Attachments[i] = span{Text: f.Name, Link: "/try/" + in.Name + "/files/" + url.PathEscape(f.ID), Mark: "download"}
		}
	}
	shown.Said.Answers.Conversation = in.Name
	shown.Said.Answers.Buttons, err = v.host().OpenButtons(v.ctx, turn)
	return shown, err
}

// suggest offers the example's correction in a conversation about the example, until it has been made.
func (v *visit) suggest(turns []store.Turn) string {
	example, files := v.samples.Example, turns[0].Message.Files
	said := slices.ContainsFunc(turns, func(t store.Turn) bool { return t.Message.Text == example.Correction })
	if len(files) == 0 || files[0].Name != path.Base(example.File) || said || turns[0].Message.Author != local.Visitor {
		return ""
	}
	return example.Correction
}
