package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/riverqueue/river"
)

// writes has callers take turns, and those who come together share a commit.
// Syncing the disk is most of a small write's cost.
type writes struct {
	turn    chan struct{}
	waiting atomic.Int32
	open    *batch // belongs to whoever has the turn
}

// A batch is one transaction of the database, with a savepoint for each caller after the first.
type batch struct {
	tx    *sql.Tx
	began time.Time
	kept  int
	// err is set before ended is closed.
	ended chan struct{}
	err   error
}

// batchTime is how long a batch stays open to further callers.
const batchTime = 5 * time.Millisecond

// A callerTx is one caller's part of a batch. On PostgreSQL each statement is a
// round trip under the write lock, so it keeps what lets it make fewer.
type callerTx struct {
	tx       *sql.Tx
	channels channelCache
	// states has the JSON of the threads that it has read, and answered the messages that it has counted.
	states   map[[2]string]string
	answered map[string]bool
	// These are written when the caller is done.
	totals indexTotals
	counts counts
	jobs   []river.InsertManyParams
	queue  *Queue
}

func newCallerTx(tx *sql.Tx) *callerTx {
	return &callerTx{tx: tx, states: map[[2]string]string{}, answered: map[string]bool{}, counts: counts{}}
}

type callerTxKey struct{}

// callerTxOf returns nil outside a transaction.
func callerTxOf(ctx context.Context) *callerTx {
	caller, _ := ctx.Value(callerTxKey{}).(*callerTx)
	return caller
}

// outsideTransaction is for a query on another database than that of ctx's transaction.
func outsideTransaction(ctx context.Context) context.Context {
	return context.WithValue(ctx, callerTxKey{}, nil)
}

func transaction(ctx context.Context) *sql.Tx {
	if caller := callerTxOf(ctx); caller != nil {
		return caller.tx
	}
	return nil
}

// Atomically calls do in a transaction, which every method that is given do's
// context joins. Calls nest. It returns once the transaction is on disk.
func (s *Store) Atomically(ctx context.Context, do func(context.Context) error) error {
	if transaction(ctx) != nil {
		return do(ctx)
	}
	var caller *callerTx
	b, err := s.join(ctx, func(ctx context.Context) error {
		caller = callerTxOf(ctx)
		if err := do(ctx); err != nil {
			return err
		}
		return cmp.Or(s.writeTotals(ctx), s.writeCounts(ctx), caller.writeJobs(ctx))
	})
	if err != nil {
		return err
	}
	if <-b.ended; b.err == nil {
		caller.announceJobs()
	}
	return b.err
}

// join does a caller's work in the open batch, and ends that unless another caller is next.
func (s *Store) join(ctx context.Context, do func(context.Context) error) (*batch, error) {
	w := &s.writes
	w.waiting.Add(1)
	w.turn <- struct{}{}
	w.waiting.Add(-1)
	defer func() {
		if b := w.open; b != nil && (w.waiting.Load() == 0 || !b.admitsMore()) {
			b.end()
			w.open = nil
		}
		<-w.turn
	}()
	err := ctx.Err()
	if err == nil && w.open == nil {
		w.open, err = s.begin(ctx)
	}
	if err != nil {
		return nil, err
	}
	return w.open, w.open.add(ctx, do)
}

func (s *Store) begin(ctx context.Context) (*batch, error) {
	s.writing.catchUp(ctx)
	tx, err := s.beginTx(ctx)
	if err != nil {
		return nil, err
	}
	if err := s.backend.lockWrites(ctx, tx); err != nil {
		_ = tx.Rollback()
		return nil, err
	}
	return &batch{tx: tx, began: time.Now(), ended: make(chan struct{})}, nil
}

// beginTx starts a transaction that outlives ctx, since other callers may come
// to share it. SQLite cannot be interrupted while it waits for another process's
// lock, so a caller whose context ends leaves the wait behind.
func (s *Store) beginTx(ctx context.Context) (*sql.Tx, error) {
	type result struct {
		tx  *sql.Tx
		err error
	}
	begun := make(chan result)
	go func() {
		tx, err := s.writer.BeginTx(context.WithoutCancel(ctx), nil)
		select {
		case begun <- result{tx, err}:
		case <-ctx.Done():
			if err == nil {
				_ = tx.Rollback()
			}
		}
	}()
	select {
	case r := <-begun:
		return r.tx, r.err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

var errPanic = errors.New("a panic")

func (b *batch) add(ctx context.Context, do func(context.Context) error) (err error) {
	control := func(statement string) error {
		if b.kept == 0 {
			return nil
		}
		_, err := b.tx.ExecContext(context.WithoutCancel(ctx), statement)
		return err
	}
	if b.err = control(`SAVEPOINT caller`); b.err != nil {
		return b.err
	}
	defer func() {
		// Some faults, a full disk among them, take the whole transaction with them.
		if err != nil && control(`ROLLBACK TO caller`) != nil {
			b.err = fmt.Errorf("the transaction was lost: %w", err)
		}
	}()
	err = errPanic // unless do returns
	// The commit releases the savepoints. Until then, the newest hides those of the same name.
	if err = do(context.WithValue(ctx, callerTxKey{}, newCallerTx(b.tx))); err == nil {
		b.kept++
	}
	return err
}

func (b *batch) admitsMore() bool {
	return b.err == nil && b.kept > 0 && time.Since(b.began) <= batchTime
}

func (b *batch) end() {
	if b.err == nil && b.kept > 0 {
		b.err = b.tx.Commit()
	} else {
		b.err = cmp.Or(b.err, b.tx.Rollback())
	}
	close(b.ended)
}
