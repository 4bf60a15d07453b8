package rules

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/graph"
)

// A readingStage works out one source's derivations and limits.
type readingStage struct {
	e *Explorer
	w *workings
	// nodes has one for each of the reading's quantities, and indexes gives those back.
	nodes   []*Node
	indexes map[*Node][]int
	// echoes holds the figures that only look like a policy's input, and so cannot follow it.
	echoes map[*Node][]int
	sides  map[*Limit]*side
}

func (e *Explorer) newReadingStage(w *workings) *readingStage {
	st := &readingStage{e, w, make([]*Node, len(w.Quantities)), map[*Node][]int{}, map[*Node][]int{}, map[*Limit]*side{}}
	for i, q := range w.Bound {
		n := e.nodeOf[q]
		if n == nil {
			n = &Node{Worked: w.derives[i]}
			e.Nodes = append(e.Nodes, n)
		} else if input := e.p.Graph.Echoed(q); input != nil {
			n.Name, n.Operands, st.echoes[e.nodeOf[input]] = nil, []*Node{e.nodeOf[input]}, append(st.echoes[e.nodeOf[input]], i)
		}
		if st.indexes[n] == nil {
			n.stages++
		}
		st.nodes[i], st.indexes[n] = n, append(st.indexes[n], i)
	}
	for i, d := range w.Derivations {
		for _, operand := range d.Operands {
			for _, q := range append([]int{operand.Quantity}, operand.Or...) {
				if n := st.nodes[d.Of]; st.gives(i) && st.nodes[q] != n {
					n.Operands = append(n.Operands, st.nodes[q])
				}
			}
		}
	}
	return st
}

// gives reports whether a derivation is the one that its node follows from.
func (st *readingStage) gives(derivation int) bool {
	of := st.w.Derivations[derivation].Of
	n, q := st.nodes[of], st.w.Bound[of]
	return n.Worked && (q == nil || n.Quantities[0] == q && st.e.p.producers[q] == producer{st.w, derivation})
}

func (st *readingStage) addLimit(s *side) *Limit {
	l := &Limit{Name: s.name(), Of: st.nodes[s.Of], Bound: st.nodes[s.Bound], Upper: s.isUpper()}
	if st.w.isOpen(s.Of) {
		l.Of = st.e.nodeOf[s.of]
		l.Name = l.Of.Name
		l.Of.stages++
	}
	l.Operands, l.Held, st.sides[l] = []*Node{l.Of, l.Bound}, s.standing(l, s.now), s
	return l
}

func (s *side) standing(l *Limit, o outcomeAt) Standing {
	if o.Compared == nil {
		return Standing{Why: say("has no value")}
	}
	limit := finding.Limit{Label: l.Name, Value: o.compared("value"), Margin: asMargin(o.computed), Chosen: s.Chosen}
	if bound := o.compared("bound"); l.Upper {
		limit.Max = &bound
	} else {
		limit.Min = &bound
	}
	return Standing{
		Limit: limit, Known: true, Holds: !o.isBroken(), Number: o.Computed,
		Slack: slackOf(o.Computed, o.Compared.Value, o.Compared.Bound, s.Unit), SI: unitNamed(s.Unit).ToSI(o.Compared.Value),
	}
}

func (st *readingStage) takes(pt *Point, n *Node) bool {
	for l, s := range st.sides {
		if l.Of == n && st.w.isOpen(s.Of) {
			return true
		}
	}
	return st.echoes[n] != nil || slices.ContainsFunc(st.indexes[n], func(i int) bool { return st.isGiven(pt, i) })
}

// isGiven reports whether one of the reading's quantities takes its node's value, in place of working it out.
func (st *readingStage) isGiven(pt *Point, i int) bool {
	n := st.nodes[i]
	_, supposed := pt.Case[n]
	return !st.w.derives[i] || (supposed || n.shift != nil) && n.Quantities[0] == st.w.Bound[i]
}

// attempt returns the workings as they stand in a point, before they are worked out.
func (st *readingStage) attempt(pt *Point) *workings {
	w, given := *st.w, maps.Clone(st.w.scenarios[0])
	w.lost, w.blocked, w.now, w.scenarios = maps.Clone(w.lost), map[int]obstacle{}, nil, []scenario{given}
	for n, v := range pt.values {
		for _, i := range st.indexes[n] {
			switch {
			case !st.isGiven(pt, i) || w.Bound[i] == nil || unitNamed(w.unit(i)).Dimension != n.Unit.Dimension:
			case v.Known():
				given[i] = in(v.Ref, w.unit(i))
				delete(w.lost, i)
			default:
				w.lost[i] = true
			}
		}
		for _, i := range st.echoes[n] {
			w.lost[i] = true
		}
	}
	w.block(given, w.lost)
	return &w
}

// programs returns those that a scenario reaches and a focus needs. A workbook's formulas find their own operands, so the steps between are left out.
func (st *readingStage) programs(focus *Focus, given scenario, limits map[int]bool) []int {
	bound := map[int]bool{}
	return slices.DeleteFunc(st.w.reachedBy(given), func(program int) bool {
		if st.w.limit(program) != nil {
			return !limits[program]
		}
		d, binds := st.w.Derivations[program], false
		n := st.nodes[d.Of]
		for _, operand := range d.Operands {
			if q := operand.Quantity; focus.needed[n] && given[q].To != "" && !bound[q] {
				bound[q], binds = true, true
			}
		}
		stepBetween := !binds && !focus.wanted[n] && n.stages < 2 && n.shift == nil
		return !focus.needed[n] || st.w.OfWorkbook && stepBetween
	})
}

func (st *readingStage) work(ctx context.Context, focus *Focus, points []*Point) error {
	own := map[int]bool{}
	for l, s := range st.sides {
		own[s.program] = focus.limits[l] && !st.w.isOpen(s.Of)
	}
	attempts, scenarios, programs := make([]*workings, len(points)), make([]scenario, len(points)), make([][]int, len(points))
	for i, pt := range points {
		attempts[i] = st.attempt(pt)
		scenarios[i] = attempts[i].scenarios[0]
		programs[i] = st.programs(focus, scenarios[i], own)
	}
	outcomes, err := st.e.p.evaluate(ctx, attempts[0], scenarios, programs)
	for i := 0; i < len(points) && err == nil; i++ {
		if w := attempts[i]; outcomes != nil {
			w.now = outcomes[i]
			w.blockUncovered()
		} else {
			for _, program := range programs[i] {
				w.blocked[program] = obstacle{"failed", say("could not be worked out")}
			}
		}
		err = st.record(ctx, focus, points[i], attempts[i])
	}
	if err != nil {
		return err
	}
	return st.compareOpen(ctx, focus, points, attempts)
}

func (w *workings) isTouched(program int) bool {
	_, reached := w.now[program]
	_, blocked := w.blocked[program]
	return reached || blocked
}

// whyNot says why a program has no outcome, or returns nil if it has one.
func (w *workings) whyNot(program int) phrase {
	if why, blocked := w.blocked[program]; blocked {
		return why.why
	}
	switch o := w.outcome(program); {
	case o.Error == "":
		return nil
	case w.OfWorkbook:
		return say("has no value: {}", cite(finding.Sibling(o.computed, "error")))
	}
	return say("has no value")
}

func (st *readingStage) record(ctx context.Context, focus *Focus, pt *Point, w *workings) (err error) {
	for i, d := range w.Derivations {
		// Where a review gives the same result, it is the review's that stands.
		if !w.isTouched(i) || !st.gives(i) || st.nodes[d.Of].Review != "" {
			continue
		}
		n, v := st.nodes[d.Of], Value{Why: w.whyNot(i)}
		if o := w.now[i]; v.Why == nil {
			v.Ref, v.SI = o.passedOn(), unitNamed(o.computed.Unit).ToSI(*cmp.Or(o.Whole, &o.Computed))
		}
		if n.shift != nil && v.Known() {
			if v, err = st.e.shifted(ctx, n.Quantities[0], n.shift, v); err != nil {
				return err
			}
		}
		pt.set(n, v)
	}
	for l, s := range st.sides {
		switch {
		case !focus.limits[l] || w.isOpen(s.Of) || !w.isTouched(s.program):
		case w.whyNot(s.program) != nil:
			pt.standings[l] = Standing{Why: w.whyNot(s.program)}
		default:
			pt.standings[l] = s.standing(l, w.now[s.program])
		}
	}
	return nil
}

// shifted applies to a result all that chat has added to it since it was printed.
func (e *Explorer) shifted(ctx context.Context, q *graph.Quantity, c *graph.Candidate, result Value) (Value, error) {
	if c.Base == nil && q.Overrules(c) {
		return e.valueAt(c.Support[0].Cite()), nil
	} else if c.Base == nil {
		return result, nil
	}
	base, err := e.shifted(ctx, q, c.Base, result)
	if !base.Known() {
		return base, err
	}
	ref, err := e.p.derive(ctx, c.Support[0], &base.Ref)
	return e.valueAt(ref), err
}

// compareOpen sets other sources' values against the reading's requirements, in as few scenarios as give each one value.
func (st *readingStage) compareOpen(ctx context.Context, focus *Focus, points []*Point, attempts []*workings) error {
	type slot struct {
		pt       *Point
		limit    *Limit
		scenario int
	}
	var slots []slot
	var scenarios []scenario
	var programs [][]int
	for i, pt := range points {
		first, taken := len(scenarios), map[int]int{}
		for _, l := range st.e.Limits {
			s := st.sides[l]
			if s == nil || !st.w.isOpen(s.Of) || !focus.limits[l] || pt.changed[l.Of]+pt.changed[l.Bound] == 0 {
				continue
			}
			if v := pt.Value(l.Of); !v.Known() {
				pt.standings[l] = Standing{Why: v.Why}
				continue
			}
			at := first + taken[s.Of]
			if taken[s.Of]++; at == len(scenarios) {
				scenarios, programs = append(scenarios, maps.Clone(attempts[i].scenarios[0])), append(programs, nil)
			}
			scenarios[at][s.Of], slots = in(pt.Value(l.Of).Ref, st.w.unit(s.Of)), append(slots, slot{pt, l, at})
		}
	}
	for i, s := range scenarios {
		programs[i] = st.w.reachedBy(s)
	}
	outcomes, err := st.e.p.evaluate(ctx, st.attempt(newPoint(nil)), scenarios, programs)
	for _, s := range slots {
		var o outcomeAt
		if side := st.sides[s.limit]; outcomes != nil {
			o = outcomes[s.scenario][side.program]
		}
		s.pt.standings[s.limit] = st.sides[s.limit].standing(s.limit, o)
	}
	return err
}
