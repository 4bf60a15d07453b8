package review

import (
	"context"
	"fmt"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/dossier"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/finding"
)

// These tools are for answering a question, which makes no card.

// Fork opens a session on other evidence, such as an earlier version. Its sources and runs can be cited by s.
func (s *Session) Fork(adjust func(*dossier.Brief)) *Session {
	brief := s.brief
	adjust(&brief)
	fork := s.reviewer.Open(s.Request, brief)
	fork.parent, fork.record.Runs, fork.read, fork.Logged, fork.Earlier = s, s.record.Runs, s.read, s.Logged, s.Earlier
	s.forks = append(s.forks, fork)
	return fork
}

// Scratch forgets the runs that a search makes, so that they are neither stored nor citable.
func (s *Session) Scratch(search func() error) error {
	runs, events := len(s.runs), len(s.events)
	err := search()
	for _, run := range s.runs[runs:] {
		delete(s.record.Runs, run.RunID)
		delete(s.probes, run)
	}
	kept := slices.DeleteFunc(s.events[events:], func(e evidence.Event) bool { return e.Kind == evidence.CheckRun })
	s.runs, s.events = s.runs[:runs], s.events[:events+len(kept)]
	return err
}

// VetAnswer holds an answer to the guard's rules for numbers, and fills it in.
func (s *Session) VetAnswer(ctx context.Context, draft *finding.Draft) (*finding.Answer, error) {
	if err := s.vetNumbers(ctx, draft); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrRefused, err)
	}
	a, err := finding.RenderAnswer(draft, &s.record, s.Request.Thread)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrRefused, err)
	}
	return a, nil
}
