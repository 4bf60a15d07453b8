// Package store keeps everything that Rev knows in one SQLite database: the
// workspace index, documents and modules by digest, runs, findings, the
// evidence log and the job queue. The SQL is what PostgreSQL also accepts.
package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"

	"github.com/pressly/goose/v3"
	_ "modernc.org/sqlite" // the driver
)

//go:embed migrations/*.sql
var migrations embed.FS

// FileName is the database's name within a data folder.
const FileName = "threadrev.db"

// A Store is safe for concurrent use, also by several processes.
type Store struct {
	// SQLite has one writer at a time. Queueing for one connection is fairer
	// than contending for its lock, and readers never wait for either.
	writer, readers *sql.DB
	// name is the database file, as a URI.
	name string
}

// Open opens the database in a folder, and creates or upgrades it as needed.
func Open(ctx context.Context, dir string) (*Store, error) {
	path, err := filepath.Abs(filepath.Join(dir, FileName))
	if err == nil {
		err = os.MkdirAll(dir, 0o700)
	}
	if err != nil {
		return nil, fmt.Errorf("opening the data folder: %w", err)
	}
	// A delivery is acknowledged once stored, so a commit must reach the disk.
	name := "file:" + (&url.URL{Path: filepath.ToSlash(path)}).EscapedPath()
	const patiently = "?_pragma=busy_timeout(60000)"
	writer, errWriter := sql.Open("sqlite", name+patiently+"&_txlock=immediate&_pragma=journal_mode(wal)&_pragma=synchronous(full)&_pragma=cache_size(-65536)")
	readers, errReaders := sql.Open("sqlite", name+patiently+"&_pragma=query_only(true)")
	if err := errors.Join(errWriter, errReaders); err != nil {
		return nil, err
	}
	readers.SetMaxIdleConns(8)
	return start(ctx, &Store{writer, readers, name}, path)
}

// OpenMemory returns an empty store that keeps nothing.
func OpenMemory(ctx context.Context) (*Store, error) {
	db, err := sql.Open("sqlite", ":memory:")
	if err != nil {
		return nil, err
	}
	return start(ctx, &Store{writer: db, readers: db}, "in memory")
}

func start(ctx context.Context, s *Store, name string) (*Store, error) {
	s.writer.SetMaxOpenConns(1)
	if err := s.migrate(ctx); err != nil {
		return nil, errors.Join(fmt.Errorf("opening the database %s: %w", name, err), s.Close())
	}
	return s, nil
}

func (s *Store) migrate(ctx context.Context) error {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(goose.DialectSQLite3, s.writer, files)
	if err != nil {
		return err
	}
	current, newest, err := provider.GetVersions(ctx)
	if err == nil && current > newest {
		return fmt.Errorf("a newer release wrote it: its format is %d, and this release reads up to %d", current, newest)
	}
	if _, err = provider.Up(ctx); err != nil {
		// Another process may have been creating it at the same moment.
		_, err = provider.Up(ctx)
	}
	return err
}

// Close closes the database.
func (s *Store) Close() error { return errors.Join(s.readers.Close(), s.writer.Close()) }

type txKey struct{}

// Atomically calls do in a transaction, which every method that is given do's
// context joins. Calls nest.
func (s *Store) Atomically(ctx context.Context, do func(context.Context) error) error {
	if transaction(ctx) != nil {
		return do(ctx)
	}
	tx, err := s.writer.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // does nothing after a commit
	if err := do(context.WithValue(ctx, txKey{}, tx)); err != nil {
		return err
	}
	return tx.Commit()
}

func transaction(ctx context.Context) *sql.Tx {
	tx, _ := ctx.Value(txKey{}).(*sql.Tx)
	return tx
}

// Claim reports whether this is the first time that name has been claimed.
func (s *Store) Claim(ctx context.Context, name string) (bool, error) {
	added, err := s.exec(ctx, `INSERT INTO claims VALUES ($1) ON CONFLICT DO NOTHING`, name)
	return added > 0, err
}
