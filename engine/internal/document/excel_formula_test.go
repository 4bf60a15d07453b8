package document_test

import (
	"html"
	"testing"

	"github.com/threadrev/threadrev/engine/internal/document"
)

func hasFormula(c document.Cell) bool { return c.Formula != "" }

func TestExcelDoubtsOnlyTheZerosOfScripts(t *testing.T) {
	zeros := sheetData(sheetRow("", 0, calculated("A1", 0), styled(percent, 0)))
	mixed := sheetData(sheetRow("", 0, calculated("A1", 0), calculated("2", 2)))
	for name, c := range map[string]struct {
		book book
		want string
	}{
		"Excel":                   {book{sheets: []string{zeros}, before: byExcel, after: `<calcPr calcId="191029"/>`}, "1: 0 | 0 | 0.00%"},
		"LibreOffice":             {book{sheets: []string{zeros}, before: `<fileVersion appName="Calc"/>`}, "1: 0 | 0 | 0.00%"},
		"XlsxWriter":              {book{sheets: []string{zeros}, before: byExcel, after: byXlsxWriter}, "1: 0 |  | 0.00%"},
		"XlsxWriter, some given":  {book{sheets: []string{mixed}, before: byExcel, after: byXlsxWriter}, "1: 0 |  | 2"},
		"XlsxWriter, manual":      {book{sheets: []string{zeros}, before: byExcel, after: `<calcPr calcId="124519" calcMode="manual" calcOnSave="0"/>`}, "1: 0 |  | 0.00%"},
		"unmarked, only zeros":    {oneSheet(zeros), "1: 0 |  | 0.00%"},
		"unmarked, other results": {oneSheet(mixed), "1: 0 | 0 | 2"},
	} {
		t.Run(name, func(t *testing.T) {
			doc := c.book.read(t)
			expect(t, doc, c.want)
			if cell := doc.Blocks[0].Cells[1]; cell.Formula != "A1" || (cell.Value == nil) != (cell.Start == cell.End) {
				t.Errorf("B1 = %+v", cell)
			}
		})
	}
}

func TestExcelGivesEveryCellItsFormula(t *testing.T) {
	doc := oneSheet(sheetData(
		sheetRow("", `<c t="str"><f>"Rev "&amp;Z9</f><v>Rev B</v></c>`),
		sheetRow("", `<c><f t="array" ref="A2:B3">X1:Y2*2</f><v>1</v></c>`, 2, 3),
		sheetRow("", 4, "<c/>"),
		sheetRow("", `<c><f t="dataTable" ref="A4:B4" dtr="1" r1="Z1"/><v>5</v></c>`, 6),
		sheetRow("", `<c s="1"><f>Z1</f><v>7</v></c>`),
	)).read(t)
	expectCells(t, doc, hasFormula,
		`S!A1="Rev "&Z9 S!A2=X1:Y2*2:1 S!B2=X1:Y2*2:2 S!A3=X1:Y2*2:4 S!B3=X1:Y2*2 S!A4=TABLE(Z1,):5 S!B4=TABLE(Z1,):6 S!A5=Z1`)
	empty := doc.Blocks[2].Cells[1]
	if at := doc.Locate(document.Span{Block: 2, Start: empty.Start, End: empty.End}); at.Cell != "B3" {
		t.Errorf("the formula with no result is at %v", at)
	}
}

func TestExcelMovesSharedFormulas(t *testing.T) {
	for first, want := range map[string]string{
		"C1+$C1+C$1+$C$1":                "D2+$C2+D$1+$C$1",
		"SUM(C:C,$C:D,3:$4,Z1:AA2)":      "SUM(D:D,$C:E,4:$4,AA2:AB3)",
		`LOG10(C1)*1E3+1.5E-3+LEN("C1")`: `LOG10(D2)*1E3+1.5E-3+LEN("C1")`,
		"'Q1 C1'!C1+Q1!C1+Q1:Q4!C1":      "'Q1 C1'!D2+Q1!D2+Q1:Q4!D2",
		"Parts[[#This Row],[C1]]*g_C1":   "Parts[[#This Row],[C1]]*g_C1",
		`'It''s C1'!C1&"a""C1"&Größe!c1`: `'It''s C1'!D2&"a""C1"&Größe!D2`,
		"T[a']C1]+[1]S!C1+#REF!+C1#":     "T[a']C1]+[1]S!D2+#REF!+D2#",
		"SUM(C1:INDEX(D:D,2))":           "SUM(D2:INDEX(E:E,2))",
	} {
		doc := oneSheet(sheetData(sheetRow("", `<c><f t="shared" si="0" ref="A1:B2">`+html.EscapeString(first)+`</f></c>`), sheetRow("", 1, `<c><f t="shared" si="0"/></c>`))).read(t)
		expectCells(t, doc, hasFormula, "S!A1="+first+" S!B2="+want)
	}
	orphan := oneSheet(sheetData(sheetRow("", "a", `<c><f t="shared" si="3"/><v>1</v></c>`))).read(t)
	expect(t, orphan, "1: a | 1", "? a formula is copied from one that the file has lost; enter it again")
}
