package audit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/plugins/formula/internal/notation"
	"github.com/threadrev/threadrev/sdk"
)

// distinct narrows equal candidates to the likeliest, and returns one for each different thing among those.
func (p *page) distinct(o *expr.Operand, candidates []*quantity) (things []*quantity) {
	if len(candidates) < 2 {
		return candidates
	}
	declared := keep(candidates, p.isDeclared)
	candidates = keep(candidates, func(q *quantity) bool {
		return p.isDeclared(q) || !slices.ContainsFunc(declared, func(d *quantity) bool { return p.mentions(q, d) })
	})
	for _, q := range candidates {
		switch i := slices.IndexFunc(things, func(later *quantity) bool { return p.restates(later, q) }); {
		case i < 0:
			things = append(things, q)
		case q.result != nil && things[i].result == nil:
			things[i] = q
		}
	}
	// What a passage repeats is in the passage, wherever it was first given.
	near := prefer(things, func(thing *quantity) bool {
		return slices.ContainsFunc(candidates, func(q *quantity) bool { return p.inPassage(o, q) && (q == thing || p.restates(q, thing)) })
	})
	// A measure that the passage only mentions may be one that is declared elsewhere, in other words.
	if !slices.ContainsFunc(near, func(q *quantity) bool { return p.isDeclared(q) || q.Bare() }) {
		return keep(things, func(q *quantity) bool { return p.isDeclared(q) || slices.Contains(near, q) })
	}
	return near
}

// mentions reports whether q, which prose gives in passing, repeats another figure with its value.
// It takes the same name, or wording that treats q as known. A bare number may count anything.
func (p *page) mentions(q, other *quantity) bool {
	if q.Bare() {
		return q.isAnonymous()
	}
	justAfterResult := other.result != nil && q.Block >= other.Block && q.Block-other.Block <= 1 && q.Phrase+q.Owner == ""
	return justAfterResult || isSameName(cmp.Or(q.Owner, q.Phrase), other.Owner+" "+other.Phrase) || p.isTakenAsKnown(q)
}

// isTakenAsKnown reports whether the wording refers back to q's value: "that 130 W", "At 12 V, …" or "2 A at 12 V".
func (p *page) isTakenAsKnown(q *quantity) bool {
	const reach = 24 // bytes
	block := &p.blocks[q.Block]
	before := strings.Fields(strings.ToLower(block.Text[max(0, q.Start-reach):q.Start]))
	if block.Kind == sdk.Heading || len(before) == 0 {
		return block.Kind == sdk.Heading
	}
	switch last := len(before) - 1; before[last] {
	case "the":
		return q.Phrase == "" // "the 300 kg ballast" may be a new thing
	case "that", "this", "those", "these", "same":
		return true
	case "at", "from", "with", "for", "on", "over", "across", "under":
		opens := last == 0 || strings.ContainsAny(before[last-1][len(before[last-1])-1:], ".,:;")
		return opens || slices.ContainsFunc(before[max(0, last-2):last], notation.HasDigit)
	}
	return false
}

// restates reports whether later, which has the value of earlier, is the same thing.
func (p *page) restates(later, earlier *quantity) bool {
	switch {
	case later.Unit.Dimension != earlier.Unit.Dimension && !later.Bare() && !earlier.Bare():
		return false
	case later.Written != "" && earlier.Written != "":
		return fold(later.Symbol) == fold(earlier.Symbol) || later.Written == earlier.Written
	case later.result != nil && later.Name() == "", later.Bare() && later.result == nil && later.isAnonymous(), later.sumsUp(earlier):
		return true
	case !later.Bare() && !p.isDeclared(later):
		return p.mentions(later, earlier) || !p.isDeclared(earlier) && p.mentions(earlier, later)
	case later.result == nil && later.isAnonymous():
		return true
	case later.Noun != "" && later.Bare() && earlier.isCalled(nouns(later.Noun)), earlier.Noun != "" && earlier.Bare() && later.isCalled(nouns(earlier.Noun)):
		return true
	}
	return isSameName(later.Phrase, earlier.Phrase) && (!p.isCell(later) || !p.isCell(earlier))
}

// sumsUp reports whether q is a measure in the sentence after the working of r, under no other name than r's.
func (q *quantity) sumsUp(r *quantity) bool {
	proseMeasure := q.result == nil && q.Written == "" && !q.Bare()
	justAfter := r.result != nil && q.Block-r.Block <= 1
	return proseMeasure && justAfter && (r.Phrase == "" || sharesWord(q.Phrase, r.Phrase))
}

// isSameName reports whether one name is the other, or a shorter form of it.
func isSameName(a, b string) bool {
	split := func(name string) []string { return strings.FieldsFunc(plainName(name), isNoLetterOrDigit) }
	x, y := split(a), split(b)
	if len(x) > len(y) {
		x, y = y, x
	}
	return len(x) > 0 && !slices.ContainsFunc(x, func(word string) bool { return !slices.Contains(y, word) })
}

// mayBeDifference reports whether s could as well be the gap between two neighbouring measures that no working
// has used, as 10 is between an inlet at 20 °C and an outlet at 30 °C. If so, it adds them to its candidates.
func (b *binder) mayBeDifference(s *slot) bool {
	const lookBack = 12
	free := keep(b.recent[max(0, len(b.recent)-lookBack):], func(q *quantity) bool {
		inWorking := slices.ContainsFunc(b.searched(), func(other slot) bool { return other.Value == q.Value })
		unusedMeasure := !q.Bare() && q.result == nil && len(q.users) == 0
		return unusedMeasure && !inWorking && b.inPassage(s.Operand, q)
	})
	for i := 1; i < len(free); i++ {
		if x, y := free[i-1], free[i]; x.Unit.Symbol == y.Unit.Symbol && equal(s.Value, x.Value-y.Value) {
			s.candidates = append(slices.Clip(s.candidates), y, x)
			return true
		}
	}
	return false
}
