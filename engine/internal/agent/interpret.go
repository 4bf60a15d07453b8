package agent

import (
	"context"
	_ "embed"
	"fmt"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/answer"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/policy"
	"github.com/threadrev/threadrev/engine/internal/question"
)

//go:embed interpret.md
var interpreting string

// An interpretation is a gloss as the model gives it, with things and figures by the names that it was shown.
type interpretation struct {
	Operation, Subject, Direction string
	Focus                         []string
	Figures                       []struct{ Figure, Of, As string }
	Continues                     bool
}

// Interpret implements answer.Interpreter.
func (p *Planner) Interpret(ctx context.Context, limits policy.Model, puzzle answer.Puzzle) (question.Gloss, evidence.Usage, error) {
	// After "none", Q1 is the first entry and F1 the first figure.
	things, figures, shownThings, shownFigures := []string{"none"}, []string{"none"}, []object{}, object{}
	for i, e := range puzzle.Entries {
		things = append(things, fmt.Sprint("Q", i+1))
		shownThings = append(shownThings, object{"ref": things[i+1], "name": e.Name, "role": e.Role, "value": e.Value})
	}
	for i, f := range puzzle.Figures {
		if figures = append(figures, fmt.Sprint("F", i+1)); f != "" {
			shownFigures[figures[i+1]] = f
		}
	}
	// A sum would need a formula of the model's own, which only a review's guard can vet.
	operations := append(slices.DeleteFunc(slices.Clone(question.Kinds), func(k question.Kind) bool { return k == question.Calculate }), "none")
	var said interpretation
	usage, err := p.askOnce(ctx, limits, closedQuestion{
		instructions: interpreting, tool: "interpret", doc: "Say what the message asks for.",
		data: object{"message": puzzle.Message, "figures": shownFigures, "things": shownThings},
		parameters: fields(object{
			"operation": oneOf(operations), "subject": oneOf(things), "focus": object{"type": "array", "items": oneOf(things)},
			"figures":   list(object{"figure": oneOf(figures), "of": oneOf(things), "as": oneOf(question.Purposes)}),
			"direction": oneOf([]string{"smallest", "either", "largest"}),
			"continues": object{"type": "boolean", "description": "Whether it adds to an earlier what-if, as in “and also with…”."},
		}),
	}, &said)
	if err != nil || said.Operation == "none" {
		return question.Gloss{}, usage, err
	}
	id := func(thing string) string {
		if i := slices.Index(things, thing); i > 0 {
			return puzzle.Entries[i-1].ID
		}
		return ""
	}
	gloss := question.Gloss{Version: puzzle.Version, Kind: question.Kind(said.Operation), Subject: id(said.Subject), BuildsOn: said.Continues}
	gloss.Direction = map[string]int{"smallest": -1, "largest": 1}[said.Direction]
	for _, thing := range slices.DeleteFunc(said.Focus, func(thing string) bool { return thing == "none" }) {
		gloss.Focus = append(gloss.Focus, id(thing))
	}
	for _, f := range said.Figures {
		gloss.Uses = append(gloss.Uses, question.Use{Figure: slices.Index(figures, f.Figure) - 1, Of: id(f.Of), As: question.Purpose(f.As)})
	}
	return gloss, usage, nil
}
