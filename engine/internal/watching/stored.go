package watching

import (
	"context"
	"encoding/json"

	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/graph"
)

// Pack encodes a finding's graph for SaveGraph. It is apart so that it can be done outside the write lock.
func (w *Watcher) Pack(f *finding.Finding) (StoredGraph, error) {
	body, err := json.Marshal(f.Graph)
	return StoredGraph{Heard: f.Heard, Build: w.Build, Body: string(body)}, err
}

// SaveGraph stores the graph of a finding that has been saved.
func (w *Watcher) SaveGraph(ctx context.Context, id string, g StoredGraph) error {
	g.Version = evidence.NewID("G")
	return w.Store.SaveGraph(ctx, id, g)
}

func (w *Watcher) isCurrent(g StoredGraph) bool { return g.Body != "" && g.Build == w.Build }

// load gives a finding its stored graph, if it has one that can be used.
func (w *Watcher) load(ctx context.Context, f *finding.Finding) error {
	stored, err := w.Store.Graph(ctx, f.Card.ID)
	f.Graph, f.Heard = w.unpack(stored), stored.Heard
	return err
}

// unpack returns nil for a graph that is from another build, or is damaged. Its sources can make it again.
func (w *Watcher) unpack(stored StoredGraph) *graph.Graph {
	if !w.isCurrent(stored) {
		return nil
	}
	g, _ := graph.Load([]byte(stored.Body), w.Policies.Reader)
	return g
}
