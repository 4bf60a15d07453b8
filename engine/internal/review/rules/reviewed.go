package rules

import (
	"slices"

	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/policy"
)

// A reviewed records how a policy's review was run on a design, so that an Explorer can run it again.
type reviewed struct {
	*policy.Review

	design int
	// part is nil unless it was run for one.
	part *part
	// options holds the values that it was run with, the main trial's first.
	options options
	// printed holds where the sources print the main trial's results.
	printed map[*policy.Result][]evidence.Reference
	// examples are the printed results that have values of their own. Each is a review with that one result.
	examples []*reviewed
	example  bool
}

// mostExamples bounds those that are explored, since each takes a run in every case.
const mostExamples = 20

// notePrinted records a figure that the current review has judged. Failing other values, the design takes that figure's own.
func (p *plan) notePrinted(printed printedResult, comparisons []comparison) {
	rv, c := p.reviewed[len(p.reviewed)-1], comparisons[0]
	own := options{}
	lacking := printed.Example == 0 && len(rv.Missing(rv.options.has)) > 0
	for q, v := range c.trial {
		if own[q] = []*value{v}; lacking && !rv.options.has(q) {
			rv.options[q] = own[q]
		}
	}
	main := rv.options.first()
	isMain := func(t trial) bool { return len(t) == len(main) && p.alike(t, main) }
	switch {
	case c.row.Computed.Path != c.ref.Path: // it was worked another way, such as by a rule of thumb
	case slices.ContainsFunc(comparisons, func(c comparison) bool { return slices.ContainsFunc(c.trials, isMain) }):
		rv.printed[printed.result] = append(rv.printed[printed.result], printed.at)
	case len(rv.examples) < mostExamples:
		rv.examples = append(rv.examples, &reviewed{rv.Review, rv.design, nil, own, map[*policy.Result][]evidence.Reference{printed.result: {printed.at}}, nil, true})
	}
}

func (rv *reviewed) results() []*policy.Result {
	return slices.DeleteFunc(slices.Clone(rv.Results), func(r *policy.Result) bool { return rv.example && rv.printed[r] == nil })
}

// checks is empty for an example, which has none of the design's limits.
func (rv *reviewed) checks() []*policy.Check {
	if rv.example {
		return nil
	}
	return rv.Checks
}
