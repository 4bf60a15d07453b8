package erasure

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/thread"
	"github.com/threadrev/threadrev/engine/internal/watching"
)

// Withdraw takes off a thread's cards, and out of its memory, all that came from a channel that no longer reaches it.
func (e *Eraser) Withdraw(ctx context.Context, t chat.Thread) error {
	return e.Store.Atomically(ctx, func(ctx context.Context) error {
		findings, err := e.Threads.Findings(ctx, t)
		if err != nil {
			return err
		}
		barred, err := e.barred(ctx, findings)
		if err != nil || len(barred) == 0 {
			return err
		}
		// stories holds, by id, why each altered card now says that it went stale.
		stories := map[string]string{}
		for _, f := range findings {
			before := f.Fingerprint()
			// A card begins by repeating why the one before it went stale.
			if story, altered := stories[f.Card.Supersedes]; altered {
				f.ForgetPredecessor(story)
			}
			if altered, err := e.withdrawFrom(ctx, f, barred); err != nil {
				return err
			} else if altered {
				stories[f.Card.ID] = f.Story()
			} else if f.Fingerprint() == before {
				continue
			}
			if err := e.Threads.SaveFinding(ctx, f, evidence.Event{Kind: evidence.ContentErased, SHA256: f.Fingerprint()}); err != nil {
				return err
			}
		}
		return nil
	})
}

// WithdrawFromNext is Withdraw, if the thread's head or a card that is yet to be shown calls for it.
// A change of audience has queued a job for the others.
func (e *Eraser) WithdrawFromNext(ctx context.Context, t chat.Thread) error {
	next, errDue := e.Store.Due(ctx, t)
	head, errHead := e.Threads.Head(ctx, t)
	if head != nil {
		next = append(next, head)
	}
	barred, err := e.barred(ctx, next)
	if err := errors.Join(errDue, errHead, err); err != nil || len(barred) == 0 {
		return err
	}
	return e.Withdraw(ctx, t)
}

// A bar is why a channel no longer reaches a thread.
type bar int

const (
	// departed: Rev has left it, or it was archived. Nothing says that its readers are fewer.
	departed bar = iota + 1
	narrowed
)

// barred returns, by id, the channels that some findings of one thread draw on and may no longer.
func (e *Eraser) barred(ctx context.Context, findings []*finding.Finding) (map[string]bar, error) {
	bars, asked := map[string]bar{}, map[string]bool{}
	for _, f := range findings {
		for _, c := range f.OtherChannels() {
			if asked[c.ID] {
				continue
			}
			asked[c.ID] = true
			c, errFrom := e.Store.ChannelNow(ctx, c)
			home, errHome := e.Store.ChannelNow(ctx, f.Request.Channel)
			if err := errors.Join(errFrom, errHome); err != nil {
				return nil, err
			}
			left := c.Left
			if c.Left = false; !c.Reaches(home) {
				bars[c.ID] = narrowed
			} else if left {
				bars[c.ID] = departed
			}
		}
	}
	return bars, nil
}

// withdrawFrom blanks a finding that rests on a narrowed channel. One that was only made stale from there loses that cause.
func (e *Eraser) withdrawFrom(ctx context.Context, f *finding.Finding, bars map[string]bar) (altered bool, _ error) {
	isBarred := func(s evidence.Source) bool { return bars[s.Channel.ID] == narrowed }
	cause := watching.AudienceChange.Cause
	cause.Message.Channel = f.Request.Channel
	if !slices.ContainsFunc(f.Sources, isBarred) {
		// The causes after it may have built on its value.
		i := slices.IndexFunc(f.Causes, func(c finding.Cause) bool { return isBarred(c.Message) })
		if i >= 0 {
			f.Recause(append(f.Causes[:i:i], cause))
		}
		queries := len(f.Queries)
		f.Queries = slices.DeleteFunc(f.Queries, func(q finding.Query) bool { return isBarred(q.By) })
		return i >= 0 || len(f.Queries) < queries, e.unquoteDeparted(ctx, f, bars)
	}
	f.Blank(func(s evidence.Source) bool { return !isBarred(s) })
	f.Card.Headline = "This card has been withdrawn"
	if err := e.forgetWork(ctx, f); err != nil {
		return false, err
	}
	if f.Card.Status == card.Live {
		return true, e.Watcher.MarkStale(ctx, f, cause)
	}
	f.Recause([]finding.Cause{cause})
	return true, nil
}

// unquoteDeparted erases a finding's quotations from the channels that Rev has left, since it would not hear of their deletion.
func (e *Eraser) unquoteDeparted(ctx context.Context, f *finding.Finding, bars map[string]bar) error {
	before := f.Fingerprint()
	for _, source := range f.Sources {
		if bars[source.Channel.ID] == departed {
			f.Requote(source.Key, finding.Erase)
		}
	}
	if f.Fingerprint() == before {
		return nil
	}
	return e.rewriteMemory(ctx, f.Card.Thread, func(memo finding.Memo) finding.Memo { return memo.Requoted(finding.Erase) })
}

// forgetWork takes a card out of its thread's memory, with the answers and what-ifs that were made from it.
func (e *Eraser) forgetWork(ctx context.Context, f *finding.Finding) error {
	_, err := e.Threads.Alter(ctx, f.Card.Thread, func(s *thread.State) {
		var kept []finding.Memo
		// The memory's first entries may follow a card that it no longer has.
		itsOwn := true
		for _, memo := range s.Memory {
			if memo.Kind == finding.CardMemo {
				itsOwn = strings.HasPrefix(memo.Text, f.Card.ID+":")
			}
			if !itsOwn || memo.Kind == thread.Decision || memo.Kind == thread.Context || memo.Kind == thread.SignOff {
				kept = append(kept, memo)
			}
		}
		s.Memory = kept
	})
	return err
}
