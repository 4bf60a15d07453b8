package answer

import (
	"cmp"
	"math"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/review/rules"
)

// plotted chooses the result to draw: one that is asked for, or else the one whose limit the sweep comes nearest to, or else the first.
func plotted(columns, asked []*node, limits []*rules.Limit, points []*rules.Point) (y *node) {
	if len(columns) > 0 {
		if y = columns[0]; slices.Contains(asked, y) {
			return y
		}
	}
	least := math.Inf(1)
	for _, l := range limits {
		if !l.Of.Shown() || columns != nil && !slices.Contains(columns, l.Of) {
			continue
		}
		for _, pt := range points {
			if s := pt.Standing(l); s.Known && s.Slack < least {
				y, least = l.Of, s.Slack
			}
		}
	}
	return y
}

func (w *writer) plot(x *node, columns, asked []*node, limits []*rules.Limit, points []*rules.Point) {
	y := plotted(columns, asked, limits, points)
	if y == nil {
		return
	}
	if slices.ContainsFunc(limits, func(l *rules.Limit) bool {
		return l.Of != y && slices.ContainsFunc(points, func(pt *rules.Point) bool { return pt.Standing(l).Known && !pt.Standing(l).Holds })
	}) {
		w.line("The plot has only {}. Another limit breaks too, as the table shows.", w.name(y))
	}
	series := func(label phrase, unit string, at func(*rules.Point) evidence.Reference) finding.Series {
		s := finding.Series{Label: label, Unit: unit}
		for _, pt := range points {
			ref := at(pt)
			if ref.To != "" {
				ref = rules.Value{Ref: ref}.In(unit)
			}
			s.Values = append(s.Values, ref)
		}
		return s
	}
	plot := &finding.Plot{
		X: series(x.Name, x.Unit.Symbol, func(pt *rules.Point) evidence.Reference { return pt.Value(x).Ref }),
		Y: series(y.Name, y.Unit.Symbol, func(pt *rules.Point) evidence.Reference { return pt.Value(y).Ref }),
	}
	for _, l := range limits {
		label := say("lower limit")
		if l.Upper {
			label = say("upper limit")
		}
		bound := series(label, y.Unit.Symbol, func(pt *rules.Point) evidence.Reference {
			return *cmp.Or(pt.Standing(l).Min, pt.Standing(l).Max, new(evidence.Reference))
		})
		// A formula may compare a cell in another scale than it shows, and then its bound has no place on this one.
		fits := func(ref evidence.Reference) bool { _, err := w.Number(ref); return err == nil }
		if l.Of == y && slices.ContainsFunc(bound.Values, fits) {
			plot.Bounds = append(plot.Bounds, bound)
		}
	}
	w.reply.Plot = plot
}
