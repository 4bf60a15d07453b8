package review

import (
	"context"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/engine/internal/graph"
	"github.com/threadrev/threadrev/engine/internal/workspace"
	"github.com/threadrev/threadrev/sdk"
)

// The recalculator is the checker that works out a workbook's formulas. It speaks sdk.Recalculation.
// A workbook has two readings: its own, and the calculator's of whatever the cells print.

func (r *Reviewer) recalculates(doc *document.Document) bool {
	return doc.Workbook != nil && r.Policies.Recalculator != ""
}

// readWorkbook adds the reading of a source's formulas, if it has any, to that of its text.
func (s *Session) readWorkbook(ctx context.Context, source *workspace.Source, m memory) error {
	if !s.reviewer.recalculates(source.Text) {
		return nil
	}
	r, err := m.recall(ctx, source, asWorkbook)
	if err == nil && r == nil {
		r, err = s.recalculate(ctx, source)
	}
	texts := s.readings[source.Key]
	switch {
	case err != nil:
		return err
	case r == nil && texts != nil:
		// The calculator has left the formulas to a checker that has failed.
		s.readings[source.Key] = nil
		return s.readTogether(ctx, []*workspace.Source{source}, func(*workspace.Source) string { return asText })
	case r == nil:
		return nil
	case texts != nil:
		shareUnits(r.Reading, texts[0].Reading)
	}
	s.readings[source.Key] = append(texts, *r)
	return nil
}

func readRequest(workbook any) map[string]any {
	return map[string]any{"workbook": workbook, "read": true}
}

// recalculate returns nil if the checker fails.
func (s *Session) recalculate(ctx context.Context, source *workspace.Source) (*graph.Reading, error) {
	run, outputs, err := s.calculate(ctx, s.Policies.Recalculator, readRequest(whole(source, asWorkbook)))
	switch {
	case err != nil:
		return nil, err
	case run.Error != nil:
		s.Unread = append(s.Unread, Unread{source, run})
		return nil, nil
	case len(outputs.Readings) != 1 || outputs.Readings[0].Formulas == nil || !fits(&outputs.Readings[0], source.Text):
		return nil, notACalculator(run)
	}
	return &graph.Reading{Source: source.Key, Version: source.Version(), Run: run.RunID, OfWorkbook: true, Reading: &outputs.Readings[0]}, nil
}

// Refresh returns the results that one of the thread's workbooks must store to be current. It has none if the checker fails.
func (s *Session) Refresh(ctx context.Context, sha256 string) ([]sdk.Result, error) {
	if err := s.gather(ctx); err != nil {
		return nil, err
	}
	i := slices.IndexFunc(s.Dossier.Documents, func(doc *workspace.Source) bool { return doc.SHA256 == sha256 && s.reviewer.recalculates(doc.Text) })
	if i < 0 {
		return nil, nil
	}
	_, outputs, err := s.calculate(ctx, s.Policies.Recalculator, map[string]any{"workbook": whole(s.Dossier.Documents[i], asWorkbook), "refresh": true})
	return outputs.Results, err
}

// shareUnits gives a figure that both readings have one unit, without which it would be two quantities.
// The workbook's stands, unless it has found none and the text's reading has worked with its own.
func shareUnits(cells, text *sdk.Reading) {
	stated, used := map[sdk.Place]*sdk.Statement{}, map[int]bool{}
	for _, q := range cells.Quantities {
		for i := range q.Statements {
			stated[q.Statements[i].At] = &q.Statements[i]
		}
	}
	for _, l := range text.Limits {
		used[l.Of], used[l.Bound] = true, true
	}
	for _, d := range text.Derivations {
		used[d.Of] = true
		for _, operand := range d.Operands {
			used[operand.Quantity] = true
		}
	}
	for i, q := range text.Quantities {
		for j := range q.Statements {
			switch own, cell := &q.Statements[j], stated[q.Statements[j].At]; {
			case cell == nil || !fact.Same(cell.Value, own.Value):
			case cell.Unit == "" && (used[i] || len(q.Statements) > 1):
				cell.Unit = own.Unit
			default:
				own.Unit = cell.Unit
			}
		}
	}
}
