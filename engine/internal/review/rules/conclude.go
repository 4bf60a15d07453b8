package rules

import (
	"slices"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/policy"
	"github.com/threadrev/threadrev/engine/internal/review"
	"github.com/threadrev/threadrev/engine/internal/sandbox"
	"github.com/threadrev/threadrev/sdk/units"
)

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

// showChecks reports the checks of some trials: the design's or, if at is set, those
// of the result that is printed there. All says that no other trial is possible.
func (p *plan) showChecks(r *policy.Review, done []worked, at *evidence.Reference, all bool) error {
	named := map[evidence.Reference]bool{}
	for _, check := range r.Checks {
		remark, err := p.conclude(r, check, done, named, all)
		if err != nil {
			return err
		}
		if remark.Text != nil {
			remark.At = p.placeOf(r.Result(check.Result), done[0])
			p.lead(remark, at, all)
		}
	}
	for _, w := range done {
		for q := range w.trial {
			p.checked[p.input(q)] = p.checked[p.input(q)] || len(w.Checks) > 0
		}
		for _, check := range w.Checks {
			ref := review.CheckOf(w.Run, check.Name)
			if !check.Pass && !named[ref] {
				p.lead(finding.Remark{Level: card.Error, At: p.placeOf(nil, w), Text: say("the {} review fails its check {}{}.", say(r.Label), cite(ref), w.part)}, at, true)
			} else if !check.Pass {
				p.draft.Cites = append(p.draft.Cites, ref)
			}
		}
	}
	return nil
}

// placeOf returns where the current case prints a result, which may be nil. Failing that it returns
// where a document under review first gives one of a trial's inputs, the part's own if it has any, or nil.
func (p *plan) placeOf(result *policy.Result, w worked) (first *evidence.Reference) {
	rv := p.reviewed[len(p.reviewed)-1]
	if printed := rv.printed[result]; len(printed) > 0 {
		return &printed[0]
	} else if rv.part != nil {
		return new(rv.part.Place())
	}
	for _, s := range p.designSubjects() {
		for f := range fact.Readings(s.Facts) {
			switch {
			case !s.IsDocument() || f.Example != 0 || f.Quantity == "":
			case result != nil && f.Quantity == result.Printed:
				return new(s.Cite(evidence.Place, f.Span))
			case first == nil && w.trial[f.Quantity] != nil:
				first = new(s.Cite(evidence.Place, f.Span))
			}
		}
	}
	return first
}

// lead puts a failed check before the misprints, which matter less.
func (p *plan) lead(remark finding.Remark, at *evidence.Reference, all bool) {
	if at != nil {
		remark.At, remark.Text, remark.Brief = at, say("{}: {}", where(*at), remark.Text), nil
	}
	if !all {
		remark.Level = card.Conflict // it may pass in a case that was not computed
	}
	p.draft.Remarks = slices.Insert(p.draft.Remarks, 0, remark)
}

// conclude adds a check to the rows, and returns the remark to make if it fails:
// an error if it does whichever value holds, and a conflict if the choice decides it.
func (p *plan) conclude(r *policy.Review, check *policy.Check, design []worked, named map[evidence.Reference]bool, all bool) (finding.Remark, error) {
	var judged []worked
	for _, w := range design {
		if verdict, err := w.verdict(check); err != nil {
			return finding.Remark{}, err
		} else if verdict != nil {
			judged, named[review.CheckOf(w.Run, verdict.Name)] = append(judged, w), true
		}
	}
	result := r.Result(check.Result)
	outcomes, err := p.outcomes(judged, result, func(w worked) bool { verdict, _ := w.verdict(check); return verdict.Pass })
	if err != nil || len(outcomes) == 0 {
		return finding.Remark{}, err
	}
	conclusion := p.conclusion(check.Claim)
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
			return finding.Remark{}, err
		}
		failing = append(failing, p.opening(o, outcomes, sentence))
	}
	kind, listed := judged[0].RunID+check.Claim, len(p.draft.Limits)
	if decided := len(failing) == 0 || len(passing) == 0 && all; decided {
		if err := p.listLimit(check, judged, kind); err != nil {
			return finding.Remark{}, err
		}
	}
	if len(failing) == 0 {
		return finding.Remark{}, nil
	}
	if check.Matters != "" {
		p.draft.Matters = append(p.draft.Matters, check.Matters)
	}
	remark := failedCheck(check, passing, failing)
	if len(p.draft.Limits) > listed {
		remark.Topic, remark.Kind = card.Breach, kind
	}
	return remark, nil
}

// conclusion returns the draft's conclusion about a claim, and adds it if there is none.
func (p *plan) conclusion(claim string) *finding.Conclusion {
	i := slices.IndexFunc(p.draft.Conclusions, func(c finding.Conclusion) bool { return c.Claim == claim })
	if i < 0 {
		i, p.draft.Conclusions = len(p.draft.Conclusions), append(p.draft.Conclusions, finding.Conclusion{Claim: claim})
	}
	return &p.draft.Conclusions[i]
}

func failedCheck(check *policy.Check, passing, failing []phrase) finding.Remark {
	fails := failing[0]
	for _, sentence := range failing[1:] {
		fails = say("{}. Likewise {}", fails, sentence)
	}
	if len(passing) == 0 {
		return finding.Remark{Level: card.Error, Text: say("{}.", fails)}
	}
	holds := passing[0]
	for _, at := range passing[1:] {
		holds = say("{} and{}", holds, at)
	}
	flip := say(check.Claim+"{}, but {}.", holds, fails)
	return finding.Remark{Level: card.Conflict, Topic: card.Flip, Text: say("the conclusion flips: {}", flip), Brief: flip}
}

// attach puts a check on the row of its result, or on one of its own if that
// row has the verdict of another case.
func (p *plan) attach(check evidence.Reference, result *policy.Result, o *outcome, among []*outcome) {
	if row := p.rowFor(result, o, among); row.Check == nil {
		row.Check = &check
		return
	}
	row := p.unprinted(result, o, among)
	row.Check = &check
	p.draft.Rows = append(p.draft.Rows, row)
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
	if err != nil {
		return output
	}
	for _, q := range w.review.Quantities {
		if v := w.trial[q]; v != nil && !v.said.Bare() && v.said.Unit.Dimension == unit.Dimension && v.ref.Unit != output.Unit {
			return in(output, v.ref.Unit)
		}
	}
	return output
}
