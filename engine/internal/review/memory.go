package review

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/graph"
	"github.com/threadrev/threadrev/engine/internal/workspace"
	"github.com/threadrev/threadrev/sdk"
)

// A memory finds the readings of the thread's last graph that need not be made again.
type memory struct {
	*Session

	earlier map[readingOf]graph.Reading
	// outputs holds the readings in each run that has been looked at, and none if they cannot stand for new ones.
	outputs map[string][]sdk.Reading
}

type readingOf struct {
	source   string
	workbook bool
}

func (s *Session) newMemory() memory {
	m := memory{s, map[readingOf]graph.Reading{}, map[string][]sdk.Reading{}}
	for _, r := range s.Earlier {
		m.earlier[readingOf{r.Source, r.OfWorkbook}] = r
	}
	return m
}

// recall returns the reading that was made of a source in some form, or nil.
func (m memory) recall(ctx context.Context, source *workspace.Source, form string) (*graph.Reading, error) {
	r, known := m.earlier[readingOf{source.Key, form == asWorkbook}]
	if !known || r.Version != source.Version() {
		return nil, nil
	}
	if _, loaded := m.outputs[r.Run]; !loaded {
		if err := m.load(ctx, r); err != nil {
			return nil, err
		}
	}
	readings := m.outputs[r.Run]
	if r.Index >= len(readings) || !fits(&readings[r.Index], source.Text) {
		return nil, nil
	}
	// A reading that left the formulas to the recalculator cannot replace one that includes them, nor the other way round.
	if given := m.record.Runs[r.Run].Origins[fmt.Sprint("/read/", r.Index)]; !r.OfWorkbook && (given.Path == asText) != (form == asText) {
		return nil, nil
	}
	r.Reading = &readings[r.Index]
	return &r, nil
}

func (m memory) load(ctx context.Context, r graph.Reading) error {
	checker := m.Policies.Checkers[m.Policies.Calculator]
	if m.outputs[r.Run] = nil; r.OfWorkbook {
		checker = m.Policies.Checkers[m.Policies.Recalculator]
	}
	run, err := m.reviewer.Store.Run(ctx, r.Run)
	if run == nil || run.Erased || run.Module != checker.Module.SHA256 || run.Limits != checker.Limits {
		return err
	}
	// A run that also read a version which no longer holds must not be cited.
	subjects := map[string]bool{}
	for _, source := range append(m.Dossier.Subjects(), m.Dossier.Neighbours()...) {
		subjects[source.Key] = true
	}
	for _, origin := range run.Origins {
		if origin.To == evidence.Whole && !subjects[origin.Source] {
			return nil
		}
	}
	var outputs sdk.Calculated
	err = json.Unmarshal(run.Outputs, &outputs)
	m.record.Runs[r.Run], m.outputs[r.Run] = run, outputs.Readings
	return err
}
