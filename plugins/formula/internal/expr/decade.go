package expr

import (
	"math"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/sdk/units"
)

// SplitDecade returns a copy of e in which operand i, a number such as 10² or 2 × 10³, is arithmetic on a
// ten, and the index of that ten. Text is that of its block. It returns nil for any other operand.
func (e *Expr) SplitDecade(i int, text string) (split *Expr, ten int) {
	o := e.Operands[i]
	literal := o.Scientific && o.Bare() && o.Name == ""
	if !literal || o.Divides && o.Decade != 0 {
		return nil, 0
	}
	written, decade := text[o.Start:o.NumberEnd], o.Decade
	if decade == 0 {
		decade = o.Value
	}
	at := strings.LastIndex(written, "10")
	small := decade == 1e2 || decade == 1e3 || decade == 1e4
	if !small || at < 0 || strings.ContainsAny(written[at:], "eE") {
		return nil, 0
	}
	var parts []Operand
	part := func(value, step float64, start, end int) *Node {
		f := units.Figure{Value: value, Step: step, Unit: units.One(), Start: start, NumberEnd: end, End: end}
		parts = append(parts, Operand{Figure: Figure{Figure: f, Block: o.Block}, Divides: o.Divides})
		return &Node{Operand: i + len(parts) - 1, Start: start, End: end}
	}
	var factor *Node
	if o.Decade != 0 {
		digits := len(written) - len(strings.TrimLeft(written, "0123456789.,"))
		factor = part(o.Value/decade, math.Pow10(int(math.Round(math.Log10(o.Step/decade)))), o.Start, o.Start+digits)
	}
	base := part(10, 1, o.Start+at, o.Start+at+2)
	whole := join(Power, base, part(math.Round(math.Log10(decade)), 1, base.End, o.NumberEnd))
	if parts[len(parts)-1].Constant = true; factor != nil {
		whole.Join = Times
		whole = join(Product, factor, whole)
	}
	root := e.Root.replace(i, whole, len(parts)-1)
	return &Expr{Root: root, Operands: slices.Concat(e.Operands[:i], parts, e.Operands[i+1:]), Doubtful: e.Doubtful}, base.Operand
}

// replace returns a copy of n with another node for operand i, and with the later operands moved on to make room.
func (n *Node) replace(i int, with *Node, room int) *Node {
	c := *n
	switch {
	case n.Kind == Leaf && n.Operand == i:
		c = *with
		c.Join, c.Tight, c.Bracketed = n.Join, n.Tight, n.Bracketed
	case n.Kind == Leaf && n.Operand > i:
		c.Operand += room
	case n.Kind != Leaf:
		c.Args = nil
		for _, arg := range n.Args {
			next := arg.replace(i, with, room)
			if n.Kind != Product || arg.Kind != Leaf || next.Kind != Product || next.Bracketed {
				c.Args = append(c.Args, next)
				continue
			}
			next.Args[0].Join = next.Join // products are flat
			c.Args = append(c.Args, next.Args...)
		}
	}
	return &c
}
