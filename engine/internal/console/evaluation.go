package console

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/sdk"
)

// An evaluation is a run that worked out an earlier reading with other values, in one or more cases.
type evaluation struct {
	reading

	run      *evidence.Run
	given    map[string]any
	request  sdk.Calculation
	response sdk.Calculated
}

// evaluated sets out such a run by the names in its reading, or only the result or the limit that focus is in.
// It returns nil if that reading has been erased, and the run is then shown like any other.
func (v *visit) evaluated(run *evidence.Run, given map[string]any, focus evidence.Reference) ([]operand, []output, error) {
	e, first := evaluation{run: run, given: given}, run.Origins["/evaluate/0/programs/0"]
	earlier, err := v.Store.Run(v.ctx, first.Run)
	readings, index := readingsOf(earlier), 0
	_, unplaced := fmt.Sscanf(first.Path, "/readings/%d/", &index)
	damaged := cmp.Or(unplaced, json.Unmarshal(run.Inputs, &e.request), json.Unmarshal(run.Outputs, &e.response)) != nil
	if damaged || index >= len(readings) || len(e.response.Evaluated) == 0 {
		return nil, nil, err
	}
	e.reading = readings[index]
	var chosen, item int
	if n, _ := fmt.Sscanf(focus.Path, "/evaluated/0/cases/%d/%d/", &chosen, &item); n < 2 {
		operands, outputs := e.whole()
		return operands, outputs, nil
	}
	out := []output{e.outcome(chosen, item)}
	out[0].Chosen = true
	if derivation, isLimit := e.program(item); !isLimit {
		return e.operandsOf(derivation, e.reworked(chosen), e.replaced(chosen)), out, nil
	}
	return e.comparedIn(chosen, item), out, nil
}

// program returns the index of the derivation or the limit that one of the run's programs is.
func (e evaluation) program(item int) (index int, isLimit bool) {
	path := e.run.Origins[fmt.Sprint("/evaluate/0/programs/", item)].Path
	var reading int
	if n, _ := fmt.Sscanf(path, "/readings/%d/derivations/%d/", &reading, &index); n == 2 {
		return index, false
	}
	_, _ = fmt.Sscanf(path, "/readings/%d/limits/%d/", &reading, &index) // a program is one or the other
	return index, true
}

// replaced returns the values that a case gives, by quantity.
func (e evaluation) replaced(chosen int) map[int]operand {
	replaced := map[int]operand{}
	for i, value := range e.request.Evaluate[0].Cases[chosen].Values {
		pointer := fmt.Sprintf("/evaluate/0/cases/%d/values/%d/value", chosen, i)
		replaced[value.Quantity] = operand{value: plain(e.given[pointer]), origin: e.run.Origins[pointer]}
	}
	return replaced
}

// reworked returns a case's results, by derivation.
func (e evaluation) reworked(chosen int) map[int]float64 {
	reworked := map[int]float64{}
	for item, outcome := range e.response.Evaluated[0].Cases[chosen] {
		if derivation, isLimit := e.program(item); !isLimit && outcome.Error == "" {
			reworked[derivation] = outcome.Computed
		}
	}
	return reworked
}

func (e evaluation) outcome(chosen, item int) output {
	o := e.response.Evaluated[0].Cases[chosen][item]
	index, isLimit := e.program(item)
	var out output
	if !isLimit {
		out = e.result(index, o.Computed, false)
	} else if l := e.Limits[index]; o.Compared != nil {
		out.Name = "the limit on " + e.name(l.Of, "a value")
		out.Value = strings.Join(strings.Fields(fmt.Sprint(plain(o.Compared.Value), " ", l.Unit, " against ", plain(o.Compared.Bound), " ", l.Unit)), " ") + ", margin " + plain(o.Computed)
	}
	if o.Error != "" {
		out.Name, out.Value = cmp.Or(out.Name, "a limit"), o.Error
	}
	return out
}

// comparedIn returns the figures behind both sides of a limit.
func (e evaluation) comparedIn(chosen, item int) (operands []operand) {
	index, _ := e.program(item)
	sides := sdk.Derivation{Operands: []sdk.Binding{{Quantity: e.Limits[index].Of}, {Quantity: e.Limits[index].Bound}}}
	return append(e.operands(e.inputsOf(sides), e.replaced(chosen)), e.foreign(chosen, e.Limits[index].Of)...)
}

// foreign returns the value that a case gives a quantity which the reading only bounds, or nil for any other.
func (e evaluation) foreign(chosen, quantity int) []operand {
	o, given := e.replaced(chosen)[quantity]
	if !given || len(e.Quantities[quantity].Statements) > 0 {
		return nil
	}
	o.name = e.name(quantity, "the bounded value")
	return []operand{o}
}

func (e evaluation) whole() (operands []operand, outputs []output) {
	cases := e.response.Evaluated[0].Cases
	for chosen, outcomes := range cases {
		label, replaced := "", e.replaced(chosen)
		if len(cases) > 1 {
			label = fmt.Sprintf("case %d: ", chosen+1)
		}
		for _, quantity := range slices.Sorted(maps.Keys(replaced)) {
			given := e.foreign(chosen, quantity)
			if given == nil {
				given = e.operands([]int{quantity}, replaced)
			}
			given[0].name = label + given[0].name
			operands = append(operands, given[0])
		}
		for item := range outcomes {
			out := e.outcome(chosen, item)
			out.Name = label + out.Name
			outputs = append(outputs, out)
		}
	}
	return operands, outputs
}
