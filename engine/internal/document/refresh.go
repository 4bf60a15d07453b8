package document

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/threadrev/threadrev/sdk"
)

// Refresh returns a copy of a workbook whose formulas store some results. It reads
// the copy back, and fails unless they do. If ctx ends first, the error is ctx's own.
func Refresh(ctx context.Context, name string, data []byte, limits Limits, results []sdk.Result) ([]byte, error) {
	fresh, err := refresh(ctx, name, data, limits.orDefaults(), results)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil {
		return nil, fmt.Errorf("cannot store results in %s: %w", name, err)
	}
	return fresh, nil
}

func refresh(ctx context.Context, name string, data []byte, limits Limits, results []sdk.Result) ([]byte, error) {
	f := formats[extension(name)]
	if f.refresh == nil {
		return nil, fmt.Errorf("a file that is no workbook is %w", ErrUnsupported)
	}
	if len(results) == 0 {
		return data, nil
	}
	fresh, err := f.refresh(ctx, data, limits.UnpackedBytes, results)
	if err != nil {
		return nil, err
	}
	found, err := readContents(ctx, name, fresh, limits)
	if err != nil {
		return nil, fmt.Errorf("the copy is %w", err)
	}
	if found.ledger == nil || slices.ContainsFunc(results, found.ledger.Lacks) {
		return nil, errors.New("the copy would not read back with those results; recalculate it in a spreadsheet program")
	}
	return fresh, nil
}
