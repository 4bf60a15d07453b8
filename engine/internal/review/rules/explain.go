package rules

import (
	"context"
	"maps"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/graph"
	"github.com/threadrev/threadrev/engine/internal/workspace"
)

// A suspect is a trial that a wrong result may have been worked with.
type suspect struct {
	trial trial
	why   phrase
	// behind is set if the result's own source states the values, so that it was right when it was written.
	behind bool
}

// maxSuspects bounds the runs that one wrong result can cost.
const maxSuspects = 12

// explain looks for the inputs that do reproduce a wrong result. It returns nil if it finds none.
func (p *plan) explain(ctx context.Context, printed printedResult, w worked) (*suspect, error) {
	retired, err := p.retiredSuspects(ctx, printed, w)
	if err != nil {
		return nil, err
	}
	operands, err := p.operandSuspects(printed, w)
	if err != nil {
		return nil, err
	}
	suspects := append(retired, operands...)
	for _, s := range suspects[:min(len(suspects), maxSuspects)] {
		done, _, err := p.work(ctx, w.review, []trial{s.trial}, p.Probe)
		if err != nil {
			return nil, err
		}
		if len(done) == 0 {
			continue
		}
		comparisons, err := p.compare(done, printed)
		if err != nil {
			return nil, err
		}
		if c := comparisons[0]; c.Matches && !c.Loose {
			p.draft.Cites = append(p.draft.Cites, c.row.Computed)
			return &s, nil
		}
	}
	return nil, nil
}

// retiredSuspects puts back each retired value, and each replaced document whole.
// The values that the result's own source states are the likeliest, and come first.
func (p *plan) retiredSuspects(ctx context.Context, printed printedResult, w worked) ([]suspect, error) {
	var own, suspects []suspect
	var documents []*graph.Origin
	together := map[*graph.Origin]trial{}
	for _, q := range w.review.Quantities {
		if w.trial[q] == nil {
			continue
		}
		a := w.trial[q].said.Of
		for _, c := range slices.Backward(a.Retired) {
			if c.Doubt || len(c.Support) == 0 || c.Support[0].Formula() != "" {
				continue // working it out would put a run on the card for nothing
			}
			v, err := p.valueOf(ctx, a, c)
			if err != nil {
				return nil, err
			}
			if v == nil {
				continue // it is in words, and could not be worked out
			}
			if s := (suspect{w.with(q, v), say("{}, which no longer holds", v.named(q)), c.StatedBy(printed.Source)}); s.behind {
				own = append(own, s)
			} else {
				suspects = append(suspects, s)
			}
			if doc := v.said.Source; doc.IsDocument() {
				if together[doc] == nil {
					together[doc], documents = maps.Clone(w.trial), append(documents, doc)
				}
				together[doc][q] = v
			}
		}
	}
	for _, doc := range documents {
		suspects = append(suspects, suspect{together[doc], say("the values in {}, which no longer hold", whole(doc)), doc.Key == printed.Source.Key})
	}
	return append(own, suspects...), nil
}

// operandSuspects tries the numbers in the result's own working, where one is
// near an input without being it.
func (p *plan) operandSuspects(printed printedResult, w worked) ([]suspect, error) {
	var suspects []suspect
	for _, f := range printed.Source.Facts {
		if !f.Operand || f.Span.Block != printed.Span.Block {
			continue
		}
		for _, q := range w.review.Quantities {
			held := w.trial[q]
			if held == nil || !f.Bare() && f.Unit.Dimension != held.said.Unit.Dimension {
				continue
			}
			v := &value{ref: printed.Source.CiteFigure(f.Figure), said: graph.Statement{Fact: f, Source: printed.Source}}
			if f.Bare() {
				v.ref.Unit = p.Policies.Quantities[q].Unit
			}
			if err := p.measure(v, p.Policies.Quantities[q]); err != nil {
				return nil, err
			}
			if fact.Within(3, v.Number, held.Number) && !fact.Same(v.Number, held.Number) {
				suspects = append(suspects, suspect{w.with(q, v), finding.Say("the {} in its working, but the {} is {}", cite(v.ref), label(q), cite(held.ref)), false})
			}
		}
	}
	return suspects, nil
}

// departs reports whether a source under review gives a quantity some value
// that has been retired, and not v.
func (p *plan) departs(quantity string, v *value) bool {
	if q := v.said.Of; q == nil || !q.FromPolicy() {
		return q != nil && !v.candidate.StatedBy(q.Home)
	}
	return slices.ContainsFunc(p.Dossier.Documents, func(doc *workspace.Source) bool {
		return doc.Design == p.design && doc.States(quantity) && !v.candidate.StatedBy(&doc.Origin) && len(p.input(quantity).Holding) == 1
	})
}

// sentence follows the one that says that the result is wrong. It is empty for no suspect.
func (s *suspect) sentence() phrase {
	if s == nil {
		return nil
	}
	return say(" It reproduces with {}.", s.why)
}
