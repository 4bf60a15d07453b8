package replay

import (
	"encoding/json"
	"flag"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/rig"
)

// Playing every batch takes over a minute.
var batches = flag.String("batches", "[1579]", "which folders of fixtures/changes to play, as a `pattern`")

// A score counts the outcomes of a batch.
type score struct{ followed, missed, alarms, needless, wrong int }

func (s score) isWorseThan(was score) bool {
	return s.followed < was.followed || s.missed > was.missed || s.alarms > was.alarms || s.needless > was.needless || s.wrong > was.wrong
}

// scores holds what each batch has now. Raise a line when it gets better.
var scores = map[string]score{
	"1":  {52, 3, 0, 4, 0},
	"2":  {51, 1, 0, 3, 0},
	"3":  {48, 2, 0, 3, 0},
	"4":  {52, 5, 0, 5, 0},
	"5":  {58, 2, 0, 2, 0},
	"6":  {54, 2, 0, 3, 0},
	"7":  {54, 4, 0, 5, 0},
	"8":  {61, 2, 0, 4, 0},
	"9":  {56, 3, 0, 2, 0},
	"10": {50, 9, 3, 9, 1},
}

// A changeCase is a line of a batch. fixtures/changes/README.md gives the format.
type changeCase struct {
	ID, Doc, Where, Expect, From string
	Messages, Speakers           []string
	Result                       struct{ Value float64 }
	LimitBroken                  bool `json:"limit_broken"`
}

// TestChanges plays changes as people type them, and lets no batch get worse.
func TestChanges(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join("../../../fixtures/changes", *batches, "cases.jsonl"))
	if len(paths) == 0 {
		t.Fatal("there is no such batch")
	}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		rig.Must(t, err)
		var mu sync.Mutex
		n := map[string]int{}
		batch := filepath.Base(filepath.Dir(path))
		t.Run(batch, func(t *testing.T) {
			for line := range strings.Lines(string(data)) {
				var c changeCase
				rig.Must(t, json.Unmarshal([]byte(line), &c))
				t.Run(c.ID, func(t *testing.T) {
					t.Parallel()
					outcome := c.judge(c.play(t, filepath.Dir(path)))
					t.Log(outcome, ": ", strings.Join(c.Messages, " | "))
					mu.Lock()
					defer mu.Unlock()
					n[c.Expect]++
					n[outcome]++
				})
			}
		})
		got := score{n["followed"], n["missed"], n["false alarm"], n["needless question"], n["wrong"]}
		if t.Logf("batch %s: %v", batch, n); got.isWorseThan(scores[batch]) {
			t.Errorf("batch %s has %+v, and had %+v", batch, got, scores[batch])
		}
	}
}

func (c changeCase) play(t *testing.T, dir string) *ending {
	step := func(minute int, who, text string) Step {
		ts := Stamp(chat.At(time.Date(2026, 6, 1, 9, minute, 0, 0, time.UTC)))
		return Step{TS: ts, Channel: "C1", ChannelName: "eng", User: "U" + strings.ToUpper(who), UserName: who, Role: "trigger", Text: text}
	}
	steps := []Step{step(0, "author", "@Rev check this")}
	steps[0].Files = []string{filepath.Join(dir, c.Doc)}
	for i, text := range c.Messages {
		who := c.From
		if c.Speakers != nil {
			who = c.Speakers[i]
		}
		if steps = append(steps, step(10+i, who, text)); c.Where == "thread" {
			steps[i+1].replyTo(steps[0])
		}
	}
	r := rig.New(t, "")
	player := New(r.Config)
	rig.Must(t, player.Play(t.Context(), steps...))
	return collect(t, r, player)
}

// judge counts a change as followed only if any limit that it breaks is shown.
func (c changeCase) judge(end *ending) string {
	first, last := end.cards[0], end.cards[len(end.cards)-1]
	has := func(c card.Card, value float64) bool {
		return slices.ContainsFunc(c.Rows, func(row card.Row) bool { return math.Abs(row.Computed-value) <= 0.005*math.Abs(value) })
	}
	moved := slices.ContainsFunc(last.Rows, func(row card.Row) bool { return !has(first, row.Computed) })
	stale, questioned, asked := first.Status == card.Stale, len(last.Questions) > 0, end.events[evidence.ChangeAsked] > 0
	switch followed := stale && !questioned && has(last, c.Result.Value); {
	case c.Expect == "none" && (moved || questioned || stale && len(c.Messages) == 1):
		return "false alarm"
	case c.Expect == "none" && asked:
		return "needless question"
	case c.Expect == "unsure" && moved && !questioned && !asked:
		return "wrong"
	case c.Expect != "change":
		return "quiet"
	case followed && c.LimitBroken && !slices.ContainsFunc(last.Limits, card.Limit.Broken):
		return "limit not shown"
	case followed:
		return "followed"
	case stale || questioned || asked:
		return "asked"
	}
	return "missed"
}
