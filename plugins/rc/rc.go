package main

import (
	"cmp"
	"math"

	"github.com/threadrev/threadrev/sdk"
)

type outputs struct {
	PerCapacitance map[string]result `json:"per_capacitance" doc:"By label."`
	PeakCurrent    *float64          `json:"peak_current_A" unit:"A" doc:"V/R."`
	PeakPower      *float64          `json:"peak_power_W" unit:"W" doc:"V²/R."`
}

// A result holds what the inputs allow to be computed for one capacitance.
type result struct {
	RC              float64  `json:"RC_s" unit:"s" doc:"The time constant."`
	Threshold       *float64 `json:"t_threshold_s" unit:"s" doc:"Time to charge to the threshold."`
	RuleOfThumb     *float64 `json:"t_rule_of_thumb_s" unit:"s" doc:"3RC for 95 %, 4RC for 98 %, 5RC for 99 to 99.5 %, otherwise the exact time."`
	Discharge       *float64 `json:"t_discharge_s" unit:"s" doc:"Time to fall from V to V_safe."`
	TimeConstants   *float64 `json:"t_time_constants_s" unit:"s" doc:"time_constants·RC."`
	FractionAtTimer *float64 `json:"fraction_at_timer" unit:"1" doc:"Fraction of the voltage step completed at the timer."`
	Margin          *float64 `json:"margin_s" unit:"s" doc:"The timer less the time needed; negative if late."`
	StoredEnergy    *float64 `json:"stored_energy_J" unit:"J" doc:"½·C·V²."`
}

// time is the time needed: the one that the timer and printed values are held to.
func (r result) time() float64 { return *cmp.Or(r.Threshold, r.Discharge, r.TimeConstants) }

func run(in inputs) (outputs, []sdk.Check, error) {
	if err := in.validate(); err != nil {
		return outputs{}, nil, err
	}
	out := outputs{PerCapacitance: map[string]result{}}
	if in.V != nil {
		v := *in.V
		out.PeakCurrent, out.PeakPower = new(v/in.R), new(v*v/in.R)
	}
	for _, c := range in.Capacitances {
		out.PerCapacitance[c.Label] = in.solve(c.C)
	}
	return out, in.checks(out.PerCapacitance), nil
}

func (in *inputs) solve(c float64) result {
	rc := in.R * c
	r := result{RC: rc}
	if in.Threshold != nil {
		r.Threshold = new(-rc * math.Log1p(-*in.Threshold))
		r.RuleOfThumb = r.Threshold
		if n, ok := ruleOfThumb(*in.Threshold); ok {
			r.RuleOfThumb = new(n * rc)
		}
	}
	if in.V != nil {
		v := *in.V
		r.StoredEnergy = new(c * v * v / 2)
		if in.VSafe != nil {
			r.Discharge = new(rc * math.Log(v / *in.VSafe))
		}
	}
	if in.TimeConstants != nil {
		r.TimeConstants = new(*in.TimeConstants * rc)
	}
	if in.Timer != nil {
		r.FractionAtTimer = new(-math.Expm1(-*in.Timer / rc))
		r.Margin = new(*in.Timer - r.time())
	}
	return r
}

// ruleOfThumb gives the whole number of time constants that engineers
// conventionally use for a threshold, if there is one.
func ruleOfThumb(threshold float64) (float64, bool) {
	const eps = 1e-9 // 95 × 0.01 is not the float 0.95
	switch {
	case math.Abs(threshold-0.95) < eps:
		return 3, true
	case math.Abs(threshold-0.98) < eps:
		return 4, true
	case 0.99-eps < threshold && threshold < 0.995+eps:
		return 5, true
	}
	return 0, false
}

func (in *inputs) checks(results map[string]result) []sdk.Check {
	var checks []sdk.Check
	for _, p := range in.Printed {
		tolerance := *cmp.Or(p.Tolerance, &in.Tolerance)
		for _, label := range p.Against {
			checks = append(checks, sdk.Within(p.Label+"_matches_"+label, p.Value, results[label].time(), tolerance))
		}
	}
	if in.Timer == nil || in.Threshold == nil && in.VSafe == nil {
		return checks
	}
	goal := "_reaches_threshold_by_timer"
	if in.Threshold == nil {
		goal = "_discharges_by_timer"
	}
	for _, c := range in.Capacitances {
		t := results[c.Label].time()
		checks = append(checks, sdk.Check{Name: c.Label + goal, Pass: t <= *in.Timer, Expected: *in.Timer, Actual: t})
	}
	return checks
}
