package rules

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/review"
	"github.com/threadrev/threadrev/sdk"
)

// reportSlip words a result that its own working does not give, as that is written.
// Settled says that none of its inputs has changed or is in dispute.
func (p *plan) reportSlip(ctx context.Context, w *workings, i int, settled bool) error {
	d, at, computed := w.Derivations[i], w.printed(i), w.asWritten(i)
	printed, result := cite(finding.PrintedBy(w.output(i), computed.Unit)), cite(computed)
	if d.ComputedUnit != "" {
		computed.Unit = ""
		result = say("{} {}", cite(computed), cite(w.output(i, "computed_unit")))
	}
	name := or(w.name(d.Of), cite(w.quote(d.Line)))
	gist := say("{} {} {}", name, result, printed)
	if !settled {
		result = say("{} as written", result)
	}
	why := w.explanation(i)
	r := p.remarkAt(card.Error, at, "{} comes to {}, not {}.{}{}", w.subject(i), result, printed, why, w.consequences(i))
	r.Brief = say("{} comes to {}, not {} ({}).{}", name, result, printed, where(at), why)
	r.Topic, r.Kind, r.Gist = card.Slip, w.causeOfSlip(i), gist
	if !settled || !p.CanPropose() || !w.onlyResultIsWrong(i) {
		return nil
	}
	correction, ok := w.correction(i)
	if correction.Kinds = []string{r.Kind}; !ok {
		return nil
	}
	return p.offer(p.Propose(ctx, correction))
}

// causeOfSlip is the same for results that one mistake has spoiled.
func (w *workings) causeOfSlip(i int) string {
	d, at := w.Derivations[i], w.printed(i)
	switch why := d.Explanation; {
	case why != nil && why.Kind == sdk.OtherValue && why.At != nil:
		return "other value " + kindAt(w.quote(*why.At))
	case why != nil && why.Kind == sdk.OutOfDate:
		return "out of date " + at.Source
	case why != nil && why.Kind == sdk.PowerOfTen:
		return fmt.Sprint(w.within(at), w.column(i), why.Factor)
	}
	return kindAt(at)
}

// column returns the index of the cell that has a derivation's result, or -1.
func (w *workings) column(i int) int {
	at := w.printed(i).Span
	return slices.IndexFunc(w.source.Text.Blocks[at.Block].Cells, func(c document.Cell) bool { return c.End > at.Start })
}

// slipFactor is how far off a miscalculated result is likely to be. Further than that, the working has more likely lost a term.
const slipFactor = 2

// onlyResultIsWrong reports whether nothing suggests that the slip is in the working.
func (w *workings) onlyResultIsWrong(i int) bool {
	d := w.Derivations[i]
	switch why := d.Explanation; {
	case d.ComputedUnit != "":
		return false
	case why == nil:
		return d.Printed*d.Computed > 0 && fact.Within(slipFactor, math.Abs(d.Printed), math.Abs(d.Computed))
	case why.Kind == sdk.PowerOfTen:
		// An operand that nothing else states may be what has lost a zero.
		return len(d.Operands) > 0 && !slices.ContainsFunc(d.Operands, func(o sdk.Binding) bool { return o.By == sdk.ByPlace })
	}
	return false
}

// correction mends a slip with all that follows from it. If some of that has moved, or another slip has spoiled it too, it leaves all of it.
func (w *workings) correction(i int) (c review.Correction, ok bool) {
	spoiled := map[int]bool{}
	for j, other := range w.Derivations {
		if j != i && other.Verdict == sdk.VerdictError {
			spoiled[j] = true
			for _, follower := range other.Follows {
				spoiled[follower.Derivation] = true
			}
		}
	}
	values, whole := []newValue{w.newResult(i, outcomeAt{w.Derivations[i].Outcome, w.asWritten(i)})}, true
	for j, follower := range w.Derivations[i].Follows {
		_, moved := w.now[follower.Derivation]
		whole, c.Left = whole && !moved && !spoiled[follower.Derivation], append(c.Left, w.printed(follower.Derivation))
		values = append(values, w.newResult(follower.Derivation, outcomeAt{computed: w.follower(i, j)}))
	}
	if whole {
		c.Left = nil
		c.Revisions, ok = w.revise(values...)
	} else {
		c.Revisions, ok = w.reviseResults(values[0])
	}
	return c, ok
}

// follower refers to what a later result becomes, once a derivation's is corrected.
func (w *workings) follower(i, j int) evidence.Reference {
	corrected := w.output(i, "follows", j, "corrected")
	corrected.Unit = w.unitOfProgram(w.Derivations[i].Follows[j].Derivation)
	return corrected
}

func (w *workings) explanation(i int) phrase {
	switch why := w.Derivations[i].Explanation; {
	case why == nil:
	case why.Kind == sdk.PowerOfTen && why.Factor > 0:
		return say(" It is off by a factor of {}.", cite(w.output(i, "explanation", "factor")))
	case why.Kind == sdk.OutOfDate:
		return say(" The stored result is out of date: recalculate the workbook.")
	case why.At == nil:
	case why.Kind == sdk.LeftOut:
		return say(" It reproduces if {} is left out.", cite(w.quote(*why.At)))
	case why.Kind == sdk.OtherOperator:
		return say(" It reproduces with the opposite operation before {}.", cite(w.quote(*why.At)))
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
			continue // it has a row of its own
		}
		if len(changes) == most {
			changes = append(changes, say("more after those"))
			break
		}
		corrected := w.follower(i, j)
		changes = append(changes, say("{} to {} ({})", cite(finding.PrintedBy(w.output(later), corrected.Unit)), cite(corrected), where(w.printed(later))))
	}
	if changes == nil {
		return nil
	}
	return say(" Correcting it changes {}.", finding.List("and", changes...))
}
