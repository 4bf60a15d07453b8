package grid

import (
	"slices"

	"github.com/threadrev/threadrev/engine/internal/document/internal/draft"
)

// A Book collects the rows of a file's sheets as they are read, and holds no more
// of them than a document may. The zero value is ready to use.
type Book struct {
	sheets []Sheet
	quota  draft.Quota[Row]
	last   Row
}

// A Sheet is a name, which a CSV file lacks, and rows from top to bottom.
type Sheet struct {
	Name string
	Rows []Row
}

// OpenSheet starts a sheet.
func (b *Book) OpenSheet(name string) {
	b.sheets, b.last = append(b.sheets, Sheet{Name: name}), Row{}
	b.quota.OpenSheet()
}

// Add adds a row to the open sheet, unless it has no cells.
func (b *Book) Add(row Row) {
	if len(row.Cells) == 0 {
		return
	}
	if row.sheet, row.opens = len(b.sheets)-1, row.breaksFrom(b.last); row.opens {
		b.quota.OpenTable()
	}
	cells := 0
	for _, c := range row.Cells {
		cells += c.Weight()
	}
	b.quota.Add(row, cells)
	b.last = row
}

// Sheets returns the sheets with the rows that fit.
func (b *Book) Sheets() []Sheet {
	sheets := slices.Clone(b.sheets)
	for row, kept := range b.quota.All() {
		row.unread = !kept
		sheets[row.sheet].Rows = append(sheets[row.sheet].Rows, row)
	}
	return sheets
}

// breaksFrom guesses whether a row begins another table than the row above it is
// in. The layout decides that better, but it needs the rows below as well.
func (r Row) breaksFrom(above Row) bool {
	if len(above.Cells) == 0 || r.Number > above.Number+1 {
		return len(r.Cells) != len(above.Cells) || r.labels()
	}
	return len(r.Cells) > len(above.Cells) && r.labels()
}
