package function

import (
	"strings"
	"unicode"

	"github.com/threadrev/threadrev/plugins/sheet/internal/calendar"
	"github.com/threadrev/threadrev/plugins/sheet/internal/value"
)

// An Index lists where each value is in a grid, in order. Texts that differ only in case share an entry.
// So do a number and the texts that read as it, because COUNTIF matches both.
type Index map[value.Value][]value.Place

// NewIndex indexes a grid.
func NewIndex(g value.Grid, dates calendar.System) Index {
	index := Index{}
	for at, v := range g.Filled() {
		key := indexKey(v, dates)
		index[key] = append(index[key], at)
	}
	return index
}

// candidates returns the places of all values that may equal v.
func (index Index) candidates(v value.Value, dates calendar.System) []value.Place {
	return index[indexKey(v, dates)]
}

func indexKey(v value.Value, dates calendar.System) value.Value {
	if v.Kind == value.Text {
		if n := v.ToNumberOrDate(dates); n.Kind == value.Number {
			return n
		}
		v.Text = strings.Map(func(r rune) rune { return unicode.ToLower(unicode.ToUpper(r)) }, v.Text)
	}
	return v
}
