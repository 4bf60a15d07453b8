package agent

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/review"
	"github.com/threadrev/threadrev/engine/internal/workspace"
)

// A view is what the model has been shown in one review. The model knows things only by
// short names such as S1 and F3, so it cannot refer to anything else.
type view struct {
	*review.Session

	// found is the rules' draft, and ruled the finding that it would make.
	found *finding.Draft
	ruled *finding.Finding

	checkers map[string]checker
	sources  []*workspace.Source
	aliases  map[string]string // by key
	facts    []evidence.Reference
	// made holds the model's own runs, by id.
	made map[string]*trial
	// edits are the rows that it has proposed to correct.
	edits     []finding.Row
	proposals []string // their ids

	result *finding.Draft
}

func newView(s *review.Session, found *finding.Draft) *view {
	return &view{Session: s, found: found, checkers: map[string]checker{}, aliases: map[string]string{}, made: map[string]*trial{}}
}

// A refusal tells the model what to mend. Any other error ends the review.
type refusal struct{ error }

func (r refusal) Unwrap() error { return r.error }

func refuse(format string, args ...any) error { return refusal{fmt.Errorf(format, args...)} }

func (v *view) alias(s *workspace.Source) string {
	if v.aliases[s.Key] == "" {
		v.sources = append(v.sources, s)
		v.aliases[s.Key] = "S" + strconv.Itoa(len(v.sources))
	}
	return v.aliases[s.Key]
}

func (v *view) runOf(r evidence.Reference) *evidence.Run {
	return v.Runs()[v.runIndex(r.Run)]
}

func (v *view) runIndex(id string) int {
	return slices.IndexFunc(v.Runs(), func(run *evidence.Run) bool { return run.RunID == id })
}

func (v *view) nameOutput(r evidence.Reference) string {
	return "R" + strconv.Itoa(v.runIndex(r.Run)+1) + r.Path
}

// numbered returns the item that a name such as S3 gives the number of.
func numbered[T any](items []T, number string) (item T, ok bool) {
	n, err := strconv.Atoi(number)
	if err != nil || n < 1 || n > len(items) {
		return item, false
	}
	return items[n-1], true
}
