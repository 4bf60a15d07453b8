package indexing

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/workspace"
)

// FetchFiles reads those of a message's documents that have not been read. It must precede Add.
func (x *Indexer) FetchFiles(ctx context.Context, m chat.Message) error {
	for _, f := range m.Files {
		known, err := x.Store.File(ctx, f.ID)
		if err != nil {
			return err
		}
		if !document.Supported(f.Name) || known != nil && known.Final {
			continue
		}
		fetch, err := x.download(ctx, f)
		// The message does not wait for its file, since its text may be a correction.
		if err != nil && ctx.Err() == nil {
			fetch, err = putOff(f, err), nil
		}
		if err == nil {
			err = x.Store.Atomically(ctx, func(ctx context.Context) error { return x.saveFetch(ctx, fetch) })
		}
		if err != nil {
			return err
		}
	}
	// This puts their readings in the cache, so that Add does not load them under the write lock.
	_, err := x.Index.Attachments(ctx, m)
	return err
}

func putOff(f chat.File, cause error) workspace.Fetch {
	return workspace.Fetch{File: workspace.File{ID: f.ID, Problem: chat.ErrUnavailable.Error() + ": " + cause.Error()}, Err: cause, Passing: true}
}

// saveFetch stores a download's result, and queues a retry after a first failure that may pass.
// It never overwrites a final result, which another job may have stored meanwhile.
func (x *Indexer) saveFetch(ctx context.Context, fetch workspace.Fetch) error {
	known, err := x.Store.File(ctx, fetch.ID)
	if err == nil && known == nil && fetch.Passing {
		err = x.Queue.Add(ctx, refetchJob{File: fetch.ID})
	}
	if err != nil || known != nil && known.Final {
		return err
	}
	return x.Index.Save(ctx, fetch)
}

// RefetchAll queues one more try at each file that has yet to be read.
func (x *Indexer) RefetchAll(ctx context.Context) error {
	ids, err := x.Store.Unfetched(ctx)
	for _, id := range ids {
		if err == nil {
			err = x.Queue.Add(ctx, refetchJob{File: id, Once: true})
		}
	}
	return err
}

// refetchEditable looks for edits to the files of some messages, which leave the messages as they were.
func (x *Indexer) refetchEditable(ctx context.Context, messages []chat.Message) (err error) {
	for _, m := range messages {
		for _, f := range m.Files {
			if err == nil && f.Editable {
				err = x.refetch(ctx, refetchJob{File: f.ID, Once: true})
			}
		}
	}
	return err
}

func (x *Indexer) refetch(ctx context.Context, r refetchJob) error {
	release, err := x.Store.Hold(ctx, "file "+r.File)
	if err != nil {
		return err
	}
	defer release()
	carriers, errCarriers := x.Store.Carriers(ctx, r.File)
	known, errFile := x.Store.File(ctx, r.File)
	switch err := errors.Join(errCarriers, errFile); {
	case err != nil || known == nil:
		return err
	case len(carriers) == 0 && !r.Once && !known.Final:
		return errors.New("the file's message has not been stored yet")
	case len(carriers) == 0:
		return nil
	}
	files := carriers[0].Files
	f := files[slices.IndexFunc(files, func(f chat.File) bool { return f.ID == r.File })]
	fetch, err := x.download(ctx, f)
	switch {
	case (err != nil || fetch.Passing) && r.Once:
		return ctx.Err()
	case err != nil || fetch.Passing:
		return cmp.Or(err, fetch.Err)
	case !fetch.Final || fetch.File == *known && r.Once:
		return nil
	}
	return x.Store.Atomically(ctx, func(ctx context.Context) error { return x.replaceFile(ctx, f, *known, fetch) })
}

// replaceFile stores a file's content, and treats that as an edit of each message that carries it.
func (x *Indexer) replaceFile(ctx context.Context, f chat.File, old workspace.File, fetch workspace.Fetch) error {
	carriers, err := x.Store.Carriers(ctx, f.ID)
	if err != nil || len(carriers) == 0 {
		return err
	}
	if err := x.Index.Save(ctx, fetch); err != nil {
		return err
	}
	act := "shared %s, which could not be read until now"
	if old.SHA256 != "" {
		act = "edited %s"
	}
	for _, m := range carriers {
		revision, err := x.Index.Add(ctx, m.Message)
		if err != nil {
			return err
		}
		if err := x.Watcher.MessageRevised(ctx, *cmp.Or(revision, &workspace.Revision{Before: &m, After: m}), act, f.ID); err != nil {
			return err
		}
		if err := x.Triggers.FileRead(ctx, m.Message, fetch); err != nil {
			return err
		}
	}
	if old.SHA256 == "" || old.SHA256 == fetch.SHA256 {
		return nil
	}
	return x.Eraser.FileEdited(ctx, carriers, old, fetch.Text)
}

// DropFile takes a deleted file out of every message that carried it.
func (x *Indexer) DropFile(ctx context.Context, id string) error {
	return x.Store.Atomically(ctx, func(ctx context.Context) error {
		carriers, err := x.Store.Carriers(ctx, id)
		for _, m := range carriers {
			if m.Files = slices.DeleteFunc(m.Files, func(f chat.File) bool { return f.ID == id }); err == nil {
				err = x.Add(ctx, m.Message)
			}
		}
		return err
	})
}

// FileEdited reads a file again, and treats new content as an edit of its messages.
func (x *Indexer) FileEdited(ctx context.Context, id string) error {
	return x.refetch(ctx, refetchJob{File: id})
}
