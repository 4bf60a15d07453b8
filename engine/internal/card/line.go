package card

// A Line is one thing on a card, in a form that every surface lays out in its own way.
// Only Sign and Lead are always Rev's own words.
type Line struct {
	Sign Sign
	Lead string
	// To is the person whom it asks, and Ping their id if they are to be notified.
	To, Ping string
	// Label and Value are set for a quantity. Surfaces may set them in columns.
	Label, Value string
	Text         string
	// Link leads to a message in the chat.
	Link    string
	Buttons []Button
	// Of says which of the card's items it shows.
	Of Item
}

// An Item is a place in one of a card's lists.
type Item struct {
	List  List
	Index int
}

// A List is one of the card's.
type List int

// The lists whose figures can be traced.
const (
	Remarks List = iota + 1
	Rows
	Limits
	Proposals
	Changes
)

// A Sign marks a line or a verdict.
type Sign string

// The signs.
const (
	Cross  Sign = "✗"
	Tick   Sign = "✓"
	Ask    Sign = "?"
	Warn   Sign = "!"
	Waived Sign = "☑"
	Dot    Sign = "•"
	Pen    Sign = "✎"
)

var levelSigns = map[Level]Sign{Error: Cross, Conflict: Ask, Unchecked: Warn, Note: Dot}

// String returns the line as plain text, without its sign.
func (l Line) String() string {
	return join(" ", l.Lead, wrapped("For ", l.To, ":"), join("   ", l.Label, l.Value, l.Text))
}
