package calc

import (
	"encoding/binary"

	"github.com/threadrev/threadrev/plugins/sheet/internal/syntax"
	"github.com/threadrev/threadrev/sdk"
)

// Load checks a workbook and parses its formulas. Until [Book.Recalculate], cells have their stored values.
func Load(w *sdk.Workbook) (*Book, error) {
	count, err := validate(w)
	if err != nil {
		return nil, err
	}
	b := &Book{Workbook: w, Cells: make([]Cell, 0, count), budget: bookSteps}
	formulas := formulaCache{known: map[string]*Formula{}}
	for i := range w.Sheets {
		if err := b.loadSheet(i, &formulas); err != nil {
			return nil, err
		}
	}
	b.pending = newBitset(len(b.Cells))
	b.declare()
	return b, nil
}

func (b *Book) loadSheet(sheet int, formulas *formulaCache) error {
	first, strips := len(b.Cells), b.Workbook.Sheets[sheet].Strips
	var arrays []*sdk.Strip
	for i := range strips {
		strip := &strips[i]
		b.addCells(sheet, strip, formulas.of(sheet, strip))
		if strip.Fills != nil {
			arrays = append(arrays, strip)
		}
	}
	b.columns = append(b.columns, columnsOf(b.Cells, first))
	return b.loadArrays(sheet, first, arrays)
}

func (b *Book) addCells(sheet int, strip *sdk.Strip, formula *Formula) {
	for i := range strip.Count {
		id := len(b.Cells)
		b.Cells = append(b.Cells, Cell{
			ID: int32(id), Sheet: int32(sheet), Column: int32(strip.Column), Row: int32(strip.Row + i),
			Strip: strip, Formula: formula,
		})
		b.Cells[id].Value = b.Cells[id].Stored()
	}
}

// A formulaCache gives all copies of a formula the same [Formula].
type formulaCache struct {
	parser syntax.Parser
	known  map[string]*Formula
	key    []byte
}

func (f *formulaCache) of(sheet int, strip *sdk.Strip) *Formula {
	if strip.Formula == "" {
		return nil
	}
	array := strip.Fills != nil
	root, err := f.parser.Parse(strip.Formula, strip.Column, strip.Row)
	if err != nil {
		return &Formula{Array: array}
	}
	f.key = root.AppendKey(binary.LittleEndian.AppendUint32(f.key[:0], uint32(sheet)))
	if array {
		f.key = append(f.key, '}')
	}
	formula := f.known[string(f.key)]
	if formula == nil {
		f.parser.Keep()
		markPlain(root)
		formula = &Formula{Root: root, Array: array, subtotal: hasSubtotal(root)}
		f.known[string(f.key)] = formula
	}
	return formula
}
