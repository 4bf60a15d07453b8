package finding

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/evidence"
)

type renderer struct {
	*Record
	draft  *Draft
	thread chat.Thread
	// digits and steps hold how computed and printed outputs are to be shown.
	digits map[evidence.Reference]int
	steps  map[evidence.Reference]float64
	// quotations holds those made so far, by source.
	quotations map[string][]string
	// brief is set while a phrase is rendered for the front of the card.
	brief bool
	err   error
}

func newRenderer(d *Draft, rec *Record, thread chat.Thread) *renderer {
	return &renderer{Record: rec, draft: d, thread: thread, digits: map[evidence.Reference]int{}, steps: map[evidence.Reference]float64{}, quotations: map[string][]string{}}
}

// must calls f, and keeps the first error for the end.
func must[In, Out any](r *renderer, f func(In) (Out, error), in In) Out {
	out, err := f(in)
	r.err = cmp.Or(r.err, err)
	return out
}

// Render makes a live finding of a draft for a thread. It fails if any
// reference stands for nothing.
func Render(d *Draft, rec *Record, thread chat.Thread) (*Finding, error) {
	r := newRenderer(d, rec, thread)
	f := &Finding{Draft: *d, Quotations: r.quotations, Card: card.Card{Thread: thread, Status: card.Live, Questions: []card.Question{}, Proposals: []card.Proposal{}}}
	c := &f.Card
	c.Rows, c.Tally = r.rows()
	r.measureMargins()
	remarks, ids := r.remarks()
	c.Remarks, c.Limits, c.Replaced, f.kinds = remarks, r.limits(c.Rows, ids), r.replacements(), ids
	c.Workbooks = r.workbooks()
	c.Tally = strings.TrimSpace(c.Tally + countLimits(c.Limits) + countFormulas(c.Workbooks))
	c.Inferred, c.Notices = r.sentences(d.Inferred), r.sentences(d.Notices)
	for _, q := range d.Questions {
		c.Questions = append(c.Questions, card.Question{To: q.To.String(), ToID: q.To.ID, Ask: mark(r.sentence(q.Ask), q.ByModel), Remark: ids[q.Subject]})
		f.Choices = append(f.Choices, r.choices(q))
	}
	r.cite(f)
	f.Verdicts, f.Work = r.verdicts(), r.work(*c)
	if gaps := c.Count(card.Unchecked); gaps > 0 && c.Checks() > 0 {
		c.Tally += fmt.Sprintf(" %s could not be checked.", card.Plural(gaps, "other item"))
	}
	if d.Wrong() {
		c.WhyItMatters = strings.Join(distinct(d.Matters), " ")
	}
	if len(d.Why) > 0 && d.Wrong() {
		c.WhyItMatters = strings.TrimSpace(c.WhyItMatters + " " + mark(r.sentence(d.Why), true))
	}
	if len(d.Answer) > 0 {
		c.Answer = mark(r.sentence(d.Answer), true)
	}
	c.Outcome = c.Conclude()
	c.Subject, c.Resolution = r.subject(), resolution(*c, f.Verdicts)
	f.Retitle()
	for source, quotations := range f.Quotations {
		f.Quotations[source] = distinct(quotations)
	}
	return f, r.err
}

// mark sets apart whatever only a model has read or said.
func mark(text string, byModel bool) string {
	if byModel {
		return text + " [model]"
	}
	return text
}

func (r *renderer) verdicts() []Verdict {
	var verdicts []Verdict
	for _, c := range r.draft.Conclusions {
		v := Verdict{Claim: c.Claim}
		for _, check := range c.Checks {
			if must(r, r.check, check).Pass {
				v.Passed++
			} else {
				v.Failed++
			}
		}
		verdicts = append(verdicts, v)
	}
	return verdicts
}

// ThisThread is the subject of a card that is about messages alone.
const ThisThread = "this thread"

func (r *renderer) subject() string {
	switch keys := r.draft.Subjects; {
	case len(keys) > 1:
		return card.Plural(len(keys), "document")
	case len(keys) == 1:
		return must(r, r.reference, evidence.Reference{To: evidence.Whole, Source: keys[0]})
	case len(r.draft.Reviews) == 1:
		return "the " + strings.ReplaceAll(r.draft.Reviews[0], "_", " ") + " calculation"
	}
	return ThisThread
}

func resolution(c card.Card, verdicts []Verdict) string {
	var sentences []string
	for _, v := range verdicts {
		if v.Failed == 0 && v.Passed > 1 {
			sentences = append(sentences, "In every case computed, "+v.Claim+".")
		} else if v.Failed == 0 {
			sentences = append(sentences, "As computed, "+v.Claim+".")
		}
	}
	switch {
	case len(c.Questions) > 0:
		sentences = append(sentences, "Reply with what holds, and Rev will recompute.")
	case c.Outcome == card.Discrepancy:
		sentences = append(sentences, "Correct the result or the input behind it, and Rev will recompute.")
	case c.Outcome == card.Incomplete:
		sentences = append(sentences, "What was not checked still needs a person, or the missing input.")
	case len(sentences) == 0:
		sentences = append(sentences, "Nothing to decide.")
	}
	return strings.Join(sentences, " ")
}
