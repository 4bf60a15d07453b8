package answer

import (
	"cmp"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/question"
	"github.com/threadrev/threadrev/engine/internal/review/rules"
)

// ask says what is in doubt, and offers the things that could be meant.
func (w *writer) ask(d *question.Doubt) {
	words, options := cite(w.asked.Cite(evidence.Quote, d.At)), w.nodesOf(d.Options)
	kind := Refused
	switch d.Reason {
	case question.Ambiguous:
		kind = Choice
		w.line("Which do you mean by {}? Choose one, or ask again with its whole name.", words)
	case question.Unfamiliar:
		kind = Choice
		w.line("I know nothing called {}. If you mean one of these, choose it or ask again with its name.", words)
	case question.Unplaced:
		kind = ""
		w.unplaced = words
	case question.WrongUnit:
		w.line("{} is not in a unit of the right kind for {}, which is {}.", words, w.name(options[0]), w.show(options[0], options[0].Held))
	case question.NeedsUnit:
		w.line("{} could be read in two ways for {}, which is {}. Give its whole unit.", words, w.name(options[0]), w.show(options[0], options[0].Held))
	case question.Unsigned:
		w.line("Is {} a rise or a fall in {}? Say “higher” or “lower”, or give the value.", words, w.name(options[0]))
	case question.Several:
		w.line("I can answer that for one value of {} at a time. Ask for each, or ask for a sweep or the worst case.", w.name(options[0]))
	case question.Repeated:
		w.line("That gives {} more than one range of values.", w.name(options[0]))
	}
	if w.reply.Kind = cmp.Or(w.reply.Kind, kind); kind != Choice {
		w.skipped = w.skipped || kind == ""
		return
	}
	var lines []phrase
	for i, n := range options {
		if lines = append(lines, say("• {}, which is {}", w.placed(n), w.show(n, n.Held))); i < mostLines {
			w.reply.Options = append(w.reply.Options, finding.Option{ID: n.ID, Label: w.name(n)})
		}
	}
	w.lines(lines, mostLines)
}

// help says what can be asked, with two examples in the design's own names.
func (w *writer) help() {
	w.reply.Kind, w.reply.Passages = Unknown, nil
	for _, sentence := range w.Preface {
		w.notice("%s", sentence)
	}
	switch {
	case w.unplaced != nil:
		w.line("I cannot tell which input {} is for, so I have not answered that.", w.unplaced)
	case w.Preface == nil && !w.Premature:
		w.line("I did not understand that, so I have not answered it.")
	}
	input, result := w.examples()
	if input == nil {
		w.notice("I have no calculation here to ask about. Mention me on a document or a calculation to get one. I can still work out a sum, such as “what’s 3/8 in in mm?”")
		return
	}
	w.line("I can give a value and who set it, a result’s working, what depends on an input, the margins, a what-if, a sweep, " +
		"where a limit is reached, the worst case, what matters most, what has changed, or a sum. For example:")
	w.line("• what if {} were doubled?", input.Name)
	w.line("• what matters most for {}?", result.Name)
	if !w.Dossier.Alone {
		w.line("You can also list the “inputs”, “set NAME = VALUE”, or “check again”.")
	}
}

// examples returns an input and a result that follows from it, both with names of their own if there are such.
func (w *writer) examples() (input, result *node) {
	distinct := func(n *node) bool { return n.Shown() && n.Held.Known() && isNamed(n) && w.namesakes[labelOf(n)] == 1 }
	for _, wanted := range []func(*node) bool{distinct, (*node).Shown} {
		results := slices.DeleteFunc(slices.Clone(w.Nodes), func(n *node) bool { return !n.Worked || !n.Held.Known() || !wanted(n) })
		for _, result := range chief(results, nil, w.Limits, mostLines) {
			focus := rules.FocusOn([]*node{result}, nil)
			if i := slices.IndexFunc(w.Nodes, func(n *node) bool { return focus.RestsOn(n) && w.isInput(n) && wanted(n) }); i >= 0 {
				return w.Nodes[i], result
			}
		}
	}
	return nil, nil
}
