package cli

import (
	"bytes"
	"encoding/json"
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/threadrev/threadrev/engine/internal/agent/agenttest"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/slack/slacktest"
	"github.com/threadrev/threadrev/engine/internal/store"
	"github.com/threadrev/threadrev/engine/internal/workspace"
	"github.com/threadrev/threadrev/fixtures/pgtest"
)

// secretNotes has a word in each kind of place that a card or a run copies from.
func secretNotes(word string) string {
	return strings.ReplaceAll("# The WORD board\n\nWORD current: I = 3 A\n\nWORD power: P = 12 V × I = 39 W\n\nQ = WORD(3 A) = 7 W\n\n"+
		"The WORD precharge resistor is 470 Ω and the bus is 731.25 µF. It reaches 99.9 % in 2.2 s.\n", "WORD", word)
}

var findingID = regexp.MustCompile(`F-[0-9a-f]{12}`)

func TestForgetTakesAReviewOffTheDiskAndLeavesSlackAlone(t *testing.T) {
	m, dir := newTeam(t), t.TempDir()
	m.serve(slacktest.HTTP, "--include-private")
	shared := m.document("precharge-review-r2.docx")
	ask := m.Mention(m.electrical, m.dana, "For the nightjar customer, check this.", shared)
	m.WaitForText(ask, "6.493 s")
	m.idle()
	fromSlack := findingID.FindString(m.run("evidence", "graph"))
	// An unlisted folder's name becomes its channel's id, and this is the one that review uses.
	m.write(dir, "export/channels.json", `[]`)
	m.write(dir, "export/local/2026-03-02.json", `[{"user": "U1", "ts": "1772445600.000100", "text": "The dunlin reel is 12 m long"}]`)
	m.run("import", filepath.Join(dir, "export"))

	id := findingID.FindString(m.run("review", m.write(dir, "notes.md", secretNotes("zebrafinch"))))
	m.run("review", m.write(dir, "other.md", secretNotes("kestrel")), m.write(dir, shared.Name, string(shared.Data)))
	if _, errs, code := m.try(nil, "forget", id, fromSlack); code != 2 || !strings.Contains(errs, "did not make it") || !m.onDisk("zebrafinch") {
		t.Fatalf("with a finding from Slack it exits %d: %s", code, errs)
	}
	// The running serve keeps the write-ahead log from being removed.
	if m.run("forget", id); m.onDisk("zebrafinch") || !m.onDisk("kestrel") {
		t.Error("it did not erase that review alone")
	}
	if m.run("forget", "--all"); m.onDisk("kestrel") || m.onDisk("731.25") {
		t.Error("a word or a figure is still on the disk")
	}

	if m.verify(); !m.onDisk("nightjar") || !m.onDisk("dunlin") || strings.Contains(m.run("verify", fromSlack), "erased") {
		t.Error("something from Slack is gone")
	}
	for _, path := range []string{"/", "/findings", "/findings/" + id, "/documents", "/runs", "/graph", "/design", "/api/evidence"} {
		if status, page := m.get(path); status != http.StatusOK {
			t.Errorf("%s answers %d:\n%s", path, status, page)
		}
	}
	m.Reply(ask, m.dana, "The bus is 820 µF, not 680.")
	m.WaitForText(ask, "2.662 s")
}

// SQLite can leave a stale copy of a row in the unused middle of a page.
func TestForgetClearsUnusedSpace(t *testing.T) {
	m := newTeam(t)
	m.run("review", m.write(t.TempDir(), "notes.md", secretNotes("zebrafinch")))
	path := filepath.Join(m.data, store.FileName)
	data, err := os.ReadFile(path)
	m.must(err)
	const emptyLeaf, pageSize = "\x0d\x00\x00\x00\x00\x10\x00\x00", 4096
	for page := 0; page < len(data); page += pageSize {
		if bytes.HasPrefix(data[page:], []byte(emptyLeaf)) {
			copy(data[page+pageSize/2:], "kestrel")
		}
	}
	if m.must(os.WriteFile(path, data, 0o600)); !m.onDisk("kestrel") {
		t.Fatal("the database has no empty page to leave a copy in")
	}
	if m.run("forget", "notes.md"); m.onDisk("kestrel") || m.onDisk("zebrafinch") {
		t.Error("a copy is still on the disk")
	}
}

func TestForgetByAge(t *testing.T) {
	for _, kind := range []string{"sqlite", "postgres"} {
		t.Run(kind, func(t *testing.T) {
			m := newTeam(t)
			if kind == "postgres" {
				m.database = pgtest.Start(t).Database()
			}
			// A review that was interrupted, in 2020, left a message and no finding.
			db, local := m.open(), chat.Channel{ID: "local", Name: "local", Private: true}
			m.must(db.SaveChannel(t.Context(), local))
			_, err := db.AddMessages(t.Context(), []workspace.Entry{{Message: chat.Message{
				Channel: local, TS: "1600000000.000100", Author: chat.Person{ID: "local"}, Files: []chat.File{{ID: "1", Name: "old.md"}},
			}}})
			m.must(errors.Join(err, db.Close()))
			m.run("review", m.write(t.TempDir(), "new.md", secretNotes("zebrafinch")))

			for _, step := range [][2]string{{"30d", "old.md"}, {"0s", "new.md"}} {
				var got forgotten
				m.must(json.Unmarshal([]byte(m.run("forget", "--older-than", step[0], "--format", "json")), &got))
				if len(got.Reviews) != 1 || got.Reviews[0].Files[0] != step[1] {
					t.Errorf("--older-than %s forgets %+v", step[0], got)
				}
			}
			m.verify()
		})
	}
}

func TestAReviewThatIsForgottenWhileItRunsStaysForgotten(t *testing.T) {
	m := newTeam(t)
	env, _ := m.modelAt(func(turn agenttest.Turn) agenttest.Reply {
		if out, err := m.command("forget", "--all").CombinedOutput(); err != nil || !bytes.Contains(out, []byte("unfinished")) {
			t.Errorf("%v: %s", err, out)
		}
		return findsNothing(turn)
	})
	if _, errs, code := m.try(env, "review", m.write(t.TempDir(), "notes.md", secretNotes("zebrafinch"))); code != 2 || m.onDisk("zebrafinch") {
		t.Errorf("it exits %d, or its content is on the disk: %s", code, errs)
	}
	m.verify()
}
