package finding

import (
	"regexp"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/evidence"
)

// Erased stands where the words of a deleted source were.
const Erased = "[erased]"

// Erase removes what the finding quotes from a source, and reports whether it
// cites that source. The figures stay, with their names and places.
func (f *Finding) Erase(source string) bool {
	i := slices.IndexFunc(f.Sources, func(s evidence.Source) bool { return s.Key == source })
	if i < 0 {
		return false
	}
	if f.Card.Sources[i].Quote != "" {
		f.Card.Sources[i].Quote = Erased
	}
	for _, text := range f.prose() {
		for _, quotation := range f.Quotations[source] {
			*text = strings.ReplaceAll(*text, quotation, Erased)
		}
	}
	delete(f.Quotations, source)
	return true
}

// prose returns each text of the finding that is made from a phrase.
func (f *Finding) prose() []*string {
	c := &f.Card
	texts := []*string{&c.Answer, &c.WhyItMatters}
	for i := range c.Remarks {
		texts = append(texts, &c.Remarks[i].Text)
	}
	for i := range c.Rows {
		texts = append(texts, &c.Rows[i].Label)
	}
	for i := range c.Questions {
		texts = append(texts, &c.Questions[i].Ask)
	}
	for _, list := range [][]string{c.Inferred, c.Notices} {
		for i := range list {
			texts = append(texts, &list[i])
		}
	}
	return texts
}

// A memo can be cut off in the middle of a quotation.
var quoted = regexp.MustCompile(`“[^“”]*”|“[^”]*$`)

// Unquoted returns the memo without any of its quotations.
func (m Memo) Unquoted() Memo {
	m.Text, m.Work = quoted.ReplaceAllString(m.Text, Erased), quoted.ReplaceAllString(m.Work, Erased)
	return m
}
