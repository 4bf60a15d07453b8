package graph

import (
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/fact"
)

// bindReview makes a policy's review one derivation, and binds the figures that the policy names.
func (b *binder) bindReview(r Review, subjects []Subject) {
	d := &Derivation{Review: r.Name}
	for _, kind := range r.Inputs {
		id := InputID(kind.Name, r.Design)
		q := b.byID[id]
		if q == nil && kind.Reach != fact.InSentence {
			q = b.bindInput(kind, r.Design, subjects)
		}
		if q != nil {
			d.Operands = append(d.Operands, Binding{Quantity: q, By: ByPolicy})
		}
		for _, s := range subjects {
			b.bindInstances(kind, s.Origin, r.Each)
		}
	}
	for _, result := range r.Results {
		dimension := parseUnit(result.Unit).Dimension
		for _, s := range subjects {
			for _, f := range s.Facts {
				couldBe := s.IsDocument() && !f.IsNamed() && f.Unit.Dimension == dimension && f.Fine()
				if _, is := f.As(result.Name); is || couldBe {
					b.claim(valueKey(f.Figure))
				}
			}
		}
	}
	b.Derivations = append(b.Derivations, d)
}

// bindInput adds one of a policy's quantities. If another pack's quantity already has all its figures, the two are one.
func (b *binder) bindInput(kind fact.Quantity, design int, subjects []Subject) *Quantity {
	var owners []*Quantity
	for _, s := range subjects {
		for f := range fact.Of(s.Facts, kind.Name) {
			if f.Example == 0 {
				owners = append(owners, b.At(s.Key, f.Span))
			}
		}
	}
	q := &Quantity{ID: InputID(kind.Name, design), Kind: kind.Name, Label: kind.Label, Called: []evidence.Reference{labelOf(kind.Name)}, Unit: parseUnit(kind.Unit), Traits: kind}
	if owners = slices.Compact(owners); len(owners) == 1 && owners[0] != nil {
		if same := owners[0]; same.FromPolicy() && same.Traits.Pack != kind.Pack && same.Unit.Dimension == q.Unit.Dimension && same.Traits.Difference == kind.Difference {
			same.Also, b.byID[q.ID] = append(same.Also, Alias{q.ID, q.Kind}), same
			return same
		}
	}
	b.bindDesignValues(b.add(q), design)
	return q
}

// bindDesignValues enters what each document says of a policy's quantity. Messages are resolved later.
func (b *binder) bindDesignValues(q *Quantity, design int) {
	latest := map[string]*Step{}
	for _, step := range b.history {
		if step.Source.IsDocument() && step.By == nil {
			latest[step.Source.Family] = step
		}
	}
	// A document from elsewhere speaks only where the thread is silent.
	spoken := slices.ContainsFunc(b.history, func(step *Step) bool {
		s := step.Source
		ours := s.UnderReview && latest[s.Family] == step || s.isMessageIn(b.Thread) && q.Traits.Reach == fact.InThread
		return ours && s.Design == design && s.States(q.Kind)
	})
	for _, step := range b.history {
		doc := step.Source
		overruled := spoken && !doc.UnderReview
		if !doc.IsDocument() || doc.Design != design || step.Withdrawn || overruled {
			continue
		}
		for f := range fact.Of(doc.Facts, q.Kind) {
			if f.Example != 0 || !doc.UnderReview && f.Grounds == fact.Presumed {
				continue
			}
			s := Statement{Fact: f, Source: doc, Of: q, called: digestWords(f.Subject)}
			step.printed = append(step.printed, s)
			if b.place(s); latest[doc.Family] == step && !f.Remainder {
				q.expect(f.Figure)
			}
		}
	}
	if design == 0 {
		b.bindThreadValues(q)
	}
}

// bindThreadValues notes where the thread's messages name a policy's quantity. Failing a document, it expects the first of those values.
func (b *binder) bindThreadValues(q *Quantity) {
	for _, step := range b.history {
		m := step.Source
		for i := 0; m.isMessageIn(b.Thread) && i < len(m.Facts); i++ {
			f, is := m.Facts[i].As(q.Kind)
			if !is || f.Example != 0 {
				continue
			}
			stated := f.Firm() && f.Grounds != fact.Presumed
			plain := stated && f.Shift == "" && f.Times == nil && f.Unit.Dimension == q.Unit.Dimension
			if b.place(Statement{Fact: f, Source: m, Of: q}); plain && len(q.Expected) == 0 {
				q.expect(f.Figure)
			}
		}
	}
}

// bindInstances makes quantities of the values that belong to one example, row or sentence alone.
func (b *binder) bindInstances(kind fact.Quantity, source *Origin, each bool) {
	type instance struct {
		example  int
		sentence document.Span
		value    string
	}
	made := map[instance]*Quantity{}
	for f := range fact.Of(source.Facts, kind.Name) {
		if f.Stance == fact.Retired || f.Example == 0 && kind.Reach != fact.InSentence || b.At(source.Key, f.Span) != nil {
			continue
		}
		key := instance{example: f.Example, value: valueKey(f.Figure)}
		if kind.Reach == fact.InSentence {
			key.sentence = f.Sentence
		}
		if made[key] == nil {
			q := &Quantity{Kind: kind.Name, Role: Instance, Label: kind.Label + " of an example", Called: []evidence.Reference{labelOf(kind.Name)}, Unit: parseUnit(kind.Unit), Home: source}
			if f.Instance != "" {
				q.Label = kind.Label + " of " + f.Instance
			}
			if f.Instance != "" && each {
				q.Owner, q.Called = b.reader.Words(f.Instance), append([]evidence.Reference{source.Cite(evidence.Name, f.InstanceAt)}, q.Called...)
			}
			made[key] = b.own(q, kind.Name+" "+key.value, strings.Join(f.Subject, " "), f.Instance)
		}
		f.Stance, f.Grounds = fact.Asserted, fact.Named // whatever it is to the design, it is the example's value
		b.state(Statement{Fact: f, Source: source, Of: made[key]})
	}
}
