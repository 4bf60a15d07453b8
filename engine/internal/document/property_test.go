package document_test

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/fixtures/office"
)

var fragments = strings.Split("*¦**¦_¦~~¦~¦$¦$$¦\\[¦\\]¦\\¦`¦```¦```math\n¦\n¦\n\n¦\r\n¦ ¦    ¦\t¦|¦ | ¦|-|-|\n¦# ¦> ¦- ¦1. ¦---\n¦,¦;¦\"¦sep=;\n¦"+
	"<sub>¦</sub>¦<br>¦<table>¦<tr>¦<td>¦</table>¦<s>¦<!--¦-->¦<h2>¦&mu;¦&¦[¦](¦)¦![equation](x)¦µF¦\u00A0¦  ¦│¦─¦x¦=¦6.91¦42", "¦")

func jumble(random *rand.Rand, pieces []string, count int) string {
	var out strings.Builder
	for range random.IntN(count) {
		out.WriteString(pieces[random.IntN(len(pieces))])
	}
	return out.String()
}

// checkRead holds any input to the promises that Read makes about all input.
func checkRead(t *testing.T, name string, data []byte) {
	t.Helper()
	doc, err := document.Read(t.Context(), name, data, document.DefaultLimits)
	if err == nil {
		checkShape(t, doc, data)
		return
	}
	named := errors.Is(err, document.ErrDamaged) || errors.Is(err, document.ErrTooLarge) ||
		errors.Is(err, document.ErrEncrypted) || errors.Is(err, document.ErrUnsupported)
	if !named {
		t.Fatalf("%v, given %q", err, data)
	}
}

func checkShape(t *testing.T, doc *document.Document, data []byte) {
	t.Helper()
	for _, b := range doc.Blocks {
		var cells []string
		for _, c := range b.Cells {
			cells = append(cells, b.Text[c.Start:c.End])
		}
		isRow := b.Kind == document.Row
		if isRow != (b.Table > 0) || isRow && strings.Join(cells, " | ") != b.Text || utf8.Valid(data) && !utf8.ValidString(b.Text) {
			t.Fatalf("%s has the block %+v, given %q", doc.Name, b, data)
		}
	}
}

func checkText(t *testing.T, src string) {
	t.Helper()
	for _, name := range []string{"a.md", "a.txt", "a.csv"} {
		checkRead(t, name, []byte(src))
	}
	checkShape(t, document.Parse("message", src), []byte(src))
}

func TestAnyTextIsReadOrRefused(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 3000 {
		checkText(t, jumble(random, fragments, 30))
	}
}

// Wherever a number survives reading, its line is true and an edit hits its bytes.
func TestNumbersAreTracedToTheirSource(t *testing.T) {
	const number = "77.125"
	random := rand.New(rand.NewPCG(2, 2))
	for i := range 4000 {
		name := []string{"a.md", "a.txt"}[i%2]
		before, after := jumble(random, fragments, 15), jumble(random, fragments, 15)
		data := []byte(before + number + after)
		doc := read(t, name, data)
		if !strings.Contains(strings.Join(outline(doc), ""), number) {
			continue
		}
		at := find(t, doc, number)
		if line := doc.Locate(at).Line; doc.Blocks[at.Block].Kind != document.Row && line != 1+strings.Count(before, "\n") {
			t.Fatalf("line %d in %s: %q", line, name, data)
		}
		edited, err := document.Replace(t.Context(), name, data, document.DefaultLimits, document.Edit{At: at, With: "88.125"})
		if string(edited) != before+"88.125"+after {
			t.Fatalf("%s: %q became %q (%v)", name, data, edited, err)
		}
	}
}

func TestDamagedFilesAreReadOrRefused(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	digits := regexp.MustCompile(`\d+`)
	for name, data := range map[string][]byte{
		"a.docx": office.Docx(office.Heading(1, "A"), office.Table([]string{"a", "1"}), p(picture(9, 9), office.Equation(office.Math("x")))),
		"a.xlsx": sheet([]any{"a", "b"}, []any{office.Cell{Value: 1, Format: "0%", Formula: "B2"}, 2}),
	} {
		original := parts(t, data)
		for range 150 {
			damaged := map[string]string{}
			for _, part := range slices.Sorted(maps.Keys(original)) {
				damaged[part] = digits.ReplaceAllStringFunc(original[part], func(n string) string {
					if len(n) < 4 && random.IntN(20) == 0 {
						return []string{"", "0", "-1", "99", "x"}[random.IntN(5)]
					}
					return n
				})
			}
			checkRead(t, name, office.Zip(damaged))
			checkRead(t, name, data[:random.IntN(len(data))])
		}
	}
}

func TestAnyPageIsLaidOut(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	pages := make([]string, 200)
	for i := range pages {
		for range 40 {
			x, y := 50+6*float64(random.IntN(20)), 600+3*float64(random.IntN(30))
			pages[i] += []string{
				text(x, y, 10, "a ="), text(x, y, 7, fmt.Sprint(i)), text(x, y, 20, `\(`), text(x, y, 0, "x"),
				rule(x, y, 20, 0.4), rule(40, y, 150, 0.4), rule(x, 590, 0.4, 120),
			}[random.IntN(7)]
		}
	}
	checkRead(t, "a.pdf", pdf("", pages...))
}

func FuzzText(f *testing.F) {
	f.Add(strings.Join(fragments, ""))
	f.Add("| a | b |\n|-|-|\n| $x$ | **1** |\n\n$$\nt = 2\n$$")
	f.Fuzz(checkText)
}

func FuzzSheet(f *testing.F) {
	book := parts(f, sheet([]any{"a", "b"}, []any{office.Cell{Value: 1, Format: "0%", Formula: "B2"}, 2}))
	const name = "xl/worksheets/sheet1.xml"
	f.Add(book[name])
	f.Fuzz(func(t *testing.T, xml string) {
		changed := maps.Clone(book)
		changed[name] = xml
		checkRead(t, "a.xlsx", office.Zip(changed))
	})
}

func FuzzPage(f *testing.F) {
	f.Add(text(50, 700, 10, "I =") + text(74, 707, 7, `\(12`) + rule(73, 702.3, 20, 0.4) + text(77, 693, 10, "40") + image(99, 695, 30, 20))
	f.Fuzz(func(t *testing.T, content string) { checkRead(t, "a.pdf", pdf("", content)) })
}

func FuzzWord(f *testing.F) {
	f.Add(string(p(field("REF", office.Run("&")), textBox("1"), office.Equation(office.Fraction(office.Math("1"), "")))))
	f.Add(string(office.Heading(2, "A") + office.Table([]string{"a", "1"})))
	f.Fuzz(func(t *testing.T, body string) { checkRead(t, "a.docx", office.Docx(office.XML(body))) })
}
