package rules

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/graph"
	"github.com/threadrev/threadrev/engine/internal/policy"
	"github.com/threadrev/threadrev/engine/internal/review"
	"github.com/threadrev/threadrev/sdk"
)

// A side is one bound of one quantity, with what has come of comparing them.
type side struct {
	*sdk.Limit

	in      *workings
	program int
	of      *graph.Quantity
	now     outcomeAt
	// others holds its outcome with each value that is in dispute.
	others []variantOutcome
}

type variantOutcome struct {
	outcomeAt

	given *value
}

// ownLimits returns, for each reading, those of its limits that nothing else checks.
func (p *plan) ownLimits() [][]*graph.Limit {
	limits := make([][]*graph.Limit, len(p.workings))
	isInCells := p.limitsInCells()
	for _, l := range p.Graph.Limits {
		switch {
		case l.Bound != nil && l.Bound.Traits.Limit && p.checked[l.Bound]: // a policy's review has checked its own limit
		case !p.workings[l.Reading].OfWorkbook && isInCells(l): // a formula says it, as well as the labels
		default:
			limits[l.Reading] = append(limits[l.Reading], l)
		}
	}
	return limits
}

// reportLimits lists the limits that the sources set, and puts the broken ones before all else.
func (p *plan) reportLimits(ctx context.Context) error {
	limits := p.ownLimits()
	earlier := p.draft.Remarks
	p.draft.Remarks = nil
	for i, w := range p.workings {
		sides, err := p.compareAll(ctx, w, limits[i])
		if err != nil {
			return err
		}
		for _, limit := range pair(sides) {
			p.reportLimit(limit)
		}
	}
	p.draft.Remarks = append(p.draft.Remarks, earlier...)
	return nil
}

// compareAll returns the sides that have an outcome, and lists the rest as unchecked.
func (p *plan) compareAll(ctx context.Context, w *workings, limits []*graph.Limit) (sides []*side, _ error) {
	var open []*side
	for _, l := range limits {
		s := &side{Limit: &w.Limits[l.Index], in: w, program: len(w.Derivations) + l.Index, of: l.Of}
		switch at := w.quote(s.Line); {
		case w.isOpen(s.Of) && l.Of != nil:
			open = append(open, s)
		case w.isOpen(s.Of) && w.source.IsDocument():
			p.leave("unbounded", at, say("{}: {} is a requirement, but nothing that Rev has read gives its value.", where(at), cite(at)))
		case w.isOpen(s.Of) || p.leftBehind(w, s.program, s.Line):
		default:
			s.now = w.outcome(s.program)
			for _, v := range w.alternatives(s.program) {
				s.others = append(s.others, variantOutcome{v.outcomes[s.program], v.value})
			}
			sides = append(sides, s)
		}
	}
	err := p.compareOpen(ctx, w, open)
	for _, s := range open {
		if at := w.quote(s.Line); s.now.Compared == nil {
			p.leave("unworked", at, say("{}: {} bounds {}, which could not be worked out.", where(at), cite(at), nameOf(s.of)))
		} else {
			sides = append(sides, s)
		}
	}
	return sides, err
}

// compareOpen has the calculator set other sources' values against a source's requirements. Each case
// gives every requirement one value, so a thousand requirements take no more cases than one.
func (p *plan) compareOpen(ctx context.Context, w *workings, sides []*side) error {
	type slot struct {
		side  *side
		given *value
		index int
	}
	var slots, disputed []slot
	var cases, variants []scenario
	taken := map[int]int{} // how many cases have a value for each open quantity
	for _, s := range sides {
		supplied, err := p.supplyOf(ctx, s.of)
		if _, blocked := w.blocked[s.program]; err != nil {
			return err
		} else if blocked || supplied.now.To == "" {
			continue
		}
		for _, a := range append([]alternative{{nil, supplied.now}}, supplied.others...) {
			if taken[s.Of] == len(cases) {
				cases = append(cases, maps.Clone(w.scenarios[0]))
			}
			cases[taken[s.Of]][s.Of], slots = in(a.ref, w.unit(s.Of)), append(slots, slot{s, a.given, taken[s.Of]})
			taken[s.Of]++
		}
		// The bound may be in dispute too.
		for i, v := range w.variants {
			if _, reached := v.outcomes[s.program]; reached {
				with := maps.Clone(w.scenarios[i+1])
				with[s.Of] = in(supplied.now, w.unit(s.Of))
				disputed, variants = append(disputed, slot{s, v.value, len(variants)}), append(variants, with)
			}
		}
	}
	for _, s := range disputed {
		slots = append(slots, slot{s.side, s.given, len(cases) + s.index})
	}
	outcomes, err := p.evaluateAll(ctx, w, append(cases, variants...))
	for i := 0; i < len(slots) && outcomes != nil; i++ {
		if s, o := slots[i].side, outcomes[slots[i].index][slots[i].side.program]; slots[i].given == nil {
			s.now = o
		} else if o.Compared != nil {
			s.others = append(s.others, variantOutcome{o, slots[i].given})
		}
	}
	return err
}

// pair puts the two sides of each range together, the nearer bound first.
func pair(sides []*side) (limits [][]*side) {
	type key struct {
		line  sdk.Place
		read  int
		of    *graph.Quantity
		upper bool
	}
	waiting := map[key]int{}
	for _, s := range sides {
		opposite := key{s.Line, s.Of, s.of, !s.isUpper()}
		if i, found := waiting[opposite]; found && limits[i][0].Unit == s.Unit {
			limits[i] = append(limits[i], s)
			slices.SortStableFunc(limits[i], func(a, b *side) int { return cmp.Compare(a.now.Computed, b.now.Computed) })
			delete(waiting, opposite)
		} else {
			waiting[key{s.Line, s.Of, s.of, s.isUpper()}], limits = len(limits), append(limits, []*side{s})
		}
	}
	return limits
}

func (s *side) isUpper() bool { return s.Relation[0] == '<' }

// compared refers to the value or the bound of a limit's outcome.
func (o outcomeAt) compared(field string) evidence.Reference {
	return finding.Sibling(o.computed, "compared/"+field)
}

// asMargin gives an output the unit of a difference, which is dB for values in dBm.
func asMargin(r evidence.Reference) evidence.Reference {
	if unit := unitNamed(r.Unit); unit.Dimension.IsLevel() {
		r.Unit = unit.Difference().Symbol
	}
	return r
}

func (o outcomeAt) isBroken() bool { return o.Verdict == sdk.VerdictError }

func (p *plan) reportLimit(sides []*side) {
	nearer := sides[0]
	at, name := nearer.in.quote(nearer.Line), nearer.name()
	for _, s := range sides {
		if i := slices.IndexFunc(s.others, func(o variantOutcome) bool { return o.isBroken() != s.now.isBroken() }); i >= 0 {
			p.remarkAt(card.Conflict, at, "{} {} as written, but {} at {}.", name, s.verdict(s.now), s.verdict(s.others[i].outcomeAt), cite(s.others[i].given.ref)).Topic = card.Flip
			return
		}
	}
	limit := finding.Limit{Label: name, Value: nearer.now.compared("value"), Margin: asMargin(nearer.now.computed), Chosen: nearer.Chosen, Printed: nearer.printed()}
	limit.Kind = fmt.Sprint("limit ", nearer.in.Source, nearer.Bound)
	for _, s := range sides {
		if bound := s.now.compared("bound"); s.isUpper() {
			limit.Max = &bound
		} else {
			limit.Min = &bound
		}
	}
	if p.draft.Limits = append(p.draft.Limits, limit); !nearer.now.isBroken() {
		p.draft.Cites = append(p.draft.Cites, at)
		return
	}
	setBy := say("{}: {}", where(at), cite(at))
	if nearer.in.OfWorkbook {
		setBy = where(at) // its text is only what the formula last gave
	}
	r := p.remark(card.Error, &at, "{} {} ({}).", name, nearer.verdict(nearer.now), setBy)
	r.Topic, r.Kind, r.Brief = card.Breach, limit.Kind, say("{} {}.", name, nearer.verdict(nearer.now))
}

// printed returns where the bounded value is first printed, or nil.
func (s *side) printed() *evidence.Reference {
	if statements := s.in.Quantities[s.Of].Statements; len(statements) > 0 {
		return new(s.in.quote(statements[0].At))
	}
	if s.of != nil && len(s.of.Heard) > 0 {
		return new(s.of.Heard[0].Place())
	}
	return nil
}

// verdict words an outcome, to follow the quantity's name.
func (s *side) verdict(o outcomeAt) phrase {
	value, bound, gap := cite(o.compared("value")), say("its limit of {}", cite(o.compared("bound"))), asMargin(o.computed)
	if gap.Unsigned = true; s.Chosen {
		bound = say("the {} that was chosen for it", cite(o.compared("bound")))
	}
	switch {
	case !o.isBroken():
		return say("is {}, within {}", value, bound)
	case o.Computed == 0:
		return say("is {}, which leaves no margin to {}", value, bound)
	case s.isUpper():
		return say("is {}, {} over {}", value, cite(gap), bound)
	}
	return say("is {}, {} under {}", value, cite(gap), bound)
}

// name says what a side bounds, and where that is if it is in another source.
func (s *side) name() phrase {
	switch read := s.in.Quantities[s.Of]; {
	case s.in.isOpen(s.Of):
		return say("{} ({})", nameOf(s.of), where(s.of.Heard[0].Place()))
	case s.of != nil && s.of.Called != nil:
		return nameOf(s.of)
	case s.in.OfWorkbook && len(read.Names) > 0:
		return s.in.symbol(s.Of)
	case len(read.Statements) > 0:
		return say("the value in {}", where(s.in.quote(read.Statements[0].At)))
	}
	return say("the value")
}

// listLimit adds a policy's limit, in each case that was run.
func (p *plan) listLimit(check *policy.Check, done []worked, kind string) error {
	if check.Min == "" && check.Max == "" {
		return nil
	}
	result := done[0].review.Result(check.Result)
	margins, err := p.outcomes(done, &policy.Result{Value: check.Margin, Unit: result.Unit}, nil)
	for _, o := range margins {
		limit, err := o.limit(check, say(result.Label+"{}", p.at(o, margins)))
		if err != nil || limit.Margin.To == "" {
			return err
		}
		limit.Kind = kind
		p.draft.Limits = append(p.draft.Limits, limit)
	}
	return err
}

// limit returns a check that the trial has made and that has a bound. It is empty if the trial lacks the bound.
func (w worked) limit(check *policy.Check, label phrase) (finding.Limit, error) {
	result, bound := w.review.Result(check.Result), cmp.Or(check.Min, check.Max)
	verdict, errVerdict := w.verdict(check)
	value, errValue := w.output(result)
	margin, err := w.output(&policy.Result{Value: check.Margin, Unit: result.Unit})
	var at evidence.Reference
	if other := w.review.Result(bound); other != nil && err == nil {
		at, err = w.output(other)
	} else if v := w.trial[bound]; v != nil {
		at = v.ref
	}
	if err := cmp.Or(errVerdict, errValue, err); err != nil || at.To == "" {
		return finding.Limit{}, err
	}
	limit := finding.Limit{Label: label, Value: value, Margin: asMargin(margin), Check: new(review.CheckOf(w.Run, verdict.Name))}
	if at = in(at, result.Unit); check.Max != "" {
		limit.Max = &at
	} else {
		limit.Min = &at
	}
	return limit, nil
}
