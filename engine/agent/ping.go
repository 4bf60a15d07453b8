package agent

import (
	"context"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/responses"
)

// Ping takes one short turn with a model. It offers a review's tools, so that a
// server which would refuse a review refuses this too, but it runs none.
func Ping(ctx context.Context, config Config) error {
	c := &consultation{Planner: New(config, nil, nil, nil), params: responses.ResponseNewParams{
		Model: config.Model, Tools: toolParams([]string{"none"}),
		Store: openai.Bool(false), Include: []responses.ResponseIncludable{responses.ResponseIncludableReasoningEncryptedContent},
	}}
	c.tell("This is a test of the connection. Call no tool, and reply " + noFinding + ".")
	_, err := c.ask(ctx)
	return err
}
