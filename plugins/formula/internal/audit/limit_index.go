package audit

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/chain"
	"github.com/threadrev/threadrev/plugins/formula/internal/naming"
	"github.com/threadrev/threadrev/plugins/formula/internal/notation"
	"github.com/threadrev/threadrev/plugins/formula/internal/table"
	"github.com/threadrev/threadrev/sdk/units"
)

// An entry is something that a requirement may name: a figure, or the instances of a quantity in a table.
type entry struct {
	name       naming.Name
	quantities []*quantity
	column     bool     // it is all the instances
	part       []string // the stems that pick out its instance, if it is one of them
	visited    int
}

// An index finds the entries that share a word with a name, in a time that does not grow with the document.
type index struct {
	lists  map[indexKey][]*entry // each in the order of the text
	visits int
}

type indexKey struct {
	dimension units.Dimension
	word      string
}

// The keys that are no word.
const (
	anyName   = "*"
	noWords   = ""
	symbolKey = "$"
	nameKey   = "=" // under no dimension
)

// nearestEntries is how many of a list are looked at.
const nearestEntries = 24

// entries returns the index, which is made when it is first needed.
func (l *limiter) entries() *index {
	if l.index.lists != nil {
		return &l.index
	}
	l.index.lists = make(map[indexKey][]*entry, len(l.ordered))
	type columnKey struct {
		grid *table.Grid
		name string
	}
	columns := map[columnKey]*entry{}
	for _, q := range l.ordered {
		if q.result == nil && (q.isInCode() || l.isOnlyBound(q)) {
			continue
		}
		e := &entry{quantities: []*quantity{q}}
		grid := q.table()
		if grid == nil {
			if e.name = l.nameOf(q); !e.name.IsEmpty() || q.result != nil {
				l.index.add(e)
			}
			continue
		}
		title, total := grid.Describe(q.Block, q.Start)
		instance, name := grid.Instance(q.Block, q.Start)
		switch {
		case instance != "":
			if name == "" {
				name = grid.Label(q.Block)
			}
			all := columns[columnKey{grid, name}]
			if all == nil {
				all = &entry{name: naming.Of(name, symbolIn(name)), quantities: e.quantities, column: true}
				columns[columnKey{grid, name}] = all
				l.index.add(all)
			} else if !l.isAsideAt(q) {
				all.quantities = append(all.quantities, q)
			}
			e.part = append(naming.Words(instance), "")
			e.name = all.name.With(naming.Words(instance)...)
		case total:
			e.name = naming.Of(grid.Label(q.Block)+" "+title, "")
			e.name.Total = true
		default:
			e.name = naming.Of(q.Phrase, q.Symbol)
		}
		l.index.add(e)
	}
	return &l.index
}

// isOnlyBound reports whether q is the bound of a requirement, with no name of its own.
func (l *limiter) isOnlyBound(q *quantity) bool {
	d := l.bounds[q]
	return d != nil && (d.hasFigure() || len(d.Bounds) > 1 || q.Form < chain.Prose)
}

// symbolIn returns the title of a column if that is a symbol.
func symbolIn(title string) string {
	if len(title) > 6 || strings.Contains(title, " ") {
		return ""
	}
	return strings.ReplaceAll(title, "_", "")
}

// nameOf returns what the text calls a figure outside a table. It is empty for one that is only mentioned.
func (l *limiter) nameOf(q *quantity) naming.Name {
	mentioned := q.Form < chain.Prose && q.Owner == "" && !isAttribute(q.Phrase)
	if q.result == nil && (mentioned || q.cues&chain.Bound != 0) {
		return naming.Name{}
	}
	phrase, symbol := cmp.Or(q.Phrase, naming.Identifier(q.Written)), q.Symbol
	if q.Written == "" && len(symbol) > 3 {
		symbol = "" // it is a lone word
	}
	if q.Owner != "" {
		return naming.Of(q.Owner+" "+phrase, symbol)
	}
	name := naming.Of(phrase, symbol)
	if q.result != nil && q.Form == chain.Equated {
		name = name.With(l.labelNumbers(q)...)
	}
	return name
}

// isAttribute reports whether a phrase was made from a verb or an adjective, as "frame weight" is from "the frame weighs".
func isAttribute(phrase string) bool {
	_, last, _ := strings.Cut(phrase, " ")
	return slices.Contains([]string{"weight", "length", "width", "depth", "height", "thickness"}, last[strings.LastIndexByte(last, ' ')+1:])
}

// labelNumbers returns the words that open a result's line and that its label has lost: the "rail 12" of "Rail 12 current = …".
func (l *limiter) labelNumbers(q *quantity) []string {
	const longest = 48 // bytes
	line := q.result.Line
	text := l.blocks[line.Block].Text
	label, _, found := strings.Cut(text[strings.LastIndexByte(text[:line.Start], '\n')+1:], "=")
	picks := func(word string) bool {
		return len(word) == 1 && word != q.Written && word != "a" || notation.HasDigit(word)
	}
	isLabel := found && len(label) <= longest && !strings.ContainsAny(label, ".,;:$\\_")
	if !isLabel || q.Phrase == "" || !slices.ContainsFunc(strings.Fields(strings.TrimPrefix(label, "A ")), picks) {
		return nil
	}
	return naming.Words(strings.TrimSuffix(strings.TrimSpace(label), q.Written))
}

func (x *index) add(e *entry) {
	dimension := measured(e.quantities[0].Unit)
	put := func(d units.Dimension, word string) {
		x.lists[indexKey{d, word}] = append(x.lists[indexKey{d, word}], e)
	}
	put(dimension, anyName)
	if len(e.name.Words) == 0 {
		put(dimension, noWords)
	}
	for _, word := range e.name.Words {
		put(dimension, word)
	}
	if e.name.Symbol != "" {
		put(units.Dimension{}, symbolKey+fold(e.name.Symbol))
	}
	if !e.column && e.name.Worded {
		put(units.Dimension{}, nameKey+e.name.Kind+e.name.Head)
	}
}

// visit calls each once for the entries that may answer to a name, and reports whether it had to leave some out.
func (x *index) visit(name *naming.Name, measure *quantity, block int, each func(*entry)) (crowded bool) {
	x.visits++
	look := func(list []*entry) {
		for _, e := range near(list, block) {
			if e.visited != x.visits {
				e.visited = x.visits
				each(e)
			}
		}
	}
	if name.Symbol != "" {
		look(x.lists[indexKey{word: symbolKey + fold(name.Symbol)}])
	}
	dimensions := []units.Dimension{measured(measure.Unit)}
	if measure.Other.Scale != 0 {
		dimensions = append(dimensions, measured(measure.Other))
	}
	for _, dimension := range dimensions {
		// A name with all the subject's words is in the shortest of their lists.
		shortest := x.lists[indexKey{dimension, anyName}]
		for _, word := range name.Words {
			if list := x.lists[indexKey{dimension, word}]; len(list) < len(shortest) {
				shortest = list
			}
		}
		look(shortest)
		crowded = crowded || len(shortest) > nearestEntries
		if slices.ContainsFunc(near(shortest, block), func(e *entry) bool {
			return len(e.name.Words) == len(name.Words) && len(name.Words) > 1 && e.name.Head == name.Head
		}) {
			continue
		}
		for _, word := range name.Words {
			look(x.lists[indexKey{dimension, word}])
		}
		look(x.lists[indexKey{dimension, noWords}])
		look(x.lists[indexKey{dimension, strings.ToLower(name.Symbol)}])
	}
	return crowded
}

// called returns the figures near a block that have a name, whatever their units.
func (x *index) called(name *naming.Name, block int) (found []*quantity) {
	key := nameKey + name.Kind + name.Head
	if !name.Worded {
		key = symbolKey + fold(name.Symbol)
	}
	for _, e := range near(x.lists[indexKey{word: key}], block) {
		if !name.Worded || name.Fit(&e.name, func(string) bool { return false }) >= naming.Narrower {
			found = append(found, e.quantities[0])
		}
	}
	return found
}

func near(list []*entry, block int) []*entry {
	if len(list) <= nearestEntries {
		return list
	}
	i := sort.Search(len(list), func(i int) bool { return list[i].quantities[0].Block >= block })
	from := min(max(0, i-nearestEntries/2), len(list)-nearestEntries)
	return list[from : from+nearestEntries]
}
