package conversation

import (
	"context"
	"errors"
	"time"

	"github.com/threadrev/threadrev/engine/chat"
	"github.com/threadrev/threadrev/engine/policy"
)

// With returns the engine under other policies. Work in progress ends under the
// old ones, and the two take turns in a thread.
func (e *Engine) With(policies *policy.Set) *Engine {
	engine, reviewer := *e, *e.Reviewer
	reviewer.Policies, reviewer.Index = policies, reviewer.Index.With(policies)
	engine.Reviewer = &reviewer
	return &engine
}

// Adopt has the index read again if the policies read text otherwise than the
// last ones did, so that a new quantity is found in what was said before it
// existed. After any change of policies, the standing cards are looked at again.
func (e *Engine) Adopt(ctx context.Context) error {
	return e.Store.Atomically(ctx, func(ctx context.Context) error {
		reworded, errVocabulary := e.Store.Set(ctx, "vocabulary", e.Reviewer.Policies.Vocabulary)
		changed, errPolicies := e.Store.Set(ctx, assessedUnder, e.Reviewer.Policies.Digest)
		switch err := errors.Join(errVocabulary, errPolicies); {
		case err != nil || !reworded && !changed:
			return err
		case reworded:
			return e.enqueue(ctx, job{Reindex: &endOfTime})
		}
		return e.reassessEverything(ctx)
	})
}

// assessedUnder is the setting that says which policies the standing cards have been held to.
const assessedUnder = "policies"

// Imported notes that history has been added behind the engine's back, so that
// the next Adopt looks at the standing cards again.
func (e *Engine) Imported(ctx context.Context) error {
	_, err := e.Store.Set(ctx, assessedUnder, "")
	return err
}

// reindex does one page of the messages before a time, newest first.
func (e *Engine) reindex(ctx context.Context, before chat.TS) error {
	const page = 500
	return e.Store.Atomically(ctx, func(ctx context.Context) error {
		switch oldest, more, err := e.Reviewer.Index.Reindex(ctx, before, page); {
		case err != nil:
			return err
		case more:
			// The next page overlaps, in case two channels share that instant.
			return e.enqueue(ctx, job{Reindex: new(chat.At(oldest.Time().Add(time.Microsecond)))})
		}
		return e.reassessEverything(ctx)
	})
}

func (e *Engine) reassessEverything(ctx context.Context) error {
	channels, err := e.Reviewer.Index.Channels(ctx)
	if err != nil {
		return err
	}
	return e.reassessAll(ctx, channels, reassessment{By: chat.Person{Name: "An operator"}, Act: "changed the policies or imported history"})
}
