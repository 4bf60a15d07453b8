package document_test

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"strings"
	"testing"

	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/fixtures/office"
)

func replace(t *testing.T, name string, data []byte, old, with string) []byte {
	t.Helper()
	at, original := find(t, read(t, name, data), old), bytes.Clone(data)
	edited, err := document.Replace(t.Context(), name, data, document.DefaultLimits, document.Edit{At: at, With: with})
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(data, original) {
		t.Error("the source was changed")
	}
	return edited
}

func TestReplaceInTextKeepsEveryOtherByte(t *testing.T) {
	for _, c := range [][3]string{
		{"a.md", "\uFEFF[x](6.91) &mu; **6.91** s\r\n6.91", "\uFEFF[x](6.91) &mu; **6.493** s\r\n6.91"},
		{"a.md", "> $$\n> t&Delta; = 6.91\n> $$", "> $$\n> t&Delta; = 6.493\n> $$"},
		{"a.md", "|a|b|\n|-|-|\n|x|<i>6.</i>91|", "|a|b|\n|-|-|\n|x|<i>6.493</i>|"},
		{"a.txt", "a\r  6.91 s\r", "a\r  6.493 s\r"},
		{"a.csv", "a;b\r\n\"x\"\"\r\ny\"; \"\"\"t\"\" 6.91\"\r\n", "a;b\r\n\"x\"\"\r\ny\"; \"\"\"t\"\" 6.493\"\r\n"},
		{"a.tsv", string(utf16("t\t6.91\n")), string(utf16("t\t6.493\n"))},
	} {
		if got := replace(t, c[0], []byte(c[1]), "6.91", "6.493"); string(got) != c[2] {
			t.Errorf("got %q, want %q", got, c[2])
		}
	}
}

func TestReplaceInWordKeepsEveryOtherByte(t *testing.T) {
	for name, build := range map[string]func(first, second string) office.Word{
		"split runs": func(a, b string) office.Word {
			return office.Word{Body: []office.XML{p(office.Run("a & b < "+a, office.Bold), office.Run(b+" s, 6.91"))}}
		},
		"equation": func(a, b string) office.Word {
			return office.Word{Body: []office.XML{p(office.Equation(office.Fraction(office.Math(a)+office.Math(b), office.Math("2"))))}}
		},
		"table": func(a, b string) office.Word {
			return office.Word{Body: []office.XML{office.Table([]string{"t", a + b})}}
		},
		"footnote": func(a, b string) office.Word {
			return office.Word{Body: []office.XML{p(`<w:r><w:footnoteReference w:id="1"/></w:r>`)}, Footnotes: []office.XML{office.Paragraph(a, b)}}
		},
	} {
		t.Run(name, func(t *testing.T) {
			got := parts(t, replace(t, "a.docx", build("6.", "91").Bytes(), "6.91", "6.493"))
			for part, want := range parts(t, build("6.493", "").Bytes()) {
				if got[part] != want {
					t.Errorf("%s is\n%s\nwant\n%s", part, got[part], want)
				}
			}
		})
	}
}

func TestReplaceInWordKeepsAnExposedSpace(t *testing.T) {
	edited := replace(t, "a.docx", office.Docx(p(office.Run("6."), `<w:r><w:t>91 s</w:t></w:r>`)), "6.91", "7")
	if xml := parts(t, edited)["word/document.xml"]; !strings.Contains(xml, `<w:t xml:space="preserve"> s<`) {
		t.Errorf("Word would drop the space in %s", xml)
	}
}

func TestReplaceInExcel(t *testing.T) {
	data := sheet([]any{"about 2.5 s", office.Cell{Value: 0.931, Format: "0.0%"}, office.Cell{Value: -6.91, Format: `0.00" s"`}, 7})
	for _, edit := range [][2]string{{"2.5", "1.87"}, {"93.1", "99.9"}, {"6.91", "6.5"}} {
		data = replace(t, "a.xlsx", data, edit[0], edit[1])
	}
	doc := read(t, "a.xlsx", data)
	expect(t, doc, "1: about 1.87 s | 99.9% | -6.50 s | 7")
	if cells := doc.Blocks[0].Cells; *cells[1].Value != 0.999 || *cells[2].Value != -6.5 {
		t.Errorf("stored %v and %v", *cells[1].Value, *cells[2].Value)
	}
	find(t, read(t, "a.xlsx", replace(t, "a.xlsx", richWorkbook(t), "6.91", "6.49")), "6.49 m^{2}")
}

func TestSeveralEditsAreMadeTogether(t *testing.T) {
	for name, data := range map[string][]byte{
		"a.md":   []byte("P = 18 W\n\nrise = 19 × 2 = 36 °C\n"),
		"a.docx": office.Docx(p(office.Run("P = 18 W")), p(office.Run("rise = 19 × 2 = 36 °C"))),
	} {
		doc := read(t, name, data)
		edits := []document.Edit{{At: find(t, doc, "19"), With: "22.25"}, {At: find(t, doc, "36"), With: "44.5"}, {At: find(t, doc, "18"), With: "9"}}
		edited, err := document.Replace(t.Context(), name, data, document.DefaultLimits, edits...)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if got := read(t, name, edited).Blocks; got[0].Text != "P = 9 W" || got[1].Text != "rise = 22.25 × 2 = 44.5 °C" {
			t.Errorf("%s reads %v", name, got)
		}
		if _, err := document.Replace(t.Context(), name, data, document.DefaultLimits, edits[0], edits[0]); err == nil {
			t.Errorf("%s took two edits of one place", name)
		}
	}
}

// The first edit takes out the stored result that depends on it, and so moves the bytes of the second.
func TestSeveralCellsAreEditedTogether(t *testing.T) {
	data := sheet([]any{office.Cell{Value: 82.0, Formula: "B1+A2"}, 11.0}, []any{71.0})
	doc := read(t, "a.xlsx", data)
	edited, err := document.Replace(t.Context(), "a.xlsx", data, document.DefaultLimits, document.Edit{At: find(t, doc, "11"), With: "12.5"}, document.Edit{At: find(t, doc, "71"), With: "9"})
	if err != nil {
		t.Fatal(err)
	}
	if got := read(t, "a.xlsx", edited).Blocks; !strings.HasSuffix(got[0].Text, "12.5") || !strings.HasPrefix(got[1].Text, "9") {
		t.Errorf("it reads %v", got)
	}
}

func TestReplaceRefuses(t *testing.T) {
	for _, c := range []struct {
		name       string
		data       []byte
		with, says string
	}{
		{"a.pdf", pdf("", text(50, 700, 10, "t = 6.91")), "6.49", "made from"},
		{"formula.xlsx", sheet([]any{office.Cell{Value: 6.91, Formula: "1+5.91"}}), "6.49", "S!A1 holds a formula"},
		{"field.docx", office.Docx(p(field("REF t", office.Run("6.91")))), "6.49", "by hand"},
		{"box.docx", office.Docx(p(textBox("6.91"))), "6.49", "by hand"},
		{"entity.md", []byte("6&#46;91"), "6.49", "by hand"},
		{"splits.csv", []byte("t,6.91"), "6,49", "read back"},
	} {
		at := find(t, read(t, c.name, c.data), "6.91")
		if _, err := document.Replace(t.Context(), c.name, c.data, document.DefaultLimits, document.Edit{At: at, With: c.with}); err == nil || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%s: got %v, want %q", c.name, err, c.says)
		}
	}
	for _, at := range []document.Span{{Block: 1, End: 1}, {Start: 1, End: 1}, {End: 5}, {End: 99}} {
		if _, err := document.Replace(t.Context(), "a.csv", []byte("1,2"), document.DefaultLimits, document.Edit{At: at, With: "7"}); err == nil {
			t.Errorf("%+v is editable", at)
		}
	}
}

func parts(t testing.TB, data []byte) map[string]string {
	t.Helper()
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	contents := map[string]string{}
	for _, f := range archive.File {
		content, err := fs.ReadFile(archive, f.Name)
		if err != nil {
			t.Fatal(err)
		}
		contents[f.Name] = string(content)
	}
	return contents
}
