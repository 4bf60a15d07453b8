// Package ooxml opens the ZIP archives of XML that Word, Excel and PowerPoint save.
package ooxml

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/document/internal/draft"
)

// An Archive is an Office file whose parts fit the unpacked limit.
type Archive struct {
	zip   *zip.Reader
	parts map[string]*zip.File // by name in lower case, since a package ignores case
}

// Open checks data before anything is unpacked. The sizes that an archive
// declares can be trusted, because archive/zip fails a part that exceeds its own.
func Open(data []byte, limit int64) (*Archive, error) {
	if bytes.HasPrefix(data, []byte("\xD0\xCF\x11\xE0")) {
		return nil, compound(data)
	}
	r, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, draft.NotA("complete Office file", data)
	}
	left, parts := uint64(limit), map[string]*zip.File{}
	for _, f := range r.File {
		if f.Flags&1 != 0 {
			return nil, draft.ErrPassword
		}
		if f.UncompressedSize64 > left {
			return nil, fmt.Errorf("%w: it unpacks to more than the limit of %s; send the relevant part or raise the limit",
				draft.ErrTooLarge, draft.Size(limit))
		}
		left -= f.UncompressedSize64
		parts[strings.ToLower(f.Name)] = f
	}
	return &Archive{r, parts}, nil
}

// compound explains an OLE container, which wraps both encrypted and old files.
func compound(data []byte) error {
	for _, stream := range []string{"WordDocument", "Workbook", "PowerPoint Document"} {
		if utf16 := strings.Join(strings.Split(stream, ""), "\x00"); bytes.Contains(data, []byte(utf16)) {
			return fmt.Errorf("%w: it is in the Office 97–2003 format; save it as .docx, .xlsx or .pptx", draft.ErrUnsupported)
		}
	}
	return draft.ErrPassword
}

// Damaged returns the error for a part that cannot be read.
func Damaged(part string, cause error) error {
	if errors.Is(cause, draft.ErrTooLarge) {
		return cause
	}
	return fmt.Errorf("%w: its %s is damaged (%w); save a fresh copy and send that", draft.ErrDamaged, part, cause)
}

// Names returns the names of the parts that match a path.Match pattern.
func (a *Archive) Names(pattern string) []string {
	var names []string
	for _, f := range a.zip.File {
		if ok, _ := path.Match(pattern, f.Name); ok {
			names = append(names, f.Name)
		}
	}
	return names
}

// Unpack returns the content of a part, or "" if the archive has none of that name.
func (a *Archive) Unpack(ctx context.Context, name string) (string, error) {
	f := a.parts[strings.ToLower(name)]
	if f == nil {
		return "", nil
	}
	r, err := f.Open()
	if err != nil {
		return "", Damaged(name, err)
	}
	defer r.Close()
	var content strings.Builder
	content.Grow(int(f.UncompressedSize64))
	for ctx.Err() == nil {
		if _, err := io.CopyN(&content, r, 1<<20); errors.Is(err, io.EOF) {
			return content.String(), nil
		} else if err != nil {
			return "", Damaged(name, err)
		}
	}
	return "", ctx.Err()
}

// Walk returns the root of a part, or nil if the archive has none of that name.
// See the function of the same name.
func (a *Archive) Walk(ctx context.Context, name string, visitors Visitors) (*Node, error) {
	xml, err := a.Unpack(ctx, name)
	if err != nil {
		return nil, err
	}
	root, err := Walk(ctx, xml, 0, visitors)
	if err != nil {
		return nil, Damaged(name, err)
	}
	return root, nil
}

// With returns a copy of the archive in which one part has other content.
func (a *Archive) With(name, content string) ([]byte, error) {
	return a.WithParts(map[string]string{name: content})
}

// WithParts returns a copy of the archive in which the named parts have other
// contents. The rest are copied as they are, without being unpacked.
func (a *Archive) WithParts(contents map[string]string) ([]byte, error) {
	changed := map[*zip.File]string{}
	for name, content := range contents {
		changed[a.parts[strings.ToLower(name)]] = content
	}
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for _, f := range a.zip.File {
		content, ok := changed[f]
		if !ok {
			if err := w.Copy(f); err != nil {
				return nil, Damaged(f.Name, err)
			}
			continue
		}
		part, err := w.CreateHeader(&zip.FileHeader{Name: f.Name, Method: zip.Deflate, Modified: f.Modified})
		if err != nil {
			return nil, err
		}
		if _, err := io.WriteString(part, content); err != nil {
			return nil, err
		}
	}
	err := w.Close()
	return out.Bytes(), err
}
