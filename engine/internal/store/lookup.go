package store

import (
	"context"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/workspace"
)

// Lookup returns the newest matches, newest first.
func (s *Store) Lookup(ctx context.Context, l workspace.Lookup) ([]workspace.Entry, error) {
	l, err := s.rarestFirst(ctx, l)
	if err != nil {
		return nil, err
	}
	var args arguments
	matches := `SELECT t.channel, t.at ` + matching(l, &args) + ` ORDER BY t.at DESC LIMIT ` + args.add(l.Limit)
	fields := func(e *workspace.Entry) []any { return append([]any{decoded{&e.Previous}}, entryFields(e)...) }
	return all(ctx, s, fields, `SELECT COALESCE((
			SELECT p.body FROM messages p WHERE m.thread_at = m.at AND p.channel = m.channel AND p.at < m.at AND p.thread_at = p.at AND NOT p.deleted
			ORDER BY p.at DESC LIMIT 1
		), '{}'), m.body, c.* FROM messages m JOIN channels c ON c.id = m.channel
		JOIN (`+matches+`) hit ON hit.channel = m.channel AND hit.at = m.at ORDER BY m.at DESC`, args...)
}

// Count returns how many messages match. Where it can, it sums the tallies of
// whole periods and counts only what is left.
func (s *Store) Count(ctx context.Context, l workspace.Lookup) (total int, err error) {
	var since int64
	if len(l.Terms) <= 1 && l.Authors == nil {
		if total, err = s.tally(ctx, strings.Join(l.Terms, ""), l); err != nil || l.Before == 0 {
			return total, err
		}
		since = period(l.Before)
	}
	if l, err = s.rarestFirst(ctx, l); err != nil {
		return 0, err
	}
	var args arguments
	query := `SELECT COUNT(*) ` + matching(l, &args) + ` AND t.at >= ` + args.add(since)
	rest, err := oneOrZero(ctx, s, column[int], query, args...)
	return total + rest, err
}

func (s *Store) tally(ctx context.Context, term string, l workspace.Lookup) (int, error) {
	if err := s.writeTotals(ctx); err != nil {
		return 0, err
	}
	var args arguments
	query := `SELECT COALESCE(SUM(messages), 0) FROM tallies WHERE term = ` + args.add(term)
	if l.Changes {
		query = strings.Replace(query, "messages", "changes", 1)
	}
	if !l.AllChannels {
		query += ` AND channel IN ` + args.in(l.Channels)
	}
	if l.Before != 0 {
		query += ` AND period < ` + args.add(period(l.Before))
	}
	return oneOrZero(ctx, s, column[int], query, args...)
}

// rarestFirst has a lookup walk the shortest of its terms' lists.
func (s *Store) rarestFirst(ctx context.Context, l workspace.Lookup) (workspace.Lookup, error) {
	if len(l.Terms) < 2 {
		return l, nil
	}
	counts := map[string]int{}
	for _, term := range l.Terms {
		var err error
		if counts[term], err = s.tally(ctx, term, workspace.Lookup{AllChannels: true}); err != nil {
			return l, err
		}
	}
	l.Terms = slices.SortedFunc(slices.Values(l.Terms), func(a, b string) int { return counts[a] - counts[b] })
	return l, nil
}

// matching returns the FROM and WHERE clauses for a lookup, with the table as t.
func matching(l workspace.Lookup, args *arguments) string {
	clauses := `FROM messages t WHERE NOT t.deleted`
	if len(l.Terms) == 0 && l.Changes {
		l.Terms = []string{workspace.AnyChangeTerm}
	}
	if l.AnyOf != nil {
		clauses = `FROM (SELECT DISTINCT channel, at FROM terms WHERE term IN ` + args.in(l.AnyOf) + ` AND channel IN ` + args.in(l.Channels) + `) t WHERE true`
	}
	for i, term := range l.Terms {
		if i == 0 {
			clauses = `FROM terms t WHERE t.term = ` + args.add(term)
		} else {
			clauses += ` AND EXISTS (SELECT 1 FROM terms WHERE term = ` + args.add(term) + ` AND at = t.at AND channel = t.channel)`
		}
	}
	if l.Changes {
		clauses += ` AND t.changes`
	}
	if l.Before != 0 {
		clauses += ` AND t.at < ` + args.add(l.Before)
	}
	if l.Authors != nil {
		clauses += ` AND t.author IN ` + args.in(l.Authors)
	}
	if !l.AllChannels {
		clauses += ` AND t.channel IN ` + args.in(l.Channels)
	}
	return clauses
}
