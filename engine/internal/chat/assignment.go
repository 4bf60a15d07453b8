package chat

// An Assignment is what one "set NAME = VALUE" was found to mean when it was typed.
// Keeping that stops it from taking hold of a later document's input of the same name.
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
