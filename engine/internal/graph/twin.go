package graph

import (
	"slices"

	"github.com/threadrev/threadrev/engine/internal/document"
)

// A workbook has two readings, of its text and of its formulas. A figure that both have is one quantity.

// pairTwins links the two ends of each such figure, and leaves only one of them a name that other sources can find.
// That is the end with a derivation, or else the one in the reading of the formulas.
func (j *joiner) pairTwins() {
	for i := 1; i < len(j.parties); i++ {
		text, cells := j.parties[i-1], j.parties[i]
		if text.Origin != cells.Origin {
			continue
		}
		placed := map[document.Span]*end{}
		for k := range cells.ends {
			if e := &cells.ends[k]; !e.isOpen() {
				placed[e.figure.Span] = e
			}
		}
		for k := range text.ends {
			e := &text.ends[k]
			cell := placed[e.figure.Span]
			if cell == nil || e.isOpen() {
				continue
			}
			if e.twin, cell.twin = cell, e; e.derivation >= 0 {
				cell.names = nil
			} else {
				cell.names, e.names = append(cell.names, e.names...), nil
			}
		}
	}
}

// rename gives a quantity the names that its cell has, which allow for the sheet's layout.
func (b *binder) rename(q *Quantity, s *party, i int) {
	read := s.Reading.Quantities[i]
	if q.Home != s.Origin || label(read) == "" {
		return
	}
	q.Called, q.Aliases = nil, nil
	b.addNames(q, s.call(q, i))
	b.index(q)
}

// markCircles finds the printed totals of cells whose formulas take that total, as shares of a budget do.
func (b *binder) markCircles() {
	taken := map[*Quantity]bool{}
	for _, d := range b.Derivations {
		for i := 0; d.Review == "" && b.Readings[d.Reading].OfWorkbook && i < len(d.Operands); i++ {
			taken[d.Operands[i].Quantity] = true
		}
	}
	var operands map[*Quantity][]*Quantity
	for _, d := range b.Derivations {
		if d.Of == nil || !taken[d.Of] || b.Readings[d.Reading].OfWorkbook {
			continue
		}
		if operands == nil {
			operands = b.operandsOf()
		}
		seen := map[*Quantity]bool{nil: true}
		d.Circular = slices.ContainsFunc(operands[d.Of], func(q *Quantity) bool { return reaches(q, d.Of, operands, seen) })
	}
}
