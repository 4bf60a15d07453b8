package agent

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strings"
	"time"

	"github.com/openai/openai-go/v3/option"
	"github.com/openai/openai-go/v3/packages/param"
	"github.com/openai/openai-go/v3/responses"

	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/policy"
)

// An exchange is a prompt that grows turn by turn, and what it has cost.
type exchange struct {
	*Planner

	params responses.ResponseNewParams
	usage  evidence.Usage
	size   promptSize
}

// begin sets all that is the same in every request.
func (e *exchange) begin(limits policy.Model, instructions string, tools []responses.ToolUnionParam) {
	e.params = responses.ResponseNewParams{
		Model: e.config.Model, Instructions: param.NewOpt(instructions), Tools: tools,
		MaxOutputTokens: param.NewOpt(limits.OutputTokens),
		Store:           param.NewOpt(false), Include: []responses.ResponseIncludable{responses.ResponseIncludableReasoningEncryptedContent},
	}
	e.size.add(instructions)
}

func (e *exchange) add(item responses.ResponseInputItemUnionParam) {
	e.params.Input.OfInputItemList = append(e.params.Input.OfInputItemList, item)
}

func (e *exchange) tell(text string) {
	e.add(responses.ResponseInputItemParamOfMessage(text, responses.EasyInputMessageRoleUser))
	e.size.add(text)
}

func (e *exchange) tellResult(callID, output string) {
	item := responses.ResponseInputItemParamOfFunctionCallOutput(output)
	item.OfFunctionCallOutput.CallID = param.NewOpt(callID)
	e.add(item)
	e.size.add(output)
}

// ask takes one turn. It returns a reply only if the model read all of the prompt
// and finished its answer.
func (e *exchange) ask(ctx context.Context) (*responses.Response, error) {
	began := time.Now()
	status, body, err := e.post(ctx)
	e.usage.Turns++
	e.usage.ModelMillis += time.Since(began).Milliseconds()
	if err != nil {
		return nil, fmt.Errorf("%w: %s", unreached, e.config.loggable(err.Error()))
	}
	var reply responses.Response
	if status >= http.StatusBadRequest || json.Unmarshal(body, &reply) != nil {
		return nil, e.serverError(status, body)
	}
	e.usage.InputTokens += reply.Usage.InputTokens
	e.usage.OutputTokens += reply.Usage.OutputTokens
	if err := e.size.check(reply.Usage); err != nil {
		return nil, err
	}
	switch limit := e.params.MaxOutputTokens.Value; {
	case reply.IncompleteDetails.Reason == "content_filter":
		return nil, refused
	// Ollama calls every reply completed, even one that it stopped at the limit.
	case reply.Status == responses.ResponseStatusIncomplete || reply.Usage.OutputTokens >= limit:
		return nil, fmt.Errorf("%w after %d tokens, and max_output_tokens is %d", ErrCutOff, reply.Usage.OutputTokens, limit)
	case reply.Status == responses.ResponseStatusCompleted && len(reply.Output) == 0:
		return nil, fmt.Errorf("%w: its reply is empty", failed)
	case reply.Status == responses.ResponseStatusFailed || reply.Error.Message != "" || len(reply.Output) == 0:
		return nil, e.serverError(status, body) // OpenRouter reports some with HTTP 200
	}
	return &reply, nil
}

// post returns the server's last answer, undecoded, because the client library
// keeps the cause of an error only if it has OpenAI's shape.
func (e *exchange) post(ctx context.Context) (status int, body []byte, err error) {
	var res *http.Response
	_, err = e.api.New(ctx, e.params, option.WithResponseInto(&res), option.WithResponseBodyInto(&body))
	if res == nil {
		return 0, nil, err
	}
	defer res.Body.Close()
	if res.StatusCode >= http.StatusBadRequest {
		body, _ = io.ReadAll(res.Body) // the status is a cause by itself
		return res.StatusCode, body, nil
	}
	return res.StatusCode, body, err
}

// overflow matches how OpenAI, vLLM, OpenRouter and llama.cpp refuse a request that is too long.
var overflow = regexp.MustCompile(`(?i)context (length|size|window)|max_model_len`)

func (e *exchange) serverError(status int, body []byte) error {
	kind, said := failed, strings.TrimSpace(cause(body))
	if overflow.MatchString(said) {
		kind = ErrContext
	}
	return fmt.Errorf("%w: HTTP %d: %s", kind, status, e.config.loggable(cmp.Or(said, http.StatusText(status))))
}
