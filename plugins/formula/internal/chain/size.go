package chain

import (
	"math"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/plugins/formula/internal/notation"
)

// size adds each side of a size that starts at i, as in "6 x 4 m", and returns where it ends, or 0 if there is none.
func (r *Reader) size(from, i, to int) (end int) {
	sides, end := r.sizeAt(i, to)
	inWorking := r.at(end).Kind == notation.Operator || r.at(end).Kind == notation.Relation || r.at(i-1).Kind == notation.Operator && i > 1
	if sides == nil || inWorking {
		return 0
	}
	label, start := r.labelBefore(from, i)
	thing, verb := r.subjectOf(from, i)
	if after := r.nounAfter(end); after != "" && thing == "" {
		if thing = after; sides[0].End == sides[0].NumberEnd && sides[0].Step == 1 && isPlural(Head(after)) {
			return 0 // "4 x 6 m beams" counts them
		}
	} else if verb == "" {
		thing = label.Phrase
	}
	again, closing := r.sizeAt(end+1, to)
	if !r.at(end).Is("(") || !r.at(closing).Is(")") || len(again) != len(sides) || again[0].Unit == sides[0].Unit {
		again = nil
	} else {
		end = closing + 1
	}
	thing = strings.TrimSuffix(strings.TrimSuffix(thing, "size"), "dimensions")
	for j, f := range sides {
		name := strings.TrimSpace(strings.TrimSpace(thing) + " " + [...]string{"length", "width", "height"}[j])
		c := Chain{Label: Label{Phrase: name, Form: max(Adjacent, min(label.Form, Prose))}, Sides: []Side{r.figureSide(f)}, Cues: Qualified | Size}
		if again != nil {
			c.Sides = append(c.Sides, r.figureSide(again[rankIn(again, sides, j)]))
			c.Sides[1].Relation = Bracket
		}
		r.add(c, start, end)
	}
	return end
}

// sizeAt returns the sides of a size that starts at i, each with its unit, and where it ends.
func (r *Reader) sizeAt(i, to int) (sides []expr.Figure, end int) {
	for end = i; len(sides) < 3; end++ {
		f, n := expr.ReadFigure(r.tokens[min(end, to):to])
		if n == 0 || !f.Bare() && f.Unit.Dimension != metre.Dimension {
			return nil, 0
		}
		if sides, end = append(sides, f), end+n; len(sides) == 3 || !r.at(end).IsAny("x", "*", "by") {
			break
		}
	}
	last := sides[len(sides)-1]
	if len(sides) < 2 || last.Bare() {
		return nil, 0
	}
	for j := range sides {
		if sides[j].Bare() {
			sides[j].Unit = last.Unit
		}
	}
	return sides, end
}

// rankIn returns which of a size's restated sides is side j. That is the same place, unless they are plainly in another order.
func rankIn(again, sides []expr.Figure, j int) int {
	near := func(f expr.Figure) bool { return math.Abs(f.SI()/sides[j].SI()-1) < 0.02 }
	if i := slices.IndexFunc(again, near); i >= 0 && !near(again[j]) && !slices.ContainsFunc(sides[i:i+1], near) {
		return i
	}
	return j
}
