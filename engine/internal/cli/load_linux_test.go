package cli

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/prometheus/procfs"

	"github.com/threadrev/threadrev/engine/internal/slack/slacktest"
	"github.com/threadrev/threadrev/engine/internal/workspace"
	"github.com/threadrev/threadrev/fixtures"
	"github.com/threadrev/threadrev/fixtures/pgtest"
)

var stored = flag.Int("stored", 1_000_000, "how many messages the store has in BenchmarkLatency")

// timings are safe for concurrent use.
type timings struct {
	sync.Mutex
	all []time.Duration
}

func (t *timings) add(took time.Duration) {
	t.Lock()
	defer t.Unlock()
	t.all = append(t.all, took)
}

func (t *timings) report(b *testing.B, name string, percentile int) {
	slices.Sort(t.all)
	b.ReportMetric(t.all[(len(t.all)*percentile+99)/100-1].Seconds()*1000, fmt.Sprintf("%s-p%d-ms", name, percentile))
}

func onEachDatabase(b *testing.B, measure func(*testing.B, *team)) {
	b.Run("sqlite", func(b *testing.B) { measure(b, gather(b)) })
	b.Run("postgres", func(b *testing.B) {
		m := gather(b)
		m.database = pgtest.Start(b).Database()
		measure(b, m)
	})
}

// Each iteration is one second of 500 messages, sent on time whatever became of the earlier ones.
func BenchmarkLoad(b *testing.B) {
	for _, transport := range []slacktest.Transport{slacktest.HTTP, slacktest.Socket} {
		b.Run(string(transport), func(b *testing.B) {
			onEachDatabase(b, func(b *testing.B, m *team) { m.flood(b, transport) })
		})
	}
}

func (m *team) flood(b *testing.B, transport slacktest.Transport) {
	const rate = 500
	var channels []slacktest.Channel
	var people []slacktest.User
	for i := range 20 {
		channels = append(channels, m.AddChannel(exported(i)))
		people = append(people, m.AddUser(slacktest.User{Name: fmt.Sprint("Person ", i)}))
	}
	m.run("plugin", "list") // the checkers are compiled once on a machine
	m.serve(transport)
	m.WaitForText(m.Mention(m.electrical, m.dana, question), "2.208 s")
	m.idle()

	var acks timings
	var answered sync.WaitGroup
	before := len(m.Acknowledged())
	m.Rush(func(took time.Duration, _ bool) { acks.add(took); answered.Done() })
	random, began, sent := rand.New(rand.NewPCG(1, 2)), time.Now(), 0
	for b.Loop() {
		for range rate {
			time.Sleep(time.Until(began.Add(time.Duration(sent) * time.Second / rate)))
			answered.Add(1)
			m.Post(channels[random.IntN(len(channels))], people[random.IntN(len(people))], fixtures.Chatter(random))
			sent++
		}
	}
	ended := time.Now()
	answered.Wait()
	m.Rush(nil)
	refused := sent - (len(m.Acknowledged()) - before)
	m.patience = 10 * time.Minute
	m.idle()
	b.ReportMetric(time.Since(ended).Seconds(), "drain-s")
	b.ReportMetric(float64(sent)/ended.Sub(began).Seconds(), "events/s")
	acks.report(b, "ack", 99)
	acks.report(b, "ack", 100)
	b.ReportMetric(m.peakMB(), "peak-MB")
	if indexed := m.indexed() - 1; refused > 0 || indexed != sent {
		b.Errorf("of %d events, %d were not acknowledged, and %d are in the index", sent, refused, indexed)
	}
}

func (m *team) peakMB() float64 {
	process, err := procfs.NewProc(m.process.Pid)
	var status procfs.ProcStatus
	if err == nil {
		status, err = process.NewStatus()
	}
	if err != nil {
		m.t.Fatal(err)
	}
	return float64(status.VmHWM) / (1 << 20)
}

func (m *team) indexed() int {
	db := m.open()
	defer db.Close()
	n, err := db.Count(m.t.Context(), workspace.Lookup{AllChannels: true})
	if err != nil {
		m.t.Fatal(err)
	}
	return n
}

// Each iteration is a mention that brings Scenario A's document, and then its
// correction, in a scope that has 50,000 of the store's million messages.
func BenchmarkLatency(b *testing.B) {
	export := writeExport(b, *stored)
	onEachDatabase(b, func(b *testing.B, m *team) {
		m.serveHistory(export)
		random := rand.New(rand.NewPCG(1, 2))
		timed := func(act func() slacktest.Message, text string) (slacktest.Message, time.Duration) {
			m.idle()
			time.Sleep(time.Duration(random.Int64N(int64(100 * time.Millisecond)))) // out of step with any polling
			began := time.Now()
			said := act()
			m.WaitForText(said, text)
			return said, time.Since(began)
		}
		play := func(n int) (card, mark time.Duration) {
			// A private channel sees its scope's history, and its correction stays its own.
			in := m.AddChannel(slacktest.Channel{Name: fmt.Sprintf("p%d-review%d", n%20, n), Private: true})
			root, card := timed(func() slacktest.Message {
				return m.Mention(in, m.dana, "please check this. Bus capacitance is 680 µF.", m.document("precharge-review-r2.docx"))
			}, "2.208 s")
			_, mark = timed(func() slacktest.Message { return m.Reply(root, m.dana, "The bus is 820 µF, not 680.") }, "STALE")
			return card, mark
		}
		play(0)
		var cards, marks timings
		for n := 1; b.Loop(); n++ {
			card, mark := play(n)
			cards.add(card)
			marks.add(mark)
		}
		for _, percentile := range []int{50, 95} {
			cards.report(b, "card", percentile)
			marks.report(b, "stale", percentile)
		}
	})
}
