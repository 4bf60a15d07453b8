package design

import (
	"cmp"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/graph"
)

// An outline is one card's part of a design.
type outline struct {
	*finding.Finding

	graph      *graph.Graph
	run        func(id string) *evidence.Run
	quantities []*Quantity
	limits     []*Limit
	unjudged   []Unjudged

	of map[*graph.Quantity]*Quantity
	// computedBy and printedAt find the results that have rows.
	computedBy, printedAt map[evidence.Reference]*Quantity
	// taken holds the quantities that each run was given.
	taken map[string][]*Quantity
}

func outlineOf(f *finding.Finding, g *graph.Graph, run func(string) *evidence.Run) *outline {
	o := &outline{
		Finding: f, graph: g, run: run, of: map[*graph.Quantity]*Quantity{},
		computedBy: map[evidence.Reference]*Quantity{}, printedAt: map[evidence.Reference]*Quantity{}, taken: map[string][]*Quantity{},
	}
	o.addQuantities()
	o.addDerivations()
	o.addRows()
	o.nameBounds()
	o.addLimits()
	o.addDoubts()
	return o
}

// addDoubts marks what cannot be relied on.
func (o *outline) addDoubts() {
	for _, query := range o.graph.Queries() {
		for _, q := range query.Candidates() {
			if o.of[q] != nil {
				o.of[q].Unconfirmed = true
			}
		}
	}
	// A result with no row takes its state from what is behind it.
	inherited := map[*Quantity]State{}
	for _, d := range o.graph.Derivations {
		for i, q := 0, o.of[d.Of]; q != nil && i < len(q.Operands); i++ {
			switch state := cmp.Or(inherited[q.Operands[i]], q.Operands[i].State); {
			case state == Disputed:
				inherited[q] = Disputed
			case inherited[q] == "" && slices.Contains([]State{Changed, Behind, Outdated}, state):
				inherited[q] = Outdated
			}
		}
	}
	unchecked := map[*Quantity]bool{}
	for _, r := range o.Draft.Remarks {
		unchecked[o.at(r.At)] = unchecked[o.at(r.At)] || r.Level == card.Unchecked
	}
	for _, q := range o.quantities {
		switch {
		case q.Role == Result && o.Card.Status == card.Stale:
			q.State = Stale
		case q.State == AsPrinted && inherited[q] != "":
			q.State = inherited[q]
		case q.State == AsPrinted && unchecked[q]:
			q.State = Unchecked
		}
	}
	// A result in another document has no row of its own, and its copy's row has its value.
	for _, q := range o.graph.Quantities {
		repeat, original := o.of[q], o.of[o.graph.Quantity(q.Feeder)]
		if repeat != nil && original != nil && original.State == Outdated && repeat.Values[0].Output != nil {
			original.Printed, original.Values, original.State = original.Values[0].Text, repeat.Values, Behind
		}
	}
}

func (o *outline) add(q *Quantity) *Quantity {
	q.Cards, o.quantities = []*finding.Finding{o.Finding}, append(o.quantities, q)
	return q
}

func (o *outline) addQuantities() {
	bounded := map[*graph.Quantity]bool{}
	for _, l := range o.graph.Limits {
		bounded[l.Of] = true
	}
	for _, q := range o.graph.Quantities {
		switch input := o.graph.Echoed(q); {
		case input != nil:
			o.of[q] = o.of[input]
		case len(q.Holding) > 0 && (q.IsWatched() || q.Role == graph.Result || bounded[q]):
			o.of[q] = o.add(stated(q))
		}
	}
}

// stated returns a quantity as its sources give it.
func stated(q *graph.Quantity) *Quantity {
	shown := &Quantity{ID: q.ID, Name: q.Label, Role: Input, Standing: q, Place: new(q.Holding[0].Support[0].Place())}
	for _, text := range q.Held().Texts() {
		shown.Values = append(shown.Values, Value{Text: text})
	}
	overruled := slices.ContainsFunc(q.Holding, q.Overrules)
	switch {
	case q.Role == graph.Bound, q.Traits.Limit:
		shown.Role = Bound
	case q.Role == graph.Result && !overruled:
		shown.Role, shown.State = Result, AsPrinted
	}
	if q.Disputed() {
		shown.State = Disputed
	} else if overruled && len(q.Retired) > 0 {
		shown.State = Changed
	}
	return shown
}

func (o *outline) addDerivations() {
	for _, d := range o.graph.Derivations {
		if d.Of == nil || isReplaced(d.Of) {
			continue
		}
		for _, b := range d.Operands {
			for _, operand := range append([]*graph.Quantity{b.Quantity}, b.Or...) {
				o.of[d.Of].takes(o.of[operand])
			}
		}
	}
	for _, q := range o.graph.Quantities {
		if q.Feeder != "" {
			o.of[q].takes(o.of[o.graph.Quantity(q.Feeder)])
		}
	}
}

// isReplaced reports whether chat has given a result a value that owes nothing to its working.
func isReplaced(q *graph.Quantity) bool {
	return len(q.Holding) == 1 && q.Overrules(q.Holding[0]) && q.Holding[0].Base == nil
}

// takes notes an operand, unless either of the two is not shown.
func (q *Quantity) takes(operand *Quantity) {
	if q != nil && operand != nil && operand != q {
		q.Operands = append(q.Operands, operand)
	}
}

func (o *outline) at(ref *evidence.Reference) *Quantity {
	if ref == nil {
		return nil
	}
	return cmp.Or(o.printedAt[placeOf(*ref)], o.of[o.graph.Stated(ref.Source, ref.Span)])
}

func placeOf(r evidence.Reference) evidence.Reference {
	return evidence.Reference{To: evidence.Place, Source: r.Source, Span: r.Span}
}

func outputOf(r evidence.Reference) evidence.Reference {
	return evidence.Reference{Run: r.Run, Path: r.Path}
}
