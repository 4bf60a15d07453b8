package fact_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/fact"
)

// A correction reads the same in any unit and amid any talk, and supposing it takes all force from it.
func TestCorrectionsSurviveRewording(t *testing.T) {
	r, random := reader(t), rand.New(rand.NewPCG(1, 2))
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	spell := func(microfarads int) string {
		n := fmt.Sprint(microfarads)
		return pick(n+" µF", n+"uF", n+" mfd", n+" microfarads", fmt.Sprint(float64(microfarads)/1000, " mF"), n+"e-6 F")
	}
	for range 500 {
		old := 200 + 10*random.IntN(60)
		value := old + 10 + 10*random.IntN(15)
		form := pick("%[1]s is %[2]s, not %[3]s", "%[1]s went from %[3]s to %[2]s", "%[1]s: %[3]s -> %[2]s", "%[1]s is %[2]s (was %[3]s)", "%[1]s is not %[3]s but %[2]s")
		claim := fmt.Sprintf(form, pick("the bus", "DC link", "bus capacitance"), spell(value), spell(old))
		opening, closing := pick("", "Lunch is at 12:30. ", "fyi :wave: ", "Build 412 is green.\n"), pick("", ".", " :tada:", ". Room 7 is free.")

		text := opening + claim + closing
		if !slices.ContainsFunc(say(r, "", text), func(f fact.Fact) bool {
			return f.Quantity == "bus_capacitance" && f.Stance == fact.Asserted && f.Change == fact.Replaces &&
				fact.Same(f.SI(), float64(value)/1e6) && fact.Same(f.Old.SI(), float64(old)/1e6)
		}) {
			t.Fatalf("%q reads as %s", text, summary(say(r, "", text)))
		}
		text = opening + pick("what if ", "suppose ") + strings.Replace(claim, " but ", ", it is ", 1) + closing
		if slices.ContainsFunc(say(r, "", text), func(f fact.Fact) bool { return f.Quantity != "" && f.Firm() }) {
			t.Fatalf("%q reads as %s", text, summary(say(r, "", text)))
		}
	}
}

// Whatever the text, each fact's place gives its value back, since cards cite facts by place.
func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		"@Rev bus is 820mfd, not 680 :zap: 3RC = 1,5 s and 2.5 s",
		"| mass_kg | 318 |\n|---|---|\n| 3 x 250 µF | was 1k |",
		"# Example\n\nSoC 96->40, v2.1 of 3 July - mass may be 8 kg high*",
	} {
		f.Add(seed)
	}
	r := reader(f)
	topic := r.TopicOf("precharge route discharge")
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) {
			t.Skip()
		}
		doc := document.Parse("", text)
		r.Edition(text)
		for _, found := range slices.Concat(r.Message(doc, fact.Setting{Topic: topic, Addressed: len(text)%2 == 0}).Facts, factsOf(t, r, doc)) {
			again, ok := fact.FigureAt(doc, fact.StyleOf(doc), found.Span)
			if found.Quantity != "" && (!ok || again.Value != found.Value) {
				t.Errorf("%s at %v reads again as %s", found.Figure, found.Span, again)
			}
			if found.Change == fact.Replaces && found.Old == nil {
				t.Errorf("%s replaces nothing", found.Figure)
			}
		}
	})
}
