package review

import (
	"slices"

	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/sdk"
)

// fits reports whether every place and index in a checker's reading of a document exists.
func fits(r *sdk.Reading, doc *document.Document) bool {
	var places []sdk.Place
	var quantities []int
	for _, q := range r.Quantities {
		for _, s := range q.Statements {
			places = append(places, s.At)
		}
	}
	for _, remark := range slices.Concat(r.Unchecked, r.Faults, r.Notes) {
		places = append(places, remark.At)
	}
	for _, l := range r.Limits {
		places, quantities = append(places, l.Line), append(quantities, l.Of, l.Bound)
	}
	for _, d := range r.Derivations {
		places, quantities = append(places, d.Line), append(quantities, d.Of)
		for _, operand := range d.Operands {
			places, quantities = append(places, operand.At), append(append(quantities, operand.Quantity), operand.Or...)
		}
		if why := d.Explanation; why != nil && why.At != nil {
			places = append(places, *why.At)
		}
		if slices.ContainsFunc(d.Follows, func(f sdk.Follower) bool { return !isPrinted(r, f.Derivation) }) {
			return false
		}
	}
	missing := func(at sdk.Place) bool {
		_, exists := doc.Quote(document.Span(at))
		return !exists
	}
	if slices.ContainsFunc(places, missing) || slices.ContainsFunc(quantities, func(i int) bool { return i < 0 || i >= len(r.Quantities) }) {
		return false
	}
	return !slices.ContainsFunc(r.Derivations, func(d sdk.Derivation) bool { return d.Verdict != "" && len(r.Quantities[d.Of].Statements) == 0 })
}

func isPrinted(r *sdk.Reading, derivation int) bool {
	return derivation >= 0 && derivation < len(r.Derivations) && r.Derivations[derivation].Verdict != ""
}
