package command

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/graph"
	"github.com/threadrev/threadrev/engine/internal/watching"
)

// watchedCards returns the thread's card or, if the verb starts a thread, the newest in its
// reach: the channel for inputs, and the scope for set. It must not be called in a transaction.
func (inv invocation) watchedCards(ctx context.Context) (cards []watching.Card, cut bool, err error) {
	if !inv.startsThread() {
		cards, err = inv.Watcher.Card(ctx, inv.Thread, inv.Channel)
		return cards, false, err
	}
	channels, err := inv.Index.Scope(ctx, inv.Channel)
	if err != nil {
		return nil, false, err
	} else if inv.Verb == chat.Inputs {
		channels = channels[len(channels)-1:]
	}
	return inv.Watcher.Cards(ctx, channels, func(*finding.Finding) bool { return true })
}

func (inv invocation) startsThread() bool { return inv.TS == inv.Thread.TS }

// noCard says why there is nothing to list or to set.
func (inv invocation) noCard() string {
	place := "this thread"
	if inv.startsThread() {
		place = "this channel"
	}
	return "No card stands in " + place + ", so I watch nothing here. Mention me on a document or a calculation to get one."
}

// runOnCards carries out a verb that reads cards' graphs, which is too slow for its transaction.
func (inv invocation) runOnCards(ctx context.Context) (err error) {
	if err := inv.Channels.CheckAudience(ctx, inv.Thread); err != nil {
		return err
	}
	if inv.Channel, err = inv.Index.Channel(ctx, inv.Channel); err != nil {
		return err
	}
	cards, cut, err := inv.watchedCards(ctx)
	if err != nil {
		return err
	}
	return inv.Store.Once(ctx, verbClaim+inv.ID, func(ctx context.Context) error {
		if inv.Verb == chat.Set {
			return inv.set(ctx, cards, cut)
		}
		return inv.inputs(ctx, cards)
	})
}

// inputs lists what some cards watch. A thread's list is long, since it is the only place to learn a name.
func (inv invocation) inputs(ctx context.Context, cards []watching.Card) error {
	const shownCards = 10
	if len(cards) == 0 {
		return inv.Threads.Say(ctx, inv.Thread, inv.noCard())
	}
	room, rest := 150, "+%d more"
	if inv.startsThread() {
		room, rest = 15, "+%d more, which “@Rev inputs” lists in that thread"
	}
	var lines []string
	for _, c := range cards[:min(len(cards), shownCards)] {
		inputs := c.Graph.Inputs()
		if len(inputs) == 0 {
			lines = append(lines, strings.TrimSpace("Card "+c.Card.ID+" watches no input. "+inv.Threads.Link(c.Finding)))
			continue
		}
		lines = append(lines, strings.TrimSpace("Card "+c.Card.ID+" watches: "+inv.Threads.Link(c.Finding)))
		several := slices.ContainsFunc(inputs, func(l graph.Listed) bool {
			return documentOf(l) != "" && documentOf(l) != documentOf(inputs[len(inputs)-1])
		})
		for _, l := range inputs[:min(len(inputs), room)] {
			line := "• " + describe(l)
			if several && documentOf(l) != "" {
				line += ", in " + documentOf(l)
			}
			lines = append(lines, line)
		}
		if len(inputs) > room {
			lines = append(lines, fmt.Sprintf(rest, len(inputs)-room))
		}
	}
	if len(cards) > shownCards {
		lines = append(lines, "There are older cards too. Ask in a card’s own thread.")
	}
	lines = append(lines, "To change one, say “"+setGrammar+"”.")
	return inv.Threads.Say(ctx, inv.Thread, inv.sanitize(strings.Join(lines, "\n")))
}

func documentOf(l graph.Listed) string {
	if l.FromPolicy() {
		return ""
	}
	return l.Home.Name
}

// describe gives an input's names and its value.
func describe(l graph.Listed) string {
	name := l.Names[0]
	others := slices.DeleteFunc(slices.Clone(l.Names), func(other string) bool { return other == name || strings.HasPrefix(name, other+" #") })
	if len(others) == 0 {
		return name + " = " + valueOf(l)
	}
	return name + " = " + valueOf(l) + " (also " + strings.Join(others, ", ") + ")"
}

func valueOf(l graph.Listed) string {
	return cmp.Or(strings.Join(l.Held().Texts(), " or "), "not given")
}
