package erasure

import (
	"context"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/thread"
)

// Recheck erases what a finding quotes from a message that has since been edited to remove it.
// An edit does this itself, but one that an earlier release handled may not have.
func (e *Eraser) Recheck(ctx context.Context, f *finding.Finding) error {
	for _, source := range slices.DeleteFunc(slices.Clone(f.Sources), evidence.Source.IsDocument) {
		m, lost, err := e.lostSince(ctx, source.Channel.ID, source.TS, source.Edited, f.Quoted(source.Key)...)
		if err == nil && lost != "" {
			err = e.eraseLate(ctx, f, m, lost)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (e *Eraser) eraseLate(ctx context.Context, f *finding.Finding, m chat.Message, lost string) error {
	retracted, err := e.retraction(ctx, lost, m.Text, f.Card.Thread)
	if err != nil || !retracted.Any() {
		return err
	}
	return e.Store.Atomically(ctx, func(ctx context.Context) error {
		citations, err := e.citationsOf(ctx, m, m.Key())
		if err != nil {
			return err
		}
		// A later card's runs were given the message as it is now.
		citations = slices.DeleteFunc(citations, func(c Citation) bool {
			return !slices.ContainsFunc(f.Card.Runs, func(r card.Run) bool { return r.RunID == c.Run })
		})
		return e.eraseCitations(ctx, append(citations, Citation{Message: m.Key(), Source: m.Key(), Thread: f.Card.Thread}), loss{lost, retracted.Redact})
	})
}

// lostSince returns a message, with the words of some quotations of one version that it no longer contains.
func (e *Eraser) lostSince(ctx context.Context, channel string, ts, version chat.TS, quotations ...string) (m chat.Message, lost string, _ error) {
	entry, err := e.Index.Message(ctx, channel, ts)
	if entry == nil || entry.Edited == version {
		return m, "", err
	}
	// A quotation may have been cut in the middle of a word.
	words := slices.DeleteFunc(strings.Fields(strings.Join(quotations, " ")), func(w string) bool {
		return strings.Contains(entry.Text, strings.Trim(w, "“”…"))
	})
	return entry.Message, strings.Join(words, " "), nil
}

// recheckAll is Recheck for every finding and snapshot in the store.
func (e *Eraser) recheckAll(ctx context.Context) error {
	for f, err := range e.Store.Findings(ctx, chat.Thread{}) {
		if err == nil {
			err = e.Recheck(ctx, f)
		}
		if err != nil {
			return err
		}
	}
	for r, err := range e.Store.Records(ctx, chat.Thread{}) {
		if err == nil {
			err = e.recheckSnapshot(ctx, r)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (e *Eraser) recheckSnapshot(ctx context.Context, r thread.Record) error {
	for _, q := range r.Messages {
		m, lost, err := e.lostSince(ctx, r.Thread.Channel, q.TS, q.Edited, q.Text)
		if err == nil && lost != "" {
			err = e.Store.Atomically(ctx, func(ctx context.Context) error { return e.redactRecords(ctx, m, lost) })
		}
		if err != nil {
			return err
		}
	}
	return nil
}
