// The equation checker evaluates the formulas, tables and limits that a policy states.
package main

import (
	"errors"
	"strconv"

	"github.com/threadrev/threadrev/plugins/internal/equation"
	"github.com/threadrev/threadrev/sdk"
)

type inputs struct {
	Values    map[string]value `json:"values,omitempty" doc:"What the formulas can name."`
	Tables    []table          `json:"tables,omitempty"`
	Constants []formula        `json:"constants,omitempty" doc:"Each stands alone, and names nothing."`
	Formulas  []formula        `json:"formulas" doc:"Each can name those before it."`
	Limits    []limit          `json:"limits,omitempty"`
	Stated    []string         `json:"stated,omitempty" doc:"The same in words, as the card lists it. It is kept with the run, and not read."`
}

type value struct {
	Value float64 `json:"value"`
	Unit  string  `json:"unit"`
}

type table struct {
	Name    string     `json:"name" minlen:"1"`
	Rows    [][]string `json:"rows" doc:"Each holds a key and a value, with their units."`
	Between string     `json:"between" doc:"What a key between two rows gives: linear, log, below, above or none."`
}

type formula struct {
	Name string  `json:"name" minlen:"1"`
	Text string  `json:"formula" minlen:"1"`
	Unit *string `json:"unit" doc:"A formula that has one is a result."`
}

type limit struct {
	Name  string `json:"name" minlen:"1"`
	Of    string `json:"of" doc:"The name of a result."`
	Bound string `json:"bound" minlen:"1" doc:"A formula."`
	Upper bool   `json:"upper"`
}

type outputs struct {
	Results map[string]float64  `json:"results" doc:"Each is in its formula's unit."`
	Limits  map[string]standing `json:"limits"`
}

// A standing is how a result stands to its limit, in the unit of the result.
type standing struct {
	Bound  float64 `json:"bound"`
	Margin float64 `json:"margin" doc:"It is negative past the bound."`
}

var checker = sdk.Checker[inputs, outputs]{
	Name: "equation", Version: "1",
	Doc: "Evaluates a policy's formulas, tables and limits, with units.",
	Run: run,
}

func init() { sdk.Register(checker) }

func main() {}

func run(in inputs) (outputs, []sdk.Check, error) {
	out, unitOf := outputs{map[string]float64{}, map[string]standing{}}, map[string]*string{}
	scope, err := in.scope()
	if err != nil {
		return out, nil, err
	}
	for _, f := range in.Formulas {
		result, err := evaluate(scope, f.Name, f.Text, f.Unit)
		if err != nil {
			return out, nil, errors.New(f.Name + " has no value, because " + err.Error())
		}
		if f.Unit != nil {
			out.Results[f.Name], unitOf[f.Name] = result, f.Unit
		}
	}
	var checks []sdk.Check
	for i, l := range in.Limits {
		if unitOf[l.Of] == nil {
			return out, nil, sdk.Invalid("limits["+strconv.Itoa(i)+"].of", "is not a result")
		}
		bound, err := evaluate(scope, "", l.Bound, unitOf[l.Of])
		if err != nil {
			return out, nil, errors.New("the limit on " + l.Of + " has no value, because " + err.Error())
		}
		margin := equation.Margin(out.Results[l.Of], bound)
		if !l.Upper {
			margin = equation.Margin(bound, out.Results[l.Of])
		}
		out.Limits[l.Name] = standing{bound, margin}
		checks = append(checks, sdk.Check{Name: l.Name, Pass: margin >= 0, Expected: bound, Actual: out.Results[l.Of]})
	}
	return out, checks, nil
}

func (in inputs) scope() (*equation.Scope, error) {
	scope := new(equation.Scope)
	for _, c := range in.Constants {
		if fault := scope.AddConstant(c.Name, c.Text, c.Unit); fault != nil {
			return nil, sdk.Invalid("constants", c.Name+": "+fault.Reason)
		}
	}
	for _, t := range in.Tables {
		if fault := scope.AddTable(t.Name, t.Rows, t.Between); fault != nil {
			return nil, sdk.Invalid("tables", t.Name+": "+fault.Reason)
		}
	}
	for name, v := range in.Values {
		if err := scope.Set(name, v.Value, v.Unit); err != nil {
			return nil, sdk.Invalid("values", "a unit is unknown")
		}
	}
	return scope, nil
}

func evaluate(scope *equation.Scope, name, text string, unit *string) (float64, error) {
	out, fault := scope.Define(name, text, unit)
	if fault != nil {
		return 0, fault
	}
	return out.Value, out.Err
}
