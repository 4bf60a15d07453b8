package calc

import "github.com/threadrev/threadrev/plugins/sheet/internal/value"

// broadcast applies a function to the operands' values at each position, and returns the array of results.
func (e *evaluator) broadcast(operands []value.Operand, apply func([]Value) Value) value.Operand {
	rows, columns, depth := extent(operands)
	array := e.NewArray(rows, columns, depth)
	if array == nil {
		return value.Unsure.Operand()
	}
	setbacks := e.setbacks
	values := make([]Value, len(operands))
	for i := range array.Values {
		if !e.Spend(len(operands)) {
			break
		}
		for j, o := range operands {
			values[j] = o.Stretched(i/columns, i%columns)
		}
		array.Values[i] = apply(values)
	}
	if e.setbacks != setbacks {
		return value.Unsure.Operand()
	}
	return value.Operand{Grid: array}
}

// extent returns the size of the array that some operands make, and how many of its rows may differ.
func extent(operands []value.Operand) (rows, columns, depth int) {
	for _, o := range operands {
		r, c := o.Size()
		rows, columns = max(rows, r), max(columns, c)
	}
	depth = 1
	for _, o := range operands {
		if r, _ := o.Size(); r == rows && r > 1 {
			depth = max(depth, o.Grid.Depth())
		} else if r > 1 {
			depth = max(depth, r+1) // The rows beyond a short operand are all #N/A.
		}
	}
	return rows, columns, depth
}
