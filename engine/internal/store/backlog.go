package store

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"

	"github.com/threadrev/threadrev/engine/internal/job"
)

// A Depth is how many jobs of a lane are waiting, running, retrying or given up.
type Depth struct {
	Lane  string `json:"lane"`
	State string `json:"state"`
	Jobs  int    `json:"jobs"`
}

// Depths counts the jobs that are not done. One that was given up is kept for seven days.
// A delivery in the spool counts as a job that waits.
func (q *Queue) Depths(ctx context.Context) ([]Depth, error) {
	// First, since a delivery has its job before it leaves the spool.
	spooled, err := oneOrZero(ctx, q.store.spool, column[int], `SELECT COUNT(*) FROM spool`)
	if err != nil {
		return nil, err
	}
	depths, err := q.jobDepths(ctx)
	if err != nil || spooled == 0 {
		return depths, err
	}
	if i := slices.IndexFunc(depths, func(d Depth) bool { return d.Lane == job.Receive && d.State == "waiting" }); i >= 0 {
		depths[i].Jobs += spooled
		return depths, nil
	}
	return append(depths, Depth{job.Receive, "waiting", spooled}), nil
}

func (q *Queue) jobDepths(ctx context.Context) ([]Depth, error) {
	return all(ctx, q.store, func(d *Depth) []any { return []any{&d.Lane, &d.State, &d.Jobs} }, `
		SELECT queue, CASE WHEN state = 'running' THEN 'running' WHEN state IN ('discarded', 'cancelled') THEN 'given_up'
			WHEN attempt > 0 THEN 'retrying' ELSE 'waiting' END, COUNT(*)
		FROM river_job WHERE state IN ('available', 'retryable', 'running', 'discarded', 'cancelled') GROUP BY 1, 2 ORDER BY 1, 2`)
}

// A Failure is a job that was given up.
type Failure struct {
	job.Stored

	ID       int64
	At       time.Time
	Attempts int
	Cause    string
}

// GivenUp returns the newest jobs that were given up, newest first.
func (q *Queue) GivenUp(ctx context.Context, limit int) ([]Failure, error) {
	list, err := q.client.JobList(ctx, river.NewJobListParams().
		States(rivertype.JobStateDiscarded, rivertype.JobStateCancelled).OrderBy(river.JobListOrderByID, river.SortOrderDesc).First(limit))
	if err != nil {
		return nil, err
	}
	failures := make([]Failure, len(list.Jobs))
	for i, row := range list.Jobs {
		failures[i] = Failure{ID: row.ID, At: row.FinalizedAt.UTC(), Attempts: row.Attempt}
		if failures[i].Stored, err = jobOf(row); err != nil {
			return nil, err
		}
		if n := len(row.Errors); n > 0 {
			failures[i].Cause = strings.TrimPrefix(row.Errors[n-1].Error, "JobCancelError: ")
		}
	}
	return failures, nil
}

func jobOf(row *rivertype.JobRow) (job.Stored, error) {
	var a args
	err := decoded{&a}.Scan(string(row.EncodedArgs))
	return a.in(row.Queue), err
}
