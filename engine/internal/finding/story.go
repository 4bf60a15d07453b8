package finding

import (
	"fmt"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/card"
)

// Story says who changed what, a sentence for each cause.
func (f *Finding) Story() string {
	var sentences []string
	for _, c := range f.Causes {
		sentence := c.Message.Author.String() + " " + c.Act
		if c.Message.Channel.ID != f.Request.Channel.ID {
			sentence += " in " + c.Message.Channel.String()
		}
		if len(c.Changes) > 0 {
			sentence += ": " + strings.Join(c.Changes, "; ")
		}
		sentences = append(sentences, sentence+".")
	}
	return strings.Join(sentences, " ")
}

// flips says which of the finding's conclusions differ from an earlier one's.
func (f *Finding) flips(earlier *Finding) (sentences []string) {
	for _, now := range f.Verdicts {
		i := slices.IndexFunc(earlier.Verdicts, func(v Verdict) bool { return v.Claim == now.Claim })
		if i >= 0 && earlier.Verdicts[i].Standing() != now.Standing() {
			sentences = append(sentences, fmt.Sprintf("The conclusion flipped: that %s was %s, and is now %s.",
				now.Claim, earlier.Verdicts[i].Standing(), now.Standing()))
		}
	}
	if f.Card.Outcome == card.Incomplete && f.Card.Checks() == 0 && earlier.Card.Checks() > 0 {
		sentences = append(sentences, "The earlier conclusion can no longer be checked.")
	}
	return sentences
}

// Standing says whether the claim holds.
func (v Verdict) Standing() string {
	switch {
	case v.Failed == 0:
		return "true"
	case v.Passed == 0:
		return "false"
	}
	return "true in only some cases"
}
