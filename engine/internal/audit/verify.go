// Package audit verifies what Rev has published: it checks the log, repeats
// the runs, and draws how findings depend on sources and runs.
package audit

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"reflect"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/sandbox"
)

// Store is what is audited. The zero Thread stands for every thread.
type Store interface {
	Log(ctx context.Context, t chat.Thread) iter.Seq2[evidence.Link, error]
	Findings(ctx context.Context, t chat.Thread) iter.Seq2[*finding.Finding, error]
	Finding(ctx context.Context, id string) (*finding.Finding, error)
	Invalidated(ctx context.Context, message string) ([]*finding.Finding, error)
	SealedRun(ctx context.Context, id string) (run *evidence.Run, digest string, err error)
	Blob(ctx context.Context, sha256 string) ([]byte, error)
}

// A Report says what was verified, and what did not hold.
type Report struct {
	Events    int `json:"events"`
	Runs      int `json:"runs"`
	Findings  int `json:"findings"`
	Documents int `json:"documents"`
	// Erased counts the runs that cannot be repeated, because their source was deleted.
	Erased   int      `json:"erased_runs"`
	Problems []string `json:"problems"`
}

type verifier struct {
	Report

	store   Store
	box     *sandbox.Sandbox
	modules map[string]sandbox.Module
	// runs and findings hold the digests that the log records, by id.
	runs, findings map[string]string
	documents      map[string]bool
	// erasedRuns holds the digests of erased runs, each of which a later event must record.
	erasedRuns    map[string]string
	erasedSources map[string]bool
	// statuses holds each finding's last status in the log.
	statuses map[string]card.Status
	// signers holds who gave each sign-off that the log leaves standing.
	signers map[string]string
}

// Verify checks the log's chain, that what is stored is what the log recorded,
// and that each run gives the same response from its stored module. With an id
// it checks only that finding's thread.
func Verify(ctx context.Context, store Store, box *sandbox.Sandbox, id string) (Report, error) {
	v := &verifier{
		Report: Report{Problems: []string{}}, store: store, box: box, modules: map[string]sandbox.Module{},
		runs: map[string]string{}, findings: map[string]string{}, documents: map[string]bool{}, statuses: map[string]card.Status{}, signers: map[string]string{},
		erasedRuns: map[string]string{}, erasedSources: map[string]bool{},
	}
	var thread chat.Thread
	if id != "" {
		f, err := store.Finding(ctx, id)
		if f == nil {
			return Report{}, cmp.Or(err, fmt.Errorf("there is no finding %q", id))
		}
		thread = f.Card.Thread
	}
	// Findings are read first: one that a running server adds meanwhile is then
	// only in the log, which is no fault.
	var findings []*finding.Finding
	for f, err := range store.Findings(ctx, thread) {
		if err != nil {
			return Report{}, err
		}
		findings = append(findings, f)
	}
	if err := v.followLog(ctx, thread); err != nil {
		return Report{}, err
	}
	for _, f := range findings {
		v.checkFinding(ctx, f)
	}
	for id := range v.findings {
		if f, err := store.Finding(ctx, id); err != nil {
			return Report{}, err
		} else if f == nil {
			v.problem("finding %s is in the log and not in the store", id)
		}
	}
	return v.Report, ctx.Err()
}

func (v *verifier) problem(format string, args ...any) {
	v.Problems = append(v.Problems, fmt.Sprintf(format, args...))
}

var statusAfter = map[evidence.Kind]card.Status{
	evidence.FindingPublished: card.Live, evidence.FindingUpdated: card.Live, evidence.FindingRestored: card.Live,
	evidence.FindingStale: card.Stale, evidence.FindingSuperseded: card.Stale,
	evidence.FindingResolved: card.Resolved, evidence.FindingDismissed: card.Dismissed,
}

func (v *verifier) followLog(ctx context.Context, t chat.Thread) error {
	chain := evidence.Chain{}
	for link, err := range v.store.Log(ctx, t) {
		if err != nil {
			return err
		}
		e, broken := chain.Follow(link)
		if v.Events++; broken != nil {
			v.problem("%v", broken)
		}
		if status, changes := statusAfter[e.Kind]; changes {
			v.statuses[e.Finding] = status
		}
		switch e.Kind {
		case evidence.FindingPublished, evidence.FindingUpdated, evidence.RemarkAccepted, evidence.RemarkReopened:
			v.findings[e.Finding] = e.SHA256
		case evidence.SignOffRecorded:
			v.signers[e.Record] = e.By
		case evidence.SignOffLapsed:
			delete(v.signers, e.Record)
		case evidence.CheckRun:
			v.runs[e.Run] = e.SHA256
			if err := v.rerun(ctx, e); err != nil {
				v.problem("run %s: %v", e.Run, err)
			}
		case evidence.ContentErased:
			if v.erasedSources[e.Source] = true; e.Run != "" {
				v.runs[e.Run] = e.SHA256
			} else if e.Finding != "" {
				v.findings[e.Finding] = e.SHA256
			}
		}
	}
	for run, digest := range v.erasedRuns {
		if v.Erased++; v.runs[run] != digest {
			v.problem("run %s: it has been altered", run)
		}
	}
	return nil
}

func (v *verifier) rerun(ctx context.Context, e evidence.Event) error {
	v.Runs++
	run, digest, err := v.store.SealedRun(ctx, e.Run)
	switch {
	case err != nil:
		return err
	case run == nil:
		return errors.New("it is not in the store")
	case run.Erased:
		v.erasedRuns[e.Run] = digest
		return nil
	case digest != e.SHA256:
		return errors.New("it has been altered")
	case run.Error != nil:
		return nil // no value comes from it, and a timeout may not repeat
	}
	if _, loaded := v.modules[run.Module]; !loaded {
		code, err := v.store.Blob(ctx, run.Module)
		if err != nil {
			return err
		}
		v.modules[run.Module] = sandbox.NewModule(code)
	}
	_, err = Repeat(ctx, v.box, v.modules[run.Module], run)
	return err
}

// A Runner runs checkers.
type Runner interface {
	Run(ctx context.Context, m sandbox.Module, req sandbox.Request, limits sandbox.Limits) (sandbox.Response, error)
}

// Repeat puts a run's request to its module again. It returns the new response,
// and an error unless that is the same as the old one.
func Repeat(ctx context.Context, box Runner, module sandbox.Module, run *evidence.Run) (sandbox.Response, error) {
	again, err := box.Run(ctx, module, sandbox.Request{Checker: run.Checker, Inputs: run.Inputs}, run.Limits)
	switch {
	case err != nil:
		return again, err
	case again.Error != nil && run.Error == nil:
		return again, fmt.Errorf("it now fails: %s", *again.Error)
	case !sameJSON(again.Error, run.Error) || !sameJSON(again.Outputs, run.Outputs) || !sameJSON(again.Checks, run.Checks):
		return again, errors.New("its module now gives another response")
	}
	return again, nil
}

func sameJSON(a, b any) bool {
	plain := func(v any) (decoded any) {
		data, _ := json.Marshal(v) // both were decoded from JSON
		_ = json.Unmarshal(data, &decoded)
		return decoded
	}
	return reflect.DeepEqual(plain(a), plain(b))
}

func (v *verifier) checkFinding(ctx context.Context, f *finding.Finding) {
	v.Findings++
	// A running server may have moved it on since it was read.
	if now, _ := v.store.Finding(ctx, f.Card.ID); now != nil && (v.findings[f.Card.ID] != f.Fingerprint() || v.statuses[f.Card.ID] != f.Card.Status) {
		f = now
	}
	if digest, logged := v.findings[f.Card.ID]; !logged {
		v.problem("finding %s is not in the log, whose end may have been cut off", f.Card.ID)
	} else if digest != f.Fingerprint() {
		v.problem("finding %s has been altered", f.Card.ID)
	} else if logged := v.statuses[f.Card.ID]; logged != f.Card.Status {
		v.problem("finding %s is %s, and the log leaves it %s", f.Card.ID, f.Card.Status, logged)
	}
	for _, s := range f.Card.SignOffs {
		if !s.Lapsed && v.signers[s.Record] != s.ByID {
			v.problem("finding %s shows sign-off %s, which the log does not leave standing", f.Card.ID, s.Record)
		}
	}
	for _, run := range f.Card.Runs {
		if v.runs[run.RunID] == "" {
			v.problem("finding %s cites run %s, which is not in the log", f.Card.ID, run.RunID)
		}
	}
	for _, source := range f.Sources {
		if source.SHA256 == "" || v.documents[source.SHA256] || v.erasedSources[source.Key] {
			continue
		}
		v.documents[source.SHA256] = true
		if _, err := v.store.Blob(ctx, source.SHA256); err != nil {
			v.problem("document %s: %v", source.Name, err)
		}
	}
	v.Documents = len(v.documents)
}
