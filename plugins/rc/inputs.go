package main

import (
	"strconv"

	"github.com/threadrev/threadrev/sdk"
)

type inputs struct {
	R             float64       `json:"R_ohm" unit:"ohm" above:"0" doc:"Series resistance."`
	Threshold     *float64      `json:"threshold" unit:"1" above:"0" below:"1" doc:"Fraction of the supply voltage to reach. Required without V_safe or time_constants."`
	Timer         *float64      `json:"timer_s" unit:"s" above:"0" doc:"Time allowed."`
	Capacitances  []capacitance `json:"capacitances" minlen:"1" doc:"Each candidate is computed on its own."`
	Printed       []printed     `json:"printed,omitempty" doc:"Times that a source states."`
	Tolerance     float64       `json:"tolerance_s" unit:"s" min:"0" default:"0.0005" doc:"For printed times without their own."`
	V             *float64      `json:"V" unit:"V" above:"0" doc:"Supply voltage."`
	VSafe         *float64      `json:"V_safe" unit:"V" above:"0" doc:"Voltage to discharge to, from V."`
	TimeConstants *float64      `json:"time_constants" unit:"1" above:"0" doc:"A number of time constants to give the time of."`
}

type capacitance struct {
	Label string  `json:"label" minlen:"1"`
	C     float64 `json:"C_F" unit:"F" above:"0"`
}

type printed struct {
	Label     string   `json:"label" minlen:"1"`
	Value     float64  `json:"value_s" unit:"s" min:"0"`
	Against   []string `json:"against" minlen:"1" doc:"Labels of the capacitances to compare with."`
	Tolerance *float64 `json:"tolerance_s" unit:"s" min:"0"`
}

// validate applies the rules that span several fields.
func (in *inputs) validate() error {
	switch {
	case in.Threshold == nil && in.VSafe == nil && in.TimeConstants == nil:
		return sdk.Invalid("threshold", "is required unless V_safe or time_constants is given")
	case in.VSafe != nil && in.V == nil:
		return sdk.Invalid("V", "is required with V_safe")
	case in.VSafe != nil && *in.VSafe >= *in.V:
		return sdk.Invalid("V_safe", "must be below V")
	}
	known := map[string]bool{}
	for i, c := range in.Capacitances {
		if known[c.Label] {
			return sdk.Invalid(item("capacitances", i)+".label", strconv.Quote(c.Label)+" is used twice")
		}
		known[c.Label] = true
	}
	seen := map[string]bool{}
	for i, p := range in.Printed {
		if seen[p.Label] {
			return sdk.Invalid(item("printed", i)+".label", strconv.Quote(p.Label)+" is used twice")
		}
		seen[p.Label] = true
		for j, label := range p.Against {
			if !known[label] {
				return sdk.Invalid(item("printed", i)+item(".against", j), strconv.Quote(label)+" is not a capacitance's label")
			}
		}
	}
	return nil
}

func item(list string, i int) string { return list + "[" + strconv.Itoa(i) + "]" }
