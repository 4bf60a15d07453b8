package store

import (
	"context"
	"testing"

	"github.com/riverqueue/river"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/job"
)

func TestTheJobsOfFormat2AreConverted(t *testing.T) {
	here := chat.Thread{Channel: "C1", TS: "5.000000"}
	cases := []struct {
		old, kind, payload string
		thread             chat.Thread
	}{
		{`{"receive":{"line":"C1/5.000000","id":"Ev1"}}`, "receive", `{"line":"C1/5.000000","id":"Ev1"}`, here},
		{`{"receive":{"line":"Ev2","id":"Ev2"}}`, "receive", `{"line":"Ev2","id":"Ev2"}`, chat.Thread{}},
		{`{"sweep":true}`, "sweep", `{}`, chat.Thread{}},
		{`{"review":"C1/5.000000"}`, "review", `{"thread":"C1/5.000000"}`, here},
		{`{"what_if":{"thread":"C1/5.000000"}}`, "inquiry", `{"request":{"thread":"C1/5.000000"}}`, here},
		{`{"catch_up":true}`, "catch_up", `{}`, chat.Thread{}},
		{`{"reindex":"9.000000"}`, "reindex", `{"before":"9.000000"}`, chat.Thread{}},
		{`{"reassess":{"finding":"F1","act":"a/b"}}`, "reassess", `{"finding":"F1","act":"a/b"}`, chat.Thread{}},
		{`{"reread":"C1/5.000000"}`, "reread", `{"thread":"C1/5.000000"}`, here},
		{`{"deliver":"C1/5.000000"}`, "deliver", `{"thread":"C1/5.000000"}`, here},
		{`{"say":{"thread":"C1/","text":"a\u0000"}}`, "say", `{"thread":"C1/","text":"a\u0000"}`, chat.Thread{Channel: "C1"}},
		{`{"apply":{"thread":"C1/5.000000","finding":"F1"}}`, "apply", `{"thread":"C1/5.000000","finding":"F1"}`, here},
		{`{"backfill":{"id":"C1"}}`, "backfill", `{"channel":{"id":"C1"}}`, chat.Thread{}},
		{`damaged`, "unknown", `{}`, chat.Thread{}},
	}
	onBoth(t, func(t *testing.T, p place) {
		s := p.open(t)
		q := newQueue(t, s)
		for _, c := range cases {
			_, err := q.client.Insert(t.Context(), format2Job{Job: []byte(c.old), Copied: true}, &river.InsertOpts{Queue: "lane"})
			must(t, err)
		}
		must(t, s.Atomically(t.Context(), func(ctx context.Context) error { return s.convertJobs(ctx, transaction(ctx)) }))
		done := make(chan job.Attempt, len(cases))
		work(t, q, func(_ context.Context, a job.Attempt) error { done <- a; return nil })
		for _, c := range cases {
			if a := <-done; a.Kind != c.kind || string(a.Payload) != c.payload || a.Thread != c.thread || !a.Retry {
				t.Errorf("%s became %s in %v: %s", c.old, a.Kind, a.Thread, a.Payload)
			}
		}
	})
}

func (format2Job) Kind() string { return args{}.Kind() }
