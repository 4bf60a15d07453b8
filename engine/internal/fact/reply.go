package fact

import (
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/document"
)

// A Reply is what a message does to the one before it, or to a question of Rev's, with or without a figure.
type Reply struct {
	Act Act `json:"act,omitempty"`
	// Firm is set if it gives two signs that the message before it was a mistake: "oops, that's the other one".
	Firm bool `json:"firm,omitempty"`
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
	Remarks   Act = "remarks"    // any other short reply with nothing against it
	Objects   Act = "objects"    // "it would never fit", which only a proposal can fail by
	Refuses   Act = "refuses"    // "no, not worth it"
	TakesBack Act = "takes back" // "nvm"
)

// Opposes reports whether the reply is against the message before it.
func (r Reply) Opposes() bool { return r.Act == Objects || r.Act == Refuses || r.Act == TakesBack }

// Picks reports whether the reply points at one of several values.
func (r Reply) Picks() bool { return r.Pick > 0 || r.Section != "" }

// reply reads the opening of a message.
func (g *reading) reply() (reply Reply) {
	const opening, brief, closing = 80, 5, 2 // bytes, tokens and tokens
	if len(g.doc.Blocks) == 0 {
		return reply
	}
	text := g.doc.Blocks[0].Text
	whole := len(g.doc.Blocks) == 1 && len(text) <= opening
	text = text[:min(len(text), opening)]
	s := g.opening(len(text))
	refusesAtLast := whole && s.declines(len(s.tokens)-closing, len(s.tokens))
	if strings.Contains(text, "?") {
		if refusesAtLast && !strings.HasSuffix(text, "?") {
			reply.Act = Refuses // "and miss the deadline? no thanks"
		}
		return reply
	}
	signs := s.signsOfMistake()
	switch reply.Firm = signs > 1; {
	case s.has(Retracts):
		reply.Act = TakesBack
	case s.declines(0, brief) || refusesAtLast || hasAny(text, thumbsDown):
		reply.Act = Refuses
	case reply.Firm || whole && s.isNegative():
		reply.Act = Objects
	case !whole || s.has(Contrast, Doubts, Defers):
	default:
		reply.Act = s.approval(hasAny(text, thumbsUp))
	}
	if whole && !s.has(Rejected, Rejects, Doubts) {
		reply.Pick, reply.Section = s.picks(text)
	}
	return reply
}

// The tokenizer has no words for these.
var (
	thumbsUp   = []string{"👍", "👌", "✅", ":thumbsup:", ":ok_hand:", ":white_check_mark:", "+1"}
	thumbsDown = []string{"👎", ":thumbsdown:", ":-1:"}
)

// hasAny finds a sign that does not run on into a number, as "+1" does in "+12 kg".
func hasAny(text string, signs []string) bool {
	return slices.ContainsFunc(signs, func(sign string) bool {
		_, rest, found := strings.Cut(text, sign)
		return found && (sign[0] != '+' || !hasDigit(rest[:min(len(rest), 2)]))
	})
}

// opening joins the sentences in the first bytes of a message.
func (g *reading) opening(size int) *sentence {
	if len(g.spoken) == 1 && len(g.doc.Blocks[0].Text) == size {
		return g.spoken[0]
	}
	var tokens []token
	for _, s := range g.spoken {
		for _, t := range s.tokens {
			if t.end > size || len(tokens) > 0 && t.start < tokens[len(tokens)-1].end {
				return g.newSentence(tokens)
			}
			tokens = append(tokens, t)
		}
	}
	return g.newSentence(tokens)
}

// signsOfMistake counts the ways in which a message may say that the one before it was wrong. No one of them is enough.
func (s *sentence) signsOfMistake() (signs int) {
	end := 0
	for _, m := range s.marks {
		if m.start >= end && m.is(Declines, Regrets, Keeps, Rejected, Misplaces) {
			signs, end = signs+1, m.end
		}
	}
	return signs
}

// declines finds a refusal among some tokens. The "no" of "no objection" is none.
func (s *sentence) declines(start, end int) bool {
	return slices.ContainsFunc(s.marks, func(m mark) bool {
		return m.cue == Declines && m.end > start && m.end <= end && !s.covers(m.start, Accepts)
	})
}

// isNegative finds any word against something, other than in an approval.
func (s *sentence) isNegative() bool {
	return slices.ContainsFunc(s.marks, func(m mark) bool {
		return m.is(Declines, Negation, Denial, Keeps) && !s.covers(m.start, Accepts)
	})
}

// approval tells a bare "ok" from one that goes on to act on it: "ok, putting it in".
func (s *sentence) approval(thumb bool) Act {
	const opening = 3 // tokens
	assents := thumb || slices.ContainsFunc(s.marks, func(m mark) bool {
		return m.cue == Assents && (m.start == 0 || m.start < opening && !s.kind(m.end, word))
	})
	switch {
	case s.has(Accepts):
		return Agrees
	case !assents:
		return Remarks
	case s.has(Acknowledges), s.only(0, len(s.tokens), func(i int) bool { return !s.kind(i, word) || s.covers(i, Assents) }):
		return Nods
	}
	return Agrees
}

// picks finds the one place or section that a short answer names.
func (s *sentence) picks(text string) (pick int, section string) {
	const brief = 5 // tokens, for an answer with no word of approval
	var marks []mark
	for _, m := range s.marks {
		if m.cue == Place || m.cue == SectionWord && m.end < len(s.tokens) && isDigit(text[s.tokens[m.end].start]) {
			marks = append(marks, m)
		}
	}
	if len(marks) != 1 || len(s.tokens) > brief && !s.has(Affirms) {
		return 0, ""
	}
	if marks[0].cue == Place {
		if s.nominal(marks[0].end) {
			return 0, "" // "the second board"
		}
		return marks[0].meaning, ""
	}
	section = text[s.tokens[marks[0].end].start:]
	rest := strings.TrimLeft(section, "0123456789.")
	return 0, strings.TrimRight(section[:len(section)-len(rest)], ".")
}

// Prompt returns what a question is about, if a message ends in one. A bare figure that follows it is its answer.
func (r *Reader) Prompt(doc *document.Document) (prompt []Group) {
	if len(doc.Blocks) == 0 {
		return nil
	}
	text := Opening(doc.Blocks[len(doc.Blocks)-1].Text)
	for _, tokens := range splitSentences(text, r.tokenize(text, nil)) {
		s := r.sentenceOf(tokens)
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
