package graph

import (
	"fmt"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/sdk"
)

// An Amendment is a later message's correction of a calculation that was typed in chat.
// Only a right answer counts as one, so an amendment never hides an error.
type Amendment struct {
	// Statement is the result that takes the printed one's place.
	Statement

	// Retyped is set if the message has the whole calculation again, which is then checked in its own right.
	Retyped bool

	claim uint64
}

// KeepsResult reports whether the printed result stands, because only an operand was wrong.
func (a *Amendment) KeepsResult() bool { return fact.Same(a.Of.Expected[0].SI(), a.SI()) }

// amend finds the amendments. Once a result is corrected, the results that follow from it need correcting too.
func (b *binder) amend() {
	typed := slices.DeleteFunc(slices.Clone(b.Derivations), func(d *Derivation) bool { return !b.isTyped(d.Of) || b.read(d).Verdict == "" })
	follows := map[*sdk.Derivation]float64{} // what each comes to once those before it are right
	for _, d := range typed {
		read := b.read(d)
		right, affected := follows[read]
		if !affected && read.Verdict != sdk.VerdictError {
			continue
		} else if !affected {
			right = d.Of.Computed
		}
		if d.Amended = b.retyped(d, right, typed); d.Amended == nil && read.ComputedUnit == "" && !affected {
			d.Amended = b.restated(d.Of)
		}
		if d.Amended == nil {
			continue
		}
		b.claim("amended", d.Of.ID, valueKey(d.Amended.Figure))
		d.Amended.claim = b.claims[len(b.claims)-1]
		reading := b.Readings[d.Reading]
		for i := 0; i < len(read.Follows) && !d.Amended.KeepsResult(); i++ {
			later := &reading.Derivations[read.Follows[i].Derivation]
			follows[later] = parseUnit(reading.Quantities[later.Of].Statements[0].Unit).ToSI(read.Follows[i].Corrected)
		}
	}
}

func (g *Graph) read(d *Derivation) *sdk.Derivation {
	return &g.Readings[d.Reading].Derivations[d.Index]
}

// isTyped reports whether q is the result of a calculation in one of the thread's messages.
func (g *Graph) isTyped(q *Quantity) bool {
	if q == nil || q.Role != Result || q.FromPolicy() {
		return false
	}
	return q.Home.isMessageIn(g.Thread) && len(q.Expected) > 0
}

// hasSlip reports whether one of the thread's messages prints a result that its calculation does not give.
func (g *Graph) hasSlip() bool {
	return slices.ContainsFunc(g.Quantities, func(q *Quantity) bool { return g.isTyped(q) && !q.Expected[0].Repeats(q.Computed) })
}

// retyped finds a later calculation that is right, and is d again: with the result that d
// should have had or, from the same author, with the one operand that gives d's result.
func (g *Graph) retyped(d *Derivation, right float64, typed []*Derivation) *Amendment {
	for _, later := range typed {
		by, result := later.Of.Home, later.Of.Expected[0]
		if Compare(by, d.Of.Home) <= 0 || g.read(later).Verdict == sdk.VerdictError || len(later.Operands) != len(d.Operands) {
			continue
		}
		others := otherOperands(later, d)
		mendsResult := result.Repeats(right) && (others == 0 || others == 1 && !fact.Same(right, d.Of.Computed))
		mendsOperand := fact.Same(result.SI(), d.Of.Expected[0].SI()) && others == 1 && len(d.Operands) > 1 && by.Author.ID == d.Of.Home.Author.ID
		if mendsResult || mendsOperand {
			return &Amendment{Statement: Statement{Fact: fact.Fact{Figure: result}, Source: by, Of: d.Of}, Retyped: true}
		}
	}
	return nil
}

// otherOperands counts the operands of one derivation whose values another does not have.
func otherOperands(d, other *Derivation) int {
	values := func(d *Derivation) []string {
		return each(d.Operands, func(b Binding) string {
			if b.Quantity == nil || len(b.Quantity.Expected) == 0 {
				return ""
			}
			return valueKey(b.Quantity.Expected[0])
		})
	}
	left := values(d)
	for _, value := range values(other) {
		if i := slices.Index(left, value); i >= 0 {
			left = slices.Delete(left, i, i+1)
		}
	}
	return len(left)
}

// restated finds a later figure that gives q's right value, and is said of nothing else: "oops, that's 36 W".
func (g *Graph) restated(q *Quantity) *Amendment {
	printed := q.Expected[0]
	for _, step := range g.history {
		m := step.Source
		if !m.isMessageIn(g.Thread) || Compare(m, q.Home) <= 0 {
			continue
		}
		for _, f := range m.Facts {
			if f.Stance != fact.Asserted || !isPlainFigure(f) || f.Context == nil {
				continue
			}
			if own := g.At(m.Key, f.Span); own != nil && own.Role != Unused {
				continue // it is part of another calculation
			}
			if f.Bare() {
				f.Figure = f.In(printed.Unit)
			}
			named := slices.ContainsFunc(q.Names, func(name []string) bool { return slices.Equal(name, f.Context.Names()) })
			replaces := f.Old != nil && q.knows(*f.Old) != nil
			nameless := f.Context.Names() == nil && f.Old == nil
			right := f.Unit.Dimension == q.Unit.Dimension && f.Agrees(f.Unit.FromSI(q.Computed))
			if right && (replaces || named || nameless) {
				return &Amendment{Statement: Statement{Fact: f, Source: m, Of: q}}
			}
		}
	}
	return nil
}

// isPlainFigure reports whether f is one value in digits, and no operand, shift or product.
func isPlainFigure(f fact.Fact) bool {
	return !f.Operand && f.Shift == "" && f.Times == nil && !f.Worded
}

// amendedSince returns a change for each amendment that a basis does not have.
func (g *Graph) amendedSince(b Basis) (changes []Change) {
	for _, d := range g.Derivations {
		if a := d.Amended; a != nil && !contains(b.Claims, []uint64{a.claim}) {
			clause := fmt.Sprintf("the result of %s is corrected to %s", d.Of.Expected[0], a.Figure)
			if a.KeepsResult() {
				clause = fmt.Sprintf("the calculation of %s is corrected", a.Figure)
			}
			changes = append(changes, Change{Clause: clause, By: a.Source, Amends: true})
		}
	}
	return changes
}
