package console

import (
	"slices"

	"github.com/threadrev/threadrev/engine/internal/finding"
)

// What a card can make of a place in a document. Each is also a class in the style sheets.
const (
	reproduced  = "reproduced"
	wrong       = "wrong"
	faulty      = "faulty"   // something other than its value is at fault
	behind      = "behind"   // it was right until an input changed
	disputed    = "disputed" // it reproduces with only some of an input's values
	noted       = "noted"    // the card has a note on it, which is no fault
	pastLimit   = "past-limit"
	withinLimit = "holds"
	unchecked   = "unchecked"
)

// verdictWords gives the words for one mark and for several, in the order of a tally.
var verdictWords = []struct{ verdict, one, several string }{
	{reproduced, "reproduced", "reproduced"}, {wrong, "wrong", "wrong"}, {faulty, "at fault", "at fault"},
	{behind, "behind", "behind"}, {disputed, "disputed", "disputed"}, {noted, "note", "notes"},
	{withinLimit, "limit met", "limits met"}, {pastLimit, "limit broken", "limits broken"}, {unchecked, "unchecked", "unchecked"},
}

// gravity is the higher for the verdict that shows when two are on the same text.
func gravity(verdict string) int {
	return slices.Index([]string{withinLimit, reproduced, noted, behind, unchecked, disputed, pastLimit, faulty, wrong}, verdict)
}

// Label gives a mark's verdict in words.
func (m mark) Label() string {
	for _, words := range verdictWords {
		if words.verdict == m.Mark {
			return words.one
		}
	}
	return ""
}

// A verdictCount is one entry in a tally.
type verdictCount struct{ Verdict, Text string }

// Tally counts the marks. Whatever the card leaves unchecked is in it, even if that is not in the document.
func (k marking) Tally() (tally []verdictCount) {
	if k.Finding == nil || k.Void {
		return nil
	}
	counts, more := map[string]int{reproduced: k.Unlisted()}, map[string]bool{}
	for _, m := range k.marks {
		counts[m.Mark]++
		more[m.Mark] = more[m.Mark] || m.more
	}
	for _, words := range verdictWords {
		switch n := counts[words.verdict]; {
		case more[words.verdict]:
			tally = append(tally, verdictCount{words.verdict, "over " + count(n) + " " + words.several})
		case n == 1:
			tally = append(tally, verdictCount{words.verdict, "1 " + words.one})
		case n > 1:
			tally = append(tally, verdictCount{words.verdict, count(n) + " " + words.several})
		}
	}
	if k.elsewhere > 0 && (k.Subject || len(tally) > 0) {
		tally = append(tally, verdictCount{unchecked, count(k.elsewhere) + " unchecked elsewhere"})
	}
	return tally
}

// Unlisted counts a workbook's formulas that reproduce, and have no row and so no mark.
func (k marking) Unlisted() int {
	if i := slices.IndexFunc(k.Draft.Workbooks, func(w finding.Workbook) bool { return k.keys[w.Source] }); i >= 0 && !k.Void {
		return k.Card.Workbooks[i].Unlisted
	}
	return 0
}
