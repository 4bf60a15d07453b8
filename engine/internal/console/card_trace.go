package console

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/finding"
)

// A tracer links the figures in a card's lines to where they came from.
type tracer struct {
	*finding.Finding

	// values leads to the histories of the inputs.
	values glossary
	// traced holds the card's sentences with their links, by their texts.
	traced map[string]prose
}

func newTracer(f *finding.Finding, values glossary) tracer {
	t, c, d := tracer{f, values, map[string]prose{}}, f.Card, f.Draft
	groups := d.Folded()
	for _, level := range []card.Level{card.Error, card.Conflict, card.Unchecked, card.Note} {
		var full, brief, folded sentences
		for _, group := range slices.DeleteFunc(slices.Clone(groups), func(g []finding.Remark) bool { return g[0].Level != level }) {
			full.phrases, brief.phrases = append(full.phrases, group[0].Text), append(brief.phrases, group[0].Short())
			for _, other := range group[1:] {
				folded.phrases = append(folded.phrases, other.Text)
			}
		}
		for _, r := range slices.DeleteFunc(slices.Clone(c.Remarks), func(r card.Remark) bool { return r.Level != level }) {
			full.texts, brief.texts = append(full.texts, finding.Unfolded(r.Text)), append(brief.texts, finding.Unfolded(cmp.Or(r.Brief, r.Text)))
			for _, at := range r.Also {
				folded.texts = append(folded.texts, at.Text)
			}
		}
		t.trace(full, brief, folded)
	}
	var asked, limits sentences
	for i, q := range c.Questions {
		asked.phrases, asked.texts = append(asked.phrases, d.Questions[i].Ask), append(asked.texts, q.Ask)
	}
	for i, l := range c.Limits {
		limits.phrases, limits.texts = append(limits.phrases, d.Limits[i].Phrase()), append(limits.texts, l.Text)
	}
	t.trace(asked, limits, sentences{d.Inferred, c.Inferred}, sentences{d.Notices, c.Notices}, sentences{[]finding.Phrase{d.Answer}, []string{c.Answer}})
	t.traced[c.WhyItMatters] = t.why()
	return t
}

// Sentences are texts with the phrases that they were made from.
type sentences struct {
	phrases []finding.Phrase
	texts   []string
}

// trace links sentences. Two with the same text and other sources get no links, since a wrong provenance is worse than none.
func (t tracer) trace(lists ...sentences) {
	for _, list := range lists {
		for i, p := range linkedAll(t.Card.ID, list.phrases, list.texts) {
			if known, again := t.traced[list.texts[i]]; again && !reflect.DeepEqual(known, p) {
				p = prose{{Text: list.texts[i]}}
			}
			t.traced[list.texts[i]] = p
		}
	}
}

// why links the part that a model has added to the policies' fixed sentences.
func (t tracer) why() prose {
	text := t.Card.WhyItMatters
	for _, fixed := range t.Draft.Matters {
		text = strings.TrimPrefix(strings.TrimPrefix(text, fixed), " ")
	}
	added, _ := linked(t.Card.ID, t.Draft.Why, text)
	return append(prose{{Text: strings.TrimSuffix(t.Card.WhyItMatters, text)}}, added...)
}

func (t tracer) lines(lines []card.Line) []cardLine {
	shown := make([]cardLine, len(lines))
	for i, l := range lines {
		kind := lineKinds[l.Sign]
		shown[i] = cardLine{Line: l, Kind: kind[0], Meaning: kind[1]}
		shown[i].Figure, shown[i].Prose = t.line(l)
	}
	return shown
}

func (t tracer) line(l card.Line) (figure, text prose) {
	switch i := l.Of.Index; {
	case l.Of.List == card.Rows:
		return t.number(l.Value, t.Draft.Rows[i].Computed), nil
	case l.Of.List == card.Limits && l.Value != "":
		return t.number(l.Value, t.Draft.Limits[i].Value), t.limitValues(i).apply(l.Text)
	case l.Of.List == card.Proposals:
		return nil, t.editValues(t.Proposals[i]).apply(l.Text)
	case l.Of.List == card.Changes:
		return nil, t.values.apply(l.Text)
	case l.Of.List == card.Remarks:
		// A count of other places, or an acceptance, may follow the sentence.
		r := t.Card.Remarks[i]
		for _, sentence := range []string{finding.Unfolded(r.Text), finding.Unfolded(r.Brief)} {
			if rest, starts := strings.CutPrefix(l.Text, sentence); starts && sentence != "" {
				return nil, append(slices.Clone(t.traced[sentence]), span{Text: rest})
			}
		}
	}
	if p, known := t.traced[l.Text]; known {
		return nil, p
	}
	return nil, prose{{Text: l.Text}}
}

// number links the new value of "81 → 89 °C" to its origin, and the old one to the card that had it.
func (t tracer) number(value string, ref evidence.Reference) prose {
	now := span{Text: value, Link: numberLink(t.Card.ID, ref), Mark: "number"}
	before, after, moved := strings.Cut(value, " → ")
	if !moved {
		return prose{now}
	}
	was := span{Text: before}
	if now.Text = after; t.Card.Supersedes != "" {
		was.Link, was.Mark = findingLink(t.Card.Supersedes), "number"
	}
	return prose{was, {Text: " → "}, now}
}

// limitValues leads from a limit's bounds and margin to their origins.
func (t tracer) limitValues(i int) glossary {
	g := glossary{}
	whole := t.traced[t.Card.Limits[i].Text]
	for j, s := range whole {
		if s.Link != "" && j > slices.IndexFunc(whole, func(s span) bool { return strings.HasPrefix(s.Text, ", limit") }) {
			g.add(strings.TrimPrefix(s.Text, "-"), s.Link)
		}
	}
	return g
}

// editValues leads from the two values in an edit to the row that it corrects.
func (t tracer) editValues(p finding.Proposal) glossary {
	g := glossary{}
	if i := slices.IndexFunc(t.Draft.Rows, func(r finding.Row) bool { return r.Computed == p.Value && r.Printed != nil }); i >= 0 {
		g.add(t.Card.Rows[i].PrintedText, numberLink(t.Card.ID, *t.Draft.Rows[i].Printed))
		g.add(strings.TrimSpace(p.With+" "+t.Card.Rows[i].Unit), numberLink(t.Card.ID, p.Value))
	}
	return g
}
