package audit

import (
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/chain"
)

// Grounds are the evidence for and against a stray being another value of an input.
type grounds struct {
	named        bool // the working names or calls for the input: beside the stray, or in its result
	role         role // that the input and the stray both have
	near         bool // the values are within nearRatio
	drawn        bool // the working takes other numbers from the document
	setOut       bool // the input is listed with them as given, or is all that their list has left
	far          bool // one value is more than twice the other
	unmentioned  bool // the input is named for something that the working does not speak of
	otherSubject bool // the result is named for something that the input is not
	hedged       bool // one of them is a peak, a mean or the like
	common       bool // only their kind ties them, and a design has many things of that kind
}

// nearRatio is about as far as a new value usually is from the one that it replaces.
const nearRatio = 1.3

func (q *quantity) isNear(other *quantity) bool {
	return ratioOf(q.Value, q.Unit.FromSI(other.SI())) < nearRatio
}

func countTrue(facts ...bool) (n int) {
	for _, fact := range facts {
		if fact {
			n++
		}
	}
	return n
}

// areOfTwoThings reports whether each name has a word of its own, and nothing shows the input to be given for this working.
func (g *grounds) areOfTwoThings() bool { return g.unmentioned && g.otherSubject && !g.setOut }

// wordWeight is the part of the weight that words give.
func (g *grounds) wordWeight() int {
	return countTrue(g.named, g.role != noRole) - countTrue(g.unmentioned, g.otherSubject, g.areOfTwoThings(), g.hedged)
}

func (g *grounds) weight() int {
	return g.wordWeight() + countTrue(g.near, g.drawn, g.setOut) - countTrue(g.far, g.common)
}

func (g *grounds) isSure() bool { return g.weight() > 0 }

// isLikely reports whether the working should at least not pass as checked.
func (g *grounds) isLikely() bool {
	supported := g.drawn || g.wordWeight() > 0
	return g.isSure() || g.weight()+countTrue(g.common) >= 0 && supported && !g.areOfTwoThings()
}

// weigh finds the grounds of a pair, and reports whether it can be one quantity at all. The slow tests come last.
func (in *standIn) weigh(said *account) bool {
	q, p := in.input, in.input.page
	labelled := q.isNamedBy(said.label) || in.in.standsFor(in.at) == q
	countsOtherThings := len(said.label) > 0 && q.Bare()
	if !labelled && (!q.isUnusedInput() || countsOtherThings || !in.isStated()) {
		return false
	}
	if in.role = in.sharedRole(); !labelled && (in.keepsWithin() || said.isForPeriod(in.Value, q)) {
		return false
	}
	needed := in.isCalledFor(q)
	neededCount := needed && q.counted() != "" && !q.isDays()
	called := labelled || neededCount || len(said.label) == 0 && in.completesList(q)
	shared := in.compareNames(said, called)
	in.compareValues()
	in.common = !shared && in.role == noRole && q.isCommon()
	in.drawn = said.drawn || in.role == extent && in.isOnlyStray()
	in.setOut = in.in.drawsOn(p.sections[q.Block], 0) && (q.Form >= chain.Listed && p.sections[q.Block].isOfInputs() || p.isOnlyUnusedItem(q))
	if !in.isLikely() {
		return false
	}
	if sameKind := called || needed || in.isOfOneKind(); !sameKind || p.isOfOtherPassage(q, in.in) {
		return false
	}
	apart, hedged := in.compareCases(said)
	in.hedged = in.hedged || hedged || !q.unused && p.partOf(q) != ""
	return !apart
}

func (in *standIn) compareValues() {
	q, ratio := in.input, in.as.miss(in.Operand)
	if in.role == allowance && in.as.offset != 0 {
		ratio = ratioOf(in.Value, in.stated()) // as factors, which is what the result feels
	}
	fraction := in.role == noRole && !in.named && q.isFactor() && in.Value <= 1 // most of them are near each other
	in.near, in.far = ratio < nearRatio && !fraction, ratio > 2 && in.role != allowance
	if in.mayBeRaised() {
		in.near, in.hedged = false, true
	}
}

// stated returns the number that the working would have, if it used the input.
func (in *standIn) stated() float64 { return in.input.Value*in.as.gain + in.as.offset }

// keepsWithin reports whether the input is a bound that the working need not reach. The steepest slope is the one to design for.
func (in *standIn) keepsWithin() bool {
	q := in.input
	applied := in.role == slope || in.role == allowance && q.isInPassing()
	return q.isCeiling() && !applied || q.isFloor() && in.Value > in.stated()
}

// isOnlyUnusedItem reports whether q is the one item of its list, table or passage that no working uses.
func (p *page) isOnlyUnusedItem(q *quantity) bool {
	const fewest = 3 // items
	items := keep(around(p.recent, q.Block), func(other *quantity) bool {
		return other.result == nil && (other.Form >= chain.Listed || q.Form < chain.Listed) && p.holder(other) == p.holder(q)
	})
	return len(items) >= fewest && !slices.ContainsFunc(items, func(other *quantity) bool { return other != q && other.number == 0 })
}

// isStated reports whether the input is set out, or can be told by its words, its unit or its clause.
func (in *standIn) isStated() bool {
	switch q := in.input; {
	case q.page.isCell(q):
		return q.Form >= chain.Prose && !q.table().IsData()
	case q.Form >= chain.Prose, q.isFactor() && q.isAllowance():
		return true
	case q.Block > in.Block, q.Block == in.Block && q.Start > in.Start:
		return false // what follows a working in passing is its outcome
	case q.Bare():
		return q.Noun != "" || q.isFactor()
	default:
		return q.hasCalledName() || q.isTime() || strings.Contains(q.Unit.Symbol, "/") || in.isInClause()
	}
}
