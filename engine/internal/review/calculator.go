package review

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/graph"
	"github.com/threadrev/threadrev/engine/internal/workspace"
	"github.com/threadrev/threadrev/sdk"
	"github.com/threadrev/threadrev/sdk/units"
)

// The calculator is the checker that reads printed arithmetic. It speaks sdk.Calculation.

// Unread is a source whose arithmetic the calculator could not read.
type Unread struct {
	Source *workspace.Source
	Run    *evidence.Run
}

// readCalculations has each subject and neighbour read, unless an earlier run of the same checker has read that version.
func (s *Session) readCalculations(ctx context.Context) error {
	var fresh, unread []*workspace.Source
	subjects, memory := s.Dossier.Subjects(), s.newMemory()
	for i, source := range append(subjects, s.Dossier.Neighbours()...) {
		if _, done := s.readings[source.Key]; done || source.Problem != "" {
			continue
		}
		if s.readings[source.Key], fresh = nil, append(fresh, source); s.Policies.Calculator == "" {
			continue
		}
		switch r, err := memory.recall(ctx, source, s.formOf(source)); {
		case err != nil:
			return err
		case r != nil:
			s.readings[source.Key] = []graph.Reading{*r}
		case i < len(subjects):
			unread = append(unread, source)
		default:
			// A run of its own keeps a neighbour off the card, unless something is taken from it.
			if err := s.readTogether(ctx, []*workspace.Source{source}, s.formOf); err != nil {
				return err
			}
		}
	}
	err := s.readTogether(ctx, unread, s.formOf)
	for i := 0; i < len(fresh) && err == nil; i++ {
		err = s.readWorkbook(ctx, fresh[i], memory)
	}
	return err
}

// formOf returns the form in which the calculator is first given a source.
func (s *Session) formOf(source *workspace.Source) string {
	if s.reviewer.recalculates(source.Text) {
		return asSample
	}
	return asText
}

// readTogether reads sources in one run. If that fails it divides them, so that
// a document which is too much for the calculator costs only itself.
func (s *Session) readTogether(ctx context.Context, sources []*workspace.Source, formOf func(*workspace.Source) string) error {
	if len(sources) == 0 {
		return nil
	}
	var documents []any
	for _, source := range sources {
		documents = append(documents, whole(source, formOf(source)))
	}
	run, outputs, err := s.calculate(ctx, s.Policies.Calculator, map[string]any{"read": documents, "max_depth": evidence.Reference{To: evidence.Limit, Path: "nesting"}})
	switch {
	case err != nil:
		return err
	case run.Error != nil && len(sources) == 1:
		s.Unread = append(s.Unread, Unread{sources[0], run})
		return nil
	case run.Error != nil:
		light, heavy := byWeight(sources)
		if err := s.readTogether(ctx, light, formOf); err != nil {
			return err
		}
		return s.readTogether(ctx, heavy, formOf)
	}
	for i, source := range sources {
		if i >= len(outputs.Readings) || !fits(&outputs.Readings[i], source.Text) {
			return notACalculator(run)
		}
		if formOf(source) != asSample || !needsEveryRow(&outputs.Readings[i], source.Text.Blocks) {
			s.readings[source.Key] = []graph.Reading{{Source: source.Key, Version: source.Version(), Run: run.RunID, Index: i, Reading: &outputs.Readings[i]}}
		} else if err := s.readTogether(ctx, sources[i:i+1], func(*workspace.Source) string { return asRecalculated }); err != nil {
			return err
		}
	}
	return nil
}

// A Batch is some programs of a reading, with the cases to work them out in. Both are references, so nothing can be slipped in between.
type Batch struct {
	Programs []evidence.Reference
	Cases    []map[int]evidence.Reference
}

func (b Batch) request() map[string]any {
	var listed, given []any
	for _, program := range b.Programs {
		listed = append(listed, program)
	}
	for _, c := range b.Cases {
		values := []any{}
		for _, quantity := range slices.Sorted(maps.Keys(c)) {
			values = append(values, map[string]any{"quantity": index(quantity), "value": c[quantity]})
		}
		given = append(given, map[string]any{"values": values})
	}
	return map[string]any{"programs": listed, "cases": given}
}

func (b Batch) isAnsweredBy(e sdk.Evaluated) bool {
	return len(e.Cases) == len(b.Cases) && !slices.ContainsFunc(e.Cases, func(outcomes []sdk.Outcome) bool { return len(outcomes) != len(b.Programs) })
}

// Evaluate is the tool that has a checker work out programs of one of its readings with other values, in one run.
func (s *Session) Evaluate(ctx context.Context, r graph.Reading, batches ...Batch) (*evidence.Run, []sdk.Evaluated, error) {
	var requests []any
	for _, b := range batches {
		requests = append(requests, b.request())
	}
	checker, inputs := s.Policies.Calculator, map[string]any{"evaluate": requests}
	if r.OfWorkbook {
		checker, inputs["workbook"] = s.Policies.Recalculator, whole(s.Source(r.Source), asWorkbook)
	}
	run, outputs, err := s.calculate(ctx, checker, inputs)
	if err != nil || run.Error != nil {
		return run, nil, err
	}
	if !slices.EqualFunc(batches, outputs.Evaluated, Batch.isAnsweredBy) {
		return nil, nil, notACalculator(run)
	}
	return run, outputs.Evaluated, nil
}

// An index is a number that is no value, and so needs no source.
type index int

func (s *Session) calculate(ctx context.Context, checker string, inputs map[string]any) (run *evidence.Run, outputs sdk.Recalculated, err error) {
	if run, err = s.Probe(ctx, checker, inputs); err == nil && run.Error == nil && json.Unmarshal(run.Outputs, &outputs) != nil {
		err = notACalculator(run)
	}
	return run, outputs, err
}

func notACalculator(run *evidence.Run) error {
	return fmt.Errorf("%w: the outputs of checker %s are not those of a calculator", ErrPolicy, run.Checker)
}

// dimensionsRead returns those of the quantities that the calculator has found, in the order of the subjects.
func (s *Session) dimensionsRead() (dimensions []units.Dimension) {
	// A change may leave out its unit.
	seen, dimensions := map[string]bool{"": true}, []units.Dimension{{}}
	for _, source := range append(s.Dossier.Subjects(), s.Dossier.Neighbours()...) {
		for _, r := range s.readings[source.Key] {
			for _, q := range r.Quantities {
				if len(q.Statements) > 0 && !seen[q.Statements[0].Unit] {
					unit, _ := units.Parse(q.Statements[0].Unit) // one that only counts things has no dimension
					seen[q.Statements[0].Unit], dimensions = true, append(dimensions, unit.Dimension)
				}
			}
		}
	}
	return dimensions
}

// byWeight divides sources into the fewest that make half of their text, and the rest.
func byWeight(sources []*workspace.Source) (light, heavy []*workspace.Source) {
	weights, left := map[*workspace.Source]int{}, 0
	for _, s := range sources {
		for _, block := range s.Text.Blocks {
			weights[s] += len(block.Text)
		}
		left += weights[s]
	}
	isHeavy, half := map[*workspace.Source]bool{}, left/2
	heaviest := slices.SortedStableFunc(slices.Values(sources), func(a, b *workspace.Source) int { return weights[b] - weights[a] })
	for i := 0; i == 0 || left > half && i < len(sources)-1; i++ {
		isHeavy[heaviest[i]], left = true, left-weights[heaviest[i]]
	}
	for _, s := range sources {
		if isHeavy[s] {
			heavy = append(heavy, s)
		} else {
			light = append(light, s)
		}
	}
	return light, heavy
}
