package console

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/threadrev/threadrev/engine/internal/rig"
)

// A tab is one of a real browser's. Anything that goes wrong in its pages,
// a breach of the content security policy included, fails the test.
type tab struct {
	t   *testing.T
	ctx context.Context
}

func startBrowser(t *testing.T) tab {
	var path string
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, _ = exec.LookPath(name); path != "" {
			break
		}
	}
	if path == "" && os.Getenv("THREADREV_CI") != "" {
		t.Fatal("there is no Chromium on PATH")
	} else if path == "" {
		t.Skip("there is no Chromium on PATH")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.WindowSize(1280, 900), chromedp.WSURLReadTimeout(time.Minute),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	for _, flag := range []string{"disable-gpu", "disable-quic", "disable-background-networking", "disable-component-update", "disable-sync"} {
		options = append(options, chromedp.Flag(flag, true))
	}
	ctx, stop := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stop)
	return tab{t, ctx}.open()
}

func (b tab) open() tab {
	ctx, closeTab := chromedp.NewContext(b.ctx)
	b.t.Cleanup(closeTab)
	rig.Must(b.t, chromedp.Listen(ctx, func(event any) {
		switch event := event.(type) {
		case *runtime.EventExceptionThrown:
			b.t.Errorf("a script failed: %v", event.ExceptionDetails.Exception)
		case *log.EventEntryAdded:
			if event.Entry.Source == "security" {
				b.t.Error(event.Entry.Text)
			}
		}
	}))
	return tab{b.t, ctx}
}

func (b tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, time.Minute)
	defer cancel()
	rig.Must(b.t, chromedp.Do(ctx, steps...))
}

func (b tab) value(expression string) string {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+expression+")"))
	rig.Must(b.t, err)
	return value
}

// until waits for an expression's value to contain a text.
func (b tab) until(expression, want string) {
	b.t.Helper()
	for deadline := time.Now().Add(time.Minute); !strings.Contains(b.value(expression), want); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			b.t.Fatalf("%s is %q, without %q. The page reads:\n%s", expression, b.value(expression), want, b.value("document.body.innerText"))
		}
	}
}

func (b tab) reads(selector, want string) {
	b.t.Helper()
	b.until(fmt.Sprintf(`[...document.querySelectorAll(%q)].map((e) => e.textContent).join("|")`, selector), want)
}

// press activates an element as the keyboard does.
func (b tab) press(selector string) {
	b.t.Helper()
	b.until(fmt.Sprintf(`((e) => (e?.focus(), e === document.activeElement))(document.querySelector(%q))`, selector), "true")
	b.do(chromedp.KeyEvent(kb.Enter))
}

func (b tab) prefer(feature, value string) {
	_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: feature, Value: value}}})
	rig.Must(b.t, err)
}

func (b tab) front() {
	_, err := chromedp.Call(b.ctx, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	rig.Must(b.t, err)
}

const (
	red, yellow, green, grey = "rgb(220, 53, 40)", "rgb(234, 179, 8)", "rgb(31, 157, 85)", "rgb(124, 133, 143)"
	light                    = `getComputedStyle(document.querySelector(".disc")).fill + " moving=" + (document.getAnimations().length > 0)`
	// overlappingBoxes is "none" once a drawing has been laid out, with a path for each arrow.
	overlappingBoxes = `((boxes) => boxes.length > 2 && !document.querySelector(".arrow path:not([d])") &&
		!boxes.some((a, i) => boxes.slice(0, i).some((b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom)) ? "none" : "some"
	)([...document.querySelectorAll(".box")].map((box) => box.getBoundingClientRect()))`
	// onTop is the companion's document while it is in its own window.
	onTop = `documentPictureInPicture.window?.document.querySelector("iframe")?.contentDocument`
)

func TestInABrowser(t *testing.T) {
	s, access := siteOn(t, onDisk(t, "")), NewAccess("")
	var down atomic.Bool
	var slow sync.Mutex
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if down.Load() {
			panic(http.ErrAbortHandler)
		}
		if r.Method == http.MethodPost {
			slow.Lock()
			defer slow.Unlock()
		}
		access.Guard(s).ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	b := startBrowser(t)
	b.do(chromedp.Navigate(access.Link(server.URL)))
	b.reads("h1", "Nothing has been reviewed yet")
	pet := b.open()
	pet.do(chromedp.Navigate(server.URL + "/companion"))
	b.front()
	pet.front()
	pet.until(light, green+" moving=false")

	t.Log("Try it")
	b.press(`.welcome a[href="/try"]`)
	broken := filepath.Join(t.TempDir(), "broken.docx")
	rig.Must(t, os.WriteFile(broken, []byte("not a document"), 0o600))
	sound, _ := filepath.Abs("../../../fixtures/documents/" + example)
	b.do(chromedp.SetUploadFiles(chromedp.CSS(".drop input"), []string{broken}))
	b.reads(".starter .problem", "broken.docx is unreadable")
	b.do(chromedp.SetUploadFiles(chromedp.CSS(".drop input"), []string{sound}))
	b.reads(".card.live", "6.493 s, not 6.91 s")
	conversation := b.value("location.pathname")
	b.do(chromedp.SendKeys(chromedp.CSS("#composer textarea"), correction))
	b.press(`button[value="approve"]`)
	b.reads(".download", "precharge-review-r2-proposed.docx")
	if copied := s.get(b.value(`document.querySelector(".download").pathname`)); !strings.HasPrefix(copied, "PK") {
		t.Errorf("the copy starts with %.20q", copied)
	}
	b.until(`document.querySelector("#composer textarea").value`, correction) // it has survived the live updates
	b.press("#composer textarea")
	b.reads(".card.stale .banner", "bus capacitance is now 820 µF")
	b.reads(".card.live", "is now over its limit")

	t.Log("The companion")
	pet.until(light, green+" moving=false") // the card has been read
	b.press(`nav a[href="/findings"]`)
	b.reads("h1", "Findings")
	b.forgetSeen()
	pet.until(light, red+" moving=true")
	pet.prefer("prefers-reduced-motion", "reduce")
	pet.until(light, red+" moving=false")
	b.press("#open-companion")
	b.until(onTop+`?.body?.dataset.phase`, "unseen")
	b.value(onTop + `.getElementById("open").click()`)
	b.until("location.pathname", findingLink(s.findings()[1].Card.ID))
	pet.until(light, green+" moving=false")
	b.until(onTop+`?.body?.dataset.phase`, "clear") // it has outlived the move to another page

	t.Log("Provenance")
	b.do(chromedp.Click(chromedp.CSS(".evidence > summary")))
	b.do(chromedp.Click(chromedp.CSS(".results tbody tr:first-child td:last-child a")))
	b.reads(".provenance .big", "2.662 s")
	if marked := strings.Split(b.value(`[...document.querySelectorAll(".input mark")].map((m) => m.textContent).join("|")`), "|"); !slices.Contains(marked, "470 Ω") || !slices.Contains(marked, "820 µF") {
		t.Errorf("the marked sources are %q", marked)
	}
	b.press("#rerun")
	b.reads("#rerun-result", "Reproduced in")

	t.Log("The design")
	b.press(`nav a[href="/design"]`)
	b.reads(".margins .broken", "over by 0.162 s")
	b.until(overlappingBoxes, "none")
	b.press(`[data-node="bus_capacitance"]`)
	b.until("document.activeElement.id", "chosen")
	b.do(chromedp.SendKeys(chromedp.CSS("#chosen input"), "700 uF\r"))
	b.reads("#chosen .reply", "2.662 s → 2.273 s")
	b.do(chromedp.SendKeys(chromedp.CSS("#question"), "half a question"))
	pulse := b.value("document.body.dataset.pulse")
	s.say(conversation, "Lunch?")
	b.until(fmt.Sprintf("document.body.dataset.pulse !== %q", pulse), "true")
	b.reads("#chosen .reply", "2.273 s") // both outlive a live update
	b.until(`document.querySelector("#question").value`, "half a question")

	t.Log("The graph")
	b.press(`nav a[href="/graph"]`)
	b.reads(".box.message", "We are adding")
	b.press(fmt.Sprintf(`[data-node="message:%s"]`, s.findings()[0].Causes[0].Message.Key))
	b.reads("#invalidated h2", "made 1 card stale")
	if lit := b.value(`[...document.querySelectorAll(".box.finding.lit")].map((e) => e.dataset.node)`); lit != "finding:"+s.findings()[0].Card.ID {
		t.Errorf("it lights %q", lit)
	}
	b.until(overlappingBoxes, "none")
	b.until(`getComputedStyle(document.querySelector(".box.document")).opacity < 0.6`, "true")

	t.Log("Live updates, from another client")
	s.say(conversation, "@Rev be quiet")
	s.say(conversation, "The bus is 900 µF, not 820.")
	b.until(`document.querySelectorAll(".box.finding.stale").length`, "2")
	pet.until(light, yellow+" moving=false")
	down.Store(true)
	pet.until(light+` + document.body.innerText`, grey+" moving=falseLost the server")
	b.reads("#connection", "Server lost")
	down.Store(false)
	pet.until(light, yellow)

	t.Log("Without Picture-in-Picture")
	b.value(`documentPictureInPicture.window.close(), Object.defineProperty(window, "documentPictureInPicture", {value: undefined})`)
	b.press("#open-companion")
	b.until(`open("", "threadrev-companion").document.body?.dataset.phase`, "stale")

	t.Log("Back")
	b.do(chromedp.Navigate(server.URL + conversation))
	b.value(`scrollTo({top: 300, behavior: "instant"}), document.querySelector('nav a[href="/policies"]').click()`)
	b.reads("h1", "Policies")
	b.value("history.back()")
	b.until(`document.querySelector("#composer") && scrollY`, "300")

	t.Log("What is typed and attached during a slow send")
	slow.Lock()
	b.do(chromedp.SendKeys(chromedp.CSS("#composer textarea"), "First.\r"))
	b.reads("#composer .problem", "Sending")
	b.do(chromedp.SendKeys(chromedp.CSS("#composer textarea"), "Second."), chromedp.SetUploadFiles(chromedp.CSS("#composer input"), []string{sound}))
	slow.Unlock()
	b.reads(".thread", "First.")
	b.reads("#composer .problem", "not yet sent: "+example)
	b.press("#send")
	b.until(`[...document.querySelectorAll(".thread > li")].find((li) => li.textContent.includes("Second."))?.textContent`, example)

	t.Log("At a phone's width, and in the dark")
	day := b.value("getComputedStyle(document.body).backgroundColor")
	b.prefer("prefers-color-scheme", "dark")
	b.do(chromedp.EmulateViewport(360, 740))
	addresses := []string{conversation, findingLink(s.findings()[0].Card.ID), runLink(s.findings()[0].Card.Runs[0].RunID)}
	for _, section := range sections {
		addresses = append(addresses, section.Value)
	}
	for _, address := range addresses {
		b.do(chromedp.Navigate(server.URL + address))
		if b.value("document.documentElement.scrollWidth > innerWidth") == "true" || b.value("getComputedStyle(document.body).backgroundColor") == day {
			t.Errorf("%s is wider than the screen, or is not dark", address)
		}
	}
}
