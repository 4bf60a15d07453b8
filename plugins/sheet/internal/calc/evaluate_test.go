package calc_test

import (
	"maps"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/threadrev/threadrev/plugins/sheet/internal/booktest"
	"github.com/threadrev/threadrev/plugins/sheet/internal/calc"
	"github.com/threadrev/threadrev/sdk"
)

func TestOperators(t *testing.T) {
	expectFormulas(t, booktest.Build("2 | '3 | x | TRUE | #N/A"), map[string]string{
		"-A1^2": "4", "A1+B1+D1+F1": "6", "A1+C1": "#VALUE!", "50%*A1": "1", "1/F1": "#DIV/0!", "1/0+E1": "#DIV/0!",
		"1E308*10": "#NUM!", "F1": "0", "+C1": "x", `A1/3&D1&F1`: "0.666666666666667TRUE",
		`C1="X"`: "TRUE", "B1=3": "FALSE", "B1>9": "TRUE", `F1=""`: "TRUE", "0.1+0.2=0.3": "TRUE", "A1<>E1": "#N/A",
		"0.1+0.2-0.3": "0", "(0.1+0.2-0.3)": "5.55111512312578E-17", `"2024-03-15"+1`: "45367",
		`"1,5"*2`: "its formula reads text in a way that depends on the locale",
	})
}

func TestChoices(t *testing.T) {
	expectFormulas(t, booktest.Build("2 | 3\n4 | 5"), map[string]string{
		"IF(A1>1,A2,NOW())": "4", "IF(0,1)": "FALSE", "IF(1,,2)": "0", `IF("x",1,2)`: "#VALUE!", "SUM(IF(1,A1:A2,B1:B2))": "6",
		"CHOOSE(2.9,A1,B1)": "3", "CHOOSE(3,1,2)": "#VALUE!", "IFERROR(1/0,A1)": "2", "IFNA(1/0,1)": "#DIV/0!",
		"LET(_xlpm.a,A1:A2,_xlpm.b,SUM(_xlpm.a),_xlpm.b*2)": "12", "LET(a,1,LET(a,2,a)+a)": "3",
	})
}

func TestReferences(t *testing.T) {
	expectFormulas(t, booktest.Build("1 | 2 | =A1\n3 | 4\n5 | 6", "# My sheet\n10", "# Last\n100"), map[string]string{
		"'my SHEET'!A1": "10", "SUM('My sheet:Last'!A1:B2)": "110", "SUM((A1,B2:B3))": "11", "SUM(A:B 2:2)": "7", "A1 B2": "#NULL!",
		"A1:A3*2": "6", "SUM(A1:A3*2)": "6", "A1:B3": "#VALUE!", "SUM(_xlfn.SINGLE(B:B))": "4", "SUM(A1:A2:B3)": "21",
		"ROW()&COLUMN()&ROW(B7:B9)": "2267", "SUMPRODUCT(ROW(1:3))": "6", "ISFORMULA(C1)": "TRUE",
		"SUM(OFFSET(A1,1,0,2,2))": "18", "OFFSET(A1,-1,0)": "#REF!", `INDIRECT("Last!A"&A1)`: "100", `INDIRECT("1+1")`: "#REF!",
		`INDIRECT("R1C1",FALSE)`: "its formula uses INDIRECT in a way that Rev does not know",
		"Gone!A1":                "its formula refers to a sheet that Rev cannot find",
	})
}

func TestNames(t *testing.T) {
	w := booktest.Build("1\n2", "10")
	w.Names = []sdk.DefinedName{
		{Name: "mass", Formula: "Sheet1!$A$1"},
		{Name: "Mass", Formula: "Sheet2!$A$1", Sheet: new(1)},
		{Name: "beside", Formula: "Sheet1!$A1"},
		{Name: "doubled", Formula: "SUM(Sheet1!$A$1:$A$2*2)"},
		{Name: "both", Formula: "(Sheet1!$A$1,Sheet1!$A$2)"},
		{Name: "loop", Formula: "loop+1"},
		{Name: "_xlnm.Print_Area", Formula: "Sheet1!$A$1:$B$2"},
	}
	expectFormulas(t, w, map[string]string{
		"MASS+Sheet2!mass": "11", "beside": "2", "doubled": "6", "SUM(both)": "3", "nothing": "#NAME?",
		"loop": "its formula is part of a circular reference",
	})
	want := map[string]calc.Range{"mass": {Area: booktest.Area("A1")}, "Mass": {Sheet: 1, Area: booktest.Area("A1")}}
	if diff := cmp.Diff(want, maps.Collect(recalculated(t, w).Named())); diff != "" {
		t.Error(diff)
	}
}

func TestTables(t *testing.T) {
	w := booktest.Build("Count | Each | All\n2 | 3 | =[@Count]*[@Each]\n4 | 5 | =Parts[[#This Row],[Count]]*Parts[Each]\n | | =SUM([All])")
	w.Sheets[0].Tables = []sdk.Table{
		{Area: booktest.Area("A1:C4"), Name: "Parts", Columns: []string{"Count", "Each", "All"}, Header: true, Totals: true},
	}
	expectFormulas(t, w, map[string]string{
		"Parts[[#Totals],[All]]": "26", "SUM(parts[[Count]:[Each]])": "14", "ROWS(Parts)&ROWS(Parts[#All])": "24",
		"Parts[[#Headers],[Each]]": "Each", "Parts[Cost]": "its formula refers to a table or a column that Rev cannot find",
	})
}

func TestArrayFormulas(t *testing.T) {
	b := book(t, "1 | {B1:C3}=A1:A2*{10,100} | | =SUM(_xlfn.ANCHORARRAY(F1)) | =C2 | {F1:F2}=IF(A1:A2>1,A1:A2,ROW())\n2")
	expect(t, b, map[string]string{"B1": "10", "C2": "200", "B3": "#N/A", "D1": "3", "E1": "200"})
}

func TestSubtotals(t *testing.T) {
	w := booktest.Build("1 | #N/A\n2 | 7\n4\n=SUBTOTAL(9,A1:A3)\n8")
	w.Sheets[0].HiddenRows, w.Sheets[0].Filter = []int{3, 5}, new(booktest.Area("A1:A3"))
	expectFormulas(t, w, map[string]string{
		"SUBTOTAL(9,A:A)": "11", "SUBTOTAL(109,A:A)": "3", "SUBTOTAL(4,B:B)": "#N/A",
		"AGGREGATE(9,6,B:B)": "7", "AGGREGATE(15,6,A1:A3/(A1:A3>1),1)": "2",
	})
}

func TestWorkbookSettings(t *testing.T) {
	w := booktest.Build("=1/3 | =A1*3 | =YEAR(0)")
	w.AsShown, w.From1904, booktest.Strip(w, 0, "A1").Decimals = true, true, new(2)
	expect(t, recalculated(t, w), map[string]string{"A1": "0.33", "B1": "0.99", "C1": "1904"})
}
