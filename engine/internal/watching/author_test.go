package watching_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/rig"
	"github.com/threadrev/threadrev/engine/internal/thread"
)

// whispers returns what the jobs that wait would tell single people.
func (s *stage) whispers() (texts []string) {
	for _, j := range s.jobs {
		var say thread.SayJob
		if j.Kind == say.Info().Kind {
			rig.Must(s.t, json.Unmarshal(j.Payload, &say))
			texts = append(texts, say.To+": "+say.Text)
		}
	}
	return texts
}

func TestAnAuthorIsToldOfTheCardsThatWillNotSpeakUp(t *testing.T) {
	private := sibling
	private.Private = true
	for name, c := range map[string]struct {
		in          chat.Channel
		later       time.Duration
		cards, told string
	}{
		"an active thread":  {sibling, 0, "stale 1.299", ""},
		"an old thread":     {sibling, 31 * 24 * time.Hour, "stale 1.299", "U1: Your change made cards in old threads stale"},
		"a private channel": {private, 0, "live 1.299", "U1: This changes an input of cards whose readers cannot see it"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t)
			s.say(home, circuit)
			asked := s.ask(precharge)
			now := slices.MaxFunc([]time.Time{time.Now(), s.now().Time()}, time.Time.Compare).Add(c.later)
			s.engine.Watcher.Now = func() time.Time { return now }
			s.say(c.in, "The bus is 900 µF, not 600.")
			rig.Must(t, s.step(false))
			s.expect(asked, c.cards)
			told := strings.Join(s.whispers(), "\n")
			if !strings.HasPrefix(told, c.told) || strings.Contains(told, s.head(asked).Card.ID) != (c.told != "") {
				t.Errorf("Rev whispers %q", told)
			}
		})
	}
}
