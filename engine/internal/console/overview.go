package console

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/threadrev/threadrev/engine/internal/audit"
	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/store"
)

type overview struct {
	Total, Waiting, Live, Stale, Resolved int
	CanLoadSamples                        bool

	People []awaitedPerson
	// Others counts the people who are waited for and not listed.
	Others int
	Chosen string
	Cards  []waitingCard
	Pager  pager
	Latest []findingRow
}

// awaitedPerson is a person whom cards wait for.
type awaitedPerson struct {
	chat.Person
	Cards int
	Since time.Time
}

type waitingCard struct {
	findingRow
	Decisions []audit.Decision
	// Asked is when an earlier card first put a question that this one carries.
	Asked time.Time
}

const mostPeople = 8

func (v *visit) overviewPage() error {
	states, errStates := v.view.Totals(v.ctx, store.States)
	awaits, errAwaits := v.view.Totals(v.ctx, store.Awaits)
	latest, errLatest := v.list(v.view, store.Page{Limit: 6}, store.State("", ""))
	page := v.page(tallPageSize)
	page.Oldest = true
	waiting, errWaiting := v.list(v.view, page, store.Tag{Kind: store.Awaits, Label: v.query("person")})
	if err := errors.Join(errStates, errAwaits, errLatest, errWaiting); err != nil {
		return err
	}
	having := func(status card.Status) int { return states[store.State(status, "").Label] }
	o := overview{
		Total: having(""), Live: having(card.Live), Stale: having(card.Stale), Resolved: having(card.Resolved), Waiting: awaits[""],
		CanLoadSamples: len(v.samples.Scenarios) > 0, Chosen: v.query("person"), Latest: v.rows(latest),
	}
	waiting, o.Pager = paginate(v, waiting, tallPageSize, listedID)
	for i, row := range v.rows(waiting) {
		f, errFinding := v.unfold(waiting[i])
		asked, errAsked := v.firstAsked(row.Card)
		if err := errors.Join(errFinding, errAsked); err != nil {
			return err
		}
		o.Cards = append(o.Cards, waitingCard{row, audit.Outstanding(f), asked})
	}
	delete(awaits, "")
	var err error
	if o.People, err = v.mostAwaited(awaits); err != nil {
		return err
	}
	o.Others = len(awaits) - len(o.People)
	return v.render("overview", "/", "Overview", o)
}

// firstAsked returns the zero time for a card that carries no question over.
func (v *visit) firstAsked(c card.Card) (asked time.Time, err error) {
	for slices.ContainsFunc(c.Questions, func(q card.Question) bool { return q.Carried }) {
		earlier, err := v.view.Finding(v.ctx, c.Supersedes)
		if earlier == nil {
			return asked, err
		}
		c, asked = earlier.Card, earlier.Since
	}
	return asked, nil
}

func (v *visit) mostAwaited(cards map[string]int) ([]awaitedPerson, error) {
	ids := slices.SortedFunc(maps.Keys(cards), func(a, b string) int { return cmp.Or(cards[b]-cards[a], cmp.Compare(a, b)) })
	var people []awaitedPerson
	for _, id := range ids[:min(len(ids), mostPeople)] {
		oldest, err := v.list(v.view, store.Page{Limit: 1, Oldest: true}, store.Tag{Kind: store.Awaits, Label: id})
		if err != nil {
			return nil, err
		}
		for _, l := range oldest {
			f, err := v.unfold(l)
			if err != nil {
				return nil, err
			}
			decisions := audit.Outstanding(f)
			if i := slices.IndexFunc(decisions, func(d audit.Decision) bool { return d.From.ID == id }); i >= 0 {
				people = append(people, awaitedPerson{decisions[i].From, cards[id], l.Since})
			}
		}
	}
	return people, nil
}
