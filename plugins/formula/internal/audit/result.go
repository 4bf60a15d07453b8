package audit

import (
	"cmp"
	"math"
	"slices"

	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/plugins/formula/internal/judge"
	"github.com/threadrev/threadrev/plugins/formula/internal/program"
	"github.com/threadrev/threadrev/plugins/formula/internal/wire"
	"github.com/threadrev/threadrev/sdk"
)

// A result is a claim that has been judged.
type result struct {
	Name        string
	Line        wire.Place
	Assumed     string            // by a table, which knows more than the finding
	Explanation *wire.Explanation // if it was found along with the error

	claim     judge.Claim
	finding   judge.Finding
	links     []link // one for each operand
	value     *quantity
	order     int  // among all results
	unprinted bool // it is a formula that prints no result
	compiled  *program.Program

	met     int         // how many figures the document had before it
	symbols []*quantity // for each operand, that of the symbol in its position, if a formula is printed
	skipped []*quantity // of the symbols that no number stands for
}

// standsFor returns the quantity whose symbol the formula has in the position of operand i, or nil.
func (r *result) standsFor(i int) *quantity {
	if r.symbols == nil {
		return nil
	}
	return r.symbols[i]
}

// searched returns the links that a search looks at.
func (r *result) searched() []link { return r.links[:min(len(r.links), mostFitted)] }

// sources visits the quantities that r uses, or may use.
func (r *result) sources(visit func(*quantity)) {
	for _, l := range r.links {
		if l.from != nil {
			visit(l.from)
		}
		for _, q := range l.or {
			visit(q)
		}
	}
}

// enter adds r to the audit and makes inputs of the stated numbers that it uses.
func (a *audit) enter(r *result) {
	r.order, r.met, r.value.result = len(a.results), len(r.value.page.recent), r
	a.results = append(a.results, r)
	a.number(r.value)
	for _, l := range r.links {
		for _, q := range l.or {
			a.list(q)
		}
		q := l.from
		if q == nil || len(q.users) > 0 && q.users[len(q.users)-1] == r {
			continue
		}
		q.users = append(q.users, r)
		a.list(q)
	}
}

// list makes an input of q, unless it is one already, or a result.
func (a *audit) list(q *quantity) {
	if q.number == 0 {
		a.number(q)
		a.inputs = append(a.inputs, q)
	}
}

func (a *audit) number(q *quantity) {
	a.numbered++
	q.number = cmp.Or(q.number, a.numbered)
}

func (r *result) uses(q *quantity) bool {
	return slices.ContainsFunc(r.links, func(l link) bool { return l.from == q })
}

func (r *result) assumption() string { return cmp.Or(r.Assumed, r.finding.Assumed) }

// program returns r as a program on the audit's own numbers for quantities.
func (r *result) program() *program.Program {
	if r.compiled == nil {
		operands := make([]program.Step, len(r.links))
		for i, l := range r.links {
			if l.from != nil {
				operands[i] = program.Step{Op: program.Operand, Quantity: l.from.number, Gain: l.gain, Offset: l.offset}
			}
		}
		r.compiled = r.compile(r.value.number, operands)
	}
	return r.compiled
}

func (r *result) compile(of int, operands []program.Step) *program.Program {
	p := r.claim.Compile(&r.finding, operands)
	if p.Of = of; r.unprinted {
		return &program.Program{Kind: program.Formula, Of: of, Code: p.Code}
	}
	return p
}

// A follower is a later result with the value that it has once a wrong one is corrected.
type follower struct {
	*result
	corrected float64
}

// In a long chain every result depends on all before it. This bound keeps the output linear in size.
const mostFollowers = 20

// followers returns the later results that no longer hold once r is corrected.
func (r *result) followers() (followers []follower) {
	corrected := program.NewCase(sdk.Value{Quantity: r.value.number, Value: r.finding.Computed})
	queue := enqueue(nil, r.value.users)
	for moved := 0; len(queue) > 0 && moved < 4*mostFollowers && len(followers) < mostFollowers; {
		next := queue[0]
		queue = queue[1:]
		now := corrected.Run(next.program())
		if now.Error != "" || math.Abs(now.Computed-next.finding.Computed) <= 1e-9*math.Abs(now.Computed) {
			continue
		}
		queue, moved = enqueue(queue, next.value.users), moved+1
		if !next.unprinted && next.claim.Grade(now.Computed, expr.Spread{}) != judge.Agrees {
			followers = append(followers, follower{next, now.Computed})
		}
	}
	return followers
}

// enqueue adds results to a queue that is in the order of the audit.
func enqueue(queue, results []*result) []*result {
	for _, r := range results[:min(len(results), 2*mostFollowers)] {
		if i, found := slices.BinarySearchFunc(queue, r, func(x, y *result) int { return x.order - y.order }); !found {
			queue = slices.Insert(queue, i, r)
		}
	}
	return queue
}
