package finding

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/evidence"
)

// Erased stands where the words of a deleted source were.
const Erased = "[erased]"

// Erase is the rewriting that leaves nothing of a quotation.
func Erase(string) string { return Erased }

// Quoted returns what the finding quotes from a source.
func (f *Finding) Quoted(source string) []string {
	if i := f.sourceIndex(source); i >= 0 {
		return append([]string{f.Card.Sources[i].Quote}, f.Quotations[source]...)
	}
	return nil
}

func (f *Finding) sourceIndex(key string) int {
	return slices.IndexFunc(f.Sources, func(s evidence.Source) bool { return s.Key == key })
}

// Requote rewrites what the finding quotes from a source.
func (f *Finding) Requote(source string, rewrite func(quotation string) string) {
	i := f.sourceIndex(source)
	if i < 0 {
		return
	}
	if quote := &f.Card.Sources[i].Quote; *quote != "" {
		*quote = rewrite(*quote)
	}
	for j, old := range f.Quotations[source] {
		if now := rewrite(old); now != old {
			f.Reword(func(text string) string { return strings.ReplaceAll(text, old, now) })
			f.Quotations[source][j] = now
		}
	}
}

// Mask hides the secrets in all of the finding's quotations. It may have been made before a policy said what to hide.
func (f *Finding) Mask(mask func(string) string) {
	for _, source := range f.Sources {
		f.Requote(source.Key, mask)
	}
}

// Reword rewrites every text of the finding that can hold words from a source.
func (f *Finding) Reword(rewrite func(text string) string) {
	c := &f.Card
	texts := []*string{&c.Answer, &c.WhyItMatters, &c.Change, &c.StatusNote}
	lists := [][]string{c.Inferred, c.Notices, c.Assumptions, c.Comparison.Mended, c.Comparison.Deleted, c.Comparison.Dropped}
	for i := range c.Remarks {
		texts = append(texts, &c.Remarks[i].Text, &c.Remarks[i].Brief)
		for j := range c.Remarks[i].Also {
			texts = append(texts, &c.Remarks[i].Also[j].Locator, &c.Remarks[i].Also[j].Text)
		}
	}
	for i := range c.Rows {
		texts = append(texts, &c.Rows[i].Label, &c.Rows[i].Name, &c.Rows[i].Working)
	}
	for i := range c.Replaced {
		texts = append(texts, &c.Replaced[i].Label, &c.Replaced[i].Place, &c.Replaced[i].From)
	}
	var moves [][]card.Move
	for _, cause := range c.Comparison.Causes {
		moves = append(moves, cause.Inputs)
	}
	for i := range c.Limits {
		texts = append(texts, &c.Limits[i].Label, &c.Limits[i].Text)
	}
	for i := range c.Questions {
		texts = append(texts, &c.Questions[i].Ask)
	}
	for i := range c.Sources {
		texts = append(texts, &c.Sources[i].Locator, &c.Sources[i].Quote)
	}
	for i := range f.Proposals {
		texts, lists = append(texts, &f.Proposals[i].Text, &f.Proposals[i].Left), append(lists, f.Proposals[i].Changes)
	}
	for _, choices := range f.Choices {
		for i := range choices {
			texts = append(texts, &choices[i].Label, &choices[i].Decision)
		}
	}
	for i := range f.Draft.Remarks {
		texts = append(texts, &f.Draft.Remarks[i].Kind)
	}
	for _, phrase := range f.Draft.Phrases() {
		for i := range phrase {
			texts = append(texts, &phrase[i].Words)
		}
	}
	for _, cause := range f.Causes {
		lists, moves = append(lists, cause.Changes), append(moves, cause.Moves)
	}
	for _, list := range moves {
		for i := range list {
			texts = append(texts, &list[i].Label)
		}
	}
	for _, quotations := range f.Quotations {
		lists = append(lists, quotations)
	}
	for _, list := range lists {
		for i := range list {
			texts = append(texts, &list[i])
		}
	}
	for _, text := range texts {
		*text = rewrite(*text)
	}
	for id, held := range f.Basis.Quantities {
		held.Label = rewrite(held.Label)
		f.Basis.Quantities[id] = held
	}
	f.Retitle()
}

// Figures returns the values that the finding rests on or has computed. They outlast their sources.
func (f *Finding) Figures() (figures []string) {
	for _, held := range f.Basis.Quantities {
		figures = append(figures, held.Texts()...)
	}
	for _, row := range f.Card.Rows {
		figures = append(figures, row.PrintedText, row.ComputedText)
	}
	for _, l := range f.Card.Limits {
		figures = append(figures, strings.TrimPrefix(l.Text, l.Label))
	}
	return figures
}

// commonWording is what places, changes and a thread's memory say besides names and figures.
const commonWording = `line section paragraph page table sheet cell message given gives nothing longer plus less
	conclusion flipped flip wrong before true false mention here recompute checker from printed computed arithmetic policy error errors
	bears result results goes more behind limit limits over under margin holds hold reproduces reproduce inputs disagree partly checked nothing
	could copy date figures changes caught chat working there check broke which step elsewhere with change leaves whose value only broken stated worked offered`

// OwnWording returns the words of the finding that are Rev's or the chat's, even if a source happens to have them too.
func (f *Finding) OwnWording() []string {
	d := f.Draft
	d.Why, d.Answer = nil, nil
	d.Remarks = slices.DeleteFunc(slices.Clone(d.Remarks), func(r Remark) bool { return r.ByModel })
	d.Rows = slices.DeleteFunc(slices.Clone(d.Rows), func(r Row) bool { return r.ByModel })
	d.Questions = slices.DeleteFunc(slices.Clone(d.Questions), func(q Question) bool { return q.ByModel })
	words := []string{commonWording, cmp.Or(f.Card.Subject, f.Card.Headline)}
	for _, part := range slices.Concat(d.Phrases()...) {
		words = append(words, part.Words)
	}
	sources := slices.Clone(f.Sources)
	for _, cause := range f.Causes {
		words, sources = append(words, cause.Act), append(sources, cause.Message)
	}
	for _, s := range sources {
		words = append(words, s.Name, s.Author.Name, s.Channel.Name)
	}
	return words
}

// A memo can be cut off in the middle of a quotation.
var quoted = regexp.MustCompile(`“[^“”]*”|“[^”]*$`)

// Requoted returns the memo with each of its quotations rewritten.
func (m Memo) Requoted(rewrite func(quotation string) string) Memo {
	return m.Reworded(func(text string) string { return quoted.ReplaceAllStringFunc(text, rewrite) })
}

// Reworded returns the memo with its texts rewritten.
func (m Memo) Reworded(rewrite func(text string) string) Memo {
	m.Text, m.Work = rewrite(m.Text), rewrite(m.Work)
	return m
}
