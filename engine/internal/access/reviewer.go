package access

import (
	"context"
	"errors"
	"maps"
	"regexp"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/policy"
)

// reviewers returns the people whom the requester or an uploader has asked to review. The verbs
// add-reviewer and remove-reviewer override what a message says in plain words.
func (g *Gates) reviewers(ctx context.Context, t chat.Thread, owners policy.Finding) ([]string, error) {
	state, errState := g.Threads.State(ctx, t)
	messages, errMessages := g.Index.Thread(ctx, t)
	admitted := map[string]bool{}
	for _, m := range messages {
		if m.Author.ID == owners.Requester || slices.Contains(owners.Uploaders, m.Author.ID) {
			for _, id := range g.invited(m) {
				admitted[id] = true
			}
		}
	}
	maps.Copy(admitted, state.Reviewers)
	maps.DeleteFunc(admitted, func(_ string, in bool) bool { return !in })
	return slices.Sorted(maps.Keys(admitted)), errors.Join(errState, errMessages)
}

var (
	mention     = regexp.MustCompile(`(?:^|[^\pL\pN])(@)`)
	ofRev       = regexp.MustCompile(`^@Rev\b`)
	sentenceEnd = regexp.MustCompile(`[.!?;\n]\s|\n`)
)

// invited returns the people that a message asks to review. Each mention is judged by its own clause,
// so that someone who is only copied in is not. If the mentions cannot be matched to their ids, nobody is.
func (g *Gates) invited(m chat.Message) (ids []string) {
	var clauses []string
	for _, sentence := range sentenceEnd.Split(m.Text, -1) {
		at, start := mention.FindAllStringSubmatchIndex(sentence, -1), 0
		for i := range at {
			end := len(sentence)
			if i+1 < len(at) {
				end = at[i+1][2]
			}
			if !ofRev.MatchString(sentence[at[i][2]:]) {
				clauses = append(clauses, sentence[start:end])
			}
			start = at[i][3]
		}
	}
	for i := 0; len(clauses) == len(m.Mentioned) && i < len(clauses); i++ {
		if g.Policies.Asks(policy.Invitation, clauses[i]) && !g.Policies.Asks(policy.NoInvitation, clauses[i]) {
			ids = append(ids, m.Mentioned[i])
		}
	}
	return ids
}
