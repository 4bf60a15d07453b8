package erasure

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/thread"
)

// A loss is what a source no longer says.
type loss struct {
	// before is its earlier text. Labels and places lose the words of that which no source still has.
	before string
	// requote rewrites a quotation of it.
	requote func(quotation string) string
}

// eraseCitations logs the new digest of whatever it alters, so that the store can still be verified.
func (e *Eraser) eraseCitations(ctx context.Context, citations []Citation, l loss) (err error) {
	for _, c := range citations {
		switch {
		case err != nil:
		case c.Run != "":
			err = e.eraseRun(ctx, c)
		default:
			err = e.eraseFromThread(ctx, c, l)
		}
	}
	return err
}

func (e *Eraser) eraseRun(ctx context.Context, c Citation) error {
	if err := e.Store.RemoveCitation(ctx, c); err != nil {
		return err
	}
	digest, err := e.Store.EraseRun(ctx, c.Run)
	if err != nil {
		return err
	}
	return e.Threads.LogEvent(ctx, c.Thread, evidence.Event{Kind: evidence.ContentErased, Source: c.Source, Run: c.Run, SHA256: digest})
}

// eraseFromThread goes through all of a thread's findings, since one repeats the labels of another when it says what changed.
func (e *Eraser) eraseFromThread(ctx context.Context, c Citation, l loss) error {
	findings, err := e.Threads.Findings(ctx, c.Thread)
	if err != nil {
		return err
	}
	remaining, err := e.remaining(ctx, findings)
	if err != nil {
		return err
	}
	unname := finding.Retraction(l.before, remaining...).Unname
	for _, f := range findings {
		before := encoded(f)
		f.Requote(c.Source, l.requote)
		f.Reword(unname)
		// For a document the event is due in any case, since it tells verify why that is gone.
		if encoded(f) == before && !slices.ContainsFunc(f.Sources, func(s evidence.Source) bool { return s.Key == c.Source && s.IsDocument() }) {
			continue
		}
		if err := e.Threads.SaveFinding(ctx, f, evidence.Event{Kind: evidence.ContentErased, Source: c.Source, SHA256: f.Fingerprint()}); err != nil {
			return err
		}
	}
	return e.rewriteMemory(ctx, c.Thread, func(memo finding.Memo) finding.Memo { return memo.Requoted(l.requote).Reworded(unname) })
}

// remaining returns all that some findings may go on saying: their own words and figures, and their sources as those are now.
func (e *Eraser) remaining(ctx context.Context, findings []*finding.Finding) (texts []string, _ error) {
	for _, q := range e.Policies.Quantities {
		texts = append(texts, q.Label)
	}
	read := map[string]bool{}
	for _, f := range findings {
		texts = append(append(texts, f.OwnWording()...), f.Figures()...)
		for _, source := range f.Sources {
			if read[source.Key] {
				continue
			}
			text, err := e.textNow(ctx, source)
			if err != nil {
				return nil, err
			}
			read[source.Key], texts = true, append(texts, text)
		}
	}
	return texts, nil
}

func (e *Eraser) textNow(ctx context.Context, source evidence.Source) (string, error) {
	m, err := e.Index.Message(ctx, source.Channel.ID, source.TS)
	if m == nil || citation(source, chat.Thread{}, "").isDeletedFrom(m.Message) {
		return "", err
	}
	if file, isFile := strings.CutPrefix(source.Key, m.Key()+"/"); isFile {
		return e.textOfFile(ctx, file)
	}
	return m.Text, nil
}

func (e *Eraser) textOfFile(ctx context.Context, id string) (string, error) {
	f, err := e.Store.File(ctx, id)
	if f == nil || f.SHA256 == "" {
		return "", err
	}
	doc, err := e.Store.Document(ctx, f.SHA256)
	return textOf(doc), err
}

func textOf(doc *document.Document) string {
	var text strings.Builder
	for i := 0; doc != nil && i < len(doc.Blocks); i++ {
		text.WriteString(doc.Blocks[i].Text + "\n")
	}
	return text.String()
}

func (e *Eraser) rewriteMemory(ctx context.Context, t chat.Thread, rewrite func(finding.Memo) finding.Memo) error {
	_, err := e.Threads.Alter(ctx, t, func(s *thread.State) {
		s.Memory = slices.Clone(s.Memory)
		for i, memo := range s.Memory {
			s.Memory[i] = rewrite(memo)
		}
	})
	return err
}

// encoded returns a value's JSON, to compare before and after an erasure.
func encoded(stored any) string {
	data, _ := json.Marshal(stored) // it came from JSON
	return string(data)
}
