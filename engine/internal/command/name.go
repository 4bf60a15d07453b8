package command

import (
	"cmp"
	"context"

	"github.com/threadrev/threadrev/engine/internal/access"
	"github.com/threadrev/threadrev/engine/internal/chat"
)

// names answers privately, since what one person may see of a scope another in the channel may not.
func (inv invocation) names(ctx context.Context) error {
	list, err := inv.Asker.Names(ctx, inv.By, inv.Channel)
	if err != nil {
		return err
	}
	return inv.tell(ctx, list)
}

func (inv invocation) forgetName(ctx context.Context) error {
	removed, kept, err := inv.Asker.ForgetName(ctx, inv.Command, access.MayConfigure(inv.By, inv.role))
	others := "whoever taught it, or a workspace admin"
	if inv.Policies.HasRoster() {
		others = "whoever taught it, or someone whom the roster authorizes"
	}
	switch {
	case err != nil:
		return err
	case removed > 0 && kept > 0:
		return inv.tell(ctx, "I have forgotten what you taught me. Someone else taught that name too, and only "+others+" can remove that.")
	case removed > 0:
		return inv.tell(ctx, "I have forgotten that name. The change that taught it still stands.")
	case kept > 0:
		return inv.refuse(ctx, "Only "+others+" can remove that name.")
	}
	return inv.tell(ctx, "I know no such name here. “@Rev "+chat.Names+"” lists those that I do.")
}

func (inv invocation) askMe(ctx context.Context) error {
	return cmp.Or(inv.Asker.Resume(ctx, inv.By, inv.Channel), inv.tell(ctx, "I will ask you when I am unsure whether your message changes a value."))
}
