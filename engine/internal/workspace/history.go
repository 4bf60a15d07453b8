package workspace

import (
	"context"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/chat"
)

// Evidence is [chat.Message.Said] for history. No card was there to take a set that Rev never
// heard, so that is kept as a statement, for whichever card comes to have its input.
func (x *Index) Evidence(ctx context.Context, m chat.Message) (_ chat.Message, has bool, _ error) {
	verb, rest := m.Verb()
	said, has := m.Said()
	if verb != chat.Set {
		return said, has, nil
	}
	if heard, err := x.store.Claimed(ctx, "verb:"+m.SetID()); heard || err != nil {
		return said, has, err // it was carried out or refused then
	}
	for line := range strings.FieldsFuncSeq(rest, func(r rune) bool { return r == ';' || r == '\n' }) {
		said.Text = strings.TrimSpace(said.Text + "\n\n" + chat.Set + " " + strings.Trim(line, " `"))
	}
	return said, has || rest != "", nil
}
