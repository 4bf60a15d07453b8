package rules

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/graph"
	"github.com/threadrev/threadrev/sdk"
)

// reportWorkings words what the calculator found, on the inputs that now hold.
func (p *plan) reportWorkings(ctx context.Context) error {
	reviewed := slices.DeleteFunc(slices.Clone(p.workings), func(w *workings) bool { return !slices.Contains(p.subjects, w.source) })
	for _, w := range reviewed {
		p.claimMended(w)
	}
	for _, w := range reviewed {
		for i, d := range w.Derivations {
			if !w.isShown(i) || p.claimed.overlap(w.printed(i)) || p.leftBehind(w, i, d.Line) || p.reportAmended(w, i) {
				continue
			}
			if err := p.reportResult(ctx, w, i); err != nil {
				return err
			}
		}
		p.reviseWorkings(w)
		p.reportRemarks(w)
		p.countFormulas(w)
	}
	if len(p.workings) > 0 && len(p.draft.Matters) == 0 {
		p.draft.Matters = []string{card.Consequence}
	}
	return nil
}

// isShown reports whether a derivation gives something new, at a place in its source. In a workbook that place may be empty.
func (w *workings) isShown(i int) bool {
	d := w.Derivations[i]
	return !d.Repeats && (d.Verdict != "" || len(w.Quantities[d.Of].Statements) > 0 && w.Quantities[d.Of].Statements[0].Unprinted)
}

// leftBehind lists a program as unchecked if a change has reached it and it cannot follow.
func (p *plan) leftBehind(w *workings, program int, line sdk.Place) bool {
	why, blocked := w.blocked[program]
	if !blocked && w.outcome(program).Error != "" {
		why, blocked = obstacle{"undefined", say("has no value with the changed inputs")}, true
		if now, reached := w.now[program]; reached && w.OfWorkbook {
			reason := finding.Sibling(now.computed, "error")
			why = obstacle{now.Error, say("cannot follow the change: {}", cite(reason))}
		}
	}
	if at := w.quote(line); blocked && line.Start == line.End {
		p.leave(why.kind, at, say("{} {}.", where(at), why.why))
	} else if blocked {
		p.leave(why.kind, at, say("{}: {} {}.", where(at), cite(at), why.why))
	}
	return blocked
}

// within names the table that a place is in, or else the place alone.
func (w *workings) within(at evidence.Reference) string {
	if table := w.source.Text.Blocks[at.Span.Block].Table; table > 0 {
		return fmt.Sprint(at.Source, " table ", table)
	}
	return kindAt(at)
}

func (w *workings) isCell(i int) bool {
	return w.OfWorkbook || w.source.Text.Blocks[w.printed(i).Span.Block].Table > 0
}

// symbol is what a quantity's source first calls it, or nil.
func (w *workings) symbol(quantity int) phrase {
	q := w.Quantities[quantity]
	if len(q.Names) == 0 {
		return nil
	}
	name := cite(w.Output("", "quantities", quantity, "names", 0))
	if q.Instance == "" || strings.EqualFold(q.Instance, q.Names[0]) {
		return name
	}
	return say("{} of {}", name, cite(w.Output("", "quantities", quantity, "instance")))
}

// name prefers a source's words for a quantity to its symbol. It is nil if there is neither.
func (w *workings) name(quantity int) phrase {
	if q := w.Bound[quantity]; q != nil && q.Called != nil && w.Quantities[quantity].Instance == "" {
		return called(q)
	}
	return w.symbol(quantity)
}

// or returns the first phrase that is not empty.
func or(phrases ...phrase) phrase {
	return phrases[max(0, slices.IndexFunc(phrases, func(p phrase) bool { return len(p) > 0 }))]
}

// subject is what a sentence about a derivation starts with. A table's row has several results, so it is not quoted.
func (w *workings) subject(i int) phrase {
	d := w.Derivations[i]
	if w.isCell(i) {
		return or(w.symbol(d.Of), cite(w.quote(d.Line)))
	}
	return cite(w.quote(d.Line))
}

func (w *workings) row(i int, computed evidence.Reference, at phrase) finding.Row {
	d, reading, printed := w.Derivations[i], w.output(i), w.printed(i)
	label := say("{}{} ({})", or(w.symbol(d.Of), cite(w.quote(d.Line))), at, where(printed))
	if d.Assumed != "" {
		label = say("{}, assuming that {}", label, cite(w.output(i, "assumed")))
	}
	row := finding.Row{Label: label, Computed: computed}
	if d.Verdict != "" {
		row.Printed, row.Reading = &printed, &reading
	}
	if name := w.name(d.Of); name != nil {
		row.Name = say("{}{}", name, at)
	}
	return row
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
		return p.reportAdded(ctx, w, i, q)
	}
	row := w.row(i, now.computed, nil)
	moved, wrong := !fact.Same(now.Computed, d.Computed), now.Verdict == sdk.VerdictError
	var others []finding.Row
	var alternatives []phrase
	var disputed string
	for _, v := range slices.DeleteFunc(w.alternatives(i), func(v variant) bool { return v.value.unrounded }) {
		at, other := say(" at {}", cite(v.value.ref)), v.outcomes[i]
		others, wrong = append(others, w.row(i, other.computed, at)), wrong && other.Verdict == sdk.VerdictError
		alternatives, disputed = append(alternatives, say("{}{}", cite(other.computed), at)), cmp.Or(disputed, v.value.said.Of.ID)
	}
	if moved {
		row.Behind, row.Working = wrong && d.Verdict != sdk.VerdictError, w.working(i)
	}
	p.draft.Rows = append(append(p.draft.Rows, row), others...)
	at, line := w.printed(i), w.subject(i)
	printed, computed := cite(finding.PrintedBy(w.output(i), row.Computed.Unit)), cite(row.Computed)
	p.reportOverruled(w.Bound[d.Of], at, line, computed, now)
	if moved && wrong {
		p.lagOf(w.source).add(at, say("{} now comes to {}, not {}.", line, computed, printed))
	}
	switch {
	case wrong && d.Verdict == sdk.VerdictError:
		return p.reportSlip(ctx, w, i, !moved && others == nil)
	case wrong && !moved:
		return p.reportSlip(ctx, w, i, false)
	case wrong:
	case len(alternatives) > 0:
		p.remarkAt(card.Conflict, at, "{} comes to {} as written, but to {}.", line, computed, finding.List("and", alternatives...)).Kind = disputed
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
func (p *plan) reportAdded(ctx context.Context, w *workings, i int, total *graph.Quantity) error {
	v, err := p.valueOf(ctx, total, total.Holding[0])
	if v == nil {
		return err
	}
	printed, added := total.Heard[0].Cite(), say("the {} in {}", cite(v.said.Cite()), where(v.said.Place()))
	row := w.row(i, v.ref, nil)
	p.lagOf(w.source).add(w.printed(i), say("{} reads {}, and has no row for {}. With that it comes to {}.", nameOf(total), cite(printed), added, cite(v.ref)))
	row.Reading, row.Printed, row.Working = nil, nil, &finding.Working{With: say("{}, which has no row", added)}
	if printed.To == evidence.Figure {
		row.Printed, row.Behind = &printed, true
	}
	p.draft.Rows = append(p.draft.Rows, row)
	return nil
}

// reportOverruled words a result that chat has changed, though not the inputs that give it.
func (p *plan) reportOverruled(q *graph.Quantity, at evidence.Reference, line, computed phrase, now outcomeAt) {
	for i := 0; q != nil && !q.FromPolicy() && i < len(q.Holding); i++ {
		said := q.Holding[i].Support[0]
		unit := unitNamed(now.computed.Unit)
		if q.Overrules(q.Holding[i]) && q.Holding[i].Base == nil && !said.Agrees(said.Unit.FromSI(unit.ToSI(now.Computed))) {
			p.remarkAt(card.Conflict, at, "{} is now given as {}, by {}, but {} comes to {}. One of its inputs may have changed.",
				nameOf(q), cite(said.Cite()), where(said.Place()), line, computed)
		}
	}
}
