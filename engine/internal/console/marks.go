package console

import (
	"cmp"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/finding"
)

// A mark is a card's verdict on one place in a document.
type mark struct {
	span
	// Locator says where it is, and Place leads there.
	Locator, Place string
	Quote          prose

	// placed is false if the verdict is on the document as a whole, or on a gap: a part that could not be read.
	placed bool
	at     document.Span
	gap    bool
	// more is set if it stands for further places, which the card counts and does not list.
	more bool
}

// A marking is what one card says of one document.
type marking struct {
	*finding.Finding

	// keys holds those of the card's sources that have the document's content.
	keys map[string]bool
	// Subject is set if the document was under review, and not only a source of inputs.
	Subject bool
	// Void is set if the document has been read anew since, so that the card's places are not in it.
	Void bool
	// marks are in reading order.
	marks []mark
	// elsewhere counts what the card leaves unchecked in its other sources.
	elsewhere int
}

func marksIn(f *finding.Finding, sha256 string) marking {
	k := marking{Finding: f, keys: map[string]bool{}, Void: slices.Contains(f.Reread, sha256)}
	for _, s := range f.Sources {
		k.keys[s.Key] = s.SHA256 == sha256
	}
	if k.Subject = slices.ContainsFunc(f.Draft.Subjects, func(key string) bool { return k.keys[key] }); k.Void {
		return k
	}
	k.markRows()
	k.markRemarks()
	k.markLimitsMet()
	slices.SortStableFunc(k.marks, func(a, b mark) int { return a.at.Compare(b.at) })
	return k
}

// placeless are the references to a document that are to no part of its text.
var placeless = []evidence.RefersTo{evidence.Gap, evidence.Problem, evidence.Whole}

// place returns the first of some references that is to the document's text, or nil.
func (k *marking) place(refs ...*evidence.Reference) *evidence.Reference {
	for _, ref := range refs {
		if ref != nil && k.keys[ref.Source] && !slices.Contains(placeless, ref.To) {
			return ref
		}
	}
	return nil
}

func (k *marking) markRows() {
	index := map[document.Span]int{}
	for i, row := range k.Draft.Rows {
		shown := k.Card.Rows[i]
		if k.place(row.Printed) == nil || shown.Matches == nil {
			continue
		}
		verdict := wrong
		if row.Behind {
			verdict = behind
		} else if *shown.Matches {
			verdict = reproduced
		}
		if j, again := index[row.Printed.Span]; again {
			if k.marks[j].Title += " or " + shown.ComputedText; (k.marks[j].Mark == reproduced) != (verdict == reproduced) {
				k.marks[j].Mark = disputed
			}
			continue
		}
		index[row.Printed.Span] = len(k.marks)
		s := span{Link: numberLink(k.Card.ID, *row.Printed), Mark: verdict, Title: "Computed: " + shown.ComputedText}
		k.marks = append(k.marks, mark{span: s, placed: true, at: row.Printed.Span})
	}
}

func (k *marking) markRemarks() {
	faulted, broken, lags := spansOf(k.marks, wrong, behind, disputed), map[string][]int{}, map[string]bool{}
	for i, l := range k.Card.Limits {
		if kind := k.Draft.Limits[i].Kind; l.Broken() {
			broken[kind] = append(broken[kind], i)
		}
	}
	for _, r := range k.Draft.Remarks {
		m, at := mark{span: remarkMark(r), more: r.More != nil}, k.place(r.At)
		// The remark that a source is behind comes first, and then one of its kind for each result that has moved.
		if r.Topic == card.Behind {
			lags[r.Kind] = true
		} else if m.Mark == faulty && lags[r.Kind] {
			m.Mark, m.Title = behind, "An input has changed: the card says which"
		}
		if limits := broken[r.Kind]; m.Mark == pastLimit && len(limits) > 0 {
			l := k.Draft.Limits[limits[0]]
			m.Title, at, broken[r.Kind] = k.Card.Limits[limits[0]].Text, k.place(at, l.Max, l.Min, l.Printed), limits[1:]
		}
		switch m.Link = findingLink(k.Card.ID); {
		case m.Mark == "":
		case at != nil:
			if hasRow := m.Mark != unchecked && m.Mark != pastLimit && faulted.overlap(at.Span); !hasRow {
				m.placed, m.at = true, at.Span
				k.marks = append(k.marks, m)
			}
		case r.At != nil && k.keys[r.At.Source]:
			m.gap = r.At.To == evidence.Gap
			k.marks = append(k.marks, m)
		case r.At == nil && k.Subject && m.Mark != disputed:
			k.marks = append(k.marks, m)
		case m.Mark == unchecked:
			k.elsewhere++
		}
	}
}

// remarkMark has no Mark for a remark that the rows show already, or that calls for nothing.
func remarkMark(r finding.Remark) span {
	switch {
	case r.Level == card.Unchecked:
		return span{Mark: unchecked, Title: "Not checked: the card says why"}
	case r.Level == card.Error && r.Topic == card.Breach:
		return span{Mark: pastLimit, Title: "Past its limit: the card gives the margin"}
	case r.Level == card.Error && r.Topic == "":
		return span{Mark: faulty, Title: "At fault: the card says how"}
	case r.Level == card.Conflict && r.Topic == card.Flip:
		return span{Mark: disputed, Title: "Met with only some of an input’s values"}
	case r.Level == card.Note && r.Topic == "" && r.At != nil:
		return span{Mark: noted, Title: "The card has a note on this"}
	}
	return span{}
}

// markLimitsMet marks each limit that holds where it is set or, if that is in another source, at the value that it bounds.
func (k *marking) markLimitsMet() {
	lines := k.linesOfLimitsMet()
	type identity struct {
		kind string
		at   document.Span
	}
	seen := map[identity]bool{} // a policy's limit is listed for each case
	for i, l := range k.Draft.Limits {
		if at := k.place(lines[i], l.Max, l.Min, l.Printed); at != nil && k.Card.Limits[i].Holds && !seen[identity{l.Kind, at.Span}] {
			seen[identity{l.Kind, at.Span}] = true
			k.marks = append(k.marks, mark{span: span{Link: findingLink(k.Card.ID), Mark: withinLimit, Title: k.Card.Limits[i].Text}, placed: true, at: at.Span})
		}
	}
}

// linesOfLimitsMet returns, by its index, the text that sets each limit that holds and is not a policy's. A draft
// cites those in order. If it quotes anything else, none is returned, since a mark in the wrong place is worse than none.
func (k *marking) linesOfLimitsMet() map[int]*evidence.Reference {
	quotes := slices.DeleteFunc(slices.Clone(k.Draft.Cites), func(r evidence.Reference) bool { return r.To != evidence.Quote })
	var met []int
	for i, l := range k.Draft.Limits {
		if l.Check == nil && k.Card.Limits[i].Holds {
			met = append(met, i)
		}
	}
	lines := map[int]*evidence.Reference{}
	for i := 0; i < len(met) && len(met) == len(quotes); i++ {
		lines[met[i]] = &quotes[i]
	}
	return lines
}

// spans are places in order, of which none overlaps another.
type spans []document.Span

// spansOf returns the places that have some verdicts.
func spansOf(marks []mark, verdicts ...string) (merged spans) {
	var all spans
	for _, m := range marks {
		if slices.Contains(verdicts, m.Mark) {
			all = append(all, m.at)
		}
	}
	slices.SortFunc(all, document.Span.Compare)
	for _, s := range all {
		if last := len(merged) - 1; last >= 0 && merged[last].Overlaps(s) {
			merged[last].End = max(merged[last].End, s.End)
		} else {
			merged = append(merged, s)
		}
	}
	return merged
}

func (s spans) overlap(at document.Span) bool {
	i, _ := slices.BinarySearchFunc(s, at, func(a, at document.Span) int { return cmp.Or(a.Block-at.Block, a.End-at.Start-1) })
	return i < len(s) && s[i].Overlaps(at)
}
