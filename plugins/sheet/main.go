// The sheet checker recalculates a workbook from its inputs, names its cells
// and finds the faults that people make in formulas.
package main

import (
	"runtime"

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
	defer runtime.KeepAlive(ballast(&request.Workbook))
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

// ballast makes the heap look as large as the workbook will make it, so that it is not collected again and again while it grows.
func ballast(w *sdk.Workbook) []byte {
	const perCell, most = 200, 64 << 20 // bytes
	cells := 0
	for _, sheet := range w.Sheets {
		for i := range sheet.Strips {
			cells = min(cells+sheet.Strips[i].Count, most/perCell)
		}
	}
	return make([]byte, cells*perCell)
}
