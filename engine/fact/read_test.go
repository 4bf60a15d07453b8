package fact_test

import (
	"testing"

	"github.com/threadrev/threadrev/engine/fact"
)

func TestMessage(t *testing.T) {
	r := reader(t)
	for about, cases := range map[string][][2]string{
		"precharge": {
			{"Bus is 820 uF, not 680.", "bus_capacitance 820 µF replaces 680"},
			{"bus 680 -> 820mfd", "bus_capacitance 820 µF replaces 680"},
			{"680 was wrong, the link is 820u", "bus_capacitance 820 µF replaces 680"},
			{"the caption says 750 µF but the bus is 680 µF", "bus_capacitance 680 µF replaces 750"},
			{"Scratch that. The bus is 0,82 mF and the timer is 2.5 s", "bus_capacitance 0,82 mF corrects; relay_timer 2.5 s corrects"},
			{"timer is now 3 secs", "relay_timer 3 s updates"},
			{"PRECHARGE_TIMEOUT_MS = 2000", "relay_timer 2000 ms"},
			{"a 1k precharge resistor", "precharge_resistor 1 kΩ"},
			{"added 140 µF to the bus", "bus_capacitance 140 µF more"},
			{"added 140 µF, so the bus is 820 µF", "bus_capacitance 820 µF updates"},
			{"with the extra bank the bus is 820 µF", "bus_capacitance 820 µF"},
			{"what if the bus were 1 mF?", "bus_capacitance 1 mF tentative"},
			{"the bus is 820 µF, right?", "bus_capacitance 820 µF tentative"},
			{"the bus is 820 µF, I think", "bus_capacitance 820 µF doubt"},
			{"if anyone asks, the bus is 820 µF", "bus_capacitance 820 µF"},
			{"the test bank is 2 mF", "bus_capacitance 2 mF example"},
			{"the cap on the logger is 470 µF", ""},
			{"the fan relay delay is 3 s", ""},
			{"the bus takes 600-900 µF", ""},
			{"last year's bus was 1 mF", ""},
		},
		"route": {
			{"@Rev 220km @ 80kph, 96% to 40%", "route_distance 220 km; cruise_speed 80 km/h; soc_start 96 %; soc_end 40 %"},
			{"@Rev 96 % start 40 % end", "soc_start 96 %; soc_end 40 %"},
			{"@Rev start SoC 96, end SoC 40", "soc_start 96 %; soc_end 40 %"},
			{"lower the reserve from 40% to 35%", "soc_end 35 % replaces 40"},
			{"mass_kg = 318, CdA 0.12, Crr .0048", "vehicle_mass 318 kg; drag_area 0.12 m²; rolling_resistance .0048"},
			{"the mass may be 8 kg high", "vehicle_mass 8 kg overstated doubt"},
			{"we cut the mass by 3 %", "vehicle_mass 3 % less"},
			{"the trailer mass is 600 kg", ""},
			{"the mass limit is 350 kg", ""},
		},
	} {
		for _, c := range cases {
			if got := summary(say(r, about, c[0])); got != c[1] {
				t.Errorf("%q:\n got %s\nwant %s", c[0], got, c[1])
			}
		}
	}
}

func TestDocument(t *testing.T) {
	const design = "# Precharge\n\nThe precharge resistor is 470 Ω. The bus is 680 µF.\n\n"
	const inputs = "precharge_resistor 470 Ω; bus_capacitance 680 µF"
	for _, c := range [][2]string{
		{"It is at 95 % after 0.96 s.", "; charge_threshold 95 %; charge_time 0.96 s"},
		{"3RC = 0.96 s", "; time_constants 3; charge_time 0.96 s"},
		{"The time to 95 % before the relay closes is 0.96 s.", "; charge_threshold 95 %; charge_time 0.96 s"},
		{"It must reach 95 % within 2 s.", "; charge_threshold 95 %; relay_timer 2 s"},
		{"With 2 mF it takes 2.8 s.", "; bus_capacitance 2 mF example; charge_time 2.8 s example"},
		{"## Worked example\n\nWith C = 750 µF, t = 1.06 s.", "; bus_capacitance 750 µF; charge_time 1.06 s"},
		{"## Worked example\n\nWith C = 2 mF, t = 2.8 s.", "; bus_capacitance 2 mF example; charge_time 2.8 s example"},
		{"Figure 1: a bank of 750 µF, in 250 µF cans.", "; bus_capacitance 750 µF"},
		{"The bus was previously 900 µF.", ""},
		{"The display takes 2 s to start. A 10 kΩ resistor limits the lamp.", ""},
		{"The bus reached its level in a measured 1.1 s.", ""},
		{"| timer_ms | 2500 |\n|---|---|\n| pack voltage (V) | 120 |", "; relay_timer 2500 ms; bus_voltage 120 V"},
	} {
		if got := summary(reader(t).Document(markdown(t, design+c[0]))); got != inputs+c[1] {
			t.Errorf("%q:\n got %s\nwant %s", c[0], got, inputs+c[1])
		}
	}
}

// The reader has no words of its own: it serves any language and domain that it is given.
func TestAnotherVocabulary(t *testing.T) {
	r, err := fact.NewReader(fact.Vocabulary{
		Quantities: []fact.Quantity{{Name: "span", Unit: "m", Names: []string{"Spannweite"}}},
		Wording:    map[fact.Cue][]string{fact.Article: {"die"}, fact.Copula: {"ist"}, fact.Rejects: {"nicht"}},
	})
	if err != nil {
		t.Fatal(err)
	}
	if got, want := summary(say(r, "", "Die Spannweite ist 2,8 m, nicht 2,4.")), "span 2,8 m replaces 2,4"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestFaultyVocabulary(t *testing.T) {
	for name, v := range map[string]fact.Vocabulary{
		"unit":     {Quantities: []fact.Quantity{{Name: "span", Unit: "cubits"}}},
		"shares":   {Quantities: []fact.Quantity{{Name: "span", Unit: "m", Shares: []string{"beam"}}}},
		"spelling": {Wording: map[fact.Cue][]string{fact.Spelling: {"mtr=cubits"}}},
	} {
		if _, err := fact.NewReader(v); err == nil {
			t.Errorf("a bad %s is accepted", name)
		}
	}
}
