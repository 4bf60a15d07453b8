package calc

import (
	"encoding/binary"
	"math"

	"github.com/threadrev/threadrev/plugins/sheet/internal/function"
	"github.com/threadrev/threadrev/plugins/sheet/internal/value"
)

const (
	largeRange = 32      // cells, from which on it pays to remember
	maxMemo    = 1 << 19 // entries, at which all are forgotten
	indexSteps = 16      // for each cell that is indexed
)

// A memo keeps what has been worked out about large ranges, so that a column of
// formulas on one range takes linear time. It holds only while no finished cell changes.
type memo struct {
	calls   map[string]Value
	indexes map[Range]function.Index   // nil for a range that has been searched once
	tallies map[int32][]function.Tally // of ever longer runs from a cell
	sorted  map[Range][]float64
	size    int
	key     []byte
}

// reserve makes room for more entries.
func (m *memo) reserve(entries int) {
	if m.size += entries; m.calls == nil || m.size > maxMemo {
		m.calls, m.indexes = map[string]Value{}, map[Range]function.Index{}
		m.tallies, m.sorted = map[int32][]function.Tally{}, map[Range][]float64{}
		m.size = entries
	}
}

// remembered calls a function, unless it has had the same large ranges and the same values before.
func (e *evaluator) remembered(f *function.Function, name string, c *function.Call) (Value, value.Grid) {
	if !worthRemembering(c.Args) {
		return e.invoke(f, c)
	}
	m := &e.book.memo
	m.setKey(name, c)
	if v, ok := m.calls[string(m.key)]; ok {
		return v, nil
	}
	setbacks, steps := e.setbacks, e.steps
	v, grid := e.invoke(f, c)
	if e.setbacks == setbacks && grid == nil && steps-e.steps > freeSteps/2 {
		m.reserve(1 + (len(m.key)+len(v.Text))/32)
		m.calls[string(m.key)] = v
	}
	return v, grid
}

// worthRemembering reports whether arguments have a large range, and neither an array nor a long text.
func worthRemembering(args []value.Operand) (large bool) {
	for i := range args {
		if g, ok := args[i].Grid.(*cells); ok {
			large = large || (g.Bottom-g.Top+1)*(g.Right-g.Left+1) >= largeRange
		} else if args[i].Grid != nil || len(args[i].Text) > math.MaxUint8 {
			return false
		}
	}
	return large
}

func (m *memo) setKey(name string, c *function.Call) {
	m.key = binary.AppendUvarint(append(append(m.key[:0], name...), '('), c.Omitted)
	for _, arg := range c.Args {
		if r, ok := rangeOf(arg); ok {
			for _, n := range [...]int{'!', r.Sheet, r.Left, r.Top, r.Right, r.Bottom} {
				m.key = binary.AppendUvarint(m.key, uint64(n))
			}
		} else {
			m.key = append(append(m.key, byte(arg.Kind), byte(len(arg.Text))), arg.Text...)
			m.key = binary.LittleEndian.AppendUint64(m.key, math.Float64bits(arg.Number))
		}
	}
}

// Index implements [function.Host].
func (e *evaluator) Index(grid value.Grid) function.Index {
	g, ok := grid.(*cells)
	if rows, columns := grid.Size(); !ok || rows*columns < largeRange {
		return nil
	}
	m := &e.book.memo
	index, seen := m.indexes[g.Range]
	if index != nil {
		return index
	}
	count := 0
	if seen {
		for r := range e.book.runs(g.Range) {
			count += int(r.to - r.from)
		}
		setbacks := e.setbacks
		if !e.allReady(g.Range) || !e.Spend(count*indexSteps) {
			return nil
		}
		if index = function.NewIndex(g, e.Dates()); e.setbacks != setbacks {
			return nil
		}
	}
	m.reserve(1 + count)
	m.indexes[g.Range] = index
	return index
}

// Sorted implements [function.Host].
func (e *evaluator) Sorted(args []value.Operand) (xs []float64, failure Value) {
	if len(args) != 1 || !e.IsRange(args[0].Grid) {
		return function.Sort(e, args)
	}
	m, setbacks := &e.book.memo, e.setbacks
	r, _ := rangeOf(args[0])
	if xs, ok := m.sorted[r]; ok {
		return xs, Value{}
	}
	if xs, failure = function.Sort(e, args); len(xs) >= largeRange && e.setbacks == setbacks {
		m.reserve(len(xs))
		m.sorted[r] = xs
	}
	return xs, failure
}
