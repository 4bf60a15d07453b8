package cli

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/threadrev/threadrev/engine/internal/slack/slacktest"
)

const unsureChange = "Nightjar voltage is 12 V, not 24 V"

// serveAHeater returns a request and its card, which rests on a supply voltage of 24 V.
func (m *team) serveAHeater(name string) (ask, first slacktest.Message) {
	m.serve(slacktest.HTTP)
	note := "# Heater\n\nSupply voltage = 24 V\n\nHeater current = 2 A\n\nPower = 24 V × 2 A = 48 W\n"
	ask = m.Post(m.electrical, m.dana, "@Rev check this", slacktest.File{Name: name, Data: []byte(note)})
	first = m.WaitForText(ask, "48 W")
	m.idle()
	return ask, first
}

func (m *team) wasToldLast(user slacktest.User, text string) slacktest.Ephemeral {
	m.t.Helper()
	m.idle()
	told := append([]slacktest.Ephemeral{{}}, m.Ephemerals()...)
	told = slices.DeleteFunc(told, func(e slacktest.Ephemeral) bool { return e.To != user.ID && strings.HasPrefix(e.Text, "Details:") })
	last := told[len(told)-1]
	if last.To != user.ID || !strings.Contains(last.Text, text) {
		m.t.Fatalf("%s was not last told %q: %v", user.Name, text, told[1:])
	}
	return last
}

func TestAPrivateYesOutlastsRestartsUntilItsMessageIsDeleted(t *testing.T) {
	m := newTeam(t)
	ask, first := m.serveAHeater("<!channel> heater.md")
	said := m.Reply(ask, m.luis, unsureChange)
	if q := m.wasToldLast(m.luis, "Did you mean that supply voltage in <!channel> heater.md is now 12 V (it is 24 V)?"); q.Thread != ask.Thread() {
		t.Errorf("the question is in %s", q.Thread)
	}
	marked := m.Current(first)
	if m.shows(marked, "✅", "Luis may have meant", "That is unconfirmed.", "[Yes]", "[No]"); len(marked.Pings) > 0 {
		t.Errorf("the card pings %q", marked.Pings)
	}
	m.verify()

	m.downtime(func() {})
	m.ClickEphemeral(m.luis, "Yes")
	m.shows(m.WaitForText(ask, "48 → 24 W"), "Luis changed supply voltage")
	m.wasToldLast(m.luis, "“nightjar voltage”")
	m.withholds(ask, "unconfirmed")
	if left := m.PrivateButtons(m.luis); len(left) > 0 {
		t.Errorf("the answered question still has %q", left)
	}

	m.kill()
	backup := filepath.Join(t.TempDir(), "backup")
	m.run("backup", backup)
	m.data = t.TempDir()
	m.run("restore", backup)
	m.serve(slacktest.HTTP)
	m.Reply(ask, m.mei, "@Rev names")
	m.wasToldLast(m.mei, "“nightjar voltage” is supply voltage")

	m.Delete(said)
	m.idle()
	cards := m.Thread(ask).FromRev()
	m.shows(cards[len(cards)-1], "✅", "Luis deleted a message")
	if tables := m.tablesWith("nightjar"); len(tables) > 0 {
		t.Errorf("the name is left in %s", tables)
	}
	m.verify()
}

func TestAQuestionAtTheTopOfAChannelIsAnsweredThere(t *testing.T) {
	m := newTeam(t)
	ask, first := m.serveAHeater("heater.md")
	m.Post(m.purchasing, m.luis, "For the heater, nightjar voltage is 12 V, not 24 V")
	question := m.wasToldLast(m.luis, "Did you mean")
	m.shows(m.Current(first), "Luis, in #ks4-purchasing, may have meant")
	m.ClickEphemeral(m.luis, "No")
	if thanks := m.wasToldLast(m.luis, "not a change"); thanks.Thread != question.Thread || thanks.Thread.TS != "" {
		t.Errorf("the question is in %s, and the reply in %s", question.Thread, thanks.Thread)
	}
	m.withholds(ask, "unconfirmed", "STALE")
}

func TestTheRestOfAQuestionIsPutAgain(t *testing.T) {
	m := newTeam(t)
	ask, _ := m.serveAHeater("heater.md")
	m.Reply(ask, m.luis, "Fan voltage is 12 V, not 24 V. Lamp current is 3 A, not 2 A.")
	m.wasToldLast(m.luis, "is now 3 A")
	m.ClickEphemeral(m.luis, "No")
	m.idle()
	if left := m.PrivateButtons(m.luis); !slices.Equal(left, []string{"Yes", "No"}) {
		t.Errorf("the buttons are %q, and one figure is left", left)
	}
}

func TestACardTakesTheAnswerOfWhoeverMayDecide(t *testing.T) {
	m := newTeam(t)
	ask, first := m.serveAHeater("heater.md")
	m.Reply(ask, m.luis, unsureChange)
	m.idle()
	m.Click(first, m.mei, "Yes")
	m.wasToldLast(m.mei, "Only the message’s author")
	m.Click(first, m.dana, "Yes")
	m.shows(m.WaitForText(ask, "48 → 24 W"), "confirmed by Dana")
	m.idle()

	m.Click(first, m.dana, "Not this quantity")
	m.idle()
	m.shows(m.Current(first), "✅")
	if tables := m.tablesWith("nightjar"); slices.Contains(tables, "answers") || slices.Contains(tables, "graphs") {
		t.Errorf("the name is left in %s", tables)
	}
	m.withholds(ask, "unconfirmed")
	m.verify()
}

func TestAnUnconfirmedChangeLeavesACardWithItsChannel(t *testing.T) {
	for _, name := range narrowings {
		t.Run(name, func(t *testing.T) {
			m := newTeam(t)
			ask, first := m.serveAHeater("heater.md")
			said := m.Post(m.purchasing, m.luis, "For the heater, nightjar voltage is 12 V, not 24 V")
			m.idle()
			m.shows(m.Current(first), "unconfirmed")
			partings[name](m, said)
			m.idle()
			m.ClickEphemeral(m.luis, "Yes")
			m.wasToldLast(m.luis, "That question is closed.")
			m.withholds(ask, "Luis", "purchasing", "12 V", "STALE")
			m.verify()
		})
	}
}

func TestAGuestIsNotAskedAboutACardThatTheyCannotSee(t *testing.T) {
	m := newTeam(t)
	guest := m.AddUser(slacktest.User{Name: "Vic", Guest: true})
	vendors := m.AddChannel(slacktest.Channel{Name: "ks4-vendors"})
	m.Admit(vendors, guest)
	_, first := m.serveAHeater("heater.md")
	m.Post(vendors, guest, "For the heater, nightjar voltage is 12 V, not 24 V")
	m.idle()
	if m.shows(m.Current(first), "Vic, in #ks4-vendors, may have meant"); len(m.Ephemerals()) > 0 {
		t.Errorf("the guest was told %v", m.Ephemerals())
	}
}

func TestNobodyIsAskedAboutAChannelsPast(t *testing.T) {
	m := newTeam(t)
	_, first := m.serveAHeater("heater.md")
	parts := m.AddChannel(slacktest.Channel{Name: "ks4-parts", WithoutRev: true})
	m.Post(parts, m.luis, "For the heater, nightjar voltage is 12 V, not 24 V")
	m.Invite(parts)
	m.idle()
	if m.shows(m.Current(first), "Luis, in #ks4-parts, may have meant"); len(m.Ephemerals()) > 0 {
		t.Errorf("Luis was told %v", m.Ephemerals())
	}
}
