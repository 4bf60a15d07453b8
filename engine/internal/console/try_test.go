package console

import (
	"bytes"
	"context"
	"image/png"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/threadrev/threadrev/engine/internal/audit"
	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/console/internal/local"
	"github.com/threadrev/threadrev/engine/internal/conversation"
	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/job"
	"github.com/threadrev/threadrev/engine/internal/replay"
	"github.com/threadrev/threadrev/engine/internal/rig"
	"github.com/threadrev/threadrev/engine/internal/surface"
)

// button returns the form of the last of a conversation's buttons for an action.
func (s *site) button(conversation, action string) url.Values {
	s.t.Helper()
	for _, form := range slices.Backward(matches(s.get(conversation), `(?s)(<form method="post" action="[^"]*/click">.*?</form>)`)) {
		if values := matches(form, `name="\w+" value="([^"]*)"`); values[1] == action {
			return url.Values{"finding": {values[0]}, "action": {action}, "target": {values[2]}}
		}
	}
	s.t.Fatalf("there is no button to %s", action)
	return nil
}

func TestTryIt(t *testing.T) {
	onBoth(t, func(t *testing.T, s *site) {
		conversation := s.say("/try", "", s.document(example))
		s.await(conversation, "printed as 6.91 s")
		s.submit(conversation+"/click", s.button(conversation, "approve"))
		page := s.await(conversation, "Download precharge-review-r2-proposed.docx")

		w := s.request(http.MethodGet, matches(page, `href="([^"]*/files/[^"]*)"`)[0])
		copied, err := document.Read(t.Context(), example, w.Body.Bytes(), document.Limits{})
		rig.Must(t, err)
		if !slices.ContainsFunc(copied.Blocks, func(b document.Block) bool { return strings.Contains(b.Text, "is 6.49 s") }) ||
			w.Header().Get("Content-Disposition") != "attachment; filename=precharge-review-r2-proposed.docx" {
			t.Errorf("the copy came with %q, and reads %v", w.Header(), copied.Blocks)
		}

		if overview := s.get("/"); !strings.Contains(overview, "post it in the thread") || strings.Contains(overview, `class="act fix"`) {
			t.Errorf("with its only error edited, the overview is %s", overview)
		}

		s.say(conversation, "Thanks!")
		s.await(conversation, "No reply.")
		s.say(conversation, correction)
		s.await(conversation, "The conclusion flipped")
		if cards := s.findings(); len(cards) != 2 || cards[0].Card.Status != card.Stale || cards[1].Card.Supersedes != cards[0].Card.ID {
			t.Errorf("the cards are %+v", cards)
		}
		s.say(conversation, "@Rev show the work")
		s.await(conversation, "R_ohm")
		dismissal := s.button(conversation, "dismiss")
		dismissal.Set("reason", "The timer is being changed.")
		s.submit(conversation+"/click", dismissal)
		s.await(conversation, "dismissed this: “The timer is being changed.”")

		if report, err := audit.Verify(t.Context(), s.DB, s.Sandbox, ""); err != nil || len(report.Problems) > 0 || report.Findings != 2 {
			t.Errorf("verifying: %+v, %v", report, err)
		}
		s.submit(conversation+"/archive", nil)
		s.shows("/", "Nothing has been reviewed yet")
		s.shows(conversation, "is archived")
		s.shows("/try", "Archived", example)
		if w := s.send(conversation, "Hello"); w.Code != http.StatusNotFound {
			t.Errorf("an archived conversation answered %d to a message", w.Code)
		}
		s.submit(conversation+"/restore", nil)
		s.shows(conversation, "The timer is being changed.")
		s.shows("/findings", "2 cards")
	})
}

func TestConversationsMeetNoOtherFacts(t *testing.T) {
	s := newSite(t)
	unprefixed := func(step *replay.Step) { step.ChannelName = "general" }
	s.play("rc1-clean", unprefixed)
	first, second := s.say("/try", "", s.document(example)), s.say("/try", "", s.document(example))
	s.await(first, "1 result is wrong")
	s.await(second, "1 result is wrong")
	s.say(second, "@Rev scope workspace")
	s.await(second, "Only a workspace admin")
	s.say(second, correction)
	s.await(second, "The conclusion flipped")
	if live := s.get("/findings?status=stale"); len(matches(live, `id="(row-[^"]*)"`)) != 1 {
		t.Fatalf("one correction in the console made these stale:\n%s", textOf(live))
	}
	rig.Must(t, s.slack.Play(t.Context(), replay.Step{TS: "1987000000.000100", Channel: "C0ELEC", User: "U0DANA", Text: "The bus is 900 µF, not 680.", Role: "change"}))
	if s.shows("/findings?status=stale", "2 cards"); strings.Contains(s.get(first)+s.get(second), "900 µF") {
		t.Error("a correction in Slack reached the console's conversations")
	}
}

func TestARosterDoesNotShutTheVisitorOut(t *testing.T) {
	t.Parallel()
	s := siteOn(t, onDisk(t, "roster {\n authorized = [\"U012AB3CD\"]\n}\nlisten \"mentions\" {\n channels = [\"*\"]\n}\n"))
	conversation := s.say("/try", "", s.document(example))
	s.await(conversation, "1 result is wrong")
	s.submit(conversation+"/click", s.button(conversation, "approve"))
	s.await(conversation, "Download")
	s.submit(conversation+"/click", s.button(conversation, "choose"))
	s.await(conversation, "recorded decision")
}

func TestSlacksCardsHaveNoButtons(t *testing.T) {
	s := newSite(t)
	s.play("a-cross-channel")
	f := s.findings()[0]
	conversation := s.say("/try", "F = 120 kg × 9.81 m/s² = 1277 N")
	w := s.submit(conversation+"/click", url.Values{"finding": {f.Card.ID}, "action": {"dismiss"}, "target": {f.Card.ID}, "reason": {"No."}})
	if w.Code != http.StatusNotFound || s.findings()[0].Card.Status != card.Live || strings.Contains(s.get(findingLink(f.Card.ID)), "/click") {
		t.Errorf("the console acted on a card in Slack: %d", w.Code)
	}
}

func TestBadUploadsGetAClearMessage(t *testing.T) {
	t.Parallel()
	s := siteOn(t, onDisk(t, "limits {\n document_mb = 1\n}\n"))
	note := local.Upload{Name: "note.txt", Data: []byte("2 × 3 = 6")}
	for want, c := range map[string]struct {
		status  int
		text    string
		uploads []local.Upload
	}{
		"There is nothing to send":            {http.StatusBadRequest, " \x00 ", nil},
		"big.md is over the limit of 1 MB":    {http.StatusRequestEntityTooLarge, "", []local.Upload{{Name: "big.md", Data: bytes.Repeat([]byte("x"), 1<<20+1)}}},
		"The message is over the limit of 40": {http.StatusRequestEntityTooLarge, strings.Repeat("x", mostText+1), nil},
		"5 documents at most":                 {http.StatusRequestEntityTooLarge, "", slices.Repeat([]local.Upload{note}, 6)},
		"the formats that can be read are":    {http.StatusUnprocessableEntity, "", []local.Upload{note, {Name: "board.brd", Data: []byte("x")}}},
		"cut.docx is unreadable":              {http.StatusUnprocessableEntity, "", []local.Upload{{Name: "cut.docx", Data: s.document(example).Data[:500]}}},
		"the file is empty":                   {http.StatusUnprocessableEntity, "", []local.Upload{{Name: "none.md"}}},
	} {
		if w := s.send("/try", c.text, c.uploads...); w.Code != c.status || !strings.Contains(textOf(w.Body.String()), want) {
			t.Errorf("wanted %d %q, got %d %s", c.status, want, w.Code, textOf(w.Body.String()))
		}
	}
	if w := s.submit("/try", url.Values{"text": {"x"}}); w.Code != http.StatusBadRequest {
		t.Errorf("a form of the wrong type: %d", w.Code)
	}
	if strings.Contains(s.get("/try"), "Conversations") {
		t.Error("a refused upload started a conversation")
	}
}

func TestSamples(t *testing.T) {
	onBoth(t, func(t *testing.T, s *site) {
		s.shows("/", "Load the sample scenarios")
		for range 2 { // the second adds nothing
			if w := s.submit("/samples", nil); w.Code != http.StatusSeeOther {
				t.Fatal(w.Code, textOf(w.Body.String()))
			}
			s.shows("/findings", "8 cards")
			s.shows("/findings?status=stale", "3 cards")
		}
		if labels := strings.Count(s.get("/findings"), "Synthetic sample"); labels != 8 {
			t.Errorf("%d of them are labelled", labels)
		}
		s.shows("/try/sample-4", "Approved by Mei Tanaka", "Download")
		s.shows("/try/sample-5", "Tom Becker changed an input in #sample-5-ks4-purchasing")
		s.shows("/analytics", "Includes synthetic samples")
		s.shows("/analytics?origin=slack", "nothing to count")

		s.submit("/samples/archive", nil)
		s.shows("/", "Nothing has been reviewed yet")
		s.submit("/samples", nil)
		s.shows("/findings", "8 cards")
	})
}

type lanes map[string]int

func (l lanes) Enqueue(_ context.Context, j job.Stored) error {
	l[j.Lane]++
	return nil
}

func TestSlacksJobsWaitForSlack(t *testing.T) {
	r, queued := rig.New(t, ""), lanes{}
	r.Jobs, r.Surfaces = queued, surface.Set{Surface(r.DB)}
	engine := conversation.New(r.Config)
	rig.Must(t, engine.Intake.CatchUp(t.Context()))
	rig.Must(t, engine.Indexer.Adopt(t.Context()))
	for _, channel := range []string{"C1", surface.ConsolePrefix + "try.main"} {
		rig.Must(t, engine.Threads.Say(t.Context(), chat.Thread{Channel: channel}, "Hello."))
	}
	for lane, want := range map[string]bool{job.Backfill: false, job.Deliver: false, job.Upkeep: true, "console": true} {
		if _, worked := r.Surfaces.Lanes()[lane]; worked != want || queued[lane] != 1 {
			t.Errorf("lane %s has %d jobs, and is worked: %v", lane, queued[lane], worked)
		}
	}
}

func TestAQuestionIsAnsweredOnTheTryPage(t *testing.T) { onBoth(t, answerOnTheTryPage) }

func answerOnTheTryPage(t *testing.T, s *site) {
	note := local.Upload{Name: "<b>heater.md", Data: []byte("Supply voltage = 24 V\n\nHeater current = 2 A\n\nPower = 24 V × 2 A = 48 W\n")}
	conversation := s.say("/try", "", note)
	s.await(conversation, "1 result reproduces")
	s.say(conversation, "Fan current is 3 A, not 2 A")
	if page := s.await(conversation, "Did you mean that heater current"); strings.Contains(page, "<b>heater") {
		t.Error("a file's name has become markup")
	}
	s.shows("/findings/"+s.findings()[0].Card.ID, "is now 3 A (it is 2 A). That is unconfirmed.")
	s.submit(conversation+"/click", s.button(conversation, "deny"))
	if page := s.await(conversation, "not a change"); strings.Contains(page, `value="confirm"`) {
		t.Error("a closed question still has buttons")
	}

	s.say(conversation, "Fan voltage is 12 V, not 24 V")
	s.await(conversation, "Did you mean that supply voltage")
	yes := s.button(conversation, "confirm")
	if yes.Get("finding") != "" {
		t.Errorf("the last button is a card's: %v", yes)
	}
	s.submit(conversation+"/click", yes)
	s.await(conversation, "48 → 24 W")
}

var heaterNote = local.Upload{Name: "heater.md", Data: []byte("Supply voltage = 24 V\n\nHeater current = 2 A\n\nPower = 24 V × 2 A = 48 W\n")}

func TestASweepAndAWhatIfOnTheTryPage(t *testing.T) {
	s := newSite(t)
	conversation := s.say("/try", "", heaterNote)
	s.await(conversation, "1 result reproduces")
	s.say(conversation, "sweep the current from 1 to 3 A")
	page := s.await(conversation, "1.2 A 28.8 W")
	image := s.request(http.MethodGet, matches(page, `<img src="([^"]*/plots/[^"]*)"`)[0])
	if _, err := png.Decode(image.Body); err != nil {
		t.Errorf("the plot is no image: %v", err)
	}
	s.say(conversation, "what if the supply were 12 V?")
	s.await(conversation, "changes nothing")
	if len(s.findings()) != 1 {
		t.Fatal("a question has replaced the card")
	}
	s.submit(conversation+"/click", s.button(conversation, "adopt"))
	s.await(conversation, "48 → 24 W")
}

func TestAnInputIsSetOnTheTryPage(t *testing.T) {
	s := newSite(t)
	conversation := s.say("/try", "", heaterNote)
	s.await(conversation, "1 result reproduces")
	s.say(conversation, "@Rev inputs")
	s.await(conversation, "heater current = 2 A")
	s.say(conversation, "@Rev set <b>fan</b> = 3 A")
	if page := s.await(conversation, "I watch no input called"); strings.Contains(page, "<b>fan") {
		t.Error("a typed name has become markup")
	}
	s.say(conversation, "@Rev set heater current = 3")
	s.await(conversation, "48 → 72 W")
}

func TestADocumentsPageCountsWhatWasNotCheckedAndWhatBreaksALimit(t *testing.T) {
	s := newSite(t)
	s.await(s.say("/try", "", local.Upload{Name: "prose.md", Data: []byte("We write things down.\n")}), "no printed calculation")
	s.shows("/documents", "1 unchecked")
	s.await(s.say("/try", "", local.Upload{Name: "tank.md", Data: []byte("Daily volume = 3 m³/h × 8 h = 24 m³\n\nThe daily volume shall not exceed 20 m³.\n")}), "over its limit")
	s.shows("/documents", "1 reproduced", "1 limit broken")
	if page := s.get(matches(s.get("/documents"), `href="([^"]*)">tank.md`)[0]); !strings.Contains(page, `class="past-limit`) {
		t.Errorf("the limit is not marked in %s", page)
	}
}

func TestACorrectedNumberLeadsToItsOwnWorking(t *testing.T) {
	s := newSite(t)
	page := s.await(s.say("/try", "", local.Upload{Name: "leg.md", Data: []byte("m = 1.5 kg + 0.7 kg = 2.0 kg\n\nF = m × 9.8 m/s² = 2.0 kg × 9.8 m/s² = 19.6 N\n")}), "Correcting it")
	s.shows(matches(page, `href="([^"]*)"[^>]*>21\.56.{1,2}N`)[0], "N, printed as 19.6", "9.8 m/s²")
}
