package finding

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/sdk"
)

// A Limit sets a value beside its bounds. It has no verdict: that is the run's.
type Limit struct {
	Label Phrase             `json:"label"`
	Value evidence.Reference `json:"value"`
	// Min and Max are in the unit of Value. A range has both.
	Min *evidence.Reference `json:"min,omitempty"`
	Max *evidence.Reference `json:"max,omitempty"`
	// Margin is the one to the nearer bound. The verdict stands beside it, unless Check has it.
	Margin evidence.Reference  `json:"margin"`
	Check  *evidence.Reference `json:"check,omitempty"`
}

// Phrase gives the limit in one line.
func (l Limit) Phrase() Phrase {
	var allowed Phrase
	switch {
	case l.Min == nil:
		allowed = Say("at most {}", Cite(*l.Max))
	case l.Max == nil:
		allowed = Say("at least {}", Cite(*l.Min))
	default:
		allowed = Say("{} to {}", Cite(*l.Min), Cite(*l.Max))
	}
	return Say("{}: {}, limit {}, margin {}", l.Label, Cite(l.Value), allowed, Cite(l.Margin))
}

func (r *renderer) limits() []card.Limit {
	number := func(ref *evidence.Reference) *float64 {
		if ref == nil {
			return nil
		}
		return new(must(r, r.Number, *ref))
	}
	limits := make([]card.Limit, len(r.draft.Limits))
	for i, l := range r.draft.Limits {
		limits[i] = card.Limit{
			Label: r.text(l.Label), Computed: *number(&l.Value), Unit: cmp.Or(l.Value.As, l.Value.Unit), Min: number(l.Min), Max: number(l.Max),
			Holds: must(r, r.holds, l), Margin: *number(&l.Margin), RunID: l.Margin.Run, Text: r.text(l.Phrase()),
		}
		if unit := cmp.Or(l.Margin.As, l.Margin.Unit); unit != limits[i].Unit {
			limits[i].MarginUnit = unit
		}
	}
	return limits
}

func (rec *Record) holds(l Limit) (bool, error) {
	if l.Check != nil {
		check, err := rec.check(*l.Check)
		return check.Pass, err
	}
	verdict, err := rec.Text(Sibling(l.Margin, "verdict"))
	return verdict == sdk.VerdictOK, err
}

// countLimits says how many hold, as a sentence to follow another.
func countLimits(limits []card.Limit) string {
	if len(limits) == 0 {
		return ""
	}
	held := slices.DeleteFunc(slices.Clone(limits), card.Limit.Broken)
	return fmt.Sprintf(" %d of %s met.", len(held), plural(len(limits), "limit"))
}
