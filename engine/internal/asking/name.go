package asking

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/watching"
	"github.com/threadrev/threadrev/engine/internal/workspace"
)

// wordsOf returns the name that a message gives one of its figures, or nil. Words that look like a secret are not kept.
func (a *Asker) wordsOf(ctx context.Context, m *workspace.Entry, at document.Span) ([]string, error) {
	source, err := a.Index.Read(ctx, m.Message, nil)
	if err != nil {
		return nil, err
	}
	masked := strings.ToLower(a.Policies.Mask(m.Text))
	isSecret := func(word string) bool {
		return strings.Contains(strings.ToLower(m.Text), word) && !strings.Contains(masked, word)
	}
	for _, f := range source.Facts {
		if f.Span.Block == at.Block && f.Span.Start == at.Start && f.Context != nil && !slices.ContainsFunc(f.Context.Names(), isSecret) {
			return f.Context.Names(), nil
		}
	}
	return nil, nil
}

func phrase(words []string) string { return strings.Join(words, " ") }

func lessonNotice(words []string) string {
	if words == nil {
		return ""
	}
	return fmt.Sprintf(" From now on I take “%s” to mean that. “@Rev %s %[1]s” undoes it.", phrase(words), chat.ForgetName)
}

// lessons returns the answers that have taught a name in a channel's scope, and that a person may be told of there.
func (a *Asker) lessons(ctx context.Context, p chat.Person, in chat.Channel) ([]watching.Answer, error) {
	answers, scope, err := a.Watcher.Answers(ctx, in)
	isHidden := func(id string) bool {
		c, inScope := scope[id]
		return !inScope || !c.ReachesPerson(p, scope[in.ID])
	}
	return slices.DeleteFunc(answers, func(answer watching.Answer) bool {
		return answer.Words == nil || slices.ContainsFunc([]string{answer.Said(), answer.In, answer.Card.Channel}, isHidden)
	}), err
}

// Names lists what a scope has been taught, for one person to read in a channel.
func (a *Asker) Names(ctx context.Context, p chat.Person, in chat.Channel) (string, error) {
	lessons, err := a.lessons(ctx, p, in)
	if err != nil || len(lessons) == 0 {
		return "I have learned no names here. I learn one when someone answers Yes to my question about a figure.", err
	}
	var lines []string
	for _, l := range lessons {
		meaning, err := a.meaning(ctx, l)
		if err != nil {
			return "", err
		}
		lines = append(lines, fmt.Sprintf("• “%s” is %s, taught by %s", a.Policies.Mask(phrase(l.Words)), meaning, l.By))
	}
	slices.Sort(lines)
	return "Names that I have learned here:\n" + strings.Join(slices.Compact(lines), "\n") + "\nSay “@Rev " + chat.ForgetName + "” and a name to remove it.", nil
}

// meaning returns the label of the quantity that a name was taught for. It is read from the card,
// because a stored answer must keep none of a document's words.
func (a *Asker) meaning(ctx context.Context, l watching.Answer) (string, error) {
	f, err := a.Threads.Head(ctx, l.Card)
	if f == nil || f.Basis.Quantities[l.Quantity].Label == "" {
		return "a quantity that its card no longer has", err
	}
	held := f.Basis.Quantities[l.Quantity]
	if i := slices.IndexFunc(f.Sources, func(s evidence.Source) bool { return s.Key == held.Home && s.IsDocument() }); i >= 0 {
		return held.Label + " in " + a.Policies.Mask(f.Sources[i].Name), nil
	}
	return held.Label, nil
}

// ForgetName removes a name wherever its teaching can be seen from the command's channel. Unless anyAuthor is set,
// it removes only what the command's author taught, and counts the rest as kept. The confirmed change stands.
func (a *Asker) ForgetName(ctx context.Context, c chat.Command, anyAuthor bool) (removed, kept int, _ error) {
	lessons, err := a.lessons(ctx, c.By, c.Channel)
	if err != nil {
		return 0, 0, err
	}
	typed := strings.Trim(c.Text, " `“”\"'.!")
	for _, l := range lessons {
		switch {
		case !strings.EqualFold(phrase(l.Words), typed) && !slices.Equal(l.Words, a.Policies.Reader.Words(typed)):
		case !anyAuthor && l.By.ID != c.By.ID:
			kept++
		default:
			removed, l.Words = removed+1, nil
			if err := a.forget(ctx, l, c); err != nil {
				return 0, 0, err
			}
		}
	}
	return removed, kept, nil
}

func (a *Asker) forget(ctx context.Context, l watching.Answer, c chat.Command) error {
	// A card names nobody who acted where its readers cannot see.
	by, event := chat.Person{Name: "Someone"}, evidence.Event{Kind: evidence.NameForgotten, Query: finding.Query{Figure: l.Confirmation}.ID(), By: c.By.ID}
	if c.Channel.ID == l.In {
		by = c.By
	}
	return cmp.Or(a.Store.SaveAnswer(ctx, l), a.Threads.LogEvent(ctx, c.Thread, event), a.Watcher.AnswerChanged(ctx, l, watching.Act(by, "had Rev forget a name")))
}
