package store

import (
	"context"
	"time"
)

// spoolSuffix names the spool's database. SQLite has one write lock to a file, so it needs its own.
const spoolSuffix = "-spool"

// spoolSchema is the table that the migrations give the store.
const spoolSchema = `
	CREATE TABLE IF NOT EXISTS spool (position BIGINT NOT NULL, line TEXT NOT NULL, id TEXT NOT NULL, swept BOOLEAN NOT NULL, payload BYTEA NOT NULL);
	CREATE INDEX IF NOT EXISTS spool_in_order ON spool (position)`

func (s *Store) openSpoolFile(ctx context.Context, path string) error {
	spool, err := openFile(path)
	if err != nil {
		return err
	}
	spool.writer.SetMaxOpenConns(1)
	s.spool, s.spoolApart = spool, true
	// Of processes that create a database at once, SQLite refuses some without waiting.
	for range 10 {
		if _, err = spool.writer.ExecContext(ctx, spoolSchema); err == nil {
			return s.respoolRestored(ctx)
		}
		time.Sleep(20 * time.Millisecond)
	}
	return err
}

// respoolRestored moves the deliveries that came with a backup to the spool's file.
func (s *Store) respoolRestored(ctx context.Context) error {
	for {
		page, err := all(ctx, s, deliveryFields, selectSpooled, 128)
		if len(page) == 0 {
			return err
		}
		if err := s.Spool(ctx, page); err != nil {
			return err
		}
		if _, err := s.deletePage(ctx, "spool", page); err != nil {
			return err
		}
	}
}

// wipeSpool overwrites the pages of a spool that has no row left. Deleting rows
// one by one misses the copy that a row can leave when it moves to another page.
func (s *Store) wipeSpool(ctx context.Context) error {
	row, err := one(ctx, s, column[int], `SELECT 1 FROM spool LIMIT 1`)
	if row == nil && err == nil {
		_, err = s.exec(ctx, `DELETE FROM spool`)
	}
	return err
}
