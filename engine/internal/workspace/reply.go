package workspace

import (
	"context"
	"regexp"
	"slices"
	"time"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/fact"
)

// A conversation is the replies in one thread, with its first message, or else the top level of a channel.

// lull is how long after a message at the top of a channel the next can still be a reply to it.
// One that has no word of a reply must come in a moment.
const (
	lull   = 2 * time.Hour
	moment = 10 * time.Minute
)

// antecedent returns the message that m answers: the one before it or, if it takes something back, its author's last.
func (x *Index) antecedent(ctx context.Context, m chat.Message, act fact.Act) (*Entry, error) {
	reach := 1
	if act == fact.TakesBack {
		reach = 5
	}
	earlier, err := x.store.Preceding(ctx, m, reach)
	i := slices.IndexFunc(earlier, func(e Entry) bool { return act != fact.TakesBack || e.Author.ID == m.Author.ID })
	if i < 0 || isTooLate(m, act, earlier[i].TS) {
		return nil, err
	}
	return &earlier[i], err
}

// isTooLate reports whether too long has passed since an earlier message for m to answer it.
func isTooLate(m chat.Message, act fact.Act, earlier chat.TS) bool {
	within := lull
	if act == fact.Remarks {
		within = moment
	}
	return m.Thread().TS == m.TS && m.TS.Time().Sub(earlier.Time()) > within
}

// Replies returns the messages that may answer one: the next in its conversation, and the first in its own thread.
func (x *Index) Replies(ctx context.Context, thread chat.Thread, ts chat.TS) ([]Entry, error) {
	return x.store.Following(ctx, thread, ts)
}

// noteRemark has a remark found as a reply if it answers a proposal. Any other is chatter, and costs nothing more.
func (x *Index) noteRemark(ctx context.Context, e *Entry) error {
	if !e.remarks {
		return nil
	}
	before, err := x.antecedent(ctx, e.Message, fact.Remarks)
	if before == nil || before.Author.ID == e.Author.ID {
		return err
	}
	before.Files = nil
	s, _, err := x.readAlone(ctx, before.Message, nil)
	if slices.ContainsFunc(s.Facts, func(f fact.Fact) bool { return f.Proposed && !f.Wondered }) {
		e.Inert, e.Terms = false, slices.Sorted(slices.Values(append(e.Terms, ReplyTerm(e.Thread(), e.TS))))
	}
	return err
}

// isBareAnswer reports whether a message is little more than one figure, and so means nothing without its question.
func isBareAnswer(s *Source) bool {
	const short = 40 // bytes
	isShort := len(s.Text.Blocks) == 1 && len(s.Text.Blocks[0].Text) <= short
	if !isShort || len(s.Facts) != 1 || s.Targets != nil {
		return false
	}
	f := s.Facts[0]
	return f.Stance == fact.Asserted && f.Context != nil && f.Context.Names() == nil
}

// follow reads a reply in the light of the message that it answers.
func (x *Index) follow(ctx context.Context, s *Source, e Entry, in fact.Setting) error {
	if s.Reply.Act == "" && !isBareAnswer(s) {
		return nil
	}
	act := s.Reply.Act
	if act == fact.Remarks && isBareAnswer(s) {
		act = ""
	}
	if e.Previous.TS != "" && act != fact.TakesBack && !isBareAnswer(s) { // it is enough to know which message that is
		if !isTooLate(e.Message, act, e.Previous.TS) {
			s.Follows = chat.Message{Channel: e.Channel, TS: e.Previous.TS}.Key()
		}
		return nil
	}
	before, err := x.antecedent(ctx, e.Message, act)
	if before == nil {
		return err
	}
	if s.Follows = before.Key(); isBareAnswer(s) {
		s.Fault = Contain(func() error {
			if in.Prompt = x.policies.Reader.Prompt(document.Parse("", before.Text)); in.Prompt != nil {
				s.Facts, s.Answers = x.Says(s.Text, in).Facts, true
			}
			return nil
		})
	}
	return nil
}

var struckOut = regexp.MustCompile(`~~?([^~\s][^~\n]*)~`)

// struck returns what a message has struck out, which its parsed text does not have.
func struck(text string) (texts []string) {
	for _, m := range struckOut.FindAllStringSubmatch(text, -1) {
		if last := m[1][len(m[1])-1]; last != ' ' {
			texts = append(texts, m[1])
		}
	}
	return texts
}
