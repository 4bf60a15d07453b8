package document_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/fixtures/office"
	"github.com/threadrev/threadrev/sdk"
)

// strips writes a strip a line: its place and length, what it holds, and then
// after "@" the texts that its spans point at.
func strips(doc *document.Document) []string {
	var lines []string
	for _, sheet := range doc.Workbook.Sheets {
		for _, s := range sheet.Strips {
			line := fmt.Sprintf("%s!%c%d×%d", sheet.Name, 'A'+s.Column-1, s.Row, s.Count)
			add := func(has bool, format string, value any) {
				if has {
					line += fmt.Sprintf(" "+format, value)
				}
			}
			add(s.Formula != "", "=%s", s.Formula)
			add(s.Fills != nil, "fills %v", s.Fills)
			add(s.Holds != "", "%s", s.Holds)
			add(s.Numbers != nil, "%v", s.Numbers)
			add(s.Texts != nil, "%q", s.Texts)
			add(s.Shown != nil, "shown %q", s.Shown)
			add(s.Unit != "", "in %s", s.Unit)
			if s.Decimals != nil {
				add(true, "to %d", *s.Decimals)
			}
			add(s.Date, "%s", "date")
			add(s.Hidden, "%s", "hidden")
			var quotes []string
			for i := 0; i < len(s.Spans); i += 2 {
				quote, _ := doc.Quote(document.Span{Block: s.Block + i/2, Start: s.Spans[i], End: s.Spans[i+1]})
				quotes = append(quotes, quote)
			}
			add(quotes != nil, "@%s", strings.Join(quotes, "|"))
			lines = append(lines, line)
		}
	}
	return lines
}

func expectStrips(t *testing.T, doc *document.Document, want ...string) {
	t.Helper()
	if diff := cmp.Diff(want, strips(doc)); diff != "" {
		t.Errorf("strips (-want +got):\n%s", diff)
	}
}

func TestWorkbookNeedsAFormula(t *testing.T) {
	if doc := oneSheet(sheetData(sheetRow("", "Mass", 3))).read(t); doc.Workbook != nil {
		t.Errorf("got %+v", doc.Workbook)
	}
}

func TestWorkbookJoinsCopiesOfAFormula(t *testing.T) {
	const copied = `<c><f t="shared" si="0"/><v>%d</v></c>`
	expectStrips(t, oneSheet(sheetData(
		sheetRow("", "Budget"),
		sheetRow(`r="3"`, 1, `<c><f t="shared" si="0" ref="B3:B6">A3*$A$3</f><v>1</v></c>`, calculated("SUM(A$3:A3)", 1)),
		sheetRow("", 2, fmt.Sprintf(copied, 2), calculated("SUM(A$3:A4)", 3)),
		sheetRow("", 3, `<c t="e"><f t="shared" si="0"/><v>#N/A</v></c>`, calculated("SUM(A$3:A4)", 3)),
		sheetRow("", 4, fmt.Sprintf(copied, 4), "<c><f>SUM(A$3:A5)</f><v/></c>"),
	)).read(t),
		`S!A1×1 text ["Budget"] @Budget`,
		"S!A3×4 number [1 2 3 4] @1|2|3|4",
		"S!B3×2 =A3*$A$3 number [1 2] @1|2",
		`S!B5×1 =A5*$A$3 error ["#N/A"] @#N/A`,
		"S!B6×1 =A6*$A$3 number [4] @4",
		"S!C3×2 =SUM(A$3:A3) number [1 3] @1|3",
		"S!C5×1 =SUM(A$3:A4) number [3] @3",
		"S!C6×1 =SUM(A$3:A5) @",
	)
}

func TestWorkbookHoldsRawValues(t *testing.T) {
	b := oneSheet(sheetData(sheetRow("",
		" a ", `<c t="s"><v>0</v></c>`, `<c t="b"><v>1</v></c>`, `<c t="d"><v>1900-03-01T12:00:00</v></c>`,
		`<c t="str"><f>""</f><v></v></c>`, `<c t="str"><f>A1</f></c>`, `<c><f t="array" ref="G1:I1">{1,2,3}</f><v>1</v></c>`, 2, "<c/>",
		`<c><f t="dataTable" ref="J1:J1" r1="A1"/><v>5</v></c>`,
	)))
	b.strings = `<si><r><t>V</t></r><r><rPr><vertAlign val="subscript"/></rPr><t>in</t></r></si>`
	expectStrips(t, b.read(t),
		`S!A1×1 text [" a "] @a`,
		`S!B1×1 text ["Vin"] shown ["V_{in}"] @V_{in}`,
		"S!C1×1 logical [1] @TRUE",
		"S!D1×1 number [61.5] date @61.5",
		`S!E1×1 ="" text [""] @`,
		"S!F1×1 =A1 @",
		"S!G1×1 ={1,2,3} fills &{7 1 9 1} number [1] @1",
		"S!H1×1 number [2] @2",
		"S!J1×1 =TABLE(,A1) fills &{10 1 10 1} number [5] @5",
	)
}

func TestWorkbookTellsWhatFormatsShow(t *testing.T) {
	expectStrips(t, read(t, "a.xlsx", sheet(
		[]any{"Share", "Cost", "Power (kW)", "Due", "Load"},
		[]any{
			office.Cell{Value: 0.125, Format: "0.0%"}, office.Cell{Value: 3, Format: `"$"0.00`}, office.Cell{Value: 1500, Format: "0.0,"},
			office.Cell{Value: 61, Format: "yyyy-mm-dd"}, office.Cell{Formula: "C2", Format: `0 "W"`},
		},
	)),
		`S!A1×1 text ["Share"] @Share`, "S!A2×1 number [0.125] in % to 3 @12.5%",
		`S!B1×1 text ["Cost"] @Cost`, "S!B2×1 number [3] in $ to 2 @$3.00",
		`S!C1×1 text ["Power (kW)"] @Power (kW)`, "S!C2×1 number [1500] in W to -2 @1500.0 W",
		`S!D1×1 text ["Due"] @Due`, "S!D2×1 number [61] date @1900-03-01",
		`S!E1×1 text ["Load"] @Load`, "S!E2×1 =C2 in W to 0 @",
	)
}

func TestWorkbookMarksWhatIsHidden(t *testing.T) {
	expectStrips(t, book{
		sheets: []string{
			`<cols><col min="2" max="2" hidden="1"/></cols>` + sheetData(
				sheetRow("", 1, 2, styled(struck, 3), styled(blanked, 4), `<c s="2"><f>A1</f></c>`, 5, 6),
				sheetRow(`hidden="1"`, "secret"),
			) + `<mergeCells><mergeCell ref="F1:G1"/></mergeCells>`,
			sheetData(sheetRow("", 7), sheetRow("", 8)),
		},
		states: []string{"", "veryHidden"},
	}.read(t),
		"S!A1×1 number [1] @1", `S!A2×1 text ["secret"] hidden`, "S!B1×1 number [2] hidden @", "S!C1×1 number [3] hidden",
		"S!D1×1 number [4] hidden @", "S!E1×1 =A1 hidden @", "S!F1×1 number [5] @5", "S!G1×1 number [6] hidden @",
		"T!A1×2 number [7 8] hidden",
	)
}

func TestWorkbookDropsPlaceholders(t *testing.T) {
	b := oneSheet(sheetData(sheetRow("", 0, calculated("A1", 0), `<c><f t="array" ref="C1:D1">{1,2}</f><v>0</v></c>`, 0)))
	b.after = byXlsxWriter
	expectStrips(t, b.read(t), "S!A1×1 number [0] @0", "S!B1×1 =A1 @", "S!C1×1 ={1,2} fills &{3 1 4 1} @")
}

func TestWorkbookHasNamesTablesAndSettings(t *testing.T) {
	b := book{
		sheets: []string{"<sheetData/>", sheetData(sheetRow(`hidden="1"`, calculated("1", 1))) +
			`<autoFilter ref="A1:B9"/><mergeCells><mergeCell ref="D1:E2"/></mergeCells>`},
		before: `<workbookPr date1904="1"/>`,
		after: `<definedNames><definedName name="_xlnm.Print_Area" localSheetId="1">S!$A$1</definedName>` +
			`<definedName name="g">9.81</definedName><definedName name="m" localSheetId="2">T!$A$1</definedName></definedNames><calcPr fullPrecision="0"/>`,
		extra: map[string]string{
			"xl/_rels/T.xml.rels": "<Relationships>" + link("table", "table.xml") + "</Relationships>",
			"xl/table.xml": `<table displayName="Parts" ref="A1:B9" totalsRowCount="1">` +
				`<tableColumns><tableColumn name="Part"/><tableColumn name="Dry_x000a_mass"/></tableColumns></table>`,
		},
	}
	parts := b.parts()
	parts["xl/workbook.xml"] = strings.Replace(parts["xl/workbook.xml"], "<sheets>", `<sheets><sheet name="Macros"/>`, 1)
	got := read(t, "a.xlsx", office.Zip(parts)).Workbook
	got.Sheets[1].Strips = nil
	table := sdk.Area{Left: 1, Top: 1, Right: 2, Bottom: 9}
	want := &sdk.Workbook{
		Sheets: []sdk.Sheet{{Name: "S"}, {
			Name: "T", HiddenRows: []int{1}, Filter: &table, Merges: []sdk.Area{{Left: 4, Top: 1, Right: 5, Bottom: 2}},
			Tables: []sdk.Table{{Area: table, Name: "Parts", Columns: []string{"Part", "Dry\nmass"}, Header: true, Totals: true}},
		}},
		Names:    []sdk.DefinedName{{Name: "g", Formula: "9.81"}, {Name: "m", Formula: "T!$A$1", Sheet: new(1)}},
		From1904: true, AsShown: true,
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("workbook (-want +got):\n%s", diff)
	}
}

func TestWorkbookHasTheCellsThatNoBlockHas(t *testing.T) {
	const rows, columns = 2600, 100
	row := sheetRow("", calculated("1", 1), strings.Repeat("<c><v>2</v></c>", columns-1))
	got := oneSheet(sheetData(strings.Repeat(row, rows))).read(t).Workbook.Sheets[0].Strips
	if placed, rest := got[0], got[1]; len(got) != 2*columns || len(placed.Spans) != 2*placed.Count || rest.Spans != nil || placed.Count+rest.Count != rows {
		t.Errorf("%d strips, starting with %d cells that have %d offsets and %d that have %d", len(got), placed.Count, len(placed.Spans), rest.Count, len(rest.Spans))
	}
}

func TestWorkbookIsLeftOutIfItsTextsWouldExhaustMemory(t *testing.T) {
	build := func(copies int) book {
		return book{
			sheets:  []string{sheetData(sheetRow("", calculated("1", 1))), sheetData(strings.Repeat(sheetRow("", `<c t="s"><v>0</v></c>`), copies))},
			states:  []string{"", "hidden"},
			strings: "<si><t>1" + strings.Repeat("x", 1<<20) + "</t></si>",
		}
	}
	if build(100).read(t).Workbook == nil || build(200).read(t).Workbook != nil {
		t.Error("the limit is not between 100 and 200 MB")
	}
}
