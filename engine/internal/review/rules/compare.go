package rules

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/policy"
	"github.com/threadrev/threadrev/sdk"
)

// A comparison sets one outcome beside a printed result.
type comparison struct {
	*outcome
	finding.Printed

	row finding.Row
}

func (p *plan) checkPrinted(ctx context.Context, r *policy.Review, held options, design []worked, printed printedResult) error {
	o, own, err := p.optionsFor(ctx, r, held, printed)
	if err != nil {
		return err
	}
	working := p.workingAt(printed.at)
	needs := slices.DeleteFunc(slices.Clone(printed.result.Needs), o.has)
	if missing := append(r.Missing(o.has), needs...); len(missing) > 0 {
		if working == nil {
			p.leavePrinted(printed, strings.Join(missing, " "), say("needs the {}, which nothing gives", labels(missing)))
		}
		return nil
	}
	if o.count() > maxTrials {
		o = o.favouring(printed.Source)
	}
	trials, all := p.combine(r, o)
	done, err := p.workFor(ctx, r, trials, design, printed)
	if err != nil || len(done) == 0 {
		return err
	}
	comparisons, err := p.compare(done, printed)
	if err != nil {
		return err
	}
	coarse := slices.IndexFunc(comparisons, func(c comparison) bool { return c.Coarse })
	switch {
	case all && coarse < 0 || slices.ContainsFunc(comparisons, func(c comparison) bool { return c.Matches }):
		err = p.report(ctx, printed, comparisons, own, working)
	case working != nil:
	case coarse >= 0:
		p.leavePrinted(printed, "coarse", say("is too round to confirm: {}", p.gives(comparisons[coarse], printed.result)))
	default:
		p.leavePrinted(printed, "combinations", say("may follow from a combination of inputs that was not computed"))
	}
	if err != nil {
		return err
	}
	return p.showChecks(r, meant(done, design, comparisons), &printed.at, all)
}

func (p *plan) leavePrinted(printed printedResult, kind string, why phrase) {
	p.claimed.add(printed.at)
	p.leave(printed.result.Label+" "+kind, printed.at, say("{}: the "+printed.result.Label+" of {} {}.", where(printed.at), cite(printed.at), why))
}

// meant returns the trials that a printed result is about, unless they are the design's.
// The others only tried out what the result might mean.
func meant(done, design []worked, comparisons []comparison) []worked {
	return slices.DeleteFunc(slices.Clone(done), func(w worked) bool {
		isMeant := func(c comparison) bool {
			return slices.ContainsFunc(c.trials, func(t trial) bool { return maps.Equal(t, w.trial) })
		}
		return slices.ContainsFunc(design, func(d worked) bool { return d.Run == w.Run }) || !slices.ContainsFunc(comparisons, isMeant)
	})
}

// workFor runs a printed result's trials, except those that the design has run.
func (p *plan) workFor(ctx context.Context, r *policy.Review, trials []trial, design []worked, printed printedResult) ([]worked, error) {
	shared := slices.DeleteFunc(slices.Clone(design), func(w worked) bool {
		return !slices.ContainsFunc(trials, func(t trial) bool { return maps.Equal(t, w.trial) })
	})
	if len(shared) == len(trials) {
		return shared, nil
	}
	done, failed, err := p.work(ctx, r, trials, p.Probe)
	for _, run := range failed {
		p.failed(run, say("the "+printed.result.Label+" in {}", where(printed.at)))
	}
	return done, err
}

// compare judges each distinct outcome. Where a source may rightly mean any of
// several values, it is taken to mean those that reproduce its result.
func (p *plan) compare(done []worked, printed printedResult) ([]comparison, error) {
	outcomes, err := p.outcomes(done, printed.result, nil)
	if err != nil {
		return nil, err
	}
	comparisons := make([]comparison, len(outcomes))
	for i, o := range outcomes {
		if comparisons[i], err = p.judge(o, printed); err != nil {
			return nil, err
		}
	}
	if i := slices.IndexFunc(comparisons, func(c comparison) bool { return c.Matches }); i >= 0 {
		meant := comparisons[i].trial
		comparisons = slices.DeleteFunc(comparisons, func(c comparison) bool {
			return !slices.ContainsFunc(c.trials, func(t trial) bool { return p.alike(t, meant) })
		})
	}
	return comparisons, nil
}

// alike reports whether two trials differ only in values that are in dispute.
func (p *plan) alike(a, b trial) bool {
	for q, v := range a {
		if of := v.said.Of; v != b[q] && (of == nil || !of.Disputed()) {
			return false
		}
	}
	return true
}

func (p *plan) judge(o *outcome, printed printedResult) (comparison, error) {
	c := comparison{outcome: o, row: finding.Row{Computed: in(o.ref, printed.Unit.Symbol), Printed: &printed.at}}
	if c.row.Computed.As == o.ref.Unit {
		c.row.Computed = o.ref
	}
	var err error
	if c.Printed, err = p.Judge(c.row); err != nil {
		return c, err
	}
	// The policy may know a second way to work it, which this trial may not have.
	if path, missing := o.review.Pick(printed.result.Also, o.choices, o.outputs); missing == nil {
		other, way := c, sourceResult{printed.Source.Key, printed.result}
		other.row.Computed.Path = path
		other.Printed, err = p.Judge(other.row)
		switch {
		case c.reproduces():
			p.inFull[way] = p.inFull[way] || !other.Matches
		case other.reproduces() && !p.inFull[way]:
			return other, err
		}
	}
	return c, err
}

func (c comparison) reproduces() bool { return c.Matches && !c.Loose }

// A sourceResult is one kind of result in one source, which works it one way throughout.
type sourceResult struct {
	source string
	result *policy.Result
}

// report words a printed result's comparisons. Working is the calculator's
// reading of the same result, if the source shows its arithmetic.
func (p *plan) report(ctx context.Context, printed printedResult, comparisons []comparison, own bool, working *sdk.Derivation) error {
	var among []*outcome
	var right, wrong []comparison
	for _, c := range comparisons {
		if among = append(among, c.outcome); c.Matches {
			right = append(right, c)
		} else {
			wrong = append(wrong, c)
		}
	}
	var why *suspect
	if len(right) == 0 {
		var err error
		if why, err = p.explain(ctx, printed, wrong[0].worked); err != nil {
			return err
		}
	}
	// Sound arithmetic that no other input explains is another model, not a
	// mistake. Arithmetic that fails to give a right result has a slip of its own.
	sound := working != nil && working.Verdict != sdk.VerdictError
	anotherModel := len(right) == 0 && why == nil && sound
	slipInWorking := len(right) > 0 && working != nil && !sound
	if anotherModel || slipInWorking {
		return nil
	}
	p.claimed.add(printed.at)
	p.notePrinted(printed, comparisons)
	if q := p.Graph.At(printed.Source.Key, printed.Span); q != nil && working == nil && len(right) == 0 && len(wrong) == 1 {
		p.replace(q, replacement{supply: supply{now: wrong[0].row.Computed}, at: printed.at, behind: true})
	}
	behind := why != nil && why.behind
	var rows []finding.Row
	for _, c := range comparisons {
		if c.row.Name, c.row.Behind = say(printed.result.Label+"{}{}", printed.part(), p.at(c.outcome, among)), behind; c.part != nil {
			c.row.Name = say(printed.result.Label+"{}", p.at(c.outcome, among))
		}
		if c.row.Label = say("{} ({})", c.row.Name, where(printed.at)); p.atChanged(c.outcome) != nil {
			c.row.Working = c.working()
		}
		rows = append(rows, c.row)
	}
	p.draft.Rows = append(p.draft.Rows, rows...)
	subject := say("the "+printed.result.Label+"{} is printed as {}", printed.part(), cite(printed.at))
	switch {
	case len(wrong) == 0 && right[0].Loose:
		p.remarkAt(card.Note, printed.at, "{}, a loose rounding of {}.", subject, cite(right[0].row.Computed))
	case len(wrong) == 0:
	case len(right) > 0:
		r := p.remarkAt(card.Conflict, printed.at, "{}, which reproduces only{}. It is {}.", subject, p.at(right[0].outcome, among), p.listOutcomes(wrong, among))
		r.Kind = differing(right[0].worked, wrong[0].trial)
	case behind:
		l := p.lagOf(p.Dossier.Source(printed.Source.Key))
		l.add(printed.at, say("{}, but {}.{}", subject, p.gives(wrong[0], printed.result), why.sentence()))
		if l.worked = append(l.worked, finding.Revision{At: printed.at, Value: &rows[0].Computed}); len(wrong) > 1 {
			l.obstacle = inDispute
		}
	case len(wrong) > 1:
		p.remarkAt(card.Error, printed.at, "{}, but it is {}.{}", subject, p.listOutcomes(wrong, among), why.sentence()).Topic = card.Slip
	default:
		r := p.remarkAt(card.Error, printed.at, "{}, but {}.{}", subject, p.gives(wrong[0], printed.result), why.sentence())
		r.Topic, r.Kind = card.Slip, kindAt(printed.at)
		r.Brief = say("{} comes to {}, not {} ({}).{}", rows[0].Name, cite(rows[0].Computed), cite(printed.at), where(printed.at), why.sentence())
		// A new result beside an old input would make the document disagree with itself.
		if why == nil && (own || p.atChanged(wrong[0].outcome) == nil) {
			return p.offer(p.ProposeEdit(ctx, rows, r.Kind))
		}
	}
	return nil
}

// differing returns the id of the first quantity that has another value in a second trial.
func differing(w worked, other trial) string {
	for _, q := range w.review.Quantities {
		if v := w.trial[q]; v != nil && v != other[q] && v.said.Of != nil {
			return v.said.Of.ID
		}
	}
	return ""
}

// working lists the values that went into a run.
func (w worked) working() *finding.Working {
	var inputs []phrase
	for _, q := range w.review.Quantities {
		if v := w.trial[q]; v != nil {
			inputs = append(inputs, say("{} = {}", label(q), cite(v.ref)))
		}
	}
	return &finding.Working{With: finding.List("and", inputs...)}
}

func (p *plan) listOutcomes(comparisons []comparison, among []*outcome) phrase {
	var values []phrase
	for _, c := range comparisons {
		values = append(values, say("{}{}", cite(c.row.Computed), p.at(c.outcome, among)))
	}
	return finding.List("and", values...)
}

// gives says what the result is, with its inputs if they are few enough to check by eye.
func (p *plan) gives(c comparison, result *policy.Result) phrase {
	var inputs []phrase
	for _, name := range c.review.Quantities {
		if v := c.trial[name]; v != nil && len(c.review.Missing(func(q string) bool { return q != name && c.trial[q] != nil })) > 0 {
			inputs = append(inputs, v.named(name))
		}
	}
	if result.Always && len(inputs) > 1 && len(inputs) <= 4 {
		return say("{} give {}", finding.List("and", inputs...), cite(c.row.Computed))
	}
	return say("it is {}{}", cite(c.row.Computed), p.atChanged(c.outcome))
}
