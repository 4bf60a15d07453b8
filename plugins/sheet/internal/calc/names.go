package calc

import (
	"iter"
	"strings"

	"github.com/threadrev/threadrev/plugins/sheet/internal/syntax"
	"github.com/threadrev/threadrev/sdk"
)

const (
	everySheet   = -1 // the scope of a name that belongs to the workbook
	maxNameDepth = 32
)

type scopedName struct {
	name  string
	sheet int
}

func scopeOf(name sdk.DefinedName) scopedName {
	if name.Sheet == nil {
		return scopedName{strings.ToUpper(name.Name), everySheet}
	}
	return scopedName{strings.ToUpper(name.Name), *name.Sheet}
}

// declare records the names of sheets and tables, and parses the defined names.
func (b *Book) declare() {
	b.sheets, b.tables, b.names = map[string]int{}, map[string]table{}, map[scopedName]*syntax.Node{}
	for i, sheet := range b.Workbook.Sheets {
		b.sheets[sheet.Name], b.sheets[strings.ToUpper(sheet.Name)] = i, i
		for j := range sheet.Tables {
			t := newTable(i, &sheet.Tables[j])
			b.tables[strings.ToUpper(t.Name)] = t
		}
	}
	var parser syntax.Parser
	for _, name := range b.Workbook.Names {
		// A file spells a name's relative references as seen from A1. One that does not parse is nil.
		b.names[scopeOf(name)], _ = parser.Parse(strings.TrimPrefix(name.Formula, "="), 1, 1)
		parser.Keep()
	}
}

// sheetOf finds a sheet by its name, which is empty for the formula's own.
func (b *Book) sheetOf(name string, own int) (sheet int, ok bool) {
	if name == "" {
		return own, true
	}
	return b.sheetNamed(name)
}

func (b *Book) sheetNamed(name string) (sheet int, ok bool) {
	if sheet, ok = b.sheets[name]; !ok {
		sheet, ok = b.sheets[strings.ToUpper(name)]
	}
	return sheet, ok
}

// definition returns what a name stands for on a sheet. It is nil if that does not parse.
func (b *Book) definition(n *syntax.Node, sheet int) (root *syntax.Node, defined bool) {
	if n.Ref != nil {
		if sheet, defined = b.sheetOf(n.Ref.Sheet, sheet); !defined {
			return nil, false
		}
	}
	for _, scope := range [...]int{sheet, everySheet} {
		if root, defined = b.names[scopedName{n.Name, scope}]; defined {
			return root, true
		}
	}
	if t, ok := b.tables[n.Name]; ok {
		return t.data, true
	}
	return nil, false
}

// Named yields the names that the user has given to fixed ranges, in the file's order.
func (b *Book) Named() iter.Seq2[string, Range] {
	return func(yield func(string, Range) bool) {
		for _, name := range b.Workbook.Names {
			key := scopeOf(name)
			root := b.names[key]
			if root == nil || strings.HasPrefix(key.name, "_XL") || len(b.columns) == 0 {
				continue
			}
			sheet := max(key.sheet, 0)
			r, ok := b.resolve(root, place{sheet, 1, 1})
			// A relative name means other cells from another place.
			if moved, _ := b.resolve(root, place{sheet, 2, 2}); ok && r == moved && !yield(name.Name, r) {
				return
			}
		}
	}
}
