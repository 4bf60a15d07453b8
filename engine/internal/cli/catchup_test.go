package cli

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/slack/slacktest"
	"github.com/threadrev/threadrev/engine/internal/workspace"
)

const day = 24 * time.Hour

// ago has things happen some time in the past. It must precede whatever is newer.
func (m *team) ago(d time.Duration, happen func()) {
	m.Advance(-d)
	happen()
	m.Advance(d)
}

func (m *team) finds(hits string, args ...string) {
	m.t.Helper()
	if out := m.run(append([]string{"search", "--limit", "1"}, args...)...); !strings.HasSuffix(strings.TrimSpace(out), hits) {
		m.t.Errorf("want %s:\n%s", hits, out)
	}
}

func TestCatchingUpLosesNothingWhicheverWaySlackPages(t *testing.T) {
	for name, oldestFirst := range map[string]bool{"as documented": false, "oldest first": true} {
		t.Run(name, func(t *testing.T) {
			m := newTeam(t)
			m.SetLimits(slacktest.Limits{OldestFirst: oldestFirst})
			var reels []slacktest.Message
			for i := range 231 {
				reels = append(reels, m.Seed(m.purchasing, m.luis, fmt.Sprintf("Reel %d is 12 m long.", i)))
			}
			m.serve(slacktest.HTTP)
			m.downtime(func() { m.Post(m.purchasing, m.luis, "The last reel is 9 m long.") })
			m.finds("232 hits", "--unit", "m")

			m.downtime(func() {
				m.Delete(reels[30])
				m.Delete(reels[199])
			})
			m.finds("230 hits", "--unit", "m")
		})
	}
}

func TestAMessageThatOneReadingLacksIsKept(t *testing.T) {
	m := newTeam(t)
	first := m.Seed(m.purchasing, m.luis, "The first reel is 12 m long.")
	m.Reply(first, m.luis, "The second is 9 m long.", slacktest.Unheard())
	m.serve(slacktest.HTTP)
	m.downtime(func() { m.Fail("conversations.replies", slacktest.Refusal("thread_not_found")) })
	m.finds("2 hits", "--unit", "m")
}

func TestWhatTheLastReleaseErasedOnAGuessComesBack(t *testing.T) {
	m := newTeam(t)
	var reel slacktest.Message
	m.ago(30*day, func() { reel = m.Seed(m.purchasing, m.luis, "The reel is 12 m long.") })
	db := m.open()
	erased := chat.Message{Channel: chat.Channel{ID: m.purchasing.ID, Name: m.purchasing.Name}, TS: reel.TS, Deleted: true}
	m.must(errors.Join(db.SaveChannel(t.Context(), erased.Channel), db.ReplaceMessage(t.Context(), workspace.Entry{Message: erased}), db.Close()))
	m.serve(slacktest.HTTP)
	m.idle()
	m.finds("1 hit", "--unit", "m")
}

func TestWhatAFreePlanHidesIsNotTakenForDeleted(t *testing.T) {
	m := newTeam(t)
	m.ago(100*day, func() { m.Seed(m.purchasing, m.dana, "For the nightjar customer: "+prechargeInputs) })
	m.serve(slacktest.HTTP)
	m.idle()
	ask := m.Mention(m.electrical, m.mei, "when does the precharge reach 99.9 %?")
	first := m.WaitForText(ask, "2.208 s")

	m.downtime(func() { m.SetLimits(slacktest.Limits{History: 90 * day}) })
	if now := m.Current(first); now.Text != first.Text || len(m.Thread(ask).FromRev()) != 1 {
		t.Errorf("the thread is now:\n%s", m.Thread(ask))
	}
	m.finds("1 hit", "--unit", "F")

	// Nobody can check it any more, so no new card quotes it.
	again := m.Mention(m.electrical, m.luis, "when does the precharge reach 99.9 %?")
	m.WaitForRev(again, 1)
	m.withholds(again, "680 µF", "deleted")
}

func TestDowntimeHidesNoCorrectionAndNoMention(t *testing.T) {
	m := newTeam(t)
	direct := m.AddChannel(slacktest.Channel{Direct: true, With: m.dana.ID})
	var old, quiet, elsewhere slacktest.Message
	m.ago(20*day, func() {
		old, quiet = m.Seed(m.electrical, m.dana, prechargeInputs), m.Seed(m.AddChannel(slacktest.Channel{Name: "mv2"}), m.dana, prechargeInputs)
		elsewhere = m.Seed(m.purchasing, m.luis, "Parts are in.")
	})
	m.serve(slacktest.HTTP)
	m.Reply(old, m.mei, "@Rev when does it reach 99.9 %?")
	private := m.Post(direct, m.dana, question)
	oldCard, privateCard := m.WaitForText(old, "2.208 s"), m.WaitForText(private, "2.208 s")

	var fresh slacktest.Message
	m.downtime(func() {
		m.Reply(elsewhere, m.dana, "The bus is 820 µF, not 680.")
		m.Reply(private, m.dana, "The bus is 900 µF, not 680.")
		m.Reply(quiet, m.mei, "@Rev when does it reach 99.9 %?")
		fresh = m.Post(m.AddChannel(slacktest.Channel{Direct: true, With: m.luis.ID}), m.luis, question)
	})
	m.shows(m.Current(oldCard), "STALE")
	m.shows(m.Current(privateCard), "STALE")
	m.WaitForText(old, "2.662 s")
	m.WaitForText(private, "2.922 s")
	m.WaitForText(quiet, "2.208 s")
	m.WaitForText(fresh, "2.208 s")

	before := m.Calls("chat.postMessage")
	if m.downtime(func() {}); m.Calls("chat.postMessage") != before {
		t.Error("a second catch-up spoke again")
	}
}

// A slow machine makes fewer calls, so it cannot fail this.
func TestRereadingAfterAReconnectionKeepsToSlacksLimit(t *testing.T) {
	m := newTeam(t)
	m.serve(slacktest.Socket)
	for i := range 16 {
		m.WaitForRev(m.Mention(m.AddChannel(slacktest.Channel{Name: fmt.Sprint("rig", i)}), m.dana, question), 1)
	}
	m.idle()
	began, before := time.Now(), m.Calls("conversations.replies")
	m.Disconnect()
	m.eventually("the threads are read again", func() bool { return m.Calls("conversations.replies")-before >= 16 })
	const burst, callsAMinute = 10, 40
	if allowed := burst + callsAMinute*time.Since(began).Minutes(); allowed < 16 {
		t.Errorf("it read 16 threads where %.0f are allowed", allowed)
	}
}

func TestAChannelIsFollowedToItsNewID(t *testing.T) {
	m := newTeam(t)
	leads := m.AddChannel(slacktest.Channel{Name: "ks4-leads", Private: true})
	m.serve(slacktest.HTTP)
	ask := m.Mention(leads, m.dana, question)
	first := m.WaitForText(ask, "2.208 s")
	ask.Channel = m.Renumber(leads).ID
	first.Channel = ask.Channel
	m.idle()
	m.Reply(ask, m.dana, "The bus is 820 µF, not 680.")
	m.shows(m.WaitForText(ask, "2.662 s"), "replaces F-")
	m.shows(m.Current(first), "STALE")
	m.downtime(func() { m.Reply(ask, m.dana, "The bus is 900 µF, not 820.") })
	m.WaitForText(ask, "2.922 s")
}
