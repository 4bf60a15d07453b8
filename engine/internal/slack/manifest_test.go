package slack_test

import (
	"encoding/json"
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	slackgo "github.com/slack-go/slack"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/slack"
	"github.com/threadrev/threadrev/engine/internal/slack/slacktest"
)

// manifest reads the manifest through slack-go's idea of one.
func manifest(t *testing.T, baseURL string) (m slackgo.Manifest) {
	t.Helper()
	ok(t, json.Unmarshal(must(json.Marshal(must(slack.Manifest(baseURL))(t)))(t), &m))
	return m
}

func TestTheManifestIsWithinSlacksLimits(t *testing.T) {
	m := manifest(t, "")
	equal(t, []bool{m.Settings.SocketModeEnabled, m.Settings.Interactivity.IsEnabled, m.Features.AppHome.MessagesTabEnabled, m.Features.AppHome.HomeTabEnabled}, []bool{true, true, true, true})
	equal(t, m.Settings.EventSubscriptions.BotEvents, slack.BotEvents())
	equal(t, len(m.Display.Name) <= 35 && len(m.Display.Description) <= 140, true)
	var verbs []string
	for _, s := range m.Features.Shortcuts {
		verbs = append(verbs, s.CallbackID)
		equal(t, s.Type == slackgo.MessageShortcut && len(s.Name) <= 24 && len(s.Description) <= 150, true)
	}
	equal(t, verbs, []string{chat.RecordContext, chat.RecordDecision})
}

func TestTheManifestsAddressesAreTheHandlers(t *testing.T) {
	w := newWorld(t)
	for _, base := range []string{"https://rev.test", "https://rev.test/", "https://rev.test/slack/events"} {
		settings := manifest(t, base).Settings
		equal(t, settings.SocketModeEnabled, false)
		for _, address := range []string{settings.EventSubscriptions.RequestUrl, settings.Interactivity.RequestUrl} {
			answer := httptest.NewRecorder()
			w.client.Handler(&w.inbox).ServeHTTP(answer, httptest.NewRequest(http.MethodPost, address, nil))
			equal(t, answer.Code, http.StatusUnauthorized)
		}
	}
	for _, base := range []string{"rev.test", "http://rev.test", "https://", "https://a:b@rev.test", "https://rev.test/?a"} {
		_, err := slack.Manifest(base)
		fails(t, err, nil, "https address")
	}
}

// useEverything returns what goes wrong when each feature is used once.
func (w *world) useEverything() error {
	ctx := w.t.Context()
	w.listen(slacktest.Socket)
	var errs []error
	note := func(_ any, err error) { errs = append(errs, err) }
	expect := func(what string, met bool) {
		if !met {
			errs = append(errs, errors.New(what+" did not work"))
		}
	}
	for _, ch := range []slacktest.Channel{w.general, w.AddChannel(slacktest.Channel{Private: true}), w.AddChannel(slacktest.Channel{Direct: true})} {
		msgs, err := w.client.ReadThread(ctx, w.Seed(ch, w.dana, "hi").Thread())
		expect("reading "+ch.ID, err == nil && !msgs[0].Channel.External && !msgs[0].Author.Unresolved)
	}
	w.Fail("users.conversations", slacktest.Refusal("unknown_method"))
	note(w.client.Channels(ctx))
	note(w.client.History(ctx, chat.Channel{ID: w.general.ID}, ""))
	note(w.client.MissingEvents(ctx))
	note(w.client.Visitor(ctx, w.dana.ID))
	note(nil, w.client.PublishHome(ctx, w.dana.ID, card.Home{}))
	for range 50 { // enough to be listed all at once
		w.AddUser(slacktest.User{})
	}
	note(w.client.Survey(ctx, chat.Channel{ID: w.general.ID}))

	ask := w.Mention(w.general, w.dana, "check", slacktest.File{ID: "F1", Data: []byte("a")})
	w.Settle()
	expect("app_mention", len(w.inbox.offers()) == 2)
	if expect("the menu", w.Menu() != nil); w.Menu() != nil {
		w.Shortcut(ask, w.dana, "Record decision")
	}
	note(w.client.Download(ctx, chat.File{ID: "F1"}, 10))
	ts, err := w.client.Post(ctx, ask.Thread(), sampleCard(), false)
	errs = append(errs, err,
		w.client.Update(ctx, ask.Thread(), ts, sampleCard()),
		w.client.Whisper(ctx, ask.Thread(), w.dana.ID, "psst"),
		w.client.React(ctx, ask.Channel, ask.TS, "x", "eyes"),
		w.client.Upload(ctx, ask.Thread(), "a.md", []byte("a"), "", false))
	w.Before("chat.postMessage", func() { w.Delete(ask) })
	expect("withdrawing", errors.Is(w.client.Say(ctx, ask.Thread(), "late", "late", false), chat.ErrGone))
	return errors.Join(errs...)
}

func TestTheManifestsScopesSufficeForEveryMethodCalled(t *testing.T) {
	w := newWorld(t)
	equal(t, w.client.Scopes(), manifest(t, "").OAuthConfig.Scopes.Bot)
	ok(t, w.useEverything())

	// Each call names its method, for its errors. None may escape the trial above.
	method := regexp.MustCompile(`(?:failed\(|\(ctx, (?:c, )?)"([a-z]+\.[a-zA-Z.]+)"`)
	var called []string
	for _, name := range must(filepath.Glob("*.go"))(t) {
		for _, match := range method.FindAllStringSubmatch(string(must(os.ReadFile(name))(t)), -1) {
			if !strings.HasSuffix(name, "_test.go") {
				called = append(called, match[1])
			}
		}
	}
	equal(t, slices.Contains(called, "chat.postMessage") && slices.Contains(called, "users.info"), true)
	equal(t, slices.DeleteFunc(called, func(name string) bool { return w.Calls(name) > 0 }), []string{})
}

func TestEachOfTheManifestsScopesIsNeeded(t *testing.T) {
	for _, scope := range manifest(t, "").OAuthConfig.Scopes.Bot {
		t.Run(scope, func(t *testing.T) {
			w := newWorld(t)
			w.Revoke(scope)
			if w.useEverything() == nil {
				t.Error("everything works without it")
			}
		})
	}
}
