package cli

import (
	"strings"
	"testing"

	"github.com/threadrev/threadrev/engine/internal/slack/slacktest"
)

func TestARemarkIsAcceptedFromTheDetailsAndASignOffLapses(t *testing.T) {
	m := newTeam(t)
	m.serve(slacktest.HTTP)
	note := "# Heater\n\nSupply voltage = 24 V\n\nHeater current = 2 A\n\nPower = 24 V × 2 A = 52 W\n"
	request := slacktest.Markup("<@" + slacktest.RevID + "> check this. <@" + m.mei.ID + ">, could you sign it off?")
	ask := m.Post(m.electrical, m.dana, "", request, slacktest.File{Name: "heater.md", Data: []byte(note)})
	posted := m.WaitForText(ask, "1 result is wrong")
	if strings.Contains(posted.Text, "sha256") || strings.Contains(posted.Text, "formula-") {
		t.Errorf("the front has the evidence:\n%s", posted.Text)
	}

	m.Click(posted, m.mei, "Details")
	m.WaitForEphemerals(1)
	m.wasToldLast(m.mei, "sha256")
	m.ClickEphemeral(m.mei, "Accept")
	m.must(m.Submit(m.mei, "It includes the <!channel> fan"))
	m.shows(m.WaitForText(ask, "Accepted by Mei"), "☑️", "[Sign off]")

	m.Click(m.Current(posted), m.mei, "Sign off")
	m.must(m.Submit(m.mei, "For the prototype"))
	m.WaitForText(ask, "Signed off by Mei")
	m.Reply(ask, m.luis, "Supply voltage is 28 V now")
	if told := m.WaitForText(ask, "has lapsed"); len(told.Pings) != 1 || !strings.Contains(told.Pings[0], m.mei.ID) {
		t.Errorf("it pings %q", told.Pings)
	}
	m.idle()

	records := m.run("records")
	for _, want := range []string{"Remark: Line 7", "Reason: It includes", "**Lapsed**", "Note: For the prototype", "- Document: heater.md, SHA-256 ", "- Input: supply voltage: 24 V"} {
		if !strings.Contains(records, want) {
			t.Errorf("%q is not in:\n%s", want, records)
		}
	}
	m.verify()
}
