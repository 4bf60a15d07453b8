package policy

import (
	"maps"
	"slices"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/hashicorp/hcl/v2"
)

// A comparison is where a condition tests a field against a string. If the
// field can never be that string, the rule would silently do nothing.
type comparison struct {
	field, value string
	at           hcl.Range
}

// fieldValues lists what the fields with a fixed set of values can be.
var fieldValues = map[string][]string{
	"stance":  {"asserted", "tentative", "retired"},
	"change":  {"", "replaces", "corrects", "updates", "shifts", "withdraws"},
	"kind":    {"document", "message"},
	"outcome": {"clean", "discrepancy", "question", "unchecked"},
	"action":  {"edit", "dismiss", "restore", "decide", "sign-off", "invite"},
	"role":    {string(Stranger), string(Collaborator), string(Member), string(Authorized)},
	"listen":  Modes,
}

func (l *loader) findComparisons(checked *cel.Ast, source string, at hcl.Range) {
	tree := checked.NativeRep()
	ast.PostOrderVisit(tree.Expr(), ast.NewExprVisitor(func(e ast.Expr) {
		if e.Kind() != ast.CallKind || !slices.Contains([]string{operators.Equals, operators.NotEquals, operators.In}, e.AsCall().FunctionName()) {
			return
		}
		args := e.AsCall().Args()
		for i, side := range args {
			field, others := side.AsIdent(), []ast.Expr{args[1-i]}
			if side.Kind() == ast.SelectKind {
				field = side.AsSelect().FieldName()
			} else if field != "action" {
				continue
			}
			if others[0].Kind() == ast.ListKind {
				others = others[0].AsList().Elements()
			}
			for _, other := range others {
				if other.Kind() != ast.LiteralKind {
					continue
				}
				if text, ok := other.AsLiteral().Value().(string); ok {
					where := tree.SourceInfo().GetStartLocation(other.ID())
					l.comparisons = append(l.comparisons, comparison{field, text, l.within(at, source, where.Line(), where.Column())})
				}
			}
		}
	}))
}

func (l *loader) linkComparison(c comparison) {
	switch values := fieldValues[c.field]; {
	case c.field == "quantity" && c.value != "":
		l.oneOf(c.at, "quantity", c.value, slices.Sorted(maps.Keys(l.set.Quantities))...)
	case c.field == "reviews":
		var names []string
		for _, r := range l.set.Reviews {
			names = append(names, r.Name)
		}
		l.oneOf(c.at, "review", c.value, names...)
	case values != nil:
		l.oneOf(c.at, c.field, c.value, values...)
	}
}
