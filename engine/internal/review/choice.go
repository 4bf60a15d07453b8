package review

import (
	"context"

	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/policy"
)

// A Chooser is a planner that can also say what a figure in chat is about, where the rules are unsure.
type Chooser interface {
	// Choose returns the index of one of the meanings, or NoMeaning, or Undecided. The usage holds even if it fails.
	Choose(ctx context.Context, limits policy.Model, c Choice) (int, evidence.Usage, error)
}

// What a chooser returns in place of an index.
const (
	NoMeaning = -1
	Undecided = -2
)

// A Choice is a closed question about one figure. Its answer has no room for a number.
type Choice struct {
	Message string
	// Reply is the message that may have accepted the first, if that only proposed a change.
	Reply  string
	Figure string
	// Meanings holds what the figure would do to each quantity that it may be about.
	Meanings []string
}
