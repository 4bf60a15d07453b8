package agent

import (
	"context"
	_ "embed"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/policy"
	"github.com/threadrev/threadrev/engine/internal/review"
)

//go:embed choose.md
var choosing string

// Choose implements review.Chooser.
func (p *Planner) Choose(ctx context.Context, limits policy.Model, c review.Choice) (int, evidence.Usage, error) {
	// The answers are in the order of their results: Undecided, NoMeaning, and then 0, 1 and so on.
	answers, meanings := []string{"unsure", "none"}, object{}
	for i, meaning := range c.Meanings {
		letter := string(rune('a' + i))
		answers, meanings[letter] = append(answers, letter), meaning
	}
	data := object{"message": c.Message, "figure": c.Figure, "meanings": meanings}
	if c.Reply != "" {
		data["reply_to_it"] = c.Reply
	}
	var said struct{ Meaning string }
	usage, err := p.askOnce(ctx, limits, closedQuestion{choosing, "choose", "Say what the figure means.", fields(object{"meaning": oneOf(answers)}), data}, &said)
	if err != nil {
		return review.Undecided, usage, err
	}
	return review.Undecided + slices.Index(answers, said.Meaning), usage, nil
}
