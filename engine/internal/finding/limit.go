package finding

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/document"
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
	// Chosen marks a bound that was chosen to cover the value.
	Chosen bool `json:"chosen,omitempty"`
	// Printed is the place of the value's printed figure, if it has one.
	Printed *evidence.Reference `json:"printed,omitempty"`
	// Kind is that of the remark that reports it, if it is broken.
	Kind string `json:"kind,omitempty"`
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

func (r *renderer) limits(rows []card.Row, remarks map[string]string) []card.Limit {
	number := func(ref *evidence.Reference) *float64 {
		if ref == nil {
			return nil
		}
		return new(must(r, r.Number, *ref))
	}
	limits, was := make([]card.Limit, len(r.draft.Limits)), r.behind(rows)
	for i, l := range r.draft.Limits {
		shown := card.Limit{
			Label: r.text(l.Label), Computed: *number(&l.Value), Unit: cmp.Or(l.Value.As, l.Value.Unit), Min: number(l.Min), Max: number(l.Max),
			Holds: must(r, r.holds, l), Margin: *number(&l.Margin), RunID: l.Margin.Run, Text: r.text(l.Phrase()),
			ComputedText: must(r, r.output, l.Value), BoundText: r.text(l.Bounds()), Remark: remarks[l.Kind],
		}
		shown.MarginText, shown.Was = r.text(l.Gap(shown.Margin, shown.Holds, shown.IsOver())), was[l.Value]
		if l.Printed != nil {
			shown.Was = was[start(*l.Printed)]
		}
		shown.MarginUnit = ifDifferent(cmp.Or(l.Margin.As, l.Margin.Unit), shown.Unit)
		limits[i] = shown
	}
	return limits
}

// behind gives the printed figure of each row that is behind, by its computed value and by where it starts.
func (r *renderer) behind(rows []card.Row) map[evidence.Reference]string {
	was := map[evidence.Reference]string{}
	for i, row := range r.draft.Rows {
		if row.Computed.As = ""; row.Behind {
			was[row.Computed], was[start(*row.Printed)] = rows[i].PrintedText, rows[i].PrintedText
		}
	}
	return was
}

func start(r evidence.Reference) evidence.Reference {
	return evidence.Reference{Source: r.Source, Span: document.Span{Block: r.Span.Block, Start: r.Span.Start}}
}

// Bounds starts with one word, which says of what kind they are.
func (l Limit) Bounds() Phrase {
	switch {
	case l.Min != nil && l.Max != nil:
		return Say("range {} to {}", Cite(*l.Min), Cite(*l.Max))
	case l.Chosen:
		return Say("chosen {}", Cite(*cmp.Or(l.Min, l.Max)))
	case l.Max == nil:
		return Say("minimum {}", Cite(*l.Min))
	}
	return Say("limit {}", Cite(*l.Max))
}

// Gap words the margin, given its number, the verdict and whether the nearer bound is the upper one.
func (l Limit) Gap(margin float64, holds, upper bool) Phrase {
	gap := l.Margin
	switch gap.Unsigned = true; {
	case margin == 0:
		return Say("no margin")
	case holds:
		return Say("margin {}", Cite(gap))
	case upper:
		return Say("over by {}", Cite(gap))
	}
	return Say("under by {}", Cite(gap))
}

// MarginDigits is as many as a margin deserves, being a difference.
const MarginDigits = 3

func (r *renderer) measureMargins() {
	for _, l := range r.draft.Limits {
		r.digits[l.Margin] = MarginDigits
		l.Margin.Unsigned = true
		r.digits[l.Margin] = MarginDigits
	}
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
	return fmt.Sprintf(" %d of %s met.", len(held), card.Plural(len(limits), "limit"))
}
