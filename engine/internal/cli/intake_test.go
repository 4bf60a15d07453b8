package cli

import (
	"database/sql"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"go.uber.org/fx"

	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/engine/internal/slack/slacktest"
	"github.com/threadrev/threadrev/engine/internal/store"
	"github.com/threadrev/threadrev/engine/internal/workspace"
)

const powerNotes = "# Power\n\nP = 12 V × 3 A = 39 W\n"

func TestWhatAPersonPostsThroughAnAppCounts(t *testing.T) {
	m := newTeam(t)
	m.serve(slacktest.HTTP)
	ask := m.Mention(m.electrical, m.dana, question, slacktest.ThroughApp())
	m.WaitForText(ask, "2.208 s")
	m.Reply(ask, m.AddUser(slacktest.User{Name: "Deploy", Bot: true}), "The bus is 900 µF, not 680.")
	m.Reply(ask, m.dana, "The bus is 820 µF, not 680.", slacktest.ThroughApp())
	m.WaitForText(ask, "2.662 s")
	m.withholds(ask, "900 µF")
}

func TestTheFilesOfAForwardedMessageAreReviewed(t *testing.T) {
	m := newTeam(t)
	m.serve(slacktest.HTTP)
	ask := m.Mention(m.electrical, m.mei, "check this", slacktest.Forward("My notes.", slacktest.File{Name: "notes.md", Data: []byte(powerNotes)}))
	m.shows(m.WaitForRev(ask, 1)[0], "notes.md", "36 W")
}

func TestAnEditedSnippetIsReadAgain(t *testing.T) {
	m := newTeam(t)
	m.serve(slacktest.HTTP)
	snippet := slacktest.File{ID: "F1", Name: "notes.md", Kind: slacktest.Snippet, Data: []byte(powerNotes)}
	ask := m.Mention(m.electrical, m.dana, "check this", snippet)
	first := m.WaitForText(ask, "36 W")

	snippet.Data = []byte(strings.Replace(powerNotes, "3 A", "4 A", 1))
	m.EditFile(snippet)
	m.WaitForText(ask, "48 W")
	m.shows(m.Current(first), "STALE", "edited notes.md")

	snippet.Data = []byte(strings.Replace(powerNotes, "3 A", "5 A", 1))
	m.downtime(func() { m.EditFile(snippet) })
	m.WaitForText(ask, "60 W")
	m.verify()
}

func TestAFailedDownloadIsTriedAgainUnasked(t *testing.T) {
	m := newTeam(t)
	m.serve(slacktest.HTTP)
	m.Fail("download", slices.Repeat([]slacktest.Fault{slacktest.Status(http.StatusForbidden)}, 1000)...)
	ask := m.Mention(m.electrical, m.dana, "check this", slacktest.File{Name: "notes.md", Data: []byte(powerNotes)})
	first := m.WaitForText(ask, "cannot be downloaded")
	m.Mend("download")
	m.WaitForText(ask, "36 W")
	m.shows(m.Current(first), "STALE")
}

// frail is threadrev with a reader of messages that panics at the word "gremlin".
func frail() {
	core = fx.Options(core, fx.Decorate(func(index *workspace.Index) *workspace.Index {
		sound := index.Says
		index.Says = func(doc *document.Document, setting fact.Setting) fact.Message {
			if slices.ContainsFunc(doc.Blocks, func(b document.Block) bool { return strings.Contains(b.Text, "gremlin") }) {
				panic("the reader is frail")
			}
			return sound(doc, setting)
		}
		return index
	}))
	threadrev()
}

func TestAMessageThatBreaksTheReaderIsSetAside(t *testing.T) {
	m := newTeam(t)
	m.program = "frail"
	m.serve(slacktest.HTTP)
	ask := m.Mention(m.electrical, m.dana, question)
	m.WaitForText(ask, "2.208 s")
	bad := m.Post(m.purchasing, m.luis, "The gremlin reel is 12 m long.")
	m.Post(m.purchasing, m.dana, "The bus is 820 µF, not 680.")
	m.WaitForText(ask, "2.662 s")

	if m.idle() != 1 {
		t.Error(m.run("jobs"))
	}
	_, metrics := m.get("/metrics")
	for text, want := range map[string]string{
		m.run("jobs"): "set_aside in " + bad.Thread().String(),
		metrics:       `threadrev_job_seconds_count{kind="set_aside",outcome="given_up"} 1`,
	} {
		if !strings.Contains(text, want) {
			t.Errorf("%q is not in:\n%s", want, text)
		}
	}
	m.Reply(bad, m.luis, "@Rev P = 12 V × 3 A = 36 W")
	m.shows(m.WaitForRev(bad, 1)[0], "Not checked")

	// The message was kept, and a release that can read it does.
	m.finds("0 hits", "--unit", "m")
	m.program = ""
	m.downtime(m.asAnotherBuild)
	m.finds("1 hit", "--unit", "m")
}

// asAnotherBuild leaves the store as if a different release had last served it.
func (m *team) asAnotherBuild() {
	db := m.open()
	defer db.Close()
	_, err := db.Set(m.t.Context(), "build", "another")
	m.must(err)
}

func TestANewReleaseReadsStoredFilesAgain(t *testing.T) {
	m := newTeam(t)
	m.serve(slacktest.HTTP)
	root := m.Post(m.electrical, m.dana, "Notes.", slacktest.File{Name: "notes.md", Data: []byte("# Power\n\nP = 12 V × 3 A = 36 W\n\nQ = 2 V × 4 A = 8 W\n")})
	ask := m.Mention(m.purchasing, m.dana, "check this", slacktest.File{Name: "power.md", Data: []byte(powerNotes)})
	untouched := m.WaitForText(ask, "36 W")

	// The earlier release missed the last paragraph.
	m.downtime(func() {
		db := m.open()
		defer db.Close()
		doc, err := db.Document(m.t.Context(), evidence.Digest(root.Files[0].Data))
		m.must(err)
		doc.Blocks = doc.Blocks[:2]
		_, err = db.ReplaceDocument(m.t.Context(), doc)
		m.must(err)
	})
	m.Reply(root, m.mei, "@Rev check this")
	first := m.WaitForText(root, "36 W")
	m.withholds(root, "8 W")

	downloads := m.Calls("download")
	m.downtime(m.asAnotherBuild)
	m.idle()
	if m.Current(first).Text != first.Text {
		t.Errorf("the upgrade alone has changed a card:\n%s", m.Thread(root))
	}
	m.Reply(root, m.mei, "@Rev check this again")
	m.WaitForText(root, "8 W")
	if m.verify(); m.Current(untouched).Text != untouched.Text || m.Calls("download") != downloads {
		t.Errorf("after %d more downloads, the other thread is:\n%s", m.Calls("download")-downloads, m.Thread(ask))
	}
}

func TestOldClaimsArePruned(t *testing.T) {
	m := newTeam(t)
	m.serve(slacktest.HTTP)
	m.Post(m.purchasing, m.luis, "Parts are in.")
	m.downtime(func() {
		db, err := sql.Open("sqlite", filepath.Join(m.data, store.FileName))
		m.must(err)
		defer db.Close()
		_, err = db.ExecContext(t.Context(), `INSERT INTO claims VALUES ('delivery:old', $1)`, time.Now().Add(-30*day).UnixMicro())
		m.must(err)
	})
	db := m.open()
	defer db.Close()
	if forgotten, err := db.Claim(t.Context(), "delivery:old"); !forgotten || m.lost() > 0 {
		t.Errorf("the old claim is kept, or a new one is not: %v", err)
	}
}

func TestAPrivateReplyToATopLevelMessageCanBeSeen(t *testing.T) {
	m := newTeam(t)
	m.serve(slacktest.HTTP)
	for i, text := range []string{"only respond when I mention you", "resume"} {
		m.Mention(m.electrical, m.dana, text)
		if seen := m.WaitForEphemerals(i + 1)[i]; seen.To != m.dana.ID {
			t.Errorf("%s got %+v", text, seen)
		}
	}
}
