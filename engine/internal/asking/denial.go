package asking

import (
	"context"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/surface"
)

// mostDenials is how many questions in a row a person answers with No before Rev stops asking them.
const mostDenials = 3

// personKey counts a person's denials across the workspace. The console's visitors share one id, so theirs count by conversation.
func (a *Asker) personKey(p chat.Person, in chat.Channel) string {
	if surface.InConsole(in.ID) {
		return a.Policies.Scope(in) + " " + p.ID
	}
	return p.ID
}

// countDenial counts an author's No once for each message. If that ends the asking, it returns the words that tell them.
func (p *press) countDenial(ctx context.Context) (notice string, _ error) {
	if !p.isByAuthor() {
		return "", nil
	}
	if first, err := p.Store.Claim(ctx, "denied:"+p.asked.Key()); !first {
		return "", err
	}
	person := p.personKey(p.By, p.channel)
	n, err := p.Store.Denials(ctx, person)
	if err != nil {
		return "", err
	}
	if n++; n == mostDenials {
		notice = " I keep getting this wrong, so I will stop asking you. Cards will still show what I am unsure of. Say “@Rev " + chat.AskMe + "” to be asked again."
	}
	return notice, p.Store.SetDenials(ctx, person, n)
}

// Resume has a person asked again.
func (a *Asker) Resume(ctx context.Context, p chat.Person, in chat.Channel) error {
	return a.Store.SetDenials(ctx, a.personKey(p, in), 0)
}
