package workspace

import (
	"context"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/policy"
)

// Situation returns what the message gates see of a message whose author has a role.
func (x *Index) Situation(ctx context.Context, m chat.Message, role policy.Role) (*policy.Situation, error) {
	in := &policy.Situation{
		Message: policy.Message{Text: m.Text, Mention: m.Mention, FromBot: m.FromBot, InThread: m.Thread().TS != m.TS},
		Channel: x.policies.Channel(m.Channel), User: policy.Person(m.Author, role),
	}
	for _, f := range m.Files {
		if document.Supported(f.Name) {
			in.Message.Documents = append(in.Message.Documents, f.Name)
		}
	}
	m.Files = nil
	s, _, err := x.readAlone(ctx, m, nil)
	if err != nil {
		return nil, err
	}
	in.Facts = policy.Facts(s.Facts)
	return in, nil
}

// Asserts is [Source.Asserts] for a message's own text.
func (x *Index) Asserts(ctx context.Context, m chat.Message) (bool, error) {
	m.Files = nil
	s, _, err := x.readAlone(ctx, m, nil)
	return err == nil && s.Asserts(), err
}
