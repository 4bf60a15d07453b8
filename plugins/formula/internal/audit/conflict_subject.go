package audit

import (
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/chain"
	"github.com/threadrev/threadrev/plugins/formula/internal/naming"
)

// isOneSubject reports whether a name that two figures have means the same at both.
func (p *page) isOneSubject(x, y *quantity) bool {
	if p.areColumnsOfCases(x, y) {
		return false
	}
	first, second := p.partOf(x), p.partOf(y)
	carried := x.isNear(y) && (x.hasLabelOf(y) || isTotalResult(x) || isTotalResult(y))
	if first != second && !carried && (p.isVague(x) || p.isVague(y)) {
		return false
	}
	if x.Written != y.Written && x.Written != "" && y.Written != "" {
		return false
	}
	twoPhrases := x.Phrase != "" && y.Phrase != "" && x.Phrase != y.Phrase
	if twoPhrases && x.key() != y.key() && x.plainKey() != y.plainKey() {
		return false // one symbol for two things
	}
	twoParts := first != second && first != "" && second != ""
	return (!twoParts || p.meansOneThing(x, y, first, second)) && p.isOneCase(x, y)
}

// isVague reports whether q's name is one that each part has for itself under its own heading, as "mass" and "output voltage" are.
func (p *page) isVague(q *quantity) bool {
	isPhrase := func(name string) bool { return strings.Contains(name, " ") }
	oneWord := !isPhrase(q.Phrase)
	if !p.isCell(q) {
		oneWord = q.Owner == "" && !slices.ContainsFunc(q.Words(), isPhrase)
	}
	if oneWord && chain.IsMeasureNoun(q.Phrase) {
		return true
	}
	return q.Phrase != "" && isGeneric(q) && roleOfName(q.Phrase) != allowance && !q.isTime()
}

// areColumnsOfCases reports whether two cells stand under headings such as "Rev A" and "Rev B".
func (p *page) areColumnsOfCases(x, y *quantity) bool {
	if !p.isCell(x) || !p.isCell(y) {
		return false
	}
	a, b := x.table().Column(x.Block, x.Start), y.table().Column(y.Block, y.Start)
	return a != "" && b != "" && !chain.IsMeasureNoun(chain.Head(a)) && !p.haveOneHeader(x, y)
}

// isTotalResult reports whether q is a total that the document works out, and so is there to be carried forward.
func isTotalResult(q *quantity) bool { return q.result != nil && strings.HasPrefix(q.Phrase, "total ") }

// meansOneThing reports whether a name means one thing under two headings. It does if it has a word of one of them,
// if one is a topic and the other a part, or if the values are near and two parts would hardly have one each.
func (p *page) meansOneThing(x, y *quantity, first, second string) bool {
	owner, _, _ := strings.Cut(plainName(x.Phrase), " ")
	ofAnyPart := isComponent(owner) || x.Unit.Dimension.IsMoney()
	if !ofAnyPart && x.isNear(y) || p.isOfTheDesign(x) && p.serveOneDesign(x, y) {
		return true
	}
	return sharesWord(owner, first) != sharesWord(owner, second) || isActivity(first) != isActivity(second)
}

// isOfTheDesign reports whether q is named for what the whole document is about.
func (p *page) isOfTheDesign(q *quantity) bool {
	owner, _, _ := strings.Cut(plainName(q.Phrase), " ")
	return naming.HasWord(owner, "plant", "site", "building", "system", "vehicle", "ambient") ||
		p.hasOneTitle && slices.Contains(q.ownWords(), naming.Stem(owner)) && sharesWord(owner, p.blocks[0].Text)
}

// hasLabelOf reports whether two figures have both their words and their symbol in common.
func (q *quantity) hasLabelOf(other *quantity) bool {
	return q.Written != "" && q.Phrase != "" && q.Written == other.Written && q.Phrase == other.Phrase
}

// areTwins reports whether two tables describe two things in one form. They then have one header, and
// lead-ins that read as a series, or else the same rows under different words or on different sheets.
func (p *page) areTwins(x, y *quantity, sameRows bool) bool {
	if first, second := p.blocks[x.Block].Locator.Sheet, p.blocks[y.Block].Locator.Sheet; first != second && sameRows {
		return !naming.HasWord(first+" "+second, "summary", "overview", "inputs") || readAsSeries(first, second)
	}
	a, b := p.introduction(x), p.introduction(y)
	if !p.haveOneHeader(x, y) || p.isSummary(x) || p.isSummary(y) {
		return false
	}
	if a != "" && b != "" && a != b && readAsSeries(caption(a), caption(b)) {
		return true
	}
	if sx, sy := p.sections[x.Block], p.sections[y.Block]; sx != sy {
		return sameRows && !sx.isTopic() && !sy.isTopic()
	}
	return sameRows && a != b && (!isAspectTitle(a) || !isAspectTitle(b))
}

func (p *page) haveOneHeader(x, y *quantity) bool {
	return p.blocks[x.table().Top()].Text == p.blocks[y.table().Top()].Text
}
