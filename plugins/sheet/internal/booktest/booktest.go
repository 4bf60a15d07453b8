// Package booktest builds workbooks for tests from text.
package booktest

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/threadrev/threadrev/plugins/sheet/internal/syntax"
	"github.com/threadrev/threadrev/sdk"
)

// Build makes a workbook with a sheet for each text, such as
//
//	# Masses
//	Part  | Mass (kg)
//	Frame | 2
//	Total | =SUM(B2:B2) -> 2
//
// The line with the name is optional. Each further line is a row, and a block.
// A cell is a number, TRUE or FALSE, an error, text, 'text that would read as something else,
// or a formula with an optional stored result. An array formula names its cells: {C1:C3}=A1:A3*2.
// Each cell becomes a strip.
func Build(sheets ...string) *sdk.Workbook {
	w, block := new(sdk.Workbook), 0
	for i, text := range sheets {
		sheet := sdk.Sheet{Name: "Sheet" + strconv.Itoa(i+1)}
		lines := strings.Split(text, "\n")
		if name, ok := strings.CutPrefix(lines[0], "# "); ok {
			sheet.Name, lines = name, lines[1:]
		}
		for row, line := range lines {
			sheet.Strips = append(sheet.Strips, strips(line, row+1, block)...)
			block++
		}
		slices.SortStableFunc(sheet.Strips, func(a, b sdk.Strip) int { return cmp.Compare(a.Column, b.Column) })
		w.Sheets = append(w.Sheets, sheet)
	}
	return w
}

// Strip returns the strip that starts at an address such as B2. It panics if there is none.
func Strip(w *sdk.Workbook, sheet int, address string) *sdk.Strip {
	area, strips := Area(address), w.Sheets[sheet].Strips
	i := slices.IndexFunc(strips, func(s sdk.Strip) bool { return s.Column == area.Left && s.Row == area.Top })
	if i < 0 {
		panic("booktest: no strip starts at " + address)
	}
	return &strips[i]
}

// Area returns the cells of an address such as B2 or A1:C3. It panics on anything else.
func Area(address string) sdk.Area {
	n, err := new(syntax.Parser).Parse(address, 1, 1)
	if err != nil || n.Kind != syntax.Reference {
		panic("booktest: not an address: " + address)
	}
	return n.Ref.Area(1, 1)
}

func strips(line string, row, block int) (strips []sdk.Strip) {
	offset := 0
	for column, field := range strings.Split(line, "|") {
		if text := strings.TrimSpace(field); text != "" {
			start := offset + strings.Index(field, text)
			strip := sdk.Strip{Column: column + 1, Row: row, Count: 1, Block: block, Spans: []int{start, start + len(text)}}
			fill(&strip, text)
			strips = append(strips, strip)
		}
		offset += len(field) + len("|")
	}
	return strips
}

func fill(strip *sdk.Strip, text string) {
	if address, formula, ok := strings.Cut(text, "}="); ok && text[0] == '{' {
		strip.Fills, text = new(Area(address[1:])), "="+formula
	}
	if formula, ok := strings.CutPrefix(text, "="); ok {
		if strip.Formula, text, ok = strings.Cut(formula, " -> "); !ok {
			return
		}
	}
	number, err := strconv.ParseFloat(text, 64)
	switch {
	case err == nil && strings.ContainsAny(text, "0123456789"):
		strip.Holds, strip.Numbers = sdk.HoldsNumber, []float64{number}
	case text == "TRUE":
		strip.Holds, strip.Numbers = sdk.HoldsLogical, []float64{1}
	case text == "FALSE":
		strip.Holds, strip.Numbers = sdk.HoldsLogical, []float64{0}
	case text == "#N/A" || strings.HasPrefix(text, "#") && strings.ContainsAny(text[len(text)-1:], "!?"):
		strip.Holds, strip.Texts = sdk.HoldsError, []string{text}
	default:
		strip.Holds, strip.Texts = sdk.HoldsText, []string{strings.TrimPrefix(text, "'")}
	}
}
