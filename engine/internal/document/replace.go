package document

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/document/internal/draft"
)

// An Edit has the text at a span read otherwise.
type Edit struct {
	At   Span
	With string
}

// Replace returns a copy of the file with some edits, which must not overlap.
// It reads the copy back, and fails unless nothing else has changed. If ctx ends
// first, the error is ctx's own.
func Replace(ctx context.Context, name string, data []byte, limits Limits, edits ...Edit) ([]byte, error) {
	edits = slices.SortedFunc(slices.Values(edits), func(a, b Edit) int { return a.At.Compare(b.At) })
	edited, err := replace(ctx, name, data, limits.orDefaults(), edits)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil {
		return nil, fmt.Errorf("cannot edit %s: %w", name, err)
	}
	return edited, nil
}

func replace(ctx context.Context, name string, data []byte, limits Limits, edits []Edit) ([]byte, error) {
	f, known := formats[extension(name)]
	if known && f.edit == nil {
		return nil, fmt.Errorf("editing this format is %w; change the file that it was made from", ErrUnsupported)
	}
	blocks, err := readBlocks(ctx, name, data, limits)
	if err != nil {
		return nil, fmt.Errorf("it is %w", err)
	}
	before := assemble(name, data, blocks)
	blocks = slices.DeleteFunc(blocks, func(b draft.Block) bool { return b.Kind == draft.Gap })
	// From the end backwards, so that no edit moves the place of the next.
	next := Span{Block: len(blocks)}
	for _, e := range slices.Backward(edits) {
		if old, _ := before.Quote(e.At); old == "" || e.At.Block == next.Block && e.At.End > next.Start {
			return nil, errors.New("there is no text at that place")
		}
		target, ok := placeOf(blocks[e.At.Block], before.Blocks[e.At.Block].Cells, e.At)
		if !ok {
			return nil, errors.New("that place spans more than one cell")
		}
		if data, err = f.edit(data, limits.UnpackedBytes, target, e.With); err != nil || ctx.Err() != nil {
			return nil, err
		}
		next = e.At
	}
	after, err := Read(ctx, name, data, limits)
	if err != nil || !differsOnlyBy(before, restoreResults(after, before), edits) {
		return nil, errors.New("the copy would not read back as just that change; change it by hand")
	}
	return data, nil
}

func placeOf(block draft.Block, cells []Cell, at Span) (draft.Place, bool) {
	if block.Kind != draft.Row {
		whole := draft.Cell{Text: block.Text, Ref: block.Ref}
		return draft.Place{Sheet: block.Sheet, Cell: whole, Start: at.Start, End: at.End}, true
	}
	for i, c := range cells {
		if c.Start <= at.Start && at.End <= c.End {
			return draft.Place{Sheet: block.Sheet, Cell: block.Cells[i], Start: at.Start - c.Start, End: at.End - c.Start}, true
		}
	}
	return draft.Place{}, false
}

func differsOnlyBy(before, after *Document, edits []Edit) bool {
	if len(before.Blocks) != len(after.Blocks) || len(before.Gaps) != len(after.Gaps) {
		return false
	}
	for i, want := range before.Blocks {
		got, n := after.Blocks[i], 0
		for n < len(edits) && edits[n].At.Block == i {
			n++
		}
		sameCell := func(a, b Cell) bool { return a.Ref == b.Ref && a.Formula == b.Formula }
		if !readsAs(got.Text, want.Text, edits[:n]) || got.Kind != want.Kind || got.Table != want.Table || !slices.EqualFunc(got.Cells, want.Cells, sameCell) {
			return false
		}
		edits = edits[n:]
	}
	return true
}

// readsAs reports whether a text is an original with some edits, which are in order.
func readsAs(text, original string, edits []Edit) bool {
	from := 0
	for _, e := range edits {
		rest, kept := strings.CutPrefix(text, original[from:e.At.Start])
		rest, written := strings.CutPrefix(rest, shown(rest, e.With))
		if !kept || !written {
			return false
		}
		text, from = rest, e.At.End
	}
	return text == original[from:]
}

var leadingNumber = regexp.MustCompile(`^-?\d+(\.\d+)?`)

// shown returns with as the start of an edited text spells it. A cell's number
// format may add or drop trailing zeros, which leaves the number the same.
func shown(edited, with string) string {
	number := leadingNumber.FindString(edited)
	want, wantErr := strconv.ParseFloat(with, 64)
	if got, err := strconv.ParseFloat(number, 64); err == nil && wantErr == nil && got == want && !strings.ContainsAny(with, "eE") {
		return number
	}
	return with
}
