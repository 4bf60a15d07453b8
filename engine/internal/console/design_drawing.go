package console

import (
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/design"
)

// mostBoxes is about as many as a person can follow. A larger design is drawn around one quantity.
const mostBoxes = 40

func (p *designView) draw(chosen *design.Quantity) *drawing {
	if len(p.Quantities) == 0 {
		return nil
	}
	d, shown, centre := &drawing{Label: "Inputs feed results, and limits bound them"}, p.Quantities, chosen
	if centre == nil {
		centre = p.chief()
	}
	if len(shown) > mostBoxes {
		shown = centre.Around(mostBoxes)
		d.Label = "What " + centre.Name + " rests on and feeds"
	}
	light := lighting(chosen)
	drawn := map[*design.Quantity]bool{}
	add := func(q *design.Quantity) {
		if !drawn[q] {
			drawn[q], d.Boxes = true, append(d.Boxes, p.boxOf(q, light(q), q == centre))
		}
	}
	for _, q := range shown {
		add(q)
	}
	join := func(from, to *design.Quantity, kind string) {
		a := arrow{From: from.Key, To: to.Key, Kind: kind, Light: light(from)}
		if light(to) == "dim" {
			a.Light = "dim"
		}
		d.Arrows = append(d.Arrows, a)
	}
	for _, l := range p.Limits {
		for _, bound := range l.Bounds {
			if drawn[l.Of] && len(d.Boxes) < 2*mostBoxes {
				add(bound)
				join(l.Of, bound, "bounded "+marginOf(l.Limit).Mood)
			}
		}
	}
	for _, u := range p.Unjudged {
		if drawn[u.Of] && len(d.Boxes) < 2*mostBoxes {
			add(u.Bound)
			join(u.Of, u.Bound, "bounded open")
		}
	}
	for _, q := range p.Quantities {
		for _, operand := range q.Operands {
			// A review is given its limit like any input, and the limit's own arrow says more.
			if drawn[q] && drawn[operand] && operand.Role != design.Bound {
				join(operand, q, "feeds")
			}
		}
	}
	d.Omitted = len(p.Quantities) - len(d.Boxes)
	return d
}

// chief returns the quantity to start from: that of the tightest limit, or a wrong result, or the last result.
func (p *designView) chief() *design.Quantity {
	for _, l := range p.Limits {
		if l.Of != nil {
			return l.Of
		}
	}
	chief := p.Quantities[0]
	for _, q := range p.Quantities {
		if q.State == design.Wrong {
			return q
		} else if len(q.Operands) > 0 {
			chief = q
		}
	}
	return chief
}

// lighting lights a quantity with all that it rests on, feeds or is compared with.
func lighting(chosen *design.Quantity) func(*design.Quantity) string {
	if chosen == nil {
		return func(*design.Quantity) string { return "" }
	}
	lit := map[*design.Quantity]bool{}
	for _, q := range chosen.Upstream() {
		lit[q] = true
	}
	for _, q := range append(chosen.Downstream(), chosen) {
		lit[q] = true
		for _, l := range q.Limits {
			for _, side := range append([]*design.Quantity{l.Of}, l.Bounds...) {
				lit[side] = true
			}
		}
	}
	return func(q *design.Quantity) string {
		if lit[q] {
			return "lit"
		}
		return "dim"
	}
}

func (p *designView) boxOf(q *design.Quantity, light string, current bool) box {
	b := box{ID: q.Key, Kind: string(q.Role), Head: clip(q.Name, 60), Link: p.link(q), Light: light, Current: current, Stays: true}
	b.Text = clip(strings.Join(q.Texts(), separator(q)), 60)
	if b.State = string(q.State); q.State != design.Reproduced && q.State != design.AsPrinted {
		b.Says = b.State
	}
	if q.State == design.Wrong {
		b.Says = "wrong: printed as " + q.Printed // which is what the results after it take
	}
	broken := slices.IndexFunc(q.Limits, func(l *design.Limit) bool { return l.Of == q && l.Broken() })
	if broken >= 0 && q.State != design.Stale {
		b.State, b.Says = "broken", q.Limits[broken].MarginText
	}
	return b
}
