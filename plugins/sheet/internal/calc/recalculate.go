package calc

import (
	"math"

	"github.com/threadrev/threadrev/plugins/sheet/internal/value"
)

// Recalculate works out every formula from the inputs, and gives each cell its verdict.
func (b *Book) Recalculate() {
	b.obstacles, b.computed, b.graph = map[*Cell]obstacle{}, map[*Cell][]Range{}, nil
	for i := range b.Cells {
		if c := &b.Cells[i]; c.Formula != nil || c.inArray {
			b.stale.add(c.ID)
		}
	}
	b.calculate(b.judge)
}

// judge gives a formula's cells their values and verdicts.
func (b *Book) judge(c *Cell, out outcome) {
	if out.computed != nil {
		b.computed[c] = out.computed
	}
	if out.obstacle != "" {
		b.keepStored(c, out.obstacle)
		return
	}
	b.assign(c, out)
	for member := range b.outputs(c) {
		switch stored := member.Stored(); {
		case stored.Kind == Blank:
			member.Verdict = Fresh
		case Agree(member.Value, stored):
			member.Verdict = Agrees
		case b.excused(member, stored):
			member.Value, member.Verdict = stored, Agrees
		default:
			member.Verdict, c.Verdict = Differs, Differs
		}
	}
}

// keepStored lets later formulas go on from the stored results of one that cannot be calculated.
func (b *Book) keepStored(c *Cell, why obstacle) {
	b.obstacles[c] = why
	for member := range b.outputs(c) {
		if member.Value, member.Verdict = member.Stored(), Unsupported; member.Value.Kind == Blank {
			member.Value = value.Unsure
		}
	}
}

// assign puts a formula's results into its cells.
func (b *Book) assign(c *Cell, out outcome) {
	for member := range b.outputs(c) {
		v := out.result
		if out.elements != nil {
			v, out.elements = out.elements[0], out.elements[1:]
		}
		if strip := member.Strip; b.Workbook.AsShown && v.Kind == Number && strip.Decimals != nil && !strip.Date {
			v = value.Num(value.Round(v.Number, *strip.Decimals, math.Round))
		}
		member.Value = v
	}
}

// tolerance allows for programs that store only ten digits.
const tolerance = 1e-9

// Agree reports whether two values are the same, or are numbers within a billionth of each other.
func Agree(a, b Value) bool {
	if a.Kind == Number && b.Kind == Number {
		return math.Abs(a.Number-b.Number) <= tolerance*max(math.Abs(a.Number), math.Abs(b.Number))
	}
	return a == b && a.Kind != Unknown
}
