package document_test

import (
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/threadrev/threadrev/fixtures/office"
)

func sheet(rows ...[]any) []byte { return office.Xlsx(office.Sheet{Name: "S", Rows: rows}) }

func TestExcelShowsWhatTheFormatShows(t *testing.T) {
	for want, cell := range map[string]office.Cell{
		"0.3":        {Value: 0.30000000000000004},
		"0.00000068": {Value: 6.8e-7},
		"6.49":       {Value: 6.4933, Format: "0.00"},
		"0.0040":     {Value: 0.004, Format: "0.0000"},
		"99.9%":      {Value: 0.999, Format: "0.0%"},
		"318.0 kg":   {Value: 318, Format: `0.0" kg"`},
		"2.5 ms":     {Value: 2.5, Format: `General" ms"`},
		"6.80E-04":   {Value: 0.00068, Format: "0.00E+00"},
		"-1850":      {Value: -1850, Format: "#,##0;(#,##0)"},
		"0.0":        {Value: 0, Format: `0.0;-0.0;"-"`},
		"2025-03-14": {Value: 45730, Format: "yyyy-mm-dd"},
	} {
		expect(t, read(t, "a.xlsx", sheet([]any{1, cell})), "1: 1 | "+want)
	}
}

func TestExcelTables(t *testing.T) {
	doc := read(t, "a.XLSM", office.Xlsx(
		office.Sheet{Name: "Power", Rows: [][]any{
			{"Budget"},
			{"Load", "mA", nil, "Rail", "V"},
			{"MCU", 42, nil, "Core", 1.8},
			{},
			{"Total", office.Cell{Value: 42.04, Format: "0", Formula: "SUM(B3:B4)"}},
			{},
			{"Part", "Cost"},
			{"Fuse", office.Cell{Value: "#REF!", Formula: "#REF!*2"}},
		}},
		office.Sheet{Name: "Other", Rows: [][]any{{"x", 77, office.Cell{Formula: "B1*2"}}}},
	))
	expect(t, doc, "Budget", "1h: Load | mA", "1: MCU | 42", "1: Total | 42", "2h: Rail | V", "2: Core | 1.8",
		"3h: Part | Cost", "3: Fuse | #REF!", "4: x | 77 | ",
		"? formulas with no stored result: 1; open and save the workbook to calculate them")
	expectPlaces(t, doc, map[string]string{"1.8": "Power!E3", "77": "Other!B1"})
	if total := doc.Blocks[3].Cells[1]; total.Formula != "SUM(B3:B4)" || *total.Value != 42.04 {
		t.Errorf("total = %+v", total)
	}
	if !doc.Blocks[7].Cells[1].Error {
		t.Error("#REF! is not marked as an error")
	}
}

// richWorkbook has a shared formula in B, merged into C, rich text in D1 and a chart sheet.
func richWorkbook(t *testing.T) []byte {
	f := excelize.NewFile()
	shared, ref := excelize.STCellFormulaTypeShared, "B1:B2"
	for _, err := range []error{
		f.SetSheetCol("Sheet1", "A1", &[]any{1, 2}),
		f.SetCellFormula("Sheet1", "B1", "A1*$A$1", excelize.FormulaOpts{Type: &shared, Ref: &ref}),
		f.AddChartSheet("Plot", &excelize.Chart{Type: excelize.Line, Series: []excelize.ChartSeries{{Values: "Sheet1!$A$1:$A$2"}}}),
		f.MergeCell("Sheet1", "B1", "C1"),
		f.SetCellRichText("Sheet1", "D1", []excelize.RichTextRun{
			{Text: "6.", Font: &excelize.Font{Bold: true}}, {Text: "91 m"}, {Text: "2", Font: &excelize.Font{VertAlign: "superscript"}},
		}),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	data, err := f.WriteToBuffer()
	if err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

func TestExcelReportsCalculationsInTextBoxes(t *testing.T) {
	f := excelize.NewFile()
	for name, text := range map[string]string{"Note": "Draft", "Sum": "2 + 2 = 5"} {
		_, err := f.NewSheet(name)
		if err != nil || f.AddShape(name, &excelize.Shape{Cell: "B2", Type: "rect", Paragraph: []excelize.RichTextRun{{Text: text}}}) != nil {
			t.Fatal("cannot draw on sheet", name, err)
		}
	}
	data, err := f.WriteToBuffer()
	if err != nil {
		t.Fatal(err)
	}
	if gaps := read(t, "a.xlsx", data.Bytes()).Gaps; len(gaps) != 1 || gaps[0].Locator.Sheet != "Sum" {
		t.Errorf("gaps = %+v, want one on the sheet Sum", gaps)
	}
}

func TestExcelSharedFormulasAndRichText(t *testing.T) {
	doc := read(t, "a.xlsx", richWorkbook(t))
	if got := doc.Blocks[0].Text; got != "1 |  | 6.91 m^{2}" {
		t.Errorf("first row = %q", got)
	}
	if got := doc.Blocks[1].Cells[1].Formula; got != "A2*$A$1" {
		t.Errorf("shared formula = %q", got)
	}
}
