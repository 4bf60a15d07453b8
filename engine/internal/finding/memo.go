package finding

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/question"
)

// The kinds of memo, besides those of records.
const (
	CardMemo   = "card"
	AnswerMemo = "answer"
	EditMemo   = "edit"
)

// A Memo is something that Rev made in a thread, kept so that "that" has a meaning.
type Memo struct {
	// Kind is one of the constants above, or the type of a thread.Record.
	Kind string `json:"kind"`
	Text string `json:"text"`
	// Work is empty for what took no run.
	Work string `json:"work,omitempty"`
	// Supposed holds the keys of the messages that a what-if took its values from.
	Supposed []string `json:"supposed,omitempty"`
	// Glosses holds a model's accounts of those that the rules could not read.
	Glosses map[string]question.Gloss `json:"glosses,omitempty"`

	// The rest is what an answer's buttons need. Asked is the question, and Meant holds the options that were chosen before it.
	ID    string   `json:"id,omitempty"`
	Asked chat.TS  `json:"asked,omitempty"`
	Meant []string `json:"meant,omitempty"`
	// Options holds the ids of the things that the question could be about.
	Options []string `json:"options,omitempty"`
	// Settings are a what-if's values, and Card is the id of the finding that it was worked out beside.
	Settings []Setting `json:"settings,omitempty"`
	Card     string    `json:"card,omitempty"`
}

// A Setting is a value for an input.
type Setting struct {
	Target chat.Target `json:"target"`
	Value  float64     `json:"value"`
	Unit   string      `json:"unit,omitempty"`
}

// Memo returns what a thread remembers of the finding's card.
func (f *Finding) Memo() Memo {
	said := append([]string{f.Card.ID + ": " + f.Card.Headline + "."}, f.Card.Said(card.Error, card.Conflict)...)
	return Memo{Kind: CardMemo, Text: clip(strings.Join(said, " "), 1000), Work: f.Work}
}

// maxWork is how many lines of working fit in one reply.
const maxWork = 36

// work sets out each run: its inputs with where they came from, and its results.
func (r *renderer) work(c card.Card) string {
	var lines []string
	for _, cited := range c.Runs {
		run := r.Runs[cited.RunID]
		var results []string
		for _, row := range c.Rows {
			if row.RunID == run.RunID {
				results = append(results, "→ "+cmp.Or(row.Working, row.String()))
			}
		}
		if results == nil && !slices.ContainsFunc(r.draft.Answer, func(p Part) bool { return p.Ref != nil && p.Ref.Run == run.RunID }) {
			continue
		}
		lines = append(lines, fmt.Sprintf("Checker %s %s, run %s", run.Checker, run.Version, run.RunID))
		for _, pointer := range slices.Sorted(maps.Keys(run.Origins)) {
			if line := r.input(r.inputName(pointer, run.Origins[pointer]), run.Origins[pointer]); line != "" {
				lines = append(lines, "• "+line)
			}
		}
		lines = append(lines, results...)
	}
	if len(lines) > maxWork {
		lines = append(lines[:maxWork], fmt.Sprintf("+%d more lines", len(lines)-maxWork))
	}
	return strings.Join(lines, "\n")
}

// inputName calls an input what its source does, or else what its checker does, and is followed by its value.
func (r *renderer) inputName(pointer string, origin evidence.Reference) string {
	origin.As = ""
	for _, replaced := range r.draft.Replaced {
		if len(replaced.Name) > 0 && slices.ContainsFunc(replaced.Used, func(p Part) bool { return p.Ref != nil && *p.Ref == origin }) {
			return r.text(replaced.Name) + " = "
		}
	}
	// An item of a list of values has no name of its own.
	if name := path.Base(pointer); name != "value" && strings.Trim(name, "0123456789") != "" {
		return name + " = "
	}
	return ""
}

func (r *renderer) input(name string, origin evidence.Reference) string {
	switch origin.As = ""; origin.To {
	case evidence.Figure:
		at := evidence.Reference{To: evidence.Place, Source: origin.Source, Span: origin.Span}
		return fmt.Sprintf("%s%s, from %s", name, must(r, r.reference, origin), must(r, r.reference, at))
	case evidence.Output:
		return fmt.Sprintf("%s%s, from run %s", name, must(r, r.reference, origin), origin.Run)
	case evidence.Constant:
		if sentence, declared := must(r, r.value, origin).(string); declared {
			return sentence
		}
		return must(r, r.reference, origin) + ", from the policy"
	case evidence.Whole:
		return "the arithmetic printed in " + must(r, r.reference, origin)
	}
	return ""
}
