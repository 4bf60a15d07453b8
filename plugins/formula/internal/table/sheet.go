package table

import (
	"strconv"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/naming"

	"github.com/threadrev/threadrev/plugins/formula/internal/wire"
	"github.com/threadrev/threadrev/sdk"
)

// mostFaults bounds a report, since one broken reference can spoil a whole column.
// One more fault then stands for the rest.
const mostFaults = 200

// Faults returns the error cells of a workbook, and the sums that stop short of their rows.
func Faults(blocks []sdk.Block) []wire.Remark {
	var faults []wire.Remark
	found := 0
	for row := range blocks {
		b := &blocks[row]
		for c := range b.Cells {
			cell := &b.Cells[c]
			reason := ""
			switch {
			case cell.Calculated:
			case cell.Error:
				reason = errorReason(b.Text[cell.Start:cell.End])
			case strings.Contains(cell.Formula, "#REF!"):
				reason = "its formula refers to a cell that was deleted"
			case cell.Formula != "":
				reason = shortSum(blocks, row, c)
			}
			if reason == "" {
				continue
			}
			if found++; found <= mostFaults+1 {
				faults = append(faults, wire.Remark{At: wire.Place{Block: row, Start: cell.Start, End: cell.End}, Reason: reason})
			}
		}
	}
	if rest := found - len(faults); rest > 0 {
		faults[mostFaults].Reason += ", and " + strconv.Itoa(rest) + " more of the cells after it have a fault"
	}
	return faults
}

func errorReason(text string) string {
	switch text {
	case "#DIV/0!":
		return "its formula divides by zero"
	case "#REF!":
		return "its formula refers to a cell that was deleted"
	case "#NAME?":
		return "its formula uses a name that is not defined"
	case "#VALUE!":
		return "its formula is given a value of the wrong kind"
	case "#N/A":
		return "its formula finds no value"
	}
	return "its formula ends in an error"
}

// A ref is a cell's column letters and row number.
type ref struct {
	column string
	row    int
}

func parseRef(text string) (ref, bool) {
	text = strings.ReplaceAll(text, "$", "")
	digits := strings.TrimLeft(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ")
	row, err := strconv.Atoi(digits)
	return ref{text[:len(text)-len(digits)], row}, err == nil && len(digits) < len(text)
}

// summed returns the corners of the range in a formula that is nothing but a SUM.
func summed(formula string) (from, to ref, ok bool) {
	inner, isSum := strings.CutPrefix(formula, "SUM(")
	a, b, _ := strings.Cut(strings.TrimSuffix(inner, ")"), ":")
	if !isSum {
		return from, to, false
	}
	from, okFrom := parseRef(a)
	to, okTo := parseRef(b)
	return from, to, okFrom && okTo
}

// shortSum says which cell a SUM misses between its range and itself, or at the top of its table.
func shortSum(blocks []sdk.Block, row, c int) string {
	from, to, ok := summed(blocks[row].Cells[c].Formula)
	at, placed := parseRef(blocks[row].Cells[c].Ref)
	missed := ""
	switch {
	case !ok || !placed:
	case from.column == at.column && to.column == at.column && to.row < at.row:
		missed = missedInColumn(blocks, row, c, from.row, to.row)
	case from.row == at.row && to.row == at.row:
		missed = missedInRow(blocks[row].Cells[:c], to.column)
	}
	if missed == "" {
		return ""
	}
	span := from.column + strconv.Itoa(from.row) + ":" + to.column + strconv.Itoa(to.row)
	return "the sum of " + span + " leaves out " + missed
}

func missedInColumn(blocks []sdk.Block, total, c, from, to int) (missed string) {
	next := total + 1
	aggregateBelow := next < len(blocks) && blocks[next].Table == blocks[total].Table && c < len(blocks[next].Cells) && isAggregate(&blocks[next].Cells[c])
	if aggregateBelow && !naming.HasWord(strings.ToLower(blocks[total].Text), "total", "subtotal") {
		return ""
	}
	for row := total - 1; row >= 0 && blocks[row].Table == blocks[total].Table && c < len(blocks[row].Cells); row-- {
		cell := &blocks[row].Cells[c]
		at, _ := parseRef(cell.Ref)
		switch {
		case at.row > to && isAggregate(cell):
			return "" // one of several sums, each over its own rows
		case at.row > to && isAddend(cell) && !isRate(blocks[row].Text):
			missed = cell.Ref
		case at.row > 0 && at.row < from:
			firstRow := row > 0 && blocks[row-1].Header && !blocks[row].Header
			typedIn := isAddend(cell) && cell.Formula == ""
			if missed == "" && at.row == from-1 && firstRow && typedIn {
				return cell.Ref
			}
			return missed
		}
	}
	return missed
}

// missedInRow returns the number that lies between the end of a sum's range and the sum.
func missedInRow(cells []sdk.Cell, last string) (missed string) {
	for c := len(cells) - 1; c >= 0; c-- {
		switch at, _ := parseRef(cells[c].Ref); {
		case at.column == last:
			return missed
		case cells[c].Formula != "":
			return ""
		case isAddend(&cells[c]):
			missed = cells[c].Ref
		}
	}
	return ""
}

func isAddend(cell *sdk.Cell) bool { return cell.Value != nil && *cell.Value != 0 && !cell.Hidden }

func isAggregate(cell *sdk.Cell) bool { return strings.Contains(cell.Formula, ":") }
