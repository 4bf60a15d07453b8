package console

import (
	"bytes"
	"context"
	"html"
	"io"
	"log/slog"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/console/internal/local"
	"github.com/threadrev/threadrev/engine/internal/conversation"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/replay"
	"github.com/threadrev/threadrev/engine/internal/rig"
	"github.com/threadrev/threadrev/engine/internal/store"
	"github.com/threadrev/threadrev/engine/internal/surface"
	"github.com/threadrev/threadrev/fixtures"
)

const (
	example    = "precharge-review-r2.docx"
	correction = "We are adding a 140 µF snubber bank, so the bus is 820 µF, not 680."
)

// A site is a console on a real engine and queue. What happens in Slack is
// played into the same store by a replay.
type site struct {
	http.Handler
	rig.Rig

	t      testing.TB
	slack  *replay.Player
	engine *conversation.Engine
}

func newSite(t *testing.T) *site {
	t.Parallel()
	return siteOn(t, onDisk(t, ""))
}

func onDisk(t testing.TB, hcl string) rig.Rig {
	db, err := store.Open(t.Context(), t.TempDir())
	rig.Must(t, err)
	return rig.On(t, db, hcl)
}

// onBoth runs a test on SQLite and on PostgreSQL.
func onBoth(t *testing.T, test func(*testing.T, *site)) {
	t.Parallel()
	rig.OnBoth(t, func(t *testing.T, r rig.Rig) {
		if strings.HasSuffix(t.Name(), "sqlite") {
			r = onDisk(t, "") // a queue needs a file to lock
		}
		test(t, siteOn(t, r))
	})
}

func siteOn(t testing.TB, r rig.Rig) *site {
	config := r.Config
	config.Surfaces = surface.Set{Surface(r.DB)}
	queue, err := store.NewQueue(t.Context(), r.DB, store.QueueConfig{Lanes: config.Surfaces.Lanes()})
	rig.Must(t, err)
	config.Jobs = queue
	s := &site{Rig: r, t: t, slack: replay.New(r.Config), engine: conversation.New(config)}
	rig.Must(t, queue.Start(t.Context(), s.engine.Queue.Work))
	t.Cleanup(sync.OnceFunc(func() { rig.Must(t, queue.Stop(context.Background())) }))
	return s.showing(false)
}

// showing returns the site with or without private channels.
func (s site) showing(private bool) *site {
	var err error
	s.Handler, err = New(Config{
		Engine: func() *conversation.Engine { return s.engine }, Store: s.DB, Private: private, Samples: fixtures.Samples,
		Log: slog.New(slog.NewTextHandler(s.t.Output(), nil)),
	})
	rig.Must(s.t, err)
	return &s
}

// play has one of the fixtures' scripts happen in Slack, with each step changed by adjust.
func (s *site) play(script string, adjust ...func(*replay.Step)) []replay.Step {
	steps, err := replay.Load("../../../fixtures/scripts/" + script + ".json")
	rig.Must(s.t, err)
	for i := range steps {
		for _, change := range adjust {
			change(&steps[i])
		}
	}
	rig.Must(s.t, s.slack.Play(s.t.Context(), steps...))
	return steps
}

func (s *site) findings() (all []*finding.Finding) {
	for f, err := range s.DB.Findings(s.t.Context(), chat.Thread{}) {
		rig.Must(s.t, err)
		all = append(all, f)
	}
	return all
}

func (s *site) do(r *http.Request) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	s.ServeHTTP(w, r)
	return w
}

func (s *site) request(method, address string) *httptest.ResponseRecorder {
	return s.do(httptest.NewRequest(method, address, nil))
}

func (s *site) get(address string) string {
	s.t.Helper()
	w := s.request(http.MethodGet, address)
	if w.Code != http.StatusOK {
		s.t.Fatalf("%s: %d %s", address, w.Code, textOf(w.Body.String()))
	}
	return w.Body.String()
}

func (s *site) submit(address string, form url.Values) *httptest.ResponseRecorder {
	r := httptest.NewRequest(http.MethodPost, address, strings.NewReader(form.Encode()))
	r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	return s.do(r)
}

func (s *site) send(address, text string, uploads ...local.Upload) *httptest.ResponseRecorder {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	rig.Must(s.t, form.WriteField("text", text))
	for _, u := range uploads {
		part, err := form.CreateFormFile("file", u.Name)
		rig.Must(s.t, err)
		_, _ = part.Write(u.Data)
	}
	rig.Must(s.t, form.Close())
	r := httptest.NewRequest(http.MethodPost, address, &body)
	r.Header.Set("Content-Type", form.FormDataContentType())
	return s.do(r)
}

// say posts to a conversation, or starts one, and returns its address.
func (s *site) say(address, text string, uploads ...local.Upload) string {
	s.t.Helper()
	w := s.send(address, text, uploads...)
	if w.Code != http.StatusSeeOther {
		s.t.Fatalf("%d %s", w.Code, textOf(w.Body.String()))
	}
	return w.Header().Get("Location")
}

func (s *site) document(name string) local.Upload {
	data, err := fixtures.Samples.ReadFile("documents/" + name)
	rig.Must(s.t, err)
	return local.Upload{Name: name, Data: data}
}

// await returns a page once it shows a text and Rev has nothing more to do there.
func (s *site) await(address, text string) string {
	s.t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); ; time.Sleep(20 * time.Millisecond) {
		page := s.get(address)
		if strings.Contains(textOf(page), text) && !strings.Contains(page, "data-busy") {
			return page
		} else if time.Now().After(deadline) {
			s.t.Fatalf("%q never appeared in:\n%s", text, textOf(page))
		}
	}
}

func (s *site) shows(address string, texts ...string) {
	s.t.Helper()
	page := textOf(s.get(address))
	for _, text := range texts {
		if !strings.Contains(page, text) {
			s.t.Errorf("%s does not show %q:\n%s", address, text, page)
		}
	}
}

var (
	inlineTag = regexp.MustCompile(`</?(a|mark|sub|sup)\b[^>]*>`)
	anyTag    = regexp.MustCompile(`<[^>]*>`)
	localLink = regexp.MustCompile(`(?:href|<img src)="(/[^"#]*)`)
	choice    = regexp.MustCompile(`<select name="(\w+)"|<option value="([^"]+)"`)
)

// textOf returns what a page reads as, on one line.
func textOf(page string) string {
	return strings.Join(strings.Fields(html.UnescapeString(anyTag.ReplaceAllString(inlineTag.ReplaceAllString(page, ""), " "))), " ")
}

// matches returns the first group of each match in a page.
func matches(page, pattern string) (found []string) {
	for _, m := range regexp.MustCompile(pattern).FindAllStringSubmatch(page, -1) {
		found = append(found, html.UnescapeString(m[1]))
	}
	return found
}

// crawl follows every link and tries every filter. It returns the pages that
// exist by their addresses, and fails the test at any error of the server's.
func (s *site) crawl() map[string]string {
	s.t.Helper()
	pages, tried := map[string]string{}, map[string]bool{}
	for queue := []string{"/", "/api/evidence", "/api/pet/findings", "/api/pulse"}; len(queue) > 0; queue = queue[1:] {
		address := queue[0]
		if tried[address] {
			continue
		}
		tried[address] = true
		w := s.request(http.MethodGet, address)
		if w.Code != http.StatusOK {
			if w.Code != http.StatusNotFound || !strings.HasPrefix(address, "/documents/") { // a card can outlive its document
				s.t.Errorf("%s: %d", address, w.Code)
			}
			continue
		}
		body, _ := io.ReadAll(w.Body)
		pages[address] = string(body)
		for _, m := range localLink.FindAllStringSubmatch(pages[address], -1) {
			queue = append(queue, html.UnescapeString(m[1]))
		}
		var name string
		for _, m := range choice.FindAllStringSubmatch(pages[address], -1) {
			if path, _, _ := strings.Cut(address, "?"); m[1] != "" {
				name = m[1]
			} else {
				queue = append(queue, path+"?"+name+"="+url.QueryEscape(html.UnescapeString(m[2])))
			}
		}
	}
	return pages
}
