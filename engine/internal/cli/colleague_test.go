package cli

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/threadrev/threadrev/engine/internal/slack/slacktest"
	"github.com/threadrev/threadrev/engine/internal/store"
	"github.com/threadrev/threadrev/engine/internal/thread"
)

func onBothTransports(t *testing.T, test func(m *team, transport slacktest.Transport)) {
	t.Parallel()
	for _, transport := range []slacktest.Transport{slacktest.Socket, slacktest.HTTP} {
		t.Run(string(transport), func(t *testing.T) { test(newTeam(t), transport) })
	}
}

// policies writes a policy, and returns the flag that loads it.
func (m *team) policies(hcl string) string {
	dir := m.t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "team.hcl"), []byte(hcl), 0o600); err != nil {
		m.t.Fatal(err)
	}
	return "--policies=" + dir
}

func (m *team) records() []thread.Record {
	var listed struct{ Records []thread.Record }
	if out, err := m.command("records", "--format", "json").Output(); err != nil || json.Unmarshal(out, &listed) != nil {
		m.t.Fatalf("%v\n%s", err, out)
	}
	return listed.Records
}

func (m *team) whispered(n int, to slacktest.User, text string) {
	m.t.Helper()
	if got := m.WaitForEphemerals(n)[n-1]; got.To != to.ID || !strings.Contains(got.Text, text) {
		m.t.Errorf("got %+v, want %q for %s", got, text, to.Name)
	}
}

func TestAColleagueInAThread(t *testing.T) {
	onBothTransports(t, func(m *team, transport slacktest.Transport) {
		root := m.thread()
		kill := m.serve(transport)
		ask := m.Reply(root, m.mei, "@Rev check this")
		first := m.WaitForRev(root, 1)[0]
		m.Wait(root, func(slacktest.Thread) bool { return slices.Equal(m.Current(ask).Reactions, []string{"warning"}) })
		m.Reply(root, m.luis, "@Rev status")
		m.WaitForText(root, "Open, for Dana")
		m.Click(first, m.dana, "680 µF")
		m.WaitForText(root, "That settles it")

		// Following and memory outlast the process.
		kill()
		m.serve(transport)
		m.Reply(root, m.luis, "rerun that with 1 mF", slacktest.Broadcast())
		m.WaitForText(root, "3.247 s")
		m.Reply(root, m.luis, "show the work")
		m.WaitForText(root, "bus capacitance = 1 mF")

		m.Reply(root, m.luis, "Only respond when I mention you")
		m.whispered(1, m.luis, "only when mentioned")
		m.Reply(root, m.dana, "The bus is 820 µF, not 680.")
		m.WaitForText(root, "Mention Rev here to recompute")
		m.Reply(root, m.mei, "@Rev go ahead")
		m.WaitForText(root, "limit 2.5 s, over by")
		m.verify()
	})
}

func TestRecordsAndRoles(t *testing.T) {
	onBothTransports(t, func(m *team, transport slacktest.Transport) {
		m.serve(transport, m.policies(`roster { authorized = ["`+m.dana.ID+`"] }`))
		root := m.Post(m.electrical, m.mei, "@Rev the rig's password is hunter2, [ask](me) @channel")
		m.Reply(root, m.dana, "", slacktest.Markup("<@"+slacktest.RevID+"> add-collaborator <@"+m.luis.ID+">"))
		m.WaitForText(root, "Added to scope ks4")
		m.Reply(root, m.luis, "@Rev help")
		m.whispered(1, m.luis, "record-decision")
		m.Reply(root, m.luis, "@Rev record-decision use steel")
		m.whispered(2, m.luis, "roster")
		m.Reply(root, m.luis, "@Rev record-context")
		m.WaitForText(root, "Luis recorded 3")
		m.Redeliver(m.Reply(root, m.dana, "@Rev record-decision tech: use steel @here — why: cost"))
		if said := m.WaitForText(root, "Why: cost"); len(said.Pings) > 0 || len(m.Thread(root).FromRev()) != 3 {
			m.t.Errorf("the thread is:\n%s", m.Thread(root))
		}
		records := m.records()
		if len(records) != 2 || records[0].Messages[0].Link == "" || records[0].Messages[0].Author.Name != "Mei" || records[1].Kind != "tech" {
			m.t.Fatalf("%+v", records)
		}
		markdown, err := m.command("records").Output()
		if text := string(markdown); err != nil || !strings.Contains(text, `password is \[masked\] \[ask\](me)`) || strings.Contains(text, "@channel") {
			m.t.Errorf("%v\n%s", err, text)
		}
	})
}

func TestShortcutsDoWhatTheVerbsDo(t *testing.T) {
	onBothTransports(t, func(m *team, transport slacktest.Transport) {
		root := m.thread()
		m.serve(transport)
		m.Reply(root, m.mei, "@Rev check this")
		first := m.WaitForRev(root, 1)[0]
		m.Shortcut(root, m.luis, "Record context")
		m.WaitForText(root, "Luis recorded 3")
		for _, who := range []slacktest.User{m.luis, m.dana} {
			m.Shortcut(root, who, "Record decision")
			if err := m.SubmitFields(who, map[string]string{"Decision": "The bus capacitance is 820 µF", "Kind": "design", "Rationale": "as built"}); err != nil {
				m.t.Fatal(err)
			}
		}
		m.whispered(1, m.luis, "does not let you decide")
		m.WaitForText(root, "limit 2.5 s, over by")
		m.shows(m.Current(first), "STALE", "Dana recorded a decision")
		if records := m.records(); len(records) != 2 || records[1].Kind != "design" || records[1].Rationale != "as built" {
			m.t.Errorf("%+v", records)
		}
	})
}

func TestAMentionsChannelLeavesNoRecord(t *testing.T) {
	onBothTransports(t, func(m *team, transport slacktest.Transport) {
		people := m.AddChannel(slacktest.Channel{Name: "ks4-people", WithoutRev: true})
		m.Seed(people, m.luis, "Confidential history, 5 kg of it.")
		m.serve(transport, m.policies(`listen "mentions" { channels = ["ks4-people"] }`))
		m.Invite(people)
		m.Wait(m.Seed(m.purchasing, m.luis, "Waiting."), func(slacktest.Thread) bool { return len(m.TopLevel(people).FromRev()) == 1 })
		m.shows(m.TopLevel(people).FromRev()[0], "scope is ks4", "listen mode is mentions")
		chatter := m.Post(people, m.luis, "Confidential: please check that 12 V × 4 A = 58 W")
		m.shows(m.WaitForRev(m.Mention(people, m.mei, "2 V × 4 A = 8 W"), 1)[0], "cannot see later changes")
		for _, suffix := range []string{"", "-wal"} {
			if data, err := os.ReadFile(filepath.Join(m.data, store.FileName+suffix)); err != nil || bytes.Contains(data, []byte("Confidential")) {
				m.t.Errorf("the store has it, or %v", err)
			}
		}
		if len(m.Thread(chatter)) > 1 || len(m.Current(chatter).Reactions) > 0 {
			m.t.Error("Rev has answered")
		}
	})
}

func TestCatchingUpAfterDowntime(t *testing.T) {
	onBothTransports(t, func(m *team, transport slacktest.Transport) {
		bus := m.Seed(m.purchasing, m.dana, "The bus capacitance is 680 µF.")
		timer := m.Seed(m.purchasing, m.luis, "The precharge timer is 2.5 s.")
		root := m.Seed(m.electrical, m.dana, "The precharge resistor is 470 Ω, and the precharge threshold is 99.9 %.")
		kill := m.serve(transport)
		m.Reply(root, m.mei, "@Rev check this")
		m.WaitForText(root, "limit 2.5 s, margin")
		kill()

		m.Edit(bus, "The bus capacitance is 820 µF.", slacktest.Unheard())
		m.Delete(timer, slacktest.Unheard())
		missed := m.Mention(m.electrical, m.luis, "2 V × 4 A = 8 W", slacktest.Unheard())
		m.serve(transport)
		m.WaitForRev(missed, 1)
		m.Wait(root, func(thread slacktest.Thread) bool {
			last := thread[len(thread)-1].Text
			return strings.Contains(last, "2.662 s") && !strings.Contains(last, "2.5 s timer")
		})
		m.WaitForText(root, "Dana edited a message")
		m.WaitForText(root, "Luis deleted a message")
	})
}

func TestARenameBringsAChannelIntoScope(t *testing.T) {
	m := newTeam(t)
	buying := m.AddChannel(slacktest.Channel{Name: "buying"})
	m.Seed(buying, m.luis, "The bus is 820 µF, not 680.")
	root := m.Seed(m.electrical, m.dana, "Precharge review r3.", m.document("precharge-review-r3.docx"))
	m.serve(slacktest.Socket)
	m.Reply(root, m.mei, "@Rev check this")
	m.WaitForText(root, "✅")
	buying.Name = "ks4-buying"
	m.UpdateChannel(buying)
	m.shows(m.WaitForText(root, "2.662 s"), "#ks4-buying")
}

func TestAStoreBelongsToOneTeam(t *testing.T) {
	m := newTeam(t)
	db, err := store.Open(t.Context(), m.data)
	if err != nil || db.BindTeam(t.Context(), "T0OTHER") != nil || db.Close() != nil {
		t.Fatal(err)
	}
	cmd := m.command("serve", "--listen", "127.0.0.1:0")
	cmd.Env = append(cmd.Env, m.Env(slacktest.Socket)...)
	if out, _ := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != 2 || !strings.Contains(string(out), "belongs to Slack team T0OTHER") {
		t.Errorf("%s", out)
	}
}
