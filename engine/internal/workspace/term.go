package workspace

import (
	"context"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/sdk/units"
)

// Terms do two jobs. A review searches by them, and its finding then watches
// the same ones: a message can matter to a finding only if they share a term.

// AnyChangeTerm finds what changes any value or version.
const AnyChangeTerm = "change"

// QuantityTerm finds what names a quantity.
func QuantityTerm(name string) string { return "quantity:" + name }

// ChangeTerm finds the changes to any value of a dimension.
func ChangeTerm(d units.Dimension) string { return "change:" + d.String() }

// UnnamedTerm finds those of them that name no quantity.
func UnnamedTerm(d units.Dimension) string { return "unnamed:" + d.String() }

// FamilyTerm finds every version of a document.
func FamilyTerm(e fact.Edition) string { return "document:" + e.Family }

// LabelTerm finds the documents that have a figure of a dimension under a word, and the messages that bound one.
// It is a digest, since a finding keeps the terms that it watches.
func LabelTerm(word string, d units.Dimension) string {
	return "label:" + evidence.Digest([]byte(word + " " + d.String()))[:8]
}

// SaidTerm finds the messages that state a figure under a word.
func SaidTerm(word string) string { return "said:" + evidence.Digest([]byte(word))[:8] }

// ReplyTerm finds the messages that accept or refuse something, in the conversation of the one at a time in a thread.
func ReplyTerm(t chat.Thread, ts chat.TS) string {
	if t.TS == ts {
		return "reply:" + t.Channel
	}
	return "reply:" + t.String()
}

// VersionTerm finds the messages that point at a version by its number.
func VersionTerm(version string) string { return "version:" + strings.TrimSuffix(version, ".0") }

// ThreadTerm stands for every message in a thread. It is watched, not stored.
func ThreadTerm(t chat.Thread) string { return "thread:" + t.String() }

// IsWatchable reports whether a review could search by a term. The others serve people's searches.
func IsWatchable(term string) bool {
	return term != AnyChangeTerm && !strings.Contains(term, "unit:") && !strings.HasPrefix(term, "file:")
}

func unitTerm(u units.Unit) string {
	if u.Dimension.IsZero() {
		return "unit:" + u.Symbol
	}
	return "unit:" + u.Dimension.String()
}

func fileTerm(name string) string {
	if document.Supported(name) {
		name = strings.TrimSuffix(name, path.Ext(name))
	}
	return "file:" + strings.ToLower(name)
}

// NamedFiles returns the words of text that are the names of documents: those
// with a known extension, and those like "review-r2" that end in a version.
func (x *Index) NamedFiles(text string) []string {
	var names []string
	for word := range strings.FieldsSeq(text) {
		word = strings.TrimFunc(word, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
		switch {
		case !strings.ContainsAny(word, ".-_") || strings.Contains(word, "/"):
		case document.Supported(word):
			names = append(names, word)
		case strings.ContainsAny(word, "0123456789") && strings.ContainsAny(word, "rvRV"):
			if e := x.policies.Reader.Edition(word + ".txt"); e.Version != "" && e.Family != "" {
				names = append(names, word+".txt")
			}
		}
	}
	return names
}

func (x *Index) entry(ctx context.Context, m chat.Message) (Entry, error) {
	if m.Deleted {
		return Entry{Message: m, Certain: true}, nil
	}
	s, _, err := x.readAlone(ctx, m, nil)
	if err != nil {
		return Entry{}, err
	}
	var terms []string
	for f := range fact.Readings(s.Facts) {
		terms = append(append(terms, factTerms(*f)...), x.changeTerms(*f, isBareAnswer(s))...)
	}
	switch r := s.Reply; {
	case r.Act == "" || r.Act == fact.Remarks:
	case r.Act == fact.TakesBack || r.Firm:
		terms = append(terms, ChangeTerm(units.Dimension{}))
	default:
		terms = append(terms, ReplyTerm(m.Thread(), m.TS))
	}
	if s.Bounds() {
		terms = append(terms, x.labelTerms(s)...)
	}
	for _, p := range s.Pointers {
		if p.Bare {
			continue
		}
		if p.Version != "" {
			terms = append(terms, VersionTerm(p.Version))
		}
		if p.Stance == fact.Retired || p.Stance == fact.Asserted && p.Relied && x.policies.Reader.Announces(m.Text) {
			terms = append(terms, AnyChangeTerm)
		}
	}
	for _, name := range x.NamedFiles(m.Text) {
		terms = append(terms, fileTerm(name), FamilyTerm(x.policies.Reader.Edition(name)))
	}
	for _, doc := range s.Documents {
		terms = append(terms, fileTerm(doc.Name), FamilyTerm(doc.Edition))
		terms = append(terms, x.documentLabels(doc)...)
		for f := range fact.Readings(doc.Facts) {
			if f.Quantity != "" && f.Example == 0 {
				terms = append(terms, QuantityTerm(f.Quantity))
			}
		}
	}
	slices.Sort(terms)
	remarks := s.Reply == fact.Reply{Act: fact.Remarks}
	acts := s.Reply != fact.Reply{} && !remarks
	inert := len(s.Facts) == 0 && !acts && !s.Points && !s.Carries
	return Entry{Message: m, Terms: withPairs(slices.Compact(terms)), Unread: s.Fault != nil, Inert: inert, remarks: remarks}, nil
}

// pairTerm finds what has both a quantity and a unit. Each is common, and to
// intersect their lists would take too long.
func pairTerm(quantity, unit string) string { return quantity + " " + unit }

func withPairs(terms []string) []string {
	for _, quantity := range terms {
		for _, unit := range terms {
			if strings.HasPrefix(quantity, "quantity:") && strings.HasPrefix(unit, "unit:") {
				terms = append(terms, pairTerm(quantity, unit))
			}
		}
	}
	return terms
}

func factTerms(f fact.Fact) []string {
	var terms []string
	if !f.Bare() {
		terms = append(terms, unitTerm(f.Unit))
	}
	if f.Quantity != "" {
		terms = append(terms, QuantityTerm(f.Quantity))
	}
	if f.Doubt && f.Quantity == "" && f.Old != nil && !f.Bare() {
		terms = append(terms, UnnamedTerm(f.Unit.Dimension))
	}
	if f.Change == "" || !f.Firm() {
		return terms
	}
	if f.Quantity != "" || !f.Bare() {
		terms = append(terms, AnyChangeTerm)
	}
	if f.Quantity == "" && !f.Bare() {
		terms = append(terms, UnnamedTerm(f.Unit.Dimension))
	}
	return terms
}

// changeTerms returns those by which a document's own quantities find a figure: the
// words that it is said of and, if it may change something, its dimension.
func (x *Index) changeTerms(f fact.Fact, answers bool) (terms []string) {
	inPassing := f.Stance == fact.Retired && f.Change == "" || f.Stance == fact.Tentative && !f.Proposed
	if f.Operand || f.Context == nil || inPassing {
		return nil
	}
	const most = 8
	c := f.Context
	for _, group := range c.Groups {
		for i := 0; i < len(group.Words) && len(terms) < most && f.Stance != fact.Tentative; i++ {
			if w := group.Words[i]; w.Thing && group.Tie > fact.Distant || group.Tie >= fact.Following {
				terms = append(terms, SaidTerm(w.Text))
			}
		}
	}
	changes, mayChange := f.Change != "" || f.Proposed || answers, c.Says(fact.Keeps, fact.Adds) || c.Adopts() || c.Toward
	if !changes && !mayChange {
		return terms
	}
	for _, unit := range x.policies.Reader.Otherwise(f.Context.Suffix) {
		terms = append(terms, ChangeTerm(unit.Dimension))
	}
	if f.Multiplier() != 0 {
		terms = append(terms, ChangeTerm(units.Dimension{}))
	}
	return append(terms, ChangeTerm(f.Unit.Dimension))
}
