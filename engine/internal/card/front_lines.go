package card

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
)

// limitLines groups the limits into broken, changed and unchanged ones, each with the tightest first.
func (c Card) limitLines() (broken, moved, steady []Line) {
	order := make([]int, len(c.Limits))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(c.Limits[a].relativeMargin(), c.Limits[b].relativeMargin()) })
	open := map[string]bool{}
	for _, r := range c.Open(Error) {
		open[r.ID] = r.ID != ""
	}
	for _, i := range order {
		switch l := c.Limits[i]; {
		case l.Broken() && open[l.Remark]:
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

// relativeMargin is the margin as a share of the value, so that limits in any units can be ranked.
func (l Limit) relativeMargin() float64 { return l.Margin / cmp.Or(math.Abs(l.Computed), 1) }

func (l Limit) line(index int) Line {
	line := Line{Sign: Tick, Text: l.Text, Of: Item{Limits, index}}
	if l.Broken() {
		line.Sign = Cross
	}
	if l.ComputedText != "" {
		line.Label, line.Value = Capital(l.Label), Arrow(l.Was, l.ComputedText)
		line.Text = join(", ", l.BoundText+wrapped(" (it was ", l.BoundWas, ")"), l.MarginText)
	}
	return line
}

// resultLines returns the results that have moved, last first since those are what the others lead to, and the ones
// that no source prints. If nothing is wrong, it also returns the last few that are right. It leaves out any that a limit shows.
func (c Card) resultLines() (moved, computed, right []Line) {
	bounded := map[string]bool{}
	for _, l := range c.Limits {
		bounded[l.Label], bounded[fmt.Sprint(l.Computed, l.Unit)] = true, true
	}
	for i, row := range c.Rows {
		switch {
		case row.Mended, bounded[fmt.Sprint(row.Computed, row.Unit)] || row.Name != "" && bounded[row.Name]:
		case row.Was != "":
			moved = append(moved, row.line(Dot, i))
		case row.Matches == nil:
			computed = append(computed, row.line(Dot, i))
		case !row.Wrong() && !row.Disputed:
			right = append(right, row.line(Tick, i))
		}
	}
	slices.Reverse(moved)
	few := max(0, 3-len(c.Limits))
	if len(c.Open(Error, Conflict)) > 0 {
		few = 0
	}
	return moved, computed, right[max(0, len(right)-few):]
}

func (c Card) lostLines() []Line {
	return append(lines(Warn, "Deleted, not mended:", c.Comparison.Deleted...), lines(Warn, "Deleted:", c.Comparison.Dropped...)...)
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
		text := join(" ", r.Used, wrapped("for ", r.Label, "")) + ", from " + r.From + ". " + c.stillSays([]Replacement{r}, false) + "."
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
		values = append(values, join(" ", r.Printed, wrapped("for ", r.Label, ""))+wrapped(", in ", r.Place, ""))
	}
	source := behind[0].Source
	if source == c.Subject {
		source = "The document"
	}
	if !c.isCalledBehind() {
		source += " is behind, and"
	}
	return source + " still says " + strings.Join(values, "; ")
}

// remarkLines returns the open remarks of a level: those with the topic Flip if flips is set, and otherwise
// the rest. It leaves out any that a limit, a question or a change already shows.
func (c Card) remarkLines(level Level, flips bool) (shown []Line) {
	for i, r := range c.Remarks {
		asked := r.ID != "" && slices.ContainsFunc(c.Questions, func(q Question) bool { return q.Remark == r.ID })
		told := asked || r.Topic == Breach || r.Topic == Behind && len(c.Replaced) > 0
		if r.Level != level || r.Accepted != nil || (r.Topic == Flip) != flips || told {
			continue
		}
		line := Line{Sign: levelSigns[level], Text: r.briefly(), Of: Item{Remarks, i}}
		if level == Unchecked {
			line.Lead = "Not checked:"
		}
		shown = append(shown, line)
	}
	return shown
}

func (r Remark) briefly() string { return cmp.Or(r.Brief, r.Text) }

func (c Card) acceptedLines() (shown []Line) {
	for i, r := range c.Remarks {
		if r.Accepted != nil {
			shown = append(shown, Line{Sign: Waived, Text: r.briefly() + " " + r.Accepted.String(), Of: Item{Remarks, i}})
		}
	}
	return shown
}

func (a Acceptance) String() string { return "Accepted by " + a.By + ": “" + a.Reason + "”" }

// questionLines starts with one for each of the people who are asked, since only the front notifies them.
// If it is to be brief, it gives a question's conflict in place of the question, which would repeat its values.
func (c Card) questionLines(brief bool) (shown []Line, people int) {
	var later []Line
	for _, q := range c.OpenQuestions() {
		line := Line{Sign: Ask, To: q.To, Text: q.Ask, Buttons: q.Buttons}
		if i := slices.IndexFunc(c.Remarks, func(r Remark) bool { return r.ID == q.Remark }); brief && i >= 0 && q.Remark != "" {
			line.Text, line.Of = c.Remarks[i].briefly()+" Which holds?", Item{Remarks, i}
		}
		if q.Carried {
			line.To += " (still open)"
		} else if c.Status == Live {
			line.Ping = q.ToID
		}
		if slices.ContainsFunc(shown, func(first Line) bool { return first.To == line.To }) {
			later = append(later, line)
		} else {
			shown = append(shown, line)
		}
	}
	return append(shown, later...), len(shown)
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
