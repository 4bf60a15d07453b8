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
			b.pending.add(c.ID)
		}
	}
	b.calculate(b.judge)
}

// judge gives a formula's cells their values and verdicts.
func (b *Book) judge(c *Cell, out *outcome) {
	if out.computed != nil {
		b.computed[c] = out.computed
	}
	if out.obstacle != "" {
		b.keepStored(c, out.obstacle)
		return
	}
	b.assign(c, out)
	if !c.inArray {
		b.compare(c)
		return
	}
	for member := range b.Within(c.output()) {
		if b.compare(member); member.Verdict == Differs {
			c.Verdict = Differs
		}
	}
}

func (b *Book) compare(c *Cell) {
	switch stored := c.Stored(); {
	case stored.Kind == Blank:
		c.Verdict = Fresh
	case Agree(c.Value, stored), c.Value.Kind == Blank:
		c.Verdict = Agrees
	case b.mayBothBeRight(c, stored):
		c.Value, c.Verdict = stored, Agrees
	default:
		c.Verdict = Differs
	}
}

// keepStored lets later formulas go on from the stored results of one that cannot be calculated.
func (b *Book) keepStored(c *Cell, why obstacle) {
	b.obstacles[c] = why
	for member := range b.Within(c.output()) {
		if member.Value, member.Verdict = member.Stored(), Unsupported; member.Value.Kind == Blank {
			member.Value = value.Unsure
		}
	}
}

// assign puts a formula's results into its cells.
func (b *Book) assign(c *Cell, out *outcome) {
	if !c.inArray {
		b.set(c, out.result)
		return
	}
	for member := range b.Within(c.output()) {
		if len(out.results) > 0 {
			out.result, out.results = out.results[0], out.results[1:]
		}
		b.set(member, out.result)
	}
}

func (b *Book) set(c *Cell, v Value) {
	if b.Workbook.AsShown && v.Kind == Number && c.Strip.Decimals != nil && !c.Strip.Date {
		v = value.Num(value.Round(v.Number, *c.Strip.Decimals, math.Round))
	}
	c.Value = v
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
