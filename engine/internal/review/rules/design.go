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
	"github.com/threadrev/threadrev/engine/internal/workspace"
)

const unchecked = card.Unchecked

// maxPrinted bounds the printed results that one review checks, since each is
// set against all that its source says. Only a log has more.
const maxPrinted = 500

// runReviews runs each design's reviews, and then passes their results on to the workings that take them.
func (p *plan) runReviews(ctx context.Context) error {
	for _, r := range p.Dossier.Reviews {
		p.draft.Reviews = append(p.draft.Reviews, r.Name)
	}
	for i, design := range p.Dossier.Designs {
		p.design = i
		for _, r := range design.Reviews {
			if err := p.runReview(ctx, r); err != nil {
				return err
			}
		}
	}
	return p.propagate(ctx)
}

// input returns the design's quantity of a policy's kind, or nil.
func (p *plan) input(kind string) *graph.Quantity {
	return p.Graph.Quantity(graph.InputID(kind, p.design))
}

func (p *plan) designSubjects() []*workspace.Source {
	return slices.DeleteFunc(slices.Clone(p.subjects), func(s *workspace.Source) bool { return s.Design != p.design })
}

func (p *plan) runReview(ctx context.Context, r *policy.Review) error {
	held := options{}
	for _, q := range r.Quantities {
		if a := p.input(q); a != nil {
			var err error
			if held[q], err = p.holding(ctx, a); err != nil {
				return err
			}
		}
	}
	results, parts := p.printedResults(r), p.partsFor(r)
	own := slices.DeleteFunc(slices.Clone(results), func(printed printedResult) bool {
		return slices.ContainsFunc(parts, func(pt part) bool { return pt.has(printed) })
	})
	// What a document says beside its table may be only what the rows have in common.
	if parts == nil || len(r.Missing(held.has)) == 0 || len(own) > 0 {
		if err := p.reviewCase(ctx, &reviewed{Review: r}, held, own); err != nil {
			return err
		}
	}
	return p.reviewParts(ctx, r, parts, held, results)
}

// reviewCase runs a review on the design or on one of its parts, and checks the results that are printed for that.
func (p *plan) reviewCase(ctx context.Context, rv *reviewed, held options, results []printedResult) error {
	r, faults, rows := rv.Review, p.faults(), len(p.draft.Rows)
	// The design goes first, so that a printed result can share its runs.
	intended := p.intended(held, results)
	rv.design, rv.options, rv.printed = p.design, maps.Clone(intended), map[*policy.Result][]evidence.Reference{}
	p.reviewed = append(p.reviewed, rv)
	design, all, err := p.workDesign(ctx, r, intended)
	if err != nil {
		return err
	}
	var strays []printedResult
	if p.part == nil {
		if strays, err = p.strayResults(r, design, results); err != nil {
			return err
		}
	}
	for i, printed := range append(results, strays...) {
		if i >= maxPrinted && p.workingAt(printed.at) == nil {
			p.leavePrinted(printed, "count", say("is past the number of results that one review checks"))
		} else if i < maxPrinted {
			if err := cmp.Or(ctx.Err(), p.checkPrinted(ctx, r, held, design, printed)); err != nil {
				return err
			}
		}
	}
	if err := p.showDesign(r, design, all); err != nil {
		return err
	}
	p.noteMissing(r, held, len(results) > 0, len(p.draft.Rows) > rows)
	if len(p.draft.Rows) > rows {
		p.doubt(r, held)
		p.draft.Assumptions = append(p.draft.Assumptions, r.Assumes...)
	}
	disputed := slices.ContainsFunc(r.Quantities, func(q string) bool { return isDisputed(held[q]) })
	if (p.faults() > faults || disputed) && r.Matters != "" && len(p.draft.Matters) == 0 {
		p.draft.Matters = []string{r.Matters}
	}
	return nil
}

func isDisputed(values []*value) bool { return len(values) > 1 && values[0].said.Of.Disputed() }

// noteMissing says why a case was not worked, unless its printed results have said so, and which of its limits were not checked.
func (p *plan) noteMissing(r *policy.Review, held options, printed, computed bool) {
	missing := r.Missing(held.has)
	limit := slices.IndexFunc(r.Quantities, func(q string) bool { return p.Policies.Quantities[q].Limit && held.has(q) })
	switch {
	case len(missing) == 0:
	case !printed:
		p.remark(unchecked, nil, "the {} review could not run{}: nothing gives the {}.", say(r.Label), p.part, labels(missing))
	case computed && limit >= 0:
		p.remark(unchecked, nil, "the {} was not checked{}: nothing gives the {}.", label(r.Quantities[limit]), p.part, labels(missing))
	}
	for _, check := range r.Checks {
		if lacking, result := slices.DeleteFunc(slices.Clone(check.Needs), held.has), r.Result(check.Result); len(lacking) > 0 && len(missing) == 0 && !p.isBounded(result) {
			p.remark(unchecked, nil, "the {}{} has no limit: nothing gives the {}.", say(result.Label), p.part, labels(lacking)).Kind = fmt.Sprint("unbounded ", r.Name, result.Name, lacking)
		}
	}
}

// isBounded reports whether a source limits a result of the current case, where it prints it.
func (p *plan) isBounded(result *policy.Result) bool {
	return slices.ContainsFunc(p.reviewed[len(p.reviewed)-1].printed[result], func(at evidence.Reference) bool {
		q := p.Graph.At(at.Source, at.Span)
		return q != nil && slices.ContainsFunc(p.Graph.Limits, func(l *graph.Limit) bool { return l.Of == q })
	})
}

func labels(quantities []string) phrase {
	var names []phrase
	for _, q := range quantities {
		names = append(names, label(q))
	}
	return finding.List("or", names...)
}

// intended narrows a quantity that a document may give several values to those
// that its main results are stated for.
func (p *plan) intended(held options, results []printedResult) options {
	intended := options{}
	for q, values := range held {
		intended[q] = values
		if !p.Policies.Quantities[q].Varies || len(values) < 2 || isDisputed(values) {
			continue
		}
		stated := slices.DeleteFunc(slices.Clone(values), func(v *value) bool {
			return !slices.ContainsFunc(results, func(r printedResult) bool {
				return r.result.Always && r.Example == 0 && slices.Contains(r.pinned(q, values), v)
			})
		})
		if len(stated) > 0 {
			intended[q] = stated
		}
	}
	return intended
}

// workDesign runs the design, and reports whether it did so for every combination of values.
func (p *plan) workDesign(ctx context.Context, r *policy.Review, o options) (design []worked, all bool, err error) {
	if len(r.Missing(o.has)) > 0 {
		return nil, true, nil
	}
	trials, all := p.combine(r, o)
	design, failed, err := p.work(ctx, r, trials, p.RunCheck)
	for _, run := range failed {
		p.failed(run, say("the {} review{}", say(r.Label), p.part))
	}
	return design, all, err
}

// showDesign adds the results that are always shown, and what the checks make of them.
func (p *plan) showDesign(r *policy.Review, design []worked, all bool) error {
	for _, result := range r.Results {
		if !result.Always || len(design) == 0 || design[0].lacks(result) {
			continue
		}
		outcomes, err := p.outcomes(design, result, nil)
		if err != nil {
			return err
		}
		for _, o := range outcomes {
			p.rowFor(result, o, outcomes)
		}
	}
	return p.showChecks(r, design, nil, all)
}

// rowFor returns the row that shows an outcome, and adds one if none does.
func (p *plan) rowFor(result *policy.Result, o *outcome, among []*outcome) *finding.Row {
	i := slices.IndexFunc(p.draft.Rows, func(row finding.Row) bool { return row.Computed.Run == o.ref.Run && row.Computed.Path == o.ref.Path })
	if i < 0 {
		i = len(p.draft.Rows)
		p.draft.Rows = append(p.draft.Rows, p.unprinted(result, o, among))
	}
	return &p.draft.Rows[i]
}

// unprinted returns the row for a result that no source prints.
func (p *plan) unprinted(result *policy.Result, o *outcome, among []*outcome) finding.Row {
	name := say(result.Label+"{}", p.at(o, among))
	row := finding.Row{Label: name, Name: name, Computed: o.ref}
	if p.atChanged(o) != nil {
		row.Working = o.working()
	}
	return row
}
