package home

import (
	"context"
	"iter"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/policy"
	"github.com/threadrev/threadrev/engine/internal/surface"
)

// A reader is a person with what they may be shown.
type reader struct {
	id string
	// readable holds the channels that they may read, by id.
	readable map[string]chat.Channel
	// allowed lists those whose cards they may be shown, and scoped the part of that which is in their scopes.
	allowed, scoped []string
}

func (p *Publisher) reader(ctx context.Context, v surface.Visitor) (reader, error) {
	r, theirs := reader{id: v.Person.ID, readable: map[string]chat.Channel{}}, map[string]bool{}
	// Their own channels come first, so that their scopes are known before the others are met.
	for i, c := range slices.Concat(v.In, v.Open) {
		c, err := p.Index.Channel(ctx, c)
		if err != nil {
			return r, err
		}
		member, scope := i < len(v.In), p.Policies.Scope(c)
		if _, seen := r.readable[c.ID]; seen || c.Private && !member {
			continue
		}
		r.readable[c.ID], theirs[scope] = c, theirs[scope] || member
		role, err := p.Gates.Role(ctx, v.Person, c)
		if err != nil {
			return r, err
		}
		// Nothing keeps a card true in a channel that Rev has left.
		if c.Left || role == policy.Stranger && p.Policies.HasRoster() {
			continue
		}
		if r.allowed = append(r.allowed, c.ID); theirs[scope] {
			r.scoped = append(r.scoped, c.ID)
		}
	}
	return r, nil
}

// maySee reports whether a finding has been posted, and draws only on channels that the reader may read.
// A card that draws on another is due to be withdrawn, but Rev may not have heard that yet.
func (r reader) maySee(f *finding.Finding) bool {
	return f.Delivery.TS != "" && !slices.ContainsFunc(f.OtherChannels(), func(c chat.Channel) bool {
		_, readable := r.readable[c.ID]
		return !readable && c.ID != "" // a change of policy is in no channel
	})
}

// findings yields those that stand and that the reader may see, with secrets masked. It loads one at a time, since one can be large.
func (p *Publisher) findings(ctx context.Context, r reader, ids []string) iter.Seq2[*finding.Finding, error] {
	return func(yield func(*finding.Finding, error) bool) {
		for _, id := range ids {
			f, err := p.Store.Finding(ctx, id)
			if err != nil {
				yield(nil, err)
				return
			}
			// It may have ended since it was listed.
			if f == nil || !f.Stands() || !r.maySee(f) {
				continue
			}
			f.Mask(p.Policies.Mask)
			if !yield(f, nil) {
				return
			}
		}
	}
}

// entry gives a line its card's place. subject is empty if the line names that itself.
func (p *Publisher) entry(r reader, f *finding.Finding, subject string, line card.Line) card.Entry {
	t := f.Card.Thread
	where := r.readable[t.Channel].String()
	if subject != "" {
		where = subject + " in " + where
	}
	return card.Entry{Line: line, Stale: f.Card.Status == card.Stale, Where: where, Card: p.Surfaces.For(t.Channel).Link(t, f.Delivery.TS)}
}
