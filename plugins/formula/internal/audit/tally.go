package audit

import (
	"cmp"
	"math"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/chain"
	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/plugins/formula/internal/judge"
	"github.com/threadrev/threadrev/plugins/formula/internal/table"
)

// tally judges a total or a product in a table or a list.
func (p *page) tally(t *table.Tally) {
	line := p.place(t.Printed.Block, 0, len(p.blocks[t.Printed.Block].Text))
	if len(t.Workings) == 0 {
		p.skip(line, "a cell that it is worked out from holds no number")
		return
	}
	var r *result
	for _, e := range t.Workings {
		next := &result{claim: judge.Claim{Expr: e, Printed: t.Printed, About: t.About, Assume: expr.PercentPoints}}
		next.links = p.bindCells(t, e)
		if next.finding = judge.Judge(next.claim); r == nil || next.finding.Grade > max(r.finding.Grade, judge.WrongUnit) {
			r = next
		}
		if r.finding.Grade == judge.Agrees {
			break
		}
	}
	printed := t.Printed
	r.value = &quantity{Figure: &printed, page: p, current: printed.Value, Label: chain.Label{Phrase: strings.ToLower(t.Name)}}
	r.Name, r.Line = t.Name, line
	if r.finding.Grade == judge.Differs && t.Measured && holdsUnrounded(r.claim) {
		r.finding.Grade = judge.Loose
	}
	if r.finding.Grade < judge.Loose {
		_, explained := r.leftOut()
		_, tenfold := r.claim.PowerOfTen(r.finding.Computed)
		explained = (explained && len(r.links) > 2 || tenfold) && printed.Digits() > 1
		if r.finding.Grade != judge.Differs || t.Trust == table.Hint || t.Trust == table.Likely && !explained {
			if t.Trust != table.Hint && len(p.blocks[printed.Block].Cells) > 0 {
				p.skip(r.value.place(), cmp.Or(r.finding.Reason, "it may not be the plain sum of the rows above it"))
			}
			return
		}
	}
	if stated := p.cell(&printed); stated != nil && len(stated.users) == 0 {
		r.value = stated
	} else {
		p.record(r.value)
	}
	p.enter(r)
}

// holdsUnrounded reports whether the digits that the operands may have lost would account for a claim.
func holdsUnrounded(claim judge.Claim) bool {
	claim.Expr = claim.Expr.Clone()
	for i := range claim.Expr.Operands {
		if o := &claim.Expr.Operands[i]; o.Step < 1 || o.Digits() > 1 {
			o.Spread.Carried = o.Step / 2
		}
	}
	return judge.Judge(claim).Grade == judge.Agrees
}

// cell returns the quantity that has been recorded for a figure, or nil.
func (p *page) cell(f *expr.Figure) *quantity { return p.placed[[2]int{f.Block, f.Start}] }

// bindCells links each operand of a tally to its own cell.
func (p *page) bindCells(t *table.Tally, e *expr.Expr) []link {
	links := make([]link, len(e.Operands))
	for i := range e.Operands {
		o := &e.Operands[i]
		q := p.cell(&o.Figure)
		if q == nil {
			figure := o.Figure
			q = &quantity{Figure: &figure, page: p, current: o.Value, Label: chain.Label{Phrase: strings.ToLower(t.Labels[o.Block])}}
			p.placed[[2]int{o.Block, o.Start}] = q
		}
		links[i] = linkTo(q, o)
		o.Spread = expr.Spread{Carried: q.rounding()}
		// Tables show rounded values and are totalled from the unrounded ones.
		if o.Step < 1 && int64(math.Round(o.Value/o.Step))%5 != 0 && e.Root.Kind == expr.Sum || o.Unit.Symbol == "%" || looksRounded(o) && !o.Unit.Dimension.IsMoney() {
			o.Spread.Hidden = o.Step / 2
		}
	}
	return links
}
