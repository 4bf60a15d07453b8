package rules

import (
	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/sdk"
	"github.com/threadrev/threadrev/sdk/units"
)

func (w *workings) programs() int { return len(w.Derivations) + len(w.Limits) }

// limit returns the limit that a program is, or nil if it is a derivation.
func (w *workings) limit(program int) *sdk.Limit {
	if program < len(w.Derivations) {
		return nil
	}
	return &w.Limits[program-len(w.Derivations)]
}

func (w *workings) operands(program int) []sdk.Binding {
	if l := w.limit(program); l != nil {
		return []sdk.Binding{{Quantity: l.Of}, {Quantity: l.Bound}}
	}
	return w.Derivations[program].Operands
}

// output refers to a program as it was read, or to a field of it.
func (w *workings) output(program int, field ...any) evidence.Reference {
	if w.limit(program) != nil {
		return w.Output("", append([]any{"limits", program - len(w.Derivations)}, field...)...)
	}
	return w.Output("", append([]any{"derivations", program}, field...)...)
}

// outcome returns what a program comes to on the values that hold.
func (w *workings) outcome(program int) outcomeAt {
	if now, moved := w.now[program]; moved {
		return now
	}
	if l := w.limit(program); l != nil {
		return outcomeAt{l.Outcome, w.asWritten(program)}
	}
	return outcomeAt{w.Derivations[program].Outcome, w.asWritten(program)}
}

// asWritten refers to what a program comes to on its source's own values.
func (w *workings) asWritten(program int) evidence.Reference {
	computed := w.output(program, "computed")
	computed.Unit = w.unitOfProgram(program)
	return computed
}

// unit returns the one that a quantity's values are in.
func (w *workings) unit(quantity int) string {
	if statements := w.Quantities[quantity].Statements; len(statements) > 0 {
		return statements[0].Unit
	}
	return w.Quantities[quantity].Unit
}

// isOpen reports whether a quantity is only named by a limit.
func (w *workings) isOpen(quantity int) bool {
	return len(w.Quantities[quantity].Statements) == 0 && !w.derives[quantity]
}

func (w *workings) unitOfProgram(program int) string {
	if l := w.limit(program); l != nil {
		return l.Unit
	}
	return w.unit(w.Derivations[program].Of)
}

func unitNamed(symbol string) (unit units.Unit) {
	_ = unit.UnmarshalText([]byte(symbol)) // it accepts any symbol
	return unit
}

func unitOf(s sdk.Statement) units.Unit { return unitNamed(s.Unit) }

func (w *workings) quote(at sdk.Place) evidence.Reference {
	return w.source.Cite(evidence.Quote, document.Span(at))
}

// printed returns the place of a derivation's result, which must be printed.
func (w *workings) printed(derivation int) evidence.Reference {
	return w.quote(w.Quantities[w.Derivations[derivation].Of].Statements[0].At)
}

// workingAt returns the derivation whose result is printed at a place, or nil.
func (p *plan) workingAt(at evidence.Reference) *sdk.Derivation {
	for _, working := range p.derived[lineOf(at)] {
		if working.at.Overlaps(at.Span) {
			return working.Derivation
		}
	}
	return nil
}
