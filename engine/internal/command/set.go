package command

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/graph"
	"github.com/threadrev/threadrev/engine/internal/watching"
)

const setGrammar = "@Rev set NAME = VALUE"

// An equation is one NAME = VALUE, as typed.
type equation struct{ name, value string }

var (
	equationSeparator = regexp.MustCompile(`[;\n]`)
	equationParts     = regexp.MustCompile(`^([^=]*)=([^=]*)$|(?i)^([^=]*)\sto\s([^=]*)$`)
)

// parseEquations returns those of a set, or else what is wrong with them.
func parseEquations(text string) (equations []equation, problem string) {
	for _, line := range equationSeparator.Split(text, -1) {
		if line = strings.Trim(line, " `"); line == "" {
			continue
		}
		e := equation{name: line}
		if parts := equationParts.FindStringSubmatch(line); parts != nil {
			e = equation{strings.Trim(parts[1]+parts[3], " `*"), strings.TrimRight(strings.TrimLeft(parts[2]+parts[4], " `*"), " `*.!")}
		}
		switch {
		case strings.Count(line, "=") > 1:
			return nil, "That has more than one equals sign. Put a semicolon between one NAME = VALUE and the next."
		case e.name == "":
			return nil, "The name is missing. Say “" + setGrammar + "”."
		}
		equations = append(equations, e)
	}
	if len(equations) == 0 {
		return nil, "The name and the value are missing. Say “" + setGrammar + "”."
	}
	return equations, ""
}

// A setting is an equation that has been understood.
type setting struct {
	chat.Assignment

	of    []candidate
	value fact.Figure
}

// set indexes a message whose values go to the inputs that it names. If any part is unclear, no part is done.
func (inv invocation) set(ctx context.Context, cards []watching.Card, cut bool) error {
	m := chat.Message{Channel: inv.Channel, TS: inv.TS, Edited: inv.Edited, ThreadTS: inv.Thread.TS, Author: inv.By, Text: inv.Before}
	known, err := inv.Index.Message(ctx, inv.Channel.ID, inv.TS)
	if err != nil || known != nil && known.Deleted {
		return err
	}
	text, settings, problem := inv.understand(cards)
	if problem != "" {
		if cut {
			problem += fmt.Sprintf(" I looked at only %d of this scope’s cards.", watching.MostCards)
		}
		if known == nil || known.Text == m.Text {
			return inv.refuse(ctx, inv.sanitize(problem)+" I have changed nothing.")
		}
		return errors.Join(inv.Indexer.Add(ctx, m), inv.refuse(ctx, inv.sanitize(problem)+" What this message said before it was edited no longer counts."))
	}
	var sentences []string
	for _, s := range settings {
		m.Assignments, sentences = append(m.Assignments, s.Assignment), append(sentences, s.confirmation())
	}
	if m.Text = text; cut {
		sentences = append(sentences, fmt.Sprintf("I looked at only %d of this scope’s cards.", watching.MostCards))
	}
	if err := inv.Indexer.Add(ctx, m); err != nil {
		return err
	}
	// In a quiet thread, a stale card is replaced only at a mention.
	if state, err := inv.Threads.State(ctx, inv.Thread); err != nil {
		return err
	} else if state.Quiet && slices.ContainsFunc(settings, setting.moves) {
		req := finding.Request{Channel: inv.Channel, Thread: inv.Thread, Trigger: inv.TS, Edited: inv.Edited, By: inv.By, Answer: true}
		if err := inv.Threads.RequestReview(ctx, req); err != nil {
			return err
		}
	}
	return inv.tell(ctx, inv.sanitize(strings.Join(sentences, " ")))
}

// understand returns the text to index, which ends in a paragraph for each setting, or else what is wrong.
func (inv invocation) understand(cards []watching.Card) (text string, settings []setting, problem string) {
	equations, problem := parseEquations(inv.Text)
	if problem != "" {
		return "", nil, problem
	} else if len(cards) == 0 {
		return "", nil, inv.noCard()
	}
	text = inv.Before
	inputs := candidatesOn(cards, (*graph.Graph).Inputs)
	for _, e := range equations {
		var s setting
		if s.of, problem = inv.find(e, inputs, cards); problem != "" {
			return "", nil, problem
		} else if slices.ContainsFunc(settings, func(earlier setting) bool { return earlier.of[0].Quantity == s.of[0].Quantity }) {
			return "", nil, fmt.Sprintf("That gives %s two values.", s.of[0].Names[0])
		}
		e.value = withoutNoun(e.value, s.of[0])
		text = strings.TrimSpace(text + "\n\nset " + e.name + " = " + e.value)
		if problem = inv.readValue(&s, e, document.Parse("", text)); problem != "" {
			return "", nil, problem
		}
		settings = append(settings, s)
	}
	return text, settings, ""
}

// withoutNoun turns "7 nodes" into "7", for a count whose name has the word "nodes".
func withoutNoun(value string, of candidate) string {
	number, noun, _ := strings.Cut(value, " ")
	if of.Unit.Symbol == "" && slices.ContainsFunc(strings.Fields(of.Label), func(word string) bool { return strings.EqualFold(word, noun) }) {
		return number
	}
	return value
}

// find returns the one input that an equation names, on each card that has it.
func (inv invocation) find(e equation, inputs []candidate, cards []watching.Card) (found []candidate, problem string) {
	const all = " “@Rev inputs” lists them all."
	named := called(e.name, inputs)
	found = slices.DeleteFunc(slices.Clone(named), func(c candidate) bool { return !inv.Channel.Reaches(c.card.Channel) })
	switch {
	case len(named) > 0 && len(found) == 0:
		return nil, fmt.Sprintf("%s is on a card in %s, and what is said here may not be repeated there. Set it in that channel.", named[0].Names[0], named[0].card.Channel)
	case len(found) > 0 && slices.ContainsFunc(found, func(c candidate) bool { return !sameQuantity(found[0], c) }):
		return nil, fmt.Sprintf("“%.80s” could be %s. Use the whole name, in the thread of its card.", e.name, inv.enumerate(found, "or"))
	case len(found) > 0:
		return found, ""
	case len(inputs) == 0:
		return nil, "No card here watches an input."
	case e.value == "":
		return nil, "I need a name, an equals sign and a value, as in “" + setGrammar + "”. The nearest inputs are " + inv.enumerate(nearest(e.name, inputs), "and") + "." + all
	case len(called(e.name, candidatesOn(cards, (*graph.Graph).Results))) > 0:
		return nil, fmt.Sprintf("“%.80s” is a result, which I work out. The nearest inputs are %s.%s", e.name, inv.enumerate(nearest(e.name, inputs), "and"), all)
	}
	return nil, fmt.Sprintf("I watch no input called “%.80s”. The nearest are %s.%s", e.name, inv.enumerate(nearest(e.name, inputs), "and"), all)
}

func (inv invocation) enumerate(candidates []candidate, conjunction string) string {
	const most = 6
	var items []string
	for _, c := range candidates[:min(len(candidates), most)] {
		item := "“" + c.Names[0] + "” (" + valueOf(c.Listed)
		if inv.startsThread() {
			item += ", on card " + c.card.Card.ID
		}
		items = append(items, item+")")
	}
	if len(candidates) > most {
		items = append(items, fmt.Sprintf("%d more", len(candidates)-most))
	}
	return card.Enumerate(conjunction, items)
}

// readValue completes a setting from a text that ends in its equation, or says why it cannot.
func (inv invocation) readValue(s *setting, e equation, doc *document.Document) (problem string) {
	first := s.of[0]
	shown, single := first.ShownUnit()
	for _, c := range s.of {
		unit, alone := c.ShownUnit()
		single = single && alone && unit.Symbol == shown.Symbol
		s.Targets = append(s.Targets, c.card.Graph.Target(c.Quantity))
	}
	if s.Unit = shown.Symbol; first.FromPolicy() {
		s.Kind = first.Kind
	}
	var err error
	s.value, err = inv.Index.AssignedValue(doc, len(doc.Blocks)-1, shown)
	bare := err == nil && s.value.Number == e.value && s.value.Unit == shown
	// A bare 0.9 may as well be 90 % as 0.9 %.
	mayBeFraction := shown.Symbol == "%" && s.value.Value > 0 && s.value.Value <= 1
	doubtful := bare && (!single || mayBeFraction)
	now := fmt.Sprintf("%s, which is now %s", first.Names[0], valueOf(first.Listed))
	switch {
	case e.value == "":
		return fmt.Sprintf("The value is missing for %s. Say “@Rev set %s = VALUE”.", now, first.Names[0])
	case doubtful || errors.Is(err, fact.ErrNeedsUnit):
		return fmt.Sprintf("“%.80s” could be read in two ways for %s. Give its whole unit.", e.value, now)
	case errors.Is(err, fact.ErrWrongUnit):
		return fmt.Sprintf("“%.80s” is not in a unit of the right kind for %s.", e.value, now)
	case err != nil:
		return fmt.Sprintf("“%.80s” is not one number. Give just one, with or without a unit, for %s.", e.value, now)
	}
	return ""
}

func (s setting) moves() bool {
	return slices.ContainsFunc(s.of, func(c candidate) bool { return len(c.Holding) != 1 || c.Holds(s.value.SI()) == nil })
}

func (s setting) confirmation() string {
	if !s.moves() {
		return fmt.Sprintf("I already have %s at %s.", s.of[0].Names[0], s.value)
	}
	cards := "card " + s.of[0].card.Card.ID
	if len(s.of) > 1 {
		cards = fmt.Sprintf("%d cards", len(s.of))
	}
	return fmt.Sprintf("I have taken %s for %s, on %s. It was %s.", s.value, s.of[0].Names[0], cards, valueOf(s.of[0].Listed))
}
