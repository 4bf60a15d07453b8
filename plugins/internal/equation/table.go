package equation

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/threadrev/threadrev/sdk/units"
)

// betweenModes lists what a table can give for a key between two rows.
var betweenModes = []string{"linear", "log", "below", "above", "none"}

// A table gives a value for a key. It never extrapolates.
type table struct {
	// rows are in the order of their keys.
	rows    []row
	between string
}

type row struct {
	key, value amount
	written    string // the key
}

// AddTable adds a table. Each row is a key and a value, as numbers with their units.
// A fault that is not in one cell has the row -1.
func (s *Scope) AddTable(name string, rows [][]string, between string) *Fault {
	if s.tables == nil {
		s.tables = map[string]*table{}
	}
	// A table with a fault is still declared, or each use of it would be reported too.
	s.tables[name] = &table{}
	if !slices.Contains(betweenModes, between) {
		return &Fault{Row: -1, Reason: "between must be one of " + strings.Join(betweenModes, ", ")}
	} else if len(rows) < 2 || slices.ContainsFunc(rows, func(cells []string) bool { return len(cells) != 2 }) {
		return &Fault{Row: -1, Reason: "a table needs at least two rows, each of a key and a value"}
	}
	t := &table{between: between}
	for i, cells := range rows {
		var read [2]amount
		for j, cell := range cells {
			p := &parser{Scope: new(Scope), text: cell}
			read[j] = p.whole()
			switch first := t.first(j, read[j]); {
			case p.fault != nil:
				return &Fault{Row: i, Column: j, Reason: p.fault.Reason}
			case read[j].err != nil:
				return &Fault{Row: i, Column: j, Reason: read[j].err.Error()}
			case first.unlike(read[j]) != "":
				return &Fault{Row: i, Column: j, Reason: "it is " + read[j].kind() + ", but the first row has " + first.kind()}
			case between == "log" && (read[j].si <= 0 || read[j].zeros != 0):
				return &Fault{Row: i, Column: j, Reason: "a logarithmic scale has only values above zero, and no temperatures or levels"}
			}
		}
		at, repeated := t.find(read[0].si)
		if repeated {
			return &Fault{Row: i, Column: 0, Reason: "an earlier row has the same key"}
		}
		t.rows = slices.Insert(t.rows, at, row{read[0], read[1], cells[0]})
	}
	s.tables[name] = t
	return nil
}

// first returns the first row's amount in a column, or next if there are no rows yet.
func (t *table) first(column int, next amount) amount {
	if t.rows == nil {
		return next
	}
	return [2]amount{t.rows[0].key, t.rows[0].value}[column]
}

// find returns the index of the first row whose key is not less, and whether it is the same.
func (t *table) find(key float64) (int, bool) {
	return slices.BinarySearchFunc(t.rows, key, func(r row, key float64) int {
		if gap := Margin(key, r.key.si); gap != 0 {
			return int(math.Copysign(1, gap))
		}
		return 0
	})
}

func (p *parser) lookUp(name string, t *table, key term) amount {
	if t.rows == nil {
		return amount{si: math.NaN(), kindUnknown: true}
	}
	first, last := t.rows[0], t.rows[len(t.rows)-1]
	if reason := first.key.unlike(key.amount); reason != "" {
		return p.fail(key.start, key.end, name+" takes "+first.key.kind()+", but "+p.quote(key)+" is "+key.kind()+reason)
	}
	found := first.value
	found.constant = false
	switch i, exact := t.find(key.si); {
	case math.IsNaN(key.si):
	case exact:
		found.si = t.rows[i].value.si
	case i == 0 || i == len(t.rows):
		found.err = errors.New(first.show(key.si) + " is outside the table " + name + ", which runs from " + first.written + " to " + last.written)
	case t.between == "none":
		found.err = errors.New("the table " + name + " has no row for " + first.show(key.si))
	default:
		found.si = t.interpolate(t.rows[i-1], t.rows[i], key.si)
	}
	return found.with(found.si, key.amount)
}

func (t *table) interpolate(below, above row, key float64) float64 {
	switch t.between {
	case "below":
		return below.value.si
	case "above":
		return above.value.si
	case "log":
		return below.value.si * math.Pow(above.value.si/below.value.si, math.Log(key/below.key.si)/math.Log(above.key.si/below.key.si))
	}
	return below.value.si + (above.value.si-below.value.si)*(key-below.key.si)/(above.key.si-below.key.si)
}

// show spells a key in the unit of the row's own.
func (r row) show(si float64) string {
	u, err := units.Parse(strings.TrimLeft(r.written, "-−+0123456789. "))
	if err != nil {
		return "the key"
	}
	return strings.TrimSpace(strconv.FormatFloat(u.FromSI(si), 'g', 6, 64) + " " + u.Symbol)
}
