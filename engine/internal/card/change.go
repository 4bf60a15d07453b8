package card

import (
	"slices"
	"strings"
)

// A Replacement is an input for which Rev used another value than a source prints.
type Replacement struct {
	Quantity string `json:"quantity_id"`
	Label    string `json:"label"`
	// Source prints the old value at Place. From is where the one that was used is given.
	Source  string `json:"source"`
	Printed string `json:"printed"`
	Place   string `json:"place"`
	Used    string `json:"used"`
	From    string `json:"from"`
}

// A Comparison is how a card differs from the one that it replaces, besides what its rows and limits say of themselves.
type Comparison struct {
	Causes []Cause `json:"causes,omitempty"`
	// Mended lists the errors that a new version has put right, and Deleted those whose workings or limits it no longer has.
	Mended  []string `json:"mended,omitempty"`
	Deleted []string `json:"deleted,omitempty"`
	// Dropped lists the limits that held and that it no longer has, or no longer works out the values of.
	Dropped []string `json:"dropped,omitempty"`
}

// HasLost reports whether something that was checked is no longer there to check.
func (c Comparison) HasLost() bool { return len(c.Deleted)+len(c.Dropped) > 0 }

// A Cause is something that a person did to what a card rests on.
type Cause struct {
	By  string `json:"by"`
	Act string `json:"act"`
	// Channel is empty if it is the card's own.
	Channel string `json:"channel,omitempty"`
	Link    string `json:"link,omitempty"`
	Inputs  []Move `json:"inputs,omitempty"`
}

// ChangedAnInput is the act of a message that gives a new value.
const ChangedAnInput = "changed an input"

// A Move is an input's old value and its new one. Any of its texts may be empty.
type Move struct {
	Quantity string `json:"quantity_id"`
	Label    string `json:"label,omitempty"`
	Was      string `json:"was,omitempty"`
	Now      string `json:"now,omitempty"`
}

func (m Move) String() string {
	switch {
	case m.Now == "":
		return join(" ", "nothing now gives", m.Label, wrapped("(it was ", m.Was, ")"))
	case m.Was == "" || slices.Contains(strings.Split(m.Now, " or "), m.Was):
		return join(", ", m.Label, "now "+m.Now)
	}
	return join(", ", m.Label, Arrow(m.Was, m.Now))
}

// Arrow joins two values, and gives a unit that they share once: "81 → 89 °C".
func Arrow(was, now string) string {
	if was == "" {
		return now
	}
	number, unit, _ := strings.Cut(was, " ")
	if _, same, _ := strings.Cut(now, " "); unit == same {
		was = number
	}
	return was + " → " + now
}

// sentence says who changed what, and lists at most so many of the inputs.
func (c Cause) sentence(most int) string {
	var moves []string
	for _, m := range c.Inputs[:min(len(c.Inputs), most)] {
		moves = append(moves, m.String())
	}
	if rest := len(c.Inputs) - most; rest > 0 {
		moves = append(moves, "and "+Plural(rest, "more input"))
	}
	told, where := strings.Join(moves, "; "), wrapped("in ", c.Channel, "")
	if aside, plain := strings.CutPrefix(c.Act, ChangedAnInput); plain && len(moves) > 0 && c.Inputs[0].Now != "" {
		return join(", ", c.By+" changed "+told+aside, where)
	}
	return join(": ", join(" ", c.By, c.Act, where), told)
}
