package expr

import "github.com/threadrev/threadrev/plugins/formula/internal/program"

// Compile returns the arithmetic that Eval does under a reading. There is a step for each
// operand: a constant, or a quantity with the gain and offset that take it to the operand's number.
//
// The evaluator itself records the code, so the two cannot come to differ.
func (e *Expr) Compile(r Reading, operands []program.Step) program.Code {
	v := evaluator{operands: e.Operands, root: e.Root, reading: r, other: OtherUnit, sources: operands}
	q := v.eval(e.Root)
	if q.code == nil {
		return program.Code{{Value: q.Value}}
	}
	return *q.code
}

// record returns the code for an operation on two values. It may overwrite their code.
// Whatever depends on no quantity has no code, and ends as one constant.
func record(op program.Op, a, b Quantity) *program.Code {
	if a.code == nil && b.code == nil {
		return nil
	}
	if a.code == nil {
		a.code = new(append(make(program.Code, 0, len(*b.code)+4), program.Step{Value: a.Value}))
	}
	if b.code == nil {
		*a.code = append(*a.code, program.Step{Value: b.Value})
	} else {
		*a.code = append(*a.code, *b.code...)
	}
	return a.then(op)
}

// then returns the code for a function of q. It may overwrite q's code.
func (q Quantity) then(op program.Op) *program.Code {
	if q.code == nil {
		return nil
	}
	*q.code = append(*q.code, program.Step{Op: op})
	return q.code
}

// operand returns the code for operand i, whose number times scale, plus offset, is value.
func (v *evaluator) operand(i int, value, scale, offset float64) *program.Code {
	if v.sources == nil || i < 0 || v.sources[i].Op != program.Operand {
		return nil
	}
	s := v.sources[i]
	s.Value, s.Gain, s.Offset = value, program.Tidy(s.Gain*scale), s.Offset*scale+offset
	return new(append(make(program.Code, 0, 4), s))
}
