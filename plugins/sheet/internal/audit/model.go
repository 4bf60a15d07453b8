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

func (a *Audit) model(tests []test) *model {
	for room := mostQuantities; ; room /= 4 {
		cells, unfollowed := a.choose(room)
		m := &model{cells: cells, index: make(map[*calc.Cell]int, len(cells)), isResult: make([]bool, len(cells)), operands: make([][]int, len(cells)), tests: tests}
		for i, c := range cells {
			m.index[c], m.isResult[i] = i, !a.isInput(c)
		}
		if !a.connect(m) {
			continue
		}
		if unfollowed != nil {
			a.remark(&a.notes, unfollowed, "its table is recalculated, but is too long for Rev to follow changes to its rows")
		}
		return m
	}
}

// connect follows each quantity to the results and tests that it reaches first. It reports false if that is too much work.
func (a *Audit) connect(m *model) bool {
	const mostSteps, stepsPerOperand = 30_000_000, 300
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

// inOrder returns the results, each after those among its operands. A formula can name a range that
// it is in and read only part of it. It then takes every input as an operand, in place of what comes too late.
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
