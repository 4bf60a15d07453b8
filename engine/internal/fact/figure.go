package fact

import (
	"math"
	"sort"
	"strconv"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/sdk/units"
)

// A Figure is a number as a source prints it.
type Figure struct {
	Span document.Span `json:"at"`
	// Number is the printed number, without its unit. It starts Span. A sheet may
	// print a calculated number with fewer digits than Value has.
	Number string  `json:"number"`
	Value  float64 `json:"value"`
	// Unit may have come from a column heading or from a neighbouring figure.
	Unit units.Unit `json:"unit"`
	// Step is one unit in the last printed place.
	Step float64 `json:"step,omitempty"`
	// Worded marks one that is given in words, which only a policy can read.
	Worded bool `json:"worded,omitempty"`

	numberEnd int
}

// SI returns the value in base units.
func (f Figure) SI() float64 { return f.Unit.ToSI(f.Value) }

// Bare reports whether the figure has no unit, not even a percent sign.
func (f Figure) Bare() bool { return f.Unit.Symbol == "" }

func (f Figure) String() string {
	// A component code such as 4k7 or 220R already spells its unit.
	if strings.ContainsAny(f.Number, "RkKMunp") {
		return f.Number
	}
	return strings.TrimSpace(f.Number + " " + f.Unit.Symbol)
}

// Digits returns the span of the number alone.
func (f Figure) Digits() document.Span {
	return document.Span{Block: f.Span.Block, Start: f.Span.Start, End: f.numberEnd}
}

// Precision is Step, widened by a whole number's trailing zeros: nobody who
// writes "about 500 ms" vouches for the last two digits.
func (f Figure) Precision() float64 {
	step := f.Step
	for step >= 1 && f.Value != 0 && math.Mod(f.Value, step*10) == 0 && step*20 <= math.Abs(f.Value) {
		step *= 10
	}
	return step
}

// Fine reports whether f has three digits or more, as results do and settings seldom.
func (f Figure) Fine() bool { return math.Abs(f.Value) >= 99.5*f.Precision() }

// Agrees reports whether f is a way to print computed, given in f's unit.
func (f Figure) Agrees(computed float64) bool {
	return units.Result{Value: f.Value, Step: f.Step}.Agreement(computed, units.Spread{}) == units.Exactly
}

// Repeats reports whether f is a value in SI units, or any fair rounding of it.
func (f Figure) Repeats(si float64) bool {
	return Same(f.SI(), si) || units.Result{Value: f.Value, Step: f.Step}.Agreement(f.Unit.FromSI(si), units.Spread{}) != units.Differs
}

// Same reports whether two values differ by no more than unit conversion does.
func Same(a, b float64) bool { return math.Abs(a-b) <= 1e-9*max(math.Abs(a), math.Abs(b)) }

// Tidy drops the noise of binary arithmetic, past fifteen digits.
func Tidy(v float64) float64 {
	tidy, _ := strconv.ParseFloat(strconv.FormatFloat(v, 'g', 15, 64), 64) // it reads what it writes
	return tidy
}

// Within reports whether two positive values are within a factor of each other.
func Within(factor, a, b float64) bool { return a > 0 && b > 0 && a <= b*factor && b <= a*factor }

// StyleOf decides how a document writes its decimals.
func StyleOf(doc *document.Document) units.Style {
	texts := make([]string, len(doc.Blocks))
	for i, block := range doc.Blocks {
		texts[i] = block.Text
	}
	return units.DetectStyle(texts...)
}

// FigureAt reads the figure that starts span, and reports false if none does.
func FigureAt(doc *document.Document, style units.Style, span document.Span) (Figure, bool) {
	text, ok := doc.Quote(span)
	if !ok {
		return Figure{}, false
	}
	found := scanFigures(text, styleIn(cellAt(doc.Blocks[span.Block], span.Start), style))
	if len(found) == 0 || strings.TrimSpace(text[:found[0].Start]) != "" {
		return Figure{}, false
	}
	return newFigure(doc, span.Block, span.Start, found[0]), true
}

// newFigure places a figure that was scanned from offset in a block.
func newFigure(doc *document.Document, block, offset int, scanned units.Figure) Figure {
	in := doc.Blocks[block]
	f := Figure{
		Span:   document.Span{Block: block, Start: offset + scanned.Start, End: offset + scanned.End},
		Number: in.Text[offset+scanned.Start : offset+scanned.NumberEnd],
		Value:  scanned.Value, Unit: scanned.Unit, Step: scanned.Step, numberEnd: offset + scanned.NumberEnd,
	}
	// A calculated cell counts with every digit, but vouches only for those it shows.
	if cell := cellAt(in, f.Span.Start); cell.Shown != "" {
		at := f.Span.Start - cell.Start
		for _, shown := range units.Scan(cell.Shown, units.Style{}) {
			if shown.Start == at {
				f.Number, f.Step = cell.Shown[at:shown.NumberEnd], shown.Step
			}
		}
	}
	return f
}

// cellAt returns the cell at an offset in a block, or the zero cell.
func cellAt(block document.Block, offset int) document.Cell {
	i := sort.Search(len(block.Cells), func(i int) bool { return block.Cells[i].End > offset })
	if i == len(block.Cells) || block.Cells[i].Start > offset {
		return document.Cell{}
	}
	return block.Cells[i]
}

// styleIn returns how a cell writes its decimals. A stored number has a point,
// whatever the text around it has.
func styleIn(cell document.Cell, around units.Style) units.Style {
	if cell.Value != nil {
		return units.Style{}
	}
	return around
}
