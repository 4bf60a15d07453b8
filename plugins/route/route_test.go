package main

import (
	"encoding/json"
	"maps"
	"math"
	"strings"
	"testing"

	"github.com/threadrev/threadrev/sdk"
)

type changes map[string]any

// call runs the reference route with changes; nil removes an input.
func call(c changes) (outputs, []sdk.Check, error) {
	in := changes{"mass_kg": 318, "Crr": 0.0048, "CdA": 0.12, "v_mps": 22, "d_m": 220e3, "pack_kWh": 5.2, "soc_start": 0.96, "soc_end": 0.4}
	maps.Copy(in, c)
	text, err := json.Marshal(in)
	if err != nil {
		return outputs{}, nil, err
	}
	return checker.Call(string(text))
}

func TestReferenceTable(t *testing.T) {
	for _, row := range []struct {
		mass, crr, end, budget, energy float64
		feasible                       bool
		topSpeed, within               float64
	}{
		{290, 0.0040, 0.40, 2.912, 2.8250, true, 22.44, 5e-3},
		{290, 0.0040, 0.35, 3.172, 2.8250, true, 23.72, 5e-3},
		{318, 0.0048, 0.40, 2.912, 3.0447, false, 21.3037, 5e-5},
		{318, 0.0048, 0.35, 3.172, 3.0447, true, 22.65, 5e-3},
		{310, 0.0048, 0.40, 2.912, 3.0217, false, 21.4261, 5e-5},
		{310, 0.0048, 0.35, 3.172, 3.0217, true, 22.76, 5e-3},
		{318, 0.0048, 0.90, 0.312, 3.0447, false, 0, 0}, // rolling loss alone is too much
	} {
		out, checks, err := call(changes{"mass_kg": row.mass, "Crr": row.crr, "soc_end": row.end})
		if err != nil {
			t.Fatal(err)
		}
		r := out.Cases[out.Primary]
		if math.Abs(out.Budget-row.budget) > 1e-9 || math.Abs(r.Energy-row.energy) > 5e-5 || math.Abs(r.TopSpeed-row.topSpeed) > row.within ||
			r.Feasible != row.feasible || len(checks) != 1 || checks[0].Pass != row.feasible {
			t.Errorf("%+v: got %+v, %+v", row, out, checks)
		}
	}
}

func TestAlternativeMasses(t *testing.T) {
	out, checks, err := call(changes{"alternative_mass_kg": []float64{310.5, 318, 310.5}})
	if err != nil || out.Primary != "mass_318kg" || len(out.Cases) != 2 || out.Cases["mass_310.5kg"].Mass != 310.5 ||
		len(checks) != 2 || checks[0].Name != "mass_318kg_feasible" || checks[1].Name != "mass_310.5kg_feasible" {
		t.Errorf("got %+v, %+v, %v", out, checks, err)
	}
}

func TestForces(t *testing.T) {
	out, _, err := call(changes{"CdA": nil, "Cd": 0.25, "area_m2": 2, "rho": 1, "g": 10, "mass_kg": 100, "Crr": 0.5, "v_mps": 10})
	if r := out.Cases["mass_100kg"]; err != nil || r.Rolling != 500 || r.Aero != 25 || r.Total != 525 {
		t.Errorf("got %+v, %v", r, err)
	}
}

func TestRefusals(t *testing.T) {
	for want, c := range map[string]changes{
		"mass_kg: must be above 0":                {"mass_kg": -1},
		"Crr: must be at least 0":                 {"Crr": -0.1},
		"v_mps: is required":                      {"v_mps": nil},
		"d_m: must be a finite number":            {"d_m": "Infinity"},
		"soc_start: must be at most 1":            {"soc_start": 96},
		"soc_end: must not exceed soc_start":      {"soc_end": 0.97},
		"CdA: is required unless":                 {"CdA": nil, "Cd": 0.1},
		"alternative_mass_kg[1]: must be above 0": {"alternative_mass_kg": []int{1, 0}},
	} {
		if _, _, err := call(c); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
