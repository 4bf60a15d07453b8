package console

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/console/internal/local"
	"github.com/threadrev/threadrev/engine/internal/replay"
	"github.com/threadrev/threadrev/engine/internal/rig"
)

func TestEveryStaleCardIsLitInTheGraph(t *testing.T) {
	s := newSite(t)
	conversation := s.say("/try", "", thermalNote("drive.md"))
	s.await(conversation, "limits")
	for watts := 19; watts < 27; watts++ {
		s.say(conversation, fmt.Sprintf("FET loss is now %d W", watts))
		s.await(conversation, fmt.Sprintf("%d °C", 45+2*watts))
	}
	// A new version is a cause too, and its key is not a message's.
	next := thermalNote("drive-r2.md")
	next.Data = []byte(strings.NewReplacer("45 °C", "25 °C", "81 °C", "77 °C", "18 W", "26 W", "19.5", "27.5").Replace(string(next.Data)))
	s.say(conversation, "@Rev here is the next version", next)
	s.await(conversation, "77 °C")
	links := matches(s.get(conversation), `href="([^"]*)">See it in the graph`)
	if len(links) != 9 {
		t.Fatalf("%d cards lead to the graph", len(links))
	}
	for i, link := range links {
		page := s.get(link)
		lit := matches(page, `class="box finding [^"]*lit"[^>]* data-node="finding:([^"]*)" data-centre`)
		if want := s.findings()[i].Card.ID; !slices.Equal(lit, []string{want}) || !strings.Contains(textOf(page), "made 1 card stale") {
			t.Errorf("card %d lights %q, and not %s:\n%s", i, lit, want, textOf(page))
		}
	}
	s.shows(links[4], "4 earlier cards", "3 later cards")
}

func TestTheGraphListsEveryThread(t *testing.T) {
	onBoth(t, func(t *testing.T, s *site) {
		const threads = 2*tallPageSize + 1
		for i := range threads {
			s.post(fmt.Sprint("p", i, "-lab"), 1788000000+i, "F = 2 kg × 3 m/s² = 6 N")
		}
		listed := map[string]bool{}
		for next := []string{"/graph"}; len(next) > 0; {
			page := s.get(next[0])
			for _, link := range matches(page, `class="title outcome \w+" href="(/graph[^"]*)"`) {
				listed[link] = true
			}
			next = matches(page, `href="([^"]*)" rel="next"`)
		}
		if len(listed) != threads {
			t.Errorf("it lists %d threads", len(listed))
		}
	})
}

func TestACardAndARunSayWhyRevRan(t *testing.T) {
	onBoth(t, func(t *testing.T, s *site) {
		s.play("a-late")
		first, second := s.findings()[0].Card, s.findings()[1].Card
		for _, address := range []string{findingLink(first.ID), runLink(first.Runs[0].RunID)} {
			s.shows(address, "A message from Mei Tanaka started the review, and the gate “mentions” allowed it. @Rev")
		}
		fresh := second.Runs[slices.IndexFunc(second.Runs, func(r card.Run) bool { return !slices.Contains(first.Runs, r) })]
		for _, address := range []string{findingLink(second.ID), runLink(fresh.RunID)} {
			s.shows(address, "Why Rev ran The thread Tom Becker changed an input", "Ordered the extra", "That made the earlier card stale.")
		}
	})
}

func TestARunWithNoCardLeadsToItsThread(t *testing.T) {
	s := newSite(t)
	rig.Must(t, s.slack.Play(t.Context(), replay.Step{
		TS: "1788000000.000100", Channel: "C1", ChannelName: "ks4-lab", User: "U1", UserName: "Dana Okafor", Role: "change",
		Text: "Please review this.", Files: []string{"../../../fixtures/documents/precharge-review-r3.docx"},
	}))
	run := matches(s.get("/runs"), `href="(/runs/[^"]*)"`)[0]
	s.shows(run, "A message from Dana Okafor started the review, and the gate", "None. Every run is kept")
	s.shows(matches(s.get(run), `href="(/threads/[^"]*)"`)[0], "Please review this.", "Rev has posted no card here.", "Posted nothing: nobody asked")
}

func TestARunBehindAWrongResultIsNotGreen(t *testing.T) {
	s := newSite(t)
	s.play("a-precharge")
	c := s.findings()[0].Card
	wrong := c.Rows[slices.IndexFunc(c.Rows, func(r card.Row) bool { return r.Wrong() && !r.Disputed })]
	s.shows("/runs", "completed rc "+wrong.RunID)
	s.shows(runLink(wrong.RunID), "version 1 completed", "What it computed differs from 1 printed result.")
}

func TestAConversationIsNamedByItsTitle(t *testing.T) {
	s := newSite(t)
	s.await(s.say("/try", "", local.Upload{Name: "hoist.md", Data: []byte("F = 2 kg × 3 m/s² = 7 N\n")}), "1 result is wrong")
	s.shows("/findings", "Try it: hoist.md, ", "“hoist.md”")
	for address, page := range s.crawl() {
		if !strings.HasPrefix(address, "/api/") && strings.Contains(textOf(page), "#try-") {
			t.Errorf("%s names a channel that nobody made:\n%s", address, textOf(page))
		}
	}
}
