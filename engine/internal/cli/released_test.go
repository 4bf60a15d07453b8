package cli

import (
	"bytes"
	"compress/gzip"
	"database/sql"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/threadrev/threadrev/engine/internal/slack/slacktest"
	"github.com/threadrev/threadrev/engine/internal/store"
	"github.com/threadrev/threadrev/fixtures/pgtest"
)

var releasing = flag.Bool("release", false, "make the store of the newest format in fixtures/stores, if it has none")

const releasedStores = "../../../fixtures/stores"

func TestTheNewestFormatHasAStore(t *testing.T) {
	migrations, _ := filepath.Glob("../store/migrations/*.sql")
	path := filepath.Join(releasedStores, fmt.Sprintf("format-%d.db.gz", 1+len(migrations))) // there is no format 1
	if _, err := os.Stat(path); err != nil && *releasing {
		gather(t).makeStore(path)
	} else if err != nil {
		t.Errorf("%v: make it with -run %s -release", err, t.Name())
	}
}

// makeStore leaves Scenario A and its records from Slack, and a live card in the console.
func (m *team) makeStore(path string) {
	root := m.thread()
	m.serve(slacktest.HTTP)
	m.Reply(root, m.mei, "@Rev check this")
	m.Click(m.WaitForRev(root, 1)[0], m.mei, "Approve")
	m.WaitForText(root, "The copy, reviewed")
	m.Post(m.purchasing, m.dana, "The bus is 820 µF, not 680.")
	m.WaitForText(root, "limit 2.5 s, over by")
	m.Reply(root, m.mei, "@Rev record-context")
	m.Reply(root, m.dana, "@Rev record-decision tech: keep the fixed timer — why: there is no voltage sense")
	m.post("/try", "example", "yes")
	m.idle()

	backup := filepath.Join(m.t.TempDir(), "rev.backup")
	m.run("backup", backup)
	data, err := os.ReadFile(backup)
	m.must(err)
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write(data) // a buffer cannot fail
	m.must(w.Close())
	m.must(os.WriteFile(path, packed.Bytes(), 0o600))
}

func TestEveryReleasedStoreOpensVerifiesAndGoesOn(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(releasedStores, "*.db.gz"))
	for _, path := range paths {
		t.Run(filepath.Base(path)+"/in-place", func(t *testing.T) {
			m := newTeam(t)
			m.unpack(path, filepath.Join(m.data, store.FileName))
			m.goOn()
		})
		t.Run(filepath.Base(path)+"/postgres", func(t *testing.T) {
			m := newTeam(t)
			m.database = pgtest.Start(t).Database()
			backup := filepath.Join(t.TempDir(), "rev.backup")
			m.unpack(path, backup)
			m.run("restore", backup)
			m.goOn()
		})
	}
}

func (m *team) unpack(from, to string) {
	packed, err := os.ReadFile(from)
	m.must(err)
	r, err := gzip.NewReader(bytes.NewReader(packed))
	m.must(err)
	data, err := io.ReadAll(r)
	m.must(err)
	m.must(os.WriteFile(to, data, 0o600))
}

// goOn finds what makeStore left, and corrects an input of its live card.
func (m *team) goOn() {
	for command, want := range map[string]string{
		"verify":           "3 findings",
		"records":          "keep the fixed timer",
		"search --unit mF": "The bus is 820 µF, not 680.",
	} {
		if out := m.run(strings.Fields(command)...); !strings.Contains(out, want) {
			m.t.Errorf("%s does not say %q:\n%s", command, want, out)
		}
	}
	log := m.run("evidence", "export")

	m.replica = m.start(noSlack)
	m.idle()
	if m.run("evidence", "export") != log {
		m.t.Error("the upgrade alone has changed a card")
	}
	status, page := m.get("/try")
	conversation := regexp.MustCompile(`href="(/try/[^"]+)"`).FindStringSubmatch(page)
	if status != http.StatusOK || conversation == nil {
		m.t.Fatalf("the conversation is gone:\n%s", page)
	}
	m.post(conversation[1], "text", "The bus is 900 µF, not 680.")
	m.eventually("the card is replaced", func() bool {
		_, page := m.get(conversation[1])
		return strings.Contains(page, "Replaced by") && strings.Contains(page, "2.922")
	})
	if m.verify(); !strings.HasPrefix(m.run("evidence", "export"), log) {
		m.t.Error("the earlier log has changed")
	}
}

func TestAJobThatTheReleaseQueuedIsDone(t *testing.T) {
	m := newTeam(t)
	path := filepath.Join(m.data, store.FileName)
	m.unpack(filepath.Join(releasedStores, "format-2.db.gz"), path)
	db, err := sql.Open("sqlite", path)
	m.must(err)
	var thread string
	m.must(db.QueryRow(`SELECT thread FROM threads WHERE thread LIKE 'console.%'`).Scan(&thread))
	args, err := json.Marshal(map[string][]byte{"job": fmt.Appendf(nil, `{"say":{"thread":%q,"key":"M1","text":"Queued before the upgrade."}}`, thread)})
	m.must(err)
	_, err = db.Exec(`INSERT INTO river_job (args, kind, max_attempts, queue) VALUES (jsonb($1), 'threadrev', 12, 'console')`, string(args))
	m.must(errors.Join(err, db.Close()))

	m.replica = m.start(noSlack)
	m.eventually("the reply is sent", func() bool {
		_, page := m.get("/try/" + strings.Split(thread, ".")[1])
		return strings.Contains(page, "Queued before the upgrade.")
	})
}
