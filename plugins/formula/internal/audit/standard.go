package audit

import (
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/plugins/formula/internal/judge"
	"github.com/threadrev/threadrev/sdk/units"
)

// A standard is a constant of nature that a formula may use without a value.
type standard struct {
	value, step float64 // the step covers the usual roundings
	unit, words string
}

// standards are by their symbols, as the lexer normalises them. The values are CODATA's, but for the usual one of g.
var standards = map[string]standard{
	"g":  {9.81, 0.01, "m/s²", "g is 9.81 m/s²"},
	"c":  {299792458, 2.1e5, "m/s", "c is the speed of light"},
	"h":  {6.62607015e-34, 4e-37, "J·s", "h is Planck's constant"},
	"k":  {1.380649e-23, 7e-27, "J/K", "k is Boltzmann's constant"},
	"kB": {1.380649e-23, 7e-27, "J/K", "k_B is Boltzmann's constant"},
	"q":  {1.602176634e-19, 2.2e-22, "A·s", "q is the elementary charge"},
	"R":  {8.314462618, 0.005, "J/mol/K", "R is the gas constant"},
	"σ":  {5.670374419e-8, 4e-12, "W/m²/K⁴", "σ is the Stefan–Boltzmann constant"},
	"ε0": {8.8541878e-12, 4.2e-15, "F/m", "ε₀ is the permittivity of a vacuum"},
	"µ0": {1.256637e-6, 3.4e-9, "H/m", "µ₀ is the permeability of a vacuum"},
}

// fillStandard gives a symbol its standard value, if it has one and the document gives it no other.
func (p *page) fillStandard(o *expr.Operand) bool {
	k, known := standards[o.Name]
	unit, err := units.Parse(k.unit)
	if !known || err != nil || p.declared[fold(o.Name)] > 0 {
		return false
	}
	o.Value, o.Unit, o.Constant, o.Spread = k.value, unit, true, expr.Spread{Carried: k.step}
	return true
}

func isStandard(o expr.Operand) bool { return o.Constant && o.Name != "" }

// assumedConstants says which standards a working has been given.
func assumedConstants(e *expr.Expr) string {
	var words []string
	for _, o := range e.Operands {
		if isStandard(o) && !slices.Contains(words, standards[o.Name].words) {
			words = append(words, standards[o.Name].words)
		}
	}
	return strings.Join(words, ", and ")
}

// confirmsConstants reports whether the units or the digits of a result show that any standard in its working was meant.
func (a *attempt) confirmsConstants() bool {
	e := a.claim.Expr
	if !slices.ContainsFunc(e.Operands, isStandard) {
		return true
	}
	byDigits := a.grade() == judge.Agrees && a.finding.Assumed == "" && a.claim.Printed.Digits() > 2
	return len(e.Operands) > 1 && (a.finding.Typed || byDigits)
}

// isFactorLetter reports whether a standard is commonly run together with other symbols, as in mgh and kT.
func isFactorLetter(symbol string) bool { return symbol == "g" || symbol == "k" || symbol == "h" }
