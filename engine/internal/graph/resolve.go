package graph

import (
	"cmp"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/fact"
)

// Resolving a message is a closed question: is this figure a new value for one of the
// graph's quantities? Each pairing is a claim, and the rules judge the best claim.

// A Verdict is the resolver's answer.
type Verdict string

// The verdicts.
const (
	Sure   Verdict = "sure"
	Unsure Verdict = "unsure"
	No     Verdict = "no"
)

// A Resolution says what was made of one figure in a message, and why.
type Resolution struct {
	// Statement has the figure in the unit of its quantity, which is nil if none has its dimension.
	Statement

	// Typed is the figure as the message has it.
	Typed    fact.Figure
	Verdict  Verdict
	Evidence []string
	// Or holds the other quantities that it may as well be about.
	Or []*Quantity

	name naming
	// unannounced is set if no word says that it is a change.
	unannounced bool
}

// Resolutions returns those of a message that the graph has heard since it was built or loaded.
func (g *Graph) Resolutions(message string) []Resolution {
	if step := g.step(message); step != nil {
		return step.resolutions
	}
	return nil
}

func (g *Graph) step(source string) *Step {
	for _, step := range slices.Backward(g.history) {
		if step.Source.Key == source {
			return step
		}
	}
	return nil
}

// resolve sorts a message's figures into what it says, what it proposes and what its author must be asked.
func (g *Graph) resolve(step *Step) {
	step.said, step.proposed, step.queries, step.resolutions = nil, nil, nil, nil
	step.resolutions = g.resolveFigures(step.Source, false)
	if len(step.resolutions) > 1 && slices.ContainsFunc(step.resolutions, Resolution.surelyChanges) {
		for i, again := range g.resolveFigures(step.Source, true) {
			if step.resolutions[i].Verdict != Sure {
				step.resolutions[i] = again
			}
		}
	}
	dropLists(step.resolutions)
	dropOutnamed(step.resolutions)
	doubtPairs(step.resolutions)
	moved := map[*Quantity]bool{}
	for _, r := range step.resolutions {
		moved[r.Of] = moved[r.Of] || r.moves()
	}
	for _, r := range step.resolutions {
		switch {
		case r.Verdict == No, r.Rule == sameValue && moved[r.Of]:
		case r.Proposed && r.Stance == fact.Tentative && r.Verdict == Sure:
			step.proposed, step.said = append(step.proposed, g.withRepeats(r.Statement)...), append(step.said, r.Statement)
		case r.Verdict == Sure:
			step.said = append(step.said, g.withRepeats(r.Statement)...)
		case r.Stance == fact.Tentative:
			step.proposed = append(step.proposed, r.Statement)
		default:
			step.queries = append(step.queries, Query{Statement: r.Statement, Or: r.Or, By: step.Source})
		}
	}
}

// moves reports whether the figure surely gives its quantity a value that it did not have.
func (r Resolution) moves() bool { return r.Verdict == Sure && r.Rule != sameValue }

func (r Resolution) surelyChanges() bool {
	return r.moves() && r.Change != "" && !r.Of.FromPolicy()
}

func (g *Graph) resolveFigures(message *Origin, accompanied bool) (resolutions []Resolution) {
	for i, f := range message.Facts {
		if !f.Operand && (f.Stance != fact.Retired || f.Change == fact.Withdraws) {
			resolutions = append(resolutions, g.resolveFigure(message, i, accompanied))
			resolutions[len(resolutions)-1].Typed = f.Figure
		}
	}
	return resolutions
}

func (g *Graph) resolveFigure(message *Origin, i int, accompanied bool) Resolution {
	s := Statement{Fact: message.Facts[i], Source: message}
	if s.Context == nil {
		s.Context = &fact.Context{} // a recorded decision has no words around it
	}
	s.called = digestWords(s.Context.Names())
	if r, exact := g.assigned(s); exact {
		return r
	}
	if r, answered := g.answered(s); answered {
		return r
	}
	if s.Context.Own != nil && g.isTag(*s.Context.Own) {
		s.Rule = "it is part of a name"
		return Resolution{Statement: s, Verdict: No}
	}
	claims := g.claimsOn(s, i, accompanied)
	if len(claims) == 0 {
		s.Rule = "nothing like it is watched"
		return Resolution{Statement: s, Verdict: No}
	}
	for _, c := range claims {
		c.judge()
	}
	slices.SortStableFunc(claims, (*claim).compare)
	best := claims[0]
	r := Resolution{Statement: best.Statement, Verdict: best.verdict, Evidence: best.evidence(), name: best.name, unannounced: s.Change == ""}
	for _, c := range claims[1:] {
		if best.verdict != No && c.rivals(best) && len(r.Or) < mostChoices-1 {
			r.Verdict, r.Rule, r.Or = Unsure, "several quantities fit", append(r.Or, c.Of)
		}
	}
	return r
}

// mostChoices is how many quantities one question offers.
const mostChoices = 3

// compare puts the better claim first. A value that the quantity has had is the strongest evidence, then names, and then size.
func (c *claim) compare(other *claim) int {
	return cmp.Or(other.precedence()-c.precedence(), other.fit-c.fit, other.standing()-c.standing(), cmp.Compare(c.distance, other.distance))
}

func (c *claim) precedence() int {
	switch {
	case c.verdict == Sure && (c.old || c.Rule == earlierValue):
		return 4
	case c.verdict == Sure && c.Of.FromPolicy() && c.name > unnamed:
		return 3
	case c.verdict == Unsure && c.old:
		return 2
	case c.verdict != No, c.explains():
		return 1
	}
	return 0
}

// explains reports whether a claim that changes nothing may still be what the figure is about: a result, or a value that holds.
func (c *claim) explains() bool {
	const tolerance = 0.1 // as a logarithm: a measured result is this close to the computed one
	switch {
	case c.size == same:
		return !c.guessed || c.name > unnamed
	case c.name >= named:
		return c.Of.Role == Result && c.size <= plausible && !c.guessed && !c.speaksOfBound()
	}
	return !c.Of.IsWatched() && !c.changes() && !c.guessed && c.distance < tolerance
}

// standing ranks claims that the words do not tell apart. A figure that repeats a value is
// about that, and one that announces no change is about whatever it is nearest to.
func (c *claim) standing() int {
	switch {
	case c.size == same && (c.verdict != No || !c.guessed):
		return 4
	case c.verdict == Sure && c.Of.Total && c.name == unnamed, c.verdict == No && c.name == unnamed && c.explains():
		return 3
	case c.verdict == Sure && c.Of.Label != Unnamed:
		return 2
	}
	return 1
}

// rivals reports whether c has as good a claim as the best, but for a difference in size that proves nothing.
func (c *claim) rivals(best *claim) bool {
	if c.verdict == No || c.Of.repeats(best.Of) || c.Of.Label == Unnamed && best.Of.Label != Unnamed {
		return false
	}
	if c.precedence() < best.precedence() || c.fit < best.fit || best.standing() > max(c.standing(), 2) {
		return false
	}
	return c.size <= plausible && c.distance < best.distance+decisive || c.size <= best.size && best.size > plausible
}

// dropLists rejects the figures of a sweep or a log: three or more values for one quantity.
func dropLists(resolutions []Resolution) {
	const several = 3
	values := map[*Quantity]map[float64]bool{}
	listed := func(r Resolution) bool {
		plain := r.Old == nil && r.Shift == "" && r.Change != fact.Withdraws
		return plain && r.Verdict != No && !r.Context.Says(fact.Update, fact.Correction)
	}
	for _, r := range resolutions {
		if listed(r) && values[r.Of] == nil {
			values[r.Of] = map[float64]bool{}
		}
		if listed(r) {
			values[r.Of][r.Total()] = true
		}
	}
	for i, r := range resolutions {
		if listed(r) && len(values[r.Of]) >= several {
			resolutions[i].Verdict, resolutions[i].Rule = No, "a list of values"
		}
	}
}

// dropOutnamed rejects an unnamed figure if another figure in its message has the quantity's name.
func dropOutnamed(resolutions []Resolution) {
	taken := map[*Quantity]bool{}
	for _, r := range resolutions {
		taken[r.Of] = taken[r.Of] || r.moves() && r.name >= named && !r.Of.FromPolicy()
	}
	for i, r := range resolutions {
		if taken[r.Of] && r.Verdict != No && r.name < named && r.Change != fact.Withdraws {
			resolutions[i].Verdict, resolutions[i].Rule = No, "another figure has its name"
		}
	}
}

// withRepeats returns a statement for each quantity that chat could not tell from its own.
func (g *Graph) withRepeats(s Statement) (statements []Statement) {
	for _, q := range g.measured[s.Of.Unit.Dimension] {
		if said := s; q.repeats(s.Of) && q.Home != s.Source && (q == s.Of || s.Rule != byName) {
			said.Of = q
			statements = append(statements, said)
		}
	}
	return statements
}

// repeats reports whether two quantities are one to chat: one feeds the other, or they have one name and one value.
func (q *Quantity) repeats(other *Quantity) bool {
	if q == other || q.Feeder == other.ID || other.Feeder == q.ID {
		return true
	}
	namesakes := len(q.Names) > 0 && q.Role == other.Role && q.Label == other.Label
	same := func(a, b *Candidate) bool { return fact.Same(a.Value, b.Value) }
	return namesakes && len(q.Holding) > 0 && slices.EqualFunc(q.Holding, other.Holding, same)
}
