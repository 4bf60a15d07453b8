package console

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/threadrev/threadrev/engine/card"
	"github.com/threadrev/threadrev/engine/chat"
	"github.com/threadrev/threadrev/engine/console/internal/local"
	"github.com/threadrev/threadrev/engine/evidence"
	"github.com/threadrev/threadrev/engine/fact"
	"github.com/threadrev/threadrev/engine/finding"
	"github.com/threadrev/threadrev/engine/internal/dossier"
	"github.com/threadrev/threadrev/engine/internal/ledger"
	"github.com/threadrev/threadrev/engine/store"
)

// A quantityRow is a quantity as the newest card that uses it has it.
type quantityRow struct {
	Label, Link string
	Values      []string
	// Own is set if only a document names it, and Stale if that card has yet to be recomputed.
	Own, Stale bool
	// Source is the newest that gives a value, and Cards counts those that depend on it.
	Source *evidence.Source
	Cards  int
}

func (v *visit) quantitiesPage() error {
	heads, err := v.recentHeads(v.view, 1)
	if err != nil {
		return err
	}
	scopes := v.scopeFilter()
	if scopes.Chosen == "" && len(heads) > 0 {
		scopes.Chosen = v.policies.Scope(v.byID[heads[0].Card.Thread.Channel])
	}
	view := v.view.Within(idsOf(v.inScope(scopes.Chosen))...)
	users, errUsers := view.NewestUsers(v.ctx)
	uses, errUses := view.Totals(v.ctx, store.Uses)
	heads, errHeads := v.recentHeads(view, 10)
	if err := errors.Join(errUsers, errUses, errHeads); err != nil {
		return err
	}
	var rows []quantityRow
	read := map[string]*finding.Finding{}
	for name, id := range users {
		if read[id] == nil {
			if read[id], err = v.finding(id); err != nil {
				return err
			}
		}
		rows = append(rows, v.quantityRow(read[id], name, uses[name]))
	}
	slices.SortFunc(rows, func(a, b quantityRow) int { return cmp.Compare(a.Label, b.Label) })
	for _, head := range heads {
		for _, name := range ownNames(head.Finding) {
			rows = append(rows, v.quantityRow(head.Finding, name, 1))
		}
	}
	return v.render("quantities", "/quantities", "Quantities", struct {
		Filters []filter
		Rows    []quantityRow
	}{[]filter{scopes}, rows})
}

func (v *visit) scopeFilter() filter {
	labels := map[string]string{}
	for _, c := range v.channels {
		scope := v.policies.Scope(c)
		if labels[scope] = scope; local.IsSample(local.Conversation(c.ID)) {
			labels[scope] += " (synthetic)"
		} else if local.Conversation(c.ID) != "" {
			labels[scope] = c.String() + " (Try it)"
		}
	}
	f := filter{Name: "scope", Label: "Scope", Chosen: v.query("scope")}
	for _, scope := range slices.Sorted(maps.Keys(labels)) {
		f.Options = append(f.Options, option{scope, labels[scope]})
	}
	return f
}

// ownNames returns the inputs of a standing finding that only its documents name.
func ownNames(f *finding.Finding) (names []string) {
	for _, o := range f.Basis.Own {
		if f.Watching() != nil && len(o.Names) > 0 && len(f.Basis.Values[o.Name]) > 0 && !slices.Contains(names, o.Name) {
			names = append(names, o.Name)
		}
	}
	return names
}

func (v *visit) labelOf(f *finding.Finding, name string) (label string, own bool) {
	if i := slices.IndexFunc(f.Basis.Own, func(o dossier.Own) bool { return o.Name == name }); i >= 0 {
		return cmp.Or(strings.Join(f.Basis.Own[i].Names, ", "), "an unnamed input"), true
	}
	return cmp.Or(v.policies.Quantities[name].Label, name), false
}

func (v *visit) quantityRow(f *finding.Finding, name string, cards int) quantityRow {
	row := quantityRow{Link: quantityLink(f.Card.ID, name), Values: valuesOf(f, name), Stale: f.Card.Status != card.Live, Cards: cards}
	row.Label, row.Own = v.labelOf(f, name)
	for _, value := range f.Basis.Values[name] {
		for _, s := range f.Sources {
			if slices.Contains(value.Sources, s.Key) && (row.Source == nil || s.TS.Micros() > row.Source.TS.Micros()) {
				row.Source = &s
			}
		}
	}
	return row
}

func valuesOf(f *finding.Finding, name string) (texts []string) {
	for _, value := range f.Basis.Values[name] {
		texts = append(texts, value.Text)
	}
	return texts
}

type quantityView struct {
	Label, Scope string
	Own          bool
	Finding      findingRow
	Values       []string
	// Disputed is set if a person must choose among the values.
	Disputed  bool
	ChangedBy *evidence.Source
	History   []statement
	Earlier   int
	Users     []user
	Cards     int
}

// A statement is one time that a source gave a quantity a value.
type statement struct {
	Value, Act string
	// Standing is holds, retired, tentative or heard.
	Standing string
	By       chat.Person
	At       time.Time
	From     *excerpt
}

type user struct {
	findingRow
	Values []string
}

const mostStatements = 50

// quantityPage shows a quantity as the engine settles it now for one finding's
// thread, since threads in a scope can have different documents.
func (v *visit) quantityPage() error {
	f, err := v.finding(v.r.PathValue("id"))
	if err != nil {
		return err
	}
	name := v.query("name")
	d, err := v.engine.Revisit(v.ctx, f)
	if err != nil {
		return err
	}
	account := d.Ledger.Account(name)
	if _, used := f.Basis.Values[name]; !used && account == nil {
		return notFound("quantity on that card")
	}
	page := quantityView{Finding: v.row(f, f.Published), Scope: v.policies.Scope(v.byID[f.Card.Thread.Channel])}
	page.Label, page.Own = v.labelOf(f, name)
	if account != nil {
		for _, value := range d.Basis(nil).Values[name] {
			page.Values = append(page.Values, value.Text)
		}
		if page.Disputed = account.Disputed(); account.Changed != nil {
			page.ChangedBy = &account.Changed.Source
		}
		if page.History, page.Earlier, err = v.historyOf(account); err != nil {
			return err
		}
	}
	if page.Users, page.Cards, err = v.usersOf(f, name, page.Own); err != nil {
		return err
	}
	return v.render("quantity", "/quantities", page.Label, page)
}

// historyOf returns the newest statements, newest first, and counts the rest.
func (v *visit) historyOf(a *ledger.Account) (history []statement, earlier int, err error) {
	// A replacement's retired half is told with its other.
	heard := slices.DeleteFunc(slices.Clone(a.Heard), func(s ledger.Statement) bool { return s.Stance == fact.Retired && s.Change != fact.Withdraws })
	slices.SortStableFunc(heard, func(a, b ledger.Statement) int { return cmp.Compare(a.Source.TS.Micros(), b.Source.TS.Micros()) })
	earlier = max(0, len(heard)-mostStatements)
	for _, s := range slices.Backward(heard[earlier:]) {
		told := statement{Value: s.String(), Act: actOf(s), Standing: standingOf(a, s), By: s.Source.Author, At: s.Source.TS.Time()}
		if s.Times != nil {
			told.Value = s.Times.String() + " × " + told.Value
		}
		if told.From, err = v.excerpt(s.Source.Key, s.Span, cmp.Or(s.Source.Edited, s.Source.TS).Time()); err != nil {
			return nil, 0, err
		}
		history = append(history, told)
	}
	return history, earlier, nil
}

func actOf(s ledger.Statement) string {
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

func standingOf(a *ledger.Account, s ledger.Statement) string {
	supports := func(c *ledger.Candidate) bool {
		return slices.ContainsFunc(c.Support, func(other ledger.Statement) bool { return other.Source.Key == s.Source.Key && other.Span == s.Span })
	}
	switch {
	case s.Stance == fact.Tentative:
		return "tentative"
	case slices.ContainsFunc(a.Holding, supports):
		return "holds"
	case slices.ContainsFunc(a.Retired, supports):
		return "retired"
	}
	return "heard"
}

// usersOf returns the newest of the standing cards that depend on a quantity in a finding's scope, and counts them all.
func (v *visit) usersOf(f *finding.Finding, name string, own bool) (users []user, total int, err error) {
	if own {
		thread, err := v.findingsIn(f.Card.Thread)
		if head := finding.Head(thread); head != nil && head.Watching() != nil && len(head.Basis.Values[name]) > 0 {
			users = []user{{v.row(head, head.Published), valuesOf(head, name)}}
		}
		return users, len(users), err
	}
	view := v.view.Within(idsOf(v.inScope(v.policies.Scope(v.byID[f.Card.Thread.Channel])))...)
	listed, errList := v.list(view, store.Tag{Kind: store.Uses, Label: name}, store.Page{Limit: pageSize})
	totals, errTotals := view.Totals(v.ctx, store.Uses)
	for _, l := range listed {
		users = append(users, user{v.row(l.Finding, l.Since), valuesOf(l.Finding, name)})
	}
	return users, totals[name], errors.Join(errList, errTotals)
}
