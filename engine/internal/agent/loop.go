package agent

import (
	"context"
	"encoding/json"
	"errors"
	"strings"

	"github.com/openai/openai-go/v3/responses"

	"github.com/threadrev/threadrev/engine/internal/evidence"
)

// noFinding is the reply of a model that has nothing to add.
const noFinding = "NO_FINDING"

// A consultation is one review's conversation with the model.
type consultation struct {
	exchange
	*view

	steps  int
	ending string
}

func (c *consultation) run(ctx context.Context) error {
	instructions, err := c.instructions(ctx)
	if err != nil {
		return err
	}
	if c.ruled, err = c.Vet(ctx, c.found); err != nil {
		return err
	}
	c.begin(c.Policies.Model, instructions, toolParams(c.checkerNames()))
	c.tell(c.briefing())
	for c.result == nil {
		if c.steps >= c.Policies.Model.Steps {
			return exhausted
		}
		reply, err := c.ask(ctx)
		if err == nil {
			err = c.act(ctx, reply)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// act replays a reply into the history, whole and in order, and answers it.
func (c *consultation) act(ctx context.Context, reply *responses.Response) error {
	var calls []responses.ResponseFunctionToolCall
	var text string
	for i, item := range reply.Output {
		switch item.Type {
		case "reasoning":
			// With nothing stored, the API refuses one that lacks its content or what follows it.
			if r := item.AsReasoning(); i+1 < len(reply.Output) && (r.EncryptedContent != "" || len(r.Content) > 0) {
				c.add(responses.ResponseInputItemUnionParam{OfReasoning: new(r.ToParam())})
			}
		case "function_call":
			calls = append(calls, item.AsFunctionCall())
			c.add(responses.ResponseInputItemUnionParam{OfFunctionCall: new(item.AsFunctionCall().ToParam())})
		case "message":
			c.add(responses.ResponseInputItemUnionParam{OfOutputMessage: new(item.AsMessage().ToParam())})
			for _, part := range item.Content {
				if text = part.Text; part.Type == "refusal" {
					return refused
				}
			}
		}
	}
	if len(calls) == 0 {
		return c.conclude(ctx, text)
	}
	for _, call := range calls {
		if err := c.answer(ctx, call); err != nil || c.result != nil {
			return err
		}
	}
	return nil
}

// conclude handles a reply that calls no tool. Its text is never shown.
func (c *consultation) conclude(ctx context.Context, text string) error {
	c.steps++
	if strings.Trim(text, " \n.`*") != noFinding {
		c.tell("Nobody sees that text. Call publish_result, or reply " + noFinding + ".")
		return nil
	}
	if _, err := c.publish(ctx, publishArgs{}); errors.As(err, new(refusal)) {
		c.tell(marked(map[string]string{"refused": err.Error()}))
	} else if c.ending = noFinding; err != nil {
		return err
	}
	return nil
}

func (c *consultation) answer(ctx context.Context, call responses.ResponseFunctionToolCall) error {
	if c.steps++; c.steps > c.Policies.Model.Steps {
		return exhausted
	}
	name, output, err := c.call(ctx, call.Name, json.RawMessage(call.Arguments))
	c.usage.Calls = append(c.usage.Calls, evidence.Call{Tool: name, Refused: err != nil})
	if errors.As(err, new(refusal)) {
		output = map[string]string{"refused": err.Error()}
	} else if err != nil {
		return err
	}
	c.tellResult(call.CallID, marked(output))
	c.ending = "published"
	return nil
}

// marked sets data apart from instructions. JSON's escaping of angle brackets
// keeps the data from closing its own mark.
func marked(data any) string {
	text, _ := json.Marshal(data) // it is made of maps, slices and scalars
	return "<data>" + string(text) + "</data>"
}
