package review

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/document"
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
	if s.Policies.Calculator == "" {
		return nil
	}
	earlier, outputs := map[string]graph.Reading{}, map[string][]sdk.Reading{}
	for _, r := range s.Earlier {
		earlier[r.Source] = r
	}
	var unread []*workspace.Source
	subjects := s.Dossier.Subjects()
	for i, source := range append(subjects, s.Dossier.Neighbours()...) {
		r, known := earlier[source.Key]
		if _, done := s.readings[source.Key]; done {
			continue
		}
		if _, recalled := outputs[r.Run]; known && r.Version == source.Version() && !recalled {
			var err error
			if outputs[r.Run], err = s.recall(ctx, r.Run); err != nil {
				return err
			}
		}
		switch readings := outputs[r.Run]; {
		case source.Problem != "":
		case r.Version == source.Version() && r.Index < len(readings) && fits(&readings[r.Index], source.Text):
			r.Reading = &readings[r.Index]
			s.readings[source.Key] = r
		case i < len(subjects):
			unread = append(unread, source)
		default:
			// A run of its own keeps a neighbour off the card, unless something is taken from it.
			if err := s.readTogether(ctx, []*workspace.Source{source}); err != nil {
				return err
			}
		}
	}
	return s.readTogether(ctx, unread)
}

// recall returns the readings in a stored run, or none if they cannot stand for new ones.
func (s *Session) recall(ctx context.Context, id string) ([]sdk.Reading, error) {
	run, err := s.reviewer.Store.Run(ctx, id)
	calculator := s.Policies.Checkers[s.Policies.Calculator]
	if run == nil || run.Erased || run.Module != calculator.Module.SHA256 || run.Limits != calculator.Limits {
		return nil, err
	}
	// To cite it would be to cite a version that no longer holds.
	subjects := map[string]bool{}
	for _, source := range append(s.Dossier.Subjects(), s.Dossier.Neighbours()...) {
		subjects[source.Key] = true
	}
	for _, origin := range run.Origins {
		if origin.To == evidence.Whole && !subjects[origin.Source] {
			return nil, nil
		}
	}
	var outputs sdk.Calculated
	s.record.Runs[id], err = run, json.Unmarshal(run.Outputs, &outputs)
	return outputs.Readings, err
}

// readTogether reads sources in one run. If that fails it divides them, so that
// a document which is too much for the calculator costs only itself.
func (s *Session) readTogether(ctx context.Context, sources []*workspace.Source) error {
	if len(sources) == 0 {
		return nil
	}
	var documents []any
	for _, source := range sources {
		documents = append(documents, source.Cite(evidence.Whole, document.Span{}))
	}
	run, outputs, err := s.calculate(ctx, map[string]any{"read": documents, "max_depth": evidence.Reference{To: evidence.Limit, Path: "nesting"}})
	switch {
	case err != nil:
		return err
	case run.Error != nil && len(sources) == 1:
		s.Unread, s.readings[sources[0].Key] = append(s.Unread, Unread{sources[0], run}), graph.Reading{}
		return nil
	case run.Error != nil:
		light, heavy := byWeight(sources)
		if err := s.readTogether(ctx, light); err != nil {
			return err
		}
		return s.readTogether(ctx, heavy)
	}
	for i, source := range sources {
		if i >= len(outputs.Readings) || !fits(&outputs.Readings[i], source.Text) {
			return notACalculator(run)
		}
		s.readings[source.Key] = graph.Reading{Source: source.Key, Version: source.Version(), Run: run.RunID, Index: i, Reading: &outputs.Readings[i]}
	}
	return nil
}

// Evaluate is the tool that has the calculator work out programs of its own readings with other values.
// The programs and the values are references, so nothing can be slipped in between.
func (s *Session) Evaluate(ctx context.Context, programs []evidence.Reference, cases []map[int]evidence.Reference) (*evidence.Run, [][]sdk.Outcome, error) {
	var listed, given []any
	for _, program := range programs {
		listed = append(listed, program)
	}
	for _, c := range cases {
		values := []any{}
		for _, quantity := range slices.Sorted(maps.Keys(c)) {
			values = append(values, map[string]any{"quantity": index(quantity), "value": c[quantity]})
		}
		given = append(given, map[string]any{"values": values})
	}
	run, outputs, err := s.calculate(ctx, map[string]any{"evaluate": []any{map[string]any{"programs": listed, "cases": given}}})
	if err != nil || run.Error != nil {
		return run, nil, err
	}
	if len(outputs.Evaluated) != 1 || len(outputs.Evaluated[0].Cases) != len(cases) ||
		slices.ContainsFunc(outputs.Evaluated[0].Cases, func(outcomes []sdk.Outcome) bool { return len(outcomes) != len(programs) }) {
		return nil, nil, notACalculator(run)
	}
	return run, outputs.Evaluated[0].Cases, nil
}

// An index is a number that is no value, and so needs no source.
type index int

func (s *Session) calculate(ctx context.Context, inputs map[string]any) (run *evidence.Run, outputs sdk.Calculated, err error) {
	if run, err = s.Probe(ctx, s.Policies.Calculator, inputs); err == nil && run.Error == nil && json.Unmarshal(run.Outputs, &outputs) != nil {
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
		r := s.readings[source.Key]
		for i := 0; r.Reading != nil && i < len(r.Quantities); i++ {
			if statements := r.Quantities[i].Statements; len(statements) > 0 && !seen[statements[0].Unit] {
				unit, _ := units.Parse(statements[0].Unit) // one that only counts things has no dimension
				seen[statements[0].Unit], dimensions = true, append(dimensions, unit.Dimension)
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
