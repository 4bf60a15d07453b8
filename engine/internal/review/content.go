package review

import (
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/workspace"
	"github.com/threadrev/threadrev/sdk"
)

// The forms in which a checker can be given a source.
const (
	asText     = ""
	asWorkbook = "workbook"
	// asRecalculated is the text of a workbook whose formulas another checker answers for.
	asRecalculated = "recalculated"
	// asSample is asRecalculated, with most rows of its long tables left empty.
	asSample = "sample"
)

func whole(source *workspace.Source, form string) evidence.Reference {
	return evidence.Reference{To: evidence.Whole, Source: source.Key, Path: form}
}

// content is a source as a checker gets it. Text comes without the locators,
// which would double its size and mean nothing to a checker.
func content(source *workspace.Source, form string) any {
	if form == asWorkbook {
		return source.Text.Workbook
	}
	var omitted []bool
	if form == asSample {
		omitted = repetitions(source.Text.Blocks)
	}
	blocks := make([]sdk.Block, len(source.Text.Blocks))
	for i, b := range source.Text.Blocks {
		blocks[i] = sdk.Block{Kind: string(b.Kind), Level: b.Level, Table: b.Table, Header: b.Header, Partial: b.Partial}
		if omitted != nil && omitted[i] {
			continue
		}
		if blocks[i].Text = b.Text; !source.IsDocument() {
			blocks[i].Text = strings.ReplaceAll(b.Text, "@Rev", "    ") // no part of a sum, and the same length
		}
		for _, c := range b.Cells {
			cell := sdk.Cell{Start: c.Start, End: c.End, Ref: c.Ref, Formula: c.Formula, Value: c.Value, Error: c.Error, Shown: c.Shown, Hidden: c.Hidden, Merged: c.Merged}
			if form != asText && c.Formula != "" {
				cell.Formula, cell.Calculated = "", true
			}
			blocks[i].Cells = append(blocks[i].Cells, cell)
		}
	}
	return sdk.Document{Name: source.Name, Blocks: blocks}
}

// repetitions marks the middle of each long run of rows that have their formulas in the same columns, and hold no equation or typed error.
func repetitions(blocks []document.Block) []bool {
	const long, head, foot = 500, 60, 10 // rows
	calculated := func(c document.Cell) bool { return c.Formula != "" }
	typedError := func(c document.Cell) bool { return c.Error && c.Formula == "" }
	repeats := func(b, above document.Block) bool {
		if b.Table != above.Table || strings.Contains(b.Text, "=") || strings.Contains(b.Text, "≈") || slices.ContainsFunc(b.Cells, typedError) {
			return false
		}
		return slices.ContainsFunc(b.Cells, calculated) &&
			slices.EqualFunc(b.Cells, above.Cells, func(x, y document.Cell) bool { return calculated(x) == calculated(y) })
	}
	marks := make([]bool, len(blocks))
	for start, end := 0, 1; start < len(blocks); start, end = end, end+1 {
		for end < len(blocks) && repeats(blocks[end], blocks[start]) {
			end++
		}
		for i := start + head; i < end-foot && end-start > long; i++ {
			marks[i] = true
		}
	}
	return marks
}

// needsEveryRow reports whether the reading of a sample has found anything to check in a table that lacks rows.
func needsEveryRow(r *sdk.Reading, blocks []document.Block) bool {
	sampled := map[int]bool{}
	for i, omitted := range repetitions(blocks) {
		if omitted {
			sampled[blocks[i].Table] = true
		}
	}
	in := func(at sdk.Place) bool { return sampled[blocks[at.Block].Table] }
	return slices.ContainsFunc(r.Derivations, func(d sdk.Derivation) bool { return in(d.Line) }) ||
		slices.ContainsFunc(r.Limits, func(l sdk.Limit) bool { return in(l.Line) }) ||
		slices.ContainsFunc(slices.Concat(r.Unchecked, r.Faults), func(r sdk.Remark) bool { return in(r.At) })
}
