package audit

import (
	"slices"

	"github.com/threadrev/threadrev/sdk"
)

// openDoubledCounts finds a count that seems to multiply a result twice over, as 4 modules would in 4 × (4 × 3.7 V).
// One of the two numbers counts something else. If only the first is in doubt, it is that one.
func (p *page) openDoubledCounts() {
	for _, r := range p.results {
		for i := range r.searched() {
			l, e := &r.links[i], r.claim.Expr
			guessed := l.from != nil && (l.by == sdk.ByPassage || l.by == sdk.ByName) && e.Operands[i].Name == ""
			if !guessed || e.Operands[i].Divides || l.from.counted() == "" {
				continue
			}
			for j, factor := range r.searched() {
				timesResult := factor.from != nil && factor.from.result != nil && !e.Operands[j].Divides
				if timesResult && areFactors(e, &e.Operands[i], &e.Operands[j]) && p.releaseCount(factor.from.result, l.from) {
					p.unbind(r, i)
					break
				}
			}
		}
	}
}

// releaseCount undoes any binding of a factor of r to count, and reports whether there was one.
// It also drops count from what the open factors may be.
func (p *page) releaseCount(r *result, count *quantity) (bound bool) {
	for i := range r.searched() {
		l, o := &r.links[i], &r.claim.Expr.Operands[i]
		switch {
		case o.Divides || adds(r.claim.Expr):
		case l.from == count && l.by == sdk.ByPassage:
			p.unbind(r, i)
			bound = true
		case slices.Contains(l.or, count):
			l.or = keep(l.or, func(q *quantity) bool { return q != count })
		}
	}
	return bound
}

// unbind makes operand i of r a quantity of its own, which may or may not be the one that it was bound to.
func (p *page) unbind(r *result, i int) {
	own := &quantity{Figure: new(r.claim.Expr.Operands[i].Figure), page: p, users: []*result{r}}
	r.links[i] = link{from: own, by: sdk.ByPlace, gain: 1, or: []*quantity{r.links[i].from}}
	p.list(own)
}
