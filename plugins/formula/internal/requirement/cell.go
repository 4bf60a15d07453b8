package requirement

import (
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/naming"
	"github.com/threadrev/threadrev/plugins/formula/internal/notation"
)

// Cell reads text[start:end] as a bound and little else: "≤ 2 kg", "3.2 to 3.4 V", "2 kg".
// A plain figure has no relation.
func (r *Reader) Cell(block int, text string, start, end int) (bounds []Bound) {
	tokens, shallow := r.Lexer.Lex(text[start:end], start)
	if !shallow || len(tokens) > longestSentence {
		return nil
	}
	r.block, r.text = block, text
	r.begin(tokens)
	from, side := 0, 0
	if t := r.titleOf(0, 1); t.is && t.phrase == "" && t.symbol == "" {
		for from, side = 1, t.side; r.is(from, ".", ":"); {
			from++
		}
	}
	m, ok := r.mentionAt(from)
	if !ok || m.doubt != "" || r.find(m.to, len(tokens), isModal) >= 0 || r.is(m.to, notation.Bounds, notation.Equals) {
		return nil
	}
	if m.shape == plain {
		m.bounds[0].Relation = relationFor(side)
	}
	return m.bounds
}

// A Heading is the label of a row or the title of a column.
type Heading struct {
	Subject
	title title
}

// Heading reads text as a name that may call its figures bounds.
func (r *Reader) Heading(text string) Heading {
	tokens, _ := r.Lexer.Lex(text, 0)
	r.text = text
	r.begin(tokens[:min(len(tokens), longestSentence)])
	phrase, symbol := r.parts(0, len(r.tokens))
	t := titleFor(phrase, symbol)
	if t.is {
		text = strings.TrimSpace(t.phrase + " " + t.symbol)
	}
	return Heading{Subject{Text: text, Name: naming.Of(t.phrase, t.symbol)}, t}
}

// Force returns how plainly h calls its figures bounds, and false if it does not.
func (h *Heading) Force() (Force, bool) { return h.title.force, h.title.is }

// IsWanted reports whether h only calls its figures required, which gives no side.
func (h *Heading) IsWanted() bool { return h.title.wanted && h.title.side == 0 }

// Relation returns how a subject must stand to a plain figure under h. It may be Either.
func (h *Heading) Relation(subject *naming.Name) string {
	if relation := h.title.relation(subject); relation != "" {
		return relation
	}
	return Either
}
