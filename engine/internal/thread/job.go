package thread

import (
	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/job"
)

// These jobs are declared apart from their workers, in reviewing, asking and delivery,
// because those parts depend on the ones that queue them.

// A ReviewJob reviews a thread, for all the requests that are waiting in it.
type ReviewJob struct {
	Thread chat.Thread `json:"thread"`
}

func (j ReviewJob) Info() job.Info {
	return job.Info{Kind: "review", Lane: job.Review, Thread: j.Thread}
}

// An AnswerJob answers a message that may be a question.
type AnswerJob struct {
	Request finding.Request `json:"request"`
	// Otherwise is set if the message is due a review, should it be no question after all.
	Otherwise bool `json:"otherwise,omitempty"`
	// Meant holds the ids of the things and the cards that someone has chosen, where the question could be about several.
	Meant []string `json:"meant,omitempty"`
	// Click names the press of the button that made the last of those choices.
	Click string `json:"click,omitempty"`
	// Preface is set if a review has found nothing in the message either, and says so.
	Preface []string `json:"preface,omitempty"`
}

func (j AnswerJob) Info() job.Info {
	return job.Info{Kind: "inquiry", Lane: job.Review, Thread: j.Request.Thread}
}

// A ReplyJob sends an answer to its thread.
type ReplyJob struct {
	Thread  chat.Thread   `json:"thread"`
	Answer  card.Answer   `json:"answer"`
	Buttons []card.Button `json:"buttons,omitempty"`
}

func (j ReplyJob) Info() job.Info {
	return job.Info{Kind: "reply", Lane: job.Deliver, Thread: j.Thread}
}

// An AskJob has the author of the message at TS asked what they meant, because the card in a thread is unsure.
type AskJob struct {
	Card   chat.Thread `json:"card"`
	Thread chat.Thread `json:"thread"`
	TS     chat.TS     `json:"ts"`
}

func (j AskJob) Info() job.Info { return job.Info{Kind: "ask", Lane: job.Watch, Thread: j.Card} }

// A DeliverJob brings a thread's cards up to date.
type DeliverJob struct {
	Thread chat.Thread `json:"thread"`
}

func (j DeliverJob) Info() job.Info {
	return job.Info{Kind: "deliver", Lane: job.Deliver, Thread: j.Thread}
}

// A SayJob sends plain text to a thread or, if To is set, to one person in it.
type SayJob struct {
	Thread chat.Thread `json:"thread"`
	// Key lets a second attempt find what the first posted.
	Key  string `json:"key,omitempty"`
	To   string `json:"to,omitempty"`
	Text string `json:"text"`
}

func (j SayJob) Info() job.Info { return job.Info{Kind: "say", Lane: job.Deliver, Thread: j.Thread} }

// A NotifyJob sends plain text to a thread, with a mention of one person.
type NotifyJob struct {
	Thread chat.Thread `json:"thread"`
	Key    string      `json:"key"`
	To     chat.Person `json:"to"`
	Text   string      `json:"text"`
}

func (j NotifyJob) Info() job.Info {
	return job.Info{Kind: "notify", Lane: job.Deliver, Thread: j.Thread}
}

// A DetailJob shows one person all of a card.
type DetailJob struct {
	Thread  chat.Thread `json:"thread"`
	Finding string      `json:"finding"`
	To      string      `json:"to"`
}

func (j DetailJob) Info() job.Info {
	return job.Info{Kind: "detail", Lane: job.Deliver, Thread: j.Thread}
}

// A ConfirmJob tells a thread of a record, after any earlier ones, or, if Amend is set, corrects what it was told.
type ConfirmJob struct {
	Thread chat.Thread `json:"thread"`
	Record string      `json:"record"`
	Amend  bool        `json:"amend,omitempty"`
}

func (j ConfirmJob) Info() job.Info {
	return job.Info{Kind: "confirm", Lane: job.Deliver, Thread: j.Thread}
}
