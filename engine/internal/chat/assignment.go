package chat

// An Assignment is what one "set NAME = VALUE" was found to mean when it was typed.
// Keeping that stops it from taking hold of a later document's input of the same name.
type Assignment struct {
	// Unit is the one that a bare number is in.
	Unit string `json:"unit,omitempty"`
	// Kind is the policy's name for the quantity, if it has one.
	Kind    string   `json:"kind,omitempty"`
	Targets []Target `json:"targets"`
}

// A Target is a quantity on the card of one thread.
type Target struct {
	Quantity string `json:"quantity"`
	Thread   Thread `json:"thread"`
	// Home is the key of the source that names it, unless a policy does.
	Home string `json:"home,omitempty"`
}
