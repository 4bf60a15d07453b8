package card

import (
	"cmp"
	"math"
	"slices"
	"strconv"
)

// A Section is one part of a card's details.
type Section struct {
	Title string
	Lines []Line
}

// The titles of the sections that a surface may have a better way to show.
const (
	ResultsTitle  = "Results"
	EvidenceTitle = "Evidence"
)

// Consequence is what the JSON gives as why a discrepancy matters, if no policy says. No card shows it.
const Consequence = "Whatever was sized, ordered or decided from these figures may be off as well."

// Details lays out all of the card, with its evidence. It leaves out the sections that are empty.
func (c Card) Details() []Section {
	sections := []Section{
		{"What changed", slices.Concat(c.story(), c.lostLines(), lines(Tick, "Mended:", c.Comparison.Mended...))},
		{"What is wrong", slices.Concat(c.inFull(Error, Conflict), c.matters(), c.askedInFull())},
		{"More unconfirmed changes", c.unconfirmedLines()[min(fewDecisions, len(c.Unconfirmed)):]},
		{"More sign-offs", c.signOffLines()[min(1, len(c.SignOffs)):]},
		{"Not checked", c.inFull(Unchecked)},
		{"Workings, with the values that hold", c.workings()},
		{"Limits", c.allLimits()},
		{ResultsTitle, append(c.allRows(), lines("", "", c.Tally)...)},
		{"Edits", c.allEdits()},
		{"Notes", slices.Concat(c.inFull(Note), lines(Dot, "Assumed:", c.Assumptions...), lines(Dot, "Inferred:", c.Inferred...), lines(Warn, "Notice:", c.Notices...))},
		{"Inputs", c.inputs()},
		{EvidenceTitle, c.evidence()},
	}
	return filter(sections, func(s Section) bool { return len(s.Lines) > 0 })
}

func (c Card) story() []Line {
	if c.Change == "" {
		return nil
	}
	return []Line{{Sign: Dot, Text: c.Change, Of: Item{List: Changes}}}
}

func (c Card) inFull(levels ...Level) (shown []Line) {
	for i, r := range c.Remarks {
		if !slices.Contains(levels, r.Level) {
			continue
		}
		line := Line{Sign: levelSigns[r.Level], Text: r.Text, Buttons: r.Buttons, Of: Item{Remarks, i}}
		if r.Accepted != nil {
			line.Sign, line.Text = Waived, r.Text+" "+r.Accepted.String()
		}
		shown = append(shown, line)
		// The results of a source that is behind are under their own title.
		for j := 0; r.Topic != Behind && j < len(r.Also); j++ {
			shown = append(shown, lines("", "", r.Also[j].Text)...)
		}
	}
	return shown
}

func (c Card) matters() []Line {
	if c.WhyItMatters == Consequence {
		return nil
	}
	return lines("", "", c.WhyItMatters)
}

// askedInFull returns the questions. It notifies nobody, since the front of the card has done so.
func (c Card) askedInFull() []Line {
	shown, _ := c.questionLines(false)
	for i := range shown {
		shown[i].Ping = ""
	}
	return shown
}

func (c Card) workings() (shown []Line) {
	for _, row := range c.Rows {
		shown = append(shown, lines(Dot, "", row.Working)...)
	}
	return shown
}

func (c Card) allLimits() (shown []Line) {
	for i, l := range c.Limits {
		shown = append(shown, l.line(i))
	}
	return shown
}

// allRows has what is wrong first. A value with no verdict never reads as passed.
func (c Card) allRows() (shown []Line) {
	for i, row := range c.Rows {
		line := Line{Sign: Tick, Text: row.String(), Of: Item{Rows, i}}
		switch {
		case row.Behind || row.Matches == nil && row.Passes == nil:
			line.Sign = Dot
		case row.Wrong():
			line.Sign = Cross
		}
		if row.Was != "" && row.Was != row.PrintedText {
			line.Text += " (it was " + row.Was + ")"
		}
		if run := slices.IndexFunc(c.Runs, func(r Run) bool { return r.RunID == row.RunID }); run >= 0 {
			line.Text += " [" + strconv.Itoa(run+1) + "]"
		}
		shown = append(shown, line)
	}
	order := []Sign{Cross, Dot, Tick}
	slices.SortStableFunc(shown, func(a, b Line) int { return slices.Index(order, a.Sign) - slices.Index(order, b.Sign) })
	return shown
}

func (c Card) allEdits() (shown []Line) {
	for i, p := range c.Proposals {
		shown = append(append(shown, p.line(i)), lines("", "", p.Changes...)...)
	}
	return shown
}

func (c Card) inputs() (shown []Line) {
	for _, cause := range c.Comparison.Causes {
		if len(cause.Inputs) > 1 {
			shown = append(shown, Line{Sign: Dot, Text: cause.sentence(math.MaxInt) + ".", Link: cause.Link})
		}
	}
	for _, in := range c.Watching {
		shown = append(shown, Line{Sign: Dot, Text: in.String()})
	}
	return shown
}

func (c Card) evidence() (shown []Line) {
	const shortHash = 12
	for _, s := range c.Sources {
		text := join(" · ", s.ID, wrapped("sha256 ", s.SHA256[:min(shortHash, len(s.SHA256))], ""), s.Locator)
		if s.Kind == "message" {
			text = join(" · ", cmp.Or(s.Author, "Someone"), s.Locator, s.ID, wrapped("“", s.Quote, "”"))
		}
		shown = append(shown, Line{Sign: Dot, Text: text, Link: s.Link})
	}
	for i, run := range c.Runs {
		shown = append(shown, Line{Sign: Dot, Lead: "Run [" + strconv.Itoa(i+1) + "]", Text: run.RunID})
	}
	identity := join(" · ", c.ID, wrapped("revision ", string(c.Revision), ""), wrapped("replaces ", c.Supersedes, ""), wrapped("replaced by ", c.SupersededBy, ""))
	return append(shown, Line{Sign: Dot, Lead: "Finding", Text: identity})
}
