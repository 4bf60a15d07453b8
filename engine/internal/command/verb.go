package command

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/policy"
	"github.com/threadrev/threadrev/engine/internal/thread"
)

const decisionGrammar = "@Rev record-decision [product|design|tech:] text [— why: rationale]"

const help = `Mention me in a thread, and I recompute what its documents and messages print. When an input changes, I mark my card STALE and replace it.
Ask me about the design, as in “why is the total 89?”, “what if x were 60?”, “sweep x from 300 to 600” or “what’s the max x before we break the limit?”. I can also give values, margins, the worst case, what depends on an input, what matters most and what has changed.
In a thread that I have replied in, you can say “rerun that with …”, “show the work” or “only respond when I mention you”.
• @Rev inputs: what the card here watches, with the values
• ` + setGrammar + `: change one of those, exactly
• @Rev status: the live findings and open questions here
• @Rev record-context: keep a snapshot of this thread
• ` + decisionGrammar + `: its values settle questions
• @Rev record-sign-off: record that you approve this version, on these inputs
• @Rev add-reviewer @someone, @Rev remove-reviewer @someone: give them a say in this thread, or take it back
• @Rev names, @Rev forget-name NAME: list or remove the names that a Yes has taught me
• @Rev ask-me: be asked again when I am unsure of your message
• @Rev add-collaborator @someone: let them ask in this scope
• @Rev listen gated|mentions|all: what I hear in this channel
• @Rev scope NAME: which channels’ facts meet this one’s`

var decisionParts = regexp.MustCompile(`(?is)^(?:\[?(` + strings.Join(chat.DecisionKinds, "|") + `)(?::\]?|\]:?))?(.*?)(?:(?:^|\s|[—–])[—–-]*\s*why\s*:(.*))?$`)

// Parse returns the command in a message.
func Parse(m chat.Message, verb, rest string) chat.Command {
	c := chat.Command{ID: m.Key(), Verb: verb, By: m.Author, Channel: m.Channel, Thread: m.Thread(), TS: m.TS, Text: rest, Mentioned: m.Mentioned}
	if parts := decisionParts.FindStringSubmatch(rest); verb == chat.RecordDecision {
		// To reword a decision is to decide again.
		if _, said := m.Said(); said {
			rest += string(m.Edited) // an edit before the verb takes the decision out of the index
		}
		c.ID, c.Edited = c.ID+"@"+evidence.Digest([]byte(rest))[:12], m.Edited
		c.Kind, c.Text, c.Rationale = strings.ToLower(parts[1]), strings.Trim(parts[2], " \n—–"), strings.TrimSpace(parts[3])
	}
	if said, _ := m.Said(); verb == chat.Set {
		c.ID, c.Edited, c.Before = m.SetID(), m.Edited, said.Text
	}
	return c
}

// An invocation is a command from someone whose role is known.
type invocation struct {
	*Handler
	chat.Command

	role policy.Role
	// newest is the thread's last message, if it has been read.
	newest chat.TS
}

// verbClaim starts the name under which a command is done once.
const verbClaim = "verb:"

// Run carries out a command once, however often it comes. It ignores a stranger's.
func (h *Handler) Run(ctx context.Context, c chat.Command) (err error) {
	if c.Channel, err = h.Index.Channel(ctx, c.Channel); err != nil {
		return err
	}
	role, err := h.Gates.Role(ctx, c.By, c.Channel)
	if err == nil && role == policy.Stranger {
		_, err = h.Store.Claim(ctx, verbClaim+c.ID) // so that a redelivery does nothing, even once they have a role
	}
	if err != nil || role == policy.Stranger {
		return err
	}
	inv := invocation{Handler: h, Command: c, role: role}
	if c.Verb == chat.Set || c.Verb == chat.Inputs {
		return inv.runOnCards(ctx)
	}
	if c.Verb == chat.RecordSignOff {
		return inv.recordSignOff(ctx)
	}
	var messages []chat.Message
	// A shortcut is offered even where Rev is not, and there the thread cannot be read.
	if c.Verb == chat.RecordContext || c.TS == "" {
		if messages, err = h.Surfaces.For(c.Thread.Channel).ReadThread(ctx, c.Thread); err != nil {
			return err
		} else if len(messages) > 0 {
			inv.newest = messages[len(messages)-1].TS
		}
	}
	// The message that a decision comes from is indexed, so that words later edited out of it can be erased.
	if i := slices.IndexFunc(messages, func(m chat.Message) bool { return m.TS == c.From }); i >= 0 {
		if err := h.Indexer.AddHistory(ctx, messages[i:i+1]); err != nil {
			return err
		}
	}
	return h.Store.Once(ctx, verbClaim+c.ID, func(ctx context.Context) error {
		switch c.Verb {
		case chat.Help:
			return inv.tell(ctx, help+"\n"+h.Channels.DescribeSettings(c.Channel))
		case chat.Status:
			return inv.status(ctx)
		case chat.Names:
			return inv.names(ctx)
		case chat.ForgetName:
			return inv.forgetName(ctx)
		case chat.AskMe:
			return inv.askMe(ctx)
		case chat.AddReviewer, chat.RemoveReviewer:
			return inv.changeReviewers(ctx)
		case chat.RecordContext:
			return inv.recordContext(ctx, messages)
		case chat.RecordDecision:
			return inv.recordDecision(ctx, "")
		}
		return inv.configure(ctx)
	})
}

// tell replies to the person alone, where they typed.
func (inv invocation) tell(ctx context.Context, text string) error {
	return inv.Threads.Whisper(ctx, thread.Beside(inv.Thread, cmp.Or(inv.TS, inv.newest)), inv.By, text)
}

func (inv invocation) refuse(ctx context.Context, text string) error {
	if err := inv.Threads.LogEvent(ctx, inv.Thread, evidence.Event{Kind: evidence.VerbRefused, By: inv.By.ID, Reason: inv.Verb}); err != nil {
		return err
	}
	return inv.tell(ctx, text)
}

// status covers the thread or, if the verb starts one, the channel.
func (inv invocation) status(ctx context.Context) error {
	ids, err := inv.Store.Standing(ctx, inv.Channel.ID)
	if err != nil {
		return err
	}
	const most = 15
	var lines []string
	shown, place := 0, "thread"
	if inv.startsThread() {
		place = "channel"
	}
	for _, id := range slices.Backward(ids) {
		f, err := inv.Store.Finding(ctx, id)
		if err != nil {
			return err
		}
		if !inv.startsThread() && f.Card.Thread != inv.Thread {
			continue
		}
		if shown++; shown > most {
			continue
		}
		lines = append(lines, strings.TrimSpace(fmt.Sprintf("• %s, %s: %s %s", id, f.Card.Status, f.Card.Headline, inv.Threads.Link(f))))
		for _, q := range f.Show().Unconfirmed {
			lines = append(lines, "   Unconfirmed: "+q.Text)
		}
		for _, q := range f.Card.OpenQuestions() {
			if f.Card.Status == card.Live {
				lines = append(lines, fmt.Sprintf("   Open, for %s: %s", q.To, q.Ask))
			}
		}
	}
	if shown > most {
		lines = append(lines, fmt.Sprintf("+%d more", shown-most))
	} else if shown == 0 {
		lines = []string{"There is no live finding in this " + place + "."}
	}
	return inv.Threads.Say(ctx, inv.Thread, strings.Join(append(lines, inv.Channels.DescribeSettings(inv.Channel)), "\n"))
}
