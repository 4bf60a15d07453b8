package card

import "time"

// A Home is one person's overview of the cards that they may read.
type Home struct {
	At                        time.Time
	Questions, Cards, Margins []Entry
	// MoreQuestions and MoreCards are set if some were left out for length.
	MoreQuestions, MoreCards bool
	// Partial is set if there were too many cards to read, so that a tighter margin may be missing.
	Partial bool
	// Failed is set if Rev could not tell what to show. The lists are then empty.
	Failed bool
}

// An Entry is a line of a Home, with the card that it comes from.
type Entry struct {
	Line

	// Stale is set if the card is.
	Stale bool
	// Where says which card that is, and Card links to it.
	Where, Card string
}

// MarginLine shows one of the card's limits in the words that the card has for it.
func (c Card) MarginLine(index int) Line {
	line := c.Limits[index].line(index)
	if c.IsAccepted(c.Limits[index].Remark) {
		line.Sign = Waived
	}
	return line
}
