package card

import (
	"cmp"
	"math"
	"slices"
	"unicode/utf8"
)

// A Front is what a card shows before anyone asks for its details.
type Front struct {
	Lines []Line
	// Footer counts what was checked, and all that only the details have.
	Footer string
}

// The room for lines, in rows of some width. With the headline, the footer and the buttons that makes twelve.
const (
	frontRows  = 9
	frontWidth = 96
)

// fewDecisions is how many unconfirmed changes the front shows, and how many sign-offs.
const fewDecisions = 3

// A group is lines of one kind, of which the front shows the first few.
type group struct {
	lines []Line
	// least are shown whatever the room, and most is the limit.
	least, most int
	// one and many follow the count of those that are left out, after word or else "more".
	one, many, word string
	shown           int
}

// Front lays out the card for a reader who has five seconds: what moved, who
// changed what, what else is wrong, and what there is to decide.
func (c Card) Front() Front {
	broken, moved, steady := c.limitLines()
	results, computed, right := c.resultLines()
	questions, people := c.questionLines(true)
	flips := c.remarkLines(Conflict, true)
	// What decides the verdict is not to be crowded by what does not.
	if len(broken) > 0 {
		steady = nil
	}
	if len(flips) > 0 {
		computed = nil
	}
	groups := []*group{
		{lines: broken, least: 1, most: frontRows, one: "limit is broken", many: "limits are broken"},
		{lines: flips, least: 1, most: 2, one: "conflict", many: "conflicts"},
		{lines: moved, least: 1, most: 3},
		movedResults(results, len(broken)+len(flips)+len(moved) > 0),
		{lines: c.changeLines(len(broken)+len(flips)+len(moved)+len(results) > 0), least: 2, most: 3, one: "change", many: "changes"},
		{lines: c.lostLines(), least: 1, most: 3, one: "deleted", many: "deleted"},
		{lines: lines(Tick, "Mended:", c.Comparison.Mended...), least: 1, most: 2, one: "mended", many: "mended"},
		{lines: c.remarkLines(Error, false), least: 1, most: 5, one: "error", many: "errors"},
		{lines: c.remarkLines(Conflict, false), least: 1, most: 3, one: "conflict", many: "conflicts"},
		{lines: questions, least: people, most: max(people, 3), one: "question", many: "questions"},
		{lines: c.unconfirmedLines(), least: fewDecisions, most: fewDecisions, one: "unconfirmed", many: "unconfirmed"},
		{lines: lines("", "Answer:", c.Answer), least: 1, most: 1},
		{lines: slices.Concat(steady, computed, right), most: 4},
		{lines: c.acceptedLines(), least: 1, most: 2, one: "accepted", many: "accepted"},
		{lines: c.remarkLines(Unchecked, false), least: 1, most: 3, one: "not checked", many: "not checked"},
		{lines: lines(Warn, "Notice:", c.Notices...), least: 1, most: 2, one: "notice", many: "notices"},
		{lines: c.editLines(), least: 1, most: 2, one: "edit", many: "edits"},
		{lines: c.signOffLines(), least: 1, most: fewDecisions, one: "sign-off", many: "sign-offs"},
		{lines: c.remarkLines(Note, false), most: 2, one: "note", many: "notes"},
	}
	allotRows(groups, frontRows)
	var front Front
	var counts []string
	for _, g := range groups {
		if front.Lines = append(front.Lines, g.lines[:g.shown]...); g.many != "" {
			counts = append(counts, g.rest())
		}
	}
	front.Footer = join(" · ", slices.Concat(counts, []string{c.checked(), countedIfAny(len(c.Assumptions), "assumption", "assumptions"), c.watching()})...)
	return front
}

func (g *group) rest() string {
	if g.shown > 0 {
		g.word = cmp.Or(g.word, "more")
	}
	return countedIfAny(len(g.lines)-g.shown, join(" ", g.word, g.one), join(" ", g.word, g.many))
}

// allotRows gives out rows in rounds, so that many errors do not crowd out the one question.
func allotRows(groups []*group, rows int) {
	show := func(g *group) { rows, g.shown = rows-g.lines[g.shown].rows(), g.shown+1 }
	for _, g := range groups {
		for g.shown < min(g.least, len(g.lines)) {
			show(g)
		}
	}
	for before := math.MaxInt; rows < before; {
		before = rows
		for _, g := range groups {
			if g.shown < min(g.most, len(g.lines)) && g.lines[g.shown].rows() <= rows {
				show(g)
			}
		}
	}
}

func (l Line) rows() int { return 1 + utf8.RuneCountInString(l.String())/frontWidth }

// checked counts the results that reproduce, unless the headline already does.
func (c Card) checked() string {
	if len(c.Said(Error, Conflict)) == 0 && c.accepted() == "" && !c.Comparison.HasLost() && len(c.turned()) != 1 {
		return ""
	}
	return countedIfAny(c.unlisted()+len(filter(c.Rows, func(r Row) bool { return r.Matches != nil && *r.Matches && !r.Disputed })), "result reproduces", "results reproduce")
}

func (c Card) watching() string {
	inputs := countedIfAny(c.Inputs, "input", "inputs")
	switch {
	case c.Watched:
		return wrapped("watching ", inputs, "")
	case c.Checks() == 0:
		return ""
	}
	return wrapped("rests on ", inputs, "")
}
