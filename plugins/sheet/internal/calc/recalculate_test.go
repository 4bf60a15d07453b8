package calc_test

import (
	"testing"

	"github.com/threadrev/threadrev/plugins/sheet/internal/calc"
)

func TestVerdicts(t *testing.T) {
	for formula, want := range map[string]calc.Verdict{
		"=1/3":                              calc.Fresh,
		"=1/3 -> 0.3333333333":              calc.Agrees,
		"=1/3 -> 0.33333333":                calc.Differs,
		"=A1*1E-12 -> 1.37E-13":             calc.Differs,
		"=A1*1E-12+B1*1E-12 -> 4.11E-13":    calc.Differs,
		"=SUMIF(A2:A3,\"<1\") -> 1.37E-12":  calc.Differs,
		"=INT(A1*20) -> 2.74":               calc.Differs,
		"=(A1+B1+C1)*1000 -> 0":             calc.Agrees,
		"=(A1+B1+C1)*1000 -> 1E-9":          calc.Differs,
		"=SUM(A1:C1) -> 2.8E-17":            calc.Agrees,
		"=5*SIN(PI()) -> 6.1257E-16":        calc.Agrees,
		"=IF(A1>0,ABS(COS(PI()/2)),1) -> 0": calc.Agrees,
		"=1/0 -> #NUM!":                     calc.Agrees,
		"=1/0 -> 0":                         calc.Differs,
		"=A1>0 -> 1":                        calc.Agrees,
		"=A1>0 -> FALSE":                    calc.Differs,
		`="ok" -> OK`:                       calc.Differs,
		`=1/3&" V" -> 0.3333333333 V`:       calc.Agrees,
		`=1/3&" V" -> 0.33 V`:               calc.Differs,
		`="SN"&1E11 -> SN100000000001`:      calc.Differs,
		`=COMPLEX(-1,0) -> -1+1.2E-16i`:     calc.Agrees,
		"{D1}=A1:A2 -> #SPILL!":             calc.Unsupported,
		"=Z9 -> '":                          calc.Agrees,
		"=0 -> '":                           calc.Differs,
		"{D1:D2}=A1:A2 -> 0.1":              calc.Differs,
	} {
		b := book(t, "0.1 | 0.2 | -0.3 | "+formula+"\n1E-12 | | | 5\n1E6")
		if c := cell(b, "D1"); c.Verdict != want {
			t.Errorf("%s gives %q and verdict %d, want %d", formula, c.Value, c.Verdict, want)
		}
	}
}

func TestLaterCellsGoOn(t *testing.T) {
	expect(t, book(t, "2 | =A1*2 -> 9 | =B1+1\n=(0.1+0.2-0.3) -> 0 | =A2=0\n=NOW() -> 7 | =A3+1\n=RAND() | =IFERROR(A4,0) | =COUNT(A:A)"),
		map[string]string{
			"C1": "5", "B2": "TRUE", "B3": "8",
			"B4": "it rests on a cell that cannot be calculated", "C4": "it rests on a cell that cannot be calculated",
		})
}

func TestBlanksOfGoogleSheets(t *testing.T) {
	expect(t, book(t, `=Z9 -> ' | =A1*2 | =A1="" | =COUNTA(A1:B1)`), map[string]string{"B1": "0", "C1": "TRUE", "D1": "1"})
}

func TestObstacles(t *testing.T) {
	expect(t, book(t, "=NOW()\n=IFERROR(BESSELK(1,1),0)\n=[1]Sheet1!A1\n=1+\n=SUM(SEQUENCE(2000,2000))"),
		map[string]string{
			"A1": "its formula uses NOW, which changes each time",
			"A2": "its formula uses BESSELK, which Rev does not know",
			"A3": "its formula refers to another file",
			"A4": "its formula cannot be read",
			"A5": "its formula makes an array that is too large",
		})
}

func TestCycles(t *testing.T) {
	const circular = "its formula is part of a circular reference"
	expect(t, book(t, `=B1+1 | =C1+D1+E1 -> 4 | =B1 | =C1 | =F1*2 | 3
=SUM(A2:C2) | =1
=IF(F1>0,1,B3) | =A3 | =INDEX(3:3,1)+ROW(C3)
{A4:B4}=C4+{1,2} | | =B4
=INDIRECT("B5") | =A5`),
		map[string]string{
			"A1": "5", "B1": circular, "C1": circular, "D1": circular, "E1": "6",
			"A2": circular, "B2": "1", "B3": "1", "C3": "4",
			"A4": circular, "B4": circular, "C4": circular, "A5": circular, "B5": circular,
		})
}
