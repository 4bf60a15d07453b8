package console

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"testing"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/evidence"
)

// A viewer is a browser that keeps the cookie of what it has seen.
type viewer struct {
	*site

	cookie *http.Cookie
}

func (b *viewer) open(address string) string {
	r := httptest.NewRequest(http.MethodGet, address, nil)
	if b.cookie != nil {
		r.AddCookie(b.cookie)
	}
	w := b.do(r)
	for _, cookie := range w.Result().Cookies() {
		b.cookie = cookie
	}
	return w.Body.String()
}

func (b *viewer) expect(t *testing.T, when, query, want string) {
	t.Helper()
	if got := decode[struct{ Phase string }](t, b.open("/api/pet/findings"+query)).Phase; got != want {
		t.Errorf("%s, the companion is %s", when, got)
	}
}

func TestTheCompanionFollowsWhatWasRead(t *testing.T) {
	s := newSite(t)
	b := &viewer{site: s}
	s.await(s.say("/try", "", heaterNote), "1 result reproduces")
	b.expect(t, "with a clean card", "", "clear")

	conversation := s.say("/try", "", sums(2))
	s.await(conversation, "2 results are wrong")
	b.expect(t, "with a new error", "", "unseen")
	b.open(conversation)
	b.expect(t, "once it is read in Try it", "", "clear")

	acceptance := s.button(conversation, "accept")
	acceptance.Set("reason", "Known.")
	s.submit(conversation+"/click", acceptance)
	s.await(conversation, "Known.")
	b.expect(t, "once a remark is accepted", "", "clear")
	b.open(conversation)
	s.submit(conversation+"/click", s.button(conversation, "reopen"))
	b.expect(t, "once it is reopened", "", "unseen")
}

func TestTheCompanionNoticesAnUpdateInPlace(t *testing.T) {
	s := newSite(t)
	b := &viewer{site: s}
	s.await(s.say("/try", "", sums(1)), "1 result is wrong")
	f := s.findings()[0]
	b.open(findingLink(f.Card.ID))
	b.expect(t, "once it is read", "", "clear")

	f.Card.Remarks = append(f.Card.Remarks, card.Remark{Level: card.Error, Text: "A second error."})
	if err := s.engine.Threads.SaveFinding(t.Context(), f, evidence.Event{Kind: evidence.FindingUpdated}); err != nil {
		t.Fatal(err)
	}
	b.expect(t, "with a second error", "", "unseen")
	b.expect(t, "for a client that names it", "?seen="+url.QueryEscape(f.Card.ID), "clear")
	b.open(findingLink(f.Card.ID))
	b.expect(t, "once it is read again", "", "clear")
}

func TestTheCookieStaysSmallAndKeepsTheNewest(t *testing.T) {
	var cards []card.Card
	for i := range 500 {
		remarks := slices.Repeat([]card.Remark{{Level: card.Error, Text: fmt.Sprint(i)}}, 100)
		cards = append(cards, card.Card{ID: evidence.NewID("F"), Status: card.Live, Remarks: remarks})
	}
	w, r := httptest.NewRecorder(), httptest.NewRequest(http.MethodGet, "/", nil)
	r.AddCookie(&http.Cookie{Name: seenCookie, Value: "F-1.~~.a~b~c"})
	(&visit{w: w, r: r}).markSeen(cards...)
	r.Header.Del("Cookie")
	r.AddCookie(w.Result().Cookies()[0])
	if size, seen := len(w.Header().Get("Set-Cookie")), (&visit{r: r}).seen(); size > 2048 || seen[0] != sightingOf(cards[499]) {
		t.Errorf("it takes %d bytes, and starts with %v", size, seen[0])
	}
}
