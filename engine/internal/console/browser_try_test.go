package console

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/threadrev/threadrev/engine/internal/rig"
)

func (b tab) forgetSeen() {
	_, err := chromedp.Call(b.ctx, network.DeleteCookies, network.DeleteCookiesParams{Name: seenCookie, URL: b.value("location.origin")})
	rig.Must(b.t, err)
}

// isClear is true of an element that is on the screen and above the message box.
const isClear = `((e) => !!e && e.getBoundingClientRect().top >= 0 && e.getBoundingClientRect().bottom <= document.querySelector("#composer").getBoundingClientRect().top)`

func TestTryItOnAPhoneAndByKeyboard(t *testing.T) {
	s := siteOn(t, onDisk(t, ""))
	var slow sync.Mutex
	access := NewAccess("")
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			slow.Lock()
			defer slow.Unlock()
		}
		access.Guard(s).ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	b := startBrowser(t)
	b.do(chromedp.EmulateViewport(390, 700), chromedp.Navigate(access.Link(server.URL)), chromedp.Navigate(server.URL+"/try"))
	b.front()
	choose := func(name string) {
		path := filepath.Join(t.TempDir(), name)
		rig.Must(t, os.WriteFile(path, s.document(example).Data, 0o600))
		b.do(chromedp.SetUploadFiles(chromedp.CSS("input[type=file]"), []string{path}))
	}
	const focused, draft = "document.activeElement.id", `document.querySelector("#message").value`

	t.Log("What is typed and attached while a conversation starts")
	slow.Lock()
	choose(example)
	b.reads(".starter .problem", "Reading")
	b.do(chromedp.SendKeys(chromedp.CSS(".starter textarea"), "Meanwhile."))
	choose("second.docx")
	choose("third.docx")
	slow.Unlock()
	b.reads(".card.live", "6.91 s")
	b.until(draft, "Meanwhile.")
	b.reads("#composer .problem", "not yet sent: second.docx, third.docx")

	t.Log("Download, with a tall box")
	b.do(chromedp.SendKeys(chromedp.CSS("#message"), "."))
	b.value(draft + ` += "\n".repeat(8)`)
	b.press(`button[value="approve"]`)
	b.until(isClear+`(document.querySelector(".download"))`, "true")
	b.reads("#composer .problem", "not yet sent: second.docx, third.docx")
	b.press(".attached button")
	b.until(`document.querySelector(".attached") === null`, "true")

	t.Log("Every stop from the card to the box")
	b.value(`document.querySelector(".evidence").open = true, scrollTo(0, 0), document.querySelector(".to-composer").focus()`)
	stops := 0
	for ; b.value(focused) != "message" && !strings.Contains(b.value("document.activeElement.className"), "suggestion"); stops++ {
		if b.value(isClear+"(document.activeElement)") != "true" || stops > 500 {
			t.Fatalf("stop %d is hidden: %s", stops, b.value("document.activeElement.outerHTML"))
		}
		b.do(chromedp.KeyEvent(kb.Tab))
	}
	if stops < 10 {
		t.Errorf("there are only %d stops", stops)
	}

	t.Log("The short ways to the box")
	b.press(".to-composer")
	b.until(focused, "message")
	b.value(`document.querySelector(".evidence > summary").focus()`)
	b.do(chromedp.KeyEvent(kb.Escape))
	b.until(focused, "message")

	t.Log("A note, and a box that grows")
	b.value(draft + ` = ""`)
	b.do(chromedp.SendKeys(chromedp.CSS("#message"), "Make it beefier.\r"))
	b.until(isClear+`(document.querySelector(".silence"))`, "true")
	b.value(draft + ` = "\n".repeat(8)`)
	b.until(isClear+`(document.querySelector(".silence"))`, "true")

	t.Log("Back, after Forward")
	b.press(`nav a[href="/policies"]`)
	b.reads("h1", "Policies")
	b.value("history.back()")
	b.reads(".silence", "No reply")
	b.value(`scrollTo({top: 333, behavior: "instant"})`)
	b.until("history.state.top", "333")
	b.value("history.forward()")
	b.reads("h1", "Policies")
	b.value("history.back()")
	b.until(`document.querySelector("#composer") && scrollY`, "333")
}
