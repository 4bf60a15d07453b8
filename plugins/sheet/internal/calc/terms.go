package calc

import (
	"github.com/threadrev/threadrev/plugins/sheet/internal/function"
	"github.com/threadrev/threadrev/plugins/sheet/internal/syntax"
)

// terms summarises the numbers that a function adds, to estimate its rounding error.
type terms struct {
	positive, negative float64 // the largest size of each sign
	noise              float64 // that the arguments bring with them
}

func (e *evaluator) terms(args ...*syntax.Node) (t terms) {
	add := func(x float64) { t.positive, t.negative = max(t.positive, x), max(t.negative, -x) }
	for _, arg := range args {
		o := e.argument(arg, function.Array)
		if rows, columns := o.Size(); rows*columns == 1 {
			x := e.estimate(arg)
			add(x.number)
			t.noise += x.noise
			continue
		}
		for _, v := range o.Grid.Filled() {
			add(v.Number)
		}
	}
	return t
}

func (t terms) largest() float64 { return max(t.positive, t.negative) }

// cancelled returns the noise of the terms' sum. Terms of one sign cannot cancel.
func (t terms) cancelled() float64 { return t.noise + roundoff*min(t.positive, t.negative) }

func (e *evaluator) productNoise(factors []*syntax.Node) float64 {
	noise, signed := roundoff, false
	for _, factor := range factors {
		t := e.terms(factor)
		noise, signed = noise*t.largest(), signed || t.positive > 0 && t.negative > 0
	}
	if !signed {
		return 0
	}
	return noise
}
