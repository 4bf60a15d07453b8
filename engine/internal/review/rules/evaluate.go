package rules

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/engine/internal/graph"
	"github.com/threadrev/threadrev/engine/internal/review"
	"github.com/threadrev/threadrev/engine/internal/workspace"
	"github.com/threadrev/threadrev/sdk"
)

// workings are the derivations and limits that the calculator has read in one
// source, on the values that now hold. Both are programs, and share one numbering:
// the derivations come first.
type workings struct {
	graph.Reading

	source *workspace.Source
	// derives holds the quantities that it works out.
	derives map[int]bool
	// scenarios holds the values that hold, and then those of each variant. Lost holds the quantities that have none.
	scenarios []scenario
	lost      map[int]bool
	// now holds the outcome of each program that a change has reached.
	now map[int]outcomeAt
	// blocked holds why a program that a change has reached cannot be worked out.
	blocked map[int]obstacle
	// variants hold the outcomes with each other value of an input that is in dispute.
	variants []variant
	// moved and resultDigits keep what moves and digits return, once the outcomes are final.
	moved        map[int]newValue
	resultDigits int
}

// An outcomeAt is an outcome with a reference to its computed value.
type outcomeAt struct {
	sdk.Outcome

	computed evidence.Reference
}

type obstacle struct {
	kind string
	why  phrase
}

type variant struct {
	value    *value
	outcomes map[int]outcomeAt
}

// A printedWorking is a derivation with the place of its result.
type printedWorking struct {
	*sdk.Derivation

	at document.Span
}

// A scenario gives some of a reading's quantities other values, by their indexes.
type scenario = map[int]evidence.Reference

// maxVariants bounds the values in dispute that one source is worked out with.
const maxVariants = 16

func (p *plan) evaluateWorkings(ctx context.Context) error {
	for _, r := range p.Graph.Readings {
		w := &workings{Reading: r, source: p.Dossier.Source(r.Source), derives: map[int]bool{}}
		for i, d := range w.Derivations {
			if w.derives[d.Of] = true; w.Bound[d.Of] != nil {
				p.producers[w.Bound[d.Of]] = producer{w, i}
			}
			if d.Verdict != "" {
				at := w.printed(i)
				p.derived[lineOf(at)] = append(p.derived[lineOf(at)], printedWorking{&w.Derivations[i], at.Span})
			}
		}
		p.workings = append(p.workings, w)
	}
	for _, d := range p.Graph.Derivations {
		if d.Circular {
			p.circular[d.Of] = true
		}
	}
	return p.propagate(ctx)
}

// propagate works each source out until none takes a new value from another. That ends, since the feeds have no cycle.
func (p *plan) propagate(ctx context.Context) (err error) {
	for moved := true; moved && err == nil; {
		for _, w := range p.workings {
			if err := p.rework(ctx, w); err != nil {
				return err
			}
		}
		shifted := p.noteResults()
		shifted = p.noteUnfollowed() || shifted
		moved, err = p.follow(ctx, p.Graph.Feeds)
		moved = moved || shifted
	}
	return err
}

// rework has the calculator evaluate what has changed, and again for each other value that is in dispute.
func (p *plan) rework(ctx context.Context, w *workings) error {
	current, lost, disputes := scenario{}, map[int]bool{}, map[*value]scenario{}
	var order []*value
	for i := range w.Quantities {
		s, stands, err := p.otherValues(ctx, w, i)
		switch {
		case err != nil:
			return err
		case !stands && s.now.To == "":
			lost[i] = true
		case !stands:
			current[i] = in(s.now, w.unit(i))
		}
		for _, other := range s.others {
			if disputes[other.given] == nil {
				disputes[other.given], order = scenario{}, append(order, other.given)
			}
			disputes[other.given][i] = in(other.ref, w.unit(i))
		}
	}
	if len(order) > maxVariants {
		p.remark(unchecked, nil, "too many inputs of the printed arithmetic are in dispute to compute it with each value.")
		order = order[:maxVariants]
	}
	scenarios := []scenario{current}
	for _, v := range order {
		with := maps.Clone(current)
		maps.Copy(with, disputes[v])
		scenarios = append(scenarios, with)
	}
	if slices.EqualFunc(scenarios, w.scenarios, maps.Equal) && maps.Equal(lost, w.lost) {
		return nil
	}
	w.scenarios, w.lost, w.now, w.blocked, w.variants = scenarios, lost, nil, map[int]obstacle{}, nil
	w.block(current, lost)
	outcomes, err := p.evaluateAll(ctx, w, scenarios)
	for i := range outcomes {
		if i == 0 {
			w.now = outcomes[i]
		} else {
			w.variants = append(w.variants, variant{order[i-1], outcomes[i]})
		}
	}
	w.blockUncovered()
	return err
}

// blockUncovered stops what was sized from a chosen value, once a change has left that value short.
func (w *workings) blockUncovered() {
	for i, l := range w.Limits {
		if !l.Chosen || l.Verdict == sdk.VerdictError || !w.outcome(len(w.Derivations)+i).isBroken() || len(w.Quantities[l.Bound].Statements) == 0 {
			continue
		}
		chosen := cite(w.quote(w.Quantities[l.Bound].Statements[0].At))
		// What also uses the need, as a utilisation does, shows how short the choice is.
		compares := w.reachedBy(scenario{l.Of: {}})
		for _, program := range w.reachedBy(scenario{l.Bound: {}}) {
			if !slices.Contains(compares, program) {
				w.blocked[program] = obstacle{"uncovered", say("rests on the {} that was chosen, which must be chosen again", chosen)}
			}
		}
	}
}

// noteResults puts each result that has moved in place of its printed figure. Policies' reviews use it, and so do
// a shift in chat that starts from it and a workbook's other reading. It reports whether one of the last two has a new value.
func (p *plan) noteResults() (shifted bool) {
	for _, w := range p.workings {
		for i, d := range w.Derivations {
			q, shared := w.Bound[d.Of], w.source.Text.Workbook != nil
			now, reached := w.now[i]
			if !reached || q == nil || p.circular[q] {
				continue
			}
			r := replacement{supply: supply{now: now.passedOn()}, at: w.printed(i), behind: true}
			if _, blocked := w.blocked[i]; shared && (blocked || now.Error != "") {
				r.now = evidence.Reference{}
			} else if _, known := p.replaced[q]; now.Error != "" || fact.Same(now.Computed, d.Computed) && !known {
				continue
			}
			if p.replace(q, r) && (shared || slices.ContainsFunc(q.Holding, func(c *graph.Candidate) bool { return c.Base != nil })) {
				shifted = true
			}
		}
	}
	return shifted
}

// otherValues reports whether the value that one of a reading's quantities was read with
// still stands, and returns what holds in its place or beside it.
func (p *plan) otherValues(ctx context.Context, w *workings, i int) (s supply, stands bool, err error) {
	q, read := w.Bound[i], w.Quantities[i].Statements
	if q == nil || unitOf(read[0]).Dimension != q.Unit.Dimension {
		return s, true, nil
	}
	if r, replaced := p.replaced[q]; replaced && !w.derives[i] && len(q.Holding) == 1 && r.isOf(q.Holding[0]) {
		if r.split {
			return s, false, nil
		}
		return r.supply, !r.behind && r.now.To != "", nil
	}
	stands = !slices.ContainsFunc(read, func(s sdk.Statement) bool { return q.Replaced(unitOf(s).ToSI(s.Value)) })
	if q.Role == graph.Result && !q.FromPolicy() {
		stands = stands || len(q.Holding) > 0 && !slices.ContainsFunc(q.Holding, q.Overrules)
	}
	if stands && !q.Disputed() {
		return s, true, nil
	}
	values, err := p.holding(ctx, q)
	for _, v := range values {
		// A document's other values for a policy's quantity do not overrule its own working.
		ownOnly := !slices.ContainsFunc(v.candidate.Support, func(s graph.Statement) bool { return s.Source.Key != w.Source })
		asRead := len(read) == 1 && fact.Same(v.candidate.Value, unitOf(read[0]).ToSI(read[0].Value))
		switch {
		case stands && (asRead || q.FromPolicy() && ownOnly):
		case !stands && s.now.To == "":
			s.now = v.ref
		default:
			s.others = append(s.others, alternative{v, v.ref})
		}
	}
	return s, stands, err
}

// block finds the programs that a change has reached and that cannot follow it.
func (w *workings) block(current scenario, lost map[int]bool) {
	changed, stopped := map[int]bool{}, map[int]obstacle{}
	for i := range current {
		changed[i] = true
	}
	for i := range lost {
		at := w.quote(w.Quantities[i].Statements[0].At)
		stopped[i] = obstacle{"withdrawn", say("rests on {}, which no longer holds", cite(at))}
	}
	for i := 0; i < w.programs() && len(changed)+len(stopped) > 0; i++ {
		for _, operand := range w.operands(i) {
			if why, stops := stopped[operand.Quantity]; stops {
				w.blocked[i] = why
			} else if slices.ContainsFunc(operand.Or, func(q int) bool { return changed[q] || stopped[q].kind != "" }) && current[operand.Quantity].To == "" {
				w.blocked[i] = obstacle{"ambiguous", say("depends on the {} in {}, which may or may not be an input that has changed", cite(w.quote(operand.At)), where(w.quote(operand.At)))}
			}
			if i < len(w.Derivations) && changed[operand.Quantity] {
				changed[w.Derivations[i].Of] = true
			}
		}
		if why, blocked := w.blocked[i]; blocked && i < len(w.Derivations) {
			stopped[w.Derivations[i].Of] = why
		}
	}
}

// evaluateAll works out, in one run, the programs that any of the scenarios reaches.
func (p *plan) evaluateAll(ctx context.Context, w *workings, scenarios []scenario) ([]map[int]outcomeAt, error) {
	reached := make([][]int, len(scenarios))
	for i, s := range scenarios {
		reached[i] = w.reachedBy(s)
	}
	return p.evaluate(ctx, w, scenarios, reached)
}

// evaluate works out some programs for each scenario. It returns nil if there are none, or if the run fails.
func (p *plan) evaluate(ctx context.Context, w *workings, scenarios []scenario, reached [][]int) ([]map[int]outcomeAt, error) {
	groups := p.group(reached)
	if groups == nil {
		return nil, nil
	}
	batches := make([]review.Batch, len(groups))
	for i, g := range groups {
		for _, program := range g.programs {
			ref := w.output(program, "program")
			ref.To = evidence.Program
			batches[i].Programs = append(batches[i].Programs, ref)
		}
		for _, c := range g.cases {
			batches[i].Cases = append(batches[i].Cases, scenarios[c])
		}
	}
	run, evaluated, err := p.Evaluate(ctx, w.Reading, batches...)
	if err != nil {
		return nil, err
	}
	if p.failed(run, say("the arithmetic with the changed inputs")) {
		for _, program := range reached[0] {
			w.blocked[program] = obstacle{"failed", say("could not be worked out with the changed inputs")}
		}
		return nil, nil
	}
	outcomes := make([]map[int]outcomeAt, len(scenarios))
	for i, g := range groups {
		for j, c := range g.cases {
			outcomes[c] = map[int]outcomeAt{}
			for _, program := range reached[c] {
				at, _ := slices.BinarySearch(g.programs, program)
				outcomes[c][program] = outcomeAt{evaluated[i].Cases[j][at], evidence.OutputOf(run.RunID, w.unitOfProgram(program), "evaluated", i, "cases", j, at, "computed")}
			}
		}
	}
	return outcomes, nil
}

// A group is the scenarios that are worked out with one list of programs.
type group struct{ programs, cases []int }

// group puts all the scenarios together, which is easiest to read in a stored run. In a search, which may
// move a thousand inputs one at a time, only those go together that reach the same programs.
func (p *plan) group(reached [][]int) (groups []group) {
	all, places := slices.Compact(slices.Sorted(slices.Values(slices.Concat(reached...)))), map[string]int{}
	for c, programs := range reached {
		key := ""
		if p.searching {
			key = fmt.Sprint(programs)
		} else {
			programs = all
		}
		if len(programs) == 0 {
			continue
		}
		if _, known := places[key]; !known {
			places[key], groups = len(groups), append(groups, group{programs: programs})
		}
		groups[places[key]].cases = append(groups[places[key]].cases, c)
	}
	return groups
}

// reachedBy returns the programs that rest on any of a scenario's quantities, in order.
func (w *workings) reachedBy(s scenario) (programs []int) {
	moved := map[int]bool{}
	for i := range s {
		moved[i] = true
	}
	for i := 0; i < w.programs() && len(s) > 0; i++ {
		if !slices.ContainsFunc(w.operands(i), func(operand sdk.Binding) bool { return moved[operand.Quantity] }) {
			continue
		}
		if programs = append(programs, i); i < len(w.Derivations) {
			moved[w.Derivations[i].Of] = true
		}
	}
	return programs
}
