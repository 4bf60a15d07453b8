package document_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/document/internal/delimited"
	"github.com/threadrev/threadrev/engine/internal/document/internal/draft"
	"github.com/threadrev/threadrev/engine/internal/document/internal/markdown"
	"github.com/threadrev/threadrev/engine/internal/document/internal/plain"
	"github.com/threadrev/threadrev/engine/internal/document/internal/xlsx"
)

const logColumns = 25

// logAndBudget returns a synthetic log of readings between two small tables.
func logAndBudget(name string, readings int) []byte {
	budget := [][]string{{"Part", "Mass"}, {"Fan", "2"}, {"Total", "2"}}
	log := append([][]string{slices.Repeat([]string{"V"}, logColumns)}, slices.Repeat([][]string{slices.Repeat([]string{"1"}, logColumns)}, readings)...)
	var out strings.Builder
	var b book
	for _, table := range [][][]string{budget, log, budget} {
		var rows []string
		for i, row := range table {
			switch name {
			case "a.xlsx":
				rows = append(rows, `<row><c t="str"><v>`+strings.Join(row, `</v></c><c t="str"><v>`)+"</v></c></row>")
			case "a.md":
				if i == 1 {
					out.WriteString(strings.Repeat("|-", len(row)) + "|\n")
				}
				out.WriteString("|" + strings.Join(row, "|") + "|\n")
			default:
				out.WriteString(strings.Join(row, "\t") + "\n")
			}
		}
		out.WriteString("\n")
		b.sheets = append(b.sheets, sheetData(rows...))
	}
	if name == "a.xlsx" {
		return b.bytes()
	}
	return []byte(out.String())
}

var tabular = []string{"a.csv", "a.txt", "a.md", "a.xlsx"}

func TestALongTableCostsOnlyItsOwnTail(t *testing.T) {
	for _, name := range tabular {
		t.Run(name, func(t *testing.T) {
			doc := read(t, name, logAndBudget(name, draft.MostCells/logColumns*8/5))
			type extent struct{ Rows, Partial int }
			got := make([]extent, 3)
			for _, b := range doc.Blocks {
				if got[b.Table-1].Rows++; b.Partial {
					got[b.Table-1].Partial++
				}
			}
			const head = (draft.MostCells - 12) / logColumns
			if diff := cmp.Diff([]extent{{3, 0}, {head, head}, {3, 0}}, got); diff != "" {
				t.Errorf("tables (-want +got):\n%s", diff)
			}
			if len(doc.Gaps) != 1 || !strings.Contains(strings.ReplaceAll(doc.Gaps[0].Reason, ",", ""), fmt.Sprint(draft.MostCells)) {
				t.Errorf("gaps = %+v, want one that names the limit", doc.Gaps)
			}
		})
	}
}

func TestATotalIsNotJoinedToTheHeadOfACutTable(t *testing.T) {
	src := "t,V,I\n" + strings.Repeat("1,2,3\n", draft.MostCells/2) + "\nTotal,9\n"
	blocks := read(t, "a.csv", []byte(src)).Blocks
	if total := blocks[len(blocks)-1]; total.Text != "Total | 9" || total.Table != 2 || !total.Partial {
		t.Errorf("the last block is %+v", total)
	}
}

func TestASheetOfCountlessTablesSparesTheNext(t *testing.T) {
	var quota draft.Quota[string]
	for _, sheet := range []struct {
		name   string
		tables int
	}{{"many", draft.MostCells / 10}, {"next", 1}} {
		quota.OpenSheet()
		for range sheet.tables {
			quota.OpenTable()
			quota.Add(sheet.name, 50)
		}
	}
	kept := map[string]int{}
	for name, ok := range quota.All() {
		if ok {
			kept[name] += 50
		}
	}
	if kept["next"] != 50 || kept["many"] != draft.MostCells-50 {
		t.Errorf("kept %v", kept)
	}
}

func TestEmptyCellsCountForNothing(t *testing.T) {
	rows := sheetRow("", "Fan", 2) + strings.Repeat(`<row><c s="4"/><c s="4" t="s"/><c r="XFD1" s="4"/></row>`, draft.MostCells/2)
	expect(t, oneSheet(sheetData(rows)).read(t), "1: Fan | 2")
	expect(t, read(t, "a.csv", []byte("Fan,2\n"+strings.Repeat(",,,,,,,,,\n", draft.MostCells))), "1: Fan | 2")
}

func TestASparseTableIsCutBeforeItsPaddingFillsMemory(t *testing.T) {
	const width = 2000
	doc := read(t, "a.csv", []byte(strings.Repeat("a,", width)+"\n"+strings.Repeat("1,2\n", 20_000)))
	if len(doc.Blocks)*width > draft.WidestRow || len(doc.Gaps) != 1 {
		t.Errorf("%d rows, and the gaps %v", len(doc.Blocks), doc.Gaps)
	}
}

func TestATableTooWideToReadIsAGap(t *testing.T) {
	row := func(cell string) string { return strings.Repeat(cell, draft.MostColumns+2) + "\n" }
	for _, c := range [][2]string{
		{"a.md", row("|a") + row("|-") + row("|1")},
		{"a.md", `<table><tr><td colspan="999">a<td>1</table>`},
		{"a.txt", row("a  ") + row("1  ") + row("2  ")},
	} {
		if gaps := read(t, c[0], []byte(c[1])).Gaps; len(gaps) != 1 || gaps[0].Reason != draft.TooManyColumns {
			t.Errorf("%.20q has the gaps %v", c[1], gaps)
		}
	}
}

func TestACellSpansAnyNumberOfRows(t *testing.T) {
	doc := read(t, "a.md", []byte(`<table><tr><td rowspan="40">Rail<td>1`+strings.Repeat("<tr><td>2", 39)+"</table>"))
	if got := doc.Blocks[39].Text; got != " | 2" {
		t.Errorf("the last row is %q", got)
	}
}

// A fuse is a context that ends when it has been asked so many times.
type fuse struct {
	context.Context
	left int
}

func (f *fuse) Err() error {
	if f.left--; f.left < 0 {
		return context.Canceled
	}
	return nil
}

// The readers are called directly, because Read would report the end of the
// context even for one that ignored it.
func TestReadersStopWhereverTheyAreCancelled(t *testing.T) {
	const readings = 300
	text := func(read func(context.Context, string) ([]draft.Block, error)) func(context.Context, []byte) ([]draft.Block, error) {
		return func(ctx context.Context, data []byte) ([]draft.Block, error) { return read(ctx, string(data)) }
	}
	for name, read := range map[string]func(context.Context, []byte) ([]draft.Block, error){
		"a.csv": text(delimited.Read), "a.txt": text(plain.Read), "a.md": text(markdown.Read),
		"a.xlsx": func(ctx context.Context, data []byte) ([]draft.Block, error) {
			blocks, _, err := xlsx.Read(ctx, data, 1<<30)
			return blocks, err
		},
	} {
		const plenty = 1 << 30
		data, whole := logAndBudget(name, readings), &fuse{t.Context(), plenty}
		if _, err := read(whole, data); err != nil || plenty-whole.left < readings {
			t.Fatalf("%s: asked %d times in %d rows (%v)", name, plenty-whole.left, readings, err)
		}
		for tenth := range 10 {
			if _, err := read(&fuse{t.Context(), (plenty - whole.left) * tenth / 10}, data); !errors.Is(err, context.Canceled) {
				t.Errorf("%s, cancelled after %d tenths: %v", name, tenth, err)
			}
		}
	}
}

// BenchmarkLongTable runs from a tenth of the limit on cells to ten times it.
func BenchmarkLongTable(b *testing.B) {
	for _, name := range tabular {
		for _, readings := range []int{900, 9000, 90_000} {
			b.Run(fmt.Sprintf("%s/rows=%d", name[2:], readings), func(b *testing.B) {
				data := logAndBudget(name, readings)
				b.ReportAllocs()
				for b.Loop() {
					if _, err := document.Read(b.Context(), name, data, document.Limits{Bytes: 1 << 30}); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
