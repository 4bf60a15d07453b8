package card

import (
	"cmp"
	"encoding/json"
	"strings"
)

// MarshalJSON writes the finding format of contracts/finding.json, which adds
// to the card's fields a few that follow from them.
func (c Card) MarshalJSON() ([]byte, error) {
	type fields Card
	return json.Marshal(struct {
		fields

		Discrepancy string    `json:"discrepancy"`
		Unchecked   []string  `json:"unchecked"`
		Question    *Question `json:"question,omitempty"`
		CheckerRun  *Run      `json:"checker_run,omitempty"`
	}{fields(c), cmp.Or(strings.Join(c.Wrongs(), " "), "none"), c.Said(Unchecked), first(c.Questions), first(c.Runs)})
}

func first[T any](items []T) *T {
	if len(items) == 0 {
		return nil
	}
	return &items[0]
}
