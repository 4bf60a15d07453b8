package store

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/pressly/goose/v3"
)

// convertJobs is the part of migration 3 that SQL cannot do. In format 2 a job was
// one object with a field for each kind. Now it has a kind, a thread and a payload.
// The JSON is spelled out here, so that later changes to the jobs' types leave it alone.
func (s *Store) convertJobs(ctx context.Context, tx *sql.Tx) error {
	exists, asText, asJSON := `SELECT EXISTS (SELECT 1 FROM sqlite_schema WHERE name = 'river_job')`, `json(args)`, `jsonb($1)`
	if s.backend.dialect() == goose.DialectPostgres {
		exists, asText, asJSON = `SELECT to_regclass('river_job') IS NOT NULL`, `args::text`, `$1::jsonb`
	}
	var hasQueue bool
	if err := tx.QueryRowContext(ctx, exists).Scan(&hasQueue); err != nil || !hasQueue {
		return err
	}
	old, err := readFormat2Jobs(ctx, tx, asText)
	if err != nil {
		return err
	}
	for id, j := range old {
		converted, err := json.Marshal(j.convert())
		if err == nil {
			_, err = tx.ExecContext(ctx, `UPDATE river_job SET args = `+asJSON+` WHERE id = $2`, string(converted), id)
		}
		if err == nil {
			err = j.logChange(ctx, tx)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// logChange puts the reason for a job to reassess a finding in the log of changes, where such a job now looks for it.
func (j format2Job) logChange(ctx context.Context, tx *sql.Tx) error {
	var union struct {
		Reassess *struct {
			Finding, Act string
			By           json.RawMessage
		}
	}
	if _ = json.Unmarshal(j.Job, &union); union.Reassess == nil {
		return nil
	}
	change, err := encode(map[string]any{"message": map[string]any{"author": union.Reassess.By}, "act": union.Reassess.Act})
	if err == nil {
		_, err = tx.ExecContext(ctx, `
			INSERT INTO changes SELECT (SELECT COALESCE(MAX(position), 0) + 1 FROM changes), 'thread:' || thread, $1, $2 FROM findings WHERE id = $3`,
			time.Now().UnixMicro(), change, union.Reassess.Finding)
	}
	return err
}

type format2Job struct {
	Job    []byte `json:"job"`
	Copied bool   `json:"copied"`
}

func readFormat2Jobs(ctx context.Context, tx *sql.Tx, argsAsText string) (map[int64]format2Job, error) {
	rows, err := tx.QueryContext(ctx, `SELECT id, `+argsAsText+` FROM river_job`)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	jobs := map[int64]format2Job{}
	for rows.Next() {
		var id int64
		var j format2Job
		if err := rows.Scan(&id, decoded{&j}); err != nil {
			return nil, err
		}
		jobs[id] = j
	}
	return jobs, rows.Err()
}

// format2Fields names the payload's field for each kind whose value was not a payload in itself.
var format2Fields = map[string]string{
	"review": "thread", "deliver": "thread", "reread": "thread", "what_if": "request", "backfill": "channel", "reindex": "before",
}

// convert gives a job that cannot be read the kind "unknown", which fails when it is worked, as it did before.
func (j format2Job) convert() map[string]any {
	converted := map[string]any{"kind": "unknown", "payload": []byte("{}"), "copied": j.Copied}
	var union map[string]json.RawMessage
	_ = json.Unmarshal(j.Job, &union)
	for kind, value := range union {
		payload := []byte(value)
		if field := format2Fields[kind]; field != "" {
			payload = fmt.Appendf(nil, `{%q:%s}`, field, value)
		} else if string(value) == "true" {
			payload = []byte("{}")
		}
		if converted["kind"], converted["payload"] = kind, payload; kind == "what_if" {
			converted["kind"] = "inquiry"
		}

		var about struct {
			Thread, Line string
			Request      struct{ Thread string }
		}
		_ = json.Unmarshal(payload, &about)
		if t := cmp.Or(about.Thread, about.Request.Thread, about.Line); strings.Contains(t, "/") {
			converted["thread"] = t
		}
	}
	return converted
}
