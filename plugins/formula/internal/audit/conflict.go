package audit

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/threadrev/threadrev/plugins/formula/internal/chain"
	"github.com/threadrev/threadrev/sdk/units"
)

// A subject is what statements must share before they can disagree.
type subject struct {
	name      string
	dimension units.Dimension
}

// A dispute is a subject with two values, and the first statement of each.
type dispute struct {
	statements []*quantity
	a, b       *quantity
}

// subjects returns the plain statements of fact, by their subjects in the order of their first mention.
func (a *audit) subjects() (order []subject, statements map[subject][]*quantity) {
	statements = map[subject][]*quantity{}
	for _, p := range a.pages {
		for _, q := range p.recent {
			for _, name := range q.subjects() {
				s := subject{name, q.Unit.Dimension}
				if statements[s] == nil {
					order = append(order, s)
				}
				statements[s] = append(statements[s], q)
			}
		}
	}
	return order, statements
}

// findConflicts finds the subjects that are stated with two values.
func (a *audit) findConflicts(order []subject, statements map[subject][]*quantity) {
	var disputes []dispute
	between := map[[2]*section]int{}
	for _, s := range order {
		if d, ok := disputeOf(statements[s]); ok && !slices.ContainsFunc(disputes[max(0, len(disputes)-2):], func(e dispute) bool { return e.a == d.a }) {
			disputes = append(disputes, d)
			between[d.sections()]++
		}
	}
	for _, d := range disputes {
		// Two parts of a text that differ in one thing after another describe two designs.
		if between[d.sections()] <= d.mostShared() && a.isOneThing(d.a, d.b) {
			a.conflict(d.statements...)
		}
	}
}

// subjects returns the names under which q is a plain statement of fact.
func (q *quantity) subjects() (names []string) {
	p := q.page
	labelled := q.Form >= chain.Prose && (!q.Bare() || q.Form == chain.Equated)
	if q.result != nil || !labelled || q.cues&(chain.Qualified|chain.Chosen|chain.Bound) != 0 || q.isInCode() {
		return nil
	}
	if name := plainName(q.Phrase); strings.Contains(name, " ") || isOfTheWhole(name) {
		names = append(names, name)
	}
	if utf8.RuneCountInString(q.Symbol) > 3 && q.Written != "" {
		names = append(names, fold(q.Symbol))
	}
	if names == nil || p.isSetApart(p.sections[q.Block]) || p.isIntroducedAsVariant(q.Block) {
		return nil
	}
	return names
}

// disputeOf finds two values among statements. Three or more are a series.
func disputeOf(statements []*quantity) (d dispute, ok bool) {
	d = dispute{statements: statements, a: statements[0]}
	for _, q := range statements {
		switch {
		case q.cause != nil:
			return d, false // an override has settled it
		case !q.differs(d.a):
		case d.b == nil:
			d.b = q
		case q.differs(d.b):
			return d, false
		}
	}
	return d, d.b != nil
}

func (d *dispute) sections() [2]*section {
	return [2]*section{d.a.page.sections[d.a.Block], d.b.page.sections[d.b.Block]}
}

// mostShared returns how many disputes two sections may have before they count as two designs.
func (d *dispute) mostShared() int {
	if d.a.page == d.b.page && areListedAlike(d.a, d.b) {
		return 1
	}
	return 2
}

// isOneThing reports whether two statements with one name are about the same thing.
func (a *audit) isOneThing(x, y *quantity) bool {
	sx, sy := x.page.sections[x.Block], y.page.sections[y.Block]
	bothUsed := len(x.users) > 0 && len(y.users) > 0
	generic := isGeneric(x) || isGeneric(y)
	switch {
	case x.Symbol != y.Symbol && x.Written != "" && y.Written != "",
		x.Phrase != "" && y.Phrase != "" && x.Symbol == y.Symbol && !sharesWord(x.Phrase, y.Phrase):
		return false
	case x.page != y.page:
		if areSiblings(sx, sy) || areSiblings(sx.top(), sy.top()) {
			return false
		}
		ofWholeDesign := sx.isAspect() || sy.isAspect() || sx.parent.isRoot() || sy.parent.isRoot()
		return !generic || len(a.pages) <= 3 && ofWholeDesign
	case x.differs(y) && (areCases(x, y) || !x.page.isOneCase(x, y)):
		return false
	case x.Block == y.Block && x.Form != chain.Prose, areListedAlike(x, y) && (sx == sy || bothUsed):
		return false // a list of variants, or a symbol that another worked example reuses
	case x.page.isAim(x) && sy.hasWord("result"), y.page.isAim(y) && sx.hasWord("result"):
		return false
	case sx == sy:
		return true
	}
	if generic {
		return sx.isAspect() && sy.isAspect() && !areSiblings(sx, sy)
	}
	// Under two headings that name parts, each part may have its own.
	onlyOne := isOfTheWhole(words(plainName(x.Phrase))[0]) && x.isNear(y) && !areListedAlike(x, y)
	return !areSiblings(sx, sy) && (sx.isAspect() || sy.isAspect() || onlyOne)
}

func (a *audit) conflict(statements ...*quantity) {
	recent := a.conflicts[max(0, len(a.conflicts)-32):]
	if i := slices.IndexFunc(recent, func(other []*quantity) bool { return other[0].place() == statements[0].place() }); i < 0 {
		a.conflicts = append(a.conflicts, slices.Clip(statements))
	} else {
		for _, q := range statements {
			if len(recent[i]) < mostStatements && !slices.Contains(recent[i], q) {
				recent[i] = append(recent[i], q)
			}
		}
	}
}

// mostStatements is how many a report lists for one conflict.
const mostStatements = 16
