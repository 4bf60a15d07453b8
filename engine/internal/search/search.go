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

// A Probe returns, for each value, a sample of every target. It is given many at once, since each call may be costly.
type Probe func(values []float64) ([][]Sample, error)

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
	// Each round cuts a bracket in sixteen, which leaves about seven digits after five.
	cuts, rounds  = 16, 5
	mostCrossings = 4
)

// Find searches a span. Side is that of the crossings that matter most, or 0.
func Find(span Span, side int, probe Probe) (Result, error) {
	xs := span.scan()
	samples, err := probe(xs)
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
	r.Crossings = r.Crossings[:min(len(r.Crossings), 2*mostCrossings)]
	for round := 0; round < rounds && len(r.Crossings) > 0; round++ {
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
		if c.Edge = !c.outer.Known; !s.isLike(before) {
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

// estimate only puts brackets in order.
func (c Crossing) estimate() float64 {
	if c.Edge || c.inner.Margin == c.outer.Margin {
		return c.At
	}
	return c.At + (c.past-c.At)*c.inner.Margin/(c.inner.Margin-c.outer.Margin)
}

// inside returns the values to try in a bracket, from its inner end. One is the roundest, which is often the very answer.
func (c Crossing) inside() (xs []float64) {
	for i := 1; i < cuts; i++ {
		xs = append(xs, rounded(c.At+(c.past-c.At)*float64(i)/cuts, 15))
	}
	roundest := 0.0
	for digits := 1; digits < 15 && (roundest-c.At)*(roundest-c.past) >= 0; digits++ {
		roundest = rounded((c.At+c.past)/2, digits)
	}
	xs = append(xs, roundest)
	slices.SortFunc(xs, func(a, b float64) int { return c.Side * cmp.Compare(a, b) })
	return xs
}

func (r *Result) narrow(probe Probe) error {
	var xs []float64
	for _, c := range r.Crossings {
		xs = append(xs, c.inside()...)
	}
	samples, err := probe(xs)
	for i := 0; i < len(r.Crossings) && err == nil; i++ {
		c := &r.Crossings[i]
		if c.spread == 0 && c.outer.Known {
			c.spread = math.Abs(c.inner.Margin - c.outer.Margin)
		}
		for j := i * cuts; j < (i+1)*cuts; j++ {
			s := samples[j][c.Target]
			if !s.isLike(c.inner) {
				c.past, c.outer = xs[j], s
				break
			}
			c.At, c.inner = xs[j], s
		}
	}
	return err
}

// settle puts each crossing on the side where its target holds, and drops the edges of those that are broken anyway.
func (r *Result) settle() {
	for i := range r.Crossings {
		c := &r.Crossings[i]
		if c.Edge = !c.outer.Known; !c.Edge && c.outer.Holds {
			c.At, c.past, c.inner, c.outer, c.Side = c.past, c.At, c.outer, c.inner, -c.Side
			r.Broken = slices.DeleteFunc(r.Broken, func(target int) bool { return target == c.Target })
		}
		c.Jumps = !c.Edge && math.Abs(c.inner.Margin-c.outer.Margin) > c.spread/100
		r.From, r.To = min(r.From, c.At), max(r.To, c.At)
	}
	r.Crossings = slices.DeleteFunc(r.Crossings, func(c Crossing) bool { return c.Edge && !c.inner.Holds })
}
