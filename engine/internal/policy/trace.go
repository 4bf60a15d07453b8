package policy

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
)

// A Trace is an expression with its value, and those of its parts.
type Trace struct {
	Expression string  `json:"expression"`
	Value      string  `json:"value"`
	Parts      []Trace `json:"parts,omitempty"`
}

// Trace shows how the gate's condition comes out.
func (g *Gate) Trace(in *Situation) Trace {
	if _, err := g.when.holds(in); err != nil {
		return g.when.failure(err)
	}
	return g.when.trace(in)
}

// Trace shows how the review's condition comes out.
func (r *Review) Trace(ctx context.Context, in *Situation) Trace {
	switch applies, err := r.Applies(ctx, in); {
	case err != nil:
		return r.when.failure(err)
	case r.when.program == nil && r.formulas != nil:
		return Trace{Expression: "the sources state most of its inputs, or one of them and a result", Value: fmt.Sprint(applies)}
	case r.when.program == nil:
		return Trace{Expression: "a source states one of its quantities", Value: fmt.Sprint(applies)}
	}
	return r.when.trace(in)
}

func (c *condition) failure(err error) Trace {
	text, _ := cel.AstToString(c.ast)
	return Trace{Expression: text, Value: "error: " + err.Error()}
}

// trace evaluates every part, even those that the production program would skip.
func (c *condition) trace(in *Situation) Trace {
	tree := c.ast.NativeRep()
	program, err := c.env.Program(c.ast, cel.EvalOptions(cel.OptExhaustiveEval))
	if err != nil {
		return Trace{Value: "error: " + err.Error()}
	}
	_, details, _ := program.Eval(c.activate(context.Background(), in)) // an error is among the values
	var walk func(e ast.Expr) Trace
	walk = func(e ast.Expr) Trace {
		t := Trace{Value: "not evaluated"}
		t.Expression, _ = cel.ExprToString(e, tree.SourceInfo()) // it has been parsed
		if value, ok := details.State().Value(e.ID()); ok && types.IsError(value) {
			t.Value = fmt.Sprint("error: ", value)
		} else if ok {
			t.Value = fmt.Sprintf("%.120s", types.Format(value))
		}
		for _, part := range parts(e) {
			t.Parts = append(t.Parts, walk(part))
		}
		if local := c.locals[e.AsIdent()]; local != nil {
			t.Parts = []Trace{local.trace(in)}
		}
		return t
	}
	return walk(tree.Expr())
}

// parts returns a call's operands, less the literals, and with a chain of && or || as one.
func parts(e ast.Expr) (operands []ast.Expr) {
	if e.Kind() != ast.CallKind {
		return nil
	}
	call := e.AsCall()
	chained := slices.Contains([]string{operators.LogicalAnd, operators.LogicalOr}, call.FunctionName())
	args := call.Args()
	if call.IsMemberFunction() {
		args = append([]ast.Expr{call.Target()}, args...)
	}
	for _, arg := range args {
		switch {
		case chained && arg.Kind() == ast.CallKind && arg.AsCall().FunctionName() == call.FunctionName():
			operands = append(operands, parts(arg)...)
		case isWorthShowing(arg):
			operands = append(operands, arg)
		}
	}
	return operands
}

// isWorthShowing reports whether an expression's value tells more than its text does, and is not a whole object such as the message.
func isWorthShowing(e ast.Expr) bool {
	if e.Kind() == ast.IdentKind {
		return e.AsIdent() == "action" || e.AsIdent() == "team" || strings.Contains(e.AsIdent(), ".")
	}
	return e.Kind() != ast.LiteralKind && e.Kind() != ast.ListKind
}
