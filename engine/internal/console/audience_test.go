package console

import (
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/replay"
	"github.com/threadrev/threadrev/engine/internal/rig"
)

var relativeTime = regexp.MustCompile(`just now|under a minute|\d+ (minute|hour|day)s?( ago)?`)

func timeless(pages map[string]string) map[string]string {
	for address, page := range pages {
		pages[address] = relativeTime.ReplaceAllString(page, "")
	}
	return pages
}

func hush(s *replay.Step) {
	s.Channel, s.ChannelName, s.Private = "HUSH"+s.Channel, s.ChannelName+"-hush", true
	s.User, s.UserName = "HUSH"+s.User, "Hush "+s.UserName
}

// The whole site, to the byte, is the same whether or not anything has happened in private.
func TestPrivateChannelsLeaveNoTrace(t *testing.T) {
	onBoth(t, func(t *testing.T, s *site) {
		s.play("rc1-clean")
		conversation := s.say("/try", "", s.document(example))
		s.await(conversation, "1 result is wrong")
		s.submit(conversation+"/click", s.button(conversation, "approve"))
		s.await(conversation, "Download")
		heater := s.say("/try", "", heaterNote)
		s.await(heater, "1 result reproduces")
		s.say(heater, "sweep the current from 1 to 3 A")
		s.await(heater, "1.2 A 28.8 W")
		before := timeless(s.crawl())

		s.play("a-precharge", hush)
		s.play("b-stale-inputs", hush, func(step *replay.Step) { step.Direct = true })
		if diff := cmp.Diff(before, timeless(s.crawl())); diff != "" {
			t.Errorf("private activity changed the console:\n%s", diff)
		}

		included := s.showing(true).crawl()
		reached, secret := http.NewServeMux(), 0
		unreached := maps.Clone(routes)
		for pattern := range routes {
			reached.HandleFunc(pattern, func(http.ResponseWriter, *http.Request) { delete(unreached, pattern) })
		}
		for address := range included {
			reached.ServeHTTP(nil, httptest.NewRequest(http.MethodGet, address, nil))
			if _, public := before[address]; public {
				continue
			}
			secret++
			for _, method := range []string{http.MethodGet, http.MethodPost} {
				w := s.request(method, address)
				if page := strings.ToLower(w.Body.String()); strings.Contains(page, "hush") || w.Code != http.StatusNotFound && strings.Count(address, "/") > 2 {
					t.Errorf("%s %s: %d %s", method, address, w.Code, textOf(page))
				}
			}
		}
		for pattern := range unreached {
			if strings.HasPrefix(pattern, "GET") {
				t.Errorf("the crawl did not reach %s", pattern)
			}
		}
		if secret < 50 || !strings.Contains(included["/findings"], "ks4-electrical-hush") || !strings.Contains(included["/findings"], "a direct message") {
			t.Errorf("including private channels added %d pages, and the findings are:\n%s", secret, textOf(included["/findings"]))
		}

		hidden := s.findings()[3].Card
		for _, address := range []string{"/findings/", "/findings?after=", "/?after=", "/runs/", "/runs?after="} {
			id := map[bool]string{false: hidden.ID, true: hidden.Runs[0].RunID}[strings.HasPrefix(address, "/runs")]
			if got, want := s.request(http.MethodGet, address+id), s.request(http.MethodGet, address+"unknown"); got.Code != http.StatusNotFound || got.Body.String() != want.Body.String() {
				t.Errorf("%s tells a private id from an unknown one: %d", address, got.Code)
			}
		}
		for _, address := range []string{"/api/evidence?thread=", "/api/pet/findings?thread="} {
			if got := s.get(address + hidden.Thread.String()); got != s.get(address+"C0NONE/1.0") {
				t.Errorf("%s tells a private thread from an unknown one: %s", address, got)
			}
		}
		if w := s.submit(conversation+"/click", url.Values{"finding": {hidden.ID}, "action": {"dismiss"}, "target": {hidden.ID}}); w.Code != http.StatusNotFound {
			t.Errorf("a click on a private card: %d", w.Code)
		}
	})
}

func TestAChannelThatGoesPrivateIsNoLongerQuoted(t *testing.T) {
	s := newSite(t)
	s.play("a-late")
	quoting := func() (addresses []string) {
		for address, page := range s.crawl() {
			if strings.Contains(page, "Ordered the extra") || strings.Contains(page, "C0BUY") {
				addresses = append(addresses, address)
			}
		}
		return addresses
	}
	if len(quoting()) < 5 {
		t.Fatalf("while it is public, only %q quote it", quoting())
	}
	rig.Must(t, s.DB.SaveChannel(t.Context(), chat.Channel{ID: "C0BUY", Name: "ks4-purchasing", Private: true}))
	if addresses := quoting(); len(addresses) > 0 {
		t.Errorf("%q still quote it", addresses)
	}
}

func TestPagesCopeWithDeletionAndEdits(t *testing.T) {
	s := newSite(t)
	steps := s.play("a-precharge")
	opening, change := steps[0], steps[len(steps)-1]
	number := matches(s.get(findingLink(s.findings()[1].Card.ID)), `href="([^"]*/numbers/[^"]*)"[^>]*>820 µF`)[0]
	s.shows(number, "We are adding a 140 µF snubber bank")

	change.TS, change.EditOf, change.Text = "1787060000.000100", change.TS, "A longer message, in which the bus is now said to be 900 µF, not 680."
	rig.Must(t, s.slack.Play(t.Context(), change))
	s.shows(number, "The message has been edited since")

	rig.Must(t, s.slack.Play(t.Context(), replay.Step{TS: "1787070000.000100", Channel: opening.Channel, DeleteOf: opening.TS, Role: "change"}))
	pages := s.crawl()
	for address, page := range pages {
		if strings.Contains(page, "wirewound") || strings.Contains(page, "ready for sign-off") {
			t.Errorf("%s still quotes what was deleted", address)
		}
	}
	if len(pages) < 50 {
		t.Errorf("only %d pages are left", len(pages))
	}
	s.shows("/documents", "There are no documents to show")
}

var activeMarkup = regexp.MustCompile(`<img src=x|<script>|<style|<b>| style=| on\w+="|(src|href)="(https?:|//|javascript:)`)

func TestUsersTextStaysText(t *testing.T) {
	s := newSite(t)
	const markup = `<img src=x onerror=alert(1)><script>alert(2)</script>`
	upload := s.document(example)
	upload.Name, upload.Data = "<b>load.txt", []byte("Load "+markup+" $x_{<b>}$\n\nThe <b>mass is 120 kg.\nF<b> = 120 kg × 9.81 m/s² = 1277 N\n")
	s.await(s.say("/try", markup, upload), "1 result is wrong")
	s.play("a-late", func(step *replay.Step) {
		step.UserName, step.ChannelName, step.Text = markup, step.ChannelName+markup, step.Text+" "+markup
	})
	escaped := 0
	for address, page := range s.crawl() {
		if strings.HasPrefix(address, "/api/") || strings.HasPrefix(address, "/static/") {
			continue
		}
		if found := activeMarkup.FindString(page); found != "" {
			t.Errorf("%s has %q", address, found)
		}
		escaped += min(1, strings.Count(page, "&lt;img src=x"))
	}
	if escaped < 20 {
		t.Errorf("only %d pages show the text", escaped)
	}
}
