package slack_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/threadrev/threadrev/engine/chat"
	"github.com/threadrev/threadrev/engine/slack/slacktest"
)

func TestReadThreadJoinsPages(t *testing.T) {
	w := newWorld(t)
	w.SetLimits(slacktest.Limits{Page: 2})
	parent := w.Seed(w.general, w.dana, "a")
	for _, text := range []string{"b", "c", "d", "e", "f"} {
		w.Reply(parent, w.dana, text)
	}
	w.Fail("conversations.replies", slacktest.LostReply(), slacktest.RateLimited(0))
	equal(t, texts(must(w.client.ReadThread(t.Context(), parent.Thread()))(t)), []string{"a", "b", "c", "d", "e", "f"})
}

func TestAThreadOutOfReachIsGone(t *testing.T) {
	w := newWorld(t)
	for says, thread := range map[string]chat.Thread{
		"thread_not_found":  {Channel: w.general.ID, TS: "1.000000"},
		"invite Rev":        w.Seed(w.AddChannel(slacktest.Channel{WithoutRev: true}), w.dana, "hi").Thread(),
		"channel_not_found": w.Seed(w.AddChannel(slacktest.Channel{WithoutRev: true, Private: true}), w.dana, "hi").Thread(),
	} {
		_, err := w.client.ReadThread(t.Context(), thread)
		fails(t, err, chat.ErrGone, says)
	}
}

func TestHistoryResumesFromItsCursor(t *testing.T) {
	for name, test := range map[string]struct{ page, threads, calls int }{
		"short pages":  {page: 3, threads: 4, calls: 3},
		"many threads": {page: 200, threads: 25, calls: 2},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			w.SetLimits(slacktest.Limits{Page: test.page})
			oldest := w.Seed(w.general, w.dana, "already indexed").TS
			var want, got []string
			for i := range test.threads {
				want = append(want, fmt.Sprint("chatter ", i), fmt.Sprint("parent ", i), fmt.Sprint("reply ", i))
				w.Seed(w.general, w.dana, want[3*i])
				w.Reply(w.Seed(w.general, w.dana, want[3*i+1]), w.dana, want[3*i+2])
			}
			calls := 0
			for cursor := ""; calls == 0 || cursor != ""; calls++ {
				// A new client each time, as after a restart.
				msgs, next, err := w.newClient(w.Config()).History(t.Context(), chat.Channel{ID: w.general.ID}, oldest, cursor)
				ok(t, err)
				got, cursor = slices.Concat(texts(msgs), got), next
				w.Seed(w.general, w.dana, "said meanwhile")
			}
			equal(t, got, want)
			equal(t, calls, test.calls)
		})
	}
}

func TestChannelsAreThoseRevIsIn(t *testing.T) {
	w := newWorld(t)
	w.SetLimits(slacktest.Limits{Page: 1})
	w.AddChannel(slacktest.Channel{Name: "elsewhere", WithoutRev: true})
	w.AddChannel(slacktest.Channel{ID: "C2", Name: "leads", Private: true})
	want := []chat.Channel{{ID: w.general.ID, Name: "general"}, {ID: "C2", Name: "leads", Private: true}}
	equal(t, must(w.client.Channels(t.Context()))(t), want)
	w.Fail("users.conversations", slacktest.Refusal("unknown_method"))
	equal(t, must(w.client.Channels(t.Context()))(t), want)
}
