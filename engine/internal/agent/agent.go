// Package agent is the model planner. It starts from the rules' draft and lets
// a model add to it through the review tools.
//
// The model never handles a value. It points at figures and outputs, and this
// package turns what it points at into references, which the guard then checks
// like anyone else's.
package agent

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"time"

	"github.com/openai/openai-go/v3/option"
	"github.com/openai/openai-go/v3/responses"

	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/review"
)

// A Planner is a review.Planner that consults a model. It is safe for concurrent use.
type Planner struct {
	config Config
	api    responses.ResponseService
	rules  review.Planner
	log    *slog.Logger
}

// New returns a planner that builds on what rules finds. If transcript is not
// nil, each exchange with the model is written to it as a line of JSON.
func New(config Config, rules review.Planner, transcript io.Writer, log *slog.Logger) *Planner {
	// The service, unlike the client, reads nothing from the environment.
	options := []option.RequestOption{option.WithBaseURL(config.BaseURL), option.WithAPIKey(config.APIKey)}
	if transcript != nil {
		options = append(options, option.WithMiddleware(transcribe(transcript, config.withoutKey)))
	}
	return &Planner{config, responses.NewResponseService(options...), rules, log}
}

// A failure is a way in which the model did not finish, worded to follow "the model".
type failure string

func (f failure) Error() string { return "the model " + string(f) }

// The failures that a change of settings can mend.
const (
	ErrTimedOut failure = "ran out of time"
	ErrCutOff   failure = "was cut off"
	ErrContext  failure = "has too small a context"
)

const (
	exhausted failure = "ran out of steps"
	refused   failure = "refused"
	unreached failure = "could not be reached"
	failed    failure = "failed"
)

// Plan implements review.Planner. Whatever the model does, the result holds all
// that the rules found.
func (p *Planner) Plan(ctx context.Context, s *review.Session) (*finding.Draft, error) {
	found, err := p.rules.Plan(ctx, s)
	if err != nil {
		return nil, err
	}
	began := time.Now()
	c := &consultation{exchange: exchange{Planner: p, usage: evidence.Usage{Model: p.config.Model, Calls: []evidence.Call{}}}, view: newView(s, found)}
	limited, cancel := context.WithTimeout(ctx, s.Policies.Model.Time)
	defer cancel()
	err = c.run(limited)
	c.usage.Millis = time.Since(began).Milliseconds()
	event := evidence.Event{Kind: evidence.ModelReview, Usage: &c.usage, Reason: c.ending}
	defer func() { s.Log(event) }()
	if err == nil || ctx.Err() != nil {
		return c.result, ctx.Err()
	}
	how, ok := errors.AsType[failure](err)
	if limited.Err() != nil {
		how = ErrTimedOut
	} else if !ok {
		return nil, err
	}
	p.log.Warn("falling back on the rules", "thread", s.Request.Thread, "error", err)
	found.Remarks = append(found.Remarks, c.unreportedFailures()...)
	event.Reason, c.usage.Failed = how.Error(), true
	found.Notices = append(found.Notices, finding.Say(fmt.Sprintf("%v, so this is the rules’ review alone.", how)))
	return found, nil
}
