// Package criteria matches values as COUNTIF does, and texts against wildcards.
package criteria

import (
	"cmp"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/sheet/internal/calendar"
	"github.com/threadrev/threadrev/plugins/sheet/internal/value"
)

// A Criterion is a test such as 5, ">=2.5" or "<>R*".
type Criterion struct {
	sign    string // Empty if the criterion spells none.
	operand value.Value
	pattern Pattern // Set if the operand has wildcards.
	vague   bool    // The operand is a text that some locale reads as a number or a date.
	dates   calendar.System
}

var errorValues = []value.Value{
	value.ErrDiv, value.ErrNA, value.ErrName, value.ErrNull, value.ErrNum, value.ErrRef, value.ErrValue, value.ErrCalc,
	{Kind: value.Error, Text: "#SPILL!"},
}

// Parse reads a criterion. A blank one stands for 0.
func Parse(v value.Value, dates calendar.System) Criterion {
	if v.Kind == value.Blank {
		return Criterion{operand: value.Int(0), dates: dates}
	} else if v.Kind != value.Text {
		return Criterion{operand: v, dates: dates}
	}
	c := Criterion{operand: v, dates: dates}
	for _, sign := range [...]string{"<>", "<=", ">=", "<", ">", "="} {
		if rest, ok := strings.CutPrefix(v.Text, sign); ok {
			c.sign, c.operand.Text = sign, rest
			break
		}
	}
	number, logical := c.operand.ToNumberOrDate(dates), c.operand.ToLogical()
	failure := slices.IndexFunc(errorValues, func(e value.Value) bool { return strings.EqualFold(e.Text, c.operand.Text) })
	switch {
	case !number.Failed():
		c.operand = number
	case !logical.Failed():
		c.operand = logical
	case failure >= 0:
		c.operand = errorValues[failure]
	default:
		c.pattern, c.vague = Wildcards(c.operand.Text), number.Kind == value.Unknown
	}
	return c
}

// Exact returns the one value that the criterion asks for, if it does, so that an index can serve it.
func (c *Criterion) Exact() (value.Value, bool) {
	isEquality := c.sign == "" || c.sign == "="
	return c.operand, isEquality && c.pattern == nil && !c.vague && c.operand != value.Str("")
}

// Steps bounds the work of matching a value.
func (c *Criterion) Steps(v value.Value) int { return 3 + len(v.Text) + c.pattern.Steps(v.Text) }

// Matches tests a value. It is not sure where the answer depends on the locale.
func (c *Criterion) Matches(v value.Value) (matches, sure bool) {
	if c.vague && v.Kind == value.Number {
		return false, false
	}
	switch c.sign {
	case "", "=":
		if v.Kind == value.Text && c.operand.Kind == value.Number {
			v = v.ToNumberOrDate(c.dates)
		}
		return c.equals(v), true
	case "<>":
		return !c.equals(v), true
	}
	if v.Kind != c.operand.Kind || c.operand == value.Str("") {
		return false, true
	}
	order, sure := cmp.Compare(v.Number, c.operand.Number), v.Kind != value.Error
	if v.Kind == value.Text {
		order, sure = value.Compare(v, c.operand)
	}
	switch {
	case order < 0:
		return c.sign[0] == '<', sure
	case order > 0:
		return c.sign[0] == '>', sure
	}
	return strings.HasSuffix(c.sign, "="), sure
}

func (c *Criterion) equals(v value.Value) bool {
	switch {
	case c.operand == value.Str(""): // With a sign, only a cell that is truly empty will do.
		return v.Kind == value.Blank || c.sign == "" && v == c.operand
	case v.Kind != c.operand.Kind:
		return false
	case c.pattern != nil:
		return c.pattern.Matches(v.Text)
	}
	return v.Number == c.operand.Number && strings.EqualFold(v.Text, c.operand.Text)
}
