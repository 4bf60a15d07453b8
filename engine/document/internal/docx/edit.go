package docx

import (
	"html"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/document/internal/draft"
	"github.com/threadrev/threadrev/engine/document/internal/ooxml"
)

// Edit returns a copy with other text at a place. Where the old text was split
// across runs, the new text takes the first and the others keep what they had
// besides.
func Edit(data []byte, unpacked int64, at draft.Place, with string) ([]byte, error) {
	ranges, err := at.Origins()
	if err != nil {
		return nil, err
	}
	archive, err := ooxml.Open(data, unpacked)
	if err != nil {
		return nil, err
	}
	parts, err := textParts(archive)
	if err != nil {
		return nil, err
	}
	p := parts[slices.IndexFunc(parts, func(p part) bool { return ranges[0].Start < p.base+len(p.xml) })]
	xml := p.xml
	for i, r := range slices.Backward(ranges) {
		start, end, text := r.Start-p.base, r.End-p.base, ""
		if i == 0 {
			text = html.EscapeString(with)
		}
		xml = xml[:start] + text + xml[end:]
		// Word drops a space that the edit has left at the start of a run.
		if tag := xml[strings.LastIndexByte(xml[:start], '<'):start]; i > 0 && xml[start] == ' ' &&
			strings.HasSuffix(tag, ">") && !strings.Contains(tag, "xml:space") {
			xml = xml[:start-1] + ` xml:space="preserve"` + xml[start-1:]
		}
	}
	return archive.With(p.name, xml)
}
