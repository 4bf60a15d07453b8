package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/sdk/units"
)

// A Query asks for the messages that match all of its set fields.
type Query struct {
	// Unit finds every unit of the same dimension: µF finds mF.
	Unit string
	// Document is a file's name. Without a version it finds every version.
	Document string
	Quantity string
	// From and Channel are names or ids.
	From, Channel string
	// Changes keeps only the messages that change a value or a version.
	Changes bool
	// Before is exclusive.
	Before chat.TS
	// Private includes private channels and direct messages.
	Private bool
	// Within holds the ids of the channels to search. With none, nothing is found.
	Within []string
	Limit  int
}

// ErrQuery wraps what is wrong with a query.
var ErrQuery = errors.New("cannot search")

// DefaultLimit caps a search that sets no limit.
const DefaultLimit = 50

// A Lookup is a query in the store's terms.
type Lookup struct {
	// A match has all of Terms. In place of those, it may have any of AnyOf.
	Terms, AnyOf []string
	// Channels holds the ids of the channels to look in. With none, nothing is
	// found, unless AllChannels is set.
	Channels    []string
	AllChannels bool
	// Authors restricts the matches if it is not nil.
	Authors []string
	Changes bool
	// Before is in microseconds, exclusive, and ignored if zero.
	Before int64
	Limit  int
}

// A Result holds a search's hits, oldest first.
type Result struct {
	Hits      []Entry
	Total     int
	Truncated bool
}

// Search answers a query from the channels in q.Within. A capped result holds
// the newest hits, and always the newest change among all that matched.
func (x *Index) Search(ctx context.Context, q Query) (Result, error) {
	known, err := x.store.Channels(ctx)
	if err != nil {
		return Result{}, err
	}
	within := slices.DeleteFunc(known, func(c chat.Channel) bool { return !slices.Contains(q.Within, c.ID) })
	return x.search(ctx, q, Lookup{Channels: q.channelsAmong(within)})
}

// SearchAll is Search in every channel, whatever q.Within holds. It is for the
// operator, and never for an answer in a channel.
func (x *Index) SearchAll(ctx context.Context, q Query) (Result, error) {
	known, err := x.store.Channels(ctx)
	if err != nil {
		return Result{}, err
	}
	ids := q.channelsAmong(known)
	return x.search(ctx, q, Lookup{Channels: ids, AllChannels: len(ids) == len(known)})
}

// search answers a query from the channels that l names.
func (x *Index) search(ctx context.Context, q Query, l Lookup) (Result, error) {
	l, err := x.lookup(ctx, q, l)
	if err != nil {
		return Result{}, err
	}
	hits, truncated, err := x.newest(ctx, l, 1)
	if err != nil {
		return Result{}, err
	}
	if len(hits) > l.Limit {
		hits = slices.Delete(hits, 1, 2) // the change takes the oldest other hit's place
	}
	total := len(hits)
	if truncated {
		total, err = x.store.Count(ctx, l)
	}
	return Result{hits, total, truncated}, err
}

// recallLimit is how many of a term's newest messages a review reads, and how
// many of its newest changes besides.
const recallLimit = 200

// Recall returns the messages with a term in some channels, up to and
// including a time, oldest first.
func (x *Index) Recall(ctx context.Context, term string, channels []string, until chat.TS) (hits []Entry, truncated bool, err error) {
	return x.newest(ctx, Lookup{Terms: []string{term}, Channels: channels, Before: until.Micros() + 1, Limit: recallLimit}, recallLimit)
}

// RecallAny is Recall for the messages with any of several terms.
func (x *Index) RecallAny(ctx context.Context, terms, channels []string, until chat.TS) ([]Entry, error) {
	hits, err := x.store.Lookup(ctx, Lookup{AnyOf: terms, Channels: channels, Before: until.Micros() + 1, Limit: recallLimit})
	slices.Reverse(hits)
	return hits, err
}

// newest returns the newest hits, oldest first, with up to so many of the
// newest changes whether or not they are among them.
func (x *Index) newest(ctx context.Context, l Lookup, changes int) (hits []Entry, truncated bool, err error) {
	limit := l.Limit
	l.Limit++
	if hits, err = x.store.Lookup(ctx, l); err != nil {
		return nil, false, err
	}
	if truncated = len(hits) > limit; truncated {
		hits = hits[:limit]
		l.Changes, l.Limit = true, changes
		older, err := x.store.Lookup(ctx, l)
		if err != nil {
			return nil, false, err
		}
		hits = append(hits, older...)
	}
	slices.SortFunc(hits, func(a, b Entry) int {
		return cmp.Or(cmp.Compare(a.TS.Micros(), b.TS.Micros()), cmp.Compare(a.Channel.ID, b.Channel.ID))
	})
	return slices.CompactFunc(hits, func(a, b Entry) bool { return a.Key() == b.Key() }), truncated, nil
}

// lookup adds a query's conditions to l.
func (x *Index) lookup(ctx context.Context, q Query, l Lookup) (Lookup, error) {
	l.Changes, l.Before, l.Limit = q.Changes, q.Before.Micros(), cmp.Or(q.Limit, DefaultLimit)
	if q.Before != "" && l.Before == 0 {
		return l, fmt.Errorf("%w: %q is not a Slack timestamp such as 1767225600.000100", ErrQuery, q.Before)
	}
	if l.Limit < 1 {
		return l, fmt.Errorf("%w: the limit must be at least 1, not %d", ErrQuery, q.Limit)
	}
	if q.Document != "" {
		l.Terms = append(l.Terms, x.documentTerm(q.Document))
	}
	if q.Quantity != "" {
		name, err := x.quantityNamed(q.Quantity)
		if err != nil {
			return l, err
		}
		l.Terms = append(l.Terms, QuantityTerm(name))
	}
	if q.Unit != "" {
		unit, err := units.Parse(q.Unit)
		if err != nil {
			return l, fmt.Errorf("%w: %w", ErrQuery, err)
		}
		if last := len(l.Terms) - 1; q.Quantity != "" {
			l.Terms[last] = pairTerm(l.Terms[last], unitTerm(unit))
		} else {
			l.Terms = append(l.Terms, unitTerm(unit))
		}
	}
	var err error
	if q.From != "" {
		l.Authors, err = x.store.People(ctx, strings.TrimPrefix(q.From, "@"))
	}
	return l, err
}

func (x *Index) documentTerm(name string) string {
	term := fileTerm(name)
	if e := x.policies.Reader.Edition(strings.TrimPrefix(term, "file:") + ".txt"); e.Version == "" && e.Dates == nil {
		return FamilyTerm(e)
	} else if e.Family == "" && e.Version != "" {
		return VersionTerm(e.Version)
	}
	return term
}

// quantityNamed accepts a quantity's name, its label or a phrase that names it.
func (x *Index) quantityNamed(text string) (string, error) {
	names := slices.Sorted(maps.Keys(x.policies.Quantities))
	for _, name := range names {
		q := x.policies.Quantities[name]
		if slices.ContainsFunc(append([]string{q.Name, q.Label}, q.Names...), func(s string) bool { return strings.EqualFold(s, text) }) {
			return name, nil
		}
	}
	return "", fmt.Errorf("%w: the policies have no quantity %q; they have %s", ErrQuery, text, strings.Join(names, ", "))
}

// channelsAmong returns the ids of those channels that the query's Channel and Private admit.
func (q Query) channelsAmong(channels []chat.Channel) (ids []string) {
	for _, c := range channels {
		named := q.Channel == "" || q.Channel == c.ID || strings.EqualFold(strings.TrimPrefix(q.Channel, "#"), c.Name)
		if named && (q.Private || !c.Private) {
			ids = append(ids, c.ID)
		}
	}
	return ids
}
