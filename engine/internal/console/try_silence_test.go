package console

import (
	"fmt"
	"strings"
	"testing"

	"github.com/threadrev/threadrev/engine/internal/console/internal/local"
)

func note(name, text string) local.Upload { return local.Upload{Name: name, Data: []byte(text)} }

var mistypedNote = note("heater.md", "Supply voltage = 24 V\n\nPower = 24 V × 2 A = 58 W\n")

// noteUnder returns the note under the turn that has a text, or "".
func noteUnder(page, text string) string {
	for turn := range strings.SplitSeq(page, `<li id="turn-`) {
		said, note, _ := strings.Cut(turn, `<p class="silence"`)
		if _, note, _ = strings.Cut(note, ">"); note != "" && strings.Contains(textOf(said), text) {
			note, _, _ = strings.Cut(note, "</p>")
			return textOf(note)
		}
	}
	return ""
}

func TestEachSilenceIsExplained(t *testing.T) {
	onBoth(t, func(t *testing.T, s *site) {
		conversation := s.say("/try", "", heaterNote)
		s.await(conversation, "1 result reproduces")
		cases := []struct {
			text, want string
			files      []local.Upload
		}{
			{"Thanks!", "took this as thanks", nil},
			{"Make it beefier.", "did not understand this", nil},
			{"The bracket is 40 mm long.", "did not understand this", nil},
			{"The supply voltage is 24 V.", "took 24 V as a restatement of supply voltage", nil},
			{"Another.", "reviewed <b>tank.md and found no new error", []local.Upload{note("<b>tank.md", "Volume = 3 m³/h × 8 h = 24 m³\n")}},
			{"And prose.", "to see what it checked, and what it could not", []local.Upload{note("prose.md", "We write things down.\n")}},
		}
		var page string
		for _, c := range cases {
			s.say(conversation, c.text, c.files...)
			page = s.await(conversation, c.want)
		}
		for _, c := range cases {
			if got := noteUnder(page, c.text); !strings.Contains(got, c.want) {
				t.Errorf("under %q it says %q", c.text, got)
			}
		}
		if strings.Contains(page, "<b>tank") {
			t.Error("a file's name has become markup")
		}
	})
}

func TestANoteOutlastsAClickAndAnAnswerGetsNone(t *testing.T) {
	s := newSite(t)
	conversation := s.say("/try", "", mistypedNote)
	s.await(conversation, "1 result is wrong")
	s.say(conversation, "what if the supply were 12 V?")
	s.await(conversation, "changes nothing")
	s.say(conversation, "Make it beefier.")
	s.await(conversation, "did not understand")
	s.submit(conversation+"/click", s.button(conversation, "approve"))
	page := s.await(conversation, "Download")
	if notes := strings.Count(page, `class="silence"`); notes != 1 || noteUnder(page, "beefier") == "" {
		t.Errorf("it has %d notes: %s", notes, textOf(page))
	}
}

func TestSilenceAtADoubtAndInAQuietConversation(t *testing.T) {
	s := newSite(t)
	conversation := s.say("/try", "", heaterNote)
	s.await(conversation, "1 result reproduces")
	s.say(conversation, "Maybe the supply voltage could be 30 V.")
	s.await(conversation, "30 V as only a tentative value of supply voltage")
	s.say(conversation, "@Rev be quiet")
	s.await(conversation, "only when mentioned")
	s.say(conversation, "", note("tank.md", "Volume = 3 m³/h × 8 h = 42 m³\n"))
	s.await(conversation, "told to be quiet, so it did not review")
	s.say(conversation, "The supply voltage is 12 V, not 24 V.")
	s.await(conversation, "This made a card stale, and Rev has not replaced it.")
}

// sums returns a document with some wrong results.
func sums(wrong int) local.Upload {
	text := "Power = 24 V × 2 A = 48 W\n"
	for i := range wrong {
		text += fmt.Sprintf("\nArea %c = %d m × 7 m = %d m²\n", 'A'+i, 3+i, 50+i)
	}
	return note("sums.md", text)
}
