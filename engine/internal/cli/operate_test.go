package cli

import (
	"bytes"
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/slack/slacktest"
	"github.com/threadrev/threadrev/fixtures/pgtest"
)

// The store is backed up while it serves, with a card posted and an edit approved
// but not applied. The conversation then goes on from the restored one.
func TestAConversationGoesOnFromItsBackup(t *testing.T) {
	for _, move := range []string{"sqlite-sqlite", "sqlite-postgres", "postgres-sqlite"} {
		t.Run(move, func(t *testing.T) {
			m := newTeam(t)
			use := func(kind string) {
				if m.data, m.database = t.TempDir(), ""; kind == "postgres" {
					m.database = pgtest.Start(t).Database()
				}
			}
			from, to, _ := strings.Cut(move, "-")
			use(from)
			root, backup := m.thread(), filepath.Join(t.TempDir(), "rev.backup")
			m.serve(slacktest.HTTP)
			m.Reply(root, m.mei, "@Rev check this")
			first := m.WaitForRev(root, 1)[0]
			m.idle()
			fetched := m.Calls("download") // the backfill and the review may each have fetched the file
			m.Fail("download", slacktest.Hang())
			m.Click(first, m.mei, "Approve")
			m.WaitForText(root, "Approved by")
			m.eventually("the edit is under way", func() bool { return m.Calls("download") > fetched })
			m.run("backup", backup)
			log := m.run("evidence", "export")
			m.kill()

			use(to)
			if m.run("restore", backup); m.run("evidence", "export") != log {
				t.Error("the log has changed")
			}
			if out, err := m.command("restore", backup).CombinedOutput(); err == nil || !bytes.Contains(out, []byte("not empty")) {
				t.Errorf("a second restore gives %v: %s", err, out)
			}
			m.serve(slacktest.HTTP)
			m.WaitForText(root, "The copy, reviewed")
			m.Post(m.purchasing, m.dana, "The bus is 820 µF, not 680.")
			m.WaitForText(root, "limit 2.5 s, over by")
			m.shows(m.Current(first), "STALE")
			if m.idle(); len(m.Thread(root).FromRev()) != 3 {
				t.Errorf("the thread is:\n%s", m.Thread(root))
			}
			m.verify()
		})
	}
}

// onDisk reports whether any file of the data folder has the text.
func (m *team) onDisk(text string) bool {
	paths, _ := filepath.Glob(filepath.Join(m.data, "*"))
	for _, path := range paths {
		if data, _ := os.ReadFile(path); bytes.Contains(data, []byte(text)) {
			return true
		}
	}
	return false
}

func TestWhatIsDeletedInSlackIsErased(t *testing.T) {
	m := newTeam(t)
	m.serve(slacktest.Socket)
	notes := slacktest.File{Name: "notes.md", Data: []byte("# Power\n\nThe zebrafinch board is secret.\n\nP = 12 V × 3 A = 39 W\n\nQ = kestrel(3 A) = 7 W\n")}
	root := m.Post(m.electrical, m.dana, "Notes.", notes)
	source := m.Reply(root, m.dana, "For the nightjar customer: "+prechargeInputs+" That stores 2 J × 3 = 7 J.")
	m.Reply(root, m.mei, "@Rev record-context")
	decision := m.Reply(root, m.dana, "@Rev record-decision buy from Lapwing — why: Dunlin is late")
	m.Reply(root, m.mei, "@Rev when does it reach 99.9 %?")
	m.WaitForText(root, "2.208 s")
	m.idle()
	m.Click(m.WaitForText(root, "[Approve]"), m.dana, "Approve")
	m.WaitForText(root, "The copy, reviewed")

	for _, step := range []struct {
		delete func()
		words  []string
	}{
		{func() { m.Delete(source) }, []string{"nightjar"}},
		{func() { m.DeleteFile(root.Files[0]) }, []string{"zebrafinch", "kestrel"}},
		{func() { m.Delete(decision) }, []string{"Lapwing", "Dunlin"}},
	} {
		for _, word := range step.words {
			if !m.onDisk(word) {
				t.Fatalf("%s was never stored", word)
			}
		}
		step.delete()
		m.idle()
		for _, word := range step.words {
			m.eventually(word+" is off the disk", func() bool { return !m.onDisk(word) })
		}
		m.verify()
	}
	for _, said := range m.Thread(root).FromRev() {
		if strings.Contains(said.Text, "nightjar") || strings.Contains(said.Text, "kestrel") {
			t.Errorf("a card still quotes it:\n%s", said.Text)
		}
	}
	m.WaitForText(root, "Dana no longer shares notes.md")
	if out := m.run("verify"); !strings.Contains(out, "could not be repeated") || !strings.Contains(m.run("evidence", "export"), string(evidence.ContentErased)) {
		t.Errorf("the erasure is not on record: %s", out)
	}
}

func TestLogsAndMetricsHoldIdsAndNoTextOrSecret(t *testing.T) {
	m := newTeam(t)
	m.serve(slacktest.Socket, "--log-format", "json", "--log-level", "debug")
	m.Fail("chat.postMessage", slacktest.Refusal("invalid_blocks"), slacktest.Refusal("invalid_auth"), slacktest.Refusal("invalid_auth"), slacktest.Refusal("invalid_auth"))
	m.Fail("download", slacktest.LostReply(), slacktest.LostReply(), slacktest.LostReply())
	ask := m.Mention(m.electrical, m.dana, "Nightjar. "+question, slacktest.File{Name: "notes.md", Data: []byte("Nightjar: 1 + 1 = 3")})
	m.WaitForText(ask, "2.208 s")
	m.idle()

	for _, path := range []string{"/metrics", "/readyz"} {
		if status, _ := m.get(path, "guess"); status != http.StatusUnauthorized {
			t.Errorf("%s needs no token: %d", path, status)
		}
	}
	if status, why := m.get("/readyz"); status != http.StatusOK {
		t.Errorf("it is not ready: %s", why)
	}
	_, written := m.get("/metrics")
	for _, want := range []string{`threadrev_job_seconds_count{kind="review",outcome="done"}`, `threadrev_job_seconds_count{kind="deliver",outcome="failed"}`, `threadrev_delivery_seconds_count{outcome="accepted"}`} {
		if !strings.Contains(written, want) {
			t.Errorf("%s is not in:\n%s", want, written)
		}
	}
	for line := range m.logged.Range {
		if written += line.(string); line != "" && !json.Valid([]byte(line.(string))) {
			t.Errorf("not JSON: %s", line)
		}
	}
	config := m.Config()
	for _, secret := range []string{"Nightjar", "470 Ω", config.BotToken, config.AppToken, consoleToken} {
		if strings.Contains(written, secret) {
			t.Errorf("%q was written", secret)
		}
	}
	if !strings.Contains(written, `"thread":"`+ask.Thread().String()) {
		t.Error("the log does not name the thread")
	}
}
