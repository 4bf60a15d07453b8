package agent

import (
	"slices"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/graph"
	"github.com/threadrev/threadrev/engine/internal/policy"
	"github.com/threadrev/threadrev/engine/internal/review"
)

var (
	say  = finding.Say
	cite = finding.Cite
)

// account adds what follows from the model's runs, in the engine's words: each
// mismatch, failed check and dispute, and how each input was read. The model
// has no way to leave these out.
func (a *addition) account() error {
	cited := map[string]bool{}
	for refs := a.References(); len(refs) > 0; refs = refs[1:] {
		if t := a.made[refs[0].Run]; t != nil && !cited[t.RunID] {
			cited[t.RunID], refs = true, append(refs, t.values...)
		}
	}
	for _, run := range a.Runs() {
		if t := a.made[run.RunID]; t != nil && t.Error == nil {
			if failed := a.reportChecks(t, cited[t.RunID]); failed || cited[t.RunID] {
				a.explain(t)
			}
		}
	}
	a.clearGaps()
	return a.reportMismatches()
}

func (a *addition) remark(level card.Level, at *evidence.Reference, text finding.Phrase) {
	a.Remarks = append(a.Remarks, finding.Remark{Level: level, Text: text, At: at, ByModel: true})
}

// level is how to report a fault in a run: it is only an error if no choice of inputs could mend it.
func (t *trial) level() card.Level {
	if t != nil && len(t.disputed) > 0 {
		return card.Conflict
	}
	return card.Error
}

func (a *addition) reportChecks(t *trial, cited bool) (failed bool) {
	for _, check := range t.Checks {
		switch ref := cite(review.CheckOf(t.Run, check.Name)); {
		case check.Pass:
		case !t.whatIf:
			failed = true
			a.remark(t.level(), nil, say("the check {} fails.", ref))
		case cited:
			a.Answer = say("{} That would fail the check {}.", a.Answer, ref)
		}
	}
	return failed
}

// unreportedFailures lists the checks that failed in the runs of a model that stopped before it published.
func (v *view) unreportedFailures() (remarks []finding.Remark) {
	for _, run := range v.Runs() {
		for _, check := range run.Checks {
			if t := v.made[run.RunID]; t != nil && !t.whatIf && !check.Pass {
				text := say("the check {} failed on inputs that the model read before it stopped.", cite(review.CheckOf(run, check.Name)))
				remarks = append(remarks, finding.Remark{Level: card.Unchecked, Text: text, ByModel: true})
			}
		}
	}
	return remarks
}

func (a *addition) explain(t *trial) {
	how := say("the model read {}", finding.List("and", t.readings...))
	if t.formula {
		result := evidence.Reference{To: evidence.Output, Run: t.RunID, Path: "/derived/0/value", Unit: t.unit}
		formula := evidence.Reference{To: evidence.Formula, Run: t.RunID, Path: "/derive/0/formula"}
		how = say("the model proposed the formula {} for {}, and read {}", cite(formula), cite(result), finding.List("and", t.readings...))
	}
	if t.whatIf {
		a.Inferred = append(a.Inferred, say("for a what-if, which changes nothing, {}.", how))
		return
	}
	a.Inferred = append(a.Inferred, say("{}.", how))
	for _, r := range a.Policies.Reviews {
		if r.Checker == t.Checker {
			a.Assumptions = append(a.Assumptions, r.Assumes...)
		}
	}
	for name, field := range a.checkers[t.Checker].inputs.Properties {
		if _, given := t.Origins["/"+name]; !given && field.Default != nil && !t.formula {
			a.Assumptions = append(a.Assumptions, "Inputs that the model did not give have the checker’s defaults.")
		}
	}
	for _, disputed := range t.disputed {
		a.askAbout(disputed)
	}
}

// askAbout adds a conflict and a question for a disputed input that the rules' draft does not ask about.
func (a *addition) askAbout(disputed *graph.Quantity) {
	if disputed.FromPolicy() || slices.ContainsFunc(a.Questions, func(q finding.Question) bool { return q.Subject == disputed.ID }) {
		return
	}
	var values, claims []finding.Phrase
	for _, c := range disputed.Holding {
		ref := c.Support[0].Cite()
		values, claims = append(values, cite(ref)), append(claims, say("{} in {}", cite(ref), cite(c.Support[0].Place())))
	}
	a.remark(card.Conflict, nil, say("an input is given as {}.", finding.List("and as", claims...)))
	a.Questions = append(a.Questions, finding.Question{
		Subject: disputed.ID, To: disputed.Holding[0].Support[0].Source.Author, Ask: say("which holds: {}?", finding.List("or", values...)),
	})
}

func (a *addition) reportMismatches() error {
	for _, row := range a.Rows[len(a.found.Rows):] {
		if row.Printed == nil {
			continue
		}
		printed, err := a.Judge(row)
		switch {
		case err != nil:
			return err
		case !printed.Matches:
			a.remark(a.made[row.Computed.Run].level(), row.Printed, say("{} is printed as {}, but comes to {}.", row.Label, cite(*row.Printed), cite(row.Computed)))
		case printed.Loose:
			a.remark(card.Note, row.Printed, say("{} is a loose rounding of {}.", cite(*row.Printed), cite(row.Computed)))
		}
	}
	return nil
}

// clearGaps drops the rules' "could not check" where the model has checked that very thing.
func (a *addition) clearGaps() {
	added := a.Rows[len(a.found.Rows):]
	ran := func(r *policy.Review) bool {
		return slices.ContainsFunc(added, func(row finding.Row) bool { return a.runOf(row.Computed).Checker == r.Checker })
	}
	// With no rows, a gap at no place says that nothing was found, or that a review lacked an input.
	everything := len(a.found.Rows) == 0 && len(added) > 0 && !slices.ContainsFunc(a.Dossier.Reviews, func(r *policy.Review) bool { return !ran(r) })
	a.Remarks = slices.DeleteFunc(a.Remarks, func(r finding.Remark) bool {
		switch {
		case r.Level != card.Unchecked || r.ByModel:
			return false
		case r.At == nil:
			return everything && !slices.ContainsFunc(r.Text, func(p finding.Part) bool { return p.Ref != nil && p.Ref.To != evidence.Label })
		}
		return slices.ContainsFunc(added, func(row finding.Row) bool { return row.Printed != nil && overlap(*r.At, *row.Printed) })
	})
}
