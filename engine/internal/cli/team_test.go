package cli

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"mime/multipart"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/threadrev/threadrev/engine/internal/slack/slacktest"
	"github.com/threadrev/threadrev/engine/internal/store"
)

// A team is a fake workspace with the people and channels of the scenarios.
type team struct {
	*slacktest.Server

	t testing.TB
	// database, if set, takes the place of the data folder.
	data, database string
	patience       time.Duration
	// program, if set, is run in place of threadrev.
	program string
	// env is added to the environment of every command.
	env []string
	// replica is the newest serve, and logged holds the lines that any has written.
	*replica
	logged                 sync.Map
	dana, luis, mei        slacktest.User
	electrical, purchasing slacktest.Channel
}

func newTeam(t *testing.T) *team {
	t.Parallel()
	return gather(t)
}

func gather(t testing.TB) *team {
	s := slacktest.New(t)
	return &team{
		Server: s, t: t, data: t.TempDir(), patience: time.Minute,
		dana: s.AddUser(slacktest.User{Name: "Dana"}), luis: s.AddUser(slacktest.User{Name: "Luis"}), mei: s.AddUser(slacktest.User{Name: "Mei"}),
		electrical: s.AddChannel(slacktest.Channel{Name: "ks4-electrical"}), purchasing: s.AddChannel(slacktest.Channel{Name: "ks4-purchasing"}),
	}
}

const consoleToken = "the-operators-own-token"

func (m *team) command(args ...string) *exec.Cmd {
	cmd := exec.Command(cmp.Or(m.program, "threadrev"), args...)
	cmd.Env = append(isolated(m.data), "THREADREV_DATABASE="+m.database, "THREADREV_CONSOLE_TOKEN="+consoleToken)
	cmd.Env = append(cmd.Env, m.env...)
	return cmd
}

// run returns what a command prints, and fails the test if it fails.
func (m *team) run(args ...string) string {
	m.t.Helper()
	out, err := m.command(args...).CombinedOutput()
	if err != nil {
		m.t.Fatalf("threadrev %s: %v\n%s", args, err, out)
	}
	return string(out)
}

// open looks into the store from outside.
func (m *team) open() (db *store.Store) {
	var err error
	if m.database == "" {
		db, err = store.Open(m.t.Context(), m.data)
	} else {
		db, err = store.Connect(m.t.Context(), m.database)
	}
	m.must(err)
	return db
}

// A replica is one serve.
type replica struct {
	process *os.Process
	url     string
	// wait returns once the process has ended.
	wait func() error
}

func (r *replica) kill() {
	_ = r.process.Kill() // it may have ended already
	_ = r.wait()
}

var servingAt = regexp.MustCompile(`msg\W+serving\b.*url\W+([^\s"]+)`)

// noSlack leaves serve with the console alone.
const noSlack slacktest.Transport = ""

// start runs the real command, and returns once it listens.
func (m *team) start(transport slacktest.Transport, args ...string) *replica {
	cmd := m.command(append([]string{"serve", "--listen", "127.0.0.1:0"}, args...)...)
	if transport != noSlack {
		cmd.Env = append(cmd.Env, m.Env(transport)...)
	}
	stderr, err := cmd.StderrPipe()
	if err == nil {
		err = cmd.Start()
	}
	m.must(err)
	var log strings.Builder
	address, ended := make(chan string, 1), make(chan struct{})
	go func() {
		defer close(ended)
		defer close(address)
		for lines := bufio.NewScanner(io.TeeReader(stderr, &log)); lines.Scan(); {
			m.logged.Store(lines.Text(), true)
			if match := servingAt.FindStringSubmatch(lines.Text()); match != nil {
				address <- match[1]
			}
		}
	}()
	r := &replica{process: cmd.Process, wait: sync.OnceValue(func() error { <-ended; return cmd.Wait() })}
	m.t.Cleanup(func() {
		if r.kill(); m.t.Failed() {
			m.t.Log(log.String())
		}
	})
	if r.url = <-address; r.url == "" {
		m.t.Fatal("serve did not start")
	}
	return r
}

// serve starts the only replica, and returns a function that kills it.
func (m *team) serve(transport slacktest.Transport, args ...string) (kill func()) {
	if m.replica = m.start(transport, args...); transport == slacktest.HTTP {
		m.DeliverTo(m.url)
	} else {
		m.WaitForSockets(1)
	}
	return m.kill
}

// downtime stops serve, lets things happen that Slack never delivers, and returns once a new serve has caught up.
func (m *team) downtime(happen func()) {
	m.idle()
	m.kill()
	m.Offline(happen)
	m.serve(slacktest.HTTP)
	m.idle()
}

// get asks a replica for a page, with the token unless another is given.
func (m *team) get(path string, token ...string) (status int, body string) {
	req, _ := http.NewRequestWithContext(m.t.Context(), http.MethodGet, m.url+path, nil)
	return m.send(req, cmp.Or(append(token, consoleToken)...))
}

func (m *team) ready() bool {
	status, _ := m.get("/readyz")
	return status == http.StatusOK
}

// post sends a form of one field to the console, and returns the page that it leads to.
func (m *team) post(path, field, value string) string {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	m.must(errors.Join(form.WriteField(field, value), form.Close()))
	req, _ := http.NewRequestWithContext(m.t.Context(), http.MethodPost, m.url+path, &body)
	req.Header.Set("Content-Type", form.FormDataContentType())
	status, page := m.send(req, consoleToken)
	if status != http.StatusOK {
		m.t.Fatalf("%s answers %d:\n%s", path, status, page)
	}
	return page
}

func (m *team) send(req *http.Request, token string) (status int, body string) {
	req.Header.Set("Authorization", "Bearer "+token)
	resp, err := http.DefaultClient.Do(req)
	m.must(err)
	defer resp.Body.Close()
	data, _ := io.ReadAll(resp.Body)
	return resp.StatusCode, string(data)
}

func (m *team) must(err error) {
	m.t.Helper()
	if err != nil {
		m.t.Fatal(err)
	}
}

// eventually waits for something that the fake Slack cannot see.
func (m *team) eventually(what string, ready func() bool) {
	m.t.Helper()
	ctx, cancel := context.WithTimeout(m.t.Context(), m.patience)
	defer cancel()
	for !ready() {
		select {
		case <-time.After(20 * time.Millisecond):
		case <-ctx.Done():
			m.t.Fatal("gave up waiting until", what)
		}
	}
}

func (m *team) hasLogged(text string) (found bool) {
	for line := range m.logged.Range {
		found = found || strings.Contains(line.(string), text)
	}
	return found
}

// idle waits until no job is left but those that were given up, and returns how many those are.
func (m *team) idle() (givenUp int) {
	m.t.Helper()
	m.Settle()
	db := m.open()
	defer db.Close()
	queue, err := store.NewQueue(m.t.Context(), db, store.QueueConfig{})
	m.must(err)
	m.eventually("the queue is empty", func() bool {
		depths, err := queue.Depths(m.t.Context())
		givenUp = 0
		for _, d := range depths {
			if givenUp += d.Jobs; d.State != "given_up" {
				return false
			}
		}
		return err == nil
	})
	return givenUp
}

// lost counts the events that were acknowledged and that the store has never seen.
func (m *team) lost() (lost int) {
	db := m.open()
	defer db.Close()
	acknowledged := m.Acknowledged()
	m.eventually("the spool is empty", func() bool {
		spooled, err := db.Spooled(m.t.Context(), 1)
		return err == nil && len(spooled) == 0
	})
	err := db.Atomically(m.t.Context(), func(ctx context.Context) error {
		for _, id := range acknowledged {
			if unseen, err := db.Claim(ctx, "delivery:"+id); err != nil {
				return err
			} else if unseen {
				lost++
			}
		}
		return nil
	})
	m.must(err)
	return lost
}

func (m *team) document(name string) slacktest.File {
	data, err := os.ReadFile("../../../fixtures/documents/" + name)
	m.must(err)
	return slacktest.File{Name: name, Data: data}
}

// thread leaves Scenario A's opening in the channel, as if from before Rev came.
func (m *team) thread() slacktest.Message {
	root := m.Seed(m.electrical, m.dana, "Precharge review r2. Bus capacitance is 680 µF.", m.document("precharge-review-r2.docx"))
	m.Reply(root, m.luis, "The main relay closes at 2.5 s.", slacktest.Unheard())
	return root
}

// details presses a card's button, and returns what that shows. A plain reply has none.
func (m *team) details(message slacktest.Message) (text string) {
	m.t.Helper()
	if !slices.Contains(message.Buttons, "Details") {
		return ""
	}
	before, reader := len(m.Ephemerals()), slacktest.User{ID: m.Thread(message)[0].User}
	m.eventually("the click is taken", func() bool { return m.TryClick(message, reader, "Details") })
	m.eventually("the details are shown", func() bool {
		text = ""
		for _, told := range m.Ephemerals()[before:] {
			text += told.Text + "\n"
		}
		return strings.Contains(text, "• Finding F-")
	})
	return text
}

// shows fails the test unless a message has each of the texts, on its front or in its details.
func (m *team) shows(message slacktest.Message, texts ...string) {
	m.t.Helper()
	shown := message.Text
	lacks := func(text string) bool { return !strings.Contains(shown, text) }
	if slices.ContainsFunc(texts, lacks) {
		shown += "\n" + m.details(message)
	}
	if i := slices.IndexFunc(texts, lacks); i >= 0 {
		m.t.Errorf("%q is not in:\n%s", texts[i], shown)
	}
}

// withholds fails the test if any of Rev's messages in a thread shows one of the texts, even in its details.
func (m *team) withholds(root slacktest.Message, texts ...string) {
	m.t.Helper()
	for _, message := range m.Thread(root).FromRev() {
		m.omits(message, texts...)
	}
}

// omits is withholds for one message.
func (m *team) omits(message slacktest.Message, texts ...string) {
	m.t.Helper()
	shown := message.Text + message.Fallback + m.details(message)
	for _, text := range texts {
		if strings.Contains(shown, text) {
			m.t.Errorf("%q is in:\n%s", text, shown)
		}
	}
}

// cards waits for the answer to one more mention, which comes after all that was due before it.
func (m *team) cards(root slacktest.Message) (cards []slacktest.Message) {
	m.Reply(root, m.mei, "@Rev anything new?")
	m.WaitForText(root, "still stands")
	for _, message := range m.Thread(root).FromRev() {
		if slices.Contains(message.Buttons, "Details") {
			cards = append(cards, message)
		}
	}
	return cards
}

func (m *team) verify() {
	if out, err := m.command("verify").CombinedOutput(); err != nil {
		m.t.Errorf("verify: %v\n%s", err, out)
	}
}
