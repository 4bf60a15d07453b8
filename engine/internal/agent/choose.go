package agent

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/responses"

	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/policy"
	"github.com/threadrev/threadrev/engine/internal/review"
)

//go:embed choose.md
var choosing string

const chooseTool = "choose"

// Choose implements review.Chooser. It takes one turn, and its error holds nothing that the model or its server wrote.
func (p *Planner) Choose(ctx context.Context, limits policy.Model, c review.Choice) (int, evidence.Usage, error) {
	limited, cancel := context.WithTimeout(ctx, limits.Time)
	defer cancel()
	began, e := time.Now(), &exchange{Planner: p, usage: evidence.Usage{Model: p.config.Model, Calls: []evidence.Call{}}}
	chosen, err := e.choose(limited, limits, c)
	if e.usage.Millis, e.usage.Failed = time.Since(began).Milliseconds(), err != nil; err == nil {
		return chosen, e.usage, nil
	}
	p.log.Warn("the model made no choice", "error", err)
	how, known := errors.AsType[failure](err)
	if limited.Err() != nil {
		how = ErrTimedOut
	} else if !known {
		how = failed
	}
	return review.Undecided, e.usage, how
}

func (e *exchange) choose(ctx context.Context, limits policy.Model, c review.Choice) (int, error) {
	// Each answer's place in the list is what it stands for, counted from Undecided.
	answers, meanings := []string{"unsure", "none"}, object{}
	for i, meaning := range c.Meanings {
		letter := string(rune('a' + i))
		answers, meanings[letter] = append(answers, letter), meaning
	}
	parameters := fields(object{"meaning": object{"type": "string", "enum": answers}})
	tool := responses.ToolParamOfFunction(chooseTool, parameters, true)
	tool.OfFunction.Description = openai.String("Say what the figure means.")
	e.begin(limits, choosing, []responses.ToolUnionParam{tool})
	data := object{"message": c.Message, "figure": c.Figure, "meanings": meanings}
	if c.Reply != "" {
		data["reply_to_it"] = c.Reply
	}
	e.tell(marked(data))
	reply, err := e.ask(ctx)
	if err != nil {
		return 0, err
	}
	calls := slices.DeleteFunc(reply.Output, func(item responses.ResponseOutputItemUnion) bool { return item.Type != "function_call" })
	if len(calls) != 1 {
		return 0, fmt.Errorf("%w: it made %d calls, not one", failed, len(calls))
	}
	var args struct{ Meaning string }
	call := calls[0].AsFunctionCall()
	// Not every server enforces a strict schema.
	valid := call.Name == chooseTool && validate(parameters, []byte(call.Arguments)) == nil && json.Unmarshal([]byte(call.Arguments), &args) == nil
	if e.usage.Calls = append(e.usage.Calls, evidence.Call{Tool: chooseTool, Refused: !valid}); !valid {
		return 0, fmt.Errorf("%w: its answer is not one of those offered", failed)
	}
	return review.Undecided + slices.Index(answers, args.Meaning), nil
}
