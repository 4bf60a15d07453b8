package store

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/audit"
	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/finding"
)

// A Tag is one way to find a finding.
type Tag struct {
	Kind  Counter `json:"kind"`
	Label string  `json:"label"`
}

// The kinds of tag. Their counters hold how many findings have each label now.
const (
	// States has the labels of State.
	States Counter = "state"
	// Fates has "asked" or "told", and then "superseded" or the status.
	Fates Counter = "fate"
	// Awaits has the id of each person whom a finding waits for, and "" for anyone.
	Awaits Counter = "awaits"
	// Uses has the policies' quantities that a standing finding depends on.
	Uses Counter = "uses"
	// Cites has the digests of a finding's documents, and StaleBy the keys of
	// the messages that made it stale. Neither is counted.
	Cites   Counter = "cites"
	StaleBy Counter = "stale_by"
	// Queries has the keys of the messages that it is unsure of, and is not counted either.
	Queries Counter = "queries"
)

// State is the tag of the findings with a status and an outcome. Either may be
// empty, to stand for any.
func State(status card.Status, outcome card.Outcome) Tag {
	return Tag{States, string(status) + " " + string(outcome)}
}

// Ending returns the tags of the findings that are a status, and have not been superseded.
func Ending(status card.Status) []Tag {
	return []Tag{{Fates, "asked " + string(status)}, {Fates, "told " + string(status)}}
}

// tagsOf returns a finding's tags, given those that it had. It has still asked
// once the answer has taken the question off its card.
func tagsOf(f *finding.Finding, had []Tag) []Tag {
	c := f.Card
	start, end := "told", string(c.Status)
	if len(c.Questions) > 0 || slices.ContainsFunc(had, func(t Tag) bool { return t.Kind == Fates && strings.HasPrefix(t.Label, "asked") }) {
		start = "asked"
	}
	if c.Status == card.Stale && c.SupersededBy != "" {
		end = "superseded"
	}
	tags := []Tag{State("", ""), State(c.Status, ""), State("", c.Outcome), State(c.Status, c.Outcome), {Fates, start + " " + end}}
	for _, d := range audit.Outstanding(f) {
		tags = append(tags, Tag{Awaits, ""}, Tag{Awaits, d.From.ID})
	}
	for id, held := range f.Basis.Quantities {
		if len(held.Values) > 0 && held.Home == "" && f.Watching() != nil {
			tags = append(tags, Tag{Uses, id})
		}
	}
	for _, source := range f.Sources {
		if source.SHA256 != "" {
			tags = append(tags, Tag{Cites, source.SHA256})
		}
	}
	for _, cause := range f.Causes {
		tags = append(tags, Tag{StaleBy, cause.Message.Key})
	}
	for _, q := range f.Queries {
		tags = append(tags, Tag{Queries, q.By.Key})
	}
	slices.SortFunc(tags, func(a, b Tag) int { return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Label, b.Label)) })
	return slices.Compact(tags)
}

// A listing is a finding's position, with the tags that it has in the store.
type listing struct {
	position int64
	tags     []Tag
}

// list brings a finding's tags, and all that follows from them, up to date.
func (s *Store) list(ctx context.Context, f *finding.Finding, l listing) error {
	tags := tagsOf(f, l.tags)
	if slices.Equal(tags, l.tags) {
		return nil
	}
	text, err := encode(tags)
	if err == nil {
		_, err = s.exec(ctx, `INSERT INTO listings VALUES ($1, $2, $3) ON CONFLICT (position) DO UPDATE SET tags = $3`, l.position, f.Published.UnixMicro(), text)
	}
	return cmp.Or(err, s.retag(ctx, l.position, f.Card.Thread.Channel, without(l.tags, tags), without(tags, l.tags)), s.noteCauses(ctx, f, l.tags))
}

func without(tags, others []Tag) []Tag {
	return slices.DeleteFunc(slices.Clone(tags), func(t Tag) bool { return slices.Contains(others, t) })
}

func (s *Store) retag(ctx context.Context, position int64, channel string, lost, gained []Tag) error {
	tally := func(t Tag, by int) {
		if t.Kind != Cites && t.Kind != StaleBy && t.Kind != Queries {
			countsOf(ctx)[counted{Counter: t.Kind, label: t.Label, channel: channel}] += by
		}
	}
	for chunk := range slices.Chunk(lost, rowsPerStatement) {
		args := arguments{position, channel}
		var tests []string
		for _, t := range chunk {
			tally(t, -1)
			// Each spells out the whole key, so that both databases look it up.
			tests = append(tests, `kind = `+args.add(string(t.Kind))+` AND label = `+args.add(t.Label)+` AND position = $1 AND channel = $2`)
		}
		if _, err := s.exec(ctx, `DELETE FROM tags WHERE `+strings.Join(tests, " OR "), args...); err != nil {
			return err
		}
	}
	var rows [][]any
	for _, t := range gained {
		tally(t, 1)
		rows = append(rows, []any{string(t.Kind), t.Label, position, channel})
	}
	return s.insertRows(ctx, "tags", rows, "")
}

// noteCauses files a finding under the messages that made it stale and that its earlier tags lack.
// It counts each message once, however many cards that has led to or moved.
func (s *Store) noteCauses(ctx context.Context, f *finding.Finding, had []Tag) error {
	var messages []string
	var invalidations [][]any
	if len(had) == 0 {
		messages = []string{f.Card.Thread.Channel + "/" + string(f.Request.Trigger)}
	}
	for _, cause := range f.Causes {
		if slices.Contains(had, Tag{StaleBy, cause.Message.Key}) {
			continue
		}
		if invalidations = append(invalidations, []any{cause.Message.Key, f.Card.ID}); cause.Message.TS != "" {
			messages = append(messages, cause.Message.Message())
		}
	}
	for _, key := range messages {
		if callerTxOf(ctx).answered[key] {
			continue
		}
		callerTxOf(ctx).answered[key] = true
		added, err := s.exec(ctx, `INSERT INTO answered VALUES ($1) ON CONFLICT DO NOTHING`, key)
		if err != nil {
			return err
		}
		countsOf(ctx)[counted{Counter: Answered, channel: channelOf(key)}] += int(added)
	}
	return s.insertRows(ctx, "invalidations", invalidations, `ON CONFLICT DO NOTHING`)
}

func channelOf(key string) string {
	channel, _, _ := strings.Cut(key, "/")
	return channel
}
