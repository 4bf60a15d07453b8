package finding

import (
	"cmp"
	"fmt"
	"math"
	"path"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/workspace"
)

// text fills in a phrase's references.
func (r *renderer) text(p Phrase) string {
	var text strings.Builder
	for _, part := range p {
		if text.WriteString(part.Words); part.Ref != nil {
			text.WriteString(must(r, r.reference, *part.Ref))
		}
	}
	return text.String()
}

// briefly is text with short places and quotations.
func (r *renderer) briefly(p Phrase) string {
	long := r.places(p)
	r.brief = true
	defer func() { r.brief = false }()
	// Two places must not come to read as one.
	if len(r.places(p)) < len(long) {
		r.brief = false
	}
	return r.text(p)
}

func (r *renderer) places(p Phrase) (places []string) {
	for _, part := range p {
		if part.Ref != nil && part.Ref.To == evidence.Place {
			places = append(places, must(r, r.reference, *part.Ref))
		}
	}
	return distinct(places)
}

func (r *renderer) sentence(p Phrase) string { return r.capitalized(p, r.text(p)) }

// capitalized gives a phrase's text a capital, unless it starts with a symbol, a file's name or a quotation.
func (r *renderer) capitalized(p Phrase, text string) string {
	if len(p) == 0 || p[0].Ref == nil || p[0].Ref.To == evidence.Label {
		return capital(text)
	}
	if p[0].Ref.To == evidence.Output || p[0].Ref.To == evidence.Name {
		return card.Capital(text)
	}
	if s := r.Source(p[0].Ref.Source); s != nil && s.IsDocument() && !strings.HasPrefix(text, s.Name) {
		return capital(text)
	}
	return text
}

func capital(text string) string {
	first, size := utf8.DecodeRuneInString(text) // for "", a rune that is not ASCII
	if first >= utf8.RuneSelf {                  // a capital τ or µ is another symbol
		return text
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

func (r *renderer) sentences(phrases []Phrase) []string {
	texts := []string{}
	for _, p := range phrases {
		texts = append(texts, r.sentence(p))
	}
	return distinct(texts)
}

func (r *renderer) reference(ref evidence.Reference) (string, error) {
	switch ref.To {
	case evidence.Output, evidence.Constant, evidence.Formula:
		return r.output(ref)
	case evidence.Check:
		c, err := r.check(ref)
		return fmt.Sprintf("%s (expected %s, found %s)", c.Name, plain(c.Expected), plain(c.Actual)), err
	case evidence.Failure:
		run, err := r.run(ref)
		if err != nil {
			return "", err
		}
		return run.Checker + ": " + clip(r.Mask(strings.TrimSuffix(*run.Error, ".")), 300), nil
	case evidence.Label:
		if q, ok := r.Quantities[ref.Path]; ok {
			return q.Label, nil
		}
		return "", fmt.Errorf("the policies have no quantity %q", ref.Path)
	case evidence.Figure:
		f, err := r.Figure(ref)
		return f.String(), err
	}
	s, err := r.source(ref)
	if err != nil {
		return "", err
	}
	return r.inSource(s, ref)
}

func (r *renderer) inSource(s *workspace.Source, ref evidence.Reference) (string, error) {
	switch ref.To {
	case evidence.Quote:
		if s.Hidden {
			return "[hidden by Slack]", nil
		}
		text, _ := s.Text.Excerpt(ref.Span)
		if r.brief {
			return r.quote(s, ref.Span, text, quoteLength/2), nil
		}
		return r.quote(s, ref.Span, text, quoteLength), nil
	case evidence.Name:
		text, _ := s.Text.Excerpt(ref.Span)
		return clip(legible(r.masked(s, ref.Span, text)), quoteLength), nil
	case evidence.Place:
		return r.place(s, s.Text.Locate(ref.Span)), nil
	case evidence.Whole:
		return r.name(s), nil
	case evidence.Author:
		return s.Author.String(), nil
	case evidence.Date:
		return s.TS.Time().Format("2 Jan 2006"), nil
	case evidence.Cell:
		if formula := s.FormulaAt(ref.Span); formula != "" && !s.Hidden {
			return r.quote(s, ref.Span, "="+strings.TrimPrefix(formula, "="), quoteLength), nil
		}
		return "its formula", nil
	case evidence.Problem:
		return strings.TrimSuffix(s.Problem, "."), nil
	case evidence.Gap:
		if i := ref.Span.Block; i >= 0 && i < len(s.Text.Gaps) {
			return r.place(s, s.Text.Gaps[i].Locator) + ": " + strings.TrimSuffix(s.Text.Gaps[i].Reason, "."), nil
		}
	}
	return "", fmt.Errorf("%w: %s has no %s", ErrUnknownSource, ref.Source, ref.To)
}

// quote makes a quotation of what stands at a span, and keeps it so that it can be erased.
func (r *renderer) quote(s *workspace.Source, at document.Span, text string, length int) string {
	if text = r.masked(s, at, text); inlineMath.MatchString(s.Text.Blocks[at.Block].Text) {
		text = undelimited(text)
	}
	text = "“" + clip(legible(text), length) + "”"
	r.quotations[s.Key] = append(r.quotations[s.Key], text)
	return text
}

// masked returns the text of a span without its secrets. What gives one away
// may stand outside the span, as "password:" does.
func (r *renderer) masked(s *workspace.Source, at document.Span, text string) string {
	const reach = 48 // bytes
	block := s.Text.Blocks[at.Block].Text
	rest, _, _ := strings.Cut(block[at.End:min(len(block), at.End+reach)], " ")
	around := block[max(0, at.Start-reach) : at.End+len(rest)]
	if masked := r.Mask(around); masked != around {
		return Retraction(around, masked).Redact(r.Mask(text))
	}
	return text
}

func (r *renderer) output(ref evidence.Reference) (string, error) {
	value, err := r.value(ref)
	if _, isNumber := value.(float64); err != nil || !isNumber {
		return clip(r.Mask(plain(value)), 200), err
	}
	number, err := r.Number(ref)
	if step, printed := r.steps[ref]; printed {
		return withUnit(stepped(number, step), ref.Unit), err
	}
	if ref.Unsigned {
		number = math.Abs(number)
	}
	digits := cmp.Or(r.digits[ref], defaultDigits)
	if ref.To == evidence.Constant {
		return path.Base(ref.Path) + " = " + withUnit(rounded(number, 15), ref.Unit), err
	}
	return withUnit(rounded(number, digits), cmp.Or(ref.As, ref.Unit)), err
}

func plain(value any) string {
	if number, ok := value.(float64); ok {
		return rounded(number, defaultDigits)
	}
	return fmt.Sprint(value)
}

// place leaves out the document's name if the card is about no other.
func (r *renderer) place(s *workspace.Source, at document.Locator) string {
	locator := at.String()
	if r.brief {
		locator = at.Short()
	}
	switch sole := len(r.draft.Subjects) == 1 && r.draft.Subjects[0] == s.Key; {
	case !s.IsDocument() || locator == "":
		return r.name(s)
	case sole:
		return locator
	}
	return s.Name + ", " + locator
}

func (r *renderer) name(s *workspace.Source) string {
	switch {
	case s.IsDocument():
		return s.Name
	case s.Thread == r.thread:
		return s.Author.String() + "’s message"
	}
	return fmt.Sprintf("%s’s message of %s in %s", s.Author, s.TS.Time().Format("2 Jan 2006"), s.Channel)
}

const quoteLength = 140

// clip puts text on one line, and cuts its middle if it is longer than most runes.
func clip(text string, most int) string {
	runes := []rune(strings.Join(strings.Fields(text), " "))
	if len(runes) <= most {
		return string(runes)
	}
	return string(runes[:most/2]) + " … " + string(runes[len(runes)-most/2:])
}

func distinct(texts []string) []string {
	seen, kept := map[string]bool{}, []string{}
	for _, text := range texts {
		if !seen[text] {
			seen[text], kept = true, append(kept, text)
		}
	}
	return kept
}
