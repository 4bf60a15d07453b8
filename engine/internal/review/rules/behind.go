package rules

import (
	"context"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/graph"
	"github.com/threadrev/threadrev/engine/internal/review"
	"github.com/threadrev/threadrev/engine/internal/workspace"
	"github.com/threadrev/threadrev/sdk"
)

// A lag is all that one source has yet to catch up with. It makes one remark, and one edit.
type lag struct {
	inputs []finding.Replacement
	// sentences has one for each input, and results a remark for each printed figure that has moved.
	sentences []phrase
	results   []finding.Remark

	// stated revises the inputs, and worked all that follows from them.
	stated, worked []finding.Revision
	left           []evidence.Reference
	// unsure is set if some figure's new value is for a person to say.
	unsure bool
}

func (p *plan) lagOf(s *workspace.Source) *lag {
	if p.lags[s.Key] == nil {
		p.lags[s.Key] = &lag{}
	}
	return p.lags[s.Key]
}

func (l *lag) add(at evidence.Reference, text phrase) {
	l.results = append(l.results, finding.Remark{Level: card.Error, At: &at, Text: say("{}: {}", where(at), text)})
}

// outdate notes the statements of an input that has another value now.
func (p *plan) outdate(q *graph.Quantity, old []graph.Statement, now []evidence.Reference, from evidence.Reference) *lag {
	l := p.lagOf(p.dossier.Source(old[0].Source.Key))
	input := finding.Replacement{Quantity: q.ID, Name: called(q), From: from}
	var values []phrase
	for _, ref := range now {
		values = append(values, cite(ref))
	}
	for _, s := range old {
		at := s.Source.Cite(evidence.Quote, s.Span)
		if input.Printed = append(input.Printed, s.Cite()); s.Output != nil {
			input.Printed[len(input.Printed)-1] = at
		}
		// A figure that is itself worked out would no longer follow from its own working.
		if s.Output != nil || s.Worded || s.Times != nil || p.workingAt(at) != nil {
			l.left = append(l.left, at)
		} else {
			l.stated = append(l.stated, finding.Revision{At: at, Value: new(in(now[0], s.Unit.Symbol)), Exact: q.Feeder == ""})
		}
	}
	input.Used = finding.List("or", values...)
	l.inputs, l.unsure = append(l.inputs, input), l.unsure || len(now) > 1
	return l
}

// noteOutdated finds the values that the subjects still give a quantity, and that no longer hold.
func (p *plan) noteOutdated(ctx context.Context, q *graph.Quantity) error {
	if len(q.Retired) == 0 || q.Role == graph.Result && !slices.ContainsFunc(q.Holding, q.Overrules) {
		return nil
	}
	holding, err := p.holding(ctx, q)
	var now []evidence.Reference
	for _, v := range holding {
		now = append(now, v.ref)
	}
	for _, source := range p.subjects {
		old := slices.DeleteFunc(slices.Clone(q.Heard), func(s graph.Statement) bool {
			return s.Source.Key != source.Key || s.Stance != fact.Asserted || s.Remainder || s.Shift != "" || !q.Replaced(s.Total())
		})
		// A message is not expected to keep up, unless it works something out.
		if l := p.lags[source.Key]; len(old) == 0 || now == nil || !p.underReview(&source.Origin) && (l == nil || len(l.results) == 0) {
			continue
		}
		from := holding[0].said.Place()
		l := p.outdate(q, old, now, from)
		l.sentences = append(l.sentences, say("In {}, {} still reads {}. It is {}, by {}.", where(old[0].Place()), nameOf(q), cite(old[0].Cite()), either(holding), where(from)))
	}
	return err
}

// reviseWorkings adds to a source's lag all that a change has moved in its workings.
func (p *plan) reviseWorkings(w *workings) {
	if len(w.scenarios) == 0 || len(w.scenarios[0]) == 0 {
		return
	}
	l := p.lagOf(w.source)
	revisions, ok := w.revise(w.moves())
	l.worked, l.unsure = append(l.worked, revisions...), l.unsure || !ok
	for i, d := range w.Derivations {
		_, blocked := w.blocked[i]
		if _, reached := w.now[i]; blocked || reached && w.outcome(i).Error != "" {
			l.left = append(l.left, w.quote(d.Line))
		} else if reached && (len(w.alternatives(i)) > 0 || d.Verdict == sdk.VerdictError && !w.onlyResultIsWrong(i)) {
			l.unsure = true
		}
	}
}

// reportBehind says once of each source that it is behind, and offers to bring it up to date.
func (p *plan) reportBehind(ctx context.Context) error {
	for _, q := range p.Graph.Quantities {
		if err := p.noteOutdated(ctx, q); err != nil {
			return err
		}
	}
	earlier := p.draft.Remarks
	p.draft.Remarks = nil
	for _, source := range p.subjects {
		if l := p.lags[source.Key]; l != nil && len(l.inputs)+len(l.results) > 0 {
			if err := p.reportLag(ctx, source, l); err != nil {
				return err
			}
		}
	}
	p.draft.Remarks = append(p.draft.Remarks, earlier...)
	return nil
}

func (p *plan) reportLag(ctx context.Context, source *workspace.Source, l *lag) error {
	const most = 5
	text := say("{} is behind.", whole(source))
	for _, sentence := range l.sentences[:min(len(l.sentences), most)] {
		text = say("{} {}", text, sentence)
	}
	if len(l.sentences) > most {
		text = say("{} So do other inputs.", text)
	}
	// A value that no printed result shows yet is no discrepancy.
	remark := finding.Remark{Level: card.Note, Topic: card.Behind, Text: text, Kind: "behind " + source.Key}
	if len(l.results) > 0 {
		remark.Level, remark.At = card.Error, l.results[0].At
	}
	if len(l.inputs) > 0 {
		remark.At = &l.inputs[0].Printed[0]
	}
	p.draft.Remarks, p.draft.Replaced = append(p.draft.Remarks, remark), append(p.draft.Replaced, l.inputs...)
	for _, result := range l.results {
		result.Kind = remark.Kind
		p.draft.Remarks = append(p.draft.Remarks, result)
	}
	if l.unsure || len(l.stated) == 0 {
		return nil
	}
	return p.offer(p.Propose(ctx, review.Correction{Revisions: append(l.stated, l.worked...), Kind: remark.Kind, CatchUp: true, Left: l.left}))
}
