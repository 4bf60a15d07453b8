package card

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/mitchellh/go-wordwrap"
)

// A Terminal lays cards out as text.
type Terminal struct {
	// Width is the column to wrap at; 100 if zero.
	Width int
	Color bool
	// All lists every reproduced result, and not just the first few.
	All bool
}

// The ANSI styles in use.
const (
	bold   = "1"
	faint  = "2"
	red    = "1;31"
	green  = "1;32"
	yellow = "1;33"
)

type mark struct{ sign, style string }

var outcomeMarks = map[Outcome]mark{Clean: {"✓", green}, Incomplete: {"!", yellow}, Open: {"?", yellow}, Discrepancy: {"✗", red}}

// Render returns the card's lines.
func (t Terminal) Render(c Card) string {
	p := &page{Terminal: t}
	m := outcomeMarks[c.Outcome]
	if c.Status != Live {
		m = mark{strings.ToUpper(string(c.Status)) + " ·", yellow}
	}
	p.text.WriteString(p.paint(m.style, m.sign+" "+Printable(c.Headline)) + "\n")
	p.section(func() {
		p.field("Status", yellow, c.StatusNote)
		p.field("Changed", bold, c.Change)
		p.field("Replaces", bold, c.Supersedes)
		for _, q := range c.Unconfirmed {
			p.field("Unsure", yellow, q.Text+" That is unconfirmed.")
		}
	})
	p.section(func() {
		p.field("Error", red, c.Said(Error)...)
		p.field("Conflict", yellow, c.Said(Conflict)...)
		p.field("Answer", bold, c.Answer)
		p.field("Matters", bold, c.WhyItMatters)
		for _, q := range c.Questions {
			if q.Carried {
				q.To += " (still open)"
			}
			p.field("Question", yellow, "For "+q.To+": "+q.Ask)
		}
		p.field("Next", bold, c.Resolution)
		for _, proposal := range c.Proposals {
			p.field("Edit", bold, "["+proposal.Status+"] "+proposal.Text)
		}
	})
	p.section(func() {
		p.field("Checked", bold, c.Tally)
		p.limits(c)
		p.rows(c)
		p.field("Unchecked", yellow, c.Said(Unchecked)...)
	})
	p.section(func() {
		p.field("Note", faint, c.Said(Note)...)
		p.field("Assumed", faint, c.Assumptions...)
		p.field("Inferred", faint, c.Inferred...)
		p.field("Notice", yellow, c.Notices...)
		p.evidence(c)
	})
	return p.text.String()
}

type page struct {
	Terminal

	text  strings.Builder
	apart bool // a blank line is due before the next field
}

const labelWidth = 11

func (p *page) section(write func()) {
	p.apart = true
	write()
}

func (p *page) field(label, style string, texts ...string) {
	margin := strings.Repeat(" ", labelWidth)
	for _, text := range texts {
		if text == "" {
			continue
		}
		if p.apart {
			p.text.WriteString("\n")
		}
		wrapped := wordwrap.WrapString(Printable(text), uint(max(40, cmp.Or(p.Width, 100)-labelWidth)))
		p.text.WriteString(p.paint(style, fmt.Sprintf("%*s", labelWidth-2, label)) + "  " + strings.ReplaceAll(wrapped, "\n", "\n"+margin) + "\n")
		p.apart = false
	}
}

func (p *page) paint(style, text string) string {
	if !p.Color {
		return text
	}
	return "\x1b[" + style + "m" + text + "\x1b[0m"
}

// few is how many of the limits that hold, and of the results that are right, a card lists.
const few = 8

// limits lists those that hold. A broken one has its error.
func (p *page) limits(c Card) {
	held := slices.DeleteFunc(slices.Clone(c.Limits), Limit.Broken)
	for i, l := range held {
		if i == few && !p.All {
			p.field("✓", green, fmt.Sprintf("and %d more limits, which --all lists", len(held)-few))
			return
		}
		p.field("✓", green, l.Text)
	}
}

// rows lists what is wrong in full, and keeps what is right short.
func (p *page) rows(c Card) {
	runs := map[string]int{}
	for i, run := range c.Runs {
		runs[run.RunID] = i + 1
	}
	rows, right := slices.Clone(c.Rows), 0
	slices.SortStableFunc(rows, func(a, b Row) int { return a.rank() - b.rank() })
	for _, row := range rows {
		m := rowMarks[row.rank()]
		if m.style == green {
			if right++; right > few && !p.All {
				continue
			}
		}
		p.field(m.sign, m.style, fmt.Sprintf("%s [%d]", row, runs[row.RunID]))
	}
	if right > few && !p.All {
		p.field("✓", green, fmt.Sprintf("and %d more, which --all lists", right-few))
	}
}

var rowMarks = []mark{{"✗", red}, {"•", bold}, {"✓", green}}

func (r Row) rank() int {
	switch {
	case r.Wrong():
		return 0
	case r.Matches == nil && r.Passes == nil:
		return 1
	}
	return 2
}

// String returns the row as plain text.
func (r Row) String() string {
	text := r.Label + ": " + r.ComputedText
	if r.PrintedText != "" {
		text = r.Label + ": printed " + r.PrintedText + ", computed " + r.ComputedText
	}
	if r.Passes != nil && !*r.Passes {
		text += ", fails its check"
	}
	return text
}

func (p *page) evidence(c Card) {
	for _, s := range c.Sources {
		parts := []string{s.ID, s.Locator, s.Link}
		if s.Quote != "" {
			s.Quote = "“" + s.Quote + "”"
		}
		if s.Kind == "message" {
			parts = []string{s.Author, s.Locator, s.ID, s.Quote, s.Link}
		} else if s.SHA256 != "" {
			parts = slices.Insert(parts, 1, "sha256 "+s.SHA256[:min(12, len(s.SHA256))])
		}
		p.field("Source", faint, strings.Join(slices.DeleteFunc(parts, func(s string) bool { return s == "" }), " · "))
	}
	for i, run := range c.Runs {
		p.field("Run", faint, fmt.Sprintf("[%d] %s", i+1, run.RunID))
	}
	p.field("Finding", faint, c.ID+" · revision "+string(c.Revision))
}

// IsControl reports whether a character steers a terminal or reorders the text around it.
func IsControl(r rune) bool {
	return unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.Is(unicode.Bidi_Control, r)
}

// Printable keeps users' text from moving the cursor or posing as another line.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if IsControl(r) {
			return ' '
		}
		return r
	}, text)
}
