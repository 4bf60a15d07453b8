package program

import (
	"math"
	"slices"

	"github.com/threadrev/threadrev/sdk"
)

// NewLimit returns the program that holds a value to a bound by a relation: <, <=, > or >=.
func NewLimit(value Code, relation string, bound Code) *Program {
	p := &Program{Kind: Limit, Side: 1, Code: slices.Concat(bound, value, Code{{Op: Margin}})}
	if relation[0] == '>' {
		p.Side, p.Code = -1, slices.Concat(value, bound, Code{{Op: Margin}})
	}
	if len(relation) == 1 {
		p.Kind = StrictLimit
	}
	return p
}

// compare returns the outcome of a limit whose margin is finite.
func (p *Program) compare(c Case, margin float64) sdk.Outcome {
	if p.Side == 0 {
		return p.verdictOn(margin).Outcome(margin)
	}
	value, bound := p.sides(c.values)
	if p.Printed.Step != 0 {
		read, _ := p.sides(nil)
		if printed := float64(p.Side) * Margin.between(bound, p.Printed.Value); value == read && p.verdictOn(printed) == p.verdictOn(margin) {
			value, margin = p.Printed.Value, printed
		}
	}
	// Subtraction leaves noise that is small beside the two sides, but not beside their difference.
	if scale := math.Pow10(12 - int(math.Ceil(math.Log10(max(math.Abs(value), math.Abs(bound), 1e-200))))); math.Abs(margin)*scale > 1e3 {
		margin = math.Round(margin*scale) / scale
	}
	if margin == 0 {
		margin = 0 // and not its negative
	}
	o := p.verdictOn(margin).Outcome(margin)
	o.Compared = &sdk.Comparison{Value: Tidy(value), Bound: Tidy(bound)}
	return o
}

func (p *Program) sides(values map[int]float64) (value, bound float64) {
	stack := p.Code[:len(p.Code)-1].run(make([]float64, 0, 4), values)
	if p.Side > 0 {
		return stack[len(stack)-1], stack[0]
	}
	return stack[0], stack[len(stack)-1]
}

func (p *Program) verdictOn(margin float64) Verdict {
	if margin > 0 || margin == 0 && p.Kind == Limit {
		return Holds
	}
	return Wrong
}

// awaits reports whether p is a limit on an open quantity to which c gives no value.
func (p *Program) awaits(c Case) bool {
	return slices.ContainsFunc(p.Code, func(s Step) bool { return s.Op == Operand && math.IsNaN(s.Value) && !c.given[s.Quantity] })
}
