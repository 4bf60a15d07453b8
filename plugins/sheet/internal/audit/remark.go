package audit

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/threadrev/threadrev/plugins/sheet/internal/calc"
	"github.com/threadrev/threadrev/plugins/sheet/internal/syntax"
	"github.com/threadrev/threadrev/sdk"
)

// One broken reference can spoil a whole column, so a list keeps only so many remarks of one kind, and so many kinds.
const (
	mostAlike = 50
	mostKinds = 200
)

// remarks is one of a reading's lists. The zero value is ready to use.
type remarks struct {
	kept []sdk.Remark
	// seen counts the remarks with each reason, and others those of the kinds that found no room.
	seen   map[string]int
	others int
}

// wants reports whether a remark would be kept, and otherwise counts it.
func (l *remarks) wants(reason string) bool {
	if l.seen == nil {
		l.seen = map[string]int{}
	}
	if l.seen[reason] == 0 && len(l.seen) == mostKinds {
		l.others++
		return false
	}
	l.seen[reason]++
	return l.seen[reason] <= mostAlike
}

// list returns the remarks in the document's order. The last of each kind counts those that were not kept.
func (l *remarks) list() []sdk.Remark {
	for i, r := range slices.Backward(l.kept) {
		if rest := l.seen[r.Reason] - mostAlike; rest > 0 {
			l.seen[r.Reason], l.kept[i].More = 0, rest
		}
	}
	if l.others > 0 {
		l.kept[len(l.kept)-1].Reason += ", and " + strconv.Itoa(l.others) + " more cells are not listed"
	}
	slices.SortStableFunc(l.kept, func(a, b sdk.Remark) int { return cmp.Or(a.At.Block-b.At.Block, a.At.Start-b.At.Start) })
	return l.kept
}

// remark adds a remark on a cell to a list. It returns nil if the list has no room.
func (a *Audit) remark(l *remarks, c *calc.Cell, reason string) *sdk.Remark {
	if !hasPlace(c) {
		reason = a.whereabouts(c) + ", " + reason
	}
	if !l.wants(reason) {
		return nil
	}
	l.kept = append(l.kept, sdk.Remark{At: a.nearestPlace(c), Reason: reason})
	return &l.kept[len(l.kept)-1]
}

// whereabouts describes the position of a cell that has no place in the document's text.
func (a *Audit) whereabouts(c *calc.Cell) string {
	if c.Strip.Hidden {
		return "in a hidden cell"
	}
	return "further down column " + syntax.ColumnName(int(c.Column)) + " of " + a.book.Workbook.Sheets[c.Sheet].Name
}

// nearestPlace returns a cell's own place, or else an empty one at the first cell that depends on it, or else at the very start.
func (a *Audit) nearestPlace(c *calc.Cell) (at sdk.Place) {
	if hasPlace(c) {
		return placeOf(c)
	}
	found := false
	a.book.Spread(c, func(dependent *calc.Cell) bool {
		if !found && isShown(dependent) {
			found, at = true, placeOf(dependent)
		}
		return !found
	})
	at.End = at.Start
	return at
}

// blame reports a fault in a cell, with the number that the cell would have if it were mended.
func (a *Audit) blame(c *calc.Cell, reason string, mended float64) {
	if r := a.remark(&a.faults, c, reason); r != nil && isShown(c) && !c.Strip.Date {
		r.Mended = &sdk.Amount{Value: asShown(c, mended), Unit: a.unitOf(c)}
	}
}
