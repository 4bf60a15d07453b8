package main

import (
	"errors"
	"math"
	"slices"
	"strconv"

	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/plugins/formula/internal/notation"
	"github.com/threadrev/threadrev/plugins/formula/internal/program"
	"github.com/threadrev/threadrev/plugins/formula/internal/wire"
	"github.com/threadrev/threadrev/sdk"
	"github.com/threadrev/threadrev/sdk/units"
)

// derive evaluates the host's own formulas, so that their results come from a run too.
func derive(derivations []wire.Derivation, maxDepth int) ([]wire.Derived, error) {
	var derived []wire.Derived
	for i, d := range derivations {
		value, err := evaluate(d, maxDepth)
		if err != nil {
			return nil, sdk.Invalid("derive["+strconv.Itoa(i)+"]", err.Error())
		}
		derived = append(derived, wire.Derived{Label: d.Label, Value: value, Unit: d.Unit})
	}
	return derived, nil
}

func evaluate(d wire.Derivation, maxDepth int) (float64, error) {
	e, err := parseFormula(d, maxDepth)
	if err != nil {
		return 0, err
	}
	unit, err := units.Parse(d.Unit)
	if err != nil {
		return 0, err
	}
	// Sums are literal here: 1 + 5 % is 1.05, and 40 % − 5 % is 35 %.
	out := e.Eval(expr.PercentPoints)
	value := out.Value / unit.Scale
	switch {
	case out.Clash:
		return 0, errors.New("adds quantities of different kinds")
	case out.Dimension != unit.Dimension && !unit.Dimension.IsLevel():
		return 0, errors.New("does not come to a value in " + strconv.Quote(d.Unit))
	case math.IsNaN(value) || math.IsInf(value, 0):
		return 0, errors.New("has no finite value")
	}
	return program.Tidy(value), nil
}

func parseFormula(d wire.Derivation, maxDepth int) (*expr.Expr, error) {
	lexer := notation.Lexer{MaxDepth: maxDepth}
	parser := expr.Parser{MaxDepth: maxDepth, PreferSymbols: true, Split: func(word string) []string {
		if find(d.Values, word) < 0 {
			return nil
		}
		return []string{word}
	}}
	tokens, shallow := lexer.Lex(d.Formula, 0)
	e, used := parser.Parse(tokens)
	switch {
	case !shallow || parser.TooDeep:
		return nil, errors.New(wire.TooDeep(maxDepth))
	case e == nil || used < len(tokens):
		return nil, errors.New(strconv.Quote(d.Formula) + " is not a formula")
	}
	for i := range e.Operands {
		if err := bind(&e.Operands[i], d.Values); err != nil {
			return nil, err
		}
	}
	return e, nil
}

func bind(o *expr.Operand, values []wire.Value) (err error) {
	if o.Name == "" {
		return nil
	}
	i := find(values, o.Name)
	if i < 0 {
		return errors.New("has no value for " + strconv.Quote(o.Name))
	}
	o.Value = values[i].Value
	o.Unit, err = units.Parse(values[i].Unit)
	return err
}

func find(values []wire.Value, symbol string) int {
	return slices.IndexFunc(values, func(v wire.Value) bool { return notation.Normal(v.Name) == symbol })
}
