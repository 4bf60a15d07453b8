package console

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/design"
)

// A margin is a limit as a bar, which starts at the bound and runs right for room to spare and left for an excess.
type margin struct {
	card.Limit

	Name, Value span
	// Others has the values that it may have instead, which the bar does not show.
	Others []string
	// Mood is holds, broken or stale.
	Mood string
	Bar  segment
}

// boundAt is where the bound is on a bar, in hundredths of its length.
const boundAt = 25

func marginOf(l card.Limit) margin {
	m, slack := margin{Limit: l, Name: span{Text: l.Label}, Value: span{Text: l.ComputedText}, Mood: "holds"}, l.Slack()
	// Even a margin of nothing has a sliver, to carry its colour.
	start, length := float64(boundAt), min(max(slack*(100-boundAt), 1), 100-boundAt)
	if l.Broken() {
		length = min(max(-slack*(100-boundAt), 1), boundAt)
		m.Mood, start = "broken", boundAt-length
	}
	m.Bar = segment{Start: fmt.Sprintf("%.1f%%", start), Length: fmt.Sprintf("%.1f%%", length)}
	return m
}

func (p *designView) margins(limits []*design.Limit) (margins []margin) {
	for _, l := range limits {
		m := marginOf(l.Limit)
		if m.Value.Link, m.Value.Mark = numberLink(l.Card.Card.ID, l.Output), "number"; l.Of != nil {
			m.Name.Link = p.link(l.Of)
		}
		if l.Of != nil && strings.HasPrefix(l.Of.Name, l.Label) {
			m.Name.Text = l.Of.Name // which has its place too, if it needs one
		}
		if l.Of != nil && l.Of.State == design.Disputed && len(l.Of.Limits) == 1 {
			m.Others = slices.DeleteFunc(l.Of.Texts(), func(text string) bool { return text == l.ComputedText })
		}
		if l.Card.Card.Status == card.Stale {
			m.Mood = "stale"
		}
		margins = append(margins, m)
	}
	return margins
}

// An openLimit is one that has no bar, since no card gives it one verdict.
type openLimit struct {
	Of, Bound quantityRow
}

// openLimits returns those that a test admits.
func (p *designView) openLimits(wanted func(design.Unjudged) bool) (open []openLimit, _ error) {
	for _, u := range p.Unjudged {
		if !wanted(u) {
			continue
		}
		of, errOf := p.rowOf(u.Of)
		bound, errBound := p.rowOf(u.Bound)
		if err := errors.Join(errOf, errBound); err != nil {
			return nil, err
		}
		open = append(open, openLimit{of, bound})
	}
	return open, nil
}

// Disputed reports whether it is a choice of values that leaves it open.
func (l openLimit) Disputed() bool {
	return l.Of.State == design.Disputed || l.Bound.State == design.Disputed
}

// A quantityTable lists the design's quantities, or those that a search finds.
type quantityTable struct {
	// Find is what was searched for, and Kept the parameters that a search must keep.
	Find   string
	Kept   []option
	Groups []quantityGroup
	Found  int
}

type quantityGroup struct {
	Title string
	Rows  []quantityRow
}

type quantityRow struct {
	*design.Quantity

	Link   string
	Chosen bool
	// Value has each of its values, and From says who or what gives the first.
	Value prose
	From  span
}

var roleTitles = []struct {
	role  design.Role
	title string
}{{design.Input, "Inputs"}, {design.Result, "Results"}, {design.Bound, "Limits"}}

func (p *designView) tabulate(chosen *design.Quantity) error {
	t := &p.Table
	t.Find = p.v.query("find")
	for _, name := range []string{"scope", "card", "q"} {
		t.Kept = append(t.Kept, option{p.v.query(name), name})
	}
	words := strings.Fields(strings.ToLower(t.Find))
	for _, r := range roleTitles {
		group := quantityGroup{Title: r.title}
		for _, q := range p.Quantities {
			if q.Role != r.role {
				continue
			}
			row, err := p.rowOf(q)
			if err != nil {
				return err
			}
			text := strings.ToLower(fmt.Sprintln(q.Name, row.Value, q.State, row.From.Text))
			if row.Chosen = q == chosen; !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) }) {
				group.Rows = append(group.Rows, row)
			}
		}
		if t.Found += len(group.Rows); group.Rows != nil {
			t.Groups = append(t.Groups, group)
		}
	}
	return nil
}

func (p *designView) rowOf(q *design.Quantity) (row quantityRow, err error) {
	row = quantityRow{Quantity: q, Link: p.link(q), From: span{Text: "Worked out by a review"}}
	for i, value := range q.Values {
		if i > 0 {
			row.Value = append(row.Value, span{Text: separator(q)})
		}
		shown := span{Text: value.Text}
		if value.Output != nil {
			shown.Link, shown.Mark = numberLink(q.Cards[0].Card.ID, *value.Output), "number"
		}
		if row.Value = append(row.Value, shown); value.Case != "" {
			row.Value = append(row.Value, span{Text: " " + value.Case, Mark: "case"})
		}
	}
	if q.Place != nil {
		row.From, _, err = p.v.placeOf(*q.Place)
	}
	return row, err
}

// separator tells values that compete from those that all hold, such as the ends of a range.
func separator(q *design.Quantity) string {
	if q.State == design.Disputed {
		return " or "
	}
	return ", "
}
