package cli

import (
	"bytes"
	"image/png"
	"slices"
	"testing"

	"github.com/threadrev/threadrev/engine/internal/slack/slacktest"
)

func TestQuestionsAreAnsweredInSlack(t *testing.T) {
	m := newTeam(t)
	m.serve(slacktest.HTTP)
	root := m.Mention(m.electrical, m.dana, question)
	m.WaitForText(root, "2.208 s")

	m.Reply(root, m.luis, "@Rev sweep R from 300 to 600")
	m.WaitForText(root, "1.409 s")
	hasFile := func(message slacktest.Message) bool { return len(message.Files) > 0 }
	shown := m.Wait(root, func(t slacktest.Thread) bool { return slices.ContainsFunc(t.FromRev(), hasFile) }).FromRev()
	if _, err := png.Decode(bytes.NewReader(shown[slices.IndexFunc(shown, hasFile)].Files[0].Data)); err != nil {
		t.Errorf("the plot is no image: %v", err)
	}

	// The change is made where it was asked about, and outlasts a reading of that thread, which does not show it.
	elsewhere := m.Mention(m.purchasing, m.luis, "what if the bus capacitance were 820 µF?")
	m.Click(m.WaitForText(elsewhere, "2.662 s"), m.dana, "Make this change")
	m.WaitForText(root, "2.662 s")
	m.downtime(func() {})
	m.Reply(root, m.luis, "@Rev what's the bus capacitance now?")
	m.WaitForText(root, "Bus capacitance is 820 µF")
	m.verify()
}
