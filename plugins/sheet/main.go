// The sheet checker recalculates a workbook from its inputs, names its cells
// and finds the faults that people make in formulas.
package main

import (
	"github.com/threadrev/threadrev/plugins/sheet/internal/audit"
	"github.com/threadrev/threadrev/plugins/sheet/internal/calc"
	"github.com/threadrev/threadrev/sdk"
)

var checker = sdk.Checker[sdk.Recalculation, sdk.Recalculated]{
	Name:    "sheet",
	Version: "1",
	Doc:     "Recalculates the formulas of a workbook.",
	Run:     run,
}

func init() { sdk.Register(checker) }

func main() {}

func run(request sdk.Recalculation) (out sdk.Recalculated, checks []sdk.Check, _ error) {
	book, err := calc.Load(&request.Workbook)
	if err != nil {
		return out, nil, sdk.Invalid("workbook", err.Error())
	}
	book.Recalculate()
	a := audit.New(book)
	if request.Read {
		r := a.Read()
		out.Readings = []sdk.Reading{r}
		checks = []sdk.Check{
			{Name: "stored_results_agree", Pass: r.Formulas.Differ == 0, Expected: 0, Actual: r.Formulas.Differ},
			{Name: "no_faults", Pass: len(r.Faults) == 0, Expected: 0, Actual: len(r.Faults)},
		}
	}
	for _, e := range request.Evaluate {
		out.Evaluated = append(out.Evaluated, a.Evaluate(e))
	}
	if request.Refresh {
		out.Results = a.Refresh()
	}
	return out, checks, nil
}
