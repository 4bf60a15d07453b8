package main

import (
	"math"
	"strconv"

	"github.com/threadrev/threadrev/sdk"
)

const joulesPerKWh = 3.6e6

type inputs struct {
	Mass         float64   `json:"mass_kg" unit:"kg" above:"0" doc:"Mass with driver and load."`
	Crr          float64   `json:"Crr" unit:"1" min:"0" below:"1" doc:"Rolling resistance coefficient."`
	CdA          *float64  `json:"CdA" unit:"m^2" above:"0" doc:"Drag area. Required without Cd and area_m2."`
	Cd           *float64  `json:"Cd" unit:"1" above:"0" doc:"Drag coefficient."`
	Area         *float64  `json:"area_m2" unit:"m^2" above:"0" doc:"Frontal area."`
	Speed        float64   `json:"v_mps" unit:"m/s" above:"0" doc:"Steady speed."`
	Distance     float64   `json:"d_m" unit:"m" above:"0" doc:"Length of the route."`
	Pack         float64   `json:"pack_kWh" unit:"kWh" above:"0" doc:"Capacity of the pack."`
	SocStart     float64   `json:"soc_start" unit:"1" min:"0" max:"1" doc:"State of charge at the start."`
	SocEnd       float64   `json:"soc_end" unit:"1" min:"0" max:"1" doc:"Lowest state of charge allowed at the end."`
	Rho          float64   `json:"rho" unit:"kg/m^3" above:"0" default:"1.2" doc:"Air density."`
	G            float64   `json:"g" unit:"m/s^2" above:"0" default:"9.81" doc:"Gravitational acceleration."`
	Alternatives []float64 `json:"alternative_mass_kg,omitempty" unit:"kg" above:"0" doc:"Other masses to compute."`
}

type outputs struct {
	Budget  float64           `json:"budget_kWh" unit:"kWh" doc:"(soc_start - soc_end)·pack."`
	Primary string            `json:"primary" doc:"Key of the case for mass_kg."`
	Cases   map[string]result `json:"cases" doc:"By mass, as in mass_318kg."`
}

type result struct {
	Mass     float64 `json:"mass_kg" unit:"kg"`
	Rolling  float64 `json:"rolling_N" unit:"N"`
	Aero     float64 `json:"aero_N" unit:"N"`
	Total    float64 `json:"total_N" unit:"N"`
	Energy   float64 `json:"energy_kWh" unit:"kWh"`
	Budget   float64 `json:"budget_kWh" unit:"kWh"`
	Margin   float64 `json:"margin_kWh" unit:"kWh" doc:"The budget less the energy; negative if it falls short."`
	Feasible bool    `json:"feasible"`
	TopSpeed float64 `json:"v_max_mps" unit:"m/s" doc:"Highest speed within the budget; 0 if rolling loss alone exceeds it."`
}

func run(in inputs) (outputs, []sdk.Check, error) {
	cda, err := in.dragArea()
	if err != nil {
		return outputs{}, nil, err
	}
	if in.SocEnd > in.SocStart {
		return outputs{}, nil, sdk.Invalid("soc_end", "must not exceed soc_start")
	}
	out := outputs{Budget: (in.SocStart - in.SocEnd) * in.Pack, Primary: caseKey(in.Mass), Cases: map[string]result{}}
	var checks []sdk.Check
	for _, mass := range append([]float64{in.Mass}, in.Alternatives...) {
		key := caseKey(mass)
		if _, done := out.Cases[key]; done {
			continue
		}
		r := in.solve(mass, cda, out.Budget)
		out.Cases[key] = r
		checks = append(checks, sdk.Check{Name: key + "_feasible", Pass: r.Feasible, Expected: r.Budget, Actual: r.Energy})
	}
	return out, checks, nil
}

// dragArea returns CdA, or else the product that stands in for it.
func (in *inputs) dragArea() (float64, error) {
	switch {
	case in.CdA != nil:
		return *in.CdA, nil
	case in.Cd != nil && in.Area != nil:
		return *in.Cd * *in.Area, nil
	}
	return 0, sdk.Invalid("CdA", "is required unless both Cd and area_m2 are given")
}

func (in *inputs) solve(mass, cda, budget float64) result {
	drag := in.Rho * cda / 2 // newtons at 1 m/s
	r := result{Mass: mass, Budget: budget, Rolling: mass * in.G * in.Crr, Aero: drag * in.Speed * in.Speed}
	r.Total = r.Rolling + r.Aero
	r.Energy = r.Total * in.Distance / joulesPerKWh
	r.Margin, r.Feasible = budget-r.Energy, r.Energy <= budget
	spare := budget*joulesPerKWh/in.Distance - r.Rolling
	r.TopSpeed = math.Sqrt(max(spare, 0) / drag)
	return r
}

func caseKey(mass float64) string { return "mass_" + strconv.FormatFloat(mass, 'f', -1, 64) + "kg" }
