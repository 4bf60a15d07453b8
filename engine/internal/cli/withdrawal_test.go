package cli

import (
	"slices"
	"testing"

	"github.com/threadrev/threadrev/engine/internal/slack/slacktest"
)

var narrowings = []string{"a guest comes", "it goes private"}

func TestACardKeepsItsResultsWhenRevOnlyLeavesAChannelThatItQuotes(t *testing.T) {
	m := newTeam(t)
	said := m.serveAnOldCorrection()
	ask, first := m.askAfresh(m.electrical, m.dana)
	partings["Rev leaves"](m, said)
	m.idle()
	m.shows(m.Current(first), "STALE", "2.662 s")
	m.withholds(ask, "nightjar")
}

func TestAThreadKeepsNoTraceOfAChannelThatItsReadersCannotSee(t *testing.T) {
	for _, name := range narrowings {
		t.Run(name, func(t *testing.T) {
			m := newTeam(t)
			m.serve(slacktest.HTTP)
			ask := m.Mention(m.electrical, m.dana, question)
			first := m.WaitForText(ask, "2.208 s")
			said := m.Post(m.purchasing, m.luis, correction)
			m.shows(m.WaitForText(ask, "2.662 s"), "Luis", "#ks4-purchasing")
			m.idle()

			partings[name](m, said)
			m.idle()
			m.Reply(ask, m.dana, "@Rev show the work")
			m.idle()
			m.withholds(ask, "Luis", "purchasing", "820 µF", "2.662 s", "nightjar")
			m.shows(m.Current(first), "STALE", "2.208 s")
			m.shows(m.WaitForRev(ask, 3)[2], "✅", "2.208 s")
			for _, word := range []string{"nightjar", "820 µF", "purchasing"} {
				derived := func(table string) bool { return table == "findings" || table == "graphs" || table == "threads" }
				if tables := m.tablesWith(word); slices.ContainsFunc(tables, derived) {
					t.Errorf("%q is left in %s", word, tables)
				}
			}
			m.verify()
		})
	}
}

func TestALaterCardDoesNotRecallAValueThatItsReadersCannotSee(t *testing.T) {
	m := newTeam(t)
	said := m.serveAnOldCorrection()
	ask, first := m.askAfresh(m.electrical, m.dana)
	m.shows(first, "820 µF")
	m.Reply(ask, m.dana, "@Rev record-decision The bus capacitance is 900 µF")
	m.shows(m.WaitForText(ask, "2.922 s"), "it was", "820 µF")
	m.idle()

	partings["a guest comes"](m, said)
	m.idle()
	m.withholds(ask, "purchasing", "820 µF", "2.662 s")
	m.WaitForText(ask, "2.922 s")
	m.verify()
}

// Such a card cites nothing from the other channel. Only its cause is there.
func TestACardThatWasOnlyMarkedLosesItsCause(t *testing.T) {
	for _, name := range narrowings {
		t.Run(name, func(t *testing.T) {
			m := newTeam(t)
			m.serve(slacktest.HTTP)
			ask := m.Mention(m.electrical, m.dana, question)
			first := m.WaitForText(ask, "2.208 s")
			m.Reply(ask, m.dana, "@Rev only respond when I mention you")
			m.idle()
			said := m.Post(m.purchasing, m.luis, correction)
			m.idle()
			m.shows(m.Current(first), "STALE", "Luis", "820 µF")

			partings[name](m, said)
			m.idle()
			m.withholds(ask, "Luis", "purchasing", "820 µF")
			m.shows(m.Current(first), "STALE", "Mention Rev here")
		})
	}
}
