package audit

import (
	"math"
	"slices"

	"github.com/threadrev/threadrev/plugins/formula/internal/chain"
	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/plugins/formula/internal/judge"
	"github.com/threadrev/threadrev/plugins/formula/internal/wire"
	"github.com/threadrev/threadrev/sdk"
	"github.com/threadrev/threadrev/sdk/units"
)

// A quantity is a number that a document states, or the result of a calculation.
type quantity struct {
	*expr.Figure
	chain.Label
	page    *page
	cues    chain.Cue
	aliases []string // symbols that it was substituted for
	result  *result  // nil if it is stated
	twin    *result  // that works out the same figure, if it is stated before its working

	implied *impliedUnit // of a bare number that contradicts a measure

	number int       // from 1, once it is a result or an operand
	users  []*result // that have it as an operand
	cause  *quantity // the overridden input that it is, or is worked out from
	group  *group    // once the document is given as a reading
	bounds bool      // it has been named as the bound of a limit

	inFormula  bool          // a formula in symbols has it as a number
	otherUnits []*units.Unit // that a stray may give it in
	stems      []string      // of its names, once isNamedBy needs them
	unused     bool          // no working used it before strays were traced
	replaced   bool          // it was a stray, and its source has been found or it is a constant
}

// An impliedUnit is one that a bare number gives a value in. The number is that value times gain, plus offset.
type impliedUnit struct {
	units.Unit
	gain, offset float64
}

func (p *page) newQuantity(c *chain.Chain, f *expr.Figure) *quantity {
	return &quantity{Figure: f, Label: c.Label, page: p, cues: c.Cues}
}

func (q *quantity) place() wire.Place { return q.page.place(q.Block, q.Start, q.End) }

// statedUnit returns the unit that q is printed in, or that the text implies.
func (q *quantity) statedUnit() impliedUnit {
	if q.implied != nil {
		return *q.implied
	}
	return impliedUnit{q.Unit, 1, 0}
}

// isAnonymous reports whether the text has no word for q: neither a name, nor a noun that it counts.
func (q *quantity) isAnonymous() bool { return q.Noun == "" && q.Name() == "" }

// hasCalledName reports whether q's sentence has given it a name.
func (q *quantity) hasCalledName() bool { return len(q.Called) > 0 && q.Called[0] != "" }

// isLinear reports whether q has a dimension that multiplies out, as a plain number and a level in dB do not.
func (q *quantity) isLinear() bool { return !q.Unit.Dimension.IsZero() && !q.Unit.Dimension.IsLevel() }

// isUnusedInput reports whether q is stated, and no working was bound to it.
func (q *quantity) isUnusedInput() bool { return q.unused && q.result == nil }

func (q *quantity) isInCode() bool { return q.page.blocks[q.Block].Kind == sdk.Code }

func (q *quantity) section() *section { return q.page.sections[q.Block] }

// isUnconditional reports whether q is simply a value of the design, and no variant, bound, test or example.
func (q *quantity) isUnconditional() bool {
	return q.cues&setAside == 0 && !q.page.isSetApart(q.section())
}

// areListedAlike reports whether x and y are labelled in the same way, as the lines of one list are.
func areListedAlike(x, y *quantity) bool { return x.Form == y.Form && x.Form != chain.Prose }
func (q *quantity) names() []string {
	names := make([]string, 0, 2)
	for _, list := range [...][]string{{q.Written}, q.Words(), q.aliases} {
		for _, name := range list {
			if name != "" && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	if len(names) == 0 && q.Symbol != "" && q.Form == chain.Equated {
		return append(names, q.Symbol)
	}
	return names
}

// rounding is how far the value that the author carried on with may be from the printed one.
func (q *quantity) rounding() float64 {
	if r := q.result; r != nil && r.finding.Grade >= judge.Loose {
		return math.Abs(r.finding.Computed-q.Value) + r.finding.Spread.Carried
	}
	return 0
}

// differs reports whether q and other cannot be roundings of one value.
func (q *quantity) differs(other *quantity) bool {
	gap := math.Abs(q.SI() - other.SI())
	if q.Unit.Scale == other.Unit.Scale && q.Step == other.Step {
		return gap > q.Step*q.Unit.Scale/2
	}
	return gap > max(q.Step*q.Unit.Scale, other.Step*other.Unit.Scale)*0.51
}

func keep(list []*quantity, wanted func(*quantity) bool) (kept []*quantity) {
	for _, q := range list {
		if wanted(q) {
			kept = append(kept, q)
		}
	}
	return kept
}

// prefer is as keep, but keeps all if none is wanted.
func prefer(list []*quantity, wanted func(*quantity) bool) []*quantity {
	if kept := keep(list, wanted); len(kept) > 0 {
		return kept
	}
	return list
}

// setAside are the cues of a figure that is not simply a value of the design.
const setAside = chain.Variant | chain.Varied | chain.Bound | chain.Disowned
