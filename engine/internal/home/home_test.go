package home_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/threadrev/threadrev/engine/internal/access"
	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/home"
	"github.com/threadrev/threadrev/engine/internal/job"
	"github.com/threadrev/threadrev/engine/internal/rig"
	"github.com/threadrev/threadrev/engine/internal/slack"
	"github.com/threadrev/threadrev/engine/internal/slack/slacktest"
	"github.com/threadrev/threadrev/engine/internal/store"
	"github.com/threadrev/threadrev/engine/internal/surface"
)

// A world is a fake Slack and a store. Rev hears none of the fake's events, so it must ask.
type world struct {
	*slacktest.Server
	*store.Store

	t     *testing.T
	queue *job.Queue
	dana  slacktest.User
	// saved counts the findings in the store, and loaded those that pages have read.
	saved, loaded int
}

func newWorld(t *testing.T, r rig.Rig) *world {
	w := &world{Server: slacktest.New(t), Store: r.DB, t: t}
	w.dana = w.AddUser(slacktest.User{ID: "U0DANA", Name: "Dana"})
	client, err := slack.NewClient(t.Context(), w.Config(), nil)
	rig.Must(t, err)
	w.queue = &job.Queue{Log: r.Log, Prepare: func(context.Context) error { return nil }, Lane: surface.Set{}.Lane}
	(&home.Publisher{
		Store: w, Index: r.Reviewer.Index, Policies: r.Reviewer.Policies, Surfaces: surface.Set{{Surface: client}}, Now: time.Now, Log: r.Log,
		Gates: &access.Gates{Store: r.DB, Policies: r.Reviewer.Policies},
	}).Register(w.queue)
	return w
}

func (w *world) Finding(ctx context.Context, id string) (*finding.Finding, error) {
	w.loaded++
	return w.Store.Finding(ctx, id)
}

func (w *world) channel(c slacktest.Channel) slacktest.Channel {
	c = w.AddChannel(c)
	rig.Must(w.t, w.SaveChannel(w.t.Context(), chat.Channel{ID: c.ID, Name: c.Name, Private: c.Private || c.Direct, Direct: c.Direct, External: c.External}))
	return c
}

// card stores a clean card that has been posted, after some changes to it.
func (w *world) card(in slacktest.Channel, headline string, changes ...func(*finding.Finding)) {
	w.saved++
	f := &finding.Finding{
		Card: card.Card{
			ID: fmt.Sprint("F-", w.saved), Thread: chat.Thread{Channel: in.ID, TS: chat.TS(fmt.Sprint(w.saved, ".000001"))},
			Status: card.Live, Outcome: card.Clean, Headline: headline, Rows: []card.Row{{}},
		},
		Delivery: finding.Delivery{TS: chat.TS(fmt.Sprint(w.saved, ".000002"))},
	}
	for _, change := range changes {
		change(f)
	}
	rig.Must(w.t, w.SaveFinding(w.t.Context(), f))
}

func limit(label string, value, most float64) func(*finding.Finding) {
	return func(f *finding.Finding) {
		f.Card.Limits = append(f.Card.Limits, card.Limit{Computed: value, Max: &most, Margin: most - value, Holds: value <= most, Text: label})
		if value > most {
			f.Card.Outcome, f.Card.Remarks = card.Discrepancy, []card.Remark{{Level: card.Error}}
		}
	}
}

func asks(to slacktest.User, text string) func(*finding.Finding) {
	return func(f *finding.Finding) {
		f.Card.Outcome, f.Card.Remarks = card.Open, []card.Remark{{Level: card.Conflict}}
		f.Card.Questions = append(f.Card.Questions, card.Question{ToID: to.ID, Ask: text})
	}
}

func stale(f *finding.Finding) { f.Card.Status = card.Stale }

func (w *world) open(u slacktest.User) slacktest.Message {
	w.t.Helper()
	rig.Must(w.t, w.queue.Work(w.t.Context(), job.Attempt{Stored: job.Stored{Kind: "home", Payload: fmt.Appendf(nil, `{"user":%q}`, u.ID)}}))
	return w.Home(u)
}

// sees fails the test unless the words of a user's page that start with "§" are these, in this order.
func (w *world) sees(u slacktest.User, want string) slacktest.Message {
	w.t.Helper()
	page := w.open(u)
	marked := slices.DeleteFunc(strings.Fields(page.Text), func(word string) bool { return !strings.HasPrefix(word, "§") })
	if got := strings.ReplaceAll(strings.Join(marked, " "), "§", ""); got != want {
		w.t.Errorf("%s sees %q, want %q:\n%s", u.Name, got, want, page.Text)
	}
	return page
}

func (w *world) has(page slacktest.Message, text string) {
	w.t.Helper()
	if !strings.Contains(page.Text, text) {
		w.t.Errorf("%q is not in:\n%s", text, page.Text)
	}
}

func TestThePageHasQuestionsThenTheWorstCardsThenTheTightestMargins(t *testing.T) {
	rig.OnBoth(t, func(t *testing.T, r rig.Rig) {
		w := newWorld(t, r)
		c, luis := w.channel(slacktest.Channel{Name: "ks4"}), w.AddUser(slacktest.User{Name: "Luis"})
		w.has(w.sees(w.dana, ""), "/invite @Rev")

		unsure := func(f *finding.Finding) {
			by := evidence.Source{Key: c.ID + "/1.5", Channel: chat.Channel{ID: c.ID}, Author: chat.Person{ID: luis.ID}}
			f.Queries = []finding.Query{{By: by, Candidates: []finding.Candidate{{Label: "§unconfirmed", Change: "is now 12 V"}}}}
		}
		w.card(c, "§broken", limit("§over", 11, 10), limit("§wide", 0.1, 0.2), unsure)
		w.card(c, "§asking", asks(w.dana, "§forDana"), asks(luis, "§forLuis"))
		w.card(c, "§stale", limit("§outdated", 10, 10), stale)
		w.card(c, "§clean", limit("§tight", 990, 1000), unsure)
		w.card(c, "§replaced", stale, func(f *finding.Finding) { f.Card.SupersededBy = "F-1" })
		w.card(c, "§withdrawn", stale, func(f *finding.Finding) { f.Withdrawn = true })
		w.card(c, "§dismissed", asks(w.dana, "§closed"), func(f *finding.Finding) { f.Card.Status = card.Dismissed })
		w.card(c, "§unposted", func(f *finding.Finding) { f.Delivery.TS = "" })

		page := w.sees(w.dana, "forDana broken asking stale clean over tight wide")
		if w.has(page, "\nSTALE §stale"); len(page.Links) != 8 || !strings.Contains(page.Links[0], c.ID+"/p2000002?thread_ts=2.000001") {
			t.Errorf("the links are %q", page.Links)
		}
		w.sees(luis, "forLuis unconfirmed broken asking stale clean over tight wide")
	})
}

func TestAPersonSeesOnlyWhatTheyMayReadNow(t *testing.T) {
	w := newWorld(t, rig.New(t, ""))
	luis, guest, outsider := w.AddUser(slacktest.User{Name: "Luis"}), w.AddUser(slacktest.User{Name: "Gus", Guest: true}), w.AddUser(slacktest.User{Name: "Olga", Outsider: true})
	shared, public := w.channel(slacktest.Channel{Name: "ks4-supplier", External: true}), w.channel(slacktest.Channel{Name: "ks4-hv"})
	private, other := w.channel(slacktest.Channel{Name: "ks4-secret", Private: true}), w.channel(slacktest.Channel{Name: "forklift"})
	w.card(w.channel(slacktest.Channel{Direct: true, With: w.dana.ID}), "§direct")
	w.card(other, "§other")
	w.card(private, "§private", limit("§privateMargin", 1, 2), asks(luis, "§privateQuestion"))
	w.card(public, "§public")
	w.card(shared, "§shared")
	w.Admit(shared, guest)
	for _, c := range []slacktest.Channel{public, private, other} {
		w.Remove(c, luis, outsider)
	}
	w.SetLimits(slacktest.Limits{Page: 2})

	w.sees(w.dana, "private shared public other direct privateMargin")
	w.sees(luis, "shared public")
	w.sees(guest, "shared")
	w.sees(outsider, "shared")

	w.Remove(private, w.dana)
	w.sees(w.dana, "shared public other direct")
	w.Demote(w.dana, other)
	w.sees(w.dana, "other direct")
	public.Private = true
	w.UpdateChannel(public)
	w.sees(luis, "shared")
}

func TestACardThatDrawsOnAChannelOutOfReachIsLeftOut(t *testing.T) {
	w := newWorld(t, rig.New(t, ""))
	c, source := w.channel(slacktest.Channel{Name: "ks4"}), w.channel(slacktest.Channel{Name: "ks4-purchasing"})
	w.card(c, "§quoting", func(f *finding.Finding) {
		f.Sources, f.Card.Sources = []evidence.Source{{Channel: chat.Channel{ID: source.ID}}}, []card.Source{{}}
	})
	w.card(c, "§repolicied", stale, func(f *finding.Finding) { f.Causes = []finding.Cause{{}} })
	guest := w.AddUser(slacktest.User{Name: "Gus", Guest: true})
	w.Admit(c, guest)
	w.sees(w.dana, "repolicied quoting")
	w.sees(guest, "repolicied")
}

func TestARosterLeavesAStrangerNothingAndACollaboratorTheirScope(t *testing.T) {
	w := newWorld(t, rig.New(t, "roster {\nauthorized = [\"U0DANA\"]\ncollaborators = { U0LUIS = [\"ks4\"] }\n}"))
	luis, mei := w.AddUser(slacktest.User{ID: "U0LUIS", Name: "Luis"}), w.AddUser(slacktest.User{Name: "Mei"})
	w.card(w.channel(slacktest.Channel{Name: "ks4"}), "§ks4")
	w.card(w.channel(slacktest.Channel{Name: "forklift"}), "§forklift", asks(mei, "§question"))
	w.sees(w.dana, "forklift ks4")
	w.sees(luis, "ks4")
	w.sees(mei, "")
}

func TestThePageIsEmptiedIfSlackCannotSay(t *testing.T) {
	w := newWorld(t, rig.New(t, ""))
	w.card(w.channel(slacktest.Channel{Name: "ks4", Private: true}), "§private")
	for method, fault := range map[string]slacktest.Fault{"users.info": slacktest.Refusal("user_not_found"), "users.conversations": slacktest.RateLimited(60)} {
		w.sees(w.dana, "private")
		w.Fail(method, fault)
		w.has(w.sees(w.dana, ""), "I could not check")
	}
}

func TestAnAppWithNoHomeTabIsNotTriedAgain(t *testing.T) {
	w := newWorld(t, rig.New(t, ""))
	w.Unsubscribe(slack.HomeEvent)
	if page := w.open(w.dana); page.Text != "" || w.Calls("views.publish") != 1 {
		t.Errorf("%d calls, and the page is %q", w.Calls("views.publish"), page.Text)
	}
}

func TestALargeStoreOfLongMarkupGivesABoundedPageOfText(t *testing.T) {
	w := newWorld(t, rig.New(t, ""))
	c, markup := w.channel(slacktest.Channel{Name: "ks4"}), strings.Repeat("<!channel> <@U0DANA> <https://example.com|x> @here & ", 100)
	w.card(c, "§oldest", limit("§broken", 2, 1))
	for range 300 {
		w.card(c, markup, limit(markup, 1, 2), asks(w.dana, markup), func(f *finding.Finding) { f.Card.Subject = markup })
	}
	page := w.sees(w.dana, "oldest broken")
	w.has(page, "an older one may have a tighter margin")
	if w.loaded > 200 || len(page.Pings) > 0 || len(page.Links) != 10+25+10 {
		t.Errorf("it read %d findings, pings %q and has %d links", w.loaded, page.Pings, len(page.Links))
	}
}
