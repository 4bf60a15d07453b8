package audit

import (
	"math"
	"slices"
	"strconv"

	"github.com/threadrev/threadrev/plugins/formula/internal/chain"
	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/plugins/formula/internal/judge"
	"github.com/threadrev/threadrev/plugins/formula/internal/wire"
)

// A quantity is a number that a document states, or the result of a calculation.
type quantity struct {
	*expr.Figure
	chain.Label
	page    *page
	cues    chain.Cue
	aliases []string // symbols that it was substituted for
	result  *result  // nil if it is stated

	id      string    // once a result depends on it
	users   []*result // that have it as an operand
	current float64   // its value, after overrides or corrections
	changed *quantity // the overridden input that moved it
}

func (p *page) newQuantity(c *chain.Chain, f *expr.Figure) *quantity {
	return &quantity{Figure: f, Label: c.Label, page: p, cues: c.Cues, current: f.Value}
}

func (q *quantity) place() wire.Place { return q.page.place(q.Block, q.Start, q.End) }

func (q *quantity) names() []string {
	names := make([]string, 0, 2)
	for _, name := range append([]string{q.Written, q.Phrase}, q.aliases...) {
		if name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// rounding is how far the value that the author carried on with may be from the printed one.
func (q *quantity) rounding() float64 {
	if r := q.result; r != nil && r.finding.Grade >= judge.Loose {
		return math.Abs(r.finding.Computed-q.Value) + r.finding.Spread.Carried
	}
	return 0
}

// differs reports whether q and other cannot be roundings of one value.
func (q *quantity) differs(other *quantity) bool {
	gap := math.Abs(q.SI() - other.SI())
	if q.Unit.Scale == other.Unit.Scale && q.Step == other.Step {
		return gap > q.Step*q.Unit.Scale/2
	}
	return gap > max(q.Step*q.Unit.Scale, other.Step*other.Unit.Scale)*0.51
}

// A link ties an operand to the quantity that it repeats.
type link struct {
	from   *quantity // nil for a constant
	factor float64   // from the quantity's printed number to the operand's
}

func linkTo(q *quantity, o *expr.Operand) link {
	if q.Value == 0 {
		return link{q, 1}
	}
	return link{q, o.Value / q.Value}
}

// A result is a claim that has been judged.
type result struct {
	wire.Result
	claim   judge.Claim
	finding judge.Finding
	links   []link // one for each operand
	value   *quantity
	order   int // among all results
	index   int // among those reported; -1 for a formula that prints no result
}

// recompute evaluates r with the current value of each operand's source.
func (r *result) recompute() float64 {
	e := expr.Expr{Root: r.claim.Expr.Root, Operands: slices.Clone(r.claim.Expr.Operands)}
	for i, l := range r.links {
		if l.from != nil && l.from.current != l.from.Value {
			e.Operands[i].Value = l.from.current * l.factor
		}
	}
	return r.finding.Recompute(&e)
}

// enter adds r to the audit and makes inputs of the stated numbers that it uses.
func (a *audit) enter(r *result) {
	r.order, r.value.result = len(a.results), r
	a.results = append(a.results, r)
	for _, l := range r.links {
		q := l.from
		if q == nil || len(q.users) > 0 && q.users[len(q.users)-1] == r {
			continue
		}
		q.users = append(q.users, r)
		if q.result == nil && q.id == "" {
			q.id = strconv.Itoa(q.page.doc) + ":" + strconv.Itoa(q.Block) + ":" + strconv.Itoa(q.Start)
			a.inputs = append(a.inputs, q)
		}
	}
}
