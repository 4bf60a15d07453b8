package reviewing

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/dossier"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/graph"
	"github.com/threadrev/threadrev/engine/internal/review"
	"github.com/threadrev/threadrev/engine/internal/thread"
	"github.com/threadrev/threadrev/engine/internal/watching"
)

// maxRounds bounds how often one job starts over because an input moved. After
// that it fails, and the queue's waits let the thread calm down.
const maxRounds = 5

// The reactions on a mention: while Rev works, and for how that ended.
const (
	workingSign = "eyes"
	failedSign  = "x"
)

var outcomeSigns = map[card.Outcome]string{card.Clean: "white_check_mark", card.Incomplete: "grey_question", card.Open: "question", card.Discrepancy: "warning"}

// review takes up all that is waiting in a thread, as one request.
func (rv *Runner) review(ctx context.Context, t chat.Thread) error {
	state, err := rv.Threads.Alter(ctx, t, (*thread.State).StartWaiting)
	if err != nil || state.Running == nil {
		return err
	}
	req := *state.Running
	if state.Quiet && !req.Answer {
		return errors.Join(rv.Threads.LogSilence(ctx, req, "the thread is quiet"), rv.finish(ctx, req, ""))
	}
	if !req.Answer {
		rv.Watcher.AwaitMarking()
	}
	rv.react(ctx, req, workingSign, "")
	if _, err = rv.Indexer.Refresh(ctx, t); err == nil {
		err = rv.Channels.CheckAudience(ctx, t)
	}
	if err == nil && req.Answer {
		err = rv.Sender.NoteLost(ctx, t)
	}
	for round := 1; err == nil; round++ {
		if err = rv.reviewOnce(ctx, req); !errors.Is(err, review.ErrStale) || round == maxRounds {
			break
		}
		err = nil
	}
	switch {
	case errors.Is(err, review.ErrPolicy), errors.Is(err, review.ErrRefused):
		rv.Log.Error("review failed", "thread", t, "error", err)
		return errors.Join(rv.apologize(ctx, req, err), rv.finish(ctx, req, failedSign))
	case errors.Is(err, chat.ErrClosed):
		return nil // the request is kept for when the channel opens again
	case err != nil && !errors.Is(err, chat.ErrGone):
		return err
	}
	// A job has been stored for this, and tries again if it fails. Not waiting for it saves a turn of the queue.
	_ = rv.Sender.Deliver(ctx, t)
	head, err := rv.Threads.Head(ctx, t)
	if err != nil || head == nil {
		return errors.Join(err, rv.finish(ctx, req, failedSign))
	}
	return rv.finish(ctx, req, outcomeSigns[head.Card.Outcome])
}

// finish replaces the working reaction with a sign, and clears the running request.
func (rv *Runner) finish(ctx context.Context, req finding.Request, sign string) error {
	rv.react(ctx, req, sign, workingSign)
	_, err := rv.Threads.Alter(ctx, req.Thread, func(s *thread.State) { s.Running = nil })
	return err
}

// react marks a mention. A review that nobody asked for leaves no trace unless
// it finds something, and a reaction that fails is no reason to stop.
func (rv *Runner) react(ctx context.Context, req finding.Request, add, remove string) {
	if !req.Answer {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, 3*time.Second)
	defer cancel()
	if err := rv.Surfaces.For(req.Channel.ID).React(ctx, req.Channel.ID, req.Trigger, add, remove); err != nil && !errors.Is(err, chat.ErrGone) {
		rv.Log.Warn("cannot react", "thread", req.Thread, "error", err)
	}
}

// open starts a session, given the head finding or nil. A question may be about that of another thread.
func (rv *Runner) open(ctx context.Context, req finding.Request, head *finding.Finding, adjust func(*dossier.Brief, thread.State)) (*review.Session, error) {
	state, err := rv.Threads.State(ctx, req.Thread)
	if err != nil {
		return nil, err
	}
	about := req
	if head != nil && head.Card.Thread != req.Thread {
		about = head.Request
	}
	session, err := rv.Watcher.Open(ctx, about, head, func(b *dossier.Brief) { adjust(b, state) })
	if err != nil {
		return nil, err
	}
	session.Request, session.Memory, session.Logged = req, state.Memory, state.Logged
	return session, nil
}

func (rv *Runner) reviewOnce(ctx context.Context, req finding.Request) error {
	head, diff, err := rv.Watcher.Head(ctx, req.Thread)
	if err != nil {
		return err
	}
	if head != nil && head.Card.Status == card.Live && head.Covers(req) && diff.Drift == graph.Steady {
		return rv.Threads.LogSilence(ctx, req, "the thread already has this finding")
	}
	session, draft, err := rv.plan(ctx, rv.Planner, req, head, nil)
	if session == nil {
		return err
	}
	r := &result{drift: diff}
	if err == nil {
		r.Finding, err = session.Finish(ctx, draft)
	}
	// Most of what is said meanwhile moves nothing, so it is no reason to plan again.
	for err == nil {
		if err = rv.prepare(ctx, r, head); err != nil {
			break
		}
		if err := rv.commit(ctx, session, r); !errors.Is(err, watching.ErrNeedsRebuild) {
			return err
		}
	}
	// Whatever comes of the draft, its runs are kept.
	return errors.Join(err, rv.flush(ctx, session))
}

// A result is a finding with all that can be worked out about it before the write lock is taken.
type result struct {
	*finding.Finding

	graph watching.StoredGraph
	// moved is set if an input has changed since it was read.
	moved bool
	// drift is how far the thread's live card, if it has one, is from what holds.
	drift graph.Difference
}

// prepare brings a result up to date with the log. It takes the thread's head as it was when the review began.
func (rv *Runner) prepare(ctx context.Context, r *result, head *finding.Finding) (err error) {
	if r.moved, err = rv.Watcher.CatchUp(ctx, r.Finding); err != nil {
		return err
	}
	// The card that it replaces must have heard all that it has, so as to say what changed.
	lags, err := rv.Watcher.Lags(ctx, head)
	if err == nil && (lags || head == nil || head.Graph == nil) {
		_, r.drift, err = rv.Watcher.Head(ctx, r.Card.Thread)
	}
	if err == nil {
		r.graph, err = rv.Watcher.Pack(r.Finding)
	}
	return err
}

// commit files a result, unless an input has moved.
func (rv *Runner) commit(ctx context.Context, session *review.Session, r *result) error {
	var refusal error
	err := rv.Store.Atomically(ctx, func(ctx context.Context) error {
		head, err := rv.Threads.Head(ctx, r.Card.Thread)
		if err == nil && !r.moved {
			r.moved, err = rv.Watcher.Moved(ctx, r.Finding)
		}
		if err := cmp.Or(err, rv.Gates.MarkAccepted(ctx, r.Finding)); err != nil {
			return err
		}
		verdict := session.PublishResult(r.Finding, head, r.moved)
		switch err := rv.flush(ctx, session); {
		case err != nil:
			return err
		case verdict == nil:
			return rv.fileFinding(ctx, r, head)
		case errors.Is(verdict, review.ErrDuplicate):
			return rv.repeat(ctx, r, head)
		}
		refusal = verdict
		return nil
	})
	return errors.Join(refusal, err)
}

func unsaid(now, before []string) []string {
	return slices.DeleteFunc(slices.Clone(now), func(text string) bool { return slices.Contains(before, text) })
}

// apologize answers a request that cannot be met, if anyone is waiting.
func (rv *Runner) apologize(ctx context.Context, req finding.Request, cause error) error {
	return rv.Store.Atomically(ctx, func(ctx context.Context) error {
		head, err := rv.Threads.Head(ctx, req.Thread)
		if err != nil {
			return err
		}
		if !req.Answer && (head == nil || head.Card.Status != card.Stale) {
			return rv.Threads.LogSilence(ctx, req, "the review failed")
		}
		if !req.Answer {
			return rv.Threads.Say(ctx, req.Thread, thread.Apology(cause))
		}
		return rv.Threads.SayOnce(ctx, req.Thread, "apology:"+requestKey(req), thread.Apology(cause))
	})
}

func requestKey(req finding.Request) string {
	return req.Message() + "@" + string(req.Edited)
}

// flush stores what a session did, and notes the runs that were given a source's text.
func (rv *Runner) flush(ctx context.Context, session *review.Session) error {
	return rv.Store.Atomically(ctx, func(ctx context.Context) error {
		_, err := rv.Threads.Alter(ctx, session.Request.Thread, func(s *thread.State) { s.Logged = session.Logged })
		err = cmp.Or(err, session.Flush(ctx))
		for _, run := range session.Runs() {
			for _, origin := range run.Origins {
				if source := session.Source(origin.Source); err == nil && origin.To == evidence.Whole && source != nil {
					err = rv.Eraser.CiteRun(ctx, run, source.Source)
				}
			}
		}
		return err
	})
}
