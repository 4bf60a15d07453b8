package main

import (
	"bufio"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/threadrev/threadrev/engine/document"
	"github.com/threadrev/threadrev/engine/evidence"
	"github.com/threadrev/threadrev/engine/slack/slacktest"
)

// A team is a fake workspace with the people and channels of the scenarios.
type team struct {
	*slacktest.Server

	t    *testing.T
	data string
	// process is the newest serve, and logged holds the lines that it has written.
	process                *os.Process
	logged                 sync.Map
	dana, luis, mei        slacktest.User
	electrical, purchasing slacktest.Channel
}

func newTeam(t *testing.T) *team {
	t.Parallel()
	s := slacktest.New(t)
	return &team{
		Server: s, t: t, data: t.TempDir(),
		dana: s.AddUser(slacktest.User{Name: "Dana"}), luis: s.AddUser(slacktest.User{Name: "Luis"}), mei: s.AddUser(slacktest.User{Name: "Mei"}),
		electrical: s.AddChannel(slacktest.Channel{Name: "ks4-electrical"}), purchasing: s.AddChannel(slacktest.Channel{Name: "ks4-purchasing"}),
	}
}

func (m *team) command(args ...string) *exec.Cmd {
	cmd := exec.Command("threadrev", args...)
	cmd.Env = isolated(m.data)
	return cmd
}

var servingAt = regexp.MustCompile(`msg=serving .*url=(\S+)`)

// serve starts the real command, and returns a function that kills it.
func (m *team) serve(transport slacktest.Transport, args ...string) (kill func()) {
	cmd := m.command(append([]string{"serve", "--listen", "127.0.0.1:0"}, args...)...)
	cmd.Env = append(cmd.Env, m.Env(transport)...)
	stderr, err := cmd.StderrPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		m.t.Fatal(err)
	}
	m.process = cmd.Process
	address, ended := make(chan string, 1), make(chan struct{})
	go func() {
		defer close(ended)
		defer close(address)
		for lines := bufio.NewScanner(stderr); lines.Scan(); {
			m.t.Log(lines.Text())
			m.logged.Store(lines.Text(), true)
			if match := servingAt.FindStringSubmatch(lines.Text()); match != nil {
				address <- match[1]
			}
		}
	}()
	kill = sync.OnceFunc(func() { _ = cmd.Process.Kill(); <-ended; _ = cmd.Wait() })
	m.t.Cleanup(kill)
	if url, started := <-address; !started {
		m.t.Fatal("serve did not start")
	} else if transport == slacktest.HTTP {
		m.DeliverTo(url)
	} else {
		m.WaitForSockets(1)
	}
	return kill
}

func (m *team) document(name string) slacktest.File {
	data, err := os.ReadFile("../../fixtures/documents/" + name)
	if err != nil {
		m.t.Fatal(err)
	}
	return slacktest.File{Name: name, Data: data}
}

// thread leaves Scenario A's opening in the channel, as if from before Rev came.
func (m *team) thread() slacktest.Message {
	root := m.Seed(m.electrical, m.dana, "Precharge review r2. Bus capacitance is 680 µF.", m.document("precharge-review-r2.docx"))
	m.Reply(root, m.luis, "The main relay closes at 2.5 s.", slacktest.Unheard())
	return root
}

func (m *team) shows(message slacktest.Message, texts ...string) {
	m.t.Helper()
	for _, text := range texts {
		if !strings.Contains(message.Text, text) {
			m.t.Errorf("%q is not in:\n%s", text, message.Text)
		}
	}
}

// cards waits for the answer to one more mention, which comes after all that was due before it.
func (m *team) cards(root slacktest.Message) (cards []slacktest.Message) {
	m.Reply(root, m.mei, "@Rev anything new?")
	m.WaitForText(root, "still stands")
	for _, message := range m.Thread(root).FromRev() {
		if strings.Contains(message.Text, "Checked:") {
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

func TestScenarioAThroughSlack(t *testing.T) {
	for _, transport := range []slacktest.Transport{slacktest.Socket, slacktest.HTTP} {
		t.Run(string(transport), func(t *testing.T) {
			m := newTeam(t)
			root := m.thread()
			m.serve(transport)

			m.Redeliver(m.Reply(root, m.mei, "@Rev can you check section 3?"))
			first := m.WaitForRev(root, 1)[0]
			m.shows(first, "750 µF", "680 µF", "2.208 s", "6.493 s", "4.896 J", "6.91 s → 6.49 s")
			if !slices.Equal(first.Pings, []string{m.dana.ID}) || len(first.Links) == 0 {
				t.Errorf("it pings %v and links %v", first.Pings, first.Links)
			}

			m.Click(first, m.luis, "Approve")
			if refusal := m.WaitForEphemerals(1)[0]; refusal.To != m.luis.ID {
				t.Errorf("the refusal is %+v", refusal)
			}
			m.Click(first, m.mei, "Approve")
			upload := m.WaitForText(root, "The copy, reviewed")
			copied := upload.Files[0]
			m.shows(upload, evidence.Digest(copied.Data), evidence.Digest(m.document("precharge-review-r2.docx").Data))
			doc, err := document.Read(copied.Name, copied.Data, document.DefaultLimits)
			corrected := func(b document.Block) bool { return strings.HasSuffix(b.Text, "is 6.49 s.") }
			if err != nil || copied.Name != "precharge-review-r2-proposed.docx" || !slices.ContainsFunc(doc.Blocks, corrected) {
				t.Errorf("the copy %s is wrong: %v", copied.Name, err)
			}

			fix := m.Reply(root, m.dana, "A 140 µF bank is added. The bus is 820 µF, not 680.")
			m.shows(m.WaitForText(root, "later than the 2.5 s timer"), "2.662 s", "Replaces", "revision "+string(fix.TS))
			m.shows(m.Current(first), "STALE", "Dana changed an input", "2.208 s")
			if cards := m.cards(root); len(cards) != 2 {
				t.Errorf("there are %d cards:\n%s", len(cards), m.Thread(root))
			}
			m.verify()
		})
	}
}

func TestAProposalSurvivesARestartAndIsAppliedOnce(t *testing.T) {
	m := newTeam(t)
	root := m.thread()
	kill := m.serve(slacktest.HTTP)
	m.Reply(root, m.mei, "@Rev check this")
	first := m.WaitForRev(root, 1)[0]
	kill()
	m.serve(slacktest.HTTP)
	m.Fail("chat.update", slacktest.Refusal("internal_error"), slacktest.Refusal("internal_error")) // so the button outlasts the first click
	m.Click(first, m.mei, "Approve")
	m.Click(first, m.dana, "Approve")
	if refusal := m.WaitForEphemerals(1)[0]; !strings.Contains(refusal.Text, "already been decided") {
		t.Errorf("the second click got %q", refusal.Text)
	}
	m.WaitForText(root, "Written to")
	uploads := slices.DeleteFunc(m.Thread(root).FromRev(), func(message slacktest.Message) bool { return len(message.Files) == 0 })
	if cards := m.cards(root); len(uploads) != 1 || len(cards) != 1 {
		t.Errorf("the thread is:\n%s", m.Thread(root))
	}
}

func TestAPostWhoseReplyIsLostIsNotRepeated(t *testing.T) {
	m := newTeam(t)
	root := m.thread()
	m.serve(slacktest.Socket)
	m.Fail("chat.postMessage", slacktest.LostReply())
	m.Reply(root, m.mei, "@Rev check this")
	first := m.WaitForRev(root, 1)[0]
	m.Post(m.purchasing, m.dana, "The bus is 820 µF, not 680.")
	m.WaitForText(root, "later than the 2.5 s timer")
	m.shows(m.Current(first), "STALE")
	if cards := m.cards(root); len(cards) != 2 {
		t.Errorf("the thread is:\n%s", m.Thread(root))
	}
}

func TestPublishingRereadsTheThread(t *testing.T) {
	m := newTeam(t)
	m.serve(slacktest.Socket)
	m.Wait(m.Seed(m.purchasing, m.luis, "Waiting for the history to be read."), func(slacktest.Thread) bool { return m.Calls("conversations.history") >= 2 })
	root := m.Seed(m.electrical, m.dana, "The precharge resistor is 470 Ω and the bus is 680 µF.")
	// The correction lands after the review's first reading, and is never delivered.
	m.Before("conversations.replies", func() {
		m.Before("conversations.replies", func() { m.Reply(root, m.dana, "Bus is 820 uF, not 680.", slacktest.Unheard()) })
	})
	m.Reply(root, m.mei, "@Rev when does it reach 99.9 %?")
	m.shows(m.WaitForRev(root, 1)[0], "2.662 s")
	if log, err := m.command("evidence", "export").Output(); err != nil || strings.Count(string(log), `"publish_refused"`) != 1 {
		t.Errorf("%v\n%s", err, log)
	}
}

func TestBackfillResumesAfterARestart(t *testing.T) {
	m := newTeam(t)
	m.SetLimits(slacktest.Limits{Page: 2})
	m.Seed(m.purchasing, m.dana, "The bus is 820 µF, not 680.")
	for range 4 {
		m.Seed(m.purchasing, m.luis, "Parts are in.")
	}
	root := m.Seed(m.electrical, m.dana, "Precharge review r3.", m.document("precharge-review-r3.docx"))
	kill := m.serve(slacktest.HTTP)
	m.Wait(root, func(slacktest.Thread) bool { return m.Calls("conversations.history") >= 3 })
	kill()
	m.serve(slacktest.HTTP)
	// Whether the history or the mention comes first, the card must end up citing it.
	m.Reply(root, m.mei, "@Rev check this")
	m.shows(m.WaitForText(root, "2.662 s"), "#ks4-purchasing")
}

func TestAFailedEditSaysSo(t *testing.T) {
	m := newTeam(t)
	root := m.thread()
	m.serve(slacktest.Socket)
	m.Reply(root, m.mei, "@Rev check this")
	first := m.WaitForRev(root, 1)[0]
	m.Fail("download", slacktest.Status(http.StatusNotFound), slacktest.Status(http.StatusNotFound))
	m.Click(first, m.dana, "Approve")
	m.shows(m.WaitForText(root, "Proposed edit, failed"), "The original is untouched")
	m.verify()
}

func TestDismissingAsksForAReason(t *testing.T) {
	m := newTeam(t)
	root := m.thread()
	m.serve(slacktest.Socket)
	m.Reply(root, m.mei, "@Rev check this")
	m.Click(m.WaitForRev(root, 1)[0], m.dana, "Dismiss")
	if err := m.Submit(m.dana, "Superseded by the <!channel> board"); err != nil {
		t.Fatal(err)
	}
	if dismissed := m.WaitForText(root, "DISMISSED"); len(dismissed.Pings) > 0 || len(dismissed.Buttons) > 0 {
		t.Errorf("it pings %v and has buttons %v", dismissed.Pings, dismissed.Buttons)
	}
}
