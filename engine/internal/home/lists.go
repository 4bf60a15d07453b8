package home

import (
	"cmp"
	"context"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/card"
)

// How many lines each list shows.
const (
	mostQuestions = 10
	mostCards     = 25
	mostMargins   = 10
)

// How many findings are read for the cards and their margins, and for each of the two kinds of question.
const (
	mostRead   = 100
	mostAsking = 50
)

// The outcomes and the signs, worst first.
var (
	outcomes = []card.Outcome{card.Discrepancy, card.Open, card.Incomplete, card.Clean}
	signs    = []card.Sign{card.Cross, card.Ask, card.Warn, card.Waived, card.Tick}
)

// addQuestions lists what only the reader can answer, in their scopes or not.
func (p *Publisher) addQuestions(ctx context.Context, r reader, page *card.Home) error {
	ids, errAsking := p.Store.AskingIn(ctx, r.allowed, r.id, mostAsking)
	unsure, errUnsure := p.Store.UnsureIn(ctx, r.allowed, mostAsking)
	if err := cmp.Or(errAsking, errUnsure); err != nil {
		return err
	}
	for _, id := range unsure {
		if !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	var questions []card.Entry
	listed := map[string]bool{} // several cards can be unsure of one figure
	for f, err := range p.findings(ctx, r, ids) {
		if err != nil {
			return err
		}
		for _, q := range f.Card.OpenQuestions() {
			if q.ToID == r.id {
				questions = append(questions, p.entry(r, f, f.Card.Subject, card.Line{Sign: card.Ask, Text: q.Ask}))
			}
		}
		for _, q := range f.Queries {
			if q.By.Author.ID == r.id && !listed[q.ID()] {
				listed[q.ID()] = true
				questions = append(questions, p.entry(r, f, f.Card.Subject, card.Line{Sign: card.Ask, Text: q.Question().Text, Link: q.Link}))
			}
		}
	}
	page.Questions, page.MoreQuestions = first(questions, mostQuestions)
	return nil
}

// A margin is a limit's line, with what puts it in order.
type margin struct {
	entry card.Entry
	limit card.Limit
}

func tighter(a, b margin) int {
	if a.limit.Broken() == b.limit.Broken() {
		return cmp.Compare(a.limit.Slack(), b.limit.Slack())
	} else if a.limit.Broken() {
		return -1
	}
	return 1
}

// addCards lists the standing cards of the reader's scopes, and their tightest margins.
func (p *Publisher) addCards(ctx context.Context, r reader, page *card.Home) error {
	ids, err := p.standing(ctx, r.scoped, mostRead+1)
	if err != nil {
		return err
	}
	ids, page.Partial = first(ids, mostRead)
	var cards []card.Entry
	var margins []margin
	for f, err := range p.findings(ctx, r, ids) {
		if err != nil {
			return err
		}
		c := f.Card
		cards = append(cards, p.entry(r, f, "", card.Line{Sign: c.Sign(), Text: c.Headline}))
		// A stale card's figures are not to be relied on.
		for i := 0; c.Status == card.Live && i < len(c.Limits); i++ {
			margins = append(margins, margin{p.entry(r, f, c.Subject, c.MarginLine(i)), c.Limits[i]})
		}
		slices.SortStableFunc(margins, tighter)
		margins, _ = first(margins, mostMargins)
	}
	// The sign follows the outcome, except that it allows for accepted remarks.
	slices.SortStableFunc(cards, func(a, b card.Entry) int { return slices.Index(signs, a.Sign) - slices.Index(signs, b.Sign) })
	page.Cards, page.MoreCards = first(cards, mostCards)
	for _, m := range margins {
		page.Margins = append(page.Margins, m.entry)
	}
	return nil
}

// standing returns the ids of the cards that await a replacement, and then of the live ones, worst first.
func (p *Publisher) standing(ctx context.Context, channels []string, limit int) ([]string, error) {
	ids, err := p.Store.StaleIn(ctx, channels, limit)
	for _, outcome := range outcomes {
		if err != nil || len(ids) == limit {
			break
		}
		var live []string
		live, err = p.Store.LiveIn(ctx, channels, outcome, limit-len(ids))
		ids = append(ids, live...)
	}
	return ids, err
}

func first[T any](items []T, n int) (kept []T, more bool) {
	return items[:min(n, len(items))], len(items) > n
}
