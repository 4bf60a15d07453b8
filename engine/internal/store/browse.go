package store

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/finding"
)

// A View is the part of a store that one audience may browse. It goes by each
// channel's audience as it is now, and leaves out channels that are unknown.
type View struct {
	store   *Store
	private bool
	// within holds the ids of the only channels to show, if narrowed is set.
	within   []string
	narrowed bool
}

// View returns the public channels' part of the store or, with private, every channel's.
func (s *Store) View(private bool) View { return View{store: s, private: private} }

// Within narrows the view to some channels. With none, it shows nothing.
func (v View) Within(channels ...string) View {
	v.within, v.narrowed = channels, true
	return v
}

// shown is the condition on a row of channels.
func (v View) shown(args *arguments) string {
	condition := `id NOT IN (SELECT a.channel FROM archived a)`
	if !v.private {
		condition += ` AND NOT is_private AND NOT is_direct`
	}
	if v.narrowed {
		condition += ` AND id IN ` + args.in(v.within)
	}
	return condition
}

// admits is the condition on a row of any table that has a channel column.
// Joining the column to nothing keeps a planner from walking each channel's
// rows and sorting them all, when it could walk them in order and stop.
func (v View) admits(args *arguments) string {
	condition := `channel || '' IN (SELECT id FROM channels WHERE ` + v.shown(args) + `)`
	if len(v.within) == 1 {
		condition += ` AND channel = ` + args.add(v.within[0])
	}
	return condition
}

// Channels returns the channels in view.
func (v View) Channels(ctx context.Context) ([]chat.Channel, error) {
	var args arguments
	return all(ctx, v.store, channelFields, `SELECT * FROM channels WHERE `+v.shown(&args)+` ORDER BY name, id`, args...)
}

// A Page says which part of a list to return.
type Page struct {
	// After is the id of the last item of the page before, if there is one.
	After string
	Limit int
	// Oldest has the oldest come first, and not the newest.
	Oldest bool
}

// clauses ends a query on a table whose order is its position column. Locate
// is a query for the position of the item whose id is its one parameter, "?".
func (p Page) clauses(args *arguments, locate string) string {
	beyond, order := "<", "DESC"
	if p.Oldest {
		beyond, order = ">", "ASC"
	}
	clauses := ` ORDER BY position ` + order + ` LIMIT ` + args.add(p.Limit)
	if p.After == "" {
		return clauses
	}
	return ` AND position ` + beyond + ` (` + strings.Replace(locate, "?", args.add(p.After), 1) + `)` + clauses
}

// A Listed is a finding of which only the card has been decoded. The rest is
// most of the work, and most lists have no use for it.
type Listed struct {
	Card card.Card
	// Since is when the card first appeared, which an update in place does not move.
	Since time.Time

	body string
}

// Finding decodes the whole finding.
func (l Listed) Finding() (f *finding.Finding, err error) {
	err = json.Unmarshal([]byte(l.body), &f)
	return f, err
}

func (l *Listed) decodeCard() error {
	fields := json.NewDecoder(strings.NewReader(l.body))
	_, err := fields.Token()
	for err == nil {
		var name json.Token
		if name, err = fields.Token(); name == "card" {
			return fields.Decode(&l.Card)
		} else if err == nil {
			err = fields.Decode(new(json.RawMessage))
		}
	}
	return err
}

// listed returns the findings at the positions that a query gives, oldest first.
func (v View) listed(ctx context.Context, positions string, args arguments) ([]Listed, error) {
	listed, err := all(ctx, v.store, func(l *Listed) []any { return []any{&l.body, instant{&l.Since}} }, `
		SELECT f.body, l.published FROM (`+positions+`) hit JOIN findings f ON f.position = hit.position JOIN listings l ON l.position = hit.position
		ORDER BY hit.position`, args...)
	for i := range listed {
		if err := listed[i].decodeCard(); err != nil {
			return nil, err
		}
	}
	return listed, err
}

func (v View) tagged(args *arguments, t Tag) string {
	return `SELECT position FROM tags WHERE kind = ` + args.add(string(t.Kind)) + ` AND label = ` + args.add(t.Label) + ` AND ` + v.admits(args)
}

// Findings returns a page of the findings with any of some tags, which no finding has two of.
func (v View) Findings(ctx context.Context, p Page, tags ...Tag) ([]Listed, error) {
	const locate = `SELECT position FROM findings WHERE id = ?`
	var args arguments
	var pages []string
	for _, t := range tags {
		pages = append(pages, `SELECT position FROM (`+v.tagged(&args, t)+p.clauses(&args, locate)+`) page`)
	}
	positions := `SELECT position FROM (` + strings.Join(pages, ` UNION ALL `) + `) pages WHERE TRUE` + p.clauses(&args, locate)
	listed, err := v.listed(ctx, positions, args)
	if !p.Oldest {
		slices.Reverse(listed)
	}
	return listed, err
}

// Finding returns nil if there is no such finding in view.
func (v View) Finding(ctx context.Context, id string) (*Listed, error) {
	var args arguments
	positions := v.tagged(&args, State("", "")) + ` AND position = (SELECT position FROM findings WHERE id = ` + args.add(id) + `)`
	listed, err := v.listed(ctx, positions, args)
	if len(listed) == 0 {
		return nil, err
	}
	return &listed[0], nil
}
