package console

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/console/internal/local"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/replay"
	"github.com/threadrev/threadrev/engine/internal/rig"
)

func TestAnEmptyConsoleHasEveryPage(t *testing.T) {
	pages := newSite(t).crawl()
	for _, section := range sections {
		if !strings.Contains(pages[section.Value], `href="`+section.Value+`" aria-current="page"`) {
			t.Errorf("there is no page for %s", section.Label)
		}
	}
}

func TestPagesTellAScenario(t *testing.T) {
	onBoth(t, func(t *testing.T, s *site) {
		s.play("a-late")
		stale, live := s.findings()[0].Card, s.findings()[1].Card
		s.shows("/", "1 waiting on someone", "answer Dana Okafor Which value holds for the bus capacitance: 750 µF or 820 µF?", "approve Mei Tanaka", "first asked 18 Aug 2026")
		s.shows("/?person=U0LUIS", "No card is waiting")
		s.shows(findingLink(stale.ID), "stale Tom Becker changed an input in #ks4-purchasing", "Replacements "+stale.Headline, live.Headline,
			"From firmware: the main relay closes", "Made this card stale", "Read 3 messages", "Marked it stale, after a change by Tom Becker", "Replaced it with "+live.ID)
		if page := textOf(s.get(findingLink(live.ID))); strings.Contains(page, "Marked it stale") || strings.Count(page, "Published the card") != 1 {
			t.Errorf("the replacement's timeline has its predecessor's events:\n%s", page)
		}
		s.shows("/design", "bus capacitance 750 µF or 820 µF disputed")
		s.shows(quantityLink(live.ID, "bus_capacitance"), "820 µF disputed Tom Becker replaced 680 µF", "680 µF retired", "Cards that have it "+live.Headline)
		s.shows("/policies", "rc v1", "message.mention", "#mv2-electrical mv2 gated")

		marks := matches(s.get(matches(s.get("/documents"), `class="title" href="([^"]*)"`)[0]), `class="((?:reproduced|wrong|disputed|behind) brief" title="[^"]*">[^<]*)`)
		for i, want := range [][2]string{{reproduced, "750 µF"}, {disputed, "2.435 s"}, {wrong, "6.91 s"}, {reproduced, "0.255 A"}, {behind, "4.896 J"}} {
			if len(marks) != 5 || !strings.HasPrefix(marks[i], want[0]) || !strings.HasSuffix(marks[i], want[1]) {
				t.Fatalf("the document's marks are %q", marks)
			}
		}
	})
}

func TestADocumentListsItsVersionsAndWhatWentUnchecked(t *testing.T) {
	s := newSite(t)
	first, second := s.document(example), s.document(example)
	first.Name, first.Data = "hoist-r1.md", []byte("The load is 120 kg.\n\nF = 120 kg × 9.81 m/s² = 1277 N\n")
	second.Name, second.Data = "hoist-r2.md", []byte("The load is 120 kg.\n\nF = 120 kg × 9.81 m/s² = 1177 N\n\nT = k × F = 88 N\n")
	conversation := s.say("/try", "", first)
	s.await(conversation, "1 result is wrong")
	s.say(conversation, "@Rev here is the next version", second)
	s.await(conversation, "Partly checked")
	links := matches(s.get("/documents"), `href="(/documents/[^"]*)" title=`)
	if len(links) != 2 {
		t.Fatalf("the versions are %q", links)
	}
	s.shows(links[0], "1 reproduced 1 unchecked", "Versions hoist-r2.md", "hoist-r1.md")
	s.shows(links[1], "1 wrong")
	s.shows(s.quantity("/design", "load"), "load Close 120 kg", "The load is 120 kg. hoist-r2.md", "It feeds F 1177 N")
}

// Every number in a row or a remark leads to a page about that very number, with its source marked.
func TestEveryNumberHasAProvenance(t *testing.T) {
	s := newSite(t)
	s.play("a-precharge")
	s.play("rc2-conflict", func(step *replay.Step) { step.ChannelName = "other-" + step.ChannelName })
	conversation := s.say("/try", "The load is 120 kg.\nF = 120 kg × 9.81 m/s² = 1277 N")
	s.await(conversation, "1 result is wrong")
	s.say(conversation, "The load is 150 kg, not 120 kg.")
	s.await(conversation, "1472 N")
	for _, f := range s.findings() {
		page := s.get(findingLink(f.Card.ID))
		sentences := matches(page, `(?s)<li class="(?:error|question|holds)">.*?<div>(.*?)(?:</div>|<form)`)
		if len(sentences) == 0 {
			t.Errorf("card %q has no lines", f.Card.Headline)
		}
		for _, sentence := range sentences {
			if bare := matches(sentence, `(?:^|</a>)[^<]*?(\d (?:s|µF|Ω|kg|%|J|N|kWh))\b`); len(bare) > 0 {
				t.Errorf("%q have no link in: %s", bare, textOf(sentence))
			}
		}
		links := matches(page, `href="([^"]*/numbers/[^"]*"[^>]*>[^<]*)`)
		if len(links) < len(f.Card.Rows) || len(links) == 0 {
			t.Errorf("card %q has %d links", f.Card.Headline, len(links))
		}
		for _, link := range links {
			address, _, _ := strings.Cut(link, `"`)
			number, shown := link[strings.LastIndex(link, ">")+1:], s.get(address)
			// An edit spells its value to the printed precision.
			if big := matches(shown, `class="big">([^<]*)`)[0]; big != number && number != "6.49 s" || !strings.Contains(shown, "<mark>") || !strings.Contains(shown, `id="rerun"`) {
				t.Errorf("%s leads to: %s", number, textOf(shown))
			}
		}
	}
	replaced := matches(s.get(conversation), `href="([^"]*/numbers/[^"]*)"[^>]*>1472 N`)[0]
	if marked := matches(s.get(replaced), `<mark>([^<]*)`); !slices.Contains(marked, "150 kg") || slices.Contains(marked, "120 kg") {
		t.Errorf("the result on the corrected load rests on %q", marked)
	}
}

// A conflict fails a run and has no row, so the rows alone would make the run look right.
func TestTheGraphDoesNotCaptionAFailedRunWithWhatMatched(t *testing.T) {
	s := newSite(t)
	notes := local.Upload{Name: "hoist.md", Data: []byte("F = 120 kg × 9.81 m/s² = 100 × 9.81 = 1177 N\n")}
	s.await(s.say("/try", "", notes), "1 error")
	s.shows("/graph", "formula Found a fault, which the card explains check failed")
}

func TestRerunning(t *testing.T) {
	s := newSite(t)
	s.play("rc1-clean")
	id := s.findings()[0].Card.Runs[0].RunID
	if page := textOf(s.request(http.MethodPost, runLink(id)).Body.String()); !strings.Contains(page, "Reproduced in") {
		t.Error(page)
	}
	forged, err := s.DB.Run(t.Context(), id)
	rig.Must(t, err)
	forged.RunID, forged.Outputs = "forged", []byte(`{"t": 1}`)
	_, err = s.DB.SaveRun(t.Context(), forged, nil)
	rig.Must(t, err)
	if page := textOf(s.request(http.MethodPost, runLink("forged")).Body.String()); !strings.Contains(page, "not reproduced: its module now gives another response") {
		t.Error(page)
	}
}

func TestListsArePagedAndFiltered(t *testing.T) {
	onBoth(t, func(t *testing.T, s *site) {
		const threads = pageSize + 5
		for i := range threads {
			rig.Must(t, s.slack.Play(t.Context(), replay.Step{
				TS: replay.Stamp(fmt.Sprint(1787000000+i, ".000100")), Channel: fmt.Sprint("C", i%2), ChannelName: fmt.Sprint("p", i%2, "-lab"),
				User: "U1", Role: "trigger", Text: fmt.Sprintf("@Rev F = 2 kg × 3 m/s² = %d N", 6+min(i, 1)*10),
			}))
		}
		var newestFirst []string
		for _, f := range slices.Backward(s.findings()) {
			newestFirst = append(newestFirst, f.Card.ID)
		}
		walk := func(address string) (ids []string) {
			for next := []string{address}; len(next) > 0; {
				page := s.get(next[0])
				ids, next = append(ids, matches(page, `id="row-([^"]*)"`)...), matches(page, `href="([^"]*)" rel="next"`)
			}
			return ids
		}
		waiting := slices.Clone(newestFirst[:threads-1])
		slices.Reverse(waiting)
		for address, want := range map[string][]string{
			"/findings": newestFirst, "/findings?outcome=discrepancy&status=live": newestFirst[:threads-1], "/": waiting,
			"/findings?outcome=clean&channel=C0": newestFirst[threads-1:], "/findings?outcome=clean&channel=C1": nil, "/findings?status=stale": nil,
		} {
			if got := walk(address); !slices.Equal(got, want) {
				t.Errorf("%s lists %q, and should list %q", address, got, want)
			}
		}
		if all, failed := walk("/runs"), walk("/runs?checker=formula&verdict=failed"); len(all) != threads || !slices.Equal(failed, all[:threads-1]) {
			t.Errorf("the runs are %q, and the failed ones %q", all, failed)
		}
		s.shows("/findings?channel=C1", "15 cards")
		s.shows("/runs?verdict=failed", "29 runs")
	})
}

func TestBadAddressesGetAClearMessage(t *testing.T) {
	onBoth(t, func(t *testing.T, s *site) {
		for address, want := range map[string]string{
			"/findings?status=open": "must be one of live, stale", "/api/evidence?thread=nonsense": "must be CHANNEL/TS", "/graph?thread=C1/x": "must be CHANNEL/TS",
			"/findings/%00": "not valid text", "/runs?checker=%ff": "not valid text", "/nowhere": "no such page", "/api/nowhere": `{"error":"There is no such page."}`,
			"/documents/C1": "no such document", "/try/nobody": "no such conversation", "/findings/F-0/numbers/1": "no such finding",
			"/design?scope=none": "no such scope", "/design?card=F-0": "no such finding", "/threads/C1/1.0": "no such thread",
		} {
			if w := s.request(http.MethodGet, address); w.Code/100 != 4 || !strings.Contains(w.Body.String(), want) {
				t.Errorf("%s: %d %s", address, w.Code, textOf(w.Body.String()))
			}
		}
	})
}

// The charts read running totals. This counts the same things from the log itself.
func TestAnalyticsAgreeWithTheLog(t *testing.T) {
	onBoth(t, func(t *testing.T, s *site) {
		s.play("a-late")
		conversation := s.say("/try", "", s.document(example))
		s.await(conversation, "1 result is wrong")
		s.say(conversation, "@Rev here it is again", s.document("precharge-review-r3.docx"))
		s.await(conversation, "Nothing is wrong now")
		s.say(conversation, "Thanks!")

		kinds, failures := map[evidence.Kind]int{}, 0
		for link, err := range s.DB.Log(t.Context(), chat.Thread{}) {
			rig.Must(t, err)
			e, _ := link.Event()
			if kinds[e.Kind]++; e.Kind == evidence.CheckRun {
				run, err := s.DB.Run(t.Context(), e.Run)
				if rig.Must(t, err); strings.Contains(fmt.Sprint(run.Checks), " false ") {
					failures++
				}
			}
		}
		if kinds[evidence.FindingPublished] != 4 || kinds[evidence.FindingSuperseded] != 2 || s.findings()[2].Card.Status != card.Resolved {
			t.Fatalf("the log has %v", kinds)
		}
		s.shows("/analytics",
			"Supersession rate 50 % 2 of 4 cards", time.Now().UTC().Format("2 Jan")+": 2 published, 1 replaced",
			"under 1 minute replaced: 1 1 1 minute to 1 hour 0 1 hour to 1 day 0 1 day to 7 days replaced: 1 1",
			fmt.Sprintf("%d of %d runs", failures, kinds[evidence.CheckRun]),
			"Live → Asked: 3", "Asked → Resolved: 1", "Asked → Superseded: 1", "Asked → Still live: 1", "No question → Still live: 1",
			"Met with silence 50 % 4 of 8 messages")
	})
}

// The run that refreshes an edited copy has the results of hidden cells too.
func TestARefreshShowsOnlyHowManyResultsItGave(t *testing.T) {
	run := &evidence.Run{}
	run.Outputs = []byte(`{"results": [{"sheet": 1, "row": 2, "holds": "number", "number": 4711}, {"sheet": 1, "row": 3, "holds": "number", "number": 9}]}`)
	operands, outputs, err := new(visit).workingsOf(run, map[string]any{"/refresh": true}, evidence.Reference{})
	if err != nil || len(operands) != 0 || len(outputs) != 1 || outputs[0].Value != "2" {
		t.Errorf("got %v and %v (%v), want only the count", operands, outputs, err)
	}
}
