package rules

import (
	"context"
	"slices"

	"github.com/threadrev/threadrev/engine/card"
	"github.com/threadrev/threadrev/engine/evidence"
	"github.com/threadrev/threadrev/engine/finding"
	"github.com/threadrev/threadrev/engine/policy"
	"github.com/threadrev/threadrev/engine/review"
	"github.com/threadrev/threadrev/engine/sandbox"
	"github.com/threadrev/threadrev/sdk/units"
)

const unchecked = card.Unchecked

func (p *plan) runReviews(ctx context.Context) error {
	for _, r := range p.dossier.Reviews {
		p.draft.Reviews = append(p.draft.Reviews, r.Name)
		if err := p.runReview(ctx, r); err != nil {
			return err
		}
	}
	return nil
}

func (p *plan) runReview(ctx context.Context, r *policy.Review) error {
	held := options{}
	for _, q := range r.Quantities {
		if a := p.dossier.Ledger.Account(q); a != nil {
			var err error
			if held[q], err = p.holding(ctx, a); err != nil {
				return err
			}
		}
	}
	results := p.printedResults(r)
	faults, rows := p.faults(), len(p.draft.Rows)
	// The design goes first, so that a printed result can share its runs.
	design, err := p.workDesign(ctx, r, p.intended(held, results))
	if err != nil {
		return err
	}
	for _, printed := range results {
		if err := p.checkPrinted(ctx, r, held, design, printed); err != nil {
			return err
		}
	}
	if err := p.showDesign(r, design); err != nil {
		return err
	}
	if missing := r.Missing(held.has); len(missing) > 0 && len(results) == 0 {
		p.remark(unchecked, nil, "the {} review could not run: nothing gives the {}.", say(r.Label), labels(missing))
	}
	if len(p.draft.Rows) > rows {
		p.draft.Assumptions = append(p.draft.Assumptions, r.Assumptions...)
	}
	disputed := slices.ContainsFunc(r.Quantities, func(q string) bool { return len(held[q]) > 1 && p.dossier.Ledger.Account(q).Disputed() })
	if (p.faults() > faults || disputed) && r.Matters != "" && len(p.draft.Matters) == 0 {
		p.draft.Matters = []string{r.Matters}
	}
	return nil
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
		if !p.Policies.Quantities[q].Varies || len(values) < 2 || p.dossier.Ledger.Account(q).Disputed() {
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

func (p *plan) workDesign(ctx context.Context, r *policy.Review, o options) ([]worked, error) {
	if len(r.Missing(o.has)) > 0 {
		return nil, nil
	}
	design, failed, err := p.work(ctx, r, p.combine(r, o))
	for _, run := range failed {
		p.failed(run, say("the {} review", say(r.Label)))
	}
	return design, err
}

// showDesign adds the results that are always shown, and what the checks make of them.
func (p *plan) showDesign(r *policy.Review, design []worked) error {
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
	meant := map[evidence.Reference]bool{}
	for _, check := range r.Checks {
		if err := p.conclude(r, check, design, meant); err != nil {
			return err
		}
	}
	for _, w := range design {
		for _, check := range w.Checks {
			if ref := review.CheckOf(w.Run, check.Name); !check.Pass && !meant[ref] {
				p.remark(card.Error, nil, "the {} review fails its check {}.", say(r.Label), cite(ref))
			}
		}
	}
	return nil
}

// rowFor returns the row that shows an outcome, and adds one if none does.
func (p *plan) rowFor(result *policy.Result, o *outcome, among []*outcome) *finding.Row {
	i := slices.IndexFunc(p.draft.Rows, func(row finding.Row) bool { return row.Computed.Run == o.ref.Run && row.Computed.Path == o.ref.Path })
	if i < 0 {
		i = len(p.draft.Rows)
		p.draft.Rows = append(p.draft.Rows, finding.Row{Label: say(result.Label+"{}", p.at(o, among)), Computed: o.ref})
	}
	return &p.draft.Rows[i]
}

// verdict returns a trial's run of a check, or nil if the checker did not make it.
func (w worked) verdict(check *policy.Check) (*sandbox.Check, error) {
	name, err := w.review.CheckName(check, w.choices)
	if err != nil {
		return nil, broken(w.review, err)
	}
	if i := slices.IndexFunc(w.Checks, func(c sandbox.Check) bool { return c.Name == name }); i >= 0 {
		return &w.Checks[i], nil
	}
	return nil, nil
}

// conclude reports a check: an error if it fails whichever value holds, and a
// conflict if the choice decides it.
func (p *plan) conclude(r *policy.Review, check *policy.Check, design []worked, meant map[evidence.Reference]bool) error {
	var judged []worked
	for _, w := range design {
		if verdict, err := w.verdict(check); err != nil {
			return err
		} else if verdict != nil {
			judged, meant[review.CheckOf(w.Run, verdict.Name)] = append(judged, w), true
		}
	}
	result := r.Result(check.Result)
	outcomes, err := p.outcomes(judged, result, func(w worked) bool { verdict, _ := w.verdict(check); return verdict.Pass })
	if err != nil || len(outcomes) == 0 {
		return err
	}
	conclusion := finding.Conclusion{Claim: check.Claim}
	var passing, failing []phrase
	for _, o := range outcomes {
		verdict, _ := o.verdict(check)
		ref := review.CheckOf(o.Run, verdict.Name)
		conclusion.Checks = append(conclusion.Checks, ref)
		p.attach(ref, result, o, outcomes)
		if o.tag {
			passing = append(passing, p.at(o, outcomes))
			continue
		}
		sentence, err := p.failure(check, o)
		if err != nil {
			return err
		}
		failing = append(failing, p.opening(o, outcomes, sentence))
	}
	p.draft.Conclusions = append(p.draft.Conclusions, conclusion)
	if len(failing) > 0 && check.Matters != "" {
		p.draft.Matters = append(p.draft.Matters, check.Matters)
	}
	p.lead(check, passing, failing)
	return nil
}

// lead puts a failed check before the misprints, which matter less.
func (p *plan) lead(check *policy.Check, passing, failing []phrase) {
	if len(failing) == 0 {
		return
	}
	remark := finding.Remark{Level: card.Error, Text: failing[0]}
	if len(passing) > 0 {
		remark = finding.Remark{Level: card.Conflict, Text: say("the conclusion flips: "+check.Claim+"{}, but {}", finding.List("and", passing...), failing[0])}
	}
	for _, sentence := range failing[1:] {
		remark.Text = say("{}. Likewise {}", remark.Text, sentence)
	}
	remark.Text = say("{}.", remark.Text)
	p.draft.Remarks = slices.Insert(p.draft.Remarks, 0, remark)
}

// attach puts a check on the row of its result, or on one of its own if that
// row has the verdict of another case.
func (p *plan) attach(check evidence.Reference, result *policy.Result, o *outcome, among []*outcome) {
	if row := p.rowFor(result, o, among); row.Check == nil {
		row.Check = &check
		return
	}
	p.draft.Rows = append(p.draft.Rows, finding.Row{Label: say(result.Label+"{}", p.at(o, among)), Computed: o.ref, Check: &check})
}

// opening puts the case before a sentence about it: "at 820 µF, the bus…".
func (p *plan) opening(o *outcome, among []*outcome, sentence phrase) phrase {
	at := slices.Clone(p.at(o, among))
	if at == nil {
		at = p.atChanged(o)
	}
	if at == nil {
		return sentence
	}
	at[0].Words = at[0].Words[1:]
	return say("{}, {}", at, sentence)
}

// atChanged names the inputs that have replaced what a document says.
func (p *plan) atChanged(o *outcome) phrase {
	var values []phrase
	for _, q := range o.review.Quantities {
		if v := o.trial[q]; v != nil && p.departs(q, v) {
			values = append(values, v.named(q))
		}
	}
	if len(values) == 0 {
		return nil
	}
	return say(" at {}", finding.List("and", values...))
}

// failure fills in a check's sentence.
func (p *plan) failure(check *policy.Check, o *outcome) (phrase, error) {
	var filled []phrase
	for _, m := range policy.Placeholder.FindAllStringSubmatch(check.Fails, -1) {
		switch result, v := o.review.Result(m[1]), o.trial[m[1]]; {
		case result != nil:
			ref, err := o.output(result)
			if err != nil {
				return nil, err
			}
			filled = append(filled, cite(o.familiar(ref)))
		case v != nil:
			filled = append(filled, cite(v.ref))
		default:
			filled = append(filled, say("its {}", label(m[1])))
		}
	}
	return say(policy.Placeholder.ReplaceAllString(check.Fails, "{}"), filled...), nil
}

// familiar shows an output in the unit that people gave an input of its kind in.
func (w worked) familiar(output evidence.Reference) evidence.Reference {
	unit, err := units.Parse(output.Unit)
	for _, q := range w.review.Quantities {
		if v := w.trial[q]; err == nil && v != nil && !v.said.Bare() && v.said.Unit.Dimension == unit.Dimension && v.ref.Unit != output.Unit {
			return in(output, v.ref.Unit)
		}
	}
	return output
}
