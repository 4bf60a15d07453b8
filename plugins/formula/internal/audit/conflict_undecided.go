package audit

import (
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/chain"
	"github.com/threadrev/threadrev/plugins/formula/internal/requirement"
	"github.com/threadrev/threadrev/plugins/formula/internal/wire"
	"github.com/threadrev/threadrev/sdk"
)

const (
	twoValues   = "the document gives this name another value elsewhere, and may mean the same thing by it"
	namesResult = "it names a result and gives another figure, which may be a limit on it or a second value"
)

// listUndecided lists the figures that may contradict or bound another of their name. Otherwise the card would be clean.
func (p *page) listUndecided(undecided []dispute) {
	settled := map[*quantity]bool{}
	for _, conflict := range p.conflicts {
		for _, q := range conflict {
			settled[q] = true
		}
	}
	for i := range p.limits {
		l := &p.limits[i]
		for _, q := range append([]*quantity{l.base, l.by}, l.twins...) {
			settled[q] = true
		}
	}
	list := func(q *quantity, reason string) {
		settled[q] = true
		p.doubtAt(p.clauseOf(q), reason)
	}
	results := p.resultsByName()
	for _, q := range p.recent {
		if len(results) > 0 && !settled[q] && p.isUnusedProse(q) && p.mayContradict(q, q.resultNamed(results)) {
			list(q, namesResult)
		}
	}
	for _, d := range undecided {
		q := d.b
		if q.result != nil {
			q = d.a
		}
		if !settled[d.a] && !settled[d.b] && !p.covered.has(q.Block, q.Start) {
			list(q, twoValues)
		}
	}
	sortByPlace(p.unchecked)
}

// clauseOf returns the place of q's sentence up to its end.
func (p *page) clauseOf(q *quantity) wire.Place {
	before, _ := q.sides()
	return p.place(q.Block, q.Start-len(strings.TrimLeft(strings.ToValidUTF8(before, ""), " ")), q.End)
}

// mayBeOne reports whether two values have a specific name in common, and nothing gives them to different things.
func (p *page) mayBeOne(x, y *quantity) bool {
	switch {
	case !x.isSpecific(), !y.isSpecific(), x.Written != y.Written:
		return false
	case areListedAlike(x, y) && p.holder(x) == p.holder(y), areCases(x, y), p.areColumnsOfCases(x, y):
		return false
	}
	return p.isOneCase(x, y)
}

// isSpecific reports whether q's name is not one that any part could have, as "output voltage" and "motor power" are.
func (q *quantity) isSpecific() bool {
	owner, rest, _ := strings.Cut(plainName(q.Phrase), " ")
	onlyMeasure := rest == "" && chain.IsMeasureNoun(owner)
	return !isGeneric(q) && !onlyMeasure && (!isComponent(owner) || q.page.isOfTheDesign(q))
}

// resultsByName returns the results by their names. A name that several have gives nil.
func (p *page) resultsByName() map[subject]*quantity {
	named := map[subject]*quantity{}
	for _, r := range p.results {
		if q := r.value; q.Name() != "" && !r.unprinted {
			s := subject{strings.Join(words(q.Name()), " "), q.Unit.Dimension}
			if _, seen := named[s]; seen {
				q = nil
			}
			named[s] = q
		}
	}
	return named
}

// isUnusedProse reports whether q is a figure in prose that has played no part.
func (p *page) isUnusedProse(q *quantity) bool {
	unused := q.result == nil && q.twin == nil && len(q.users) == 0
	return unused && p.blocks[q.Block].Kind == sdk.Paragraph && !p.covered.has(q.Block, q.Start)
}

// resultNamed returns the result whose whole name leads to q with no other figure between them, or follows it
// as in "25 s for the dwell time". It is nil if there is none, or if the sentence sets no limit.
func (q *quantity) resultNamed(results map[subject]*quantity) *quantity {
	const reach, longest = 10, 5 // words
	before, after := q.sides()
	if requirement.SetsNoLimit(before+after) || strings.ContainsAny(before, "<>≤≥") || strings.Contains(after, "?") {
		return nil
	}
	said := words(before[strings.LastIndexAny(before, "0123456789,;")+1:])
	if next := words(after); strings.HasPrefix(after, " for the ") || strings.HasPrefix(after, " on the ") {
		said = append(said, next[:min(len(next), longest)]...)
	}
	for from := max(0, len(said)-reach); from < len(said); from++ {
		for to := min(len(said), from+longest); to > from; to-- {
			if r := results[subject{strings.Join(said[from:to], " "), q.Unit.Dimension}]; r != nil && (to == len(said) || chain.IsStopWord(said[to])) && r.isSameAfter(said[:from]) {
				return r
			}
		}
	}
	return nil
}

// isSameAfter reports whether the words before q's name leave it the same thing. "The fan power" is not the "power", unless a heading over that says so.
func (q *quantity) isSameAfter(lead []string) bool {
	headings := q.headingWords()
	for len(lead) > 0 && !chain.IsStopWord(lead[len(lead)-1]) && slices.Contains(headings, lead[len(lead)-1]) {
		lead = lead[:len(lead)-1]
	}
	return len(lead) == 0 || slices.Contains([]string{"the", "a", "an", "its", "our"}, lead[len(lead)-1])
}

func (q *quantity) headingWords() (all []string) {
	for s := q.page.sections[q.Block]; s != nil; s = s.parent {
		all = append(all, words(s.title)...)
	}
	return all
}

// mayContradict reports whether q is another value for the result r, which may be nil, and no word explains that.
func (p *page) mayContradict(q, r *quantity) bool {
	if r == nil || q.Bare() != r.Bare() || q.Bare() && q.Noun != "" {
		return false
	}
	otherValue := q.differs(r) && !isRounded(q, r) && ratioOf(q.SI(), r.SI()) <= 3
	switch {
	case !otherValue, (q.cues|r.cues)&(setAside&^chain.Bound) != 0, p.isAdjusted(q), p.isSetApart(q.section()), p.isSetApart(r.section()):
		return false
	}
	headings := r.headingWords()
	return !q.hasOwnCondition(r, stems(strings.Join(headings, " "))...) &&
		p.isOneCase(r, q, append(headings, "may", "max", "maximum", "min", "minimum", "under")...) // these word a bound, not a case
}
