package audit

import (
	"github.com/threadrev/threadrev/plugins/sheet/internal/calc"
)

// A model is the cells that are quantities, and how they follow from each other and bear on the tests.
type model struct {
	cells []*calc.Cell
	index map[*calc.Cell]int
	// isResult and operands are by index. An operand may reach its result through cells that are not in the model.
	isResult []bool
	operands [][]int
	tests    []test
}

func (m *model) derives(c *calc.Cell) bool {
	if !isQuantity(c) {
		return false
	}
	i, listed := m.index[c]
	return listed && m.isResult[i]
}

func newModel(a *Audit, cells []*calc.Cell, tests []test) *model {
	m := &model{cells: cells, index: make(map[*calc.Cell]int, len(cells)), isResult: make([]bool, len(cells)), operands: make([][]int, len(cells)), tests: tests}
	for i, c := range cells {
		m.index[c], m.isResult[i] = i, !a.isInput(c)
	}
	return m
}

func (a *Audit) model(tests []test) *model {
	cells, unfollowed := a.choose()
	if unfollowed != nil {
		a.remark(&a.notes, unfollowed, "its table is recalculated, but is too long for Rev to follow changes to its rows")
	}
	m := newModel(a, cells, tests)
	if !a.connect(m) {
		m = a.coarsen(m)
	}
	return m
}

// coarsen is for a workbook in which nearly everything bears on everything, as with thousands of lookups in one table.
// It keeps the inputs and a few results and tests, each of which takes every input as an operand.
func (a *Audit) coarsen(fine *model) *model {
	const mostOperands = 60_000
	room := mostOperands / max(1, len(fine.inputs())) / 2
	tests := fine.tests
	if len(tests) > room/2 {
		a.remark(&a.unchecked, &tests[room/2].cells[0], tooManyChecks)
		tests = tests[:room/2]
	}
	// Results that are not copied down are the totals and the summaries.
	var cells []*calc.Cell
	for i, c := range fine.cells {
		if !fine.isResult[i] {
			cells = append(cells, c)
		} else if room > 0 && (!a.isCopiedDown(c) || c.Verdict == calc.Differs) {
			cells, room = append(cells, c), room-1
		}
	}
	m := newModel(a, cells, tests)
	inputs := m.inputs()
	for i := range cells {
		if m.isResult[i] {
			m.operands[i] = inputs
		}
	}
	for i := range tests {
		tests[i].operands = inputs
	}
	return m
}

// connect follows each quantity to the results and tests that it reaches first. It reports false if that is too much work.
func (a *Audit) connect(m *model) bool {
	const mostSteps, stepsPerOperand = 10_000_000, 100
	isResult, testsOf := make([]bool, len(a.book.Cells)), make([][]*test, len(a.book.Cells))
	for i, c := range m.cells {
		isResult[c.ID] = m.isResult[i]
	}
	for i := range m.tests {
		t := &m.tests[i]
		t.operands = nil
		for j := range t.cells {
			testsOf[t.cells[j].ID] = append(testsOf[t.cells[j].ID], t)
		}
	}
	steps := 0
	for i := 0; i < len(m.cells) && steps < mostSteps; i++ {
		spread := a.book.Spread(m.cells[i], func(c *calc.Cell) bool {
			for _, t := range testsOf[c.ID] {
				if n := len(t.operands); n == 0 || t.operands[n-1] != i {
					t.operands, steps = append(t.operands, i), steps+stepsPerOperand
				}
			}
			if isResult[c.ID] {
				m.operands[m.index[c]], steps = append(m.operands[m.index[c]], i), steps+stepsPerOperand
			}
			return !isResult[c.ID]
		})
		steps += spread
	}
	return steps < mostSteps
}

// inOrder returns the results, each after those among its operands. Operands can form a circle where no
// value does, as when INDEX names its own column. A result that would close one takes every input instead.
func (m *model) inOrder() (order []int) {
	const entered, placed = 1, 2
	state := make([]uint8, len(m.cells))
	var visit func(i int)
	visit = func(i int) {
		state[i] = entered
		var earlier []int
		for _, operand := range m.operands[i] {
			if m.isResult[operand] && state[operand] == 0 {
				visit(operand)
			}
			if state[operand] == placed {
				earlier = append(earlier, operand)
			}
		}
		for _, operand := range m.operands[i] {
			if state[operand] == entered {
				m.operands[i] = append(earlier, m.inputs()...)
				break
			}
		}
		state[i], order = placed, append(order, i)
	}
	for i := range m.cells {
		if m.isResult[i] && state[i] == 0 {
			visit(i)
		}
	}
	return order
}

func (m *model) inputs() (inputs []int) {
	for i, isResult := range m.isResult {
		if !isResult {
			inputs = append(inputs, i)
		}
	}
	return inputs
}
