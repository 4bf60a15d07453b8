package console

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/design"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/store"
)

// A scope's page joins at most so many cards, and no more once it has so many quantities.
const mostJoinedCards, mostJoinedQuantities = 12, 1000

// A designView is the Design page. Its methods are for one visit.
type designView struct {
	design.Design

	v     *visit
	cards []*finding.Finding

	Filters []filter
	// Alone is the card that the page is narrowed to, if it is. Left counts the scope's standing cards that it leaves out otherwise.
	Alone *findingRow
	Left  int
	// Gaps holds the cards that list something as unchecked or in conflict, which may be a limit.
	Gaps    []findingRow
	Margins []margin
	// Open holds the limits that have no bar, and Flips what the cards say of a verdict that depends on a choice.
	Open    []openLimit
	Flips   []span
	Drawing *drawing
	Table   quantityTable
	Chosen  *chosenQuantity
	// Revision changes with the cards, which takes an answer about earlier ones off the page.
	Revision string
	Replies  designReplies
}

func (v *visit) designPage() error {
	page := &designView{v: v}
	if err := page.gather(); err != nil {
		return err
	}
	if err := page.distinguish(); err != nil {
		return err
	}
	chosen := page.Quantity(v.query("q"))
	page.Margins, page.Drawing = page.margins(page.Limits), page.draw(chosen)
	open, err := page.openLimits(func(design.Unjudged) bool { return true })
	page.Open, err = open, cmp.Or(err, page.tabulate(chosen))
	if chosen != nil && err == nil {
		page.Chosen, err = page.describe(chosen)
	}
	if v.r.Method == http.MethodPost && err == nil {
		err = page.answer(chosen)
	}
	if err != nil {
		return err
	}
	return v.render("design", "/design", "Design", page)
}

// gather joins the cards that the address asks for: one thread's, a scope's, or those of the newest card's scope.
func (p *designView) gather() error {
	v, scope := p.v, p.v.query("scope")
	var alone *finding.Finding
	if id := v.query("card"); id != "" {
		var err error
		if alone, err = v.successorOf(id); err != nil {
			return err
		} else if own := v.scopeOf(alone.Card); scope == "" || scope == own {
			scope = own
		} else {
			alone = nil // another scope has just been chosen
		}
	}
	scope, err := v.scopeOrNewest(scope)
	if err != nil {
		return err
	}
	standing, total, err := v.standingIn(scope)
	if err != nil {
		return err
	}
	if p.Filters = v.designFilters(scope, standing, alone); alone != nil {
		p.Alone = new(v.row(alone.Card, alone.Published))
		return p.join(alone)
	}
	for _, l := range standing {
		if len(p.cards) == mostJoinedCards || len(p.Quantities) >= mostJoinedQuantities {
			break
		}
		f, err := v.unfold(l)
		if err == nil {
			err = p.join(f)
		}
		if err != nil {
			return err
		}
	}
	p.Left = total - len(p.cards)
	return nil
}

func (p *designView) join(f *finding.Finding) error {
	v := p.v
	g, err := v.engine.Watcher.Graph(v.ctx, f)
	if err != nil {
		return err
	}
	p.Add(f, g, func(id string) *evidence.Run {
		run, errRun := v.Store.Run(v.ctx, id)
		err = cmp.Or(err, errRun)
		return run
	})
	if f.Card.Count(card.Unchecked)+f.Card.Count(card.Conflict) > 0 {
		p.Gaps = append(p.Gaps, v.row(f.Card, f.Published))
	}
	for _, r := range f.Card.Open(card.Conflict) {
		if r.Topic == card.Flip {
			p.Flips = append(p.Flips, span{Text: r.Text, Link: findingLink(f.Card.ID)})
		}
	}
	p.cards, p.Revision = append(p.cards, f), evidence.Digest(fmt.Append(nil, p.Revision, f.Card.ID, f.Card.Status, f.Published))[:8]
	return err
}

// successorOf returns the card that stands for a card's thread, so that a design's address outlives its cards.
func (v *visit) successorOf(id string) (*finding.Finding, error) {
	f, err := v.finding(id)
	if err != nil || f.Watching() != nil {
		return f, err
	}
	head, err := v.engine.Threads.Head(v.ctx, f.Card.Thread)
	if head == nil {
		return f, err
	}
	return v.redact(head), nil
}

func (v *visit) scopeOf(c card.Card) string { return v.policies.Scope(v.byID[c.Thread.Channel]) }

func (v *visit) scopeOrNewest(scope string) (string, error) {
	if scope != "" && v.inScope(scope) == nil {
		return "", notFound("scope")
	} else if scope != "" {
		return scope, nil
	}
	newest, err := v.list(v.view, store.Page{Limit: 1}, store.State("", ""))
	if len(newest) == 0 {
		return "", err
	}
	return v.scopeOf(newest[0].Card), nil
}

// standingIn returns the first of a scope's standing cards, and counts them all. Those with an error come first, and then the newest.
func (v *visit) standingIn(scope string) (standing []store.Listed, total int, _ error) {
	view, page := v.view.Within(v.inScope(scope)...), store.Page{Limit: mostJoinedCards}
	tags := append(store.Ending(card.Live), store.Ending(card.Stale)...)
	faulty, errFaulty := v.list(view, page, store.State(card.Live, card.Discrepancy))
	newest, errNewest := v.list(view, page, tags...)
	totals, errTotals := view.Totals(v.ctx, store.Fates)
	for _, t := range tags {
		total += totals[t.Label]
	}
	newest = slices.DeleteFunc(newest, func(l store.Listed) bool { return l.Card.Status == card.Live && l.Card.Outcome == card.Discrepancy })
	return append(faulty, newest...), total, errors.Join(errFaulty, errNewest, errTotals)
}

func (v *visit) designFilters(scope string, standing []store.Listed, alone *finding.Finding) []filter {
	labels := map[string]string{}
	for _, c := range v.channels {
		name := v.policies.Scope(c)
		if labels[name] = name; v.venue(c.ID).Conversation != "" {
			labels[name] = v.venue(c.ID).ScopeName()
		}
	}
	scopes := filter{Name: "scope", Label: "Scope", Chosen: scope}
	for _, name := range slices.SortedFunc(maps.Keys(labels), func(a, b string) int { return cmp.Or(strings.Compare(labels[a], labels[b]), strings.Compare(a, b)) }) {
		scopes.Options = append(scopes.Options, option{name, labels[name]})
	}
	cards := filter{Name: "card", Label: "Cards", Any: "All that stand"}
	if alone != nil {
		cards.Chosen, cards.Options = alone.Card.ID, []option{{alone.Card.ID, clip(alone.Card.Headline, 60)}}
	}
	for _, l := range standing {
		if l.Card.ID != cards.Chosen {
			cards.Options = append(cards.Options, option{l.Card.ID, clip(l.Card.Headline, 60)})
		}
	}
	switch {
	case len(labels) == 0:
		return nil
	case len(cards.Options) < 2:
		return []filter{scopes}
	}
	return []filter{scopes, cards}
}

// link leads to this page with a quantity chosen.
func (p *designView) link(q *design.Quantity) string { return p.v.with("q", q.Key) }

// Unchoose leads to this page with none.
func (p *designView) Unchoose() string { return p.v.with("q", "") }

// Cards counts those that have been joined.
func (p *designView) Cards() int { return len(p.cards) }
