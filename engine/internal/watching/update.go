package watching

import (
	"cmp"
	"context"
	"errors"
	"reflect"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/graph"
	"github.com/threadrev/threadrev/engine/internal/workspace"
)

// An update is what some changes have made of a standing finding, before that is stored.
type update struct {
	finding *finding.Finding
	// read is the graph as it was found, and next what is to take its place.
	read, next StoredGraph
	changes    []Change
	diff       graph.Difference
	// rebuilt is set if the graph is a new one, and rebased if the basis is too.
	rebuilt, rebased bool
	// requeried is set if a query has been opened, altered or closed.
	requeried bool
}

// pageSize is how many findings share a commit. It bounds the time that they hold the write lock.
const pageSize = 8

// Update has some findings hear the changes that are pending for them, and acts on
// the result. It must not be called in a transaction.
func (w *Watcher) Update(ctx context.Context, ids ...string) error {
	slow, err := w.updateInPages(ctx, ids)
	for _, id := range slow {
		err = errors.Join(err, w.updateAlone(ctx, id))
	}
	return err
}

// updateInPages updates the findings that need nothing but their graphs, and returns the others.
func (w *Watcher) updateInPages(ctx context.Context, ids []string) ([]string, error) {
	if len(ids) > pageSize {
		w.marking.RLock()
		defer w.marking.RUnlock()
	}
	pages := slices.Collect(slices.Chunk(ids, pageSize))
	slow := make([][]string, len(pages))
	var workers errgroup.Group
	workers.SetLimit(2) // one prepares a page while the other has the write lock
	for i, page := range pages {
		workers.Go(func() error {
			return workspace.Contain(func() (err error) {
				slow[i], err = w.updatePage(ctx, page)
				return err
			})
		})
	}
	err := workers.Wait()
	return slices.Concat(slow...), err
}

func (w *Watcher) updatePage(ctx context.Context, ids []string) (slow []string, _ error) {
	var updates []*update
	var errs []error // a fault in one finding must not hold up the rest
	for _, id := range ids {
		if u, err := w.prepare(ctx, id); errors.Is(err, ErrNeedsRebuild) {
			slow = append(slow, id)
		} else if err != nil {
			errs = append(errs, err)
		} else if u != nil {
			updates = append(updates, u)
		}
	}
	overtaken, err := w.commit(ctx, updates...)
	return append(slow, overtaken...), errors.Join(append(errs, err)...)
}

// AwaitMarking waits while a change is marking many cards, so that their reviews and updates in the chat do not slow that down.
func (w *Watcher) AwaitMarking() {
	w.marking.Lock()
	defer w.marking.Unlock()
}

// updateAlone updates one finding under its own lock, so that two jobs do not both gather its sources.
func (w *Watcher) updateAlone(ctx context.Context, id string) error {
	release, err := w.Store.Hold(ctx, "graph "+id)
	if err != nil {
		return err
	}
	defer release()
	for {
		u, err := w.prepare(ctx, id)
		if errors.Is(err, ErrNeedsRebuild) {
			err = w.prepareFromSources(ctx, u)
		}
		if u == nil || err != nil {
			return err
		}
		if overtaken, err := w.commit(ctx, u); len(overtaken) == 0 {
			return err
		}
	}
}

// prepare returns nil if a finding has nothing to hear. With ErrNeedsRebuild it returns an update for prepareFromSources.
func (w *Watcher) prepare(ctx context.Context, id string) (*update, error) {
	// The graph is read first, so that a finding which is replaced in place meanwhile fails the version check.
	stored, err := w.Store.Graph(ctx, id)
	if err != nil {
		return nil, err
	}
	f, err := w.Store.Finding(ctx, id)
	if f == nil || f.Watching() == nil {
		return nil, err
	}
	u := &update{finding: f, read: stored}
	if u.changes, f.Heard, err = w.pending(ctx, f, stored.Heard); err != nil || f.Heard == stored.Heard && w.isCurrent(stored) {
		return nil, err
	}
	if f.Graph = w.unpack(stored); f.Graph == nil {
		return u, ErrNeedsRebuild
	}
	effect, diff, err := w.hear(ctx, f, u.changes)
	if err != nil {
		return u, err
	}
	if u.diff, u.next = diff, (StoredGraph{Heard: f.Heard, Build: w.Build}); effect > graph.Unaffected {
		u.requeried = !reflect.DeepEqual(w.queries(f), f.Queries)
		u.next, err = w.Pack(f)
	}
	return u, err
}

// prepareFromSources builds the update's graph from its sources.
func (w *Watcher) prepareFromSources(ctx context.Context, u *update) (err error) {
	f, watched := u.finding, u.finding.Watches
	u.rebuilt, u.rebased = true, !w.isCurrent(u.read) || slices.ContainsFunc(u.changes, isUpgrade)
	if u.rebased {
		u.diff, err = w.rebase(ctx, f, u.read.Heard)
	} else {
		u.diff, err = w.rebuild(ctx, f, nil)
	}
	if err != nil {
		return err
	}
	// The sources may show changes that were logged while they were being gathered.
	if u.changes, _, err = w.pending(ctx, f, u.read.Heard, watched...); err != nil {
		return err
	}
	u.changes = slices.DeleteFunc(u.changes, isUpgrade)
	u.next, err = w.Pack(f)
	return err
}

// commit stores updates, and returns the findings whose updates have to be prepared again.
func (w *Watcher) commit(ctx context.Context, updates ...*update) (overtaken []string, err error) {
	if len(updates) == 0 {
		return nil, nil
	}
	err = w.Store.Atomically(ctx, func(ctx context.Context) error {
		for _, u := range updates {
			if applied, err := w.apply(ctx, u); err != nil {
				return err
			} else if !applied {
				overtaken = append(overtaken, u.finding.Card.ID)
			}
		}
		return nil
	})
	return overtaken, err
}

// apply reports false if someone else has stored the graph since it was read, or a source has been revised.
func (w *Watcher) apply(ctx context.Context, u *update) (bool, error) {
	id := u.finding.Card.ID
	if version, err := w.Store.GraphVersion(ctx, id); err != nil || version != u.read.Version {
		return false, err
	}
	if !u.rebuilt && !u.requeried && u.diff.Drift == graph.Steady {
		return true, w.SaveGraph(ctx, id, u.next)
	}
	later, _, err := w.pending(ctx, u.finding, u.next.Heard)
	// The update may have words that such a revision has had erased.
	if err != nil || slices.ContainsFunc(later, func(c Change) bool { return c.Revised }) {
		return false, err
	}
	// A change under a term that only the new graph watches has queued no job.
	if u.rebuilt && len(later) > 0 {
		if err := w.Queue.Add(ctx, reassessJob{Finding: id, Alone: true}); err != nil {
			return false, err
		}
	}
	return true, w.save(ctx, u)
}

func (w *Watcher) save(ctx context.Context, u *update) error {
	id := u.finding.Card.ID
	// Its delivery or its proposals may have moved on.
	f, err := w.Store.Finding(ctx, id)
	if err != nil || f.Watching() == nil {
		return err
	}
	if f.Watches, f.Graph = u.finding.Watches, u.finding.Graph; u.rebased {
		f.Basis = u.finding.Basis
	}
	requeried, err := w.NoteQueries(ctx, f)
	if requeried {
		err = w.Threads.SaveFinding(ctx, f)
	} else if u.rebuilt && err == nil {
		err = w.Store.SaveFinding(ctx, f)
	}
	if err := cmp.Or(err, w.SaveGraph(ctx, id, u.next)); err != nil {
		return err
	}
	return w.react(ctx, f, u.diff, u.changes)
}
