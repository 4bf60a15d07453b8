package table

import (
	"math"

	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
)

// A Tally is a figure that should be the sum or the product of others.
type Tally struct {
	Name    string
	Printed expr.Figure
	About   bool
	// Workings are the ways in which it may be meant. A mismatch is reported against the first.
	// There are none if it cannot be worked out.
	Workings []Working
	Labels   map[int]string // of the rows that the operands are in, by block
	Trust    Trust
	// Doubt is the reason to list it, if it is neither reproduced nor wrong.
	Doubt string
	// Calculated is set for a total that a formula gives, in whatever way.
	Calculated bool
	// Exact is set for a count, which is never rounded.
	Exact bool
	// Gain, unless it is 0, takes the printed operands to the printed result in the other rows.
	Gain float64
	// Measured is set if other rows miss too, so that the operands may be rounded from the values that gave the figure.
	Measured bool
}

// A Working is one way to get a tally.
type Working struct {
	*expr.Expr
	Assumed string // what the table does not say, if anything
}

// Trust is how sure it is that a tally means what it seems to.
type Trust uint8

// The levels of trust.
const (
	Hint   Trust = iota // never wrong: if it does not hold, it is listed
	Likely              // wrong only if a row left out or a power of ten explains it
	Sure
)

// The doubts.
const (
	noNumber    = "a figure that it is worked out from is missing, or is not a single number"
	notPlain    = "it may not be the plain sum of its rows"
	noTerms     = "Rev cannot tell which figures it adds up"
	notMean     = "it may not be the plain mean of its rows"
	notShare    = "it is not that share of the total above it"
	ownFormula  = "its heading gives the column a formula that Rev does not apply"
	breaksRule  = "it does not follow the rule that other rows of its column follow"
	noRule      = "the totals of its column do not follow from the other columns in a way that Rev knows"
	noForm      = "its column does not follow from the others in a way that Rev knows"
	notRestated = "it may not be the same value as the other figure of its row"
	notCounted  = "it is not the number of the items that its row lists"
	notCompared = "it does not compare the two rows above it in a way that Rev knows"
	notRatio    = "it may not be the ratio of the two figures before it"
	tooMany     = "so many rows break the rule of their column that the rest, from here on, are not reported"
)

// unchecked returns a tally that only lists a cell.
func (g *Grid) unchecked(row, c int, doubt string) Tally {
	cell := &g.blocks[row].Cells[c]
	t := Tally{Doubt: doubt}
	t.Printed.Block, t.Printed.Start, t.Printed.End = row, cell.Start, cell.End
	return t
}

// gap is how far a working is from a printed figure, as a share of the larger.
func gap(e *expr.Expr, printed *expr.Figure) float64 {
	reading := expr.PercentPoints
	if printed.Bare() || !e.HasUnits() {
		return apart(e.Eval(reading|expr.AsPrinted).Value, printed.Value)
	}
	return apart(e.Eval(reading).Value, printed.Value*printed.Unit.Scale)
}

func apart(a, b float64) float64 {
	if a == b {
		return 0
	}
	return math.Abs(a-b) / max(math.Abs(a), math.Abs(b))
}
