package replay

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/rig"
)

// BenchmarkThread plays a reviewed thread with some replies, and one with ten
// times as many. Neither ratio that it reports should be above twelve.
func BenchmarkThread(b *testing.B) {
	for _, c := range []struct {
		name    string
		replies int
		say     func(i int) string
	}{
		{"talk", 50, talk},
		{"mentions", 50, func(i int) string { return []string{"@Rev check again", talk(i)}[min(i%5, 1)] }},
		{"corrections", 10, func(i int) string { return fmt.Sprintf("The bus is %d µF, not %d.", 681+i, 680+i) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			playThread(b, 1, c.say) // compiles the checkers
			var short, long cost
			for b.Loop() {
				short.add(playThread(b, c.replies, c.say))
				long.add(playThread(b, 10*c.replies, c.say))
			}
			b.ReportMetric(long.time.Seconds()/float64(b.N), "s")
			b.ReportMetric(float64(long.time)/float64(short.time), "time-ratio")
			b.ReportMetric(float64(long.events)/float64(short.events), "event-ratio")
		})
	}
}

func talk(i int) string {
	return []string{"Thanks, that helps.", fmt.Sprintf("PR %d is up.", 100+i), "The bus is 680 µF, as the note says.", fmt.Sprintf("The harness is %d mm long.", 200+i)}[i%4]
}

type cost struct {
	time   time.Duration
	events int
}

func (c *cost) add(other cost) { c.time, c.events = c.time+other.time, c.events+other.events }

func playThread(b *testing.B, replies int, say func(int) string) (c cost) {
	at := func(i int) Stamp { return Stamp(chat.At(time.Unix(1_790_000_000+60*int64(i), 0))) }
	steps := []Step{{
		TS: at(0), Channel: "C1", ChannelName: "ks4-electrical", User: "U1", Text: "@Rev check this",
		Files: []string{"../../../fixtures/documents/precharge-review-r3.docx"},
	}}
	for i := range replies {
		steps = append(steps, Step{TS: at(i + 1), ThreadTS: at(0), Channel: "C1", ChannelName: "ks4-electrical", User: "U1", Text: say(i)})
	}
	r := rig.New(b, "")
	began := time.Now()
	rig.Must(b, New(r.Config).Play(b.Context(), steps...))
	c.time = time.Since(began)
	for _, err := range r.DB.Log(b.Context(), chat.Thread{}) {
		rig.Must(b, err)
		c.events++
	}
	return c
}

// BenchmarkNewVersion reviews 100 pages with 1,000 workings, and then the same with one line changed.
func BenchmarkNewVersion(b *testing.B) {
	var files []string
	for version, amps := range []int{2, 3} {
		text := fmt.Sprintf("Heater power = 24 V × %d A = %d W\n\n", amps, 24*amps)
		for i := range 999 {
			text += fmt.Sprintf("%s\n\nP_%d = %d V × %d A = %d W\n\n", strings.Repeat("The bracket carries the module through the whole duty cycle. ", 3), i, 5+i%43, 1+i%7, (5+i%43)*(1+i%7))
		}
		files = append(files, filepath.Join(b.TempDir(), fmt.Sprintf("report-r%d.md", version+1)))
		rig.Must(b, os.WriteFile(files[version], []byte(text), 0o600))
	}
	var times [2]time.Duration
	play := func() {
		player := New(rig.New(b, "").Config)
		for i, file := range files {
			began := time.Now()
			rig.Must(b, player.Play(b.Context(), Step{
				TS: Stamp(fmt.Sprint(1_790_000_000+60*i, ".000000")), ThreadTS: "1790000000.000000", Channel: "C1", ChannelName: "ks4-lab", User: "U1", Text: "@Rev check this", Files: []string{file},
			}))
			times[i] += time.Since(began)
		}
	}
	play() // compiles the checker
	for clear(times[:]); b.Loop(); {
		play()
	}
	b.ReportMetric(times[1].Seconds()/float64(b.N), "s")
	b.ReportMetric(float64(times[1])/float64(times[0]), "x-first")
}
