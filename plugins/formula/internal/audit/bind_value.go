package audit

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/threadrev/threadrev/plugins/formula/internal/chain"
	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/sdk"
)

// byNameOrUnit binds the numbers that print words or a unit, and finds candidates for the bare ones.
func (b *binder) byNameOrUnit() {
	for i := range b.slots {
		s := &b.slots[i]
		if s.settled {
			continue
		}
		b.findCandidates(i)
		if label := b.wordsAfter(s.Operand); len(label) > 0 {
			if named := keep(s.candidates, func(q *quantity) bool { return q.isCalled(label) }); len(named) > 0 {
				b.choose(s, b.distinct(s.Operand, named), sdk.ByName)
				continue
			}
			s.candidates = keep(s.candidates, func(q *quantity) bool { return !q.Bare() || q.Noun == "" }) // it counts other things
		}
		if !s.Bare() {
			b.byUnit(s)
		} else if s.symbol() == nil && b.isKnownConstant(i) {
			s.keepConstant()
		}
	}
}

// isKnownConstant reports whether operand i is part of an idiom, or is g or π and equals no stated figure.
func (b *binder) isKnownConstant(i int) bool {
	s := &b.slots[i]
	return len(s.candidates) == 0 && (isGravity(s.Value) || isPi(s.Operand)) || b.isIdiom(i)
}

// findCandidates lists the earlier figures that operand i has the value of, and could be meant as.
func (b *binder) findCandidates(i int) {
	s := &b.slots[i]
	neutral := s.Bare() && s.Value == 0 || isUnity(b.working, i, s.Operand)
	for _, q := range b.equalTo(s.Operand) {
		mentionedElsewhere := s.Bare() && !b.inPassage(s.Operand, q) && !b.isDeclared(q)
		switch {
		case neutral && s.symbol() == nil && (q.Block != s.Block || adds(b.working)):
		case mentionedElsewhere && significant(s.Operand) < 3 && (q.isAnonymous() || !isDistinctive(s.Operand)):
		case !b.isOfOtherSymbol(s, q):
			s.candidates = append(s.candidates, q)
		case b.symbols[fold(s.stands.Name)] == nil && initial(q.Symbol) == initial(s.stands.Name):
			s.namesakes = append(s.namesakes, q)
		}
	}
}

func initial(symbol string) rune {
	r, _ := utf8.DecodeRuneInString(symbol)
	return r
}

// isDeclared reports whether the document sets q out as a value, and does not only mention it.
func (p *page) isDeclared(q *quantity) bool {
	return q.result != nil || q.Form >= chain.Prose || p.isCell(q)
}

// byUnit binds a number that prints a unit.
func (b *binder) byUnit(s *slot) {
	if alike := keep(s.candidates, func(q *quantity) bool { return !q.Bare() && (s.Unit.Symbol != "%" || q.Unit.Dimension.IsZero()) }); len(alike) > 0 {
		b.choose(s, b.distinct(s.Operand, alike), sdk.ByUnit)
		return
	}
	// A result or a symbol may have left its unit out, and a share may be given as a fraction.
	bare := b.distinct(s.Operand, keep(s.candidates, func(q *quantity) bool {
		unitLeftOut := q.result != nil || q.Written != "" || b.isCell(q)
		fraction := q.Form >= chain.Prose && s.Unit.Dimension.IsZero()
		return q.Bare() && b.inPassage(s.Operand, q) && (unitLeftOut || fraction)
	}))
	if len(bare) == 1 && (bare[0].result != nil || s.Unit.Dimension.IsZero()) {
		s.bind(bare[0], sdk.ByPassage)
	} else {
		b.leaveUnbound(s, bare)
	}
}

// equalTo returns the latest of the earlier quantities that have o's value.
func (p *page) equalTo(o *expr.Operand) (found []*quantity) {
	const lookBack = 16
	all := p.values[float32(math.Abs(o.SI()))]
	for _, q := range slices.Backward(all[max(0, len(all)-lookBack):]) {
		if repeats(o, q) && (q.Block != o.Block || q.Start < o.Start) && !p.isIndex(q) {
			found = append(found, q)
		}
	}
	return found
}

// isIndex reports whether q numbers a heading, a figure or the like, and is no amount.
func (p *page) isIndex(q *quantity) bool {
	if !q.Bare() || q.result != nil || q.Form > chain.Adjacent || q.Noun != "" {
		return false
	}
	return p.blocks[q.Block].Kind == sdk.Heading || !p.isCell(q) && q.NamesIndex()
}

func (p *page) isCell(q *quantity) bool { return p.blocks[q.Block].Kind == sdk.Row }

// isOfOtherSymbol reports whether s stands for a symbol that q, though equal to it, cannot be the value of.
func (b *binder) isOfOtherSymbol(s *slot, q *quantity) bool {
	if s.symbol() == nil {
		return false
	}
	defined, unitLeftOut := b.symbols[fold(s.stands.Name)], q.result != nil && q.Bare()
	if defined != nil && !defined.Bare() && defined.Unit.Dimension != q.Unit.Dimension && !unitLeftOut {
		return true
	}
	ownSymbol := q.Symbol != "" && (q.Written != "" || s.Bare() && q.Bare())
	return ownSymbol && q.result == nil && !s.Scientific && s.Digits() < 3
}

// wordsAfter returns the words that describe o: "96 cells", or "9.5 W (fans)".
func (p *page) wordsAfter(o *expr.Operand) []string { return nouns(p.textAfter(&o.Figure)) }

func (p *page) textAfter(o *expr.Figure) string {
	const reach = 40
	text := p.blocks[o.Block].Text[o.End:]
	if !o.Labelled && !strings.HasPrefix(text, " (") {
		return ""
	}
	text = text[:min(len(text), reach)]
	if end := strings.IndexAny(text, "0123456789=≈+*×·/÷−@|,;)\n"); end >= 0 {
		text = text[:end]
	}
	return text
}

func (q *quantity) isCalled(label []string) bool {
	return slices.ContainsFunc(nouns(q.Phrase+" "+q.Noun+" "+q.Written), func(word string) bool { return slices.Contains(label, word) })
}

// inPassage reports whether q is under the same heading as o, and not far above it.
func (p *page) inPassage(o *expr.Operand, q *quantity) bool {
	const longest = 24 // blocks
	return p.sections[q.Block] == p.sections[o.Block] && o.Block-q.Block <= longest
}

// repeats reports whether the literal o has the value of q, in SI units or as q is printed.
func repeats(o *expr.Operand, q *quantity) bool {
	if !o.Unit.Dimension.IsZero() && !q.Bare() && o.Unit.Dimension != q.Unit.Dimension {
		return false
	}
	return equal(o.SI(), q.SI()) || (o.Bare() || q.Bare()) && equal(o.Value, q.Value)
}
