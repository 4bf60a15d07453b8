package finding

import (
	"time"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/dossier"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/graph"
)

// A Finding is a published draft, with all that it takes to keep it true.
type Finding struct {
	Card    card.Card `json:"card"`
	Draft   Draft     `json:"draft"`
	Request Request   `json:"request"`
	// Sources are in the order of Card.Sources.
	Sources   []evidence.Source `json:"sources"`
	Verdicts  []Verdict         `json:"verdicts,omitempty"`
	Proposals []Proposal        `json:"proposals,omitempty"`
	// Choices holds, for each question, the answers that a button can give.
	Choices [][]Choice `json:"choices,omitempty"`
	// Quotations holds what the card quotes from each source, so that it can be erased.
	Quotations map[string][]string `json:"quotations,omitempty"`
	// Work sets out the runs' inputs and results. It is kept in the thread's memory.
	Work      string    `json:"-"`
	Published time.Time `json:"published"`

	Basis Basis `json:"basis"`
	// Graph is stored apart, and only while the finding is watched. Heard is the position of the last change that it has heard.
	Graph *graph.Graph `json:"-"`
	Heard int64        `json:"-"`
	// Watches holds the index terms of the messages that could change the basis.
	Watches []string `json:"watches"`
	// Seen is the time of the newest message or edit in the thread that the review read.
	Seen chat.TS `json:"seen"`
	// Asks holds what this finding and those before it have asked.
	Asks []graph.Ask `json:"asks,omitempty"`
	// Queries holds the possible changes that are unconfirmed, while it is watched.
	Queries []Query `json:"queries,omitempty"`
	// Since is when the first card that it replaces was asked for. It is empty if it replaces none.
	Since chat.TS `json:"since,omitempty"`

	// Causes lists the changes since it was published, if it is stale.
	Causes []Cause `json:"causes,omitempty"`
	// CanBeUndone is set if the change that called for it can be taken back, on the finding that it supersedes.
	CanBeUndone bool `json:"can_be_undone,omitempty"`
	// Reread holds the digests of its documents that a later release reads otherwise. Its places in those are void.
	Reread []string `json:"reread,omitempty"`
	// Withdrawn marks a finding that only a misread change had called for.
	Withdrawn bool     `json:"withdrawn,omitempty"`
	Delivery  Delivery `json:"delivery,omitzero"`

	// kinds holds the id of the remark of each Kind, in a finding that has just been rendered.
	kinds map[string]string
}

// A Basis is what a finding rests on, with what it takes to gather the same sources again.
type Basis struct {
	graph.Basis

	Unseen map[string]chat.TS  `json:"unseen,omitempty"`
	Quoted []dossier.Quotation `json:"quoted,omitempty"`
}

// A Request is who wanted a thread reviewed.
type Request struct {
	Channel chat.Channel `json:"channel"`
	Thread  chat.Thread  `json:"thread"`
	Trigger chat.TS      `json:"trigger"`
	// Edited is when the trigger was written, if it has been edited.
	Edited chat.TS     `json:"edited,omitempty"`
	By     chat.Person `json:"by"`
	// Answer is set if Rev owes a reply whatever it finds.
	Answer bool `json:"answer,omitempty"`
	// Gate, Replacing, After and Unposted are as in an evidence.Occasion.
	Gate      string `json:"gate,omitempty"`
	Replacing string `json:"replacing,omitempty"`
	After     string `json:"after,omitempty"`
	Unposted  bool   `json:"-"`
}

// Occasion returns what a run keeps of the request.
func (r Request) Occasion() evidence.Occasion {
	return evidence.Occasion{Message: r.Message(), By: chat.Person{ID: r.By.ID, Name: r.By.Name}, Gate: r.Gate, Replacing: r.Replacing, After: r.After, Unposted: r.Unposted}
}

// Message returns the key of the message that asked.
func (r Request) Message() string { return chat.Message{Channel: r.Channel, TS: r.Trigger}.Key() }

// Written returns when the request's message was last written, in microseconds.
func (r Request) Written() int64 { return max(r.Trigger.Micros(), r.Edited.Micros()) }

// A Verdict counts the cases in which a conclusion's check passed and failed.
type Verdict struct {
	Claim  string `json:"claim"`
	Passed int    `json:"passed"`
	Failed int    `json:"failed"`
}

// A Cause is a message that changed what a finding rests on.
type Cause struct {
	Message evidence.Source `json:"message"`
	// Act says what its author did, and Changes what came of it.
	Act     string   `json:"act"`
	Changes []string `json:"changes,omitempty"`
	// Moves has those of the changes that are to an input, in their parts.
	Moves []card.Move `json:"moves,omitempty"`
	// Misread is the key under which the message can be taken back, if it can.
	Misread string `json:"misread,omitempty"`
	// Settles marks a new document, or a word from someone who was asked.
	Settles bool `json:"settles,omitempty"`
	// Rule and Evidence say how the message's first change was resolved, in none of its words.
	Rule     string   `json:"rule,omitempty"`
	Evidence []string `json:"evidence,omitempty"`
}

// Wrong reports whether the finding has a discrepancy.
func (f *Finding) Wrong() bool { return f.Draft.Wrong() }

// Covers reports whether the finding's review had read the message that makes a request.
func (f *Finding) Covers(req Request) bool {
	return f.Seen.Micros() >= req.Written()
}

// AwaitsReplacement reports whether the card is stale, and no other has taken its place yet.
func (f *Finding) AwaitsReplacement() bool {
	return f.Card.Status == card.Stale && f.Card.SupersededBy == "" && !f.Withdrawn
}

// Stands reports whether the card is live or awaits its replacement.
func (f *Finding) Stands() bool { return f.Card.Status == card.Live || f.AwaitsReplacement() }

// Watching returns the index terms that the finding watches for, or nil if it no longer stands.
// A stale one goes on collecting causes until it is replaced.
func (f *Finding) Watching() []string {
	if f.Stands() {
		return f.Watches
	}
	return nil
}
