package finding

import (
	"fmt"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/evidence"
)

// A Workbook points at a run's count of one workbook's formulas.
type Workbook struct {
	Source string             `json:"source"`
	Counts evidence.Reference `json:"counts"`
	// Moved is set if a change has reached its formulas. Those without a row may then no longer hold.
	Moved bool `json:"moved,omitempty"`
}

func (r *renderer) workbooks() (shown []card.Workbook) {
	for _, w := range r.draft.Workbooks {
		count := func(name string) int { return int(must(r, r.Number, Field(w.Counts, name))) }
		book := card.Workbook{
			Name:  must(r, r.reference, evidence.Reference{To: evidence.Whole, Source: w.Source}),
			Agree: count("agree"), Differ: count("differ"), Unsupported: count("unsupported"), Unstored: count("unstored"),
		}
		if !w.Moved {
			book.Unlisted = count("unlisted")
		}
		shown = append(shown, book)
	}
	return shown
}

// countFormulas gives a sentence for each workbook, to follow another.
func countFormulas(workbooks []card.Workbook) string {
	var text strings.Builder
	for _, w := range workbooks {
		var parts []string
		for _, part := range []struct {
			n    int
			what string
		}{{w.Agree, "as stored"}, {w.Differ, "not as stored"}, {w.Unstored, "with no stored result"}, {w.Unsupported, "not recalculated"}} {
			if part.n > 0 {
				parts = append(parts, fmt.Sprint(part.n, " ", part.what))
			}
		}
		fmt.Fprintf(&text, " Formulas in %s: %s.", w.Name, strings.Join(parts, ", "))
	}
	return text.String()
}
