package agent_test

import (
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/threadrev/threadrev/engine/internal/agent/agenttest"
	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/evidence"
)

const winch = "+Line pull F = 8 kN\n\nLine speed v = 0.5 m/s\n\nDrum power: P = F × v = 8 kN × 0.5 m/s = 4 kW"

// choosing returns a stage with a card, whose model gives one reply to every choice, and the prompts of those choices.
func choosing(t *testing.T, answer reply, lines ...string) (*stage, []string) {
	var mu sync.Mutex
	var prompts []string
	s := newStage(t, "", func(at turn) reply {
		if !strings.Contains(at.Request, `"name":"choose"`) {
			return says(agenttest.Text("NO_FINDING"))
		}
		mu.Lock()
		defer mu.Unlock()
		prompts = append(prompts, at.Briefing)
		return answer
	})
	s.chat(append([]string{"crane 1 seed dana: " + winch, "crane 1 trigger dana: @Rev check this"}, lines...)...)
	return s, prompts
}

func choose(meaning string) reply { return says(agenttest.Call("choose", object{"meaning": meaning})) }

func (s *stage) count(kind evidence.Kind) int {
	return len(slices.DeleteFunc(s.events(), func(e evidence.Event) bool { return e.Kind != kind }))
}

func TestModelLinksAFigure(t *testing.T) {
	t.Parallel()
	s, prompts := choosing(t, choose("a"), "crane 1 trigger luis: 0.6 m/s", "crane 1 trigger luis: @Rev names")
	s.shows("luis changed an input (as a model reads it): line speed is now 0.6 m/s", "A model linked luis’s message to line speed", "4.8 kW", "I have learned no names")
	if cards := s.cards(); len(cards) != 2 || cards[0].Status != card.Stale || s.count(evidence.ChangeAsked) != 0 || s.count(evidence.ModelChoice) != 1 {
		t.Errorf("there are %d cards and %d questions\n%s", len(cards), s.count(evidence.ChangeAsked), s.said())
	}
	var shown struct {
		Message, Figure string
		Meanings        map[string]string
	}
	if len(prompts) != 1 || agenttest.Data(prompts[0], &shown) != nil || shown.Figure != "0.6 m/s" || !strings.HasPrefix(shown.Meanings["a"], "line speed in note.md is now 0.6 m/s") {
		t.Errorf("the model was shown %q", prompts)
	}
}

func TestModelChoosesNone(t *testing.T) {
	t.Parallel()
	s, _ := choosing(t, choose("none"), "crane 1 trigger luis: 0.6 m/s")
	if cards := s.cards(); len(cards) != 1 || cards[0].Status != card.Live || len(cards[0].Unconfirmed) != 0 || s.count(evidence.ChangeAsked) != 0 {
		t.Errorf("the query is not closed\n%s", s.said())
	}
}

func TestAuthorIsAskedIfTheModelFallsShort(t *testing.T) {
	t.Parallel()
	for name, answer := range map[string]reply{
		"unsure":           choose("unsure"),
		"not offered":      choose("b"),
		"a number":         choose("0.9 m/s"),
		"a number as well": says(agenttest.Call("choose", object{"meaning": "a", "value": 0.9})),
		"another tool":     says(agenttest.Call("run_check", object{"meaning": "a"})),
		"two calls":        says(agenttest.Call("choose", object{"meaning": "a"}), agenttest.Call("choose", object{"meaning": "none"})),
		"prose":            says(agenttest.Text("a")),
		"an error":         {Status: http.StatusBadRequest, Body: "no"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s, prompts := choosing(t, answer, "crane 1 trigger luis: 0.6 m/s")
			cards := s.cards()
			if len(prompts) != 1 || len(cards) != 1 || len(cards[0].Unconfirmed) != 1 || s.count(evidence.ChangeAsked) != 1 || s.count(evidence.ModelChoice) != 1 {
				t.Errorf("after %d calls, the author was asked %d times\n%s", len(prompts), s.count(evidence.ChangeAsked), s.said())
			}
		})
	}
}

func TestOnlyAQueryCallsForAChoice(t *testing.T) {
	t.Parallel()
	s, prompts := choosing(t, choose("a"),
		"crane 3 trigger luis: Lunch at 12, and the van weighs 900 kg.",
		"crane 1 seed luis: 0.6 m/s",
		"crane 1 trigger luis: line pull is now 9 kN",
	)
	if s.shows("line pull is now 9 kN", "!a model"); len(prompts) != 0 {
		t.Errorf("the model was shown %q", prompts)
	}
}
