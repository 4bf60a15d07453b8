package document_test

import (
	"encoding/json"
	"fmt"
	"os"
	"testing"

	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/fixtures/peersheet"
)

func budgetFile(t testing.TB, budget peersheet.Budget) []byte {
	t.Helper()
	data, err := os.ReadFile(budget.Xlsx(t))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// BenchmarkWorkbook reads a workbook, and takes it to and from the form that is stored.
func BenchmarkWorkbook(b *testing.B) {
	for _, formulas := range []int{10_000, 100_000} {
		for _, spelling := range []string{"shared", "spelled"} {
			b.Run(fmt.Sprint("read/", spelling, "/", formulas), func(b *testing.B) {
				data := budgetFile(b, peersheet.Budget{Parts: formulas / 10, Shared: spelling == "shared"})
				b.ReportAllocs()
				for b.Loop() {
					read(b, "a.xlsx", data)
				}
			})
		}
		b.Run(fmt.Sprint("store/", formulas), func(b *testing.B) {
			doc := read(b, "a.xlsx", budgetFile(b, peersheet.Budget{Parts: formulas / 10}))
			b.ReportAllocs()
			for b.Loop() {
				b.ReportMetric(float64(len(encode(b, doc)))/1e6, "MB")
			}
		})
		b.Run(fmt.Sprint("load/", formulas), func(b *testing.B) {
			stored := encode(b, read(b, "a.xlsx", budgetFile(b, peersheet.Budget{Parts: formulas / 10})))
			b.ReportAllocs()
			for b.Loop() {
				decode(b, stored)
			}
		})
	}
}

func encode(t testing.TB, doc *document.Document) []byte {
	t.Helper()
	stored, err := json.Marshal(doc)
	if err != nil {
		t.Fatal(err)
	}
	return stored
}

func decode(t testing.TB, stored []byte) *document.Document {
	t.Helper()
	doc := new(document.Document)
	if err := json.Unmarshal(stored, doc); err != nil {
		t.Fatal(err)
	}
	return doc
}
