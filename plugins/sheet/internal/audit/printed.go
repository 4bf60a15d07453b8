package audit

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/threadrev/threadrev/plugins/sheet/internal/calc"
	"github.com/threadrev/threadrev/plugins/sheet/internal/label"
	"github.com/threadrev/threadrev/plugins/sheet/internal/syntax"
	"github.com/threadrev/threadrev/sdk/units"
)

// findMisprints checks cells against the formulas that the sheet prints as text, such as
// "Loss = Pout × (1/Efficiency − 1)".
func (a *Audit) findMisprints(m *model) {
	const mostPrinted = 100
	named := map[string][]*calc.Cell{}
	for _, c := range m.cells {
		for _, name := range a.labels.Of(c).Names {
			named[strings.ToLower(name)] = append(named[strings.ToLower(name)], c)
		}
	}
	for i, seen := 0, 0; i < len(a.book.Cells) && seen < mostPrinted; i++ {
		text := &a.book.Cells[i]
		if text.Value.Kind != calc.Text || strings.Count(text.Value.Text, "=") != 1 || !isShown(text) {
			continue
		}
		seen++
		result, working, _ := strings.Cut(label.Text(text), "=")
		for _, c := range named[strings.ToLower(strings.TrimSpace(result[strings.LastIndexByte(result, ':')+1:]))] {
			if c.Sheet == text.Sheet && m.derives(c) {
				a.compareWithPrinted(c, text, working, named)
			}
		}
	}
}

var spreadsheetSigns = strings.NewReplacer("×", "*", "·", "*", " x ", "*", "÷", "/", "−", "-", "–", "-", "²", "^2", "³", "^3", "π", "PI()", "√", "SQRT", "[", "(", "]", ")")

func (a *Audit) compareWithPrinted(c, text *calc.Cell, working string, named map[string][]*calc.Cell) {
	formula, operands := withAddresses(spreadsheetSigns.Replace(working), func(name string) *calc.Cell { return nearest(named[strings.ToLower(name)], c) })
	root, err := new(syntax.Parser).Parse(formula, int(c.Column), int(c.Row))
	if err != nil || len(operands) == 0 {
		return
	}
	printed := a.book.Try(root, c)
	if printed.Kind != calc.Number || differsByPrefix(printed.Number, c.Value.Number) {
		return
	}
	// The printed formula may leave out the conversion of hours or of inches.
	reason := "its formula does not give what the one printed in " + nameOf(text) + " does"
	if slices.ContainsFunc(append(operands, c), func(c *calc.Cell) bool {
		u, _ := units.Parse(a.unitOf(c)) // it came from there
		return u.Offset != 0 && !u.Dimension.IsLevel() || !differsByPrefix(u.Scale, 1)
	}) {
		a.remark(&a.notes, c, reason)
	} else {
		a.blame(c, reason, printed.Number)
	}
}

// differsByPrefix reports whether two numbers are the same but for a power of ten, and for rounding.
func differsByPrefix(x, y float64) bool {
	power := math.Log10(x / y)
	return x == y || math.Abs(power-math.Round(power)) < 0.005
}

// withAddresses puts a cell's address in place of each name in a working. It has no operands if some name has no cell.
func withAddresses(working string, cellOf func(name string) *calc.Cell) (formula string, operands []*calc.Cell) {
	for working != "" {
		end := strings.IndexAny(working+"+", "+-*/^(),")
		name, sign := strings.TrimSpace(working[:end]), working[end:min(end+1, len(working))]
		if working = working[end+len(sign):]; name != "" && unicode.IsLetter([]rune(name)[0]) && sign != "(" {
			c := cellOf(name)
			if c == nil {
				return "", nil
			}
			name, operands = nameOf(c), append(operands, c)
		}
		formula += name + sign
	}
	return formula, operands
}

// nearest picks among cells with the same name: the only one in to's row, or else in its column, or else on its sheet.
func nearest(namesakes []*calc.Cell, to *calc.Cell) *calc.Cell {
	for _, near := range []func(*calc.Cell) bool{
		func(c *calc.Cell) bool { return c.Row == to.Row },
		func(c *calc.Cell) bool { return c.Column == to.Column },
		func(*calc.Cell) bool { return true },
	} {
		if found := slices.DeleteFunc(slices.Clone(namesakes), func(c *calc.Cell) bool { return c.Sheet != to.Sheet || !near(c) }); len(found) == 1 {
			return found[0]
		}
	}
	return nil
}
