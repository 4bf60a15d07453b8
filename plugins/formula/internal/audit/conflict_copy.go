package audit

import (
	"math"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/chain"
	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/plugins/formula/internal/judge"
	"github.com/threadrev/threadrev/plugins/formula/internal/naming"
	"github.com/threadrev/threadrev/sdk/units"
)

// needNotAgree reports whether two figures with one name need not agree, as when one is rounded, chosen or only an aim.
func (p *page) needNotAgree(x, y *quantity) bool {
	x, y = originalFirst(x, y)
	switch {
	case ratioOf(x.SI(), y.SI()) > 3, x.Block == y.Block, isRounded(x, y), isRounded(y, x):
		return true
	case (x.cues|y.cues)&setAside != 0, x.isWishedOrChosen(), y.isWishedOrChosen(), p.isAdjusted(x) != p.isAdjusted(y):
		return true
	case p.isAim(x) && p.isSummary(y), p.isAim(y) && (x.result != nil || p.isSummary(x)):
		return true
	}
	// A part is bought in the next size, and a wrong result is reported as that.
	return x.result != nil && (x.result.finding.Grade < judge.Loose || y.NamesSize() || y.counted() != "")
}

// originalFirst orders two figures so that the second is the likelier copy: it is no result, or else a working uses it.
func originalFirst(x, y *quantity) (original, repeat *quantity) {
	if y.result != nil || x.result == nil && len(x.users) > 0 {
		return y, x
	}
	return x, y
}

// shouldRepeat reports whether one of two figures with one name is there to repeat the other.
func (p *page) shouldRepeat(x, y *quantity) bool {
	x, y = originalFirst(x, y)
	cells := p.isCell(x) && p.isCell(y)
	switch {
	case x.result != nil:
		// What comes straight after a result may be the figure that is ordered or allowed.
		elsewhere := y.Block < x.Block || p.holder(x) != p.holder(y)
		quoted := elsewhere && y.Form >= chain.Prose && y.isSpecific() && y.owner() == ""
		carriedOn := y.Block > x.Block && len(y.users) > 0
		inTwoTables := cells && x.table() != y.table()
		return quoted || carriedOn || p.isSummary(y) || inTwoTables
	case cells:
		return x.table() != y.table()
	case areListedAlike(x, y) && x.section() == y.section() && !y.isGivenInline():
		return false // two lines of one list are variants, but a value that is given along with its working is not in the list
	case y.Form < chain.Prose && y.NamesSize(), y.hasOwnCondition(x), y.hasOwnSubject(x):
		return false
	}
	onlyCopyUsed := len(x.users) == 0 && len(y.users) > 0
	return (onlyCopyUsed || p.serveOneDesign(x, y)) && p.isFact(x)
}

// serveOneDesign reports whether two values of a name go into different results. Two cases would each work out the same one.
func (p *page) serveOneDesign(x, y *quantity) bool {
	x0, y0 := x.firstUse(), y.firstUse()
	if x0 == nil || y0 == nil || x0 == y0 {
		return false
	}
	vague := len(x.ownWords())+len(y.ownWords()) == 0 && !x.hasLabelOf(y) && !x.isSpecific()
	return !vague && (x.isNear(y) || p.isOfTheDesign(x)) && !x0.result.isLike(y0.result)
}

// isLike reports whether two results are one calculation: they measure the same, and have one name or operands of the same kinds.
func (r *result) isLike(other *result) bool {
	kind := func(l link) (d units.Dimension) {
		if l.from != nil {
			d = l.from.Unit.Dimension
		}
		return d
	}
	x, y := r.value, other.value
	switch {
	case x.Unit.Dimension != y.Unit.Dimension:
		return false
	case x.Name() == y.Name(), x.Phrase == "", y.Phrase == "":
		return true
	case len(r.links) != len(other.links):
		return chain.Head(x.Phrase) == chain.Head(y.Phrase)
	}
	return slices.EqualFunc(r.links, other.links, func(a, b link) bool { return kind(a) == kind(b) })
}

// areCases reports whether two values each go into their own copy of one calculation.
func areCases(x, y *quantity) bool {
	x0, y0 := x.firstUse(), y.firstUse()
	twoResults := x0 != nil && y0 != nil && x0 != y0
	return twoResults && x0.Name() != "" && x0.Name() == y0.Name()
}

// firstUse returns the first result that has q as an operand, or nil.
func (q *quantity) firstUse() *quantity {
	if len(q.users) == 0 {
		return nil
	}
	return q.users[0].value
}

// isWishedOrChosen reports whether words before q, other than those of its name, make it an aim or a choice.
func (q *quantity) isWishedOrChosen() bool {
	before, _ := q.sides()
	return chain.CuesOf(strings.Join(without(words(before), words(q.Phrase)), " "))&(chain.Wished|chain.Chosen) != 0
}

// isGivenInline reports whether q is stated in a clause such as "where V = 12 V".
func (q *quantity) isGivenInline() bool {
	before, _ := q.sides()
	return naming.HasWord(before, "where", "with", "using", "taking", "substituting") || naming.HasWord(q.page.introduction(q), "where")
}

// isFact reports whether q is given as a value of the design, and not only in passing.
func (p *page) isFact(q *quantity) bool {
	wished := q.cues&chain.Wished != 0 && q.Form < chain.Prose && !q.Bare() && !expr.IsCalendar(q.Unit)
	namedMeasure := !q.Bare() && q.hasCalledName()
	given := q.Form >= chain.Prose || q.Noun != "" || p.isCell(q) || namedMeasure
	return given && !wished && !p.isIntroducedAsVariant(q.Block)
}

// isRounded reports whether q is other to fewer digits, or the whole number above or below it.
func isRounded(q, other *quantity) bool {
	o := &expr.Operand{Figure: *q.Figure}
	place, gap := q.Step*math.Pow10(o.Digits()-significant(o)), math.Abs(q.Unit.FromSI(other.SI())-q.Value)
	coarser := place*q.Unit.Scale > other.Step*other.Unit.Scale
	toNearest := gap <= place/2 && gap < math.Abs(q.Value)/10
	upOrDown := gap < place && (q.Bare() && place == 1 || gap < math.Abs(q.Value)/25)
	return coarser && (toNearest || upOrDown)
}

// isAdjusted reports whether the words around q speak of a margin or the like.
func (p *page) isAdjusted(q *quantity) bool {
	const reach = 60 // bytes
	text := p.blocks[q.Block].Text
	return chain.Adjusts(text[max(0, q.Start-reach):min(len(text), q.End+reach)])
}

// isSummary reports whether q is under a heading, or in a table, that repeats results.
func (p *page) isSummary(q *quantity) bool {
	if grid := q.table(); grid != nil && naming.HasWord(p.blocks[grid.Top()].Text+" "+p.introduction(q), "key", "summary", "headline") {
		return true
	}
	return p.sections[q.Block].hasWord("summary", "overview", "conclusion", "result", "finding", "abstract", "glance", "headline", "figure")
}

// isAim reports whether q is under a heading of what the design is to achieve.
func (p *page) isAim(q *quantity) bool {
	return p.sections[q.Block].hasWord("requirement", "target", "goal", "spec", "specification", "criteria")
}
