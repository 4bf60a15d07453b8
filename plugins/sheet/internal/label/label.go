// Package label finds what a cell is called and what unit it is in, as a person would:
// from the labels of its row and its column, its defined name and its number format.
package label

import (
	"cmp"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/sheet/internal/calc"
)

// A Label is what a sheet says about one of its cells.
type Label struct {
	// Names is empty if nothing names the cell.
	Names []string
	// Instance is the part or the case that it belongs to, where a table has several.
	Instance string
	// Section is set by [Reader.TellApart].
	Section string
	// Unit is empty if the sheet states none.
	Unit string

	// Row and Column are the labels that the names are made of.
	Row, Column string
}

// Has reports whether one of some words, in lower case, is in the label.
func (l Label) Has(words ...string) bool {
	return HasWord(l.Instance, words...) || slices.ContainsFunc(l.Names, func(name string) bool { return HasWord(name, words...) })
}

// IsTotal reports whether the cell's row sums up others.
func (l Label) IsTotal() bool { return isTotal(l.Row) }

// A Reader labels the cells of a workbook that has been recalculated.
type Reader struct {
	layout

	defined  map[*calc.Cell]string
	headings map[*calc.Cell]heading
	labels   map[*calc.Cell]Label
}

// NewReader does little work until a label is asked for.
func NewReader(book *calc.Book) *Reader {
	r := &Reader{layout: layout{book, mergesOf(book.Workbook)}, defined: map[*calc.Cell]string{}, headings: map[*calc.Cell]heading{}, labels: map[*calc.Cell]Label{}}
	for name, to := range book.Named() {
		if cell := book.At(to.Sheet, to.Left, to.Top); cell != nil && to.IsCell() && r.defined[cell] == "" {
			r.defined[cell] = name
		}
	}
	return r
}

// Of returns a cell's label.
func (r *Reader) Of(cell *calc.Cell) Label {
	l, known := r.labels[cell]
	if !known {
		l = r.read(cell)
		r.labels[cell] = l
	}
	return l
}

func (r *Reader) read(cell *calc.Cell) Label {
	head := r.heading(cell)
	row := r.row(spotOf(cell), head)
	if row.isAlone && head.isNotFor(row) {
		head = heading{}
	}
	// "Total power" may stand under currents.
	if kind := measureOf(row.name); isTotal(row.name) && kind != "" && measureOf(head.title) != "" && measureOf(head.title) != kind {
		head.unit = ""
	}
	defined, definedUnit := splitUnit(strings.NewReplacer("_", " ", ".", " ").Replace(r.defined[cell]))
	l := Label{Row: row.name, Column: head.name()}
	// A row's own unit stands against its column's, unless the row has figures of several kinds.
	if l.Unit = cmp.Or(row.unit, head.unit); head.unit != "" && !row.isAlone && !isTotal(row.name) {
		l.Unit = head.unit
	}
	l.Unit = cmp.Or(formatUnit(cell.Strip.Unit), row.beside, l.Unit, definedUnit)
	l.Names, l.Instance = compose(row, head)
	if defined != "" && !slices.ContainsFunc(l.Names, func(name string) bool { return strings.EqualFold(name, defined) }) && l.Instance == "" {
		l.Names = append(l.Names, defined)
	}
	l.Unit = asTemperature(l.Unit, l)
	return l
}

// compose decides whether the row or the column names a figure, and which names its instance.
func compose(row rowLabel, head heading) (names []string, instance string) {
	column := head.name()
	switch {
	case row.name == "" && column == "":
		return nil, ""
	case row.name == "":
		return []string{column}, ""
	case column == "", isGeneric(column), containsFold(row.name, column):
		return append([]string{row.name}, row.others...), ""
	case isTotal(row.name) && len(words(row.name)) == 1:
		return []string{strings.TrimSpace(row.name + " " + uncapital(withoutTotal(column)))}, ""
	case isTotal(row.name) && row.isAlone:
		return []string{row.name}, ""
	case head.unit == "" && cmp.Or(row.unit, row.beside) != "" && !row.isAlone:
		return []string{uncapital(row.name)}, column // the columns are cases of one design
	}
	return []string{uncapital(column)}, row.name
}
