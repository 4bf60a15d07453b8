package console

// A drawing is boxes and the arrows between them. The browser lays it out, since only it knows how large a text is.
type drawing struct {
	Label  string
	Boxes  []box
	Arrows []arrow
	// Omitted counts what there was no room for.
	Omitted int
}

type box struct {
	ID, Kind string
	// State is a class, and Says the words for it.
	State, Says      string
	Head, Text, Link string
	// Light is lit, heir or dim once something has been chosen.
	Light string
	// Current marks the one to bring into view. Stays is set if its link only chooses it.
	Current, Stays bool
}

type arrow struct {
	From, To, Kind string
	Label, Light   string
}
