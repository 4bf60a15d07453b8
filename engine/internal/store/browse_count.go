package store

import (
	"context"
	"time"
)

// A Counter is a family of running totals, which labels tell apart.
type Counter string

// The counters that follow the log. Each kind of Tag is counted too.
const (
	// Pulse rises with every event and every turn.
	Pulse Counter = "pulse"
	// Events has a label for each kind of event, and Daily counts by the day
	// those that publish or supersede a finding. Like Lifetimes, it leaves out a replacement that was undone.
	Events Counter = "events"
	Daily  Counter = "daily"
	// Verdicts counts runs, as "verdict checker".
	Verdicts Counter = "verdicts"
	// Lifetimes counts superseded findings by the least of LifetimeBounds that
	// their time as a thread's card was under, or by "" if there is none.
	Lifetimes Counter = "lifetimes"
	// Answered counts the messages that led to a card or made one stale.
	Answered Counter = "answered"
)

const day = 24 * time.Hour

// LifetimeBounds are the upper ends of the ranges that Lifetimes counts.
var LifetimeBounds = []time.Duration{time.Minute, time.Hour, day, 7 * day, 30 * day}

type counted struct {
	Counter
	day            int64
	label, channel string
}

// counts holds what to add to each total.
type counts map[counted]int

func dayOf(t time.Time) int64 { return t.Unix() / int64(day/time.Second) }

// countsOf returns what ctx's transaction, which it must have, will add to the totals.
func countsOf(ctx context.Context) counts { return callerTxOf(ctx).counts }

func (s *Store) writeCounts(ctx context.Context) error {
	var rows [][]any
	for c, by := range countsOf(ctx) {
		if by != 0 {
			rows = append(rows, []any{string(c.Counter), c.day, c.label, c.channel, by})
		}
	}
	return s.insertRows(ctx, "counters", rows, `ON CONFLICT (kind, day, label, channel) DO UPDATE SET total = counters.total + excluded.total`)
}

// A Total is a counter's sum under one label.
type Total struct {
	Label string
	// Day is the start of the day in UTC, for Daily.
	Day   time.Time
	Count int
}

// Totals returns a counter's sums over all time, by label.
func (v View) Totals(ctx context.Context, c Counter) (map[string]int, error) {
	var args arguments
	totals, err := all(ctx, v.store, func(t *Total) []any { return []any{&t.Label, &t.Count} }, `
		SELECT label, CAST(SUM(total) AS BIGINT) FROM counters
		WHERE kind = `+args.add(string(c))+` AND day = 0 AND total > 0 AND `+v.admits(&args)+` GROUP BY label`, args...)
	sums := map[string]int{}
	for _, t := range totals {
		sums[t.Label] = t.Count
	}
	return sums, err
}

// Days returns Daily's sums from a day on, in no order.
func (v View) Days(ctx context.Context, from time.Time) ([]Total, error) {
	type row struct {
		Total
		day int64
	}
	var args arguments
	rows, err := all(ctx, v.store, func(r *row) []any { return []any{&r.day, &r.Label, &r.Count} }, `
		SELECT day, label, CAST(SUM(total) AS BIGINT) FROM counters
		WHERE kind = `+args.add(string(Daily))+` AND day >= `+args.add(dayOf(from))+` AND `+v.admits(&args)+` GROUP BY day, label`, args...)
	totals := make([]Total, len(rows))
	for i, r := range rows {
		totals[i], totals[i].Day = r.Total, time.Unix(r.day*int64(day/time.Second), 0).UTC()
	}
	return totals, err
}
