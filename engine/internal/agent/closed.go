package agent

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/openai/openai-go/v3/packages/param"
	"github.com/openai/openai-go/v3/responses"

	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/policy"
)

// A closedQuestion is answered in one turn, by one call of a tool whose arguments are all chosen from lists.
type closedQuestion struct {
	instructions, tool, doc string
	parameters, data        object
}

func oneOf[T ~string](options []T) object {
	names := make([]string, len(options))
	for i, option := range options {
		names[i] = string(option)
	}
	return object{"type": "string", "enum": names}
}

// askOnce decodes the call's arguments into answer. Its error holds nothing that the model or its server wrote.
func (p *Planner) askOnce(ctx context.Context, limits policy.Model, q closedQuestion, answer any) (evidence.Usage, error) {
	limited, cancel := context.WithTimeout(ctx, limits.Time)
	defer cancel()
	began, e := time.Now(), &exchange{Planner: p, usage: evidence.Usage{Model: p.config.Model, Calls: []evidence.Call{}}}
	err := e.put(limited, limits, q, answer)
	if e.usage.Millis, e.usage.Failed = time.Since(began).Milliseconds(), err != nil; err == nil {
		return e.usage, nil
	}
	p.log.Warn("the model gave no answer", "tool", q.tool, "error", err)
	how, known := errors.AsType[failure](err)
	if limited.Err() != nil {
		how = ErrTimedOut
	} else if !known {
		how = failed
	}
	return e.usage, how
}

func (e *exchange) put(ctx context.Context, limits policy.Model, q closedQuestion, answer any) error {
	tool := responses.ToolParamOfFunction(q.tool, q.parameters, true)
	tool.OfFunction.Description = param.NewOpt(q.doc)
	e.begin(limits, q.instructions, []responses.ToolUnionParam{tool})
	e.tell(marked(q.data))
	reply, err := e.ask(ctx)
	if err != nil {
		return err
	}
	calls := slices.DeleteFunc(reply.Output, func(item responses.ResponseOutputItemUnion) bool { return item.Type != "function_call" })
	if len(calls) != 1 {
		return fmt.Errorf("%w: it made %d calls, not one", failed, len(calls))
	}
	call := calls[0].AsFunctionCall()
	// Not every server enforces a strict schema.
	valid := call.Name == q.tool && validate(q.parameters, []byte(call.Arguments)) == nil && json.Unmarshal([]byte(call.Arguments), answer) == nil
	if e.usage.Calls = append(e.usage.Calls, evidence.Call{Tool: q.tool, Refused: !valid}); !valid {
		return fmt.Errorf("%w: its answer is not one of those offered", failed)
	}
	return nil
}
