package finding

import (
	"slices"

	"github.com/threadrev/threadrev/engine/internal/card"
)

// AddsNothingTo reports whether a finding says no more than a standing one. A
// model words things anew each time, so only its rows count.
func (f *Finding) AddsNothingTo(standing *Finding) bool {
	newlyWrong := f.Wrong() && !standing.Wrong()
	if newlyWrong || !slices.Equal(f.Basis.Documents, standing.Basis.Documents) {
		return false
	}
	return repeatsRemarks(f.Card, standing.Card) && repeatsLimits(f.Card, standing.Card) && repeatsRows(f.Card, standing.Card)
}

// repeatsRemarks ignores a model's remarks and, if a model has added rows to the standing card, what is unchecked.
func repeatsRemarks(c, standing card.Card) bool {
	modelled := slices.ContainsFunc(standing.Rows, func(r card.Row) bool { return r.ByModel })
	compared := func(remarks []card.Remark) []card.Remark {
		return slices.DeleteFunc(slices.Clone(remarks), func(r card.Remark) bool { return r.ByModel || modelled && r.Level == card.Unchecked })
	}
	return slices.EqualFunc(compared(c.Remarks), compared(standing.Remarks), func(a, b card.Remark) bool {
		return a.Level == b.Level && a.Text == b.Text && a.Document == b.Document
	})
}

// repeatsLimits is true of a standing card that was stored before cards listed limits.
func repeatsLimits(c, standing card.Card) bool {
	return standing.Limits == nil || slices.EqualFunc(c.Limits, standing.Limits, func(a, b card.Limit) bool { return a.Text == b.Text })
}

func repeatsRows(c, standing card.Card) bool {
	shown := map[string]bool{}
	for _, row := range standing.Rows {
		shown[row.ComputedText+" "+row.PrintedText] = true
	}
	return !slices.ContainsFunc(c.Rows, func(row card.Row) bool { return !shown[row.ComputedText+" "+row.PrintedText] })
}
