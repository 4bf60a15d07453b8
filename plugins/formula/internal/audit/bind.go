package audit

import (
	"math"
	"slices"

	"github.com/threadrev/threadrev/plugins/formula/internal/chain"
	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/sdk"
)

// A binder decides which quantity each operand of one working is. It tries the
// strongest evidence first: a symbol, a position, a name, a unit, and then a bare value.
type binder struct {
	*page
	working *expr.Expr
	formula *expr.Expr   // the same in symbols, if the calculation prints that too
	printed *expr.Figure // the result, if there is one
	depth   int          // of formulas that are being worked out for others
	slots   []slot       // one for each operand
}

// A slot is an operand that is being bound.
type slot struct {
	*expr.Operand
	stands     *expr.Operand // what the formula has in its position, or nil
	candidates []*quantity   // that have its value, the latest first
	namesakes  []*quantity   // that have its value, under a symbol like the undefined one that it stands for
	link       link
	settled    bool
}

// bind ties each operand of e to its source, and fails if a symbol has no
// value. The other workings of the calculation say what its literals stand for.
func (p *page) bind(workings []chain.Side, e *expr.Expr, printed *expr.Figure, depth int) ([]link, bool) {
	b := binder{page: p, working: e, formula: p.formulaOf(workings, e), printed: printed, depth: depth, slots: make([]slot, len(e.Operands))}
	for i, stands := range align(b.formula, e) {
		s := &b.slots[i]
		switch s.Operand, s.stands = &e.Operands[i], stands; {
		case s.Name != "":
			q := p.lookUp(s.Name, depth)
			if s.settled = true; q != nil {
				s.link = fill(s.Operand, q)
			} else if printed == nil || !p.fillStandard(s.Operand) {
				return nil, false
			}
		case s.Constant, isPartOfGlyph(e, i):
			if s.settled = true; s.Value == math.Pi {
				s.Spread.Hidden = math.Pi - 3.14
			}
		default:
			if q := p.recorded(&s.Figure); q != nil && q.result != nil {
				s.bind(q, sdk.ByPlace) // the working runs on from a result
			}
		}
	}
	b.byPosition()
	b.byExponent()
	b.byNameOrUnit()
	b.byImpliedUnit()
	b.bySides()
	b.openEqualTerms()
	links := make([]link, len(b.slots))
	for i := range b.slots {
		links[i] = b.slots[i].link
	}
	return links, true
}

// searched returns the slots that a search looks at, which keeps a very long working from taking quadratic time.
func (b *binder) searched() []slot { return b.slots[:min(len(b.slots), mostFitted)] }

// hasBareResult reports whether the working prints no result, or one without a unit.
func (b *binder) hasBareResult() bool { return b.printed == nil || b.printed.Bare() }

func (b *binder) givesPercent() bool { return b.printed != nil && b.printed.Unit.Symbol == "%" }

// isBareNumber reports whether o has no unit, and is neither a symbol nor a constant.
func isBareNumber(o *expr.Operand) bool { return o.Bare() && o.Name == "" && !o.Constant }

// isPartOfGlyph reports whether operand i is one of two numbers in a single character, such as ½.
func isPartOfGlyph(e *expr.Expr, i int) bool {
	start := e.Operands[i].Start
	return i > 0 && e.Operands[i-1].Start == start || i+1 < len(e.Operands) && e.Operands[i+1].Start == start
}

// bind settles that s repeats q, and so carries its rounding.
func (s *slot) bind(q *quantity, by string) {
	s.link, s.settled = linkTo(q, s.Operand, by), true
	if s.Spread.Carried = q.rounding() * math.Abs(s.link.gain); !repeats(s.Operand, q) {
		s.Spread.Carried += s.Step
	}
	if symbol := s.symbol(); symbol != nil && q.Symbol == "" && q.result == nil {
		if name := chain.Spelling(q.page.blocks[symbol.Block].Text[symbol.Start:symbol.End], symbol.Name); !slices.Contains(q.aliases, name) {
			q.aliases = append(q.aliases, name)
		}
	}
}

// symbol returns the symbol that the formula has in the position of s, or nil.
func (s *slot) symbol() *expr.Operand {
	if s.stands == nil || s.stands.Name == "" {
		return nil
	}
	return s.stands
}

// choose binds s to the one thing that it can be. If there is none, or there are several, it is a quantity of its own.
func (b *binder) choose(s *slot, things []*quantity, by string) {
	if len(things) == 1 {
		s.bind(things[0], by)
	} else {
		b.leaveUnbound(s, things)
	}
}

// leaveUnbound makes s a quantity of its own, which may or may not be one of some others.
func (b *binder) leaveUnbound(s *slot, possible []*quantity) {
	s.bind(&quantity{Figure: new(s.Figure), page: b.page, inFormula: b.isAmongSymbols(s)}, sdk.ByPlace)
	if len(possible) == 0 {
		possible = b.distinct(s.Operand, s.namesakes)
	}
	s.link.or = slices.Clip(possible)
	for _, q := range possible {
		s.Spread.Carried = max(s.Spread.Carried, q.rounding()*math.Abs(linkTo(q, s.Operand, "").gain))
	}
	if len(possible) == 0 {
		s.allowForRounding()
	}
}

// openEqualTerms unbinds a round value that several terms of a sum have. In 100 W + 2 × 100 W they are seldom one thing.
func (b *binder) openEqualTerms() {
	if len(b.slots) > mostFitted {
		return
	}
	termOf := func(sum *expr.Node, i int) int {
		return slices.IndexFunc(sum.Args, func(term *expr.Node) (has bool) {
			term.Walk(func(n *expr.Node) { has = has || n.Kind == expr.Leaf && n.Operand == i })
			return has
		})
	}
	var open []*slot
	for i := range b.slots {
		s := &b.slots[i]
		for j := 0; j < len(b.slots) && (s.link.by == sdk.ByUnit || s.link.by == sdk.ByPassage) && significant(s.Operand) < 3; j++ {
			if j == i || b.slots[j].link.from != s.link.from || b.slots[j].Divides != s.Divides {
				continue
			}
			b.working.Root.Walk(func(n *expr.Node) {
				if n.Kind != expr.Sum && n.Kind != expr.Parallel || slices.Contains(open, s) {
					return
				}
				if x, y := termOf(n, i), termOf(n, j); x >= 0 && y >= 0 && x != y {
					open = append(open, s)
				}
			})
		}
	}
	for _, s := range open {
		b.leaveUnbound(s, []*quantity{s.link.from})
	}
}

// keepConstant settles that s is part of the formula, and no quantity.
func (s *slot) keepConstant() {
	s.settled = true
	s.allowForRounding()
}

func (s *slot) allowForRounding() {
	if looksRounded(s.Operand) {
		s.Spread.Hidden = s.Step / 2
	}
}

// looksRounded reports whether a literal with no known source has probably lost digits: 16.7, but not 2.5 or 1.25.
func looksRounded(o *expr.Operand) bool {
	return o.Step < 1 && o.Digits() >= 3 && int64(math.Round(o.Value/o.Step))%5 != 0
}
