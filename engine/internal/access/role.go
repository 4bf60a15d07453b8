package access

import (
	"context"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/policy"
	"github.com/threadrev/threadrev/engine/internal/surface"
)

// Role returns a person's role in a channel's scope, by the roster and the collaborators who have been added.
func (g *Gates) Role(ctx context.Context, p chat.Person, c chat.Channel) (policy.Role, error) {
	policies := g.Policies
	scope := policies.Scope(c)
	role := policies.Role(p, scope, false)
	if role != policy.Stranger {
		return role, nil
	}
	added, err := g.Store.IsCollaborator(ctx, p.ID, scope)
	return policies.Role(p, scope, added), err
}

// ClickRole is Role, except in the console's own channels. A roster names
// Slack's people, and would leave nobody there able to press a button.
func (g *Gates) ClickRole(ctx context.Context, p chat.Person, c chat.Channel) (policy.Role, error) {
	if surface.InConsole(c.ID) {
		return policy.Member, nil
	}
	return g.Role(ctx, p, c)
}

// MayDecide reports whether a person may take all of some actions on a finding, such as "dismiss".
// The gates can refuse a member or an authorized person, but cannot allow anyone else.
func (g *Gates) MayDecide(ctx context.Context, p chat.Person, role policy.Role, f *finding.Finding, actions ...string) (bool, error) {
	in, err := g.Situation(ctx, f)
	if err != nil || role != policy.Member && role != policy.Authorized {
		return false, err
	}
	if in.Finding.Reviewers, err = g.reviewers(ctx, f.Card.Thread, in.Finding); err != nil {
		return false, err
	}
	in.User, in.Post = policy.Person(p, role), policy.Post{} // an act is not a post
	return !slices.ContainsFunc(actions, func(action string) bool {
		in.Action = action
		return g.Decide(policy.OnApprove, in).Effect != policy.Allow
	}), nil
}

// WhoDecides tells someone who has been refused whom to turn to.
func (g *Gates) WhoDecides() string {
	if g.Policies.HasRoster() {
		return "The policy does not let you decide this. That is for the people whom its roster authorizes."
	}
	return "The policy does not let you decide this. By default that is for whoever first asked for the review or posted the document. " +
		"Either can let you in, by saying “@Rev add-reviewer” in this thread with a mention of you."
}

// MayConfigure reports whether a person may change the roster, a mode or a scope.
func MayConfigure(p chat.Person, role policy.Role) bool {
	return role == policy.Authorized || role == policy.Member && p.Admin
}
