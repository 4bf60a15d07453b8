package cli

import (
	"database/sql"
	"path/filepath"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/slack/slacktest"
	"github.com/threadrev/threadrev/engine/internal/store"
)

// tablesWith returns the tables that have a word in any column, in either case.
// It leaves out the queue's, which keep a finished job for a minute or two.
func (m *team) tablesWith(word string) (tables []string) {
	db, err := sql.Open("sqlite", filepath.Join(m.data, store.FileName))
	m.must(err)
	defer db.Close()
	has := func(value string) bool { return strings.Contains(strings.ToLower(value), strings.ToLower(word)) }
	for _, table := range m.values(db, `SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'river%'`) {
		if slices.ContainsFunc(m.values(db, `SELECT * FROM `+table), has) {
			tables = append(tables, table)
		}
	}
	return tables
}

// values returns every value in a query's result.
func (m *team) values(db *sql.DB, query string) (values []string) {
	rows, err := db.QueryContext(m.t.Context(), query)
	m.must(err)
	defer rows.Close()
	columns, err := rows.Columns()
	m.must(err)
	for rows.Next() {
		row := make([]any, len(columns))
		for i := range row {
			row[i] = new(sql.NullString)
		}
		m.must(rows.Scan(row...))
		for _, value := range row {
			values = append(values, value.(*sql.NullString).String)
		}
	}
	m.must(rows.Err())
	return values
}

// forgets fails the test if a word is left in Rev's messages in a thread, or anywhere in the store.
func (m *team) forgets(root slacktest.Message, word string) {
	m.t.Helper()
	m.idle()
	m.withholds(root, word)
	if tables := m.tablesWith(word); tables != nil {
		m.t.Errorf("%q is left in %s", word, tables)
	}
	m.verify()
}
