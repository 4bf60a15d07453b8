package thread

import (
	"cmp"
	"context"

	"github.com/threadrev/threadrev/engine/internal/finding"
)

// RequestReview has a thread reviewed, together with whatever else is waiting.
func (th *Threads) RequestReview(ctx context.Context, req finding.Request) error {
	queued := false
	_, err := th.Alter(ctx, req.Thread, func(s *State) {
		if queued, s.Waiting = s.Waiting != nil, merge(s.Waiting, &req); req.Answer {
			s.Requester = cmp.Or(s.Requester, req.By.ID)
		}
	})
	if err != nil || queued {
		return err
	}
	return th.Queue.Add(ctx, ReviewJob{req.Thread})
}

// RequestAnswer has a question answered.
func (th *Threads) RequestAnswer(ctx context.Context, j AnswerJob) error {
	_, err := th.Alter(ctx, j.Request.Thread, func(s *State) { s.Answering = j.Request.Trigger })
	return cmp.Or(err, th.Queue.Add(ctx, j))
}

// ReviewAgain queues a review to replace a finding. Nobody is owed an answer.
func (th *Threads) ReviewAgain(ctx context.Context, f *finding.Finding) error {
	return th.ReviewAfter(ctx, f, "")
}

// ReviewAfter is ReviewAgain, given the key of a message that calls for it and leaves the finding live.
func (th *Threads) ReviewAfter(ctx context.Context, f *finding.Finding, message string) error {
	req := f.Request
	req.Answer, req.Replacing, req.After = false, f.Card.ID, message
	return th.RequestReview(ctx, req)
}

// merge keeps the later request, unless only the earlier is owed an answer.
func merge(a, b *finding.Request) *finding.Request {
	switch {
	case a == nil:
		return b
	case b == nil, a.Answer && !b.Answer, a.Answer == b.Answer && a.Written() > b.Written():
		return a
	}
	return b
}

// StartWaiting puts the waiting request under review, merged with any that was left unfinished.
func (s *State) StartWaiting() { s.Running, s.Waiting = merge(s.Running, s.Waiting), nil }
