package audit

import (
	"strconv"
	"strings"

	"github.com/threadrev/threadrev/plugins/sheet/internal/calc"
	"github.com/threadrev/threadrev/sdk"
)

// A program points at a formula of the workbook, and says which cells its operands are.
// As text it is its kind, its cell, for a test its length, its number, its scale and 1 if it is strict or else 2, and then the bindings:
//
//	r 17 0=12 3=15
//	l 40 1 0 100 2 2=17
type program struct {
	kind     string
	cell     *calc.Cell
	test     *test
	bindings []binding
}

// The kinds of program.
const (
	result    = "r"
	testValue = "v"
	testBound = "b"
	testLimit = "l"
)

type binding struct {
	quantity int
	cell     *calc.Cell
}

func (p program) String() string {
	fields := []string{p.kind, strconv.Itoa(int(p.cell.ID))}
	if p.test != nil {
		fields = append(fields, strconv.Itoa(len(p.test.cells)), strconv.Itoa(p.test.number), strconv.Itoa(int(p.test.scale)), strconv.Itoa(len(p.test.relation)))
	}
	for _, b := range p.bindings {
		fields = append(fields, strconv.Itoa(b.quantity)+"="+strconv.Itoa(int(b.cell.ID)))
	}
	return strings.Join(fields, " ")
}

// parse reports false for a program that is not of this workbook.
func (a *Audit) parse(text string) (p program, ok bool) {
	fields, ok := strings.Fields(strings.ReplaceAll(text, "=", " ")), true
	next := func(below int) int {
		n := -1
		if len(fields) > 0 {
			if parsed, err := strconv.Atoi(fields[0]); err == nil {
				n = parsed
			}
			fields = fields[1:]
		}
		ok = ok && n >= 0 && n < below
		return n
	}
	if len(fields) == 0 {
		return p, false
	}
	p.kind, fields = fields[0], fields[1:]
	cells := a.book.Cells
	id := next(len(cells))
	if !ok {
		return p, false
	}
	if p.cell = &cells[id]; p.kind == testValue || p.kind == testBound || p.kind == testLimit {
		tests := a.testsOf(cells[id : id+max(1, min(next(len(cells)-id+1), len(cells)-id))])
		if number, scale, length := next(len(tests)), next(101), next(3); ok {
			p.test = &tests[number]
			p.test.scale, p.test.relation = float64(scale), p.test.relation[:min(max(length, 1), len(p.test.relation))]
		}
	}
	for ok && len(fields) > 0 {
		if quantity, id := next(mostQuantities), next(len(cells)); ok {
			p.bindings = append(p.bindings, binding{quantity, &cells[id]})
		}
	}
	return p, ok && (p.kind == result || p.test != nil)
}

// Evaluate works programs out once for each case.
func (a *Audit) Evaluate(e sdk.Evaluation) sdk.Evaluated {
	programs, cells := make([]*program, len(e.Programs)), map[int]*calc.Cell{}
	for i, text := range e.Programs {
		if p, ok := a.parse(text); ok {
			programs[i] = &p
			for _, b := range p.bindings {
				cells[b.quantity] = b.cell
			}
		}
	}
	evaluated := sdk.Evaluated{Cases: make([][]sdk.Outcome, len(e.Cases))}
	for i, c := range e.Cases {
		values := map[*calc.Cell]float64{}
		for _, v := range c.Values {
			if cell := cells[v.Quantity]; cell != nil {
				values[cell] = v.Value / scaleOf(cell)
			}
		}
		a.book.Suppose(values, func() {
			for _, p := range programs {
				evaluated.Cases[i] = append(evaluated.Cases[i], a.run(p, values))
			}
		})
	}
	return evaluated
}

func (a *Audit) run(p *program, given map[*calc.Cell]float64) sdk.Outcome {
	if p == nil {
		return sdk.Outcome{Error: "the program is malformed"}
	}
	if p.test != nil {
		return sideOf(a.compare(p.test), p.kind)
	}
	// A value that is given for a result stands only for the formulas after it.
	if _, overruled := given[p.cell]; overruled && p.cell.Parsed() && !p.cell.Formula.Array {
		return judge(p.cell, a.book.Try(p.cell.Formula.Root, p.cell))
	}
	return judge(p.cell, p.cell.Value)
}
