package fact_test

import (
	"testing"
	"testing/fstest"

	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/engine/internal/policy"
)

func TestHowANameAndItsUnitMayBeWritten(t *testing.T) {
	for _, c := range []struct {
		name, unit, text string
		want             float64 // in SI units, or 0 if it is not read
	}{
		{"tie-in", "m", "The tie-ins are 3 m.", 3},
		{"battery", "kg", "The batteries are 4 kg.", 4},
		{"switch", "W", "The switches are 2 W.", 2},
		{"loss of head", "m", "The losses of head are 2 m.", 2},
		{"MCU", "W", "The MCUs are 2 W.", 2},
		{"IC", "W", "The ICs are 2 W.", 2},
		{"A", "m", "As 3 m shows, it fits.", 0},
		{"leak", "kohm", "The leak is 2.2M.", 2.2e6},
		{"leak", "MΩ", "The leak is 470k.", 470e3},
		{"payload", "kg", "The payload is 5k.", 0},
	} {
		hcl := "quantity \"q\" {\n unit = \"" + c.unit + "\"\n names = [\"" + c.name + "\"]\n}"
		set, err := policy.Load(policy.Default(), policy.Pack{Path: "test", Files: fstest.MapFS{"test.hcl": {Data: []byte(hcl)}}})
		if err != nil {
			t.Fatal(err)
		}
		var got float64
		for f := range fact.Of(factsOf(t, set.Reader, markdown(t, c.text)), "q") {
			got = f.SI()
		}
		if !fact.Same(got, c.want) {
			t.Errorf("%q: %v, want %v", c.text, got, c.want)
		}
	}
}
