package watching

import (
	"context"
	"reflect"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/graph"
	"github.com/threadrev/threadrev/engine/internal/thread"
	"github.com/threadrev/threadrev/engine/internal/workspace"
)

// mostQueries is how many open queries a finding lists. An older one comes back when a newer one is closed.
const mostQueries = 20

// NoteQueries gives a finding that is about to be saved the open queries of its graph, and has the
// authors of the new ones asked. It reports whether they differ from those that the finding had.
func (w *Watcher) NoteQueries(ctx context.Context, f *finding.Finding) (changed bool, _ error) {
	open := w.queries(f)
	seen := map[string]bool{}
	for _, q := range open {
		if f.Query(q.ID()) != nil || seen[q.By.Key] {
			continue
		}
		seen[q.By.Key] = true
		if err := w.Queue.Add(ctx, thread.AskJob{Card: f.Card.Thread, Thread: q.By.Thread, TS: q.By.TS}); err != nil {
			return false, err
		}
	}
	changed, f.Queries = !reflect.DeepEqual(open, f.Queries), open
	return changed, nil
}

// queries returns those about messages that are newer than the card, the newest message first.
func (w *Watcher) queries(f *finding.Finding) (open []finding.Query) {
	all := slices.DeleteFunc(f.Graph.Queries(), func(q graph.Query) bool { return q.By.TS.Micros() <= f.Began().Micros() })
	slices.SortStableFunc(all, func(a, b graph.Query) int { return graph.Compare(b.By, a.By) })
	for _, q := range all[:min(len(all), mostQueries)] {
		query := finding.Query{
			Figure: graph.Confirmation{Message: q.Source.Key, Version: q.Source.Version(), At: q.Span},
			By:     q.By.Source, Link: w.Threads.Surfaces.For(q.By.Channel.ID).Link(q.By.Thread, q.By.TS), Rule: q.Rule, Evidence: f.Graph.EvidenceFor(q.Statement),
		}
		// A stored graph keeps no evidence, so the finding's first account stands.
		if known := f.Query(query.ID()); known != nil {
			query.By, query.Evidence = known.By, known.Evidence
		}
		for _, of := range q.Candidates() {
			query.Candidates = append(query.Candidates, w.candidate(q, of))
		}
		if !slices.ContainsFunc(open, func(newer finding.Query) bool { return newer.ID() == query.ID() }) {
			open = append(open, query)
		}
	}
	return open
}

func (w *Watcher) candidate(q graph.Query, of *graph.Quantity) finding.Candidate {
	figure := q.String()
	// A number with no unit has been given that of the likeliest quantity, which need not be this one's.
	if of != q.Of && of.Unit != q.Of.Unit && (q.Span.End-q.Span.Start <= len(q.Number) || of.Unit.Dimension != q.Of.Unit.Dimension) {
		figure = q.Number
	}
	c := finding.Candidate{
		Quantity: of.ID, Label: w.Policies.Mask(of.Label), Change: changeTo(q.Fact, figure),
		Held: strings.Join(of.Held().Texts(), " or "), Local: of.Traits.Reach == fact.InThread,
	}
	if of.Home != nil {
		c.Document = w.Policies.Mask(of.Home.Name)
	}
	return c
}

// changeTo says what a figure would do to a quantity.
func changeTo(f fact.Fact, figure string) string {
	if f.Times != nil {
		figure = f.Times.String() + " × " + figure
	}
	switch {
	case f.Change == fact.Withdraws:
		return "is no longer " + figure
	case f.Shift == fact.Scaled:
		return "is multiplied by " + figure
	case f.Shift == fact.More || f.Shift == fact.Understated:
		return "goes up by " + figure
	case f.Shift != "":
		return "goes down by " + figure
	case f.Remainder:
		return "is now all but " + figure
	}
	return "is now " + figure
}

// HeardLive reports whether a message reached Rev as it was said, and not from an import or a channel's history.
func (w *Watcher) HeardLive(ctx context.Context, m *workspace.Entry) (bool, error) {
	changes, err := w.Store.Changes(ctx, w.keys(m.Channel, []string{workspace.ThreadTerm(m.Thread())}), 0)
	return slices.ContainsFunc(changes, func(c Change) bool { return c.Message.Key == m.Key() && !c.Historic }), err
}

// UpdateWatchersOf has every finding that watches for a message hear it. It must not be called in a transaction.
func (w *Watcher) UpdateWatchersOf(ctx context.Context, m *workspace.Entry) error {
	j := changeJob{Change: changeOf(workspace.Revision{After: *m}), Terms: append(slices.Clip(m.Terms), workspace.ThreadTerm(m.Thread()))}
	ids, err := w.watchers(ctx, j, nil)
	if err != nil {
		return err
	}
	return w.Update(ctx, ids...)
}
