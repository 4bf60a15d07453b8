package rules

import (
	"context"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/graph"
	"github.com/threadrev/threadrev/sdk"
)

// reportWorkings words what the calculator found, on the inputs that now hold.
func (p *plan) reportWorkings(ctx context.Context) error {
	for _, w := range p.workings {
		if !slices.Contains(p.subjects, w.source) {
			continue
		}
		for i, d := range w.Derivations {
			if d.Verdict == "" || p.claimed.overlap(w.printed(i)) || p.leftBehind(w, i, d.Line) || p.reportAmended(w, i) {
				continue
			}
			if err := p.reportResult(ctx, w, i); err != nil {
				return err
			}
		}
		for i, r := range w.Unchecked {
			if at := w.quote(r.At); r.Failed || !p.claimed.overlap(at) {
				p.leave(r.Reason, at, w.remark("unchecked", i, at)).Failed = r.Failed
			}
		}
		for i, r := range w.Faults {
			at := w.quote(r.At)
			p.remark(card.Error, &at, "{}", w.remark("faults", i, at))
		}
	}
	if len(p.workings) > 0 && len(p.draft.Matters) == 0 {
		p.draft.Matters = []string{"Whatever was sized, ordered or decided from these figures may be off as well."}
	}
	return nil
}

// remark words an item of one of a reading's lists of remarks.
func (w *workings) remark(list string, i int, at evidence.Reference) phrase {
	reason := cite(w.Output("", list, i, "reason"))
	if at.Span.Start == at.Span.End {
		return say("{}: {}.", where(at), reason)
	}
	return say("{}: {}: {}.", where(at), cite(at), reason)
}

// leftBehind lists a program as unchecked if a change has reached it and it cannot follow.
func (p *plan) leftBehind(w *workings, program int, line sdk.Place) bool {
	why, blocked := w.blocked[program]
	if !blocked && w.outcome(program).Error != "" {
		why, blocked = obstacle{"undefined", say("has no value with the changed inputs")}, true
	}
	if at := w.quote(line); blocked {
		p.leave(why.kind, at, say("{}: {} {}.", where(at), cite(at), why.why))
	}
	return blocked
}

func (w *workings) row(i int, computed evidence.Reference, at phrase) finding.Row {
	d, reading, printed := w.Derivations[i], w.output(i), w.printed(i)
	name := cite(w.quote(d.Line))
	if of := w.Quantities[d.Of]; len(of.Names) > 0 {
		if name = cite(w.Output("", "quantities", d.Of, "names", 0)); of.Instance != "" {
			name = say("{} of {}", name, cite(w.Output("", "quantities", d.Of, "instance")))
		}
	}
	label := say("{}{} ({})", name, at, where(printed))
	if d.Assumed != "" {
		label = say("{}, assuming that {}", label, cite(w.output(i, "assumed")))
	}
	return finding.Row{Label: label, Computed: computed, Printed: &printed, Reading: &reading}
}

// alternatives returns the variants in which a program comes to something else, each value once.
func (w *workings) alternatives(program int) (found []variant) {
	seen := []float64{w.outcome(program).Computed}
	for _, v := range w.variants {
		o, reached := v.outcomes[program]
		if reached && o.Error == "" && !slices.ContainsFunc(seen, func(known float64) bool { return fact.Same(known, o.Computed) }) {
			found, seen = append(found, v), append(seen, o.Computed)
		}
	}
	return found
}

func (p *plan) reportResult(ctx context.Context, w *workings, i int) error {
	d, now := w.Derivations[i], w.outcome(i)
	if q := w.Bound[d.Of]; q != nil && q.Total && len(q.Holding) == 1 && q.Holding[0].Base != nil {
		return p.reportAdded(ctx, q, w.row(i, now.computed, nil))
	}
	row := w.row(i, now.computed, nil)
	rows, wrong := []finding.Row{row}, now.Verdict == sdk.VerdictError
	var alternatives []phrase
	for _, v := range slices.DeleteFunc(w.alternatives(i), func(v variant) bool { return v.value.unrounded }) {
		at, other := say(" at {}", cite(v.value.ref)), v.outcomes[i]
		rows, wrong = append(rows, w.row(i, other.computed, at)), wrong && other.Verdict == sdk.VerdictError
		alternatives = append(alternatives, say("{}{}", cite(other.computed), at))
	}
	p.draft.Rows = append(p.draft.Rows, rows...)
	at, line := *row.Printed, cite(w.quote(d.Line))
	printed, computed := cite(finding.PrintedBy(*row.Reading, row.Computed.Unit)), cite(row.Computed)
	p.reportOverruled(w.Bound[d.Of], at, line, computed, now)
	switch {
	case wrong && !fact.Same(now.Computed, d.Computed):
		p.remarkAt(card.Error, at, "{} rests on an input that has changed. It now comes to {}, not {}.", line, computed, printed)
	case wrong:
		if editable := p.reportSlip(w, i, row); editable {
			return p.propose(ctx, rows...)
		}
	case len(alternatives) > 0:
		p.remarkAt(card.Conflict, at, "{} comes to {} as written, but to {}.", line, computed, finding.List("and", alternatives...))
	case now.Note == sdk.NoteUnit && d.ComputedUnit != "":
		p.remarkAt(card.Note, at, "{} has the right number, but its unit should be {}.", line, cite(w.output(i, "computed_unit")))
	case now.Note == sdk.NoteUnit:
		p.remarkAt(card.Note, at, "{} has the right number, but not the unit that its inputs give.", line)
	case now.Verdict == sdk.VerdictNote:
		p.remarkAt(card.Note, at, "{} is a loose rounding of {}.", printed, computed)
	}
	return nil
}

// reportAdded words a total that chat has added to, or taken from, with no row to show for it.
func (p *plan) reportAdded(ctx context.Context, total *graph.Quantity, row finding.Row) error {
	v, err := p.valueOf(ctx, total, total.Holding[0])
	if v == nil {
		return err
	}
	printed := total.Heard[0].Cite()
	p.remarkAt(card.Error, *row.Printed, "{} reads {}, and has no row for the {} in {}. With that it comes to {}.",
		nameOf(total), cite(printed), cite(v.said.Cite()), where(v.said.Place()), cite(v.ref))
	if row.Computed, row.Reading, row.Printed = v.ref, nil, &printed; printed.To != evidence.Figure {
		row.Printed = nil
	}
	p.draft.Rows = append(p.draft.Rows, row)
	return nil
}

// reportOverruled words a result that chat has changed, though not the inputs that give it.
func (p *plan) reportOverruled(q *graph.Quantity, at evidence.Reference, line, computed phrase, now outcomeAt) {
	for i := 0; q != nil && !q.FromPolicy() && i < len(q.Holding); i++ {
		said := q.Holding[i].Support[0]
		unit := unitOf(sdk.Statement{Unit: now.computed.Unit})
		if q.Overrules(q.Holding[i]) && q.Holding[i].Base == nil && !said.Agrees(said.Unit.FromSI(unit.ToSI(now.Computed))) {
			p.remarkAt(card.Conflict, at, "{} is now given as {}, by {}, but {} comes to {}. One of its inputs may have changed.",
				nameOf(q), cite(said.Cite()), where(said.Place()), line, computed)
		}
	}
}

// reportSlip words a result that its own working does not give. It reports whether the result is all that needs mending.
func (p *plan) reportSlip(w *workings, i int, row finding.Row) (editable bool) {
	d, at := w.Derivations[i], *row.Printed
	line, printed, computed := cite(w.quote(d.Line)), cite(finding.PrintedBy(*row.Reading, row.Computed.Unit)), cite(row.Computed)
	switch why := d.Explanation; {
	case d.ComputedUnit != "":
		number := row.Computed
		number.Unit = ""
		p.remarkAt(card.Error, at, "{} comes to {} {}, not {}.{}", line, cite(number), cite(w.output(i, "computed_unit")), printed, w.consequences(i))
	default:
		p.remarkAt(card.Error, at, "{} comes to {}, not {}.{}{}", line, computed, printed, w.explanation(why), w.consequences(i))
		return why == nil || why.Kind != sdk.OtherValue
	}
	return false
}

func (w *workings) explanation(why *sdk.Explanation) phrase {
	switch {
	case why == nil:
	case why.Kind == sdk.PowerOfTen:
		return say(" It is off by a power of ten.")
	case why.At == nil:
	case why.Kind == sdk.LeftOut:
		return say(" It reproduces if {} is left out.", cite(w.quote(*why.At)))
	case why.Kind == sdk.OtherValue:
		return say(" It reproduces with {}, from {}.", cite(w.quote(*why.At)), where(w.quote(*why.At)))
	}
	return nil
}

// consequences lists the later results that change once a derivation's is corrected.
func (w *workings) consequences(i int) phrase {
	const most = 4
	var changes []phrase
	for j, follower := range w.Derivations[i].Follows {
		later := follower.Derivation
		if _, moved := w.now[later]; moved {
			continue // it has a remark of its own
		}
		if len(changes) == most {
			changes = append(changes, say("more after those"))
			break
		}
		corrected := w.output(i, "follows", j, "corrected")
		corrected.Unit = w.unitOfProgram(later)
		changes = append(changes, say("{} to {} ({})", cite(finding.PrintedBy(w.output(later), corrected.Unit)), cite(corrected), where(w.printed(later))))
	}
	if changes == nil {
		return nil
	}
	return say(" Correcting it changes {}.", finding.List("and", changes...))
}
