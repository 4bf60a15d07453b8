package rules

import (
	"context"
	"errors"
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

// A lag is everything by which one source is behind. It makes one remark, and one edit.
type lag struct {
	inputs []finding.Replacement
	// sentences has one for each input, and results a remark for each printed figure that has moved.
	sentences []phrase
	results   []finding.Remark

	// stated revises the inputs, and worked all that follows from them.
	stated, worked []finding.Revision
	left           []evidence.Reference
	// slips holds the kinds of the remarks about results that were wrong before they moved.
	slips []string
	// obstacle says why no edit can be offered, if something stands in the way.
	obstacle string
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
	source := p.Dossier.Source(old[0].Source.Key)
	l := p.lagOf(source)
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
		notInDigits := s.Output != nil || s.Worded || s.Times != nil
		if notInDigits || p.workingAt(at) != nil || source.IsCalculated(at.Span) {
			l.left = append(l.left, at)
		} else {
			l.stated = append(l.stated, finding.Revision{At: at, Value: new(in(now[0], s.Unit.Symbol)), Digits: p.digitsOf(q, s.Source.Key)})
		}
	}
	input.Used = finding.List("or", values...)
	if l.inputs = append(l.inputs, input); len(now) > 1 {
		l.obstacle = inDispute
	}
	return l
}

const inDispute = "an input is in dispute"

func (p *plan) digitsOf(q *graph.Quantity, source string) int {
	if i := slices.IndexFunc(p.workings, func(w *workings) bool { return w.Source == source }); i >= 0 {
		return p.workings[i].digitsOf(q)
	}
	return finding.InputDigits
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
			absolute := s.Stance == fact.Asserted && !s.Remainder && s.Shift == ""
			return s.Source.Key != source.Key || !absolute || !q.Replaced(s.Total())
		})
		// A message is not expected to keep up, unless it works something out.
		hasMoved := p.lags[source.Key] != nil && len(p.lags[source.Key].results) > 0
		if len(old) == 0 || now == nil || !hasMoved && !p.underReview(&source.Origin) {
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
	moves := w.moves()
	// The copy of a workbook is recalculated, so its results need no edits.
	if revisions, ok := w.revise(moves...); !w.OfWorkbook {
		if l.worked = append(l.worked, revisions...); !ok {
			l.obstacle = "some figure is not plainly the old value"
		}
	}
	l.worked = append(l.worked, p.reviseMentions(w, moves)...)
	for i, d := range w.Derivations {
		_, blocked := w.blocked[i]
		switch _, reached := w.now[i]; {
		case blocked || reached && w.outcome(i).Error != "":
			l.left = append(l.left, w.quote(d.Line))
		case !reached:
		case len(w.alternatives(i)) > 0:
			l.obstacle = inDispute
		case d.Verdict == sdk.VerdictError && !w.OfWorkbook && !w.onlyResultIsWrong(i):
			l.obstacle = "a working may have a slip"
		case d.Verdict == sdk.VerdictError:
			l.slips = append(l.slips, w.causeOfSlip(i))
		}
	}
}

// reviseMentions finds where the prose repeats a result under its name, as a summary does. No working uses those figures.
func (p *plan) reviseMentions(w *workings, moves []newValue) (revisions []finding.Revision) {
	results := map[string][]newValue{}
	for _, v := range moves {
		if q := w.Bound[v.quantity]; v.result.To != "" && q != nil && len(q.Expected) > 0 && !q.Expected[0].Bare() {
			results[q.Expected[0].String()] = append(results[q.Expected[0].String()], v)
		}
	}
	for _, f := range w.source.Facts {
		same, known := results[f.String()], p.Graph.At(w.Source, f.Span)
		current := !f.Historic && !f.Recalled && !f.Bounded
		inUse := f.Operand || known != nil && known.Role != graph.Unused
		if len(same) != 1 || !current || inUse {
			continue
		}
		isNamed := func(name []string) bool {
			return !slices.ContainsFunc(name, func(word string) bool { return !slices.Contains(f.Subject, word) })
		}
		if revision, fits := w.put(same[0], same[0].result, sdk.Place(f.Span)); fits && slices.ContainsFunc(w.Bound[same[0].quantity].Names, isNamed) {
			revisions = append(revisions, revision)
		}
	}
	return revisions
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
	obstacle, err := p.offerCatchUp(ctx, source, l, remark.Kind)
	if remark.Brief = text; obstacle != "" {
		remark.Text = say("{} No edit is offered, because "+obstacle+".", text)
	}
	p.draft.Remarks, p.draft.Replaced = append(p.draft.Remarks, remark), append(p.draft.Replaced, l.inputs...)
	for _, result := range l.results {
		result.Kind = remark.Kind
		p.draft.Remarks = append(p.draft.Remarks, result)
	}
	return err
}

// offerCatchUp returns why it has offered no edit, where one would be expected.
func (p *plan) offerCatchUp(ctx context.Context, source *workspace.Source, l *lag, kind string) (obstacle string, _ error) {
	switch {
	case !p.CanPropose() || !source.IsDocument():
		return "", nil
	case l.obstacle != "":
		return l.obstacle, nil
	case len(l.stated) == 0:
		return "the old value is not a plain figure in the document", nil
	}
	id, err := p.Propose(ctx, review.Correction{Revisions: append(l.stated, l.worked...), Kinds: append(l.slips, kind), CatchUp: true, Left: l.left})
	if refusal, refused := errors.AsType[review.NoEditError](err); refused {
		return string(refusal), nil
	}
	return "", p.offer(id, err)
}
