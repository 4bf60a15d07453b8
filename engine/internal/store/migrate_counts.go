package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"time"
)

// uncountUndoneReplacements is part of migration 3. Format 2 went on counting a
// replacement after the change behind it had been taken back.
func uncountUndoneReplacements(ctx context.Context, tx *sql.Tx) error {
	events, err := supersessionsNearRestorations(ctx, tx)
	if err != nil {
		return err
	}
	for _, e := range events {
		var status, text string
		var published int64
		err := tx.QueryRowContext(ctx, `SELECT f.status, f.body, l.published FROM findings f JOIN listings l ON l.position = f.position WHERE f.id = $1`, e.Finding).
			Scan(&status, &text, &published)
		if err != nil && !errors.Is(err, sql.ErrNoRows) {
			return err
		}
		var f struct {
			Card struct {
				Successor string `json:"superseded_by"`
			}
		}
		if json.Unmarshal([]byte(text), &f) != nil {
			continue // it is missing or damaged, which is for verify to report
		}
		if stands := f.Card.Successor == e.Successor && status != "dismissed"; stands {
			continue
		}
		for _, c := range replacementTotals(channelOf(e.Thread), time.UnixMicro(published), e.At) {
			if _, err := tx.ExecContext(ctx, `UPDATE counters SET total = total - 1 WHERE kind = $1 AND day = $2 AND label = $3 AND channel = $4`,
				string(c.Counter), c.day, c.label, c.channel); err != nil {
				return err
			}
		}
	}
	return nil
}

type format2Supersession struct {
	At        time.Time
	Thread    string
	Finding   string `json:"finding_id"`
	Successor string `json:"superseded_by"`
}

// supersessionsNearRestorations returns those of each thread in which a finding has been restored.
func supersessionsNearRestorations(ctx context.Context, tx *sql.Tx) (events []format2Supersession, _ error) {
	rows, err := tx.QueryContext(ctx, `
		SELECT body FROM events WHERE body LIKE '%"kind":"finding_superseded"%'
		AND thread IN (SELECT thread FROM events WHERE body LIKE '%"kind":"finding_restored"%')`)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var body []byte
		if err := rows.Scan(&body); err != nil {
			return nil, err
		}
		if e := (format2Supersession{}); json.Unmarshal(body, &e) == nil {
			events = append(events, e)
		}
	}
	return events, rows.Err()
}
