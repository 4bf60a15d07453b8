package slack_test

// Twelve faults that have been reported against other Slack bots. Those that
// concern the whole product have a test of the same number in cmd/threadrev.

import (
	"strings"
	"testing"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/slack"
	"github.com/threadrev/threadrev/engine/internal/slack/slacktest"
)

func TestFault01BothDeliveriesOfAMentionAreOneMessage(t *testing.T) {
	onBothTransports(t, func(t *testing.T, w *world) {
		ask := w.Mention(w.general, w.dana, "is R < 5 & C > 2?", slacktest.File{ID: "F1", Name: "notes.md", Data: []byte("abc")})
		w.Redeliver(ask)
		want := chat.Event{Message: &chat.Message{
			Channel: chat.Channel{ID: w.general.ID, Name: "general"}, TS: ask.TS, Author: chat.Person{ID: w.dana.ID, Name: "Dana"},
			Text: "@Rev is R < 5 & C > 2?", Mention: true, Files: []chat.File{{ID: "F1", Name: "notes.md", Size: 3}},
		}}
		equal(t, w.events(), []chat.Event{want, want})
		equal(t, len(w.inbox.offers()), 4)
		equal(t, must(w.client.ReadThread(t.Context(), ask.Thread()))(t), []chat.Message{*want.Message})
	})
}

func TestFault02AReplyIsNotAnEditOfItsParent(t *testing.T) {
	onBothTransports(t, func(t *testing.T, w *world) {
		parent := w.Edit(w.Seed(w.general, w.dana, "@Rev chek"), "@Rev check", slacktest.Unheard())
		reply := w.Reply(parent, w.dana, "thanks")
		equal(t, w.event().Message.TS, reply.TS)
		equal(t, len(w.inbox.offers()), 2)
	})
}

func TestFault03AFileSharedInAThreadIsAMessage(t *testing.T) {
	onBothTransports(t, func(t *testing.T, w *world) {
		parent := w.Seed(w.general, w.dana, "drafts")
		w.Reply(parent, w.dana, "", slacktest.File{Name: "v2.csv", Data: []byte("1,2")})
		got := w.event().Message
		equal(t, got.Thread(), parent.Thread())
		equal(t, string(must(w.client.Download(t.Context(), got.Files[0], 100))(t)), "1,2")
	})
}

func TestFault04PastedTablesAndForwardsAreRead(t *testing.T) {
	onBothTransports(t, func(t *testing.T, w *world) {
		w.Post(w.general, w.dana, "see", slacktest.Table([]string{"part", "mass"}, []string{"a|b", "8 kg"}), slacktest.Forward("@Rev one\ntwo"))
		got := w.event().Message
		equal(t, got.Text, "see\n\n| part | mass |\n| --- | --- |\n| a\\|b | 8 kg |\n\n> @Rev one\n> two")
		equal(t, got.Mention, false)
	})
}

func TestFault05AnUpdateFitsAfterEscaping(t *testing.T) {
	w := newWorld(t)
	c := sampleCard()
	parent, posted := w.postCard(c)
	c.Buttons, c.Proposals = nil, []card.Proposal{{Status: "failed", Text: strings.Repeat("<&>", 1000)}}
	ok(t, w.client.Update(t.Context(), parent.Thread(), posted.TS, c))
	contains(t, w.Current(posted).Text, "[failed] <&><&>")
	equal(t, w.Current(posted).Buttons, nil)
	equal(t, w.Calls("chat.update"), 1)
}

func TestFault06TheSignInPageIsNotTheFile(t *testing.T) {
	w := newWorld(t)
	m := w.Seed(w.general, w.dana, "", slacktest.File{Name: "notes.md", Data: []byte("abc")})
	file := must(w.client.ReadThread(t.Context(), m.Thread()))(t)[0].Files[0]
	w.Revoke("files:read")
	_, err := w.client.Download(t.Context(), file, 1000)
	fails(t, err, chat.ErrUnavailable, "sign-in page")
}

func TestFault07ATombstoneIsADeletion(t *testing.T) {
	onBothTransports(t, func(t *testing.T, w *world) {
		parent := w.Seed(w.general, w.dana, "680 uF")
		w.Reply(parent, w.dana, "noted", slacktest.Unheard())
		w.Delete(parent)
		want := chat.Message{Channel: chat.Channel{ID: w.general.ID, Name: "general"}, TS: parent.TS, Deleted: true}
		equal(t, *w.event().Message, want)
		equal(t, must(w.client.ReadThread(t.Context(), parent.Thread()))(t)[0], want)
	})
}

func TestFault08ASecondProcessOnTheTokenIsReported(t *testing.T) {
	w := newWorld(t)
	w.listen(slacktest.Socket)
	w.WaitForSockets(1)
	w.listen(slacktest.Socket)
	w.WaitForSockets(2)
	w.Mention(w.general, w.dana, "one delivery for each socket")
	w.Settle()
	equal(t, strings.Count(w.log.String(), `level=ERROR msg="another process is connected`), 1)
	equal(t, must(slack.OtherSockets(t.Context(), w.Config()))(t), 2)
}

func TestFault09QuotedTextPingsNobody(t *testing.T) {
	const hostile = "<!channel> @here <@U0BOSS> <https://example.test|the spec>"
	w := newWorld(t)
	c := sampleCard()
	c.Headline, c.Remarks[0].Text = hostile, hostile
	parent, _ := w.postCard(c)
	ok(t, w.client.Say(t.Context(), parent.Thread(), "key", hostile, false))
	ok(t, w.client.Upload(t.Context(), parent.Thread(), "a.md", []byte("a"), hostile, false))
	for _, m := range w.WaitForRev(parent, 3) {
		contains(t, m.Text, "<!channel>")
		equal(t, m.Pings, nil)
		equal(t, m.Links, nil)
	}
}

// Who may approve is decided elsewhere, from what the click says of its person.
func TestFault10AClickSaysWhoClicked(t *testing.T) {
	onBothTransports(t, func(t *testing.T, w *world) {
		parent, posted := w.postCard(sampleCard())
		equal(t, w.event().Message.FromBot, true)
		for user, want := range map[slacktest.User]chat.Person{
			w.AddUser(slacktest.User{ID: "U1", Name: "Ada", Admin: true}):                 {ID: "U1", Name: "Ada", Admin: true},
			w.AddUser(slacktest.User{ID: "U2", Name: "Eve", Admin: true, Outsider: true}): {ID: "U2", Name: "Eve", Outsider: true},
			{ID: "U3", Name: "Unlisted", Admin: true, Outsider: true}:                     {ID: "U3", Name: "U3", Outsider: true, Unresolved: true},
		} {
			w.Click(posted, user, "Approve")
			equal(t, w.event().Click, &chat.Click{Action: "approve", Target: "prop-1", By: want, Thread: parent.Thread()})
		}
	})
}

func TestFault11ARefusedCardIsSentSmaller(t *testing.T) {
	for name, size := range map[string]struct {
		limit int
		says  string
	}{"compact": {700, "…"}, "bare": {180, "Left out for length"}} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			w.SetLimits(slacktest.Limits{Blocks: size.limit})
			c := sampleCard()
			c.Questions = []card.Question{{To: "Dana", Ask: strings.Repeat("a long question ", 40)}}
			_, posted := w.postCard(c)
			contains(t, posted.Text, "1.87 s")
			contains(t, posted.Text, size.says)
			equal(t, w.Calls("chat.postMessage") > 1, true)
		})
	}
}

func TestFault12AReplyNeverLandsInTheChannel(t *testing.T) {
	for name, arrange := range map[string]func(*world, slacktest.Message){
		"deleted before": func(w *world, m slacktest.Message) { w.Delete(m) },
		"deleted during": func(w *world, m slacktest.Message) { w.Before("chat.postMessage", func() { w.Delete(m) }) },
		"tombstone before": func(w *world, m slacktest.Message) {
			w.Reply(m, w.dana, "a reply")
			w.Delete(m)
		},
		"tombstone during": func(w *world, m slacktest.Message) {
			w.Reply(m, w.dana, "a reply")
			w.Before("chat.postMessage", func() { w.Delete(m) })
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			parent := w.Seed(w.general, w.dana, "@Rev check")
			arrange(w, parent)
			_, err := w.client.Post(t.Context(), parent.Thread(), sampleCard(), false)
			fails(t, err, chat.ErrGone, "")
			equal(t, len(w.TopLevel(w.general).FromRev()), 0)
		})
	}
}
