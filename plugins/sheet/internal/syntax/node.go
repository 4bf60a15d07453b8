// Package syntax parses formulas as workbook files spell them.
//
// A tree holds its references relative to its cell, so one tree serves every copy of a formula.
package syntax

// A Kind is what a node stands for.
type Kind uint8

// The kinds of node.
const (
	Missing   Kind = iota // an argument that is left out
	Number                // in Number
	Text                  // in Text
	Logical               // 1 or 0 in Number
	Error                 // such as #REF!, in Text
	Reference             // in Ref
	Name                  // a defined name, with a Ref if it names a sheet
	Table                 // Part of the table called Name, or else of the one around the cell
	External              // anything in another file
	Call                  // of the function Name
	Unary                 // Op on one argument
	Binary                // Op on two arguments
	Percent               // one argument, and a percent sign
	Array                 // constants row by row, with the count of columns in Number
)

// An Op is an operator.
type Op uint8

// The operators.
const (
	Add Op = iota + 1
	Subtract
	Multiply
	Divide
	Power
	Join
	Equal
	NotEqual
	Less
	LessOrEqual
	Greater
	GreaterOrEqual
	Negate
	Plus
	Range
	Union
	Intersection
)

// Compares reports whether the operator is one of the six comparisons.
func (op Op) Compares() bool { return Equal <= op && op <= GreaterOrEqual }

// A Node is a formula, or a part of one.
type Node struct {
	Kind      Kind
	Op        Op
	Bracketed bool   // It stood in brackets, which leave no node.
	Plain     bool   // For the evaluator, which sets it where no array can arise.
	Name      string // In upper case, and without a prefix such as _xlfn.
	Number    float64
	Text      string
	Args      []*Node
	Ref       *Ref
	Part      *Part
}

// Walk visits a node and then, if visit returns true, those below it.
func (n *Node) Walk(visit func(*Node) (descend bool)) {
	if visit(n) {
		for _, arg := range n.Args {
			arg.Walk(visit)
		}
	}
}
