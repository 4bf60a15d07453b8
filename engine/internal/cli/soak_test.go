package cli

import (
	"context"
	"errors"
	"flag"
	"math/rand/v2"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/threadrev/threadrev/engine/internal/slack/slacktest"
	"github.com/threadrev/threadrev/fixtures/pgtest"
)

var soakSeed = flag.Uint64("seed", 1, "chooses where the soak kills serve")

// A soak plays Scenario A again and again, and kills a replica once in each of its three steps.
type soak struct {
	t        testing.TB
	random   *rand.Rand
	postgres *pgtest.Server // nil for one process on SQLite
	// spans holds what each step takes when nothing is killed.
	spans [3]span

	rounds, kills int
	// slowest is the longest time from a restart, or from the death of one of two replicas, to the end of the step.
	slowest time.Duration
}

type span struct {
	time time.Duration
	// moments counts the arrivals of calls to Slack, and their replies.
	moments int32
}

// A round is one playing, in a new workspace and a new store.
type round struct {
	*soak
	*team

	transport slacktest.Transport
	mu        sync.Mutex
	replicas  []*replica
	dead      *replica
	turn      int
}

func newSoak(t testing.TB, postgres *pgtest.Server) *soak {
	s := &soak{t: t, random: rand.New(rand.NewPCG(*soakSeed, 0)), postgres: postgres}
	s.play() // the first round only measures
	return s
}

func (s *soak) play() {
	r := &round{soak: s, team: gather(s.t), transport: []slacktest.Transport{slacktest.Socket, slacktest.HTTP}[s.rounds%2]}
	root := r.thread()
	r.begin()

	r.step(0, func() { r.Reply(root, r.mei, "@Rev can you check section 3?") }, root, "2.208 s")
	first := r.WaitForText(root, "2.208 s")
	// Slack never repeats a click. The person sees that it failed, and clicks again.
	var taken bool
	r.step(1, func() { taken = r.TryClick(first, r.mei, "Approve") }, root, "Written to", func() {
		if !taken && !strings.Contains(r.Current(first).Text, "Approved") {
			r.clickUntilTaken(first)
		}
	})
	r.step(2, func() { r.Reply(root, r.dana, "A 140 µF bank is added. The bus is 820 µF, not 680.") }, root, "limit 2.5 s, over by")

	givenUp := r.idle()
	said := r.Thread(root).FromRev()
	if len(said) != 3 || !strings.Contains(said[0].Text, "STALE") || len(said[1].Files) != 1 || strings.Contains(said[2].Text, "STALE") {
		s.t.Fatalf("round %d: Rev should have said a stale card, a copy and a live card:\n%s", s.rounds, said)
	}
	log := r.run("evidence", "export")
	if lost, applied := r.lost(), strings.Count(log, `"edit_applied"`); lost+givenUp > 0 || applied != 1 {
		s.t.Fatalf("round %d: %d events were lost, %d jobs given up and %d edits applied", s.rounds, lost, givenUp, applied)
	}
	r.verify()
	for _, replica := range r.replicas {
		replica.kill()
	}
	s.rounds++
}

func (r *round) begin() {
	if r.replicas = make([]*replica, 1); r.postgres != nil {
		r.database, r.replicas = r.postgres.Database(), make([]*replica, 2)
	}
	for i := range r.replicas {
		r.replicas[i] = r.start(r.transport)
	}
	if r.transport == slacktest.Socket {
		r.WaitForSockets(len(r.replicas))
		return
	}
	balancer := httptest.NewServer(&httputil.ReverseProxy{
		Rewrite:      func(req *httputil.ProxyRequest) { req.SetURL(&url.URL{Scheme: "http", Host: "127.0.0.1"}) },
		Transport:    &http.Transport{DialContext: r.dialNext, DisableKeepAlives: true},
		ErrorHandler: func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) },
	})
	r.soak.t.Cleanup(balancer.Close)
	r.DeliverTo(balancer.URL)
}

// dialNext connects to the replicas in turn, and fails at the turn of one that is dead.
// Its port may be another test's by now, whose serve would acknowledge the event.
func (r *round) dialNext(ctx context.Context, network, _ string) (net.Conn, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.turn++
	next := r.replicas[r.turn%len(r.replicas)]
	if next == r.dead {
		return nil, errors.New("the replica is dead")
	}
	return new(net.Dialer).DialContext(ctx, network, strings.TrimPrefix(next.url, "http://"))
}

func (r *round) killReplica(i int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.dead = r.replicas[i]
	r.dead.kill()
}

func (r *round) clickUntilTaken(card slacktest.Message) {
	r.eventually("the click is taken", func() bool { return r.TryClick(card, r.mei, "Approve") })
}

// step does something, kills a replica, and waits for text in the thread.
func (r *round) step(n int, act func(), root slacktest.Message, text string, afterwards ...func()) {
	began, victim := time.Now(), r.random.IntN(len(r.replicas))
	var moments atomic.Int32
	if r.rounds == 0 {
		r.Watch(func(string, bool) { moments.Add(1) })
		act()
		r.WaitForText(root, text)
		r.spans[n] = span{time.Since(began), moments.Load()}
		return
	}

	dead := make(chan struct{})
	kill := sync.OnceFunc(func() { r.killReplica(victim); close(dead) })
	// The kill comes at any time, at any moment of a call, or when Slack has
	// carried out a post and not yet said so. The time is also the latest for the others.
	at, moment, aim := time.Duration(r.random.Int64N(int64(r.spans[n].time))), 1+r.random.Int32N(r.spans[n].moments), r.random.IntN(4)
	if aim > 1 {
		at = 2 * r.spans[n].time
	}
	r.Watch(func(method string, served bool) {
		posted := served && slices.Contains([]string{"chat.postMessage", "files.completeUploadExternal"}, method)
		if aim == 2 && moments.Add(1) == moment || aim == 3 && posted {
			kill()
		}
	})
	time.AfterFunc(at, kill)
	var acting sync.WaitGroup
	acting.Go(act)
	<-dead
	r.kills++

	// Of two replicas, the other has to finish the step alone.
	began = time.Now()
	if len(r.replicas) == 1 {
		r.replace(victim)
	}
	acting.Wait()
	r.Settle()
	r.RetryDropped()
	for _, do := range afterwards {
		do()
	}
	r.WaitForText(root, text)
	if r.slowest = max(r.slowest, time.Since(began)); len(r.replicas) > 1 {
		r.replace(victim)
	}
}

func (r *round) replace(i int) {
	started := r.start(r.transport)
	r.mu.Lock()
	defer r.mu.Unlock()
	r.replicas[i] = started
}

func TestKillsLoseNothingAndDoubleNothing(t *testing.T) {
	t.Parallel()
	s := newSoak(t, nil)
	s.play()
	s.play()
}

func TestTwoReplicasOutliveAKill(t *testing.T) {
	t.Parallel()
	s := newSoak(t, pgtest.Start(t))
	s.play()
	s.play()
}

// Each iteration is a round of three kills.
func BenchmarkSoak(b *testing.B) { newSoak(b, nil).measure(b) }

func BenchmarkReplicas(b *testing.B) { newSoak(b, pgtest.Start(b)).measure(b) }

func (s *soak) measure(b *testing.B) {
	for b.Loop() {
		s.play()
	}
	b.ReportMetric(float64(s.kills), "kills")
	b.ReportMetric(s.slowest.Seconds(), "slowest-resume-s")
}
