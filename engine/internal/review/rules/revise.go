package rules

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/graph"
	"github.com/threadrev/threadrev/sdk"
	"github.com/threadrev/threadrev/sdk/units"
)

// A newValue is what one of a reading's quantities has become, in that quantity's unit.
type newValue struct {
	quantity int
	// result is what its derivation comes to, and empty for an input.
	result evidence.Reference
	// operand is what later workings take, which for a count is whole.
	operand evidence.Reference
	// before holds the values that its figures may have been printed from.
	before []float64
	// digits is how many it is to be written with.
	digits int
}

func (w *workings) newResult(derivation int, now outcomeAt) newValue {
	d := w.Derivations[derivation]
	v := newValue{quantity: d.Of, result: now.computed, operand: now.passedOn(), before: append(w.stated(d.Of), d.Computed), digits: w.digits()}
	if now.Whole != nil && d.Printed == math.Round(d.Printed) {
		v.result = v.operand
	}
	return v
}

// digits is how many a result must be written with, so that no rounding hides the margin to a limit.
func (w *workings) digits() int {
	if w.resultDigits > 0 {
		return w.resultDigits
	}
	w.resultDigits = finding.ResultDigits
	for _, now := range w.now {
		if now.Compared != nil && now.Computed != 0 {
			needed := int(math.Log10(1+math.Abs(now.Compared.Value/now.Computed))) + 2
			w.resultDigits = max(w.resultDigits, min(needed, finding.InputDigits))
		}
	}
	return w.resultDigits
}

// digitsOf is how many an input is written with: all of them, unless it is another source's result.
func (w *workings) digitsOf(q *graph.Quantity) int {
	if q != nil && q.Feeder != "" {
		return w.digits()
	}
	return finding.InputDigits
}

func (w *workings) stated(quantity int) (values []float64) {
	unit := unitNamed(w.unit(quantity))
	for _, s := range w.Quantities[quantity].Statements {
		values = append(values, unit.FromSI(unitOf(s).ToSI(s.Value)))
	}
	return values
}

// moves returns the inputs that have changed, and the results that have moved with them.
func (w *workings) moves() (values []newValue) {
	for _, quantity := range slices.Sorted(maps.Keys(w.scenarios[0])) {
		values = append(values, newValue{quantity: quantity, operand: w.scenarios[0][quantity], before: w.stated(quantity), digits: w.digitsOf(w.Bound[quantity])})
	}
	for i, d := range w.Derivations {
		_, overruled := w.scenarios[0][d.Of]
		if _, blocked := w.blocked[i]; !blocked && !overruled && w.outcome(i).Error == "" && !fact.Same(w.outcome(i).Computed, d.Computed) {
			values = append(values, w.newResult(i, w.outcome(i)))
		}
	}
	return values
}

func byQuantity(values []newValue) map[int]newValue {
	index := make(map[int]newValue, len(values))
	for _, v := range values {
		index[v.quantity] = v
	}
	return index
}

// reviseResults puts new values wherever the source prints them as results. It reports false if some figure is not plainly the old value.
func (w *workings) reviseResults(values ...newValue) (revisions []finding.Revision, ok bool) {
	for _, v := range values {
		for i := 0; v.result.To != "" && i < len(w.Quantities[v.quantity].Statements); i++ {
			revision, fits := w.put(v, v.result, w.Quantities[v.quantity].Statements[i].At)
			if revisions = append(revisions, revision); !fits {
				return nil, false
			}
		}
	}
	return revisions, true
}

// revise is reviseResults, and puts the values in wherever they are operands too.
func (w *workings) revise(values ...newValue) (revisions []finding.Revision, ok bool) {
	if revisions, ok = w.reviseResults(values...); !ok {
		return nil, false
	}
	index := byQuantity(values)
	for i := range w.Derivations {
		operands, fits := w.reviseOperands(i, index)
		if !fits {
			return nil, false
		}
		if _, blocked := w.blocked[i]; !blocked {
			revisions = append(revisions, operands...)
		}
	}
	return revisions, true
}

// reviseOperands returns what changes in one derivation, besides its result.
func (w *workings) reviseOperands(i int, values map[int]newValue) (revisions []finding.Revision, ok bool) {
	d, last := w.Derivations[i], -1
	for _, operand := range d.Operands {
		v, changed := values[operand.Quantity]
		if changed && document.Span(d.Line).Overlaps(document.Span(operand.At)) {
			last = max(last, operand.At.End)
		}
		if changed && w.isFigure(operand) {
			revision, fits := w.put(v, v.operand, operand.At)
			if revisions = append(revisions, revision); !fits {
				return nil, false
			}
		}
	}
	if step, found := w.staleSteps(i, last); found {
		revisions = append(revisions, finding.Revision{At: step})
	}
	return revisions, true
}

func (w *workings) isFigure(operand sdk.Binding) bool {
	_, found := w.source.FigureAt(document.Span(operand.At))
	return found
}

const equalSigns = "=≈"

// staleSteps returns the partial results that stand after an offset and before a derivation's own, as "= 20 + 20" does.
// No run gives those, so they can only be taken out.
func (w *workings) staleSteps(i, offset int) (evidence.Reference, bool) {
	d := w.Derivations[i]
	if offset < 0 || d.Verdict == "" || w.isCell(i) {
		return evidence.Reference{}, false
	}
	result := w.printed(i).Span
	if result.Block != d.Line.Block || result.Start < offset {
		return evidence.Reference{}, false
	}
	between := w.source.Text.Blocks[result.Block].Text[offset:result.Start]
	first, last := strings.IndexAny(between, equalSigns), strings.LastIndexAny(between, equalSigns)
	if first == last || !strings.ContainsAny(between[first:last], "0123456789") {
		return evidence.Reference{}, false
	}
	return w.quote(sdk.Place{Block: result.Block, Start: offset + first, End: offset + last}), true
}

// put returns the revision of a figure that prints a quantity's old value, in any unit and to any digits.
func (w *workings) put(v newValue, value evidence.Reference, at sdk.Place) (finding.Revision, bool) {
	revision := finding.Revision{At: w.quote(at), Value: &value, Digits: v.digits}
	figure, found := w.source.FigureAt(document.Span(at))
	unit := unitNamed(w.unit(v.quantity))
	prints := func(number float64) bool {
		return fact.Same(number, figure.Value) || units.Result{Value: figure.Value, Step: figure.Step}.Agreement(number, units.Spread{}) != units.Differs
	}
	inOwnUnit := func(old float64) float64 { return old }
	hasUnit := !figure.Bare() && figure.Unit.Dimension == unit.Dimension
	if hasUnit {
		value, inOwnUnit = in(value, figure.Unit.Symbol), func(old float64) float64 { return figure.Unit.FromSI(unit.ToSI(old)) }
	}
	// A scale is a guess, and so is tried only once no old value fits without one.
	scales := []func(old float64) float64{func(float64) float64 { return 1 }}
	if !hasUnit {
		scales = append(scales,
			func(float64) float64 { return unit.Scale },
			func(old float64) float64 { return math.Pow(10, math.Round(math.Log10(math.Abs(figure.Value/old)))) },
		)
	}
	for _, scale := range scales {
		for _, old := range v.before {
			if old, revision.Scale = inOwnUnit(old), scale(old); old < 0 && figure.Value > 0 {
				revision.Scale *= -1
			}
			if prints(old * revision.Scale) {
				return revision, found
			}
		}
	}
	return finding.Revision{}, false
}

// working shows a derivation with the values that hold put in.
func (w *workings) working(i int) *finding.Working {
	if w.moved == nil {
		w.moved = byQuantity(w.moves())
	}
	d, working := w.Derivations[i], &finding.Working{}
	line, own := w.quote(d.Line), w.moved[d.Of]
	revisions, ok := w.reviseOperands(i, w.moved)
	result, fits := w.put(own, own.result, sdk.Place(w.printed(i).Span))
	rewritable := ok && fits && own.result.To != ""
	if rewritable && !w.isCell(i) && line.Span.Overlaps(result.At.Span) {
		working.Line = &line
		working.Put = slices.DeleteFunc(append(revisions, result), func(r finding.Revision) bool { return !line.Span.Overlaps(r.At.Span) })
	}
	shown := map[int]bool{}
	for _, operand := range d.Operands {
		if working.Line != nil && w.isFigure(operand) && line.Span.Overlaps(document.Span(operand.At)) {
			shown[operand.Quantity] = true
		}
	}
	var given []phrase
	for _, operand := range d.Operands {
		v, changed := w.moved[operand.Quantity]
		if !changed || shown[v.quantity] {
			continue
		}
		value := cite(v.operand)
		if name := w.symbol(v.quantity); name != nil {
			value = say("{} = {}", name, value)
		}
		shown[v.quantity], given = true, append(given, value)
	}
	working.With = finding.List("and", given...)
	return working
}
