package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riversqlite"
	"github.com/riverqueue/river/rivermigrate"
	"github.com/riverqueue/river/rivertype"
)

// A Queue holds jobs in the database, so that a job is stored if and only if
// the change that calls for it is.
type Queue struct {
	store  *Store
	client *river.Client[*sql.Tx]
	worker *worker
	unlock func() error
}

// A Handler does a job. If it fails it is called again later, unless last is set.
type Handler func(ctx context.Context, job []byte, retry, last bool) error

// With the waits doubling from a second, twelve attempts span about half an hour.
const (
	maxAttempts = 12
	jobTimeout  = 10 * time.Minute
)

// NewQueue returns a queue with so many workers in each lane.
func NewQueue(ctx context.Context, s *Store, lanes map[string]int, log *slog.Logger) (*Queue, error) {
	driver := riversqlite.New(s.writer)
	migrator, err := rivermigrate.New(driver, &rivermigrate.Config{Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		return nil, err
	}
	if _, err := migrator.Migrate(ctx, rivermigrate.DirectionUp, nil); err != nil {
		return nil, fmt.Errorf("preparing the job queue: %w", err)
	}
	q := &Queue{store: s, worker: &worker{}}
	config := &river.Config{
		Workers: river.NewWorkers(), Queues: map[string]river.QueueConfig{}, Logger: log,
		MaxAttempts: maxAttempts, JobTimeout: jobTimeout,
		FetchCooldown: 5 * time.Millisecond, FetchPollInterval: 250 * time.Millisecond,
		// A job can hold a message's text, which should not outlast its use.
		CompletedJobRetentionPeriod: time.Minute,
	}
	river.AddWorker(config.Workers, q.worker)
	for lane, workers := range lanes {
		config.Queues[lane] = river.QueueConfig{MaxWorkers: workers}
	}
	q.client, err = river.NewClient(driver, config)
	return q, err
}

// Enqueue adds a job, given as JSON, in ctx's transaction if it has one.
func (q *Queue) Enqueue(ctx context.Context, lane string, job []byte) error {
	return q.store.Atomically(ctx, func(ctx context.Context) error {
		_, err := q.client.InsertTx(ctx, transaction(ctx), args{job}, &river.InsertOpts{Queue: lane})
		return err
	})
}

// Start works the queue until Stop. One process at a time may do so, and
// therefore a job that is marked as running was cut off: it is taken up at once,
// where River would wait an hour.
func (q *Queue) Start(ctx context.Context, handle Handler) (err error) {
	if q.unlock, err = q.store.lock(ctx); err != nil {
		return err
	}
	if _, err := q.store.exec(ctx, `UPDATE river_job SET state = $1 WHERE state = $2`,
		string(rivertype.JobStateAvailable), string(rivertype.JobStateRunning)); err != nil {
		return err
	}
	q.worker.handle = handle
	return q.client.Start(context.WithoutCancel(ctx))
}

// Stop waits for the jobs in progress. Those that outlast ctx resume at the next start.
func (q *Queue) Stop(ctx context.Context) error {
	if q.client.Stop(ctx) == nil {
		return q.unlock()
	}
	return errors.Join(q.client.StopAndCancel(context.WithoutCancel(ctx)), q.unlock())
}

// lock keeps other processes from working the queue. It is a transaction left
// open on a database of its own, which the system ends with the process.
func (s *Store) lock(ctx context.Context) (unlock func() error, err error) {
	db, err := sql.Open("sqlite", s.name+"-lock?_txlock=exclusive&_pragma=busy_timeout(3000)")
	if err != nil {
		return nil, err
	}
	tx, err := db.BeginTx(context.WithoutCancel(ctx), nil)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("another serve is using this data folder: %w", err), db.Close())
	}
	return func() error { return errors.Join(tx.Rollback(), db.Close()) }, nil
}

type args struct {
	Job json.RawMessage `json:"job"`
}

func (args) Kind() string { return "threadrev" }

type worker struct {
	river.WorkerDefaults[args]

	handle Handler
}

func (w *worker) Work(ctx context.Context, job *river.Job[args]) error {
	return w.handle(ctx, job.Args.Job, job.Attempt > 1, job.Attempt >= job.MaxAttempts)
}

func (w *worker) NextRetry(job *river.Job[args]) time.Time {
	return time.Now().Add(time.Second << min(job.Attempt-1, 10))
}
