package audit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/sheet/internal/calc"
	"github.com/threadrev/threadrev/sdk"
)

// derive adds the model's quantities and derivations to a reading.
func (a *Audit) derive(m *model, r *sdk.Reading) {
	for _, c := range m.cells {
		l, stored := a.labels.Of(c), c.Stored()
		statement := sdk.Statement{At: placeOf(c), Value: asShown(c, stored.Number), Unit: a.unitOf(c)}
		if stored.Kind != calc.Number {
			statement.Value, statement.Unprinted = asShown(c, c.Value.Number), true
		}
		q := sdk.Quantity{Statements: []sdk.Statement{statement}}
		if !a.onlyRepeats(m, c) {
			q.Names, q.Aliases, q.Instance = l.Names, a.aliases(c), cmp.Or(l.Instance, l.Section)
		}
		r.Quantities = append(r.Quantities, q)
	}
	for _, i := range m.inOrder() {
		c := m.cells[i]
		p := program{kind: result, cell: c, bindings: m.bindings(m.operands[i])}
		d := sdk.Derivation{Outcome: judge(c, c.Value), Of: i, Operands: m.operandsOf(m.operands[i]), Program: p.String(), Line: placeOf(c), Repeats: a.onlyRepeats(m, c)}
		if d.Verdict != "" {
			d.Printed = r.Quantities[i].Statements[0].Value
			d.Step = stepOf(c, d.Printed, d.Computed)
		}
		if d.Verdict == sdk.VerdictError {
			d.Explanation = &sdk.Explanation{Kind: sdk.OutOfDate}
		}
		r.Derivations = append(r.Derivations, d)
	}
}

// onlyRepeats reports whether a cell rightly repeats a listed one, which then has its names.
func (a *Audit) onlyRepeats(m *model, c *calc.Cell) bool {
	_, listed := m.index[a.origin(c)]
	return listed && a.origin(c) != c && c.Verdict != calc.Differs
}

// judge compares a formula's present value with its stored result.
func judge(c *calc.Cell, now calc.Value) sdk.Outcome {
	if now.Kind != calc.Number {
		return failure(now)
	}
	o := sdk.Outcome{Computed: asShown(c, now.Number)}
	switch stored := c.Stored(); {
	case stored.Kind != calc.Number:
	case calc.Agree(now, stored):
		o.Verdict = sdk.VerdictOK
	default:
		o.Verdict = sdk.VerdictError
	}
	return o
}

// failure says why a value is no number.
func failure(v calc.Value) sdk.Outcome {
	switch v.Kind {
	case calc.Unknown:
		return sdk.Outcome{Error: "that passes through a formula which Rev does not calculate"}
	case calc.Error:
		return sdk.Outcome{Error: "it now gives " + v.Text}
	}
	return sdk.Outcome{Error: "it no longer gives a number"}
}

// aliases returns the other names that a cell has where formulas repeat it, as a summary does.
func (a *Audit) aliases(c *calc.Cell) (names []string) {
	const most, furthest = 4, 200
	own, seen := a.labels.Of(c), 0
	for dependent := range a.book.Dependents(c) {
		if seen++; seen > furthest || len(names) == most {
			break
		}
		if !isShown(dependent) || a.repeated(dependent) != c {
			continue
		}
		l := a.labels.Of(dependent)
		if len(l.Names) == 0 {
			continue
		}
		if name := strings.TrimSpace(l.Instance + " " + l.Names[0]); !slices.Contains(own.Names, name) && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

func (m *model) operandsOf(quantities []int) []sdk.Binding {
	operands := make([]sdk.Binding, len(quantities))
	for i, q := range quantities {
		operands[i] = sdk.Binding{At: placeOf(m.cells[q]), Quantity: q, By: sdk.ByPlace}
	}
	return operands
}

func (m *model) bindings(quantities []int) []binding {
	bindings := make([]binding, len(quantities))
	for i, q := range quantities {
		bindings[i] = binding{q, m.cells[q]}
	}
	return bindings
}
