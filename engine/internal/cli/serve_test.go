package cli

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/slack/slacktest"
)

func TestScenarioAThroughSlack(t *testing.T) {
	for _, transport := range []slacktest.Transport{slacktest.Socket, slacktest.HTTP} {
		t.Run(string(transport), func(t *testing.T) {
			m := newTeam(t)
			root := m.thread()
			m.serve(transport)

			m.Redeliver(m.Reply(root, m.mei, "@Rev can you check section 3?"))
			first := m.WaitForRev(root, 1)[0]
			m.shows(first, "750 µF", "680 µF", "2.208 s", "6.493 s", "4.896 J", "6.91 s → 6.49 s")
			if !slices.Equal(first.Pings, []string{m.dana.ID}) {
				t.Errorf("it pings %v", first.Pings)
			}

			m.Click(first, m.luis, "Approve")
			m.wasToldLast(m.luis, "does not let you")
			m.Click(first, m.mei, "Approve")
			upload := m.WaitForText(root, "The copy, reviewed")
			copied := upload.Files[0]
			m.shows(upload, evidence.Digest(copied.Data), evidence.Digest(m.document("precharge-review-r2.docx").Data))
			doc, err := document.Read(t.Context(), copied.Name, copied.Data, document.DefaultLimits)
			corrected := func(b document.Block) bool { return strings.HasSuffix(b.Text, "is 6.49 s.") }
			if err != nil || copied.Name != "precharge-review-r2-proposed.docx" || !slices.ContainsFunc(doc.Blocks, corrected) {
				t.Errorf("the copy %s is wrong: %v", copied.Name, err)
			}

			fix := m.Reply(root, m.dana, "A 140 µF bank is added. The bus is 820 µF, not 680.")
			second := m.WaitForText(root, "limit 2.5 s, over by")
			if m.shows(second, "2.662 s", "replaces F-", "revision "+string(fix.TS)); len(second.Links) == 0 {
				t.Error("the card has no link to the change")
			}
			m.shows(m.Current(first), "STALE", "Dana changed an input", "2.208 s")
			if cards := m.cards(root); len(cards) != 2 {
				t.Errorf("there are %d cards:\n%s", len(cards), m.Thread(root))
			}
			m.verify()
		})
	}
}

func TestAProposalSurvivesARestartAndIsAppliedOnce(t *testing.T) {
	m := newTeam(t)
	root := m.thread()
	kill := m.serve(slacktest.HTTP)
	m.Reply(root, m.mei, "@Rev check this")
	first := m.WaitForRev(root, 1)[0]
	kill()
	m.serve(slacktest.HTTP)
	m.Fail("chat.update", slacktest.Refusal("internal_error"), slacktest.Refusal("internal_error")) // so the button outlasts the first click
	m.Click(first, m.mei, "Approve")
	m.Click(first, m.dana, "Approve")
	if refusal := m.WaitForEphemerals(1)[0]; !strings.Contains(refusal.Text, "already been decided") {
		t.Errorf("the second click got %q", refusal.Text)
	}
	m.WaitForText(root, "Written to")
	uploads := slices.DeleteFunc(m.Thread(root).FromRev(), func(message slacktest.Message) bool { return len(message.Files) == 0 })
	if cards := m.cards(root); len(uploads) != 1 || len(cards) != 1 {
		t.Errorf("the thread is:\n%s", m.Thread(root))
	}
}

func TestAPostWhoseReplyIsLostIsNotRepeated(t *testing.T) {
	m := newTeam(t)
	root := m.thread()
	m.serve(slacktest.Socket)
	m.Fail("chat.postMessage", slacktest.LostReply())
	m.Reply(root, m.mei, "@Rev check this")
	first := m.WaitForRev(root, 1)[0]
	m.Post(m.purchasing, m.dana, "The bus is 820 µF, not 680.")
	m.WaitForText(root, "limit 2.5 s, over by")
	m.shows(m.Current(first), "STALE")
	if cards := m.cards(root); len(cards) != 2 {
		t.Errorf("the thread is:\n%s", m.Thread(root))
	}
}

func TestPublishingRereadsTheThread(t *testing.T) {
	m := newTeam(t)
	m.serve(slacktest.Socket)
	m.Wait(m.Seed(m.purchasing, m.luis, "Waiting for the history to be read."), func(slacktest.Thread) bool { return m.Calls("conversations.history") >= 2 })
	root := m.Seed(m.electrical, m.dana, "The precharge resistor is 470 Ω and the bus is 680 µF.")
	// The thread is read twice for a question, and once for the review. The correction lands after that, and is never delivered.
	correct := func() { m.Reply(root, m.dana, "Bus is 820 uF, not 680.", slacktest.Unheard()) }
	for range 3 {
		next := correct
		correct = func() { m.Before("conversations.replies", next) }
	}
	m.Before("conversations.replies", correct)
	m.Reply(root, m.mei, "@Rev when does it reach 99.9 %?")
	m.shows(m.WaitForRev(root, 1)[0], "2.662 s")
	if log, err := m.command("evidence", "export").Output(); err != nil || strings.Count(string(log), `"publish_refused"`) != 1 {
		t.Errorf("%v\n%s", err, log)
	}
}

func TestBackfillResumesAfterARestart(t *testing.T) {
	m := newTeam(t)
	m.SetLimits(slacktest.Limits{Page: 2})
	m.Seed(m.purchasing, m.dana, "The bus is 820 µF, not 680.")
	for range 4 {
		m.Seed(m.purchasing, m.luis, "Parts are in.")
	}
	root := m.Seed(m.electrical, m.dana, "Precharge review r3.", m.document("precharge-review-r3.docx"))
	kill := m.serve(slacktest.HTTP)
	m.Wait(root, func(slacktest.Thread) bool { return m.Calls("conversations.history") >= 3 })
	kill()
	m.serve(slacktest.HTTP)
	// Whether the history or the mention comes first, the card must end up citing it.
	m.Reply(root, m.mei, "@Rev check this")
	m.shows(m.WaitForText(root, "2.662 s"), "#ks4-purchasing")
}

func TestAFailedEditSaysSo(t *testing.T) {
	m := newTeam(t)
	root := m.thread()
	m.serve(slacktest.Socket)
	m.Reply(root, m.mei, "@Rev check this")
	first := m.WaitForRev(root, 1)[0]
	m.Fail("download", slacktest.Status(http.StatusNotFound), slacktest.Status(http.StatusNotFound))
	m.Click(first, m.dana, "Approve")
	m.shows(m.WaitForText(root, "[failed]"), "The original is untouched")
	m.verify()
}

func TestDismissingAsksForAReason(t *testing.T) {
	m := newTeam(t)
	root := m.thread()
	m.serve(slacktest.Socket)
	m.Reply(root, m.mei, "@Rev check this")
	m.Click(m.WaitForRev(root, 1)[0], m.dana, "Dismiss")
	if err := m.Submit(m.dana, "Superseded by the <!channel> board"); err != nil {
		t.Fatal(err)
	}
	if dismissed := m.WaitForText(root, "DISMISSED"); len(dismissed.Pings) > 0 || len(dismissed.Buttons) != 1 {
		t.Errorf("it pings %v and has buttons %v", dismissed.Pings, dismissed.Buttons)
	}
}
