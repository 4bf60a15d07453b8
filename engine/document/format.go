package document

import (
	"github.com/threadrev/threadrev/engine/document/internal/delimited"
	"github.com/threadrev/threadrev/engine/document/internal/draft"
	"github.com/threadrev/threadrev/engine/document/internal/markdown"
	"github.com/threadrev/threadrev/engine/document/internal/plain"
)

// A format reads one kind of file and, unless edit is nil, changes it.
type format struct {
	read func(data []byte, limits Limits) ([]draft.Block, error)
	edit func(data []byte, limits Limits, at place, with string) ([]byte, error)
}

var (
	markdownFormat  = textFormat(func(src string, _ Limits) ([]draft.Block, error) { return markdown.Read(src), nil })
	plainFormat     = textFormat(func(src string, _ Limits) ([]draft.Block, error) { return plain.Read(src), nil })
	delimitedFormat = textFormat(func(src string, l Limits) ([]draft.Block, error) { return delimited.Read(src, l.UnpackedBytes) })

	formats = map[string]format{
		".md":       markdownFormat,
		".markdown": markdownFormat,
		".txt":      plainFormat,
		".csv":      delimitedFormat,
		".tsv":      delimitedFormat,
	}
)
