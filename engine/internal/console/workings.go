package console

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/sdk"
)

// A reading is the calculator's account of one source.
type reading struct {
	sdk.Reading

	source string
}

// workingsOf returns the figures that went into one of the calculator's runs and the results that
// came out, or nil for any other run. If focus is in a result, it returns that one with its own figures.
func (v *visit) workingsOf(run *evidence.Run, given map[string]any, focus evidence.Reference) (operands []operand, outputs []output, err error) {
	if run.Origins["/evaluate/0/programs/0"].To == evidence.Program {
		return v.evaluated(run, given, focus)
	}
	if given["/refresh"] == true {
		var response sdk.Recalculated
		_ = json.Unmarshal(run.Outputs, &response) // a failed run has none
		return nil, []output{{Name: "results, some of which may be hidden", Value: fmt.Sprint(len(response.Results))}}, nil
	}
	for i, r := range readingsOf(run) {
		for j, d := range r.Derivations {
			if rest, focused := strings.CutPrefix(focus.Path, fmt.Sprintf("/readings/%d/derivations/%d/", i, j)); focused {
				own, computed, corrected := ownerOf(rest, j, d)
				return r.operandsOf(own, corrected, nil), []output{r.result(own, computed, true)}, nil
			}
			outputs = append(outputs, r.result(j, d.Computed, false))
		}
		operands = append(operands, r.operands(r.inputsOf(r.Derivations...), nil)...)
	}
	if outputs == nil {
		operands, outputs = readReport(run, given, focus)
	}
	return operands, outputs, nil
}

// ownerOf returns the derivation whose value a path within one points to. A wrong result holds the corrected
// values of those that follow from it. For one of those, corrected has them all, by derivation.
func ownerOf(path string, index int, d sdk.Derivation) (derivation int, computed float64, corrected map[int]float64) {
	var follower int
	if _, err := fmt.Sscanf(path, "follows/%d/", &follower); err != nil || follower >= len(d.Follows) {
		return index, d.Computed, nil
	}
	corrected = map[int]float64{index: d.Computed}
	for _, f := range d.Follows {
		corrected[f.Derivation] = f.Corrected
	}
	return d.Follows[follower].Derivation, d.Follows[follower].Corrected, corrected
}

func readingsOf(run *evidence.Run) (readings []reading) {
	var outputs sdk.Calculated
	if run == nil || json.Unmarshal(run.Outputs, &outputs) != nil {
		return nil
	}
	for i, r := range outputs.Readings {
		if given := cmp.Or(run.Origins[fmt.Sprint("/read/", i)], run.Origins["/workbook"]); given.To == evidence.Whole {
			readings = append(readings, reading{r, given.Source})
		}
	}
	return readings
}

// operandsOf returns what one working takes: its own figures, with each earlier result as the run reworked it or
// else as it is printed. Then come any replaced values that reach it through those results.
func (r reading) operandsOf(derivation int, reworked map[int]float64, replaced map[int]operand) (operands []operand) {
	givenBy, own := map[int]int{}, map[int]bool{}
	for i, d := range r.Derivations[:derivation] {
		givenBy[d.Of] = i
	}
	for pending := slices.Clone(r.Derivations[derivation].Operands); len(pending) > 0; pending = pending[1:] {
		q := pending[0].Quantity
		earlier, isResult := givenBy[q]
		switch printed := len(r.Quantities[q].Statements) > 0; {
		case own[q]:
		case printed:
			o := r.operands([]int{q}, replaced)[0]
			if isResult && !hasKey(replaced, q) {
				if o.name += " (an earlier result)"; hasKey(reworked, earlier) {
					o.value = r.result(earlier, reworked[earlier], false).Value
				}
			}
			operands = append(operands, o)
		case isResult: // a formula with no printed result stands for its own operands
			pending = append(pending, r.Derivations[earlier].Operands...)
		}
		own[q] = true
	}
	upstream := slices.DeleteFunc(r.inputsOf(r.Derivations[derivation]), func(q int) bool { return own[q] || !hasKey(replaced, q) })
	return append(operands, r.operands(upstream, replaced)...)
}

func hasKey[V any](m map[int]V, key int) bool {
	_, found := m[key]
	return found
}

// inputsOf returns the stated quantities that some derivations rest on, directly or through earlier results.
func (r reading) inputsOf(derivations ...sdk.Derivation) (inputs []int) {
	needed := make([]bool, len(r.Quantities))
	need := func(d sdk.Derivation) {
		for _, operand := range d.Operands {
			needed[operand.Quantity] = true
		}
	}
	for _, d := range derivations {
		need(d)
	}
	for _, d := range slices.Backward(r.Derivations) {
		if needed[d.Of] {
			need(d)
			needed[d.Of] = false
		}
	}
	for i, q := range r.Quantities {
		if needed[i] && len(q.Statements) > 0 {
			inputs = append(inputs, i)
		}
	}
	return inputs
}

func (r reading) operands(quantities []int, replaced map[int]operand) (operands []operand) {
	for _, i := range quantities {
		stated, name := r.Quantities[i].Statements[0], r.name(i, "unnamed")
		o := operand{name, plain(stated.Value), evidence.Reference{To: evidence.Figure, Source: r.source, Span: document.Span(stated.At)}}
		if other, changed := replaced[i]; changed {
			o = operand{name + " (replaces the printed value)", other.value, other.origin}
		}
		o.value = strings.TrimSpace(o.value + " " + stated.Unit)
		operands = append(operands, o)
	}
	return operands
}

func (r reading) result(derivation int, computed float64, chosen bool) output {
	of, value := r.Derivations[derivation].Of, plain(computed)
	if printed := r.Quantities[of].Statements; len(printed) > 0 {
		if value = strings.TrimSpace(value + " " + printed[0].Unit); !printed[0].Unprinted {
			value += ", printed as " + plain(printed[0].Value)
		}
	}
	return output{r.name(of, fmt.Sprint("result ", derivation+1)), value, chosen}
}

func (r reading) name(quantity int, fallback string) string {
	q := r.Quantities[quantity]
	return cmp.Or(strings.TrimSpace(q.Instance+" "+strings.Join(q.Names, ", ")), fallback)
}
