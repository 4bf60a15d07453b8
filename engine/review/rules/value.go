package rules

import (
	"context"
	"strconv"
	"strings"

	"github.com/threadrev/threadrev/engine/evidence"
	"github.com/threadrev/threadrev/engine/fact"
	"github.com/threadrev/threadrev/engine/finding"
	"github.com/threadrev/threadrev/engine/internal/ledger"
	"github.com/threadrev/threadrev/engine/policy"
)

// A value is something that a quantity could be, ready to go into a run.
type value struct {
	policy.Value

	// ref gives it in the unit that it was stated in.
	ref  evidence.Reference
	said ledger.Statement
	// candidate is nil for a value that is not the design's.
	candidate *ledger.Candidate
}

// valueOf returns nil if the candidate has to be worked out and could not be.
func (p *plan) valueOf(ctx context.Context, a *ledger.Account, c *ledger.Candidate) (*value, error) {
	if v, known := p.values[c]; known {
		return v, nil
	}
	var base *value
	if c.Base != nil {
		var err error
		if base, err = p.valueOf(ctx, a, c.Base); base == nil {
			return nil, err
		}
	}
	v, err := p.stated(ctx, a.Quantity, c.Support[0], base)
	if v != nil {
		v.candidate = c
	}
	p.values[c] = v
	return v, err
}

func (p *plan) holding(ctx context.Context, a *ledger.Account) ([]*value, error) {
	var values []*value
	for _, c := range a.Holding {
		v, err := p.valueOf(ctx, a, c)
		if err != nil {
			return nil, err
		}
		if v != nil {
			values = append(values, v)
		}
	}
	return values, nil
}

// stated makes a value of a statement, which may be relative to base.
func (p *plan) stated(ctx context.Context, q fact.Quantity, s ledger.Statement, base *value) (*value, error) {
	v := &value{ref: s.Source.CiteFigure(s.Figure), said: s}
	var err error
	switch {
	case base != nil:
		v.ref, err = p.derive(ctx, s, s.Formula(), base.ref, base.ref.Unit)
	case s.Times != nil:
		v.ref, err = p.derive(ctx, s, "a * b", s.Source.CiteFigure(*s.Times), s.Unit.Symbol)
	}
	if err != nil || v.ref.To == "" {
		return nil, err
	}
	return v, p.measure(v, q)
}

// measure gives a value its number in the quantity's unit, and a label.
func (p *plan) measure(v *value, q fact.Quantity) error {
	asStated, err := p.Number(v.ref)
	if err != nil {
		return err
	}
	input := in(v.ref, q.Unit)
	v.Origin, v.Label = input, strconv.FormatFloat(asStated, 'f', -1, 64)+ascii.Replace(v.ref.Unit)
	v.Number, err = p.Number(input)
	return err
}

var ascii = strings.NewReplacer("µ", "u", "μ", "u", "Ω", "ohm", "²", "2", "³", "3", "%", "pct")

// in converts a reference. A pure number's unit is spelled "1", since an empty
// one would mean no conversion.
func in(r evidence.Reference, unit string) evidence.Reference {
	if r.As = unit; unit == "" && r.Unit != "" {
		r.As = "1"
	}
	return r
}

// derive has the calculator work out a statement from a and its own figure b.
// The reference is empty if it could not.
func (p *plan) derive(ctx context.Context, s ledger.Statement, formula string, a evidence.Reference, unit string) (evidence.Reference, error) {
	quote := cite(s.Source.Cite(evidence.Quote, s.Sentence))
	if p.Policies.Calculator == "" {
		p.remarkAt(unchecked, s.Source.Cite(evidence.Place, s.Span), "{} has to be worked out, and the policies name no calculator.", quote)
		return evidence.Reference{}, nil
	}
	b := s.Source.CiteFigure(s.Figure)
	values := []any{map[string]any{"name": "a", "value": a, "unit": a.Unit}, map[string]any{"name": "b", "value": b, "unit": b.Unit}}
	if s.Times != nil && s.Shift != "" {
		values = append(values, map[string]any{"name": "n", "value": s.Source.CiteFigure(*s.Times), "unit": ""})
	}
	run, err := p.RunCheck(ctx, p.Policies.Calculator, map[string]any{"derive": []any{map[string]any{
		"label": "value", "formula": formula, "unit": unit, "values": values,
	}}})
	if err != nil || p.failed(run, quote) {
		return evidence.Reference{}, err
	}
	result := evidence.Reference{To: evidence.Output, Run: run.RunID, Path: "/derived/0/value", Unit: unit}
	p.draft.Inferred = append(p.draft.Inferred, say("{} is worked out from {} and {}, in {}.", cite(result), cite(a), cite(b), where(b)))
	return result, nil
}

// named shows a value so that it can be told from the others in a list.
func (v *value) named(quantity string) phrase {
	if v.ref.Unit == "" {
		return say("{} {}", label(quantity), cite(v.ref))
	}
	return cite(v.ref)
}

func either(values []*value) phrase {
	var shown []phrase
	for _, v := range values {
		shown = append(shown, cite(v.ref))
	}
	return finding.List("or", shown...)
}
