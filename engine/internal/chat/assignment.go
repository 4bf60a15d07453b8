package chat

// An Assignment records which quantities one "set NAME = VALUE" meant when it was typed,
// so that it does not also apply to a later document's input of the same name.
type Assignment struct {
	// Unit is the one that a bare number is in.
	Unit string `json:"unit,omitempty"`
	// Kind is the policy's name for the quantity, if it has one.
	Kind    string   `json:"kind,omitempty"`
	Targets []Target `json:"targets"`
	// Untyped is set if it came from a button.
	Untyped bool `json:"untyped,omitempty"`
}

// IsUntyped reports whether m stands for a button or a shortcut, and so has no message in the chat.
func (m Message) IsUntyped() bool {
	return m.Decision != nil && m.Decision.Untyped || len(m.Assignments) > 0 && m.Assignments[0].Untyped
}

// A Target is a quantity on the card of one thread.
type Target struct {
	Quantity string `json:"quantity"`
	Thread   Thread `json:"thread"`
	// Home is the key of the source that names it, unless a policy does.
	Home string `json:"home,omitempty"`
}
