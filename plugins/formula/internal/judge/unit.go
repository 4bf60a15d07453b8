package judge

import (
	"math"
	"slices"

	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/sdk/units"
)

// unitFor names the unit in which the outcome of e is number.
func unitFor(e *expr.Expr, out expr.Outcome, number float64) string {
	scale := out.Value / number
	usual := out.Dimension.Symbol()
	if usual == "J" && slices.ContainsFunc(e.Operands, func(o expr.Operand) bool { return o.Unit.Dimension.Symbol() == "N" }) {
		usual = "N·m"
	}
	for _, stem := range [...]string{usual, "Wh", "Ah", "h", "min", "g", "L", "B", "B/s", "bit/s", "m/s", "m/s²", "m²", "m³"} {
		for _, prefix := range [...]string{"", "k", "m", "M", "µ", "G", "n"} {
			u, err := units.Parse(prefix + stem)
			if err == nil && u.Symbol != "" && u.Dimension == out.Dimension && math.Abs(u.Scale/scale-1) < 1e-6 {
				return u.Symbol
			}
		}
	}
	if e.Root.Kind != expr.Product || out.Dimension.IsZero() {
		return out.Dimension.Symbol()
	}
	above, below := "", ""
	for i := range e.Operands {
		switch o := &e.Operands[i]; {
		case o.Unit.Dimension.IsZero():
		case o.Divides:
			below += "/" + o.Unit.Symbol
		case above == "":
			above = o.Unit.Symbol
		default:
			above += "·" + o.Unit.Symbol
		}
	}
	if u, err := units.Parse(above + below); err == nil && u.Dimension == out.Dimension {
		return u.Symbol
	}
	return out.Dimension.Symbol()
}
