package audit

import (
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/chain"
	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/plugins/formula/internal/judge"
	"github.com/threadrev/threadrev/sdk"
)

// A standIn pairs a stated input that no working uses with a stray of the same kind.
// They may be one quantity, as in 24 V × 3 A after "Load current: 4 A".
type standIn struct {
	*stray
	input *quantity
	as    link // what takes the input's number to the stray's
	grounds
}

// findStandIns finds the workings that pass over an input. One that surely does is a conflict, and one that may is listed.
func (p *page) findStandIns(strays []stray) {
	bounding := map[*quantity]bool{} // a bound on another figure has its use
	for i := range p.limits {
		if l := &p.limits[i]; l.of != nil {
			bounding[l.base], bounding[l.by] = true, true
		}
	}
	figures := keep(p.recent, func(q *quantity) bool {
		given := q.twin == nil && q.Value != 0 && q.cues&(chain.Size|chain.Varied|chain.Bound|chain.Disowned) == 0
		return given && !bounding[q] && !p.isIndex(q)
	})
	for _, q := range figures {
		q.unused = len(q.users) == 0
	}
	unused := keep(figures, (*quantity).isUnusedInput)
	leftOver, claimed := uncrowded(unused), p.claims()
	var pairs []*standIn
	rivals := map[*quantity][]*standIn{}
	for i := range strays {
		s := &strays[i]
		if s.own.replaced || s.in.finding.Grade < judge.Loose {
			continue
		}
		candidates := around(leftOver, s.Block)
		if meant := s.in.standsFor(s.at); meant != nil {
			candidates = keep(around(unused, meant.Block), func(q *quantity) bool { return q == meant && isOtherValue(s.Operand, q) })
		} else if label := s.label(); len(label) > 0 {
			// A name ties it even to a result, or to an input that is in use.
			candidates = slices.Concat(candidates, keep(around(figures, s.Block), func(q *quantity) bool { return q.isNamedBy(label) }))
		}
		if in := s.assuming().bestInput(candidates); in != nil && (claimed[in.input] == nil || claimed[in.input] == s.own) {
			pairs, rivals[in.input] = append(pairs, in), append(rivals[in.input], in)
		}
	}
	for _, in := range pairs {
		switch {
		case slices.ContainsFunc(rivals[in.input], in.yieldsTo):
		case in.isSure():
			p.state(in)
		case in.input.unused && !in.onlyRepeats(figures):
			p.open(in.own, in.input)
			p.doubtAt(in.in.Line, "its arithmetic holds, but it has "+in.own.asPrinted()+" where the text may mean "+in.input.asPrinted())
		}
	}
}

// onlyRepeats reports whether the input is unused only because it is a second mention of a value in use:
// one that the working has already or, if the input is in a heading, one that any working has.
func (in *standIn) onlyRepeats(figures []*quantity) bool {
	q := in.input
	same := func(other *quantity) bool {
		return other != nil && other.Unit.Dimension == q.Unit.Dimension && equal(other.SI(), q.SI())
	}
	if q.page.blocks[q.Block].Kind == sdk.Heading && slices.ContainsFunc(around(figures, q.Block), func(other *quantity) bool { return !other.unused && same(other) }) {
		return true
	}
	return !in.named && !q.Bare() && slices.ContainsFunc(in.in.links, func(l link) bool { return same(l.from) })
}

func (q *quantity) asPrinted() string { return q.page.blocks[q.Block].Text[q.Start:q.End] }

// uncrowded drops the unused figures that have many more of their kind around them. Such a text only
// describes things, so an unused figure in it is no sign of a conflict.
func uncrowded(unused []*quantity) []*quantity {
	const most = 8
	return keep(unused, func(q *quantity) bool {
		alike := 0
		for _, other := range around(unused, q.Block) {
			alike += countTrue(other.Unit.Dimension == q.Unit.Dimension)
		}
		return alike <= most
	})
}

// around returns the figures that are nearest to a block.
func around(figures []*quantity, block int) []*quantity {
	const reach = 48 // on either side
	at, _ := slices.BinarySearchFunc(figures, block, func(q *quantity, block int) int { return q.Block - block })
	return figures[max(0, at-reach):min(len(figures), at+reach)]
}

// claims returns, for each figure that an open operand may well repeat, that operand.
func (p *page) claims() map[*quantity]*quantity {
	claimed := map[*quantity]*quantity{}
	for _, r := range p.results {
		for _, l := range r.links {
			for _, q := range l.or {
				if len(l.or) == 1 && claimed[q] == nil || repeats(&expr.Operand{Figure: *l.from.Figure}, q) {
					claimed[q] = l.from
				}
			}
		}
	}
	return claimed
}

// assuming returns s in a copy of its working, whose other numbers are each the one figure that they may be.
func (s *stray) assuming() *stray {
	s.tried.done = false
	for i, l := range s.in.searched() {
		o := &s.in.claim.Expr.Operands[i]
		if same := keep(l.or, func(q *quantity) bool { return repeats(o, q) }); i != s.at && len(same) == 1 {
			s = new(*s)
			s.in = new(*s.in)
			s.in.links = slices.Clone(s.in.links)
			s.in.links[i] = linkTo(same[0], o, l.by)
		}
	}
	return s
}

// bestInput pairs s with the figure that it has the best grounds to stand in for. It returns nil if
// there are two such, or if s is explained already.
func (s *stray) bestInput(figures []*quantity) (best *standIn) {
	var said *account
	tied := false
	for _, q := range figures {
		as, fits := s.asValueOf(q)
		// An input can happen to be what the result rounds to. A name beside the stray settles that it is one.
		isOutcome := fits && q.isCopyOf(s.in.value) && !q.isNamedBy(s.label())
		if !fits || isOutcome || q.result != nil && q.result.restsOn(s.in) {
			continue
		}
		if said == nil {
			said = s.account()
		}
		in := &standIn{stray: s, input: q, as: as}
		if !in.weigh(said) || best != nil && in.weight() < best.weight() {
			continue
		}
		if best == nil || in.weight() > best.weight() {
			best, tied = in, false
		} else if q.differs(best.input) {
			tied = true
		}
	}
	if best == nil || tied {
		return nil
	}
	if !best.isLikely() || best.isInput() || best.hasOtherSource() {
		return nil
	}
	return best
}

// isCopyOf reports whether q has the name or the value of a result, and so is no input to it.
func (q *quantity) isCopyOf(result *quantity) bool {
	return q.Unit.Dimension == result.Unit.Dimension && (!q.differs(result) || result.Phrase != "" && slices.ContainsFunc(q.Words(), func(name string) bool {
		return name == result.Phrase || strings.Contains(result.Phrase, " ") && strings.HasSuffix(name, " "+result.Phrase)
	}))
}

// hasOtherSource reports whether the stray equals another figure, or follows from some.
func (in *standIn) hasOtherSource() bool {
	return slices.ContainsFunc(in.in.links[in.at].or, func(other *quantity) bool {
		if other == in.input {
			return !in.named && in.role == noRole
		}
		if !in.Bare() && other.result == nil && other.page.recorded(other.Figure) != other {
			return false // another working has the same stray
		}
		inWorking := slices.ContainsFunc(in.in.claim.Expr.Operands, func(o expr.Operand) bool { return o.Start != in.Start && repeats(&o, other) })
		return other.Unit.Dimension == in.input.Unit.Dimension || !inWorking
	})
}

// yieldsTo reports whether another stray has as good a claim to the input. The workings then try one value after another.
func (in *standIn) yieldsTo(other *standIn) bool {
	return other.Value != in.Value && (other.weight() >= in.weight() || other.wordWeight() >= in.wordWeight() && other.in.value != in.in.value)
}

// state makes the stray a second statement of its input.
func (p *page) state(in *standIn) {
	q, own := in.input, in.own
	switch {
	case own.Bare() && q.isAngle() && in.as.gain == q.Unit.Scale:
		own.implied = &impliedUnit{parseUnits("rad")[0], 1, 0}
	case own.Bare():
		own.implied = &impliedUnit{q.Unit, in.as.gain, in.as.offset}
	case q.Bare() && !own.Unit.Dimension.IsZero():
		q.implied = &impliedUnit{own.Unit, 1, 0}
	}
	if name := strings.Join(q.Words(), " "); in.role == allowance && q.isInPassing() && roleOfName(name) == noRole {
		// In "the output is derated by 12 %", it is not the output that has two values.
		q.Phrase, q.Called = "", []string{"allowance"}
		if q.lowers() {
			q.Called[0] = "derating"
		}
	}
	own.users[0].links[in.at].or = nil
	p.conflict(q, own)
}
