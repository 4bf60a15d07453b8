package card

import (
	"cmp"
	"math"
	"slices"
	"strings"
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
	results, computed := c.resultLines()
	groups := []*group{
		{lines: broken, least: 1, most: 4, one: "limit is broken", many: "limits are broken"},
		{lines: moved, least: 1, most: 3},
		movedResults(results, len(broken)+len(moved) > 0),
		{lines: c.changeLines(len(broken)+len(moved)+len(results) > 0), least: 2, most: 3, one: "change", many: "changes"},
		{lines: lines(Warn, "Deleted, not mended:", c.Comparison.Deleted...), least: 1, most: 3, one: "deleted", many: "deleted"},
		{lines: lines(Tick, "Mended:", c.Comparison.Mended...), least: 1, most: 2, one: "mended", many: "mended"},
		{lines: c.remarkLines(Error), least: 1, most: 5, one: "error", many: "errors"},
		{lines: c.remarkLines(Conflict), least: 1, most: 3, one: "conflict", many: "conflicts"},
		{lines: c.questionLines(), least: 3, most: 3, one: "question", many: "questions"},
		{lines: c.unconfirmedLines(), least: 3, most: 3, one: "unconfirmed", many: "unconfirmed"},
		{lines: lines("", "Answer:", c.Answer), least: 1, most: 1},
		{lines: slices.Concat(steady, computed, c.rightLines()), most: 4},
		{lines: c.acceptedLines(), least: 1, most: 2, one: "accepted", many: "accepted"},
		{lines: c.remarkLines(Unchecked), least: 1, most: 3, one: "not checked", many: "not checked"},
		{lines: lines(Warn, "Notice:", c.Notices...), least: 1, most: 2, one: "notice", many: "notices"},
		{lines: c.editLines(), least: 1, most: 2, one: "edit", many: "edits"},
		{lines: c.signOffLines(), least: 1, most: 3, one: "sign-off", many: "sign-offs"},
		{lines: c.remarkLines(Note), most: 2, one: "note", many: "notes"},
	}
	deal(groups, frontRows)
	var front Front
	var counts []string
	for _, g := range groups {
		if front.Lines = append(front.Lines, g.lines[:g.shown]...); g.many != "" {
			counts = append(counts, g.rest())
		}
	}
	front.Footer = join(" · ", slices.Concat(counts, []string{c.checked(), some(len(c.Assumptions), "assumption", "assumptions"), c.watching()})...)
	return front
}

func (g *group) rest() string {
	if g.shown > 0 {
		g.word = cmp.Or(g.word, "more")
	}
	return some(len(g.lines)-g.shown, join(" ", g.word, g.one), join(" ", g.word, g.many))
}

// deal gives out rows in rounds, so that many errors do not crowd out the one question.
func deal(groups []*group, rows int) {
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

// limitLines sorts the limits by what the reader needs of them, and each sort by margin.
func (c Card) limitLines() (broken, moved, steady []Line) {
	order := make([]int, len(c.Limits))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(c.Limits[a].slack(), c.Limits[b].slack()) })
	for _, i := range order {
		switch l := c.Limits[i]; {
		case l.Broken() && c.Remark(l.Remark) != nil && !c.IsAccepted(l.Remark):
			broken = append(broken, l.line(i))
		case l.Broken(): // its remark is shown instead
		case l.Was != "" || l.BoundWas != "" || l.Turned:
			moved = append(moved, l.line(i))
		default:
			steady = append(steady, l.line(i))
		}
	}
	return broken, moved, steady
}

// slack is the margin as a share of the value, so that limits in any units can be ranked.
func (l Limit) slack() float64 { return l.Margin / cmp.Or(math.Abs(l.Computed), 1) }

func (l Limit) line(index int) Line {
	line := Line{Sign: Tick, Text: l.Text, Of: Item{Limits, index}}
	if l.Broken() {
		line.Sign = Cross
	}
	if l.ComputedText != "" {
		line.Label, line.Value = Capital(l.Label), Arrow(l.Was, l.ComputedText)
		line.Text = join(", ", l.BoundText+wrap(" (it was ", l.BoundWas, ")"), l.MarginText)
	}
	return line
}

// resultLines returns the results that have moved, last first since those are what
// the others lead to, and the ones that no source prints. It leaves out any that a limit shows.
func (c Card) resultLines() (moved, computed []Line) {
	for i, row := range c.Rows {
		if row.Was == "" && row.Matches != nil || c.bounds(row) {
			continue
		}
		line := row.line(Dot, i)
		if row.Was != "" {
			moved = append(moved, line)
		} else if !slices.ContainsFunc(c.Remarks, func(r Remark) bool { return r.Topic == Flip && strings.Contains(r.Text, " "+row.ComputedText) }) {
			computed = append(computed, line)
		}
	}
	slices.Reverse(moved)
	return moved, computed
}

// rightLines returns the last few results of a card that has nothing more pressing to show.
func (c Card) rightLines() (shown []Line) {
	const few = 3
	if len(c.Open(Error, Conflict)) > 0 {
		return nil
	}
	for i, row := range slices.Backward(c.Rows) {
		if len(shown)+len(c.Limits) < few && row.Was == "" && row.Matches != nil && !row.Wrong() && !row.Disputed && !c.bounds(row) {
			shown = append(shown, row.line(Tick, i))
		}
	}
	slices.Reverse(shown)
	return shown
}

func (c Card) bounds(row Row) bool {
	return slices.ContainsFunc(c.Limits, func(l Limit) bool { return l.Bounds(row) })
}

func (r Row) line(sign Sign, index int) Line {
	if r.Passes != nil && !*r.Passes {
		sign = Cross
	}
	return Line{Sign: sign, Label: Capital(cmp.Or(r.Name, r.Label)), Value: Arrow(r.Was, r.ComputedText), Of: Item{Rows, index}}
}

// movedResults only counts the results if a limit has already told what came of the change.
func movedResults(results []Line, afterLimits bool) *group {
	g := &group{lines: results, least: 1, most: 3, one: "result moved", many: "results moved", word: "other"}
	if afterLimits {
		g.least, g.most = 0, 0
	}
	return g
}

// changeLines says who changed what, and what the sources still say. They explain what has moved, if anything has.
func (c Card) changeLines(moved bool) (told []Line) {
	const most = 3
	unexplained := slices.Clone(c.Replaced)
	for _, cause := range c.Comparison.Causes {
		line := Line{Lead: "Because", Text: cause.sentence(most) + ".", Link: cause.Link, Of: Item{List: Changes}}
		if !moved {
			line.Sign, line.Lead = Dot, ""
		}
		isCaused := func(r Replacement) bool {
			return slices.ContainsFunc(cause.Inputs, func(m Move) bool { return m.Quantity == r.Quantity })
		}
		if behind := filter(unexplained, isCaused); len(behind) > 0 {
			line.Text += " " + c.stillSays(behind[:min(len(behind), most)], len(cause.Inputs) > 1) + "."
		}
		told, unexplained = append(told, line), slices.DeleteFunc(unexplained, isCaused)
	}
	if told == nil && c.Change != "" {
		told = []Line{{Lead: "Changed:", Text: c.Change, Of: Item{List: Changes}}}
	}
	for _, r := range unexplained {
		text := join(" ", r.Used, wrap("for ", r.Label, "")) + ", from " + r.From + ". " + c.stillSays([]Replacement{r}, false) + "."
		told = append(told, Line{Lead: "Rev used", Text: text, Of: Item{List: Changes}})
	}
	return told
}

func (c Card) stillSays(behind []Replacement, named bool) string {
	var values []string
	for _, r := range behind {
		if !named {
			r.Label = ""
		}
		values = append(values, join(" ", r.Printed, wrap("for ", r.Label, ""))+wrap(", in ", r.Place, ""))
	}
	source := behind[0].Source
	if source == c.Subject {
		source = "The document"
	}
	if !strings.HasPrefix(c.Headline, "Behind ") {
		source += " is behind, and"
	}
	return source + " still says " + strings.Join(values, "; ")
}

// remarkLines leaves out the remarks whose figures other lines have.
func (c Card) remarkLines(level Level) (shown []Line) {
	for i, r := range c.Remarks {
		if r.Level != level || r.Accepted != nil || r.Topic == Breach || r.Topic == Behind && len(c.Replaced) > 0 {
			continue
		}
		line := Line{Sign: levelSigns[level], Text: cmp.Or(r.Brief, r.Text), Of: Item{Remarks, i}}
		if level == Unchecked {
			line.Lead = "Not checked:"
		}
		shown = append(shown, line)
	}
	return shown
}

func (c Card) acceptedLines() (shown []Line) {
	for i, r := range c.Remarks {
		if r.Accepted != nil {
			shown = append(shown, Line{Sign: Waived, Text: cmp.Or(r.Brief, r.Text) + " " + r.Accepted.String(), Of: Item{Remarks, i}})
		}
	}
	return shown
}

func (a Acceptance) String() string { return "Accepted by " + a.By + ": “" + a.Reason + "”" }

func (c Card) questionLines() (shown []Line) {
	for _, q := range c.OpenQuestions() {
		line := Line{Sign: Ask, To: q.To, Text: q.Ask, Buttons: q.Buttons}
		if q.Carried {
			line.To += " (still open)"
		} else if c.Status == Live {
			line.Ping = q.ToID
		}
		shown = append(shown, line)
	}
	return shown
}

func (c Card) unconfirmedLines() (shown []Line) {
	for _, q := range c.Unconfirmed {
		shown = append(shown, Line{Sign: Ask, Text: q.Text + " That is unconfirmed.", Link: q.Link, Buttons: q.Buttons})
	}
	return shown
}

// editLines leaves out the edits that are history.
func (c Card) editLines() (shown []Line) {
	for i, p := range c.Proposals {
		if p.Status != "void" && !p.Carried {
			shown = append(shown, p.line(i))
		}
	}
	return shown
}

func (p Proposal) line(index int) Line {
	return Line{Sign: Pen, Text: "[" + p.Status + "] " + p.Text, Buttons: p.Buttons, Of: Item{Proposals, index}}
}

func (c Card) signOffLines() (shown []Line) {
	for _, s := range c.SignOffs {
		if s.Lapsed {
			shown = append(shown, Line{Sign: Warn, Lead: "Lapsed:", Text: "the sign-off by " + s.By + "."})
		} else {
			shown = append(shown, Line{Sign: Waived, Lead: "Signed off", Text: "by " + s.By + ", for this version on these inputs."})
		}
	}
	return shown
}

func lines(sign Sign, lead string, texts ...string) (shown []Line) {
	for _, text := range texts {
		if text != "" {
			shown = append(shown, Line{Sign: sign, Lead: lead, Text: text})
		}
	}
	return shown
}

// checked counts what is right, unless the verdict has done so.
func (c Card) checked() string {
	if len(c.Open(Error, Conflict)) == 0 && strings.Contains(c.Headline, c.sound()[min(1, len(c.sound())):]) {
		return ""
	}
	return some(len(filter(c.Rows, func(r Row) bool { return r.Matches != nil && *r.Matches && !r.Disputed })), "result reproduces", "results reproduce")
}

func (c Card) watching() string {
	inputs := some(len(c.Watching), "input", "inputs")
	switch {
	case c.Watched:
		return wrap("watching ", inputs, "")
	case c.Checks() == 0:
		return ""
	}
	return wrap("rests on ", inputs, "")
}
