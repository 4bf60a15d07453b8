package audit

import (
	"cmp"
	"math"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/chain"
	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/plugins/formula/internal/judge"
	"github.com/threadrev/threadrev/plugins/formula/internal/table"
	"github.com/threadrev/threadrev/plugins/formula/internal/wire"
	"github.com/threadrev/threadrev/sdk"
)

// tally judges a total or a product in a table or a list.
func (p *page) tally(t *table.Tally) {
	printed := t.Printed
	at := p.place(printed.Block, printed.Start, printed.End)
	r := p.bestWorking(t)
	if r == nil {
		p.skipTally(t, t.Doubt)
		return
	}
	r.value = &quantity{Figure: &printed, page: p, Label: chain.Label{Phrase: strings.ToLower(t.Name)}}
	r.Name, r.Line = t.Name, p.lineAround(at)
	if t.Exact && r.finding.Computed != printed.Value {
		r.finding.Grade = judge.Differs
	}
	if r.finding.Grade == judge.Differs && t.Measured && holdsUnrounded(r.claim) {
		r.finding = judge.Finding{Reason: unrounded}
	}
	if r.finding.Grade < judge.Loose && !r.isSurelyWrong(t.Trust) {
		p.skipTally(t, cmp.Or(r.finding.Reason, t.Doubt))
		return
	}
	if stated := p.recorded(&printed); stated != nil && len(stated.users) == 0 {
		r.value = stated
	} else {
		p.record(r.value)
	}
	p.cover(at)
	p.enter(r)
}

// isSurelyWrong reports whether r differs, and is surely the working that its table means.
func (r *result) isSurelyWrong(trust table.Trust) bool {
	return r.finding.Grade == judge.Differs && trust != table.Hint && (trust != table.Likely || r.isExplained())
}

// skipTally lists a tally, unless it will be listed among the formulas, or its row has a working that is dealt with.
func (p *page) skipTally(t *table.Tally, reason string) {
	if !t.Calculated && !p.covered.has(t.Printed.Block, t.Printed.Start) {
		p.skip(p.place(t.Printed.Block, t.Printed.Start, t.Printed.End), reason)
	}
}

// bestWorking judges the workings of t, and returns the first that holds, or else the first.
func (p *page) bestWorking(t *table.Tally) (best *result) {
	for _, w := range t.Workings {
		r := &result{claim: judge.Claim{Expr: w.Expr, Printed: t.Printed, About: t.About, Gain: t.Gain, Assume: expr.PercentPoints}}
		quotient := w.Root.Kind == expr.Product && len(w.Operands) > 1 && w.Operands[1].Divides
		r.claim.Count = quotient && isWholeNumber(&t.Printed) && (&chain.Label{Phrase: t.Name}).NamesCount()
		r.links, r.Assumed = p.bindCells(t, w.Expr), w.Assumed
		if r.finding = judge.Judge(r.claim); best == nil || r.finding.Grade > max(best.finding.Grade, judge.WrongUnit) {
			best = r
		}
		if best.finding.Grade == judge.Agrees {
			break
		}
	}
	return best
}

// lineAround returns the row, or the line of a list, that holds a place.
func (p *page) lineAround(at wire.Place) wire.Place {
	b := &p.blocks[at.Block]
	if b.Kind == sdk.Row {
		return p.place(at.Block, 0, len(b.Text))
	}
	rest, _, _ := strings.Cut(b.Text[at.End:], "\n")
	return p.place(at.Block, strings.LastIndexByte(b.Text[:at.Start], '\n')+1, at.End+len(rest))
}

// isExplained reports whether a row left out or a power of ten gives the printed figure.
func (r *result) isExplained() bool {
	_, leftOut := r.leftOut()
	_, tenfold := r.claim.PowerOfTen(r.finding.Computed)
	return (leftOut && len(r.links) > 2 || tenfold) && r.claim.Printed.Digits() > 1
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

// bindCells links each operand of a tally to its own cell.
func (p *page) bindCells(t *table.Tally, e *expr.Expr) []link {
	links := make([]link, len(e.Operands))
	for i := range e.Operands {
		o := &e.Operands[i]
		if o.Constant {
			continue
		}
		q := p.recorded(&o.Figure)
		if q == nil {
			figure := o.Figure
			q = &quantity{Figure: &figure, page: p, Label: chain.Label{Phrase: strings.ToLower(t.Labels[o.Block])}}
			p.placed[[2]int{o.Block, o.Start}] = q
		}
		links[i] = linkTo(q, o, sdk.ByPlace)
		o.Spread = expr.Spread{Carried: q.rounding()}
		// Tables show rounded values and are totalled from the unrounded ones.
		if o.Step == 0 {
			continue // a spreadsheet's own number is exact
		}
		roundedTerm := e.Root.Kind == expr.Sum && o.Step < 1 && int64(math.Round(o.Value/o.Step))%5 != 0
		if roundedTerm || o.Unit.Symbol == "%" || looksRounded(o) && !o.Unit.Dimension.IsMoney() {
			o.Spread.Hidden = o.Step / 2
		}
	}
	return links
}
