package rules

import (
	"cmp"
	"context"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/graph"
	"github.com/threadrev/threadrev/engine/internal/review"
	"github.com/threadrev/threadrev/sdk"
	"github.com/threadrev/threadrev/sdk/units"
)

// An Explorer works a design out on other values than those that hold. To its users a
// printed working, a workbook's formula and a policy's review are all the same.
type Explorer struct {
	// Nodes come after those that they rest on, within each source.
	Nodes  []*Node
	Limits []*Limit
	// Gaps says which requirements could not be set against a value.
	Gaps []phrase
	// Incomplete is set if the sources have arithmetic that Rev could not read.
	Incomplete bool

	p      *plan
	nodeOf map[*graph.Quantity]*Node
	stages []stage
	trials int
}

// A Node is one thing that has a value, however many sources repeat it.
type Node struct {
	ID   string
	Name phrase
	// Quantities has its own first. It is empty for a review's result that nothing prints, and for a step that is not shown.
	Quantities []*graph.Quantity
	// Kind is what a policy calls it, if one does, and Label the name of a review's result.
	Kind, Label string
	// Example is set if it belongs to a worked example, or to one row of a table of them.
	Example bool
	// Unit is the one that it is shown in.
	Unit units.Unit
	// Held is its value on the inputs that hold. An input that has several takes the first, and Candidates has them all.
	Held       Value
	Candidates []Value

	// Worked is set for a result. Line is its working or its formula, if a source has one, and Review the label of the one that gives it, if one does.
	Worked   bool
	Line     *evidence.Reference
	Review   string
	Operands []*Node
	// Place is where a source first states it, if one does.
	Place *evidence.Reference
	// Printed is the figure there.
	Printed Value
	// Misprinted is set if that figure does not follow from its working, and later workings take it as it is printed.
	Misprinted bool

	// shift is what chat has added to a result, such as a row that its table lacks.
	shift *graph.Candidate
	// copies are the other figures that print a review's result.
	copies []*Node
	// stages counts those that take it or give it.
	stages int
}

// Shown reports whether n may be named in an answer.
func (n *Node) Shown() bool { return n.Name != nil }

// IsSettable reports whether chat can give n a value. A policy's input can have one, even where a document works it out.
func (n *Node) IsSettable() bool {
	return len(n.Quantities) > 0 && (n.Quantities[0].FromPolicy() || !n.Worked && n.Quantities[0].Role != graph.Unused)
}

// A Value is what a node comes to. If it has none, Ref is empty and Why says why, in words that follow its name.
type Value struct {
	Ref evidence.Reference
	SI  float64
	Why phrase
}

// Known reports whether there is a value.
func (v Value) Known() bool { return v.Ref.To != "" }

// A Limit is one bound on one node, or a check of a review that has no bound.
type Limit struct {
	Name phrase
	// Bound is nil for a check that has none. Operands has all that its verdict rests on directly.
	Of, Bound *Node
	Operands  []*Node
	Upper     bool
	// Claim is what it means for a check to pass, if it has no bound.
	Claim string
	// Other is the opposite side of a range, or nil.
	Other *Limit
	Held  Standing
}

// A Standing is what has come of a limit. If that is not known, Why says why.
type Standing struct {
	finding.Limit

	Known, Holds bool
	// Number is the margin, in the limit's unit, and Slack is as in card.Limit.
	Number, Slack float64
	// SI is the value that it bounds.
	SI  float64
	Why phrase
}

// Explore reads a thread, and works its design out on the values that hold.
func Explore(ctx context.Context, s *review.Session) (*Explorer, error) {
	p, err := newPlan(ctx, s)
	if err != nil {
		return nil, err
	}
	e := &Explorer{p: p, nodeOf: map[*graph.Quantity]*Node{}}
	for _, step := range []func(context.Context) error{p.evaluateWorkings, p.runReviews, e.addNodes, e.addReadings, e.addReviews} {
		if err := step(ctx); err != nil {
			return nil, err
		}
	}
	e.Incomplete = e.Incomplete || len(p.Unread) > 0
	return e, nil
}

// Subjects returns the keys of the documents under review.
func (e *Explorer) Subjects() []string { return e.p.draft.Subjects }

// NodeID returns the id of the node that a quantity is or repeats, or "" if there is none.
func (e *Explorer) NodeID(quantity string) string {
	if n := e.nodeOf[e.p.Graph.Quantity(quantity)]; n != nil {
		return n.ID
	}
	return ""
}

// addNodes makes one of each quantity, except those that only repeat another.
func (e *Explorer) addNodes(ctx context.Context) error {
	originals := e.originals()
	for _, q := range e.p.Graph.Quantities {
		if originals[q] != nil {
			continue
		}
		n := &Node{ID: q.ID, Name: called(q), Quantities: []*graph.Quantity{q}, Kind: q.Kind, Example: q.Role == graph.Instance}
		if n.Unit, _ = q.ShownUnit(); len(q.Heard) > 0 {
			n.Place, n.Printed = new(q.Heard[0].Place()), Value{Ref: q.Heard[0].Cite(), SI: q.Heard[0].SI()}
		}
		if n.Name == nil && n.Place != nil {
			n.Name = say("the {} in {}", cite(n.Printed.Ref), where(*n.Place))
		}
		if err := e.hold(ctx, n, q); err != nil {
			return err
		}
		e.Nodes, e.nodeOf[q] = append(e.Nodes, n), n
	}
	for _, q := range e.p.Graph.Quantities {
		first := q
		for originals[first] != nil {
			first = originals[first]
		}
		if n := e.nodeOf[first]; first != q {
			if e.nodeOf[q], n.Quantities = n, append(n.Quantities, q); first.Called == nil && q.Called != nil {
				n.Name = called(q)
			}
		}
	}
	return nil
}

// originals gives the quantity that each copy follows: the result that feeds it, or the cell that it repeats.
func (e *Explorer) originals() map[*graph.Quantity]*graph.Quantity {
	originals := map[*graph.Quantity]*graph.Quantity{}
	link := func(repeat, original *graph.Quantity) {
		for q := original; q != nil; q = originals[q] {
			if q == repeat {
				return
			}
		}
		if repeat != nil && original != nil && repeat.Unit.Dimension == original.Unit.Dimension && !slices.ContainsFunc(repeat.Holding, repeat.Overrules) {
			originals[repeat] = original
		}
	}
	for _, feed := range e.p.Graph.Feeds {
		link(feed.Copy.Of, feed.From)
	}
	for _, w := range e.p.workings {
		for _, d := range w.Derivations {
			if d.Repeats && len(d.Operands) == 1 {
				link(w.Bound[d.Of], w.Bound[d.Operands[0].Quantity])
			}
		}
	}
	return originals
}

// hold gives a node the values that hold for its quantity.
func (e *Explorer) hold(ctx context.Context, n *Node, q *graph.Quantity) error {
	by, derived := e.p.producers[q]
	overruled := slices.ContainsFunc(q.Holding, q.Overrules)
	if derived && overruled && len(q.Holding) == 1 && q.Holding[0].Base != nil {
		n.shift = q.Holding[0]
	}
	supplied, err := e.p.supplyOf(ctx, q)
	if n.Held = e.valueAt(supplied.now); derived && (!overruled || n.shift != nil) {
		d := by.Derivations[by.derivation]
		n.Worked, n.Line = true, new(by.quote(d.Line))
		n.Misprinted = d.Verdict == sdk.VerdictError && !by.OfWorkbook && !by.hasMoved()
		if at := by.printed(by.derivation); by.source.IsCalculated(at.Span) {
			n.Line.To, n.Line.Span = evidence.Cell, at.Span
		} else if by.isCell(by.derivation) {
			n.Line = nil
		}
		if !n.Held.Known() {
			n.Held.Why = by.whyNot(by.derivation)
		}
	}
	if err != nil || n.Worked && !q.FromPolicy() {
		return err
	}
	holding, err := e.p.holding(ctx, q)
	for _, v := range holding {
		n.Candidates = append(n.Candidates, e.valueAt(v.ref))
	}
	return err
}

func (e *Explorer) valueAt(ref evidence.Reference) Value {
	number, err := e.p.Number(ref)
	if err != nil {
		return Value{Why: say("has no value")}
	}
	return Value{Ref: ref, SI: unitNamed(cmp.Or(ref.As, ref.Unit)).ToSI(number)}
}

func (e *Explorer) addReadings(ctx context.Context) error {
	limits := e.p.ownLimits()
	for i, w := range e.p.workings {
		st := e.newReadingStage(w)
		remarks := len(e.p.draft.Remarks)
		sides, err := e.p.compareAll(ctx, w, limits[i])
		if err != nil {
			return err
		}
		for _, r := range e.p.draft.Remarks[remarks:] {
			e.Gaps = append(e.Gaps, r.Text)
		}
		for _, limit := range pair(sides) {
			added := make([]*Limit, len(limit))
			for j, s := range limit {
				added[j] = st.addLimit(s)
			}
			if len(added) == 2 {
				added[0].Other, added[1].Other = added[1], added[0]
			}
			e.Limits = append(e.Limits, added...)
		}
		unread := slices.ContainsFunc(w.Unchecked, func(r sdk.Remark) bool { return !r.Doubt })
		e.Incomplete = e.Incomplete || unread && slices.Contains(e.p.subjects, w.source)
		e.stages = append(e.stages, st)
	}
	return nil
}

func (e *Explorer) addReviews(ctx context.Context) error {
	for _, design := range e.p.reviewed {
		for _, rv := range append([]*reviewed{design}, design.examples...) {
			if err := e.addReview(ctx, rv); err != nil {
				return err
			}
		}
	}
	return nil
}

// slackOf is card.Slack for numbers in a unit.
func slackOf(margin, value, bound float64, unit string) float64 {
	return card.Slack(margin, value, bound, unitNamed(unit).Dimension.IsLevel())
}
