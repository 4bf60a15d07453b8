package finding

import (
	"fmt"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/graph"
)

// The actions of the buttons that answer a query. Their target is a [QueryTarget].
const (
	Confirm = "confirm"
	Deny    = "deny"
)

// A Query is a figure in chat that may have changed what a finding rests on.
// It comes and goes while the card stands, so the fingerprint leaves it out.
type Query struct {
	// Figure says where the figure is, and has no quantity.
	Figure graph.Confirmation `json:"figure"`
	// By is the message whose author can say: the figure's own, or one that may have accepted it.
	By         evidence.Source `json:"by"`
	Link       string          `json:"link,omitempty"`
	Candidates []Candidate     `json:"candidates"`
	Rule       string          `json:"rule"`
	Evidence   []string        `json:"evidence,omitempty"`
}

// A Candidate is a quantity that a query's figure may be about.
type Candidate struct {
	Quantity string `json:"quantity"`
	Label    string `json:"label"`
	// Document is empty unless a document names the quantity.
	Document string `json:"document,omitempty"`
	// Change says what the figure would do, as in "is now 55 °C", and Held what holds without it.
	Change string `json:"change"`
	Held   string `json:"held,omitempty"`
	// Local is set if the quantity is a term of one thread's request.
	Local bool `json:"local,omitempty"`
}

// Repeats reports whether a person could not tell two candidates apart but by their documents.
func (c Candidate) Repeats(other Candidate) bool {
	return c.Quantity == other.Quantity || c.Label != graph.Unnamed && strings.EqualFold(c.Label, other.Label) && c.Held == other.Held
}

// Name is the label, with the document if there is one.
func (c Candidate) Name() string {
	if c.Document == "" {
		return c.Label
	}
	return c.Label + " in " + c.Document
}

// Meaning says what the figure would do to the quantity, and what holds without it.
func (c Candidate) Meaning() string {
	if c.Held == "" {
		return c.Name() + " " + c.Change
	}
	if c.Label == graph.Unnamed {
		c.Label = "the " + c.Held
		return c.Name() + " " + c.Change
	}
	return c.Name() + " " + c.Change + " (it is " + c.Held + ")"
}

// ID is the same on every card that is unsure of the figure.
func (q Query) ID() string {
	return "Q-" + evidence.Digest(fmt.Append(nil, q.Figure.Message, "@", q.Figure.Version, "@", q.Figure.At.Block, q.Figure.At.Start))[:12]
}

// Question puts the query to its author.
func (q Query) Question() card.Query { return q.show("", "Did you mean "+q.meanings()+"?") }

func (q Query) meanings() string {
	var clauses []string
	for _, c := range q.Candidates {
		clauses = append(clauses, "that "+c.Meaning())
	}
	return strings.Join(clauses, ", or ")
}

func (q Query) show(finding, text string) card.Query {
	shown := card.Query{ID: q.ID(), Text: text, Message: q.By.Key, Author: q.By.Author.String(), AuthorID: q.By.Author.ID, Link: q.Link, Rule: q.Rule}
	target := func(quantity string) string { return QueryTarget{finding, q.By.Key, shown.ID, quantity}.String() }
	for i, c := range q.Candidates {
		shown.Buttons = append(shown.Buttons, card.Button{Label: q.buttonLabel(i), Action: Confirm, Target: target(c.Quantity), Primary: len(q.Candidates) == 1})
	}
	shown.Buttons = append(shown.Buttons, card.Button{Label: "No", Action: Deny, Target: target("")})
	return shown
}

// buttonLabel says no more than it takes to tell a candidate from the others.
func (q Query) buttonLabel(i int) string {
	c := q.Candidates[i]
	switch others := slices.Delete(slices.Clone(q.Candidates), i, i+1); {
	case len(others) == 0:
		return "Yes"
	case !slices.ContainsFunc(others, func(other Candidate) bool { return other.Label == c.Label }):
		return c.Label
	case !slices.ContainsFunc(others, func(other Candidate) bool { return other.Name() == c.Name() }):
		return c.Name()
	}
	return c.Label + ", " + c.Held
}

// unconfirmed returns the queries as the card shows them. A stale card is not relied on, so it shows none.
func (f *Finding) unconfirmed() (shown []card.Query) {
	for i := 0; f.Card.Status == card.Live && i < len(f.Queries); i++ {
		q, where := f.Queries[i], ""
		if q.By.Channel.ID != f.Card.Thread.Channel {
			where = ", in " + q.By.Channel.String() + ","
		}
		shown = append(shown, q.show(f.Card.ID, q.By.Author.String()+where+" may have meant "+q.meanings()+"."))
	}
	return shown
}

// Query returns the open query with an id, or nil.
func (f *Finding) Query(id string) *Query {
	if i := slices.IndexFunc(f.Queries, func(q Query) bool { return q.ID() == id }); i >= 0 {
		return &f.Queries[i]
	}
	return nil
}

// Began returns when the first card was asked for in the chain of replacements that ends in this one.
func (f *Finding) Began() chat.TS {
	if f.Since != "" {
		return f.Since
	}
	return f.Request.Trigger
}

// A QueryTarget is what a button that answers a query stands for.
type QueryTarget struct {
	// Finding is empty for a button in a private question.
	Finding string
	// Message is the key of the query's By.
	Message, Query string
	// Quantity is empty for No.
	Quantity string
}

func (t QueryTarget) String() string {
	return strings.Join([]string{t.Finding, t.Query, t.Quantity, t.Message}, "|")
}

// ParseQueryTarget returns the zero value for a text that String did not write.
func ParseQueryTarget(text string) QueryTarget {
	parts := strings.SplitN(text, "|", 4)
	if len(parts) < 4 {
		return QueryTarget{}
	}
	return QueryTarget{Finding: parts[0], Query: parts[1], Quantity: parts[2], Message: parts[3]}
}
