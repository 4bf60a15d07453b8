package graph

import (
	"math"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/sdk/units"
)

// takeUnit reads the figure in a unit of the quantity's, and reports whether it can be.
func (c *claim) takeUnit(reader *fact.Reader) bool {
	q := c.Of
	if c.Shift == fact.Scaled || c.Shift != "" && c.Unit.Symbol == "%" {
		c.points = q.shiftsByPoints(c.Fact)
		return true
	}
	if c.Ratio && !q.FromPolicy() && (q.Unit.Symbol != "" || q.Expected[0].Value < 1) {
		return false
	}
	readings := make([]fact.Figure, 0, 4)
	multiplier := c.Multiplier()
	switch initial := strings.ToLower(c.Context.Suffix); {
	case c.Unit.Dimension == q.Unit.Dimension, c.Shift != "" && c.Unit.Symbol == "dB" && q.Unit.Dimension.IsLevel():
		readings = append(readings, c.Figure)
	case q.Unit.Symbol == "" && c.Context.Glued && len(initial) == 1 && slices.ContainsFunc(slices.Concat(q.Names...), func(w string) bool { return w[:1] == initial }):
		readings = append(readings, c.In(q.Unit)) // the T of "14T" is for teeth
	}
	for _, unit := range reader.Otherwise(c.Context.Suffix) {
		if unit.Dimension == q.Unit.Dimension {
			readings = append(readings, c.In(unit))
		}
	}
	for _, known := range q.figures() {
		switch unit := known.Unit; {
		case (c.Bare() || c.Unit.Dimension != unit.Dimension) && c.spells(unit):
			readings = append(readings[:0], c.In(unit))
		case c.isPrefixOf(unit):
			readings = append(readings, c.Reworked(unit.FromSI(c.Value*multiplier), unit), c.Reworked(c.Value*multiplier, unit))
		case c.Bare() && unit.Symbol != "" && !c.Worded:
			readings = append(readings, c.In(unit))
			// "Span 3800" is in the next prefix.
			if smaller := c.Reworked(c.Value/1000, unit); c.Shift == "" && !q.FromPolicy() && fact.Within(2, smaller.Value, known.Value) {
				readings = append(readings, smaller)
			}
		}
	}
	if len(readings) == 0 && !q.FromPolicy() && c.Shift == "" {
		readings, c.recast = c.recastings(), true
	}
	if len(readings) == 0 {
		return false
	}
	typed := c.Figure
	c.Figure = slices.MinFunc(readings, func(a, b fact.Figure) int { return int(math.Copysign(1, q.distanceTo(a)-q.distanceTo(b)+1e-9)) })
	switch {
	case !typed.Bare():
		c.guessed = false
	case c.Bare():
		c.guessed = c.Step >= 1 // a whole number could count anything, but a fraction is hardly ever a count
	default:
		c.guessed = !c.spells(c.Unit) && multiplier == 0
	}
	if c.Old != nil {
		c.Old = new(c.rereadOld(typed))
	}
	return true
}

var exponents = strings.NewReplacer("²", "2", "³", "3", "·", "", "^", "", "(", "", ")", "", "°", "")

// spells reports whether what follows the number is a unit in the wrong case: "2.5kn/m2".
func (c *claim) spells(unit units.Unit) bool {
	typed, symbol := strings.TrimLeft(c.Context.Suffix, "°("), strings.TrimLeft(unit.Symbol, "°(")
	if unit.Symbol == "" || (typed == "") != (symbol == "") {
		return false
	}
	if typed != "" && typed[0]|0x20 != symbol[0]|0x20 {
		return false // most differ at once
	}
	return strings.EqualFold(exponents.Replace(typed), exponents.Replace(symbol))
}

// isPrefixOf reports whether the figure has only a prefix, to which a unit can be added. An m is a metre unless that unit has one too.
func (c *claim) isPrefixOf(unit units.Unit) bool {
	if c.Multiplier() == 0 || c.Unit.Dimension == unit.Dimension || unit.Offset != 0 || unit.Dimension.IsZero() {
		return false
	}
	measured := !c.Unit.Dimension.IsZero() && c.Unit.Symbol == c.Context.Suffix
	return !measured || c.Shift == "" && len(unit.Symbol) > 1 && strings.HasPrefix(unit.Symbol, c.Context.Suffix)
}

// recastings reads a figure without what its quantity's document leaves unsaid: its whole unit, or the "per day" of it.
func (c *claim) recastings() []fact.Figure {
	if c.Of.Unit.Symbol == "" {
		return []fact.Figure{c.In(c.Of.Unit), c.Reworked(c.SI(), c.Of.Unit)}
	}
	if above, _, isRate := strings.Cut(c.Unit.Symbol, "/"); isRate {
		if unit, err := units.Parse(above); err == nil && unit.Dimension == c.Of.Unit.Dimension {
			return []fact.Figure{c.In(unit)}
		}
	}
	return nil
}

// rereadOld gives the old value the unit that the new one has been given, unless it is known by another.
func (c *claim) rereadOld(typed fact.Figure) fact.Figure {
	old := *c.Old
	switch known := c.Of.knows(old); {
	case known != nil && old.Bare():
		old.Unit = known.Unit
	case known != nil:
	case old.Unit == typed.Unit && typed.Value != 0:
		old.Value, old.Unit = fact.Tidy(old.Value*c.Value/typed.Value), c.Unit
	case old.Bare() && (c.Unit.Symbol != "%" || old.Value > 1):
		old.Unit = c.Unit
	}
	return old
}
