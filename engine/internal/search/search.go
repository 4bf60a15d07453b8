// Package search finds where some verdicts turn as one number varies. It assumes
// nothing of their shape: it scans a span, and then narrows each bracket that it finds.
package search

import (
	"cmp"
	"math"
	"slices"
	"strconv"
)

// A Span is where to search. The scan is finest around Near, unless it is Even.
type Span struct {
	From, To, Near float64
	Even           bool
}

// A Sample is what has come of one target at one value.
type Sample struct {
	Known, Holds bool
	Margin       float64
}

func (s Sample) isLike(other Sample) bool {
	return s.Known == other.Known && (!s.Known || s.Holds == other.Holds)
}

// A Probe returns, for each value, a sample of each target. It is given many values at once, since a call may be costly.
// If only some targets are wanted, the others' samples may be left empty.
type Probe func(values []float64, only []int) ([][]Sample, error)

// A Crossing is where a target stops holding.
type Crossing struct {
	Target int
	// At is the last value at which it holds, and Side is 1 if it is broken above that and -1 if below.
	At   float64
	Side int
	// Edge is set if it has no verdict on that side, and Jumps if its margin does not pass through zero.
	Edge, Jumps bool

	past         float64
	inner, outer Sample
	// spread is how far apart the margins of the first bracket were.
	spread float64
	// scale is the width of that bracket, which bounds the precision of a crossing at zero.
	scale float64
}

// A Result is what a search has found.
type Result struct {
	// Crossings has first those on the side that was asked for, and then the nearest first.
	Crossings []Crossing
	// From and To are the first and last values that had a verdict, unless it is Empty.
	From, To float64
	Empty    bool
	// Broken holds the targets that never hold, and Turning those whose margins both rise and fall.
	Broken, Turning []int
}

const (
	// scanSteps is the number on each side of Near.
	scanSteps = 40
	// Each round leaves at most a quarter of a bracket, and far less of a smooth one.
	mostRounds    = 14
	precision     = 1e-7
	mostCrossings = 4
)

// Find searches a span. Side is that of the crossings that matter most, or 0.
func Find(span Span, side int, probe Probe) (Result, error) {
	xs := span.scan()
	samples, err := probe(xs, nil)
	if err != nil {
		return Result{}, err
	}
	r := Result{Empty: true}
	for i, x := range xs {
		if slices.ContainsFunc(samples[i], func(s Sample) bool { return s.Known }) {
			if r.To = x; r.Empty {
				r.From, r.Empty = x, false
			}
		}
	}
	for target := range samples[0] {
		r.survey(target, xs, samples)
	}
	order := func(a, b Crossing) int {
		return cmp.Or(a.rank(side)-b.rank(side), cmp.Compare(math.Abs(a.estimate()-span.Near), math.Abs(b.estimate()-span.Near)))
	}
	// An edge may hide a crossing, where a result runs off before it ends. So a few more are narrowed than are kept.
	slices.SortStableFunc(r.Crossings, order)
	edges := slices.DeleteFunc(slices.Clone(r.Crossings), func(c Crossing) bool { return !c.Edge })
	r.Crossings = slices.Concat(r.Crossings[:min(len(r.Crossings)-len(edges), mostCrossings)], edges[:min(len(edges), mostCrossings)])
	for round := 0; round < mostRounds && slices.ContainsFunc(r.Crossings, Crossing.isWide); round++ {
		if err := r.narrow(probe); err != nil {
			return r, err
		}
	}
	r.settle()
	slices.SortStableFunc(r.Crossings, order)
	r.Crossings = r.Crossings[:min(len(r.Crossings), mostCrossings)]
	return r, nil
}

// scan returns the values to try first, in order. Over several decades they are spaced by their logarithms.
func (s Span) scan() (xs []float64) {
	to, from := func(x float64) float64 { return x }, func(x float64) float64 { return x }
	if sign := math.Copysign(1, s.From); s.From*s.To > 0 && max(s.From/s.To, s.To/s.From) > 100 {
		to, from = func(x float64) float64 { return math.Log(sign * x) }, func(x float64) float64 { return sign * math.Exp(x) }
	}
	middle, warp := (to(s.From)+to(s.To))/2, func(t float64) float64 { return t }
	if !s.Even {
		middle, warp = to(s.Near), func(t float64) float64 { return math.Sinh(3*t) / math.Sinh(3) }
	}
	xs = []float64{s.From, s.To}
	if s.From < s.Near && s.Near < s.To {
		xs = append(xs, s.Near)
	}
	for i := range scanSteps {
		for _, end := range []float64{s.From, s.To} {
			xs = append(xs, min(max(rounded(from(middle+(to(end)-middle)*warp(float64(i)/scanSteps)), 6), s.From), s.To))
		}
	}
	slices.Sort(xs)
	return slices.Compact(xs)
}

func rounded(x float64, digits int) float64 {
	short, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', digits, 64), 64) // it reads what it writes
	return short
}

// survey notes one target's brackets, and its shape.
func (r *Result) survey(target int, xs []float64, samples [][]Sample) {
	var rises, falls, holds, known bool
	for i := range xs {
		s := samples[i][target]
		if holds, known = holds || s.Known && s.Holds, known || s.Known; i == 0 {
			continue
		}
		before := samples[i-1][target]
		if step := s.Margin - before.Margin; s.Known && before.Known && math.Abs(step) > 1e-9*max(math.Abs(s.Margin), math.Abs(before.Margin)) {
			rises, falls = rises || step > 0, falls || step < 0
		}
		c := Crossing{Target: target, At: xs[i-1], Side: 1, past: xs[i], inner: before, outer: s}
		if s.Known && (s.Holds || !before.Known) {
			c = Crossing{Target: target, At: xs[i], Side: -1, past: xs[i-1], inner: s, outer: before}
		}
		if c.Edge, c.scale = !c.outer.Known, xs[i]-xs[i-1]; !s.isLike(before) {
			r.Crossings = append(r.Crossings, c)
		}
	}
	if known && !holds {
		r.Broken = append(r.Broken, target)
	}
	if rises && falls {
		r.Turning = append(r.Turning, target)
	}
}

// rank puts a crossing on the side that matters first, and an edge last.
func (c Crossing) rank(side int) int {
	switch {
	case c.Edge:
		return 2
	case c.Side == -side:
		return 1
	}
	return 0
}

func (c Crossing) isWide() bool {
	return math.Abs(c.past-c.At) > precision*max(math.Abs(c.At), math.Abs(c.past), c.scale)
}

// estimate is where a straight line would cross. It only says where to look, and which brackets first.
func (c Crossing) estimate() float64 {
	if c.Edge || c.inner.Margin == c.outer.Margin {
		return c.At
	}
	return c.At + (c.past-c.At)*c.inner.Margin/(c.inner.Margin-c.outer.Margin)
}

// inside returns the values to try in a bracket, from its inner end: its quarters, some close around the estimate, and the roundest, which is often the very answer.
func (c Crossing) inside() []float64 {
	width, roundest := c.past-c.At, 0.0
	for digits := 1; digits < 15 && (roundest-c.At)*(roundest-c.past) >= 0; digits++ {
		roundest = rounded(c.At+width/2, digits)
	}
	xs := []float64{roundest, rounded(c.estimate(), 6), c.At + width/4, c.At + width/2, c.At + width*3/4}
	for _, near := range []float64{3e-2, 1e-4, 2e-8} {
		xs = append(xs, c.estimate()-near*width, c.estimate()+near*width)
	}
	for i, x := range xs {
		xs[i] = rounded(x, 15)
	}
	xs = slices.DeleteFunc(xs, func(x float64) bool { return !((x-c.At)*(x-c.past) < 0) })
	slices.SortFunc(xs, func(a, b float64) int { return c.Side * cmp.Compare(a, b) })
	return slices.Compact(xs)
}

// narrow cuts down all the brackets that are still wide, with one call of the probe.
func (r *Result) narrow(probe Probe) error {
	var wide []*Crossing
	var tries [][]float64
	var targets []int
	for i, c := range r.Crossings {
		if c.isWide() {
			wide, tries, targets = append(wide, &r.Crossings[i]), append(tries, c.inside()), append(targets, c.Target)
		}
	}
	samples, err := probe(slices.Concat(tries...), targets)
	for i := 0; i < len(wide) && err == nil; i++ {
		wide[i].cut(tries[i], samples)
		samples = samples[len(tries[i]):]
	}
	return err
}

func (c *Crossing) cut(xs []float64, samples [][]Sample) {
	if c.spread == 0 && c.outer.Known {
		c.spread = math.Abs(c.inner.Margin - c.outer.Margin)
	}
	for i, x := range xs {
		s := samples[i][c.Target]
		if !s.isLike(c.inner) {
			c.past, c.outer, c.Edge = x, s, !s.Known
			return
		}
		c.At, c.inner = x, s
	}
}

// settle puts each crossing on the side where its target holds, and drops the edges of those that are broken anyway.
func (r *Result) settle() {
	for i := range r.Crossings {
		c := &r.Crossings[i]
		if c.Edge = !c.outer.Known; !c.Edge && c.outer.Holds {
			c.At, c.past, c.inner, c.outer, c.Side = c.past, c.At, c.outer, c.inner, -c.Side
			r.Broken = slices.DeleteFunc(r.Broken, func(target int) bool { return target == c.Target })
		}
		c.Jumps = !c.Edge && c.spread > 0 && math.Abs(c.inner.Margin-c.outer.Margin) > c.spread/100
		r.From, r.To = min(r.From, c.At), max(r.To, c.At)
	}
	r.Crossings = slices.DeleteFunc(r.Crossings, func(c Crossing) bool { return c.Edge && !c.inner.Holds })
}
