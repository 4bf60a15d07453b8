// Package finding is what a review concludes. A planner writes a Draft, which
// holds references to runs and sources and has nowhere to put a number. Render
// looks the references up, and is the only way that numbers reach a card.
package finding

import (
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/evidence"
)

// A Phrase is prose whose numbers, names and quotations are references.
type Phrase []Part

// A Part is either words or a reference.
type Part struct {
	Words string              `json:"words,omitempty"`
	Ref   *evidence.Reference `json:"ref,omitempty"`
}

// Cite returns the phrase that stands for what r refers to.
func Cite(r evidence.Reference) Phrase { return Phrase{{Ref: &r}} }

// Say returns words in which each {} gives way to the next phrase.
func Say(words string, phrases ...Phrase) Phrase {
	var said Phrase
	for i, part := range strings.Split(words, "{}") {
		if i > 0 && i <= len(phrases) {
			said = append(said, phrases[i-1]...)
		}
		if part != "" {
			said = append(said, Part{Words: part})
		}
	}
	return said
}

// List joins phrases as "a, b and c", with any conjunction.
func List(conjunction string, phrases ...Phrase) Phrase {
	var list Phrase
	for i, p := range phrases {
		switch {
		case i == 0:
		case i == len(phrases)-1:
			list = append(list, Part{Words: " " + conjunction + " "})
		default:
			list = append(list, Part{Words: ", "})
		}
		list = append(list, p...)
	}
	return list
}

// A Draft is a finding before it is published.
type Draft struct {
	// Subjects holds the keys of the documents under review.
	Subjects []string `json:"subjects,omitempty"`
	// Reviews names the policy reviews that applied.
	Reviews     []string      `json:"reviews,omitempty"`
	Remarks     []Remark      `json:"remarks,omitempty"`
	Matters     []string      `json:"matters,omitempty"`
	Rows        []Row         `json:"rows,omitempty"`
	Limits      []Limit       `json:"limits,omitempty"`
	Workbooks   []Workbook    `json:"workbooks,omitempty"`
	Replaced    []Replacement `json:"replaced,omitempty"`
	Conclusions []Conclusion  `json:"conclusions,omitempty"`
	Assumptions []string      `json:"assumptions,omitempty"`
	Inferred    []Phrase      `json:"inferred,omitempty"`
	Notices     []Phrase      `json:"notices,omitempty"`
	Questions   []Question    `json:"questions,omitempty"`
	// Why adds to Matters, and Answer replies to a question in the thread.
	Why    Phrase `json:"why,omitempty"`
	Answer Phrase `json:"answer,omitempty"`
	// Reply is set if the draft is an answer, and will make no card.
	Reply *Reply `json:"-"`
	// Edits holds the ids of the proposals to offer.
	Edits []string `json:"-"`
	// Cites are sources and runs that bear on it without being mentioned.
	Cites []evidence.Reference `json:"cites,omitempty"`
}

// A Remark is something to tell the reader.
type Remark struct {
	Level card.Level `json:"level"`
	Topic card.Topic `json:"topic,omitempty"`
	Text  Phrase     `json:"text"`
	// Brief is for the front of the card, if Text has more than that needs.
	Brief Phrase `json:"brief,omitempty"`
	// Gist, if it is set, is what the remark is known by across reviews, where its wording depends on more than its figures.
	Gist Phrase `json:"-"`
	// At is the place that it is about, if there is one.
	At *evidence.Reference `json:"at,omitempty"`
	// Kind is shared by remarks that have one cause. The card folds those into the first.
	Kind string `json:"kind,omitempty"`
	// More is a run's count of further places that it stands for.
	More *evidence.Reference `json:"more,omitempty"`
	// Failed marks a file that could not be read, or a checker that could not finish.
	Failed  bool `json:"failed,omitempty"`
	ByModel bool `json:"by_model,omitempty"`
}

// A Row sets a run's value beside the one that a source prints.
type Row struct {
	// Name is empty if nothing names the result. Label gives its place too.
	Label    Phrase             `json:"label"`
	Name     Phrase             `json:"name,omitempty"`
	Computed evidence.Reference `json:"computed"`
	// Printed is the figure in the source. The row matches if that is a way to
	// print Computed.
	Printed *evidence.Reference `json:"printed,omitempty"`
	// Reading is the derivation that gives Printed, if it was a checker that
	// read the figure. Its value and precision, and the checker's verdict, then stand.
	Reading *evidence.Reference `json:"reading,omitempty"`
	Check   *evidence.Reference `json:"check,omitempty"`
	// Behind marks a figure that was right until an input changed.
	Behind bool `json:"behind,omitempty"`
	// Mended marks what a figure would be without the fault that a remark tells of.
	Mended  bool     `json:"mended,omitempty"`
	Working *Working `json:"working,omitempty"`
	ByModel bool     `json:"by_model,omitempty"`
}

// A Replacement is an input for which the runs were given another value than a source prints.
type Replacement struct {
	Quantity string `json:"quantity"`
	// Name is empty if nothing names it.
	Name    Phrase               `json:"name,omitempty"`
	Printed []evidence.Reference `json:"printed"`
	Used    Phrase               `json:"used"`
	// From is the place that gives what was used.
	From evidence.Reference `json:"from"`
}

// A Conclusion is a claim that one check decides, in each case that was run.
type Conclusion struct {
	Claim  string               `json:"claim"`
	Checks []evidence.Reference `json:"checks"`
}

// A Question is a decision left to a person.
type Question struct {
	// Subject names what is to be decided, so that it is not asked twice.
	// It is also the Kind of the conflict that it would settle.
	Subject string      `json:"subject"`
	To      chat.Person `json:"to"`
	Ask     Phrase      `json:"ask"`
	ByModel bool        `json:"by_model,omitempty"`
}

// Wrong reports whether the draft has a discrepancy.
func (d *Draft) Wrong() bool {
	return slices.ContainsFunc(d.Remarks, func(r Remark) bool { return r.Level == card.Error || r.Level == card.Conflict })
}

// LeavesUnchecked reports whether a remark lists something as unchecked.
func (d *Draft) LeavesUnchecked(ref evidence.Reference) bool {
	return slices.ContainsFunc(d.Remarks, func(r Remark) bool {
		return r.Level == card.Unchecked && slices.ContainsFunc(r.Text, func(p Part) bool { return p.Ref != nil && *p.Ref == ref })
	})
}

// Phrases returns all of the draft's prose.
func (d *Draft) Phrases() []Phrase {
	var phrases []Phrase
	for _, r := range d.Remarks {
		phrases = append(phrases, r.Text, r.Brief)
	}
	for _, q := range d.Questions {
		phrases = append(phrases, q.Ask)
	}
	for _, r := range d.Rows {
		if phrases = append(phrases, r.Label, r.Name); r.Working != nil {
			phrases = append(phrases, r.Working.With)
		}
	}
	for _, r := range d.Replaced {
		phrases = append(phrases, r.Name, r.Used)
	}
	for _, l := range d.Limits {
		phrases = append(phrases, l.Phrase())
	}
	for _, c := range d.Conclusions {
		phrases = append(phrases, Say(c.Claim))
	}
	for _, words := range slices.Concat(d.Matters, d.Assumptions) {
		phrases = append(phrases, Say(words))
	}
	return slices.Concat(phrases, d.Reply.phrases(), d.Inferred, d.Notices, []Phrase{d.Why, d.Answer})
}

// References returns every reference in the draft, in reading order.
func (d *Draft) References() []evidence.Reference {
	refs := make([]evidence.Reference, 0, 6*len(d.Rows))
	add := func(some ...*evidence.Reference) {
		for _, r := range some {
			if r != nil {
				refs = append(refs, *r)
			}
		}
	}
	for _, key := range d.Subjects {
		add(&evidence.Reference{To: evidence.Whole, Source: key})
	}
	for _, phrase := range d.Phrases() {
		for _, part := range phrase {
			add(part.Ref)
		}
	}
	for _, r := range d.Rows {
		add(&r.Computed, r.Printed, r.Reading, r.Check)
		for i := 0; r.Working != nil && i < len(r.Working.Put); i++ {
			add(r.Working.Put[i].Value)
		}
	}
	for _, r := range d.Replaced {
		refs = append(append(refs, r.Printed...), r.From)
	}
	for _, l := range d.Limits {
		add(l.Check)
	}
	for _, w := range d.Workbooks {
		add(&w.Counts)
	}
	for _, r := range d.Remarks {
		add(r.At)
	}
	for _, c := range d.Conclusions {
		refs = append(refs, c.Checks...)
	}
	return append(refs, d.Cites...)
}
