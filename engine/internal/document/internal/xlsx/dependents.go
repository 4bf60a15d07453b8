package xlsx

import (
	"slices"
	"strings"
)

// A region is an area of one sheet, or of anySheet.
type region struct {
	sheet int
	area
}

const anySheet = -1

// anywhere is what a formula may read if only calculating it would tell.
var anywhere = region{anySheet, wholeSheet}

func (r region) reaches(at location) bool {
	return (r.sheet == anySheet || r.sheet == at.sheet) && r.holds(at.point)
}

// dependents returns the formulas whose results may change with some cells,
// directly or through each other. When in doubt it returns too many.
func (s *survey) dependents(w *workbook, changed []location) []formulaCell {
	type use struct {
		region
		formula int
	}
	var (
		names  = newScope(w, s.tables)
		byCell = map[location][]int{}
		ranged []use
	)
	for i, f := range s.formulas {
		for _, r := range names.regions(f.text, f.sheet) {
			if at := (location{r.sheet, point{r.left, r.top}}); r.sheet != anySheet && r.left == r.right && r.top == r.bottom {
				byCell[at] = append(byCell[at], i)
			} else {
				ranged = append(ranged, use{r, i})
			}
		}
	}
	var stale []formulaCell
	queue, marked := changed, make([]bool, len(s.formulas))
	mark := func(i int) {
		if !marked[i] {
			marked[i], stale, queue = true, append(stale, s.formulas[i]), append(queue, s.formulas[i].location)
		}
	}
	// Past this many comparisons, recalculating everything is the smaller cost.
	for budget := 50_000_000; len(queue) > 0; queue = queue[1:] {
		if budget -= len(ranged); budget < 0 {
			return s.formulas
		}
		at := queue[0]
		for _, i := range byCell[at] {
			mark(i)
		}
		ranged = slices.DeleteFunc(ranged, func(u use) bool {
			if u.reaches(at) {
				mark(u.formula)
			}
			return marked[u.formula]
		})
	}
	return stale
}

// A scope resolves the names in formulas, all of which ignore case.
type scope struct {
	sheets  map[string]int
	defined map[string][]string // each name's formulas: sheets may have their own
	known   map[string][]region
}

func newScope(w *workbook, tables []table) scope {
	s := scope{map[string]int{}, map[string][]string{}, map[string][]region{}}
	for i, sheet := range w.sheets {
		s.sheets[strings.ToUpper(sheet.name)] = i
	}
	for n := range w.root.Child("definedNames").All("definedName") {
		name := strings.ToUpper(n.Attr("name"))
		s.defined[name] = append(s.defined[name], n.Content())
	}
	for _, t := range tables {
		s.known[strings.ToUpper(t.name)] = []region{{t.sheet, t.area}}
	}
	return s
}

// regions returns what a formula on a sheet reads.
func (s scope) regions(formula string, sheet int) []region {
	var all []region
	for o := range operands(formula) {
		name := strings.ToUpper(o.text)
		a, isArea := parseArea(name)
		on, named := s.sheets[strings.ToUpper(o.sheet)]
		switch {
		case o.called && (name == "INDIRECT" || name == "OFFSET" || name == "TABLE"),
			!isArea && strings.Contains(name, ":"), strings.HasSuffix(formula[:o.start], ":"):
			return []region{anywhere}
		case !isArea || o.called:
			all = append(all, s.named(name)...)
		case o.sheet == "":
			all = append(all, region{sheet, a})
		case named:
			all = append(all, region{on, a})
		default: // a span of sheets, or another workbook
			all = append(all, region{anySheet, a})
		}
	}
	return all
}

// named returns what a name stands for, or nothing if it is not one.
func (s scope) named(name string) []region {
	if regions, ok := s.known[name]; ok || s.defined[name] == nil {
		return regions
	}
	const most = 64
	s.known[name] = nil // a name may use itself
	regions := s.regions(strings.Join(s.defined[name], ","), anySheet)
	if len(regions) > most {
		regions = []region{anywhere}
	}
	s.known[name] = regions
	return regions
}
