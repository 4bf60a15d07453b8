package calc_test

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/threadrev/threadrev/plugins/sheet/internal/booktest"
	"github.com/threadrev/threadrev/plugins/sheet/internal/calc"
	"github.com/threadrev/threadrev/sdk"
)

func TestPrecedentsAndDependents(t *testing.T) {
	w := booktest.Build("1 | =IF(A1,A1,SUM(A1:A2,last))\n2 | =OFFSET(A1,2,0)+ROW(A2)\n3 | {B3:C3}=B2")
	w.Names = []sdk.DefinedName{{Name: "last", Formula: "Sheet1!$A$3"}}
	b := recalculated(t, w)
	if marks := b.Readers([]*calc.Cell{cell(b, "A1"), cell(b, "B3")}); !slices.Equal(marks, []bool{false, false, false, true, false, false, true}) {
		t.Errorf("the readers are %v", marks)
	}
	for address, want := range map[string][2]string{
		"A1": {"", "B1"}, "A3": {"", "B1 B2"}, "B1": {"A1 A2 A3", ""}, "B2": {"A3", "B3"}, "B3": {"B2", "C3"}, "C3": {"B3", ""},
	} {
		c := cell(b, address)
		dependents := slices.Compact(slices.SortedFunc(b.Dependents(c), func(x, y *calc.Cell) int { return int(x.ID - y.ID) }))
		if got := [2]string{addresses(b.Precedents(c)), addresses(slices.Values(dependents))}; got != want {
			t.Errorf("%s has %q, want %q", address, got, want)
		}
	}
}

func TestSpread(t *testing.T) {
	b := book(t, "1 | =C1 | =A1 | =A1+B1\n | =A1 | =B2")
	var visited []*calc.Cell
	b.Spread(cell(b, "A1"), func(c *calc.Cell) bool {
		visited = append(visited, c)
		return c != cell(b, "B2")
	})
	if got := addresses(slices.Values(visited)); got != "B2 C1 D1 B1" {
		t.Errorf("visited %s", got)
	}
}

func TestSpreadSharesRanges(t *testing.T) {
	const rows = 10_000
	b := recalculated(t, columns(rows, "SUM($A$1:A1)", "B1/MAX($B:$B)"))
	visited := 0
	steps := b.Spread(cell(b, "A1"), func(*calc.Cell) bool {
		visited++
		return true
	})
	if visited != 2*rows || steps > 5*rows {
		t.Errorf("visited %d cells in %d steps", visited, steps)
	}
}

func TestSuppose(t *testing.T) {
	b := book(t, "1 | 10 | =OFFSET(B1,A1-1,0) | =A1*NOW() -> 3 | =IFERROR(D1,0) | =RAND() -> 4 | =F1+A1\n | =A1*20")
	values := func() (all []string) {
		for _, address := range []string{"C1", "D1", "E1", "G1"} {
			all = append(all, cell(b, address).Value.String())
		}
		return all
	}
	b.Suppose(map[*calc.Cell]float64{cell(b, "A1"): 2}, func() {
		if got := values(); !slices.Equal(got, []string{"40", "", "", "6"}) || cell(b, "E1").Value.Kind != calc.Unknown {
			t.Errorf("supposing gives %q", got)
		}
	})
	b.Suppose(map[*calc.Cell]float64{cell(b, "A1"): 2, cell(b, "B2"): 7, cell(b, "D1"): 9}, func() {
		if got := values(); !slices.Equal(got, []string{"7", "9", "9", "6"}) {
			t.Errorf("supposing formulas gives %q", got)
		}
	})
	if got := values(); !slices.Equal(got, []string{"10", "3", "3", "5"}) {
		t.Errorf("afterwards the values are %q", got)
	}
}

func TestTry(t *testing.T) {
	b := book(t, "1 | =A1*2>3\n5 | 0 | =NOW()")
	root, at := cell(b, "B1").Formula.Root, cell(b, "B2")
	if whole, side := b.Try(root, at), b.Try(root.Args[0], at); whole.String() != "TRUE" || side.Number != 10 {
		t.Errorf("in B2 the formula gives %s, and its left side %s", whole, side)
	}
	if v := b.Try(cell(b, "C2").Formula.Root, at); v.Kind != calc.Unknown {
		t.Errorf("NOW gives %s", v)
	}
}

// tangle makes a column of formulas that read each other, some of them in circles.
func tangle(random *rand.Rand, rows int) *sdk.Workbook {
	lines := []string{"1"}
	row := func() string { return "A" + strconv.Itoa(1+random.IntN(rows+20)) }
	for len(lines) < rows {
		first := 1 + random.IntN(rows)
		short := "A" + strconv.Itoa(first) + ":A" + strconv.Itoa(first+random.IntN(3))
		lines = append(lines, []string{"2", "=A1+" + row(), "=" + row() + "-" + row(), "=SUM(" + short + ")"}[random.IntN(4)]+" | =SUM(A$1:"+row()+")")
	}
	return booktest.Build(strings.Join(lines, "\n"))
}

func reaches(b *calc.Book, from, to *calc.Cell, seen map[*calc.Cell]bool) bool {
	for c := range b.Precedents(from) {
		if c == to {
			return true
		} else if !seen[c] {
			if seen[c] = true; reaches(b, c, to, seen) {
				return true
			}
		}
	}
	return false
}

func TestTangles(t *testing.T) {
	for seed := range uint64(100) {
		w := tangle(rand.New(rand.NewPCG(seed, 0)), 70)
		b := recalculated(t, w)
		changed := tangle(rand.New(rand.NewPCG(seed, 0)), 70)
		booktest.Strip(changed, 0, "A1").Numbers[0] = 5
		want := recalculated(t, changed)
		b.Suppose(map[*calc.Cell]float64{cell(b, "A1"): 5}, func() {
			for i := range b.Cells {
				c := &b.Cells[i]
				if c.Value != want.Cells[i].Value {
					t.Fatalf("seed %d: supposing gives %q in cell %d, and recalculating %q", seed, c.Value, i, want.Cells[i].Value)
				}
				if strings.Contains(b.Obstacle(c), "circular") != reaches(b, c, c, map[*calc.Cell]bool{}) {
					t.Fatalf("seed %d: cell %d has the obstacle %q", seed, i, b.Obstacle(c))
				}
			}
		})
	}
}
