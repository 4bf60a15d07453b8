package document_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/threadrev/threadrev/engine/document"
	"github.com/threadrev/threadrev/fixtures/office"
)

// Each page has a heading and ten calculations, each after 40 words of prose.
const (
	perPage = 10
	prose   = "The load is shared between the parts in proportion to their ratings, and the worst case is taken at the end of life, " +
		"when the supply is at its highest and the enclosure has reached its working temperature."
)

func longMarkdown(pages int) []byte {
	var out strings.Builder
	for i := range pages * perPage {
		if i%perPage == 0 {
			fmt.Fprintf(&out, "## Stage %d\n\n", i/perPage)
		}
		fmt.Fprintf(&out, "%s\n\nP<sub>%d</sub> = $\\frac{%[2]d}{4}$ = %[2]d*0.25 = **%g W**\n\n", prose, i, float64(i)/4)
	}
	return []byte(out.String())
}

func longWord(pages int) []byte {
	var body []office.XML
	for i := range pages * perPage {
		if i%perPage == 0 {
			body = append(body, office.Heading(1, "Stage"))
		}
		n := fmt.Sprint(i)
		body = append(body, office.Paragraph(prose), p(office.Run("P"), office.Run(n, office.Subscript), office.Run(" = "),
			office.Equation(office.Fraction(office.Math(n), office.Math("4"))), office.Run(fmt.Sprintf(" = %g W", float64(i)/4), office.Bold)))
	}
	return office.Docx(body...)
}

func longPDF(pages int) []byte {
	var page string
	for i := range perPage {
		y := 760 - 70*float64(i)
		page += text(40, y, 10, prose[:80]) + text(40, y-12, 10, prose[80:160]) + text(40, y-24, 10, prose[160:]) +
			text(40, y-44, 10, "P = 12 / 4 = 3 W")
	}
	return pdf("", slices.Repeat([]string{page}, pages)...)
}

// trace is a logger's sheet, with four numbers in each row.
func trace(rows int) []byte {
	cells := [][]any{{"t", "V", "I", "P"}}
	for i := range rows {
		t := float64(i) / 7
		cells = append(cells, []any{t, t / 3, t / 11, t * t})
	}
	return sheet(cells...)
}

func BenchmarkRead(b *testing.B) {
	for _, c := range []struct {
		name, unit string
		size       int
		build      func(int) []byte
	}{
		{"a.md", "pages", 100, longMarkdown},
		{"a.docx", "pages", 100, longWord},
		{"a.pdf", "pages", 100, longPDF},
		{"a.xlsx", "rows", 10000, trace},
	} {
		for _, size := range []int{c.size, 10 * c.size} {
			b.Run(fmt.Sprintf("%s/%s=%d", c.name[2:], c.unit, size), func(b *testing.B) {
				read(b, c.name, c.build(1)) // starts the PDF reader
				data := c.build(size)
				b.ReportAllocs()
				for b.Loop() {
					read(b, c.name, data)
				}
			})
		}
	}
}

func BenchmarkParse(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		document.Parse("1.0", "Adding a second bank, so it is *820 uF*, not 680.\nThat makes `470*820e-6` about 0.39 s.")
	}
}
