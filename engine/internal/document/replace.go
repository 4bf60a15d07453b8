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

// An Edit replaces the text at a span.
type Edit struct {
	At   Span
	With string
}

// Replace returns a copy of the file with some edits, which must not overlap.
// It reads the copy back, and fails unless nothing else has changed. Formulas
// that depend on the edits then lose their stored results. If ctx ends first,
// the error is ctx's own.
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
		return nil, fmt.Errorf("editing this format is %w; change it by hand, or the file that it was made from", ErrUnsupported)
	}
	found, err := readContents(ctx, name, data, limits)
	if err != nil {
		return nil, fmt.Errorf("it is %w", err)
	}
	before := assemble(name, data, found.blocks)
	// From the end backwards, so that no edit moves the text of the next. It can move its bytes, so the file is read again.
	next := Span{Block: len(before.Blocks)}
	var edited []draft.Place
	for i, e := range slices.Backward(edits) {
		if old, _ := before.Quote(e.At); old == "" || e.At.Block == next.Block && e.At.End > next.Start {
			return nil, errors.New("there is no text at that place")
		}
		if i < len(edits)-1 {
			if found, err = readContents(ctx, name, data, limits); err != nil {
				return nil, errMisread
			}
		}
		target, err := placeOf(found.blocks, before, e.At)
		if err != nil {
			return nil, err
		}
		if data, err = f.edit(data, limits.UnpackedBytes, target, e.With); err != nil {
			return nil, err
		}
		next, edited = e.At, append(edited, target)
	}
	if found, err = readContents(ctx, name, data, limits); err != nil || !differsOnlyBy(before, assemble(name, data, found.blocks), edits) {
		return nil, errMisread
	}
	// This comes last, since tables are laid out otherwise once formulas have no results.
	if f.invalidate != nil {
		return f.invalidate(ctx, data, limits.UnpackedBytes, edited)
	}
	return data, nil
}

var errMisread = errors.New("the copy would not read back as just that change; change it by hand")

// placeOf finds a span of the original among the blocks of a copy, which may have had later places edited.
func placeOf(blocks []draft.Block, original *Document, at Span) (draft.Place, error) {
	blocks = slices.DeleteFunc(slices.Clone(blocks), func(b draft.Block) bool { return b.Kind == draft.Gap })
	cells := original.Blocks[at.Block].Cells
	if len(blocks) != len(original.Blocks) {
		return draft.Place{}, errMisread
	}
	block := blocks[at.Block]
	if block.Kind != draft.Row {
		return draft.Place{Sheet: block.Sheet, Cell: draft.Cell{Text: block.Text, Ref: block.Ref}, Start: at.Start, End: at.End}, nil
	}
	for i, c := range cells[:min(len(cells), len(block.Cells))] {
		if c.Start <= at.Start && at.End <= c.End {
			return draft.Place{Sheet: block.Sheet, Cell: block.Cells[i], Start: at.Start - c.Start, End: at.End - c.Start}, nil
		}
	}
	return draft.Place{}, errors.New("that place spans more than one cell")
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

// shown returns the replacement as the edited text spells it. A cell's number
// format may add or drop trailing zeros, which leaves the number the same.
func shown(edited, with string) string {
	number := leadingNumber.FindString(edited)
	want, wantErr := strconv.ParseFloat(with, 64)
	if got, err := strconv.ParseFloat(number, 64); err == nil && wantErr == nil && got == want && !strings.ContainsAny(with, "eE") {
		return number
	}
	return with
}
