// Package design sets out what standing cards know of a design: its inputs, results and limits, and what feeds what.
// It joins each card to its stored graph. It works nothing out, so every value is a card's or a source's.
package design

import (
	"cmp"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/graph"
)

// A Design is the quantities and limits of one or more cards. Its zero value is empty.
type Design struct {
	Quantities []*Quantity
	// Limits has the broken ones first, and then the tightest.
	Limits []*Limit
	// Unjudged holds the limits that the graphs have and their cards give no verdict on.
	Unjudged []Unjudged

	byKey map[string]*Quantity
}

// A Role is the part that a quantity plays.
type Role string

// The roles.
const (
	Input  Role = "input"
	Result Role = "result"
	Bound  Role = "bound"
)

// A State is what a card makes of a quantity. It is empty if there is nothing to say.
type State string

// The states.
const (
	// Disputed: a person must choose among its values, or among those of an input behind it.
	Disputed State = "disputed"
	// Changed: chat has replaced the value that it had.
	Changed    State = "changed"
	Reproduced State = "reproduced"
	Wrong      State = "wrong"
	// Behind: it was printed rightly, and an input has changed since.
	Behind State = "behind"
	// Unchecked: the card lists it as that.
	Unchecked State = "unchecked"
	// AsPrinted: it is a result that has no row on the card, such as a cell that repeats another.
	AsPrinted State = "as printed"
	// Outdated: it is given as printed, and something behind it has changed.
	Outdated State = "outdated"
	// Stale: its card has yet to be worked out again.
	Stale State = "stale"
)

// A Quantity is one thing that has a value, however many cards rest on it.
type Quantity struct {
	// Key tells it from the design's others. ID is its id on its cards.
	Key, ID string
	Name    string
	Role    Role
	State   State
	Values  []Value
	// Placed is set if its name has its place.
	Placed bool
	// Printed is what its source prints, if that is not its value.
	Printed string
	// Unconfirmed is set while a message may be a change to it.
	Unconfirmed bool
	// Place is where a source gives it, if one does.
	Place *evidence.Reference
	// Standing has its history. It is nil for a result that only a policy or a model names.
	Standing *graph.Quantity

	Operands, Feeds []*Quantity
	Limits          []*Limit
	// Cards has first the one that the rest is from.
	Cards []*finding.Finding
}

// A Value is as a card or a source gives it. Output is set if a run gave it.
type Value struct {
	Text   string
	Output *evidence.Reference
	// Case says which of an input's values gives it, if a result has several.
	Case string
}

// A Limit is a card's, joined to the quantities that it is about.
type Limit struct {
	card.Limit

	Card *finding.Finding
	// Output refers to its value.
	Output evidence.Reference
	// Of is nil if what it bounds is not shown as a quantity.
	Of     *Quantity
	Bounds []*Quantity
}

// Unjudged is a limit whose verdict depends on a disputed value, could not be worked out, or came after its card.
type Unjudged struct{ Of, Bound *Quantity }

// Quantity returns the one with a key, or nil.
func (d *Design) Quantity(key string) *Quantity { return d.byKey[key] }

// Texts returns its values as they are shown.
func (q *Quantity) Texts() (texts []string) {
	for _, v := range q.Values {
		texts = append(texts, v.Text)
	}
	return texts
}

// Add joins a card to the design. What an earlier card has too, with the same value, is listed once.
// Run returns one of the card's runs, or nil if that is gone.
func (d *Design) Add(f *finding.Finding, g *graph.Graph, run func(id string) *evidence.Run) {
	if d.byKey == nil {
		d.byKey = map[string]*Quantity{}
	}
	o, same := outlineOf(f, g, run), map[*Quantity]*Quantity{}
	for _, q := range o.quantities {
		same[q] = d.admit(q)
	}
	for _, q := range o.quantities {
		operands := q.Operands
		if same[q] == q {
			q.Operands = nil
		}
		for _, operand := range operands {
			link(same[operand], same[q])
		}
	}
	for _, l := range o.limits {
		l.Of = same[l.Of]
		for i, bound := range l.Bounds {
			l.Bounds[i] = same[bound]
		}
		if l.Of == nil || !slices.ContainsFunc(l.Of.Limits, func(known *Limit) bool { return known.Card != f && known.Text == l.Text }) {
			d.addLimit(l)
		}
	}
	for _, u := range o.unjudged {
		if u = (Unjudged{same[u.Of], same[u.Bound]}); !slices.Contains(d.Unjudged, u) {
			d.Unjudged = append(d.Unjudged, u)
		}
	}
	// Another card may have the verdict.
	d.Unjudged = slices.DeleteFunc(d.Unjudged, func(u Unjudged) bool { return u.isAmong(u.Bound.Limits) })
	slices.SortStableFunc(d.Limits, func(a, b *Limit) int { return cmp.Compare(a.rank(), b.rank()) })
}

// admit returns the design's quantity that q is, which is q itself if it is new.
func (d *Design) admit(q *Quantity) *Quantity {
	// Threads in one scope can have different documents, and so different values under one id.
	for q.Key = q.ID; d.byKey[q.Key] != nil; q.Key += "~" {
		if known := d.byKey[q.Key]; known.isSameAs(q) {
			known.Cards = append(known.Cards, q.Cards...)
			return known
		}
	}
	d.Quantities, d.byKey[q.Key] = append(d.Quantities, q), q
	return q
}

func (q *Quantity) isSameAs(other *Quantity) bool {
	return q.source() == other.source() && q.State == other.State && slices.Equal(q.Texts(), other.Texts())
}

func (q *Quantity) source() string {
	if q.Place == nil {
		return q.Cards[0].Card.ID
	}
	return q.Place.Source
}

func link(operand, result *Quantity) {
	if !slices.Contains(operand.Feeds, result) {
		result.Operands, operand.Feeds = append(result.Operands, operand), append(operand.Feeds, result)
	}
}

func (d *Design) addLimit(l *Limit) {
	d.Limits = append(d.Limits, l)
	for _, q := range append([]*Quantity{l.Of}, l.Bounds...) {
		if q != nil {
			q.Limits = append(q.Limits, l)
		}
	}
}

// rank puts a limit that is broken with no margin before one that holds with none.
func (l *Limit) rank() float64 {
	if l.Holds {
		return 1 + max(0, l.Slack())
	}
	return min(0, l.Slack())
}
