package graph

import (
	"slices"

	"github.com/threadrev/threadrev/engine/internal/fact"
)

// shift moves every value that holds.
func (q *Quantity) shift(s Statement) {
	var moved []*Candidate
	for _, base := range q.Holding {
		mayReachZero := s.Shift == fact.Scaled || base.Value < 0 || q.Unit.Dimension.IsLevel()
		if c := shifted(base, s); !base.Doubt && (c.Value > 0 || mayReachZero) {
			moved, q.struck = append(moved, c), append(q.struck, base.Value)
		}
	}
	if len(moved) > 0 {
		q.retire(s.Source, func(*Candidate) bool { return true })
		q.Holding = moved
	}
}

func (q *Quantity) shiftsByPoints(f fact.Fact) bool {
	return f.Shift != fact.Scaled && slices.ContainsFunc(q.figures(), func(known fact.Figure) bool { return known.Unit.Symbol == "%" })
}

// Supposing returns what a fact would say of q, without making it hold.
func (q *Quantity) Supposing(f fact.Fact, in *Origin) Statement {
	return Statement{Fact: f, Source: in, Of: q, points: q.shiftsByPoints(f)}
}

// reflects reports whether a shift only tells how a value that holds came about.
// After "820, not 680", the "added 140 µF" of a colleague is the same news.
func (q *Quantity) reflects(s Statement) bool {
	return slices.ContainsFunc(slices.Concat(q.Retired, q.Holding), func(earlier *Candidate) bool {
		reached := q.Holds(shifted(earlier, s).Value)
		return reached != nil && !reached.Doubt && (reached.Base == nil || reached.Support[0].Source.Author.ID != s.Source.Author.ID)
	})
}

// Formula returns how a statement's value follows from its own figure b, its
// base a if it is relative, and the number n of parts if it counts them.
func (s Statement) Formula() (formula string) {
	switch {
	case s.Remainder:
		formula, _ = s.remainder()
	case s.Shift != "":
		formula, _ = s.shiftOf(1)
	case s.Times != nil:
		formula = "n * b"
	}
	return formula
}

// remainder gives the whole less what is left, which is stated as a fraction or as one part in so many.
func (s Statement) remainder() (formula string, value float64) {
	if s.SI() > 1 {
		return "1 - 1 / b", 1 - 1/s.SI()
	}
	return "1 - b", 1 - s.SI()
}

func shifted(base *Candidate, s Statement) *Candidate {
	_, value := s.shiftOf(base.Value)
	return &Candidate{Value: value, Support: []Statement{s}, Base: base, Lineage: slices.Clone(base.Lineage)}
}

func (s Statement) shiftOf(a float64) (formula string, value float64) {
	b, proportional := s.SI()-s.Unit.Offset, s.Unit.Symbol == "%" && !s.points
	switch {
	case s.Shift == fact.Scaled:
		return "a * b", a * b
	case s.Times != nil && s.Shift == fact.Less:
		return "a - n * b", a - s.Total()
	case s.Times != nil:
		return "a + n * b", a + s.Total()
	case proportional && s.Shift == fact.More:
		return "a * (1 + b)", a * (1 + b)
	case proportional && s.Shift == fact.Less:
		return "a * (1 - b)", a * (1 - b)
	case proportional && s.Shift == fact.Overstated:
		return "a / (1 + b)", a / (1 + b)
	case proportional:
		return "a / (1 - b)", a / (1 - b)
	case s.Shift == fact.More || s.Shift == fact.Understated:
		return "a + b", a + b
	}
	return "a - b", a - b
}
