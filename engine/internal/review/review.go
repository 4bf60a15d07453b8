// Package review gives a planner its tools, and guards what it publishes.
//
// A planner reads through the tools, has checkers compute, and hands back a
// draft. It is trusted with nothing: a checker takes only cited inputs, and a
// draft becomes a finding only by passing the guard.
package review

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/dossier"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/graph"
	"github.com/threadrev/threadrev/engine/internal/policy"
	"github.com/threadrev/threadrev/engine/internal/sandbox"
	"github.com/threadrev/threadrev/engine/internal/workspace"
)

// ErrPolicy wraps a fault in a policy that shows only when it is applied.
// Trying again does not mend it.
var ErrPolicy = errors.New("a policy is broken")

// A Planner decides what to read and compute, and what to say of it.
type Planner interface {
	Plan(ctx context.Context, s *Session) (*finding.Draft, error)
}

// A Sandbox runs checkers.
type Sandbox interface {
	Run(ctx context.Context, m sandbox.Module, req sandbox.Request, limits sandbox.Limits) (sandbox.Response, error)
	Preload(m sandbox.Module)
	Describe(ctx context.Context, m sandbox.Module) (sandbox.Description, error)
}

// Store keeps what reviews did.
type Store interface {
	// SaveRun returns the digest of the run as stored.
	SaveRun(ctx context.Context, run *evidence.Run, module []byte) (string, error)
	// Run returns nil if there is no such run.
	Run(ctx context.Context, id string) (*evidence.Run, error)
	Append(ctx context.Context, events ...evidence.Event) error
	Blob(ctx context.Context, sha256 string) ([]byte, error)
}

// A Reviewer opens sessions.
type Reviewer struct {
	Index    *workspace.Index
	Policies *policy.Set
	Sandbox  Sandbox
	Store    Store
	Now      func() time.Time
}

// A Session is one attempt at reviewing a thread. It is for one goroutine.
type Session struct {
	Request  finding.Request
	Policies *policy.Set
	// Memory holds the newest things that Rev has made in the thread, oldest first.
	Memory []finding.Memo
	// Position is that of the last change to be logged before the session began.
	Position int64
	// Logged is the time up to which the log has the thread's messages as read, once the session is flushed.
	Logged chat.TS
	// Earlier are readings that the thread's last graph has, and that need not be made again.
	Earlier []graph.Reading
	// Dossier and Graph are nil until ReadThread is called. Unread lists the sources that the calculator failed on.
	Dossier *dossier.Dossier
	Graph   *graph.Graph
	Unread  []Unread

	reviewer *Reviewer
	brief    dossier.Brief
	record   finding.Record

	runs       []*evidence.Run
	events     []evidence.Event
	searches   int // how many of the dossier's are in events
	read       map[string]bool
	readings   map[string][]graph.Reading // by source
	probes     map[*evidence.Run]bool
	proposals  []proposal
	uneditable int // places that an edit was tried at in vain
	published  bool
	// parent keeps the runs and the events of a session that was forked from it.
	parent *Session
	forks  []*Session
}

// Open starts a session.
func (r *Reviewer) Open(req finding.Request, brief dossier.Brief) *Session {
	s := &Session{
		Request: req, Policies: r.Policies, reviewer: r, brief: brief,
		read: map[string]bool{}, readings: map[string][]graph.Reading{}, probes: map[*evidence.Run]bool{},
	}
	s.record = finding.Record{Source: s.Source, Runs: map[string]*evidence.Run{}, Quantities: r.Policies.Quantities, Mask: r.Policies.Mask}
	return s
}

// Source returns one that the session or a fork of it has read, or nil.
func (s *Session) Source(key string) (source *workspace.Source) {
	if s.Dossier != nil {
		source = s.Dossier.Source(key)
	}
	for i := 0; source == nil && i < len(s.forks); i++ {
		source = s.forks[i].Source(key)
	}
	return source
}

// Number returns the value that a reference stands for.
func (s *Session) Number(r evidence.Reference) (float64, error) { return s.record.Number(r) }

// Figure reads the figure that a reference points at.
func (s *Session) Figure(r evidence.Reference) (fact.Figure, error) { return s.record.Figure(r) }

// Runs returns the runs so far, in the order made.
func (s *Session) Runs() []*evidence.Run { return s.runs }

// Cited returns the sources that a draft refers to or that a run was given, once each.
func (s *Session) Cited(draft *finding.Draft) (sources []evidence.Source) {
	refs, seen := draft.References(), map[string]bool{}
	for _, run := range s.record.Runs {
		refs = slices.AppendSeq(refs, maps.Values(run.Origins))
	}
	for _, ref := range refs {
		if source := s.Source(ref.Source); source != nil && !seen[ref.Source] {
			seen[ref.Source], sources = true, append(sources, source.Source)
		}
	}
	return sources
}

// Describe asks a checker what it is.
func (s *Session) Describe(ctx context.Context, checker string) (sandbox.Description, error) {
	return s.reviewer.Sandbox.Describe(ctx, s.Policies.Checkers[checker].Module)
}

// Judge says whether a row's printed result agrees with its computed one.
func (s *Session) Judge(row finding.Row) (finding.Printed, error) { return s.record.Judge(row) }

// revision is the later of the request and the newest source that changed a value or is under review.
func (s *Session) revision() chat.TS {
	newest := s.Request.Trigger
	note := func(ts chat.TS) {
		if ts.Micros() > newest.Micros() {
			newest = ts
		}
	}
	for _, doc := range s.Dossier.Documents {
		note(doc.TS)
	}
	if s.Graph != nil && s.Graph.LastChange() != nil {
		note(s.Graph.LastChange().TS)
	}
	return newest
}

// Log adds an event to those that Flush will write.
func (s *Session) Log(e evidence.Event) {
	if s.parent != nil {
		s.parent.Log(e)
		return
	}
	e.At, e.Thread = s.reviewer.Now(), s.Request.Thread
	s.events = append(s.events, e)
}

// Flush stores the session's runs and events, whatever became of its draft.
// Doing so once, at the end, costs a review one commit.
func (s *Session) Flush(ctx context.Context) error {
	for i, e := range s.events {
		if e.Kind != evidence.CheckRun {
			continue
		}
		digest, err := s.reviewer.Store.SaveRun(ctx, s.record.Runs[e.Run], s.Policies.Checkers[e.Checker].Module.Code)
		if err != nil {
			return err
		}
		s.events[i].SHA256 = digest
	}
	events := s.events
	s.events = nil
	return s.reviewer.Store.Append(ctx, events...)
}
