package cli

import (
	"testing"

	"github.com/threadrev/threadrev/engine/internal/slack/slacktest"
)

func TestTheHomeTabFollowsACard(t *testing.T) {
	for _, transport := range []slacktest.Transport{slacktest.Socket, slacktest.HTTP} {
		t.Run(string(transport), func(t *testing.T) {
			m := newTeam(t)
			root := m.thread()
			m.serve(transport)
			m.OpenTab(m.dana, "messages")
			if m.idle(); m.Calls("views.publish") > 0 {
				t.Error("opening the Messages tab published a view")
			}
			m.shows(m.OpenHome(m.dana), "Nothing to show yet")

			m.Reply(root, m.mei, "@Rev can you check section 3?")
			m.WaitForRev(root, 1)
			m.idle()
			m.shows(m.OpenHome(m.dana), "750 µF", "precharge-review-r2.docx in #ks4-electrical")
			m.shows(m.OpenHome(m.luis), "No question is waiting for you.", "precharge-review-r2.docx")

			m.Post(m.purchasing, m.dana, "The bus is 820 µF, not 680.")
			m.WaitForText(root, "limit 2.5 s, over by")
			m.idle()
			page := m.OpenHome(m.luis)
			m.shows(page, "2.662 s", "limit 2.5 s, over by")
			m.omits(page, "STALE")
		})
	}
}

func TestTheHomeTabShowsAnUnconfirmedChangeToItsAuthor(t *testing.T) {
	m := newTeam(t)
	ask, first := m.serveAHeater("heater.md")
	m.Reply(ask, m.luis, unsureChange)
	m.idle()
	m.shows(m.OpenHome(m.luis), "Did you mean that supply voltage in heater.md is now 12 V")
	m.omits(m.OpenHome(m.dana), "Did you mean")
	m.Click(m.Current(first), m.luis, "No")
	m.idle()
	m.omits(m.OpenHome(m.luis), "Did you mean")
}
