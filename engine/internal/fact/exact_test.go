package fact_test

import (
	"errors"
	"testing"

	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/sdk/units"
)

func TestExactValues(t *testing.T) {
	for _, c := range []struct {
		typed, shown, want string
		err                error
	}{
		{"820", "µF", "820 µF", nil},
		{"0.82 mF", "µF", "0.82 mF", nil},
		{"820uF", "µF", "820 µF", nil},
		{"2.2u", "µH", "2.2 µH", nil},
		{"1k", "Ω", "1000 Ω", nil},
		{"4k7", "Ω", "4k7", nil},
		{"55C", "°C", "55 °C", nil},
		{"-10 °C", "°C", "-10 °C", nil},
		{"104F", "°C", "104 °F", nil},
		{"1,200", "", "1,200", nil},
		{"3k", "", "3 k", nil},
		{"90 %", "", "90 %", nil},
		{"5 V", "Ω", "", fact.ErrWrongUnit},
		{"5 m", "Ω", "", fact.ErrWrongUnit},
		{"5 %", "Ω", "", fact.ErrWrongUnit},
		{"5 bananas", "kg", "", fact.ErrWrongUnit},
		{"5 kg or so", "kg", "", fact.ErrWrongUnit},
		{"2k", "mm", "", fact.ErrNeedsUnit},
		{"2k", "kg", "", fact.ErrNeedsUnit},
		{"5 or 6 V", "V", "", fact.ErrNoValue},
		{"2 × 3 V", "V", "", fact.ErrNoValue},
		{"about 5 V", "V", "", fact.ErrNoValue},
		{"", "V", "", fact.ErrNoValue},
	} {
		var shown units.Unit
		if err := shown.UnmarshalText([]byte(c.shown)); err != nil {
			t.Fatal(err)
		}
		doc := &document.Document{Blocks: []document.Block{{Text: "x = " + c.typed}}}
		f, err := reader(t).Exact(doc, document.Span{Start: 4, End: 4 + len(c.typed)}, shown)
		if !errors.Is(err, c.err) || err == nil && f.String() != c.want {
			t.Errorf("%q of something in %q: got %s and %v", c.typed, c.shown, f, err)
		}
	}
}
