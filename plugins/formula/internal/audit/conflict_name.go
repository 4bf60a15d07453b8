package audit

import (
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/chain"
	"github.com/threadrev/threadrev/plugins/formula/internal/naming"
)

// findRestated finds a name with two values, where the part that each plays shows that one should repeat the other:
// an input that nothing uses and its namesake in a working, a result and its copy, or a row that two tables have.
// It returns the disputes that it can neither raise nor explain.
func (p *page) findRestated() (undecided []dispute) {
	const most = 6 // statements of one name; more are a series
	var order []subject
	statements := map[subject][]*quantity{}
	named := map[int]int{} // how many figures each holder has
	for _, q := range p.recent {
		named[p.holder(q)]++
		for _, name := range q.keys() {
			if name == "" || q.Value == 0 {
				continue
			}
			s := subject{name, q.Unit.Dimension}
			if statements[s] == nil {
				order = append(order, s)
			}
			if len(statements[s]) <= most {
				statements[s] = append(statements[s], q)
			}
		}
	}
	var disputes []dispute
	between, shared := map[[2]int]int{}, map[[2]int]int{}
	for _, s := range order {
		all := statements[s]
		if len(all) < 2 || len(all) > most {
			continue
		}
		shared[[2]int{p.holder(all[0]), p.holder(all[len(all)-1])}]++
		if d, ok := disputeOf(all); ok && !slices.ContainsFunc(disputes[max(0, len(disputes)-1):], func(e dispute) bool { return e.a == d.a && e.b == d.b }) {
			disputes = append(disputes, d)
			between[[2]int{p.holder(d.a), p.holder(d.b)}]++
		}
	}
	for _, d := range disputes {
		// Two tables or sections that differ in one thing after another describe two designs, and so do two with the same rows.
		pair := [2]int{p.holder(d.a), p.holder(d.b)}
		twins := pair[0] < 0 && pair[1] < 0 && p.areTwins(d.a, d.b, shared[pair] > 1 || min(named[pair[0]], named[pair[1]]) == 1)
		results := len(keep(d.statements, func(q *quantity) bool { return q.result != nil }))
		switch {
		case between[pair] > 1, twins, p.standSideBySide(d.a, d.b), results > 1, haveTwoOwners(d.a, d.b), p.needNotAgree(d.a, d.b):
		case p.shouldRepeat(d.a, d.b) && p.isOneSubject(d.a, d.b):
			p.conflict(d.statements...)
		case p.mayBeOne(d.a, d.b):
			undecided = append(undecided, d)
		}
	}
	return undecided
}

// standSideBySide reports whether two figures are in neighbouring tables of a sheet, and in one row of it.
func (p *page) standSideBySide(x, y *quantity) bool {
	row := func(q *quantity) string {
		if cells := p.blocks[q.Block].Cells; len(cells) > 0 {
			return strings.TrimLeft(cells[0].Ref, "ABCDEFGHIJKLMNOPQRSTUVWXYZ")
		}
		return ""
	}
	a, b := &p.blocks[x.Block], &p.blocks[y.Block]
	return row(x) != "" && row(x) == row(y) && b.Table == a.Table+1 && a.Cells[0].Ref != b.Cells[0].Ref
}

// keys returns the names that another statement of q may have.
func (q *quantity) keys() []string {
	full := q.key()
	// Its unit, its sentence or the heading of a part may have lengthened the name.
	unowned := q.Owner == "" && !q.page.isCell(q)
	if full != "" && unowned && q.isSpecific() && q.plainKey() != full {
		return []string{full, q.symbolKey(), q.plainKey()}
	}
	return []string{full, q.symbolKey()}
}

// plainKey returns the key for the words that stand beside q. Every figure of a design is its "design" figure.
func (q *quantity) plainKey() string { return keyOf(strings.TrimPrefix(q.Phrase, "design ")) }

// symbolKey returns the symbol that q is stated for, in a form that no name has.
func (q *quantity) symbolKey() string {
	statedFor := q.Written != "" && q.Form >= chain.Prose && q.result == nil
	if !statedFor || q.cues&chain.Bound != 0 || q.isInCode() {
		return ""
	}
	return "=" + fold(q.Symbol)
}

// holder numbers the table that q is in from -1 down, or else its section from 0 up.
func (p *page) holder(q *quantity) int {
	if p.isCell(q) {
		return -1 - p.blocks[q.Block].Table
	}
	return p.sections[q.Block].start
}

// key returns the words of q's fullest name in a fixed order, so that "energy per day" is "daily energy".
func (q *quantity) key() string {
	unnamed := q.Phrase == "" && q.Called == nil
	passingNumber := q.Bare() && q.Form < chain.Prose && q.Noun == "" && !q.page.isCell(q)
	if unnamed || passingNumber || !q.isPrinted() || q.cues&(chain.Bound|chain.Size) != 0 {
		return ""
	}
	if grid := q.table(); grid != nil && grid.IsData() || q.result != nil && q.result.Name == "" {
		return ""
	}
	instance, names := q.describe()
	names = slices.DeleteFunc(names, func(name string) bool { return name == q.Written || slices.Contains(q.aliases, name) })
	if len(names) == 0 {
		return ""
	}
	name := slices.MaxFunc(names, func(x, y string) int { return len(x) - len(y) })
	if owner := q.owner(); !sharesWord(owner, name) {
		name = owner + " " + name
	}
	return keyOf(instance + " " + name)
}

func keyOf(name string) string {
	fields := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return strings.ContainsRune(" ,()-", r) })
	fields = slices.DeleteFunc(fields, func(word string) bool {
		return slices.Contains([]string{"the", "of", "per", "one", "fixed", "constant"}, word)
	})
	// The "total battery energy" of a document on one battery is its "battery energy".
	if len(fields) > 2 && isRedundant(fields[0], fields[1]) {
		fields = fields[1:]
	}
	for i, word := range fields {
		if fields[i] = naming.Stem(word); word == "daily" {
			fields[i] = "day"
		}
	}
	slices.Sort(fields)
	return strings.Join(fields, " ")
}

// isRedundant reports whether the first word of a name adds nothing to the second: "total battery", "vehicle battery".
func isRedundant(first, second string) bool {
	if first == "design" || first == "gross" {
		return false
	}
	return first == "total" || isOfTheWhole(first) && isOfTheWhole(second)
}

func haveTwoOwners(x, y *quantity) bool {
	a, b := x.owner(), y.owner()
	return a != "" && b != "" && !sharesWord(a, b)
}

// owner returns what has q. For a bare measure in prose, that is what the sentence opens with: the belt, in "The belt runs at a speed of 2 m/s".
func (q *quantity) owner() string {
	if q.Owner != "" || q.Form != chain.Prose || q.result != nil {
		return q.Owner
	}
	before, _ := q.sides()
	if !strings.HasSuffix(before, " of ") {
		return ""
	}
	opening := slices.DeleteFunc(words(before), func(word string) bool { return word == "the" })
	if len(q.ownWords()) > 0 || chain.IsStopWord(opening[0]) || opening[0] == "a" {
		return ""
	}
	return opening[0]
}
