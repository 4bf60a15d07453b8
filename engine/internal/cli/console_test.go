package cli

import (
	"html"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/threadrev/threadrev/engine/internal/slack/slacktest"
	"github.com/threadrev/threadrev/fixtures/pgtest"
)

// page fails the test unless one of the console's has each of the texts, and returns it.
func (m *team) page(path string, texts ...string) string {
	m.t.Helper()
	status, page := m.get(path)
	for _, text := range texts {
		if status != http.StatusOK || !strings.Contains(html.UnescapeString(page), text) {
			m.t.Errorf("%s answers %d, without %q:\n%s", path, status, text, page)
		}
	}
	return page
}

func TestTheConsoleShowsWhatCameFromSlack(t *testing.T) {
	for _, database := range []string{"sqlite", "postgres"} {
		t.Run(database, func(t *testing.T) {
			m := newTeam(t)
			if database == "postgres" {
				m.database = pgtest.Start(t).Database()
			}
			leads := m.AddChannel(slacktest.Channel{Name: "ks4-leads", Private: true})
			root := m.thread()
			m.serve(slacktest.HTTP)
			m.Reply(root, m.mei, "@Rev can you check section 3?")
			m.WaitForRev(root, 1)
			change := m.Post(m.purchasing, m.dana, "Ordered a 140 µF bank. The bus capacitance is 820 µF, not 680.")
			m.WaitForText(root, "limit 2.5 s, over by")
			m.WaitForRev(m.Mention(leads, m.luis, "Nightjar thrust = 2 kg × 3 m/s² = 7 N"), 1)
			m.idle()

			card := regexp.MustCompile(`href="(/findings/F-[^"]*)"`).FindStringSubmatch(m.page("/findings?status=live&channel="+m.electrical.ID, "1 card", "#ks4-electrical"))[1]
			m.page("/findings?channel="+m.purchasing.ID, "0 cards")
			archive := func(at slacktest.Message) string {
				return "/archives/" + at.Thread().Channel + "/p" + strings.ReplaceAll(string(at.TS), ".", "")
			}
			if page := m.page(card, archive(root), archive(change), "Ordered a 140 µF bank", "#ks4-purchasing", `href="/policies#gate-mentions"`); strings.Contains(page, "/click") {
				t.Error("the console offers the buttons of a card that is in Slack")
			}
			m.page("/design?scope=ks4&q=bus_capacitance", "over by 0.162 s", "by Dana in #ks4-purchasing", archive(change))

			secrets := func() (found int) {
				for _, page := range m.consolePages() {
					if strings.Contains(strings.ToLower(page), "nightjar") || strings.Contains(page, "ks4-leads") {
						found++
					}
				}
				return found
			}
			if found := secrets(); found > 0 {
				t.Errorf("%d pages tell of the private channel", found)
			}
			m.kill()
			m.serve(slacktest.HTTP, "--include-private")
			m.page("/findings?channel="+leads.ID, "1 card", "#ks4-leads", "Private")
			m.page("/design?scope=ks4", "from 2 standing cards", "ightjar thrust")
		})
	}
}
