package document_test

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/fixtures/office"
	"github.com/threadrev/threadrev/sdk"
)

// result returns one for a cell of the first sheet. A text that starts with "#" is an error.
func result(ref string, value any) sdk.Result {
	r := sdk.Result{Column: int(ref[0]-'A') + 1, Row: int(ref[1] - '0')}
	switch v := value.(type) {
	case float64:
		r.Holds, r.Number = sdk.HoldsNumber, v
	case bool:
		if r.Holds = sdk.HoldsLogical; v {
			r.Number = 1
		}
	case string:
		if r.Holds, r.Text = sdk.HoldsText, v; strings.HasPrefix(v, "#") {
			r.Holds = sdk.HoldsError
		}
	}
	return r
}

func refreshed(t *testing.T, data []byte, results ...sdk.Result) []byte {
	t.Helper()
	fresh, err := document.Refresh(t.Context(), "a.xlsx", data, document.Limits{}, results)
	if err != nil {
		t.Fatal(err)
	}
	return fresh
}

func expectRefresh(t *testing.T, source, want string, results ...sdk.Result) {
	t.Helper()
	build := func(rows string) book { return book{sheets: []string{sheetData(rows)}, before: byExcel} }
	if diff := cmp.Diff(build(want).parts(), parts(t, refreshed(t, build(source).bytes(), results...))); diff != "" {
		t.Errorf("parts (-want +got):\n%s", diff)
	}
}

func TestRefreshWritesEachKindOfResult(t *testing.T) {
	for _, c := range []struct {
		source string
		value  any
		want   string
	}{
		{`<c s="4"><f>Z1</f><v>1</v></c>`, 2.5, `<c s="4"><f>Z1</f><v>2.5</v></c>`},
		{`<c t="n"><f>Z1</f><v/></c>`, 1e-30, `<c t="n"><f>Z1</f><v>1E-30</v></c>`},
		{`<c t='str' s="0"><f>Z1</f><extLst/></c>`, -3.0, `<c s="0"><f>Z1</f><v>-3</v><extLst/></c>`},
		{`<c t="inlineStr"><f>Z1</f><is><t>old</t></is></c>`, true, `<c t="b"><f>Z1</f><v>1</v></c>`},
		{`<x:c><x:f>Z1</x:f></x:c>`, "#N/A", `<x:c t="e"><x:f>Z1</x:f><x:v>#N/A</x:v></x:c>`},
		{`<c><f>Z1</f></c>`, " a<b\r\x01_x0041_", `<c t="str"><f>Z1</f><v xml:space="preserve"> a&#60;b&#13;_x0001__x005F_x0041_</v></c>`},
		{`<c><f>Z1</f></c>`, "", `<c t="str"><f>Z1</f><v xml:space="preserve"></v></c>`},
	} {
		const other = `<c><f>1</f><v>0</v></c></row>`
		expectRefresh(t, "<row>"+c.source+other, "<row>"+c.want+other, result("A1", c.value))
	}
}

func TestRefreshFillsAnArray(t *testing.T) {
	const anchor = `<f t="array" ref="A1:B5">X1:Y5</f>`
	expectRefresh(t,
		`<row r="1"><c r="A1">`+anchor+`</c><c r="D1" s="4"/></row><row r="3"/><row r="4"><c r="A4" s="4"/></row>`,
		`<row r="1"><c r="A1">`+anchor+`<v>1</v></c><c r="B1"><v>2</v></c><c r="D1" s="4"/></row><row r="2"><c r="B2"><v>3</v></c></row>`+
			`<row r="3"><c r="A3"><v>4</v></c></row><row r="4"><c r="A4" s="4"><v>5</v></c><c r="B4"><v>6</v></c></row><row r="5"><c r="A5" t="b"><v>0</v></c></row>`,
		result("A5", false), result("A1", 1.0), result("B1", 2.0), result("B2", 3.0), result("A3", 4.0), result("A4", 5.0), result("B4", 6.0))
}

func TestRefreshRefuses(t *testing.T) {
	data := oneSheet(sheetData(sheetRow("", 1, calculated("A1", 1)))).bytes()
	for says, r := range map[string]sdk.Result{
		"S!A1 holds no formula": result("A1", 2.0),
		"S!C1 holds no formula": result("C1", 2.0),
		"S!B7 holds no formula": result("B7", 2.0),
		"no sheet 2":            {Sheet: 1, Column: 2, Row: 1},
		"would not read back":   result("B1", math.Inf(1)),
	} {
		if _, err := document.Refresh(t.Context(), "a.xlsx", data, document.Limits{}, []sdk.Result{r}); !strings.Contains(fmt.Sprint(err), says) {
			t.Errorf("got %v, want %q", err, says)
		}
	}
}

func TestRefreshKeepsResultsApartFromPlaceholders(t *testing.T) {
	for maker, settings := range map[string]string{"XlsxWriter": byXlsxWriter, "unmarked": ""} {
		t.Run(maker, func(t *testing.T) {
			b := oneSheet(sheetData(sheetRow("", 5, calculated("A1-A1", 0), calculated(`"0"`, 0), calculated("RAND()", 0), calculated("A1", 0))))
			b.after = settings
			data := refreshed(t, replace(t, "a.xlsx", b.bytes(), "5", "6"), result("B1", 0.0), result("C1", "0"))
			expect(t, read(t, "a.xlsx", data), "1: 6 | 0 | 0 |  | ")
			expect(t, read(t, "a.xlsx", refreshed(t, data, result("E1", 6.0))), "1: 6 | 0 | 0 |  | 6")
		})
	}
}

func TestExcelEditSurvivesTheLayoutThatItsClearedResultsGive(t *testing.T) {
	label := func(formula, text string) string { return `<c t="str"><f>` + formula + "</f><v>" + text + "</v></c>" }
	b := oneSheet(sheetData(
		sheetRow("", "Bus", 12, 3),
		sheetRow(`r="3"`, "Part", label(`"Load at "&amp;B1`, "Load at 12")),
		sheetRow("", "Fan", calculated("B1*C1", 36)),
	))
	doc := b.read(t)
	expect(t, doc, "1: Bus | 12 | 3", "2h: Part | Load at 12", "2: Fan | 36")
	edited, err := document.Replace(t.Context(), "a.xlsx", b.bytes(), document.Limits{},
		document.Edit{At: find(t, doc, "12"), With: "24"}, document.Edit{At: find(t, doc, "3"), With: "4"})
	if err != nil {
		t.Fatal(err)
	}
	fresh := refreshed(t, edited, result("B3", "Load at 24"), result("B4", 96.0))
	expect(t, read(t, "a.xlsx", fresh), "1: Bus | 24 | 4", "2h: Part | Load at 24", "2: Fan | 96")
}

// The numbers are not what their formulas give, to show that LibreOffice reads the stored ones.
func TestLibreOfficeShowsRefreshedResults(t *testing.T) {
	if _, err := exec.LookPath("soffice"); err != nil || testing.Short() {
		t.Skip("it needs LibreOffice, and some seconds")
	}
	one := office.Cell{Formula: "1"}
	source := parts(t, sheet([]any{one, one, office.Cell{Formula: `" a<b & V_x"`}, one, office.Cell{Formula: "1>0"}, office.Cell{Formula: "NA()"}}))
	source["xl/workbook.xml"] = strings.Replace(source["xl/workbook.xml"], "<sheets>", byExcel+"<sheets>", 1)
	dir := t.TempDir()
	data := refreshed(t, office.Zip(source),
		result("A1", 2.5), result("B1", 0.0), result("C1", " a<b & V_x"), result("D1", 1e-7), result("E1", true), result("F1", "#N/A"))
	if err := os.WriteFile(filepath.Join(dir, "a.xlsx"), data, 0o600); err != nil {
		t.Fatal(err)
	}
	convert := exec.CommandContext(t.Context(), "soffice", "-env:UserInstallation=file://"+t.TempDir(), "--headless", "--convert-to", "csv", "a.xlsx")
	convert.Dir = dir
	if out, err := convert.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	const want = "2.5,0, a<b & V_x,0.0000001,TRUE,#N/A\n"
	if got, err := os.ReadFile(filepath.Join(dir, "a.csv")); string(got) != want {
		t.Errorf("got %q (%v), want %q", got, err, want)
	}
}
