package console

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/design"
	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/engine/internal/graph"
)

// A chosenQuantity is all that the Design page says of one.
type chosenQuantity struct {
	quantityRow

	// Setter is the message that changed it, if one did.
	Setter  *excerpt
	History []statement
	Earlier int
	Margins []margin
	Open    []openLimit
	// Takes and Gives are the quantities that it follows from directly, and all that follow from it.
	Takes, Gives related
	Users        []findingRow
	// Settable is set if a value can be supposed for it.
	Settable bool
}

// related holds the nearest of some quantities, and counts the rest.
type related struct {
	Title string
	Rows  []quantityRow
	More  int
}

// A statement is one time that a source gave a quantity a value.
type statement struct {
	Value, Act string
	// Standing is current, printed, disputed, retired, tentative or heard.
	Standing string
	By       chat.Person
	At       time.Time
	From     *excerpt
}

const mostStatements, mostRelated = 50, 12

func (p *designView) describe(q *design.Quantity) (*chosenQuantity, error) {
	row, errRow := p.rowOf(q)
	takes, errTakes := p.relate("It follows from", q.Operands)
	gives, errGives := p.relate("It feeds", q.Downstream())
	reached := append(q.Downstream(), q)
	open, errOpen := p.openLimits(func(u design.Unjudged) bool { return u.Bound == q || slices.Contains(reached, u.Of) })
	if err := errors.Join(errRow, errTakes, errGives, errOpen); err != nil {
		return nil, err
	}
	limits := p.Reach(q)
	c := &chosenQuantity{quantityRow: row, Takes: takes, Gives: gives, Open: open, Margins: p.margins(limits[:min(len(limits), mostRelated)])}
	for _, f := range q.Cards {
		c.Users = append(c.Users, p.v.row(f.Card, f.Published))
	}
	if q.Standing == nil {
		return c, nil
	}
	c.Settable = len(q.Feeds)+len(q.Limits)+len(open) > 0
	var err error
	if c.History, c.Earlier, err = p.v.historyOf(q.Standing); err == nil && q.State == design.Changed {
		c.Setter, err = p.v.excerptOf(q.Standing.Holding[0].Support[0])
	}
	return c, err
}

func (p *designView) relate(title string, quantities []*design.Quantity) (related, error) {
	r := related{Title: title, More: max(0, len(quantities)-mostRelated)}
	for _, q := range quantities[:len(quantities)-r.More] {
		row, err := p.rowOf(q)
		if err != nil {
			return r, err
		}
		r.Rows = append(r.Rows, row)
	}
	return r, nil
}

func (v *visit) excerptOf(s graph.Statement) (*excerpt, error) {
	return v.excerpt(s.Source.Key, s.Span, cmp.Or(s.Source.Edited, s.Source.TS).Time())
}

// historyOf returns the newest statements, newest first, and counts the rest.
func (v *visit) historyOf(q *graph.Quantity) (history []statement, earlier int, err error) {
	// A replacement's retired half is told with its other.
	heard := slices.DeleteFunc(slices.Clone(q.Heard), func(s graph.Statement) bool {
		return s.Stance == fact.Retired && s.Change != fact.Withdraws || !v.sees(s.Source.Key)
	})
	slices.SortStableFunc(heard, func(a, b graph.Statement) int { return cmp.Compare(a.Source.TS.Micros(), b.Source.TS.Micros()) })
	earlier = max(0, len(heard)-mostStatements)
	for _, s := range slices.Backward(heard[earlier:]) {
		told := statement{Value: s.String(), Act: actOf(s), Standing: standingOf(q, s), By: s.Source.Author, At: s.Source.TS.Time()}
		if s.Times != nil {
			told.Value = s.Times.String() + " × " + told.Value
		}
		if told.From, err = v.excerptOf(s); err != nil {
			return nil, 0, err
		}
		history = append(history, told)
	}
	return history, earlier, nil
}

func actOf(s graph.Statement) string {
	switch {
	case s.Stance == fact.Tentative:
		return "raised a doubt"
	case s.Change == fact.Withdraws:
		return "withdrew it"
	case s.Change == fact.Replaces && s.Old != nil:
		return "replaced " + s.Old.String()
	case s.Change != "":
		return "changed it"
	case s.Source.IsDocument():
		return "posted it"
	}
	return "stated it"
}

func standingOf(q *graph.Quantity, s graph.Statement) string {
	supports := func(c *graph.Candidate) bool {
		return slices.ContainsFunc(c.Support, func(other graph.Statement) bool { return other.Source.Key == s.Source.Key && other.Span == s.Span })
	}
	switch {
	case s.Stance == fact.Tentative:
		return "tentative"
	case slices.ContainsFunc(q.Holding, supports) && q.Disputed():
		return "disputed"
	case slices.ContainsFunc(q.Holding, supports) && q.Role == graph.Result && s.Source == q.Home:
		return "printed"
	case slices.ContainsFunc(q.Holding, supports):
		return "current"
	case slices.ContainsFunc(q.Retired, supports):
		return "retired"
	}
	return "heard"
}
