package main

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/threadrev/threadrev/sdk"
)

func call(t *testing.T, members string) (outputs, []string) {
	t.Helper()
	out, checks, err := checker.Call("{" + members + "}")
	if err != nil {
		t.Fatal(err)
	}
	return out, verdicts(checks)
}

func verdicts(checks []sdk.Check) (list []string) {
	for _, c := range checks {
		list = append(list, fmt.Sprint(c.Name, " ", c.Pass))
	}
	return list
}

func near(t *testing.T, name string, got *float64, want, tolerance float64) {
	t.Helper()
	if got == nil {
		t.Errorf("%s is absent, want %v", name, want)
	} else if math.Abs(*got-want) > tolerance {
		t.Errorf("%s = %v, want %v", name, *got, want)
	}
}

func TestReferenceTable(t *testing.T) {
	for _, row := range []struct{ c, rc, time, fraction float64 }{
		{680e-6, 0.3196, 2.2077, 0.99960},
		{750e-6, 0.3525, 2.4350, 0.99917},
		{820e-6, 0.3854, 2.6622, 0.99848},
		{2e-3, 0.9400, 6.4933, 0.93002},
	} {
		out, checks := call(t, fmt.Sprintf(`"R_ohm":470,"threshold":0.999,"timer_s":2.5,"capacitances":[{"label":"bus","C_F":%v}]`, row.c))
		r := out.PerCapacitance["bus"]
		near(t, "RC", &r.RC, row.rc, 5e-5)
		near(t, "time", r.Threshold, row.time, 5e-5)
		near(t, "fraction", r.FractionAtTimer, row.fraction, 5e-6)
		near(t, "margin", r.Margin, 2.5-row.time, 5e-5)
		if want := []string{fmt.Sprint("bus_reaches_threshold_by_timer ", row.time < 2.5)}; !slices.Equal(checks, want) {
			t.Errorf("checks = %q, want %q", checks, want)
		}
	}
}

func TestPrintedTimes(t *testing.T) {
	_, got := call(t, `"R_ohm":470,"threshold":0.999,"timer_s":2.5,
		"capacitances":[{"label":"text","C_F":680e-6},{"label":"figure","C_F":750e-6}],
		"printed":[{"label":"worked","value_s":2.435,"against":["text","figure"]},
			{"label":"strict","value_s":2.21,"against":["text"]},
			{"label":"rounded","value_s":2.21,"against":["text"],"tolerance_s":0.005}]`)
	want := []string{
		"worked_matches_text false", "worked_matches_figure true", "strict_matches_text false", "rounded_matches_text true",
		"text_reaches_threshold_by_timer true", "figure_reaches_threshold_by_timer true",
	}
	if !slices.Equal(got, want) {
		t.Errorf("checks = %q, want %q", got, want)
	}
}

const bus = `"R_ohm":470,"capacitances":[{"label":"bus","C_F":680e-6}],`

func TestVoltageOutputs(t *testing.T) {
	out, checks := call(t, bus+`"V":120,"V_safe":60,"timer_s":0.2,"time_constants":5`)
	r := out.PerCapacitance["bus"]
	near(t, "current", out.PeakCurrent, 0.2553, 5e-5)
	near(t, "power", out.PeakPower, 30.638, 5e-4)
	near(t, "energy", r.StoredEnergy, 4.896, 1e-9)
	near(t, "discharge", r.Discharge, 0.22153, 5e-6)
	near(t, "margin", r.Margin, -0.02153, 5e-6)
	near(t, "five time constants", r.TimeConstants, 1.598, 1e-9)
	if want := []string{"bus_discharges_by_timer false"}; !slices.Equal(checks, want) || r.Threshold != nil || r.RuleOfThumb != nil {
		t.Errorf("got %+v with checks %q, want no charging time and %q", r, checks, want)
	}
}

func TestNothingIsInvented(t *testing.T) {
	out, checks := call(t, bus+`"threshold":0.9`)
	r := out.PerCapacitance["bus"]
	if checks != nil || out.PeakCurrent != nil || r.FractionAtTimer != nil || r.Margin != nil || r.StoredEnergy != nil {
		t.Errorf("got %+v, %q with no timer or voltage", out, checks)
	}
}

func TestRuleOfThumb(t *testing.T) {
	for threshold, n := range map[float64]float64{
		0.95: 3, 0.9500000000000001: 3, 0.98: 4, 0.99: 5, 0.993: 5, 0.995: 5, 0.9: math.Ln10, 0.999: 3 * math.Ln10,
	} {
		out, _ := call(t, bus+fmt.Sprint(`"threshold":`, threshold))
		near(t, fmt.Sprint(threshold), out.PerCapacitance["bus"].RuleOfThumb, n*0.3196, 1e-9)
	}
}

func TestRefusals(t *testing.T) {
	const one = `"capacitances":[{"label":"a","C_F":1}]`
	for _, tc := range []struct{ members, want string }{
		{`"R_ohm":-470,"threshold":0.9,` + one, "R_ohm: must be above 0"},
		{`"R_ohm":1e999,"threshold":0.9,` + one, "R_ohm: must be a finite number"},
		{`"threshold":0.9,` + one, "R_ohm: is required"},
		{`"R_ohm":1,"threshold":0.9,"capacitances":[]`, "capacitances: must not be empty"},
		{`"R_ohm":1,"threshold":0.9,"capacitances":[{"label":"a","C_F":0}]`, "capacitances[0].C_F: must be above 0"},
		{`"R_ohm":1,"threshold":0.9,"capacitances":[{"label":"a","C_F":1},{"label":"a","C_F":2}]`, "capacitances[1].label"},
		{`"R_ohm":1e200,"threshold":0.9,"capacitances":[{"label":"a","C_F":1e200}]`, "RC_s: is not a finite number"},
		{bus + `"threshold":1`, "threshold: must be below 1"},
		{bus + `"timer_s":1`, "threshold: is required unless"},
		{bus + `"V_safe":60`, "V: is required with V_safe"},
		{bus + `"V":48,"V_safe":60`, "V_safe: must be below V"},
		{bus + `"threshold":0.9,"timer":1`, "timer: is not a known field"},
		{bus + `"threshold":0.9,"printed":[{"label":"p","value_s":1,"against":["other"]}]`, "printed[0].against[0]"},
	} {
		if _, _, err := checker.Call("{" + tc.members + "}"); err == nil || !strings.Contains(err.Error(), tc.want) {
			t.Errorf("%s: got %v, want %q", tc.members, err, tc.want)
		}
	}
}
