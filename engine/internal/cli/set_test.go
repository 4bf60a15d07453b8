package cli

import (
	"testing"

	"github.com/threadrev/threadrev/engine/internal/slack/slacktest"
)

func TestAnInputIsSetInSlack(t *testing.T) {
	m := newTeam(t)
	m.serve(slacktest.HTTP)
	root := m.Mention(m.electrical, m.dana, question)
	m.WaitForText(root, "2.208 s")
	m.Reply(root, m.luis, "@Rev inputs")
	m.WaitForText(root, "bus capacitance = 680 µF")
	m.Reply(root, m.luis, "@Rev set bus = 820 µF")
	m.whispered(1, m.luis, "“bus capacitance” (680 µF)")

	set := m.Post(m.purchasing, m.luis, "@Rev set Bus Capacitance = 820")
	m.whispered(2, m.luis, "I have taken 820 µF for bus capacitance")
	m.WaitForText(root, "2.662 s")

	m.downtime(func() { m.Edit(set, "@Rev set bus capacitance = 900") })
	m.WaitForText(root, "2.922 s")
	m.verify()
}
