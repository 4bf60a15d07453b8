package document_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/threadrev/threadrev/engine/internal/document"
)

func expectEdit(t *testing.T, source book, old, with string, want book) {
	t.Helper()
	if diff := cmp.Diff(want.parts(), parts(t, replace(t, "a.xlsx", source.bytes(), old, with))); diff != "" {
		t.Errorf("parts (-want +got):\n%s", diff)
	}
}

func TestExcelEditKeepsEveryOtherByte(t *testing.T) {
	build := func(cell any) book {
		return book{
			sheets: []string{sheetData(sheetRow("", "Share", cell, calculated("Z9+1", 1))) + `<sheetProtection sheet="0" objects="1"/>`},
			after:  `<calcPr calcMode="manual" iterate="1"/>`,
			extra:  map[string]string{"xl/vbaProject.bin": "\x00\x01"},
		}
	}
	expectEdit(t, build(6.91), "6.91", "6.493", build(6.493))
	expectEdit(t, build(styled(percent, 0.0691)), "6.91", "7.125", build(styled(percent, 0.07125)))
	expectEdit(t, build("a &amp; b\r\n= 6.91 s"), "6.91", "<7", build("a &amp; b\r\n= &lt;7 s"))
}

func TestExcelEditLeavesASharedStringToItsOtherCells(t *testing.T) {
	const shared = `<c t="s" s="0"><v>0</v></c>`
	build := func(first string) book {
		b := oneSheet(sheetData(sheetRow("", first, shared)))
		b.strings = `<x:si><x:r><x:rPr><x:b/></x:rPr><x:t>t = 6.</x:t></x:r><x:r><x:t>91 s</x:t></x:r></x:si>`
		return b
	}
	expectEdit(t, build(shared), "6.91", "7",
		build(`<c t="inlineStr" s="0"><is><r><rPr><b/></rPr><t>t = 7</t></r><r><t xml:space="preserve"> s</t></r></is></c>`))
}

func TestExcelEditClearsTheResultsThatDependOnIt(t *testing.T) {
	build := func(value float64, result, settings string) book {
		stale := func(formula string) string { return "<c><f>" + formula + "</f>" + result + "</c>" }
		return book{
			sheets: []string{
				sheetData(
					sheetRow("", stale("T!A1+1"), value, stale("SUM(B:B)"), stale("mass*2"), calculated("SUM(B2:B9)", 3)),
					sheetRow("", stale(`INDIRECT("B1")`), calculated("T!B1", 4), `<c><f t="array" ref="C2:D2">A1*{1,2}</f>`+result+"</c>", "<c>"+result+"</c>"),
				),
				sheetData(sheetRow("", stale("'s'!$B$1"), calculated(`LEN("S!B1")`, 4))),
			},
			states: []string{"", "hidden"},
			after:  `<definedNames><definedName name="Mass">S!$B$1</definedName></definedNames>` + settings,
		}
	}
	for before, after := range map[string]string{
		"": `<calcPr fullCalcOnLoad="1"/>`,
		`<calcPr iterate="1" fullCalcOnLoad="0"/>`: `<calcPr fullCalcOnLoad="1" iterate="1"/>`,
	} {
		expectEdit(t, build(6.91, "<v>8</v>", before), "6.91", "7", build(7, "", after))
	}
}

func TestExcelEditRespectsProtection(t *testing.T) {
	const opened = `<protectedRanges><protectedRange sqref="D4 A1:B1" %s/></protectedRanges>`
	for _, c := range []struct {
		style        int
		ranges, says string
	}{
		{says: "S!B1 is locked"},
		{style: unlocked, says: "<nil>"},
		{ranges: fmt.Sprintf(opened, ""), says: "<nil>"},
		{ranges: fmt.Sprintf(opened, `password="CC3D"`), says: "S!B1 is locked"},
	} {
		b := oneSheet(sheetData(sheetRow("", "t", styled(c.style, 6.91))) + `<sheetProtection sheet="1"/>` + c.ranges)
		_, err := document.Replace(t.Context(), "a.xlsx", b.bytes(), document.Limits{}, document.Edit{At: find(t, b.read(t), "6.91"), With: "7"})
		if !strings.Contains(fmt.Sprint(err), c.says) {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}

func TestExcelEditKnowsTables(t *testing.T) {
	build := func(mass int, total string) book {
		b := oneSheet(sheetData(sheetRow("", "Part", "Mass at 25 °C"), sheetRow("", "Fan", mass), sheetRow("", "Total", total)))
		b.after, b.extra = byXlsxWriter, map[string]string{
			"xl/_rels/S.xml.rels": "<Relationships>" + link("table", "table.xml") + "</Relationships>",
			"xl/table.xml":        `<table displayName="Parts" ref="A1:B2"/>`,
		}
		return b
	}
	const sum = "SUM(Parts[Mass at 25 °C])"
	source := build(71, calculated(sum, 71))
	expectEdit(t, source, "71", "72", build(72, "<c><f>"+sum+"</f></c>"))
	if _, err := document.Replace(t.Context(), "a.xlsx", source.bytes(), document.Limits{}, document.Edit{At: find(t, source.read(t), "25"), With: "26"}); err == nil {
		t.Error("a header is editable, though the table's own part repeats it")
	}
}

func TestExcelEditKeepsANumberANumber(t *testing.T) {
	b := oneSheet(sheetData(sheetRow("", "t", 6.91)))
	_, err := document.Replace(t.Context(), "a.xlsx", b.bytes(), document.Limits{}, document.Edit{At: find(t, b.read(t), "6.91"), With: "about 7"})
	if !strings.Contains(fmt.Sprint(err), `"about 7" is not one`) {
		t.Errorf("got %v", err)
	}
}
