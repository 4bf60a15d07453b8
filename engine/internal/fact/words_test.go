package fact_test

import (
	"testing"

	"github.com/threadrev/threadrev/engine/internal/fact"
)

func TestAlike(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"cap", "capacitance"}:   true,
		{"resistance", "resist"}: true,
		{"voltgae", "voltage"}:   true,
		{"currant", "current"}:   true,
		{"lead", "load"}:         false,
		{"ca", "capacitance"}:    false,
		{"load", ""}:             false,
		{"", "load"}:             false,
	} {
		if got := fact.Alike(pair[0], pair[1]); got != want {
			t.Errorf("%q: %t", pair, got)
		}
	}
}
