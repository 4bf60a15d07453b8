package slack

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"net/url"
	"slices"
	"strings"

	slackgo "github.com/slack-go/slack"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/plot"
	"github.com/threadrev/threadrev/engine/internal/slack/internal/blockkit"
	"github.com/threadrev/threadrev/engine/internal/slack/internal/wire"
)

// Post puts a card in a thread. Set retry if an earlier call may have posted
// it: the card is then returned if it is there. If the thread's parent has been
// deleted the error is chat.ErrGone.
func (c *Client) Post(ctx context.Context, t chat.Thread, shown card.Card, retry bool) (chat.TS, error) {
	return c.post(ctx, t, shown.ID, blockkit.Card(shown.ID, shown, c.home), retry)
}

// Say puts plain text in a thread, once for each key, as Post does a card. If
// t.TS is empty it goes in the channel. The text keeps its lines, and only its
// links into this workspace are clickable.
func (c *Client) Say(ctx context.Context, t chat.Thread, key, text string, retry bool) error {
	key = "say:" + key
	_, err := c.post(ctx, t, key, blockkit.Reply(key, text, c.home), retry)
	return err
}

// Reply puts an answer in a thread, once, and then its plot as an image.
func (c *Client) Reply(ctx context.Context, t chat.Thread, a card.Answer, retry bool) error {
	if _, err := c.post(ctx, t, a.ID, blockkit.Answer(a, c.home), retry); err != nil || a.Plot == nil {
		return err
	}
	image, err := plot.PNG(*a.Plot)
	if err != nil {
		c.log.WarnContext(ctx, "cannot draw a plot", "answer", a.ID, "error", err)
		return nil // the table has all that it would show
	}
	return c.Upload(ctx, t, "sweep-"+a.ID+".png", image, "", retry)
}

// Notify is Say with a mention of one person, whom Slack then notifies.
func (c *Client) Notify(ctx context.Context, t chat.Thread, key string, to chat.Person, text string, retry bool) error {
	key = "say:" + key
	_, err := c.post(ctx, t, key, blockkit.Notice(key, to.ID, text, c.home), retry)
	return err
}

// Update replaces a posted card. If that can never succeed the error is
// chat.ErrGone.
func (c *Client) Update(ctx context.Context, t chat.Thread, ts chat.TS, shown card.Card) error {
	return c.update(ctx, t, ts, blockkit.Card(shown.ID, shown, c.home))
}

// Amend gives new text to Rev's first message in a thread that names an id, if there is one.
func (c *Client) Amend(ctx context.Context, t chat.Thread, id, text string) error {
	thread, err := c.shown(ctx, t)
	i := slices.IndexFunc(thread, func(m wire.Message) bool { return c.wrote(&m) && strings.Contains(m.Text, id) })
	if i < 0 {
		return err
	}
	return c.update(ctx, t, thread[i].TS, blockkit.Reply("say:"+id, text, c.home))
}

func (c *Client) update(ctx context.Context, t chat.Thread, ts chat.TS, layouts iter.Seq[blockkit.Message]) error {
	return orGone(c.shrinking(ctx, layouts, func(m blockkit.Message) error {
		_, _, _, err := c.api.UpdateMessageContext(ctx, c.current(t.Channel), string(ts), content(m))
		return failed("chat.update", err)
	}))
}

// Whisper shows text to one user, in a thread or, if t.TS is empty, a channel.
func (c *Client) Whisper(ctx context.Context, t chat.Thread, user, text string) error {
	return c.whisper(ctx, t, user, blockkit.Reply("", text, c.home))
}

// Ask is Whisper for questions with buttons. Slack shows them only if the user is active, and drops them at a reload.
func (c *Client) Ask(ctx context.Context, t chat.Thread, user string, questions []card.Query) error {
	return c.whisper(ctx, t, user, blockkit.Questions(questions, c.home))
}

// Detail is Whisper for all of a card.
func (c *Client) Detail(ctx context.Context, t chat.Thread, user string, shown card.Card) error {
	for _, m := range blockkit.Details(shown, c.home) {
		if err := c.whisper(ctx, t, user, slices.Values([]blockkit.Message{m})); err != nil {
			return err
		}
	}
	return nil
}

func (c *Client) whisper(ctx context.Context, t chat.Thread, user string, layouts iter.Seq[blockkit.Message]) error {
	err := c.shrinking(ctx, layouts, func(m blockkit.Message) error {
		_, err := c.api.PostEphemeralContext(ctx, c.current(t.Channel), user, content(m), within(t))
		return failed("chat.postEphemeral", err)
	})
	if refused(err, "user_not_in_channel") {
		return fmt.Errorf("%w: %w", chat.ErrGone, err)
	}
	return orGone(err)
}

// React adds one of Rev's reactions to a message and removes another. Either
// emoji name may be empty.
func (c *Client) React(ctx context.Context, channel string, ts chat.TS, add, remove string) error {
	message := slackgo.NewRefToMessage(c.current(channel), string(ts))
	var errs []error
	if add != "" {
		if err := c.api.AddReactionContext(ctx, add, message); !refused(err, "already_reacted") {
			errs = append(errs, orGone(failed("reactions.add", err)))
		}
	}
	if remove != "" && remove != add {
		if err := c.api.RemoveReactionContext(ctx, remove, message); !refused(err, "no_reaction") {
			errs = append(errs, orGone(failed("reactions.remove", err)))
		}
	}
	return errors.Join(errs...)
}

// post marks a message with key twice over, since Slack may drop metadata that
// the app's manifest does not register.
func (c *Client) post(ctx context.Context, t chat.Thread, key string, layouts iter.Seq[blockkit.Message], retry bool) (chat.TS, error) {
	marked := func(m *wire.Message) bool {
		return m.Metadata.Payload.Key == key ||
			slices.ContainsFunc(m.Blocks, func(b wire.Block) bool { return blockkit.Marked(b.ID, key) })
	}
	metadata := slackgo.MsgOptionMetadata(slackgo.SlackMetadata{EventType: "threadrev_post", EventPayload: map[string]any{"key": key}})

	return c.once(ctx, t, retry, marked, func() (posted chat.TS, err error) {
		var threaded bool
		err = c.shrinking(ctx, layouts, func(m blockkit.Message) error {
			_, ts, echo, err := c.api.PostMessageWithResponseContext(ctx, c.current(t.Channel), content(m), metadata, within(t))
			posted, threaded = chat.TS(ts), echo.ThreadTimestamp != ""
			return failed("chat.postMessage", err)
		})
		if err != nil || threaded || t.TS == "" {
			return posted, err
		}
		return c.withdrawIfAstray(ctx, t, posted)
	})
}

// once sends something to a thread unless Rev has already. Slack has no
// idempotency key, so the thread itself is the record: it is read before every
// attempt, which also shows whether there is still a parent to reply to.
func (c *Client) once(ctx context.Context, t chat.Thread, retry bool, is func(*wire.Message) bool, send func() (chat.TS, error)) (chat.TS, error) {
	for attempt := 1; ; attempt++ {
		thread, err := c.surroundings(ctx, t)
		if err != nil {
			return "", err
		}
		if retry || attempt > 1 {
			for i := range thread {
				if m := &thread[i]; c.wrote(m) && is(m) {
					return m.TS, nil
				}
			}
		}
		if len(thread) > 0 && thread[0].TS == t.TS && thread[0].Tombstone() {
			return "", fmt.Errorf("slack: the parent of thread %s was deleted: %w", t, chat.ErrGone)
		}
		ts, err := send()
		// The pause lets a post that was slow, not lost, appear.
		if !worthRepeating(err) || attempt == attempts || sleep(ctx, backoff(attempt+1)) != nil {
			return ts, orGone(err)
		}
	}
}

// surroundings returns a thread or, if t.TS is empty, the newest in a channel.
func (c *Client) surroundings(ctx context.Context, t chat.Thread) ([]wire.Message, error) {
	if t.TS != "" {
		return c.shown(ctx, t)
	}
	got, err := c.read(ctx, "conversations.history", url.Values{"channel": {t.Channel}, "limit": {"200"}, "include_all_metadata": {"true"}})
	return got.Messages, orGone(err)
}

// withdrawIfAstray deletes a reply that Slack put in the channel because its
// parent was deleted just before the post.
func (c *Client) withdrawIfAstray(ctx context.Context, t chat.Thread, ts chat.TS) (chat.TS, error) {
	thread, err := c.replies(ctx, t)
	orphaned := errors.Is(err, chat.ErrGone) || err == nil && thread[0].Tombstone()
	if !orphaned || slices.ContainsFunc(thread, func(m wire.Message) bool { return m.TS == ts }) {
		return ts, nil
	}
	if _, _, err := c.api.DeleteMessageContext(ctx, c.current(t.Channel), string(ts)); err != nil {
		c.log.ErrorContext(ctx, "cannot withdraw a reply that landed in the channel", "channel", t.Channel, "ts", ts, "error", err)
	}
	return "", fmt.Errorf("slack: the parent of thread %s was deleted: %w", t, chat.ErrGone)
}

// shrinking sends ever smaller layouts until Slack takes one.
func (c *Client) shrinking(ctx context.Context, layouts iter.Seq[blockkit.Message], send func(blockkit.Message) error) (err error) {
	for layout := range layouts {
		if err = send(layout); !refused(err, "msg_blocks_too_long", "msg_too_long", "invalid_blocks") {
			break
		}
		c.log.WarnContext(ctx, "Slack refused a layout", "blocks", len(layout.Blocks), "error", err)
	}
	return err
}

func within(t chat.Thread) slackgo.MsgOption {
	if t.TS == "" {
		return slackgo.MsgOptionCompose()
	}
	return slackgo.MsgOptionTS(string(t.TS))
}

// content is a message with all of Slack's own parsing and unfurling off.
func content(m blockkit.Message) slackgo.MsgOption {
	return slackgo.MsgOptionCompose(
		slackgo.MsgOptionText(m.Text, false),
		slackgo.MsgOptionBlocks(m.Blocks...),
		slackgo.MsgOptionParse(false),
		slackgo.MsgOptionDisableLinkUnfurl(),
		slackgo.MsgOptionDisableMediaUnfurl(),
	)
}
