package fact

import (
	"slices"
	"strconv"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/document"
)

// A Reply is what a message does to the one before it, or to a question of Rev's, with or without a figure.
type Reply struct {
	Act Act `json:"act,omitempty"`
	// Pick is the 2 of "the second one", and Section the 3 of "section 3 is correct".
	Pick    int    `json:"pick,omitempty"`
	Section string `json:"section,omitempty"`
}

// An Act is what a reply does to the message before it.
type Act string

// The acts.
const (
	Agrees    Act = "agrees"     // "go for it"
	Nods      Act = "nods"       // "ok", which may mean no more than that it was heard
	Refuses   Act = "refuses"    // "no, not worth it"
	TakesBack Act = "takes back" // "nvm"
)

// Reply reads the opening of a message.
func (r *Reader) Reply(doc *document.Document) (reply Reply) {
	const opening, brief = 80, 5 // bytes, and tokens
	if len(doc.Blocks) == 0 {
		return reply
	}
	text := doc.Blocks[0].Text
	whole := len(doc.Blocks) == 1 && len(text) <= opening
	if text = text[:min(len(text), opening)]; strings.Contains(text, "?") {
		return reply
	}
	text = thumbs.Replace(strings.ToValidUTF8(text, ""))
	s := &sentence{reader: r, tokens: r.tokenize(text, nil)}
	s.marks = r.match(s.tokens)
	switch {
	case s.has(Retracts):
		reply.Act = TakesBack
	case s.between(Declines, 0, brief):
		reply.Act = Refuses
	case !whole || s.has(Contrast) || s.has(Denial) || s.has(Doubts) || s.has(Declines):
	case s.has(Accepts):
		reply.Act = Agrees
	case s.covers(0, Assents):
		reply.Act = Nods
	}
	if whole && !s.has(Rejected) && !s.has(Rejects) && !s.has(Doubts) {
		reply.Pick, reply.Section = s.picks()
	}
	return reply
}

// The tokenizer has no words for emoji.
var thumbs = strings.NewReplacer("👍", " thumbsup ", ":+1:", " thumbsup ", ":thumbsup:", " thumbsup ", "+1", " thumbsup ")

// picks finds the one place or section that a short answer names.
func (s *sentence) picks() (pick int, section string) {
	const brief = 5 // tokens, for an answer with no word of approval
	marks := slices.DeleteFunc(slices.Clone(s.marks), func(m mark) bool { return m.cue != Place && (m.cue != SectionWord || !hasDigit(s.text(m.end))) })
	if len(marks) != 1 || len(s.tokens) > brief && !s.has(Affirms) {
		return 0, ""
	}
	if marks[0].cue == Place {
		if s.nominal(marks[0].end) {
			return 0, "" // "the second board"
		}
		return marks[0].meaning, ""
	}
	for i := marks[0].end; s.kind(i, word); i++ {
		if _, err := strconv.Atoi(s.text(i)); err != nil {
			break
		}
		section += "." + s.text(i)
	}
	return 0, strings.TrimPrefix(section, ".")
}

// Prompt returns what a question is about, if a message ends in one. A bare figure that follows it is its answer.
func (r *Reader) Prompt(doc *document.Document) (prompt []Group) {
	if len(doc.Blocks) == 0 {
		return nil
	}
	text := Opening(doc.Blocks[len(doc.Blocks)-1].Text)
	for _, tokens := range splitSentences(text, r.tokenize(text, nil)) {
		s := &sentence{reader: r, tokens: tokens, marks: r.match(tokens)}
		if asking := slices.IndexFunc(s.marks, func(m mark) bool { return m.cue == Question }); s.has(Hypothesis) && !s.has(Proposal) {
			prompt = nil
		} else if asking >= 0 {
			prompt = s.topic(s.marks[asking].start)
		} else if s.text(len(tokens)-1) == "?" {
			prompt = s.topic(0)
		}
	}
	return prompt
}
