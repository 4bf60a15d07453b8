package erasure

import (
	"context"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/workspace"
)

// A Citation notes where a source's words have been copied to, so that they can
// be erased with it.
type Citation struct {
	// Message is the key of the message that Source is, or came with.
	Message, Source string
	Thread          chat.Thread
	// Run is empty for the thread's findings.
	Run string

	// edited is the version of the message that was copied. It is not stored.
	edited chat.TS
}

func citation(source evidence.Source, t chat.Thread, run string) Citation {
	return Citation{source.Message(), source.Key, t, run, source.Edited}
}

// isDeletedFrom reports whether the cited source, a message or one of its files, is gone from this version of the message.
func (c Citation) isDeletedFrom(m chat.Message) bool {
	file, isFile := strings.CutPrefix(c.Source, c.Message+"/")
	return m.Deleted || isFile && !slices.ContainsFunc(m.Files, func(f chat.File) bool { return workspace.IsOrCopies(file, f.ID) })
}

// outdated reports whether the cited source has been deleted, or is a message that has been edited since.
func (c Citation) outdated(m chat.Message) bool {
	return c.isDeletedFrom(m) || c.Source == c.Message && c.edited != m.Edited
}

// CiteSources notes the sources of a finding that has been saved, or of an answer that its thread remembers.
func (e *Eraser) CiteSources(ctx context.Context, t chat.Thread, sources []evidence.Source) error {
	var citations []Citation
	for _, source := range sources {
		citations = append(citations, citation(source, t, ""))
	}
	return e.cite(ctx, citations)
}

// cite also erases at once what was deleted or edited while the review ran.
func (e *Eraser) cite(ctx context.Context, citations []Citation) error {
	for _, c := range citations {
		channel, ts := chat.SplitKey(c.Message)
		m, err := e.Index.Message(ctx, channel, ts)
		if err == nil {
			err = e.Store.AddCitation(ctx, c)
		}
		if err == nil && m != nil && c.outdated(m.Message) {
			err = e.eraseCitations(ctx, []Citation{c}, loss{requote: finding.Erase})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// citationsOf returns those of a message's own text, or of one of its files with that file's copies.
func (e *Eraser) citationsOf(ctx context.Context, m chat.Message, source string) ([]Citation, error) {
	citations, err := e.Store.Citations(ctx, m.Key())
	return slices.DeleteFunc(citations, func(c Citation) bool {
		return c.Source != source && (source == c.Message || !workspace.IsOrCopies(c.Source, source))
	}), err
}

// Outdated reports whether a message has been edited or has lost a source since that was read.
func Outdated(source evidence.Source, m chat.Message) bool {
	return citation(source, chat.Thread{}, "").outdated(m)
}

// CiteRun notes that a stored run was given the whole text of a source.
func (e *Eraser) CiteRun(ctx context.Context, run *evidence.Run, source evidence.Source) error {
	return e.cite(ctx, []Citation{citation(source, run.Thread, run.RunID)})
}
