package store

import (
	"context"
	"fmt"

	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/workspace"
)

// File returns nil if the file has not been fetched.
func (s *Store) File(ctx context.Context, id string) (*workspace.File, error) {
	fields := func(f *workspace.File) []any { return []any{&f.ID, &f.SHA256, &f.Problem, &f.Final} }
	return one(ctx, s, fields, `SELECT * FROM files WHERE id = $1`, id)
}

// SaveFile records the outcome of a fetch and, if the file could be read, its content.
func (s *Store) SaveFile(ctx context.Context, f workspace.File, data []byte, doc *document.Document) error {
	return s.Atomically(ctx, func(ctx context.Context) error {
		_, err := s.exec(ctx, `INSERT INTO files VALUES ($1, $2, $3, $4) ON CONFLICT (id) DO UPDATE SET sha256 = $2, problem = $3, is_final = $4`,
			f.ID, f.SHA256, f.Problem, f.Final)
		if err != nil || doc == nil {
			return err
		}
		text, err := encode(doc)
		if err != nil {
			return err
		}
		// Cards cite places in the reading that is stored, so only ReplaceDocument changes it.
		if _, err := s.exec(ctx, `INSERT INTO documents VALUES ($1, $2) ON CONFLICT DO NOTHING`, f.SHA256, text); err != nil {
			return err
		}
		return s.saveBlob(ctx, f.SHA256, data)
	})
}

// Unfetched returns the ids of the files that have yet to be read, in the channels that Rev is in.
func (s *Store) Unfetched(ctx context.Context) ([]string, error) {
	return all(ctx, s, column[string], `
		SELECT DISTINCT f.id FROM files f JOIN attachments a ON a.file = f.id JOIN channels c ON c.id = a.channel WHERE NOT f.is_final AND NOT c.has_left`)
}

// ReopenRefusals has the files that a reader refused fetched again.
func (s *Store) ReopenRefusals(ctx context.Context) error {
	_, err := s.exec(ctx, `UPDATE files SET is_final = FALSE WHERE problem <> ''`)
	return err
}

// ReplaceDocument stores a new reading of some content, and reports whether that is still kept.
func (s *Store) ReplaceDocument(ctx context.Context, doc *document.Document) (bool, error) {
	text, err := encode(doc)
	if err != nil {
		return false, err
	}
	changed, err := s.exec(ctx, `UPDATE documents SET body = $2 WHERE sha256 = $1`, doc.SHA256, text)
	return changed > 0, err
}

// DocumentAfter returns the digest of the next stored document, or "" after the last.
func (s *Store) DocumentAfter(ctx context.Context, sha256 string) (string, error) {
	return oneOrZero(ctx, s, column[string], `SELECT sha256 FROM documents WHERE sha256 > $1 ORDER BY sha256 LIMIT 1`, sha256)
}

// Document returns the stored reading of some content.
func (s *Store) Document(ctx context.Context, sha256 string) (*document.Document, error) {
	doc, err := one(ctx, s, body[document.Document], `SELECT body FROM documents WHERE sha256 = $1`, sha256)
	if doc == nil && err == nil {
		err = fmt.Errorf("the store has no document %s", sha256)
	}
	return doc, err
}

// DocumentSize returns how many bytes a stored reading has, without loading it.
func (s *Store) DocumentSize(ctx context.Context, sha256 string) (int, error) {
	return oneOrZero(ctx, s, column[int], `SELECT octet_length(body) FROM documents WHERE sha256 = $1`, sha256)
}

func (s *Store) saveBlob(ctx context.Context, sha256 string, data []byte) error {
	// Asking first spares each run the copying of its module.
	if known, err := one(ctx, s, column[int], `SELECT 1 FROM blobs WHERE sha256 = $1`, sha256); known != nil || err != nil {
		return err
	}
	_, err := s.exec(ctx, `INSERT INTO blobs VALUES ($1, $2) ON CONFLICT DO NOTHING`, sha256, append([]byte{}, data...))
	return err
}

// Blob returns a document's or a module's bytes, having checked their digest.
func (s *Store) Blob(ctx context.Context, sha256 string) ([]byte, error) {
	data, err := one(ctx, s, column[[]byte], `SELECT data FROM blobs WHERE sha256 = $1`, sha256)
	switch {
	case err != nil:
		return nil, err
	case data == nil:
		return nil, fmt.Errorf("the store has no content with SHA-256 %s", sha256)
	case evidence.Digest(*data) != sha256:
		return nil, fmt.Errorf("the content stored under SHA-256 %s has been altered", sha256)
	}
	return *data, nil
}
