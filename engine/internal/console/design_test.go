package console

import (
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/threadrev/threadrev/engine/internal/audit"
	"github.com/threadrev/threadrev/engine/internal/console/internal/local"
	"github.com/threadrev/threadrev/engine/internal/replay"
	"github.com/threadrev/threadrev/engine/internal/rig"
)

func thermalNote(name string) local.Upload {
	return local.Upload{Name: name, Data: []byte(`# Drive

The ambient temperature is 45 °C. FET loss is 18 W. The thermal resistance is 2 °C/W. Gate drive loss is 1.5 W.

Junction temperature = 45 °C + 18 W × 2 °C/W = 81 °C

Total loss = 18 W + 1.5 W = 19.5 W

Total loss must be at least 5 W.

Total loss must be at most 30 W.

The junction temperature must stay under 85 °C.
`)}
}

// largeNote has 125 stages, each with two inputs, a result and a limit.
func largeNote() local.Upload {
	var text strings.Builder
	for i := range 125 {
		load, arm := 100+i, 300+i
		fmt.Fprintf(&text, "Stage %d load = %d N\n\nStage %[1]d arm = %[3]d m\n\nStage %[1]d moment = %[2]d N × %[3]d m = %d N·m\n\nStage %[1]d moment must be at most %[5]d N·m.\n\n", i, load, arm, load*arm, 100000+i)
	}
	return local.Upload{Name: "stages.md", Data: []byte(text.String())}
}

// post has Dana mention Rev in a new thread in Slack, and returns the step.
func (s *site) post(channel string, at int, text string, uploads ...local.Upload) replay.Step {
	step := replay.Step{TS: replay.Stamp(fmt.Sprint(at, ".000100")), Channel: "C-" + channel, ChannelName: channel, User: "U1", UserName: "Dana", Role: "trigger", Text: "@Rev " + text}
	for _, u := range uploads {
		path := filepath.Join(s.t.TempDir(), u.Name)
		rig.Must(s.t, os.WriteFile(path, u.Data, 0o600))
		step.Files = append(step.Files, path)
	}
	rig.Must(s.t, s.slack.Play(s.t.Context(), step))
	return step
}

// follow has someone say something in a step's thread, so many seconds later.
func (s *site) follow(opening replay.Step, later int, who, text string) {
	var at int
	_, _ = fmt.Sscanf(string(opening.TS), "%d", &at)
	rig.Must(s.t, s.slack.Play(s.t.Context(), replay.Step{
		TS: replay.Stamp(fmt.Sprint(at+later, ".000100")), ThreadTS: opening.TS, Channel: opening.Channel, ChannelName: opening.ChannelName, User: "U" + who, UserName: who, Role: "change", Text: text,
	}))
}

// quantity returns the address that chooses one on a Design page.
func (s *site) quantity(address, name string) string {
	s.t.Helper()
	links := matches(s.get(address), `<td><a class="title" href="([^"]*)" data-stay>(?i:`+regexp.QuoteMeta(name)+`)</a>`)
	if len(links) != 1 {
		s.t.Fatalf("%d quantities are called %q in:\n%s", len(links), name, textOf(s.get(address)))
	}
	return links[0]
}

func (s *site) answers(address, field, typed string, texts ...string) (page string) {
	s.t.Helper()
	page = s.submit(address, url.Values{field: {typed}}).Body.String()
	for _, text := range texts {
		if !strings.Contains(textOf(page), text) {
			s.t.Errorf("%q does not give %q:\n%s", typed, text, textOf(page))
		}
	}
	return page
}

func TestTheDesignPageFollowsAChange(t *testing.T) {
	onBoth(t, func(t *testing.T, s *site) {
		opening := s.post("drive-lab", 1788000000, "For review.", thermalNote("drive.md"))
		s.shows("/design", "Tightest first junction temperature 81 °C limit 85 °C margin 4 °C total loss 19.5 W limit 30 W margin 10.5 W total loss 19.5 W minimum 5 W",
			"junction temperature 81 °C reproduced drive.md, line 5", "Limits lower limit on total loss 5 W", "upper limit on total loss 30 W", "limit on junction temperature 85 °C")
		loss := s.quantity("/design?card="+s.findings()[0].Card.ID, "FET loss")

		s.follow(opening, 10, "Marco", "FET loss is now 22 W")
		s.follow(opening, 20, "Mei", "Right, FET loss is 22 W on my sheet too.")
		s.shows(loss, "junction temperature 89 °C limit 85 °C over by 4 °C", "junction temperature 89 °C behind printed as 81 °C",
			"FET loss Close 22 W changed by Marco in #drive-lab", "It feeds junction temperature 89 °C total loss 23.5 W", "22 W current Marco changed it", "18 W retired Dana posted it")
		page := s.get(loss)
		if dim := matches(page, `(?s)class="box [^"]* dim".*?"head">([^<]*)`); !slices.Equal(dim, []string{"ambient temperature", "thermal resistance", "gate drive loss"}) {
			t.Errorf("the graph dims %q", dim)
		}
		s.shows(matches(page, `href="([^"]*/numbers/[^"]*)"[^>]*>89 °C`)[0], "FET loss is now 22 W")
		s.shows("/design?find=LIMIT+total", "Quantities 2 of 9")
	})
}

func TestAWhatIfIsARealRunAndChangesNothing(t *testing.T) {
	onBoth(t, func(t *testing.T, s *site) {
		s.post("drive-lab", 1788000000, "For review.", thermalNote("drive.md"))
		loss, before, said := s.quantity("/design", "FET loss"), textOf(s.get("/design")), len(s.slack.Transcript())
		page := s.answers(loss, "value", "21", "FET loss at 21 W", "81 °C → 87 °C", "This limit would break")
		var runs string
		for _, link := range matches(page, `href="(/runs/[^"]*)"`) {
			runs += textOf(s.request(http.MethodPost, link).Body.String())
		}
		for _, want := range []string{"21 W FET loss (replaces the printed value) Typed on the Design page", "87 °C against 85 °C, margin -2", "Someone asked a question on the Design page", "Reproduced in"} {
			if !strings.Contains(runs, want) {
				t.Errorf("its runs lack %q:\n%s", want, runs)
			}
		}
		for typed, want := range map[string]string{
			"0.021 kW": "81 °C → 87 °C", "3 W more": "81 °C → 87 °C", "-10 %": "FET loss at 16.2 W", "10 to 20 W": "15 W 75 °C", "±50 %": "99 °C",
			"5 V": "not in a unit of the right kind", "lots": "Type one value", "3 W or else 2 V": "Type one value", " ": "Type a value or a question first",
		} {
			s.answers(loss, "value", typed, want)
		}
		s.answers(s.quantity("/design", "limit on junction temperature"), "value", "80", "over by 1 °C")
		s.answers("/design", "question", "How high can FET loss go?", "when FET loss is 20 W")
		s.answers("/design", "question", "<b>hello", "I did not understand that")
		if textOf(s.get("/design")) != before || len(s.findings()) != 1 || len(s.slack.Transcript()) != said {
			t.Errorf("asking has changed something:\n%s", textOf(s.get("/design")))
		}
		if report, err := audit.Verify(t.Context(), s.DB, s.Sandbox, ""); err != nil || len(report.Problems) > 0 {
			t.Errorf("verify gives %+v and %v", report, err)
		}
	})
}

func TestAQuestionThatCouldMeanTwoThingsOffersThem(t *testing.T) {
	s := newSite(t)
	s.post("rig-lab", 1788000000, "For review.", local.Upload{Name: "rig.md", Data: []byte("Front load = 10 N\n\nRear load = 30 N\n\nSum = 10 N + 30 N = 40 N\n")})
	const question = "what if the load is 20 N?"
	options := matches(s.answers("/design", "question", question, "Which do you mean"), `name="meant" value="([^"]*)">rear load`)
	if page := textOf(s.submit("/design", url.Values{"question": {question}, "meant": options}).Body.String()); !strings.Contains(page, "40 N → 30 N") {
		t.Errorf("choosing %q gives:\n%s", options, page)
	}
}

func TestAScopeJoinsItsCardsAndListsASharedQuantityOnce(t *testing.T) {
	s := newSite(t)
	s.post("rig-power", 1788000000, "For review.", local.Upload{Name: "power.md", Data: []byte("Supply voltage = 24 V\n\nHeater current = 2 A\n\nHeater power = 24 V × 2 A = 48 W\n")})
	s.post("rig-thermal", 1788000100, "For review.", local.Upload{Name: "cooling.md", Data: []byte("Heater power = 48 W, from power.md.\n\nRise = 48 W × 0.5 K/W = 24 K\n\nThe rise must stay under 30 K.\n")})
	s.post("other-lab", 1788000200, "For review.", thermalNote("drive.md"))
	s.shows("/design", "from 1 standing card", "FET loss")
	s.shows("/design?scope=rig", "from 2 standing cards")
	current := s.quantity("/design?scope=rig", "heater current")
	s.shows(current, "rise 24 K", "Limits that it bears on rise")
	s.answers(current, "value", "3", "24 K → 36 K", "This limit would break")
}

func TestAValueFromADocumentIsNotCreditedToWhoeverCitedIt(t *testing.T) {
	s := newSite(t)
	s.play("b-stale-inputs")
	mass := s.quantity("/design", "vehicle mass")
	s.shows(mass, "318 kg disputed Priya Raman posted it")
	if chosen := textOf(matches(s.get(mass), `(?s)id="chosen"(.*?)</section>`)[0]); strings.Contains(chosen, "Tom Becker") {
		t.Errorf("he only cited a sheet:\n%s", chosen)
	}
	s.shows("/design", "changed Tom Becker’s message in #")
}

func TestALargeDesignIsDrawnAroundOneQuantity(t *testing.T) {
	s := newSite(t)
	s.post("large-lab", 1788000000, "For review.", largeNote())
	s.shows("/design", "Quantities 500", "Tightest first moment (line 997) 94976 N·m", "What moment (line 997) rests on and feeds. The table has 496 more.")
	load := s.quantity("/design", "stage 7 load")
	if boxes := matches(s.get(load), `"head">([^<]*)`); !slices.Equal(boxes, []string{"stage 7 load", "stage 7 moment", "limit on stage 7 moment"}) {
		t.Errorf("it draws %q", boxes)
	}
	s.answers(load, "value", "400", "32849 N·m → 122800 N·m")
}

func railNote(current float64) local.Upload {
	return local.Upload{Name: "rail.md", Data: fmt.Appendf(nil, "Bus voltage = 12 V\n\nRadio current = %g A\n\nRadio power = 12 V × %[1]g A = %g W\n\n"+
		"Radio power must be at most 27 W.\n\nRadio power must be at least 5 W.\n", current, 12*current)}
}

func TestADisputeLeavesItsLimitOnThePage(t *testing.T) {
	s := newSite(t)
	conversation := s.say("/try", "", railNote(1.5))
	s.await(conversation, "2 limits hold")
	s.say(conversation, "Radio current is now 2.5 A")
	s.await(conversation, "over by 3 W")
	s.say(conversation, "", railNote(2))
	s.await(conversation, "Which holds?")
	s.shows("/design", "Tightest first radio power 24 W as written or 30 W at 2.5 A against 27 W depends on which value holds",
		"3 W over its limit of 27 W at 2.5 A", "radio power 24 W or 30 W minimum 5 W", "Results radio power 24 W as written or 30 W at 2.5 A disputed")
	s.shows(s.quantity("/design", "radio current"), "2 A disputed", "2.5 A disputed", "Limits that it bears on radio power 24 W as written")
}

func TestADocumentWithNoCardKeepsItsLimitsAndSaysWhyItWasRead(t *testing.T) {
	s := newSite(t)
	conversation := s.say("/try", "", railNote(1.5))
	s.await(conversation, "2 limits hold")
	s.say(conversation, "For the box.", local.Upload{Name: "box.md", Data: []byte("Radio power = 18 W\n\nRise = 18 W × 2 K/W = 36 K\n\nThe rise must stay under 50 K.\n")})
	s.await(conversation, "box.md")
	s.await("/design", "rise 36 K against 50 K no verdict on a card")
	s.await(conversation, "new error")
	s.shows(matches(s.get("/runs"), `href="(/runs/[^"]*)"`)[0], "Why Rev ran", "For the box. box.md")
	s.answers(s.quantity("/design", "limit on rise"), "value", "30", "over by 6 K")
	s.quantity("/design", "radio power (box.md)")
}
