package store

import (
	"cmp"
	"context"
	"database/sql"
	"embed"
	"fmt"
	"log/slog"

	"github.com/pressly/goose/v3"
	"github.com/riverqueue/river/rivermigrate"
)

//go:embed migrations/*.sql
var migrationFiles embed.FS

func (s *Store) migrate(ctx context.Context) error {
	migrations, err := s.migrations()
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(s.backend.dialect(), s.writer, nil, goose.WithGoMigrations(migrations...))
	if err != nil {
		return err
	}
	release, err := s.Hold(ctx, "migration")
	if err != nil {
		return err
	}
	defer release()
	current, newest, err := provider.GetVersions(ctx)
	if err == nil && current > newest {
		return fmt.Errorf("a newer release wrote it: its format is %d, and this release reads up to %d", current, newest)
	}
	// Processes that create a SQLite database at once can each win a step.
	for range len(migrations) + 1 {
		if _, err = provider.Up(ctx); err == nil {
			break
		}
	}
	return err
}

func (s *Store) migrations() ([]*goose.Migration, error) {
	files, err := migrationFiles.ReadDir("migrations")
	if err != nil {
		return nil, err
	}
	var migrations []*goose.Migration
	for _, file := range files {
		version, err := goose.NumericComponent(file.Name())
		if err != nil {
			return nil, err
		}
		migrations = append(migrations, goose.NewGoMigration(version, &goose.GoFunc{RunTx: func(ctx context.Context, tx *sql.Tx) error {
			statements, err := migrationFiles.ReadFile("migrations/" + file.Name())
			if err == nil {
				_, err = tx.ExecContext(ctx, s.backend.schema(string(statements)))
			}
			if err == nil && version == 3 {
				err = cmp.Or(s.convertJobs(ctx, tx), convertFindings(ctx, tx), uncountUndoneReplacements(ctx, tx))
			}
			return err
		}}, nil))
	}
	return migrations, nil
}

// migrateQueue is apart from migrate because most commands have no use for jobs.
func (s *Store) migrateQueue(ctx context.Context) error {
	migrator, err := rivermigrate.New(s.backend.jobs(s), &rivermigrate.Config{Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		return err
	}
	release, err := s.Hold(ctx, "migration")
	if err != nil {
		return err
	}
	defer release()
	if _, err := migrator.Migrate(ctx, rivermigrate.DirectionUp, nil); err != nil {
		return fmt.Errorf("preparing the job queue: %w", err)
	}
	return nil
}
