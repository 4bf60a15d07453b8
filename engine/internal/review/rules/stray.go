package rules

import (
	"slices"

	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/engine/internal/graph"
	"github.com/threadrev/threadrev/engine/internal/policy"
	"github.com/threadrev/threadrev/sdk/units"
)

// strayFactor is how far from a computed result a figure may be and still be an attempt at it.
const strayFactor = 2

// strayResults finds the results that a document prints under words that no
// policy has. Their size gives them away: they are close to what was computed.
func (p *plan) strayResults(r *policy.Review, design []worked, named []printedResult) ([]printedResult, error) {
	var found []printedResult
	for _, result := range r.Results {
		if result.Printed == "" || len(design) == 0 || design[0].lacks(result) {
			continue
		}
		printed := slices.ContainsFunc(named, func(n printedResult) bool { return n.result == result && n.Example == 0 })
		outcomes, err := p.outcomes(design, result, nil)
		if err != nil {
			return nil, err
		}
		strays := p.strays(r, result, outcomes)
		var taken []printedResult
		if !printed {
			taken = likeliest(strays, outcomes)
		}
		found = append(found, taken...)
		// One that is left over matters only if it could be the result, or the limit on it.
		if result.Always && (!printed && len(taken) == 0 || p.lacksLimit(r, result, design[0])) {
			for _, s := range strays {
				if !s.PlainlyOther && !slices.ContainsFunc(taken, func(t printedResult) bool { return t.at == s.at }) && !s.agrees(outcomes) {
					p.remarkAt(unchecked, s.at, "{} may bear on the "+result.Label+", but Rev could not tell what it is.", cite(s.at))
				}
			}
		}
	}
	return found, nil
}

// strays returns the figures of a result's size that nothing else accounts for,
// in the documents that give the review an input.
func (p *plan) strays(r *policy.Review, result *policy.Result, outcomes []*outcome) []printedResult {
	unit, err := units.Parse(result.Unit)
	if err != nil || unit.Dimension.IsZero() {
		return nil
	}
	var strays []printedResult
	for _, s := range p.designSubjects() {
		if !s.IsDocument() || !slices.ContainsFunc(r.Quantities, s.States) {
			continue
		}
		for _, f := range s.Facts {
			if f = f.For(p.Policies.Quantities[result.Printed].Pack); f.Unit.Dimension != unit.Dimension || !couldBeComputed(f) {
				continue
			}
			stray := printedResult{graph.Statement{Fact: f, Source: &s.Origin}, result, s.CiteFigure(f.Figure)}
			near := slices.ContainsFunc(outcomes, func(o *outcome) bool { return fact.Within(strayFactor, unit.ToSI(o.number), f.SI()) })
			if near && p.workingAt(stray.at) == nil {
				strays = append(strays, stray)
			}
		}
	}
	return strays
}

func couldBeComputed(f fact.Fact) bool {
	unclaimed := f.Quantity == "" && f.Firm() && f.Stance == fact.Asserted
	secondHand := f.Observed || f.Recalled || f.Historic
	return unclaimed && !secondHand && !f.Worded && !f.Bounded
}

// likeliest picks the strays that are the result: those that reproduce it or, for
// a main result, the only one that is printed as finely as results are.
func likeliest(strays []printedResult, outcomes []*outcome) []printedResult {
	var right, fine []printedResult
	for _, s := range strays {
		switch {
		case s.agrees(outcomes) && (s.Fine() || s.result.Always && !s.MaybeOther):
			right = append(right, s)
		case s.Fine() && !s.PlainlyOther && s.result.Always:
			fine = append(fine, s)
		}
	}
	if len(right) > 0 || len(fine) > 1 {
		return right
	}
	return fine
}

func (r printedResult) agrees(outcomes []*outcome) bool {
	unit, _ := units.Parse(r.result.Unit) // strays has parsed it
	return slices.ContainsFunc(outcomes, func(o *outcome) bool { return units.Agrees(r.Unit.FromSI(unit.ToSI(o.number)), r.Value, r.Step) })
}

// lacksLimit reports whether the design was worked without a limit on the result.
func (p *plan) lacksLimit(r *policy.Review, result *policy.Result, w worked) bool {
	limit := p.Policies.Quantities[result.Printed].Bound
	return slices.Contains(r.Quantities, limit) && w.trial[limit] == nil
}
