package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"log/slog"
	"slices"
	"sync"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/job"
)

// A Queue holds jobs in the database, so that a job is stored if and only if
// the change that calls for it is. A job is done at least once.
type Queue struct {
	store  *Store
	client *river.Client[*sql.Tx]
	worker *worker
	// bell is nil if the database tells River of new jobs.
	bell bell
	log  *slog.Logger
	// stopWatch is set while the queue is being worked.
	stopWatch func()
}

// A QueueConfig says how jobs are worked.
type QueueConfig struct {
	// Lanes gives the number of workers in each lane.
	Lanes map[string]int
	// Attempts is how often a job is tried, or 0 for DefaultAttempts.
	Attempts int
	Log      *slog.Logger

	// poll is how often the queue looks for jobs that nothing has told it of. Only a test sets it.
	poll time.Duration
}

// DefaultAttempts span about half an hour, since the waits double from a second.
const DefaultAttempts = 12

const (
	jobTimeout = 10 * time.Minute
	givenUpFor = 7 * 24 * time.Hour
)

// A Handler does a job. If it fails it is called again later, unless the error is job.ErrHopeless.
type Handler func(context.Context, job.Attempt) error

// NewQueue returns a queue that takes jobs. Start has it work them.
func NewQueue(ctx context.Context, s *Store, c QueueConfig) (*Queue, error) {
	if err := s.migrateQueue(ctx); err != nil {
		return nil, err
	}
	q := &Queue{store: s, worker: &worker{}, log: cmp.Or(c.Log, slog.New(slog.DiscardHandler))}
	config := &river.Config{
		Workers: river.NewWorkers(), Queues: map[string]river.QueueConfig{}, Logger: q.log,
		MaxAttempts: cmp.Or(c.Attempts, DefaultAttempts), JobTimeout: jobTimeout,
		FetchCooldown: river.FetchCooldownMin, FetchPollInterval: cmp.Or(c.poll, 500*time.Millisecond),
		// A job can quote a message, which should not outlast its use.
		CompletedJobRetentionPeriod: time.Minute,
		CancelledJobRetentionPeriod: givenUpFor, DiscardedJobRetentionPeriod: givenUpFor,
	}
	river.AddWorker(config.Workers, q.worker)
	for lane, workers := range c.Lanes {
		config.Queues[lane] = river.QueueConfig{MaxWorkers: workers}
	}
	driver := s.backend.jobs(s)
	if driver.DatabaseName() == riverdriver.DatabaseNameSQLite {
		q.bell = make(bell, 256)
		driver = belledDriver{driver, q.bell}
	}
	var err error
	q.client, err = river.NewClient(driver, config)
	return q, err
}

// Enqueue adds a job, in ctx's transaction if it has one. A transaction's jobs are inserted together, at its end.
func (q *Queue) Enqueue(ctx context.Context, j job.Stored) error {
	a := args{Type: j.Kind, Thread: j.Thread, Payload: j.Payload, Begun: j.Begun}
	return q.store.Atomically(ctx, func(ctx context.Context) error {
		caller := callerTxOf(ctx)
		caller.queue, caller.jobs = q, append(caller.jobs, river.InsertManyParams{Args: a, InsertOpts: &river.InsertOpts{Queue: j.Lane}})
		return nil
	})
}

func (caller *callerTx) writeJobs(ctx context.Context) error {
	const perStatement = 500
	for jobs := range slices.Chunk(caller.jobs, perStatement) {
		if _, err := caller.queue.client.InsertManyFastTx(context.WithoutCancel(ctx), caller.tx, jobs); err != nil {
			return err
		}
	}
	return nil
}

// announceJobs must follow the commit, or the workers would look too soon.
func (caller *callerTx) announceJobs() {
	for i, j := range caller.jobs {
		if i == 0 || j.InsertOpts.Queue != caller.jobs[i-1].InsertOpts.Queue {
			caller.queue.bell.ring(j.InsertOpts.Queue)
		}
	}
}

// Start works the queue until Stop.
func (q *Queue) Start(ctx context.Context, handle Handler) error {
	alone, err := q.store.backend.claimQueue(ctx)
	if err == nil && alone {
		err = q.rescue(ctx, 0)
	}
	if err != nil {
		return err
	}
	q.worker.handle, ctx = handle, context.WithoutCancel(ctx)
	if err := q.client.Start(ctx); err != nil {
		return err
	}
	watching, stop := context.WithCancel(ctx)
	var watcher sync.WaitGroup
	watcher.Go(func() { q.watch(watching) })
	q.stopWatch = func() {
		stop()
		watcher.Wait()
	}
	return nil
}

// Stop waits for the jobs in progress. Those that outlast ctx are left for the
// next start, or for another replica.
func (q *Queue) Stop(ctx context.Context) error {
	defer q.stopWatch()
	if q.client.Stop(ctx) == nil {
		return nil
	}
	return q.client.StopAndCancel(context.WithoutCancel(ctx))
}

// args is a job as River keeps it.
type args struct {
	Type   string      `json:"kind"`
	Thread chat.Thread `json:"thread,omitzero"`
	// Payload is bytes, since PostgreSQL's JSON cannot hold every string.
	Payload []byte `json:"payload"`
	Begun   bool   `json:"copied,omitempty"`
}

func (args) Kind() string { return "threadrev" }

func (a args) in(lane string) job.Stored {
	return job.Stored{Kind: a.Type, Lane: lane, Thread: a.Thread, Payload: a.Payload, Begun: a.Begun}
}

type worker struct {
	river.WorkerDefaults[args]

	handle Handler
	active sync.Map // by id
}

var errFatal = errors.New("the process died at each attempt")

func (w *worker) Work(ctx context.Context, row *river.Job[args]) error {
	w.active.Store(row.ID, true)
	defer w.active.Delete(row.ID)
	// A job outlives its attempts only if the process died during the last. It
	// gets one more call, with no time to work, in which to tell whoever waits.
	if row.Attempt > row.MaxAttempts+1 {
		return errFatal
	} else if row.Attempt > row.MaxAttempts {
		var cancel context.CancelCauseFunc
		ctx, cancel = context.WithCancelCause(ctx)
		cancel(errFatal)
	}
	err := w.handle(ctx, job.Attempt{Stored: row.Args.in(row.Queue), ID: row.ID, Retry: row.Attempt > 1 || row.Args.Begun, Last: row.Attempt >= row.MaxAttempts})
	if errors.Is(err, job.ErrHopeless) {
		return river.JobCancel(err)
	}
	return err
}

func (w *worker) NextRetry(row *river.Job[args]) time.Time {
	return time.Now().Add(time.Second << min(row.Attempt-1, 10))
}
