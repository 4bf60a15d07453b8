package review

import (
	"context"
	"fmt"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/dossier"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/graph"
	"github.com/threadrev/threadrev/engine/internal/workspace"
)

// ReadThread is the tool that a planner calls first. It gathers the thread and
// what its scope has said about its quantities, and builds their graph.
func (s *Session) ReadThread(ctx context.Context) (err error) {
	if s.Dossier != nil {
		return nil
	}
	if err := s.gather(ctx); err != nil {
		return err
	}
	for _, r := range s.Dossier.Reviews {
		s.reviewer.Sandbox.Preload(s.Policies.Checkers[r.Checker].Module)
	}
	for _, m := range s.Dossier.Messages {
		if m.Thread == s.Request.Thread && max(m.TS.Micros(), m.Edited.Micros()) > s.Logged.Micros() {
			s.logRead(m)
		}
	}
	if s.Dossier.Thread == s.Request.Thread {
		s.Logged = s.Dossier.Written()
	}
	for _, doc := range s.Dossier.Documents {
		s.logRead(doc)
	}
	// A neighbour's own inputs may come from others in turn.
	for found := true; found && err == nil; {
		if err = s.readCalculations(ctx); err == nil {
			err = s.bind(ctx)
		}
		if err == nil {
			found, err = s.Dossier.FindNeighbours(ctx, s.Graph.Labels)
		}
		if err == nil && !found {
			found, err = s.Dossier.FindReplies(ctx, s.Graph.Proposals())
		}
		if err == nil && !found {
			found, err = s.Dossier.FindConfirmed(ctx, s.Graph)
		}
	}
	return err
}

func (s *Session) gather(ctx context.Context) (err error) {
	s.Dossier, err = dossier.Gather(ctx, s.reviewer.Index, s.Policies, s.brief)
	return err
}

// bind builds the graph, once it has looked for changes to what the calculator has read.
func (s *Session) bind(ctx context.Context) error {
	for _, dimension := range s.dimensionsRead() {
		if err := s.Dossier.FindChanges(ctx, dimension); err != nil {
			return err
		}
	}
	s.Graph = graph.Build(s.Dossier.Evidence(s.readings))
	s.logSearches()
	return nil
}

// Adopt makes a figure that a planner has picked out an input like any other, which chat can change.
func (s *Session) Adopt(ctx context.Context, source string, f fact.Figure) (*graph.Quantity, error) {
	quotation := dossier.Quotation{Source: source, Span: f.Span, Value: f.Value, Unit: f.Unit}
	switch q := s.Graph.Stated(source, f.Span); {
	case q == nil:
	case q.Role != graph.Unused:
		return q, nil
	case s.Graph.At(source, f.Span) == nil:
		// A message has changed it. It is the figure in its own source that makes it an input.
		first := q.Heard[slices.IndexFunc(q.Heard, func(said graph.Statement) bool { return said.Source == q.Home })]
		quotation = dossier.Quotation{Source: q.Home.Key, Span: first.Span, Value: first.Value, Unit: first.Unit}
	}
	if err := s.Dossier.Quote(ctx, quotation); err != nil {
		return nil, err
	}
	err := s.bind(ctx)
	return s.Graph.Stated(source, f.Span), err
}

// SearchWorkspace is the tool that looks beyond the thread, as far as its
// audience may see.
func (s *Session) SearchWorkspace(ctx context.Context, q workspace.Query) (hits []*workspace.Source, truncated bool, err error) {
	if hits, truncated, err = s.Dossier.Find(ctx, q); err != nil {
		return nil, false, err
	}
	e := evidence.Event{Kind: evidence.WorkspaceSearch, Truncated: truncated}
	for _, hit := range hits {
		e.Hits = append(e.Hits, hit.Key)
	}
	s.Log(e)
	return hits, truncated, nil
}

// ReadEvidence is the tool that opens a source that ReadThread or SearchWorkspace has found.
func (s *Session) ReadEvidence(key string) (*workspace.Source, error) {
	source := s.Source(key)
	if source == nil {
		return nil, fmt.Errorf("%w: %q", finding.ErrUnknownSource, key)
	}
	s.logRead(source)
	return source, nil
}

func (s *Session) logRead(source *workspace.Source) {
	if s.read[source.Key] {
		return
	}
	s.read[source.Key] = true
	e := evidence.Event{Kind: evidence.MessageRead, Message: source.Message()}
	if source.IsDocument() {
		e.Kind, e.Document, e.SHA256 = evidence.DocumentRead, source.Name, source.SHA256
	}
	s.Log(e)
}

// logSearches makes one event of the searches that the dossier has added.
func (s *Session) logSearches() {
	e, seen := evidence.Event{Kind: evidence.WorkspaceSearch}, map[string]bool{}
	for _, search := range s.Dossier.Searches[s.searches:] {
		e.Terms, e.Truncated = append(e.Terms, search.Term), e.Truncated || search.Truncated
		for _, hit := range search.Hits {
			if !seen[hit] {
				seen[hit], e.Hits = true, append(e.Hits, hit)
			}
		}
	}
	if s.searches = len(s.Dossier.Searches); len(e.Terms) > 0 {
		s.Log(e)
	}
}
