package program

import (
	"reflect"
	"testing"

	"github.com/threadrev/threadrev/sdk"
)

// Stored runs hold programs, so these must go on meaning what they do.
var stored = map[string]sdk.Outcome{
	"r2,36,1 q0,12 q1,3,0.001 *":          {Computed: 36, Verdict: sdk.VerdictOK},
	"r2,40,1,1,3,0.5 q0,12 #3 *":          {Computed: 36, Verdict: sdk.VerdictError},
	"r2,6,1,4,0,0,0,0,1 q0,26 #5 /":       {Computed: 5.2, Verdict: sdk.VerdictOK, Whole: new(6.0)},
	"f1 q0,298.15,1,273.15 neg abs floor": {Computed: 298},
	"l0 q1,85 q0,85 margin":               {Verdict: sdk.VerdictOK},
	"s0 q1,85 q0,85 margin":               {Verdict: sdk.VerdictError},
}

func TestTextKeepsItsMeaning(t *testing.T) {
	for text, want := range stored {
		p, err := Parse(text)
		if err != nil {
			t.Fatalf("%q: %v", text, err)
		}
		if got := NewCase().Run(p); !reflect.DeepEqual(got, want) || p.String() != text {
			t.Errorf("%q is written as %q and comes to %+v", text, p, got)
		}
	}
}

func TestMalformedTextIsRefused(t *testing.T) {
	for _, text := range []string{"", "r", "r0", "r0 ", "x0 #1", "r-1 #1", "r0.5 #1", "r0 #1 #2", "r0 #1 +", "r0 neg", "r0 #1 sinh", "r0 q", "r0 q1,2,3,4,5", "r0,1,1,0,9 #1", "r0 #1  #2 +", "r0,Inf #1"} {
		if _, err := Parse(text); err == nil {
			t.Errorf("%q is accepted", text)
		}
	}
}

func FuzzEvaluate(f *testing.F) {
	for text := range stored {
		f.Add(text, 2.0)
	}
	f.Fuzz(func(t *testing.T, text string, value float64) {
		o := Evaluate(sdk.Evaluation{Programs: []string{text}, Cases: []sdk.Case{{Values: []sdk.Value{{Value: value}}}}}).Cases[0][0]
		if o.Computed-o.Computed != 0 {
			t.Errorf("%q with %g: %+v cannot be encoded", text, value, o)
		}
	})
}
