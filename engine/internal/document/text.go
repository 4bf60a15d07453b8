package document

import (
	"bytes"
	"context"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/threadrev/threadrev/engine/internal/document/internal/draft"
)

var terminalColour = regexp.MustCompile("\x1b\\[[0-9;]*m")

// A textReader works on decoded text.
type textReader func(ctx context.Context, src string, limits Limits) ([]draft.Block, error)

func textFormat(read textReader) format {
	return format{
		read: func(ctx context.Context, data []byte, limits Limits) (contents, error) {
			src, err := decode(data)
			if err != nil {
				return contents{}, err
			}
			if !strings.Contains(src, "\n") {
				src = strings.ReplaceAll(src, "\r", "\n")
			}
			// Spaces keep every offset. Left in, a log's "ESC[32m" would read as a length.
			src = terminalColour.ReplaceAllStringFunc(src, func(code string) string { return strings.Repeat(" ", len(code)) })
			return onlyBlocks(read(ctx, src, limits))
		},
		edit: editText,
	}
}

// lineByLine bounds a reader that holds every line in memory.
func lineByLine(read func(ctx context.Context, src string) ([]draft.Block, error)) textReader {
	return func(ctx context.Context, src string, limits Limits) ([]draft.Block, error) {
		const bytesPerLine = 256 // of memory, whatever the line holds
		if most := limits.UnpackedBytes / bytesPerLine; int64(strings.Count(src, "\n")) > most {
			return nil, fmt.Errorf("%w: it has more than the %d lines that fit the unpacked limit of %s; send the relevant part or raise the limit",
				ErrTooLarge, most, draft.Size(limits.UnpackedBytes))
		}
		return read(ctx, src)
	}
}

// decode accepts UTF-8, and UTF-16 with a byte order mark. It guesses no other
// encoding, because a wrong guess turns µ into another prefix without a trace.
func decode(data []byte) (string, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil || bytes.IndexByte(text, 0) >= 0 {
		return "", fmt.Errorf("%w: it holds binary data, not text; give it the extension of its real format, or save it as UTF-8", ErrDamaged)
	}
	number := 0
	for line := range bytes.Lines(text) {
		if number++; !utf8.Valid(line) {
			return "", fmt.Errorf(`%w: line %d is not UTF-8; save it as UTF-8 (in Excel, "CSV UTF-8")`, ErrDamaged, number)
		}
	}
	return string(text), nil
}

func editText(data []byte, _ int64, at draft.Place, with string) ([]byte, error) {
	src, err := decode(data)
	if err != nil {
		return nil, err
	}
	ranges, err := at.Origins()
	if err != nil {
		return nil, err
	}
	edited := []byte(draft.Splice(src, ranges, with))
	switch {
	case bytes.HasPrefix(data, []byte("\xFF\xFE")):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(edited)
	case bytes.HasPrefix(data, []byte("\xFE\xFF")):
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().Bytes(edited)
	case bytes.HasPrefix(data, []byte("\uFEFF")):
		return append([]byte("\uFEFF"), edited...), nil
	}
	return edited, nil
}
