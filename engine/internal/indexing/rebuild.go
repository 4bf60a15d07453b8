package indexing

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/erasure"
	"github.com/threadrev/threadrev/engine/internal/thread"
	"github.com/threadrev/threadrev/engine/internal/watching"
)

// Adopt has what is stored read again, if this build or these policies may read it
// otherwise than the last did. So a new quantity, or a better reader, applies to what
// was said before it existed. After any such change, the standing cards are looked at again.
func (x *Indexer) Adopt(ctx context.Context) error {
	return x.Store.Atomically(ctx, func(ctx context.Context) error {
		reworded, errVocabulary := x.Store.Set(ctx, "vocabulary", x.Policies.Vocabulary)
		changed, errPolicies := x.Store.Set(ctx, assessedUnder, x.Policies.Digest)
		rebuilt, errBuild := x.Store.Set(ctx, "build", x.Build)
		if err := errors.Join(errVocabulary, errPolicies, errBuild); err != nil || !reworded && !changed && !rebuilt {
			return err
		}
		// A file may have been refused by the old reader, or for a limit of the old policies.
		switch err := x.Store.ReopenRefusals(ctx); {
		case err != nil:
			return err
		case rebuilt:
			return x.Queue.Add(ctx, rebuildJob{})
		case reworded:
			return x.Queue.Add(ctx, reindexJob{Before: chat.EndOfTime})
		}
		return x.reassessEverything(ctx, false)
	})
}

// assessedUnder is the setting that says which policies the standing cards have been held to.
const assessedUnder = "policies"

// BeginImport marks an empty store as read by a build and these policies, so that the next Adopt need not read it all again.
func (x *Indexer) BeginImport(ctx context.Context, build string) error {
	return x.Store.Atomically(ctx, func(ctx context.Context) error {
		if channels, err := x.Index.Channels(ctx); err != nil || len(channels) > 0 {
			return err
		}
		_, errVocabulary := x.Store.Set(ctx, "vocabulary", x.Policies.Vocabulary)
		_, errBuild := x.Store.Set(ctx, "build", build)
		return errors.Join(errVocabulary, errBuild)
	})
}

// Imported notes that an import has added history without telling the watcher, so that
// the next Adopt looks at the standing cards again.
func (x *Indexer) Imported(ctx context.Context) error {
	channels, err := x.Index.Channels(ctx)
	if err != nil {
		return err
	}
	return x.Store.Atomically(ctx, func(ctx context.Context) error {
		_, err := x.Store.Set(ctx, assessedUnder, "")
		return cmp.Or(err, x.Watcher.LogChannels(ctx, channels, watching.Act(operator, "imported history")))
	})
}

// rebuild reads the next stored document after a digest again. After the last, it has the messages reindexed and their quotations rechecked.
func (x *Indexer) rebuild(ctx context.Context, after string) error {
	sha256, err := x.Store.DocumentAfter(ctx, after)
	if err != nil {
		return err
	} else if sha256 == "" {
		return x.Queue.Add(ctx, erasure.RecheckJob{}, reindexJob{Before: chat.EndOfTime, Upgrade: true})
	}
	doc, moved, err := x.Index.Reread(ctx, sha256)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	defer x.Index.Forget(sha256)
	return x.Store.Atomically(ctx, func(ctx context.Context) error {
		if err != nil {
			x.Log.Warn("keeping the earlier reading of a document", "sha256", sha256, "error", err)
		} else if err := x.replaceReading(ctx, doc, moved); err != nil {
			return err
		}
		return x.Queue.Add(ctx, rebuildJob{sha256})
	})
}

// replaceReading stores a document's new reading. If its text has moved, the places that cards cite in it are void.
func (x *Indexer) replaceReading(ctx context.Context, doc *document.Document, moved bool) error {
	if kept, err := x.Store.ReplaceDocument(ctx, doc); !kept || !moved {
		return err
	}
	x.Index.Forget(doc.SHA256)
	findings, err := x.Store.Citing(ctx, doc.SHA256)
	for _, f := range findings {
		if f.Reread = append(f.Reread, doc.SHA256); err == nil {
			err = x.Store.SaveFinding(ctx, f)
		}
		if err == nil && f.IsDue() {
			err = x.Queue.Add(ctx, thread.DeliverJob{Thread: f.Card.Thread})
		}
	}
	return err
}

var operator = chat.Person{Name: "An operator"}

// reindex does one page of the messages before a time, newest first.
func (x *Indexer) reindex(ctx context.Context, j reindexJob) error {
	const page = 500
	return x.Store.Atomically(ctx, func(ctx context.Context) error {
		switch oldest, more, err := x.Index.Reindex(ctx, j.Before, page); {
		case err != nil:
			return err
		case more:
			// The next page overlaps, in case two channels share that instant.
			j.Before = chat.At(oldest.Time().Add(time.Microsecond))
			return x.Queue.Add(ctx, j)
		}
		return x.reassessEverything(ctx, j.Upgrade)
	})
}

func (x *Indexer) reassessEverything(ctx context.Context, upgrade bool) error {
	channels, err := x.Index.Channels(ctx)
	if err != nil {
		return err
	}
	change := watching.Act(operator, "changed the policies")
	change.Policies, change.Upgrade = x.Policies.Digest, upgrade
	return x.Watcher.ChannelsChanged(ctx, channels, change)
}
