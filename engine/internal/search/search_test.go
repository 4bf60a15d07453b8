package search

import (
	"math"
	"testing"
)

// margins probes one target, which holds where its margin is not negative, and has none where that is NaN.
func margins(margin func(x float64) float64) Probe {
	return func(xs []float64, _ []int) (samples [][]Sample, _ error) {
		for _, x := range xs {
			m := margin(x)
			samples = append(samples, []Sample{{Known: !math.IsNaN(m), Holds: m >= 0, Margin: m}})
		}
		return samples, nil
	}
}

func TestFind(t *testing.T) {
	wide := Span{From: 0.005, To: 5000, Near: 5}
	for name, c := range map[string]struct {
		span                 Span
		side                 int
		margin               func(x float64) float64
		want                 []Crossing
		turns, broken, empty bool
	}{
		"a line":          {span: wide, margin: func(x float64) float64 { return 19 - x }, want: []Crossing{{At: 19, Side: 1}}},
		"a cube":          {span: wide, margin: func(x float64) float64 { return x*x*x - 2 }, want: []Crossing{{At: math.Cbrt(2), Side: -1}}},
		"broken at first": {span: wide, margin: func(x float64) float64 { return 3 - x }, want: []Crossing{{At: 3, Side: 1}}},
		"negative values": {span: Span{From: -5000, To: -0.005, Near: -5}, margin: func(x float64) float64 { return x + 7.5 }, want: []Crossing{{At: -7.5, Side: -1}}},
		"at zero":         {span: Span{From: -273, To: 1040, Near: 40}, margin: func(x float64) float64 { return x }, want: []Crossing{{Side: -1}}},
		"a hump, the asked side first": {
			span: wide, side: -1, margin: func(x float64) float64 { return (x - 1) * (6 - x) }, turns: true,
			want: []Crossing{{At: 1, Side: -1}, {At: 6, Side: 1}},
		},
		"a step":        {span: wide, margin: func(x float64) float64 { return 2.5 - math.Ceil(x/4) }, want: []Crossing{{At: 8, Side: 1, Jumps: true}}},
		"before a pole": {span: wide, margin: func(x float64) float64 { return 9 + math.Log(1-x/7) }, want: []Crossing{{At: 7 * (1 - math.Exp(-9)), Side: 1}}},
		"an edge":       {span: wide, margin: func(x float64) float64 { return 1 + math.Sqrt(7-x) }, want: []Crossing{{At: 7, Side: 1, Edge: true}}},
		"never reached": {span: wide, margin: func(x float64) float64 { return 1 + 1/x }},
		"never held":    {span: wide, margin: func(x float64) float64 { return -x }, broken: true},
		"no value":      {span: wide, margin: func(float64) float64 { return math.NaN() }, empty: true},
	} {
		t.Run(name, func(t *testing.T) {
			got, err := Find(c.span, c.side, margins(c.margin))
			if err != nil || len(got.Crossings) != len(c.want) || got.Empty != c.empty || len(got.Turning) > 0 != c.turns || len(got.Broken) > 0 != c.broken {
				t.Fatalf("got %+v (%v), want %+v", got, err, c)
			}
			for i, want := range c.want {
				found := got.Crossings[i]
				if math.Abs(found.At-want.At) > 1e-6*math.Abs(want.At) || found.Side != want.Side || found.Edge != want.Edge || found.Jumps != want.Jumps || !(c.margin(found.At) >= 0) {
					t.Errorf("got %+v, want %+v", found, want)
				}
			}
		})
	}
}
