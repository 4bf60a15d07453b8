package store

import (
	"cmp"
	"context"
	"database/sql"
	"encoding"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// exec runs a statement, and returns how many rows it changed.
func (s *Store) exec(ctx context.Context, query string, args ...any) (changed int64, err error) {
	err = s.Atomically(ctx, func(ctx context.Context) (err error) {
		if err := ctx.Err(); err != nil {
			return err
		}
		// Interrupting a statement would undo the work of those who share the transaction.
		tx, ctx, args := transaction(ctx), context.WithoutCancel(ctx), s.backend.arguments(args)
		var result sql.Result
		if statement := s.writing.find(query); statement != nil {
			result, err = tx.StmtContext(ctx, statement).ExecContext(ctx, args...)
		} else {
			result, err = tx.ExecContext(ctx, query, args...)
		}
		if err == nil {
			changed, err = result.RowsAffected()
		}
		return err
	})
	return changed, err
}

// rowsPerStatement bounds how many shapes of one statement there are to prepare.
const rowsPerStatement = 16

// insertRows inserts several rows with each statement, which ends in a clause.
func (s *Store) insertRows(ctx context.Context, table string, rows [][]any, clause string) error {
	for chunk := range slices.Chunk(rows, rowsPerStatement) {
		var args arguments
		values := args.rows(chunk)
		if _, err := s.exec(ctx, `INSERT INTO `+table+` VALUES `+values+` `+clause, args...); err != nil {
			return err
		}
	}
	return nil
}

func (s *Store) query(ctx context.Context, query string, args []any) (*sql.Rows, error) {
	tx, args := transaction(ctx), s.backend.arguments(args)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if tx == nil {
		if statement := s.reading.find(query); statement != nil {
			return statement.QueryContext(ctx, args...)
		}
		s.reading.catchUp(ctx)
		return s.readers.QueryContext(ctx, query, args...)
	}
	ctx = context.WithoutCancel(ctx)
	if statement := s.writing.find(query); statement != nil {
		return tx.StmtContext(ctx, statement).QueryContext(ctx, args...)
	}
	return tx.QueryContext(ctx, query, args...)
}

// all runs a query, and scans each row into the fields that into names.
func all[T any](ctx context.Context, s *Store, into func(*T) []any, query string, args ...any) ([]T, error) {
	rows, err := s.query(ctx, query, args)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	items := []T{}
	for rows.Next() {
		var item T
		if err := rows.Scan(into(&item)...); err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	return items, rows.Err()
}

// one is all for a query with at most one row. It returns nil for none.
func one[T any](ctx context.Context, s *Store, into func(*T) []any, query string, args ...any) (*T, error) {
	items, err := all(ctx, s, into, query, args...)
	if len(items) == 0 {
		return nil, err
	}
	return &items[0], nil
}

// oneOrZero is one for a caller to whom no row is the zero value.
func oneOrZero[T any](ctx context.Context, s *Store, into func(*T) []any, query string, args ...any) (T, error) {
	item, err := one(ctx, s, into, query, args...)
	return *cmp.Or(item, new(T)), err
}

func column[T any](item *T) []any { return []any{item} }

func body[T any](item *T) []any { return []any{decoded{item}} }

// decoded scans a JSON column.
type decoded struct{ into any }

var _ sql.Scanner = decoded{}

func (d decoded) Scan(value any) error {
	text, ok := value.(string)
	if !ok {
		return fmt.Errorf("expected JSON text, found %T", value)
	}
	return json.Unmarshal([]byte(text), d.into)
}

// parsed scans a column that holds a value's text form.
type parsed struct{ into encoding.TextUnmarshaler }

func (p parsed) Scan(value any) error { return p.into.UnmarshalText(fmt.Append(nil, value)) }

func encode(value any) (string, error) {
	data, err := json.Marshal(value)
	return string(data), err
}

// arguments numbers a query's parameters as they are added.
type arguments []any

func (a *arguments) add(value any) string {
	*a = append(*a, value)
	return "$" + strconv.Itoa(len(*a))
}

// in returns the right side of an IN test.
func (a *arguments) in(values []string) string {
	if len(values) == 0 {
		return "(NULL)"
	}
	return tuple(a, values)
}

// rows returns what follows VALUES.
func (a *arguments) rows(rows [][]any) string {
	tuples := make([]string, len(rows))
	for i, row := range rows {
		tuples[i] = tuple(a, row)
	}
	return strings.Join(tuples, ", ")
}

func tuple[T any](a *arguments, values []T) string {
	names := make([]string, len(values))
	for i, value := range values {
		names[i] = a.add(value)
	}
	return "(" + strings.Join(names, ", ") + ")"
}
