package slack

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"slices"

	"golang.org/x/time/rate"

	"github.com/threadrev/threadrev/engine/chat"
	"github.com/threadrev/threadrev/engine/slack/internal/wire"
)

const (
	// Slack allows 50 reads a minute. Backfill leaves some for live reviews.
	backfillRate = rate.Limit(40.0 / 60)
	// threadsPerPage keeps one call of History to about half a minute.
	threadsPerPage = 20
)

// ReadThread returns a thread's messages, oldest first. A deleted parent whose
// replies remain is there as Deleted. If nothing remains, or Rev can no longer
// see it, the error is chat.ErrGone.
func (c *Client) ReadThread(ctx context.Context, t chat.Thread) ([]chat.Message, error) {
	raw, err := c.replies(ctx, t)
	if err != nil {
		return nil, err
	}
	channel, err := c.channel(ctx, t.Channel)
	if err != nil {
		return nil, err
	}
	return c.messages(ctx, raw, channel)
}

// History returns one page of what was said in ch after oldest, with the
// replies to it. Pages run from the newest to the oldest, and the messages of a
// page the other way. Pass next as the cursor to go on; it is "" at the end.
//
// The cursor is a timestamp, since Slack's own cursors expire.
func (c *Client) History(ctx context.Context, ch chat.Channel, oldest chat.TS, cursor string) (msgs []chat.Message, next string, err error) {
	parents, more, err := c.parents(ctx, ch.ID, oldest, chat.TS(cursor))
	if err != nil {
		return nil, "", err
	}
	var raw []wire.Message
	threads := 0
	for _, parent := range parents {
		if parent.ReplyCount > 0 {
			if threads++; threads > threadsPerPage {
				more = true
				break
			}
			if err := c.backfill.Wait(ctx); err != nil {
				return nil, "", err
			}
			replies, err := c.replies(ctx, chat.Thread{Channel: ch.ID, TS: parent.TS})
			if err != nil && !refused(err, "thread_not_found") { // deleted a moment ago
				return nil, "", err
			}
			raw = append(raw, replies...)
		} else {
			raw = append(raw, parent)
		}
		next = string(parent.TS)
	}
	if !more {
		next = ""
	}
	msgs, err = c.messages(ctx, raw, ch)
	return msgs, next, err
}

// parents returns the newest top-level messages between two times, newest first.
func (c *Client) parents(ctx context.Context, channel string, oldest, latest chat.TS) (parents []wire.Message, more bool, err error) {
	args := url.Values{"channel": {channel}}
	if oldest != "" {
		args.Set("oldest", string(oldest))
	}
	if latest != "" {
		args.Set("latest", string(latest))
	}
	if err := c.backfill.Wait(ctx); err != nil {
		return nil, false, err
	}
	for page, err := range c.pages(ctx, "conversations.history", args) {
		if err != nil {
			return nil, false, orGone(err)
		}
		parents = slices.DeleteFunc(page.Messages, func(m wire.Message) bool {
			return m.TS.Micros() <= oldest.Micros() || latest != "" && m.TS.Micros() >= latest.Micros()
		})
		if len(parents) > 0 {
			slices.SortFunc(parents, func(a, b wire.Message) int { return cmp.Compare(b.TS.Micros(), a.TS.Micros()) })
			return parents, page.Metadata.Next != "", nil
		}
	}
	return nil, false, nil
}

func (c *Client) replies(ctx context.Context, t chat.Thread) ([]wire.Message, error) {
	var raw []wire.Message
	args := url.Values{"channel": {t.Channel}, "ts": {string(t.TS)}, "include_all_metadata": {"true"}}
	for page, err := range c.pages(ctx, "conversations.replies", args) {
		if err != nil {
			return nil, orGone(err)
		}
		raw = append(raw, page.Messages...)
	}
	if len(raw) == 0 {
		return nil, fmt.Errorf("slack: thread %s: %w", t, chat.ErrGone)
	}
	return raw, nil
}

// messages converts raw, oldest first. A parent may head every page of its
// replies, and a broadcast reply is in both the thread and the channel.
func (c *Client) messages(ctx context.Context, raw []wire.Message, in chat.Channel) ([]chat.Message, error) {
	slices.SortStableFunc(raw, func(a, b wire.Message) int { return cmp.Compare(a.TS.Micros(), b.TS.Micros()) })
	raw = slices.CompactFunc(raw, func(a, b wire.Message) bool { return a.TS == b.TS })
	msgs := make([]chat.Message, 0, len(raw))
	for i := range raw {
		if subject := raw[i].Subject(); subject != nil {
			msg, err := c.message(ctx, subject, in)
			if err != nil {
				return nil, err
			}
			msgs = append(msgs, msg)
		}
	}
	return msgs, nil
}
