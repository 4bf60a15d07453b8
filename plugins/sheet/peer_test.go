//go:build peers

package main_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/threadrev/threadrev/plugins/internal/readers"
	"github.com/threadrev/threadrev/plugins/sheet/internal/calc"
	"github.com/xuri/excelize/v2"
)

var (
	peerSeed  = flag.Uint64("peer.seed", 1, "the seed of the first random workbook")
	peerBooks = flag.Int("peer.books", 4, "how many random workbooks to compare")
)

const (
	peerRows     = 40
	peerFormulas = 2500
)

// peerGrammar has the ways to expand each <symbol>. The first way is never recursive.
//
// It keeps to what LibreOffice and Excel are meant to agree on. So it has no logical values in ranges,
// no text in arithmetic, no search of unsorted data by halving, and no rounding of inexact numbers.
// In the data, A rises, B has eighths of either sign, C has small whole numbers, D has words, and E has gaps and text.
var peerGrammar = map[string][]string{
	"formula": {"<n>", "<n>", "<n>", "<x>", "<t>", "<b>", "<z>"},
	"row":     {"1", "2", "3", "7", "12", "19", "26", "33", "40"},
	"k":       {"2", "1", "3", "5", "Data!C<row>"},
	"p":       {"0.25", "0.05", "0.5", "0.9", "0.999"},
	"range":   {"Data!B1:B40", "Data!$C$<row>:$C$40", "Data!A<row>:C<row>", "Data!E:E", "Data!B2:E9", "masses"},
	"column":  {"Data!B1:B40", "Data!A1:A40", "Data!C1:C40"},
	"test":    {`Data!C1:C40,<k>`, `Data!B1:B40,">"&<k>`, `Data!D1:D40,<word>`, `Data!D1:D40,"*t"`, `Data!E1:E40,"<>3"`, `Data!E1:E40,"<=2"`},
	"word":    {`"nut"`, `"BOLT"`, "Data!D<row>"},
	"date":    {"45366", "DATE(2000+<k>,<k>*3,<k>*7)", "(36000+Data!A<row>*97)"},
	"flag":    {"TRUE", "FALSE"},

	// Numbers that are exact in binary.
	"x": strings.Fields(`Data!B<row> <k> Data!F<row> (<x>+<x>) (<x>-<x>) <x>*<k> -<x> <k>^2 ABS(<x>) SIGN(<x>) INT(<x>) TRUNC(<x>)
		MOD(<x>,<k>) QUOTIENT(<x>,<k>) EVEN(<x>) ODD(<x>) MROUND(ABS(<x>),<k>) CEILING(ABS(<x>),<k>) FLOOR(ABS(<x>),<k>)
		_xlfn.CEILING.MATH(<x>,<k>,1) _xlfn.FLOOR.MATH(<x>,<k>) SUM(<range>,<x>) MIN(<range>) MAX(<range>,<x>) COUNT(<range>)
		COUNTA(<range>) COUNTBLANK(Data!E1:E40) MEDIAN(<column>) LARGE(<column>,<k>) SMALL(<column>,<k>) QUARTILE(<column>,3)
		RANK(Data!C<row>,Data!C1:C40) MODE(<k>,4,4,4) SUMSQ(<range>) SUMPRODUCT(<column>,<column>) SUMPRODUCT((<column>><k>)*<column>)
		COUNTIF(<test>) COUNTIFS(<test>,<test>) SUMIF(<test>,<column>) SUMIFS(<column>,<test>,<test>) _xlfn.MAXIFS(<column>,<test>)
		SUBTOTAL(9,<range>) IF(<b>,<x>,<x>) CHOOSE(1+MOD(<k>,2),<x>,<x>) IFERROR(VLOOKUP(<x>,Data!A:C,2),-1)
		_xlfn.IFNA(MATCH(<word>,Data!D1:D40,0),0) IFERROR(LOOKUP(<x>,Data!A1:A40,<column>),0) INDEX(Data!A1:C40,<row>,2)
		SUM(OFFSET(Data!A1,<k>,1,<k>,2)) INDIRECT("Data!B"&<row>) LEN(<t>) IFERROR(SEARCH("t",<t>),0) IFERROR(FIND("o",<t>),0)
		FACT(<k>) COMBIN(9+<k>,<k>) GCD(<k>*6,<k>*4) LCM(<k>,<k>) _xlfn.BITXOR(<k>,<k>) HEX2DEC(DEC2HEX(-<k>)) YEAR(<date>) MONTH(<date>)
		DAY(<date>) WEEKDAY(<date>,2) _xlfn.ISOWEEKNUM(<date>) (EOMONTH(<date>,<k>)-EDATE(<date>,-<k>)) NETWORKDAYS(<date>,<date>)
		(WORKDAY(<date>,<k>)-45000) MINUTE(TIME(<k>,<k>*13,0))`),

	"n": strings.Fields(`<x> <n>*<n> <n>/<k> <x>% (<x>/7+<x>) ROUND(<x>/7,<k>) ROUNDUP(<x>/7,1) ROUNDDOWN(<x>/7,2) ROUND(<x>,2) SQRT(ABS(<n>))
		EXP(<p>*<k>) LN(2+ABS(<n>)) LOG10(<k>) LOG(<k>,3) POWER(<k>,<p>) SIN(<x>) COS(<x>) TAN(<p>) ATAN(<n>) ATAN2(<k>,<x>) ASIN(<p>) ACOS(<p>)
		SINH(<p>) TANH(<n>) ACOSH(<k>) DEGREES(<n>) AVERAGE(<column>) STDEV(<column>) VARP(<column>) AVEDEV(<column>) SKEW(<column>)
		KURT(<column>) GEOMEAN(Data!C1:C40) HARMEAN(Data!A1:A40) PERCENTILE(<column>,<p>) TRIMMEAN(<column>,0.25) CORREL(<column>,<column>)
		SLOPE(<column>,<column>) FORECAST(<x>,Data!B1:B40,Data!A1:A40) COVAR(<column>,<column>) STEYX(Data!B1:B40,Data!C1:C40)
		NORMDIST(<k>,<p>,<k>,<flag>) NORMINV(<p>,<x>,<k>) ERF(<p>) ERFC(<k>) WEIBULL(<k>,<k>,7,<flag>) EXPONDIST(<k>,<p>,<flag>)
		POISSON(<k>,<k>,<flag>) BINOMDIST(<k>,12,<p>,<flag>) GAMMALN(<k>+<p>) PMT(<p>/10,<k>,<x>) FV(<p>,<k>,<k>,<k>,1) PV(<p>,<k>,<x>)
		NPV(<p>,Data!C1:C9) IMABS(<z>) CONVERT(<n>,"km","mm") IFERROR(AVERAGEIF(<test>,<column>),0) MDETERM(Data!A1:B2)`),

	"b": strings.Fields(`<x>><x> <x><=<x> <x>=<x> <word>=<word> <word><<word> AND(<b>,<b>) OR(<b>,<b>) NOT(<b>) _xlfn.XOR(<b>,<b>)
		ISNUMBER(Data!E<row>) ISBLANK(Data!E<row>) ISTEXT(Data!E<row>) ISEVEN(<k>) ISERROR(1/<x>) EXACT(<t>,<t>)`),

	"t": strings.Fields(`<word> <t>&<t> <t>&<k>/8 LEFT(<t>,<k>) RIGHT(<t>,<k>) MID(<t>,<k>,<k>) UPPER(<t>) LOWER(<t>) PROPER(<word>) TRIM(<t>)
		REPT(<word>,<k>) SUBSTITUTE(<t>,"t","--") REPLACE(<word>,2,<k>,"x") _xlfn.TEXTJOIN("/",TRUE,Data!E1:E9) IF(<b>,<t>,<t>)
		TEXT(<x>,"0.00") TEXT(<k>*12345/7,"#,##0.0") TEXT(<p>,"0.0%") TEXT(<k>/7000,"0.00E+00") TEXT(<date>,"yyyy-mm-dd")
		FIXED(<k>*999/7,2) DEC2BIN(<k>,8) ADDRESS(<k>,<k>*9)`),

	"z": strings.Fields(`COMPLEX(<k>,Data!B<row>) IMSUM(<z>,<z>) IMPRODUCT(<z>,<z>) IMDIV(<z>,COMPLEX(<k>,<k>)) IMCONJUGATE(<z>)
		IMSQRT(COMPLEX(<k>,<k>)) IMEXP(COMPLEX(<p>,<k>)) IMLN(COMPLEX(<k>,<k>))`),
}

var peerSymbol = regexp.MustCompile(`<[a-z]+>`)

func expand(random *rand.Rand, text string, depth int) string {
	return peerSymbol.ReplaceAllStringFunc(text, func(symbol string) string {
		ways := peerGrammar[strings.Trim(symbol, "<>")]
		if depth > 3 {
			ways = ways[:1]
		}
		return expand(random, ways[random.IntN(len(ways))], depth+1)
	})
}

// writeRandomWorkbook writes formulas without results, so that LibreOffice has to calculate them.
func writeRandomWorkbook(t *testing.T, path string, seed uint64) {
	t.Helper()
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	random, f := rand.New(rand.NewPCG(seed, 0)), excelize.NewFile()
	_, err := f.NewSheet("Data")
	must(err)
	must(f.SetDefinedName(&excelize.DefinedName{Name: "masses", RefersTo: "Data!$B$5:$C$20"}))
	words, mixed := []string{"bolt", "Nut", "washer", "rivet", "o ring"}, []any{nil, "none", 1, 2, 3, 4.5}
	for i := 1; i <= peerRows; i++ {
		row := strconv.Itoa(i)
		must(f.SetSheetRow("Data", "A"+row, &[]any{
			3*i + random.IntN(3), float64(random.IntN(801)-400) / 8, 1 + random.IntN(6),
			words[random.IntN(len(words))], mixed[random.IntN(len(mixed))],
		}))
		must(f.SetCellFormula("Data", "F"+row, fmt.Sprintf("F%d+B%d", i+1, i)))
	}
	// LibreOffice's COUNTIFS passes over blanks at either end of its first range.
	must(f.SetCellValue("Data", "E1", 1))
	must(f.SetCellValue("Data", "E"+strconv.Itoa(peerRows), 1))
	for i := 1; i <= peerFormulas; i++ {
		must(f.SetCellFormula("Sheet1", "A"+strconv.Itoa(i), expand(random, "<formula>", 0)))
	}
	must(f.SaveAs(path))
}

// TestAgreesWithLibreOffice has LibreOffice calculate random workbooks, and checks its results as stored ones.
//
//	go test -tags peers -run LibreOffice ./plugins/sheet -peer.seed 1 -peer.books 4
func TestAgreesWithLibreOffice(t *testing.T) {
	soffice, err := exec.LookPath("soffice")
	if err != nil {
		t.Skip("LibreOffice is not installed")
	}
	in, out := t.TempDir(), t.TempDir()
	convert := exec.CommandContext(t.Context(), soffice, "-env:UserInstallation=file://"+t.TempDir(), "--headless", "--convert-to", "xlsx", "--outdir", out)
	var names []string
	for i := range uint64(*peerBooks) {
		name := fmt.Sprintf("seed-%d.xlsx", *peerSeed+i)
		writeRandomWorkbook(t, filepath.Join(in, name), *peerSeed+i)
		names, convert.Args = append(names, name), append(convert.Args, filepath.Join(in, name))
	}
	if output, err := convert.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	agree := 0
	for _, name := range names {
		book := recalculateFile(t, filepath.Join(out, name))
		for i := range book.Cells {
			if c := &book.Cells[i]; c.Verdict == calc.Agrees {
				agree++
			} else if c.Formula != nil {
				t.Errorf("%s, row %d: %s = %q, and %q in LibreOffice. %s", name, c.Row, c.Strip.Formula, c.Value, c.Stored(), book.Obstacle(c))
			}
		}
	}
	if want := len(names) * (peerFormulas + peerRows); agree != want {
		t.Errorf("%d of %d formulas agree", agree, want)
	}
	t.Logf("%d formulas agree", agree)
}

func recalculateFile(t *testing.T, path string) *calc.Book {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	workbook, err := readers.Workbook(filepath.Base(path), data)
	if err != nil {
		t.Fatal(err)
	}
	book, err := calc.Load(workbook)
	if err != nil {
		t.Fatal(err)
	}
	book.Recalculate()
	return book
}
