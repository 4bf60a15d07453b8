package audit

import (
	"slices"

	"github.com/threadrev/threadrev/plugins/formula/internal/chain"
	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/plugins/formula/internal/wire"
	"github.com/threadrev/threadrev/sdk"
)

// These bound the search, because enough tries would give any printed value by chance.
const (
	mostTerms  = 200 // in a calculation that is searched for a term left out
	mostOthers = 12  // other values for one operand
)

// explain looks for the one change to a calculation that gives its wrong result.
func (a *audit) explain(r *result) *wire.Explanation {
	if r.Explanation != nil {
		return r.Explanation
	}
	// A table has so many figures of one kind that one of them would fit by chance.
	tabled := r.value.page.blocks[r.value.Block].Kind == sdk.Row
	if q := a.otherValue(r, true); q != nil && (!tabled || q.Form >= chain.Prose) {
		return explanationAt(sdk.OtherValue, q.place())
	}
	if factor, ok := r.claim.PowerOfTen(r.finding.Computed); ok {
		return &wire.Explanation{Kind: sdk.PowerOfTen, Factor: factor}
	}
	if at, ok := r.leftOut(); ok {
		return explanationAt(sdk.LeftOut, at)
	}
	if q := a.otherValue(r, false); q != nil && !tabled {
		return explanationAt(sdk.OtherValue, q.place())
	}
	if at, ok := r.otherOperator(); ok && !tabled {
		return explanationAt(sdk.OtherOperator, at)
	}
	return nil
}

func explanationAt(kind string, at wire.Place) *wire.Explanation {
	return &wire.Explanation{Kind: kind, At: &at}
}

// leftOut returns the term or the factor without which r holds.
func (r *result) leftOut() (wire.Place, bool) {
	return r.rejoined(func(n *expr.Node, _ int) (expr.Join, bool) {
		return expr.Omitted, n.Kind == expr.Sum || len(n.Args) > 2 || n != r.claim.Expr.Root
	})
}

var opposites = map[expr.Join]expr.Join{
	expr.Plus: expr.Minus, expr.Minus: expr.Plus, expr.Dash: expr.Plus, expr.Times: expr.Over, expr.Cross: expr.Over, expr.Over: expr.Times,
}

// otherOperator returns the term or the factor that makes r hold with the opposite operation.
func (r *result) otherOperator() (wire.Place, bool) {
	return r.rejoined(func(n *expr.Node, part int) (expr.Join, bool) {
		opposite, has := opposites[n.Args[part].Join]
		return opposite, has && part > 0
	})
}

// rejoined returns the first part of a sum or a product that makes r hold if it is joined in another way.
func (r *result) rejoined(other func(n *expr.Node, part int) (expr.Join, bool)) (at wire.Place, found bool) {
	e := r.claim.Expr
	if len(e.Operands) > mostTerms {
		return at, false
	}
	e.Root.Walk(func(n *expr.Node) {
		for i := 0; (n.Kind == expr.Sum || n.Kind == expr.Product) && i < len(n.Args) && !found; i++ {
			part, how := n.Args[i], n.Args[i].Join
			if join, ok := other(n, i); ok {
				if part.Join = join; r.claim.Reproduces(r.finding.Recompute(e)) {
					at, found = r.value.page.place(blockOf(e, part), part.Start, part.End), true
				}
				part.Join = how
			}
		}
	})
	return at, found
}

func blockOf(e *expr.Expr, n *expr.Node) int {
	for n.Kind != expr.Leaf {
		n = n.Args[0]
	}
	return e.Operands[n.Operand].Block
}

// otherValue returns a figure of the documents that makes r hold in place of one
// of its operands. With sameName it tries only those that are called the same.
func (a *audit) otherValue(r *result, sameName bool) *quantity {
	if r.claim.Printed.Digits() < 2 || len(r.links) > 32 {
		return nil
	}
	for _, l := range r.links {
		if l.from == nil {
			continue
		}
		for _, other := range a.others(l.from, sameName) {
			computed := r.program().Code.Value(map[int]float64{l.from.number: inTermsOf(l.from, other)})
			if r.claim.Reproduces(computed) && !r.uses(other) {
				return other
			}
		}
	}
	return nil
}

// others returns the stated figures that could be another value of q, the nearest first.
func (a *audit) others(q *quantity, sameName bool) []*quantity {
	const reach = 100
	pool := a.stated[q.Unit.Dimension]
	if q.Bare() {
		pool = q.page.recent
	}
	from, _ := slices.BinarySearchFunc(pool, q, func(x, y *quantity) int {
		return (x.page.doc-y.page.doc)<<24 + x.Block - y.Block
	})
	var others []*quantity
	for i := 0; i < 2*reach && len(others) < mostOthers; i++ {
		at := from + i/2
		if i%2 == 0 {
			at = from - 1 - i/2
		}
		if at < 0 || at >= len(pool) {
			continue
		}
		other := pool[at]
		named := q.Symbol != "" && q.Symbol == other.Symbol || q.Phrase != "" && q.Phrase == other.Phrase
		if other.result != nil || sameName && !named {
			continue
		}
		if ratio := inTermsOf(q, other) / q.Value; ratio != 1 && (named || 0.25 < ratio && ratio < 4) {
			others = append(others, other)
		}
	}
	return others
}

// inTermsOf returns the value of other as q would print it.
func inTermsOf(q, other *quantity) float64 {
	if q.Bare() && ratioOf(other.Value, q.Value) <= ratioOf(other.Value*other.Unit.Scale, q.Value) {
		return other.Value
	}
	return q.Unit.FromSI(other.SI())
}
