package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/threadrev/threadrev/sdk"
)

// A planted subject is a quantity with two units, of which the second is so many of the first.
type plantedSubject struct {
	name, unit, other string
	scale             float64
}

var plantedSubjects = []plantedSubject{
	{"boom deflection", "mm", "m", 1000}, {"heater power", "W", "kW", 1000}, {"purge time", "s", "min", 60}, {"ballast mass", "g", "kg", 1000},
	{"manifold pressure", "kPa", "bar", 100}, {"coil current", "mA", "A", 1000}, {"anchor force", "N", "kN", 1000}, {"carrier frequency", "kHz", "MHz", 1000},
}

// In these wordings, NAME is the subject, BOUND its bound, and WORKING the calculation with its result.
var (
	ceilings = []string{
		"The NAME shall not exceed BOUND.\n\nWORKING", "WORKING\n\nThe NAME must stay below BOUND.", "Keep the NAME under BOUND.\n\nWORKING",
		"Allowable NAME: BOUND\n\nWORKING", "WORKING ≤ BOUND", "WORKING, which is within the BOUND limit.", "WORKING (limit BOUND)",
		"Requirements:\n\n- NAME: BOUND max\n\nWORKING", "The NAME is limited to BOUND.\n\nWORKING", "The NAME has to be BOUND or less.\n\nWORKING",
		"| Parameter | Limit |\n|-|-|\n| NAME | BOUND |\n\nWORKING", "| ID | Requirement |\n|-|-|\n| R-1 | The NAME must be no more than BOUND |\n\nWORKING",
	}
	floors = []string{
		"The NAME shall be at least BOUND.\n\nWORKING", "WORKING\n\nThe NAME must never fall below BOUND.", "WORKING ≥ BOUND", "We need a NAME of BOUND or more.\n\nWORKING",
		"A minimum NAME of BOUND is required.\n\nWORKING", "WORKING, against a minimum of BOUND.", "Spec: NAME > BOUND\n\nWORKING",
		"| Parameter | Min |\n|-|-|\n| NAME | BOUND |\n\nWORKING",
	}
	bystanders = []string{
		"The alarm sounds above BOUND.", "The spare unit is rated for BOUND.", "If the NAME is below BOUND, nothing happens.", "The old NAME limit was BOUND.",
		"Is the NAME under BOUND?", "Nothing else changes.",
	}
)

func TestAPlantedLimitIsJudgedAndFollowed(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	pick := func(list []string) string { return list[rng.IntN(len(list))] }
	for range 400 {
		text, holds := "", map[float64]bool{}
		var bounds []string
		for _, i := range rng.Perm(len(plantedSubjects))[:1+rng.IntN(4)] {
			s, count, each := plantedSubjects[i], 3+rng.IntN(6), 100*(i+1)+11+2*rng.IntN(40)
			value, factor := float64(count*each), []float64{0.8, 0.97, 1.03, 1.3}[rng.IntN(4)]
			wording, upper := pick(floors), rng.IntN(2) == 0
			if upper {
				wording = pick(ceilings)
			}
			// A true comparison that points the wrong way for its subject reports a failure, and is no limit.
			if !upper && strings.HasPrefix(wording, "WORKING ≥") && (i == 0 || i == 3) {
				continue
			}
			figure := func(v float64) string {
				if rng.IntN(2) == 0 {
					return fmt.Sprintf("%.4f %s", v/s.scale, s.other)
				}
				return fmt.Sprintf("%.1f %s", v, s.unit)
			}
			bound := figure(value * factor)
			working := fmt.Sprintf("%s = %d × %d %s = %g %s", strings.ToUpper(s.name[:1])+s.name[1:], count, each, s.unit, value, s.unit)
			text += strings.NewReplacer("NAME", s.name, "BOUND", bound, "WORKING", working).Replace(wording) + "\n\n"
			text += strings.NewReplacer("NAME", s.name, "BOUND", figure(value*(0.5+rng.Float64()))).Replace(pick(bystanders)) + "\n\n"
			holds[value], bounds = upper == (factor > 1), append(bounds, bound)
		}
		r := read(t, text)
		r.checkContract(text)
		if len(r.Limits) != len(bounds) || len(r.Unchecked) > 0 {
			t.Fatalf("%q: %q, and %+v", text, r.limitLines(), r.Unchecked)
		}
		for i, l := range r.Limits {
			if want, planted := holds[l.Compared.Value]; !planted || want != (l.Verdict == sdk.VerdictOK) || want != (l.Computed > 0) {
				t.Fatalf("%q: %+v compares %+v", text, l, l.Compared)
			}
			// Mirroring the bound about the value turns the margin round.
			stated := r.Quantities[l.Bound].Statements[0]
			mirrored := sdk.Value{Quantity: l.Bound, Value: stated.Value * (2*l.Compared.Value/l.Compared.Bound - 1)}
			if moved := r.with(mirrored)[len(r.Derivations)+i]; moved.Verdict == l.Verdict || !near(moved.Computed, -l.Computed) || !slices.Contains(bounds, r.quote(stated.At)) {
				t.Fatalf("%q: %+v becomes %+v", text, l, moved)
			}
		}
	}
}

func TestSplicedLimitsAreSurvived(t *testing.T) {
	var words []string
	for _, note := range limitNotes(t) {
		words = append(words, strings.Split(note.text+"\n\n", " ")...)
	}
	rng := rand.New(rand.NewPCG(7, 8))
	for range 2000 {
		var spliced []string
		for range 1 + rng.IntN(6) {
			from := rng.IntN(len(words))
			spliced = append(spliced, words[from:min(len(words), from+1+rng.IntN(24))]...)
		}
		text := strings.Join(spliced, " ")
		r := read(t, text)
		r.checkContract(text)
		for _, l := range r.Limits {
			if l.Compared != nil && math.Abs(math.Abs(l.Computed)-math.Abs(l.Compared.Value-l.Compared.Bound)) > 1e-9*(math.Abs(l.Compared.Value)+math.Abs(l.Compared.Bound)) {
				t.Fatalf("%q: %+v compares %+v", text, l, l.Compared)
			}
		}
	}
}

// specified returns a synthetic report with so many results, after a requirement on each if that is wanted. Every tenth is broken.
func specified(results int, required bool) string {
	var requirements, body strings.Builder
	for i := range results {
		s := plantedSubjects[i%len(plantedSubjects)]
		name := fmt.Sprintf("%c%c%c%c %s", 'b'+i%19, "aiou"[i/19%4], 'b'+i/76%17, 'f'+i/1292, s.name)
		count, each := 3+i%7, 101+i
		bound := count*each + 1
		if i%10 == 0 {
			bound -= 2
			fmt.Fprintf(&body, "## Sheet %d\n\n%s", i/10, strings.Repeat(filler, 8))
		}
		fmt.Fprintf(&requirements, "- The x%s shall not exceed %d %s.\n", name, bound, s.unit)
		fmt.Fprintf(&body, "The x%s = %d × %d %s = %d %s\n\n", name, count, each, s.unit, count*each, s.unit)
	}
	if !required {
		return body.String()
	}
	return "## Requirements\n\n" + requirements.String() + "\n" + body.String()
}

func TestEachOfManyRequirementsFindsItsResult(t *testing.T) {
	r, broken := read(t, specified(1000, true)), 0
	for _, l := range r.Limits {
		if math.Abs(l.Computed) != 1 {
			t.Fatalf("%s: %+v", r.quote(l.Line), l)
		} else if l.Verdict == sdk.VerdictError {
			broken++
		}
	}
	if len(r.Limits) != 1000 || broken != 100 || len(r.Unchecked) > 0 {
		t.Errorf("%d limits, %d broken, %d unchecked", len(r.Limits), broken, len(r.Unchecked))
	}
}

func BenchmarkLimits(b *testing.B) {
	for _, results := range []int{1000, 10_000} {
		for _, requirements := range []int{0, results} {
			inputs := object{"read": documents(b, specified(results, requirements > 0))}
			b.Run(fmt.Sprintf("results=%d/requirements=%d", results, requirements), func(b *testing.B) { benchmark(b, inputs) })
		}
	}
}
