package rules

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/dossier"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/graph"
	"github.com/threadrev/threadrev/engine/internal/policy"
	"github.com/threadrev/threadrev/engine/internal/review"
	"github.com/threadrev/threadrev/engine/internal/workspace"
)

// options holds the values that each of a review's quantities could take.
type options map[string][]*value

// A trial takes one of them for each.
type trial map[string]*value

// maxTrials bounds the combinations of disputed values that are computed.
const maxTrials = 16

func (o options) has(quantity string) bool { return len(o[quantity]) > 0 }

// first returns the trial that takes the first value of each.
func (o options) first() trial {
	t := trial{}
	for q, values := range o {
		if len(values) > 0 {
			t[q] = values[0]
		}
	}
	return t
}

// favouring returns o with the values that a source states first.
func (o options) favouring(source *graph.Origin) options {
	favoured := options{}
	for q, values := range o {
		foreign := func(v *value) bool { return v.candidate != nil && !v.candidate.StatedBy(source) }
		own := slices.DeleteFunc(slices.Clone(values), foreign)
		favoured[q] = append(own, slices.DeleteFunc(slices.Clone(values), func(v *value) bool { return !foreign(v) })...)
	}
	return favoured
}

// count returns how many combinations the values have.
func (o options) count() float64 {
	n := 1.0
	for _, values := range o {
		n *= float64(max(len(values), 1))
	}
	return n
}

func (t trial) with(quantity string, v *value) trial {
	next := maps.Clone(t)
	next[quantity] = v
	return next
}

// combine returns the trials that do not mix two versions of a document, and
// whether those are all. Any that it leaves out are among the last.
func (p *plan) combine(r *policy.Review, o options) (trials []trial, all bool) {
	trials, all = []trial{{}}, true
	for _, q := range r.Quantities {
		if !o.has(q) {
			continue
		}
		var longer []trial
		for _, t := range trials {
			for _, v := range o[q] {
				if next := t.with(q, v); !slices.ContainsFunc(p.Dossier.Families, next.mixes) {
					longer = append(longer, next)
				}
			}
		}
		if len(longer) > maxTrials {
			p.remark(unchecked, nil, "too many inputs of the {} review are in dispute to compute every combination.", say(r.Label))
			longer, all = longer[:maxTrials], false
		}
		trials = longer
	}
	return trials, all
}

func (t trial) mixes(f *dossier.Family) bool { return len(f.Holding) > 1 && len(t.versions(f)) == 0 }

// versions returns those of a family's that all the trial's values fit.
func (t trial) versions(f *dossier.Family) []*workspace.Source {
	return slices.DeleteFunc(slices.Clone(f.Holding), func(version *workspace.Source) bool {
		return slices.ContainsFunc(slices.Collect(maps.Values(t)), func(v *value) bool { return !v.fits(f, version) })
	})
}

// fits reports whether v descends from the version, or from none of its rivals.
func (v *value) fits(f *dossier.Family, version *workspace.Source) bool {
	if v.candidate == nil {
		return true
	}
	descends := func(s *workspace.Source) bool { return slices.Contains(v.candidate.Lineage, &s.Origin) }
	return descends(version) || !slices.ContainsFunc(f.Holding, descends)
}

// A computation is a run with its outputs decoded.
type computation struct {
	*evidence.Run

	outputs policy.Outputs
}

// A worked trial has been through the review's checker.
type worked struct {
	trial
	*computation

	review  *policy.Review
	choices policy.Case
	// part is as in plan.
	part phrase
}

// A runner is the session's RunCheck or its Probe.
type runner func(ctx context.Context, checker string, inputs map[string]any) (*evidence.Run, error)

// work runs trials, and leaves out those whose runs fail. Trials that differ
// in a quantity that the checker takes as a list share a run.
func (p *plan) work(ctx context.Context, r *policy.Review, trials []trial, by runner) (done []worked, failed []*evidence.Run, err error) {
	for _, t := range trials {
		w := worked{trial: t, review: r, part: p.part}
		if w.choices, err = p.choices(t, trials); err != nil {
			return nil, nil, err
		}
		if w.computation, err = p.compute(ctx, r, w.choices, by); err != nil {
			return nil, nil, err
		}
		if w.Error != nil {
			failed = append(failed, w.Run)
		} else {
			done = append(done, w)
		}
	}
	return done, failed, nil
}

// choices gives each of a trial's values with those that the other trials have in its place.
func (p *plan) choices(t trial, trials []trial) (policy.Case, error) {
	choices := policy.Case{}
	for q, v := range t {
		var choice policy.Choice
		for _, other := range trials {
			if !maps.Equal(other.with(q, v), t) {
				continue
			}
			given, err := p.given(other[q], q)
			if err != nil {
				return nil, err
			}
			if choice.Candidates = append(choice.Candidates, given); other[q] == v {
				choice.Value = given
			}
		}
		choices[q], p.used[p.input(q)] = choice, true
	}
	return choices, nil
}

func (p *plan) compute(ctx context.Context, r *policy.Review, c policy.Case, by runner) (*computation, error) {
	bound, err := r.Inputs(c)
	inputs, isObject := bound.(map[string]any)
	if err == nil && !isObject {
		err = fmt.Errorf("its inputs are a %T, not an object", bound)
	}
	if err != nil {
		return nil, broken(r, err)
	}
	key, err := json.Marshal([]any{r.Checker, inputs})
	if known := p.runs[string(key)]; known != nil || err != nil {
		return known, err
	}
	run, err := by(ctx, r.Checker, inputs)
	if err != nil {
		return nil, err
	}
	made := &computation{Run: run}
	if run.Error == nil {
		made.outputs, err = policy.NewOutputs(run.Outputs)
	}
	p.runs[string(key)] = made
	return made, err
}

func broken(r *policy.Review, err error) error {
	return fmt.Errorf("%w: review %s: %w", review.ErrPolicy, r.Name, err)
}

// output refers to one of the trial's results.
func (w worked) output(result *policy.Result) (evidence.Reference, error) {
	path, err := w.review.Pick(result.Value, w.choices, w.outputs)
	if err != nil {
		return evidence.Reference{}, broken(w.review, err)
	}
	return evidence.Reference{To: evidence.Output, Run: w.RunID, Path: path, Unit: result.Unit}, nil
}

func (t trial) lacks(result *policy.Result) bool {
	return slices.ContainsFunc(result.Needs, func(q string) bool { return t[q] == nil })
}

// An outcome is a value of a result, with the trials that give it.
type outcome struct {
	worked // the first

	trials []trial
	ref    evidence.Reference
	number float64
	// tag sets apart trials that differ in something besides the number.
	tag bool
}

// outcomes merges the trials that a result does not tell apart.
func (p *plan) outcomes(done []worked, result *policy.Result, tag func(worked) bool) ([]*outcome, error) {
	var outcomes []*outcome
	for _, w := range done {
		ref, err := w.output(result)
		if err != nil {
			return nil, err
		}
		number, err := p.Number(ref)
		if err != nil {
			return nil, err
		}
		tagged := tag != nil && tag(w)
		i := slices.IndexFunc(outcomes, func(o *outcome) bool { return fact.Same(o.number, number) && o.tag == tagged })
		if i < 0 {
			i, outcomes = len(outcomes), append(outcomes, &outcome{worked: w, ref: ref, number: number, tag: tagged})
		}
		outcomes[i].trials = append(outcomes[i].trials, w.trial)
	}
	return outcomes, nil
}

// at says what sets an outcome apart from the others or from the design, as
// " at 680 µF" or " with sheet-v2.xlsx". It is empty if nothing does.
func (p *plan) at(o *outcome, among []*outcome) phrase {
	with := o.part
	for _, f := range p.Dossier.Families {
		versions := o.versions(f)
		if len(f.Holding) < 2 || len(versions) != 1 || slices.ContainsFunc(o.trials, func(t trial) bool { return !slices.Equal(t.versions(f), versions) }) {
			continue
		}
		with = say("{} with {}", with, version(f, versions[0]))
		among = slices.DeleteFunc(slices.Clone(among), func(other *outcome) bool { return !slices.Equal(other.versions(f), versions) })
	}
	var values []phrase
	for _, q := range o.review.Quantities {
		v := o.trial[q]
		if v == nil || slices.ContainsFunc(o.trials, func(t trial) bool { return t[q] != v }) {
			continue
		}
		fromOthers := slices.ContainsFunc(among, func(other *outcome) bool {
			return other != o && !slices.ContainsFunc(other.trials, func(t trial) bool { return t[q] == v })
		})
		fromDesign := v.apart && o.part == nil && p.Policies.Quantities[q].Reach != fact.InSentence
		if fromOthers || fromDesign {
			values = append(values, v.named(q))
		}
	}
	if len(values) == 0 {
		return with
	}
	return say("{} at {}", with, finding.List("and", values...))
}
