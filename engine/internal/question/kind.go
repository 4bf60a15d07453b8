package question

import (
	"cmp"
	"math"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/fact"
)

// question tries each kind in turn. Wording only suggests a kind: it takes the names and figures that the kind needs too.
func (r *reading) question() Question {
	readers := map[Kind]func(*reading, *Question) bool{
		Calculate: (*reading).calculate, Changes: (*reading).changes, WorstCase: (*reading).worstCase, Solve: (*reading).solve, Sweep: (*reading).sweep,
		Rank: (*reading).rank, Why: (*reading).why, WhatIf: (*reading).whatIf, Depends: (*reading).depends, Margin: (*reading).margin, Value: (*reading).value,
	}
	for _, kind := range Kinds {
		if kind == WhatIf && r.isRequest() {
			break
		}
		q, attempt := Question{Kind: kind, BuildsOn: r.says(BuildsOn)}, r.clone()
		if readers[kind](attempt, &q) {
			attempt.takeOneValue(q)
			q.Focus, q.Doubt = attempt.focus(), attempt.doubt
			if unread := cmp.Or(r.unread(), attempt.foreign()); kind != Calculate && unread != (span{}) {
				q.Unread = r.place(unread)
			}
			return q
		}
	}
	return Question{}
}

// isRequest reports whether a message supposes nothing, and only gives the terms of the review that it asks for: "when does it reach 90 %?"
func (r *reading) isRequest() bool {
	return r.Requesting && len(r.figures) > 0 && !r.Explores(r.text) && !slices.ContainsFunc(r.figures, func(f *figure) bool {
		return r.Facts.Quantity(f.Quantity).Reach != fact.InThread && !slices.ContainsFunc(r.Things, f.restates)
	})
}

// restates reports whether a figure is the value that an input has.
func (f *figure) restates(t *Thing) bool {
	return isInput(t) && f.Shift == "" && f.Unit.Dimension == t.Unit.Dimension && math.Abs(f.SI()-t.SI) <= 1e-9*math.Abs(t.SI)
}

// takeOneValue doubts a question that gives an input several values, where its kind would use only one.
func (r *reading) takeOneValue(q Question) {
	for _, a := range q.Axes {
		if q.Kind != Sweep && q.Kind != WorstCase && (q.Kind != Solve || a.Thing != q.Subject) {
			r.noteDoubt(Several, r.whole(), a.Thing)
		}
	}
	for _, t := range q.Tolerances {
		// A tolerance for every input names the first thing, and a design may have none.
		if q.Kind != WorstCase && len(r.Things) > 0 {
			r.noteDoubt(Several, r.whole(), cmp.Or(t.Thing, r.Things[0]))
		}
	}
}

// clone copies the reading, so that one kind can use up names and figures and the next still has them.
func (r *reading) clone() *reading {
	c := *r
	c.mentions, c.figures = nil, nil
	for _, n := range r.mentions {
		c.mentions = append(c.mentions, new(*n))
	}
	for _, f := range r.figures {
		c.figures = append(c.figures, new(*f))
	}
	return &c
}

func (r *reading) worstCase(q *Question) bool {
	if !r.asks(WorstCase) && (r.asks(Sweep) || !slices.ContainsFunc(r.groups(), (*group).isTolerance) || r.clone().solve(new(Question))) {
		return false
	}
	r.readValues(q, true)
	return !slices.ContainsFunc(q.Axes, func(a Axis) bool { return !a.Ranged })
}

func (r *reading) solve(q *Question) bool {
	if !r.asks(Solve) {
		return false
	}
	if r.says(Largest) != r.says(Smallest) {
		if q.Direction = 1; r.says(Smallest) {
			q.Direction = -1
		}
	}
	// A figure that goes with a result is the goal, and its words are left to say which limit is meant.
	for _, g := range r.groups() {
		ties := r.ties(g)
		i := slices.IndexFunc(ties, func(t tie) bool {
			return slices.ContainsFunc(t.best(r.fits(g)), isResult) && !slices.ContainsFunc(t.best(r.fits(g)), isInput)
		})
		if i >= 0 && q.Goal == nil && len(g.figures) == 1 {
			r.setGoal(q, r.take(ties[i].name, ties[i].best(both(isResult, r.fits(g)))), g)
		}
	}
	q.Subject = r.unknown()
	if q.Subject == nil {
		return false
	}
	for _, g := range r.groups() {
		results := slices.DeleteFunc(slices.Clone(r.Things), func(t *Thing) bool { return !isResult(t) || !r.fits(g)(t) })
		owned := slices.ContainsFunc(r.ties(g), func(t tie) bool { return t.best(both(isInput, r.fits(g))) != nil })
		couldBeGoal := !owned && len(g.figures) == 1 && !g.last().Bare() && len(results) > 0
		switch {
		case g.ranged && r.fits(g)(q.Subject) && q.Axes == nil:
			q.Axes = append(q.Axes, r.axis(q.Subject, g, r.values(q.Subject, g)))
			r.drop(g)
		case couldBeGoal && q.Goal == nil && !r.follows(Supposing, g.start):
			r.setGoal(q, r.choose(g.span, r.nearest(results, g)), g)
		}
	}
	// To offer some values for it is to ask for a table of them.
	listed := slices.ContainsFunc(r.groups(), func(g *group) bool {
		return len(g.figures) > 1 && !g.isTolerance() && r.ties(g) == nil && r.fits(g)(q.Subject)
	})
	r.readValues(q, false)
	return !listed && !slices.ContainsFunc(q.Axes, func(a Axis) bool { return a.Thing == q.Subject && !a.Ranged })
}

// unknown returns the first input that is named and given no one value, or nil.
func (r *reading) unknown() *Thing {
	all := r.mentions
	r.mentions = slices.DeleteFunc(slices.Clone(all), func(n *name) bool {
		n.phrase.start = n.start // an adjective may stand there, as in "the biggest permissible load"
		return !slices.ContainsFunc(n.best(anything), isInput) || slices.ContainsFunc(r.groups(), func(g *group) bool {
			return (g.isSingle() || g.isTolerance()) && r.gapIs(Giving, n.end, g.start) && n.best(both(isInput, r.fits(g))) != nil
		})
	})
	subject := r.subject(isInput)
	r.mentions = slices.DeleteFunc(all, func(n *name) bool { return slices.ContainsFunc(r.used, n.overlaps) })
	return subject
}

func (r *reading) setGoal(q *Question, t *Thing, g *group) {
	q.Goal = &Setting{t, r.values(t, g)[0]}
	r.drop(g)
}

func (r *reading) drop(g *group) {
	r.figures = slices.DeleteFunc(r.figures, func(f *figure) bool { return slices.Contains(g.figures, f) || f == g.step })
}

// nearest returns those of some things that are of a group's size, or all if none is.
func (r *reading) nearest(things []*Thing, g *group) []*Thing {
	return preferring(preferring(things, isMajor), func(t *Thing) bool { return r.isNear(t, g) })
}

// preferring returns those of some things that are wanted, or all if none is.
func preferring(things []*Thing, wanted func(*Thing) bool) []*Thing {
	if some := slices.DeleteFunc(slices.Clone(things), func(t *Thing) bool { return !wanted(t) }); len(some) > 0 {
		return some
	}
	return things
}

func (r *reading) sweep(q *Question) bool {
	sweeps := r.asks(Sweep)
	if !sweeps && (!r.asks(WhatIf) && !r.asks(Solve) || r.asks(Why)) {
		return false
	}
	r.readValues(q, sweeps)
	if q.Axes == nil && sweeps && r.doubt == nil && r.names(isInput) {
		q.Axes = []Axis{{Thing: r.subject(isInput), Ranged: true}}
	}
	// Results that come with their inputs are a table to be checked.
	return !slices.ContainsFunc(q.Axes, func(a Axis) bool { return !isInput(a.Thing) && len(q.Axes) > 1 }) && (q.Axes != nil || sweeps && r.doubt != nil)
}

func (r *reading) rank(q *Question) bool {
	if !r.asks(Rank) {
		return false
	}
	r.readValues(q, false)
	if r.names(isResult) {
		q.Subject = r.subject(isResult)
		return true
	}
	return !r.straysFar()
}

func (r *reading) why(q *Question) bool {
	if !r.asks(Why) {
		return false
	}
	// "What does the load depend on" and "why is it 89" both mean a result, if there is one.
	if r.names(isResult) {
		q.Subject = r.subject(isResult)
	} else if q.Subject = r.subject(anything); q.Subject == nil {
		q.Subject = r.havingValue()
	}
	if q.Subject != nil {
		r.readClaim(q)
		r.readValues(q, false)
	}
	return q.Subject != nil
}

// valued returns those of some things that have the value of a figure in the question: "why is the total 305?".
func (r *reading) valued(things []*Thing) []*Thing {
	groups := r.groups()
	return slices.DeleteFunc(slices.Clone(things), func(t *Thing) bool {
		return !slices.ContainsFunc(groups, func(g *group) bool {
			value, err := r.valueFor(t, g, g.figures[0])
			return err == nil && value.Shift == "" && value.Repeats(t.SI)
		})
	})
}

// havingValue returns the result or else the input that only a figure stands for, or nil.
func (r *reading) havingValue() *Thing {
	for _, wanted := range []func(*Thing) bool{isResult, isInput} {
		if things := slices.DeleteFunc(r.valued(r.Things), func(t *Thing) bool { return !wanted(t) }); len(things) > 0 {
			return r.choose(r.figures[0].span, things)
		}
	}
	return nil
}

// readClaim takes the figures that the asker gives the subject, as in "why is it 89 and not 81".
func (r *reading) readClaim(q *Question) {
	for _, g := range r.groups() {
		if value, err := r.valueFor(q.Subject, g, g.figures[0]); err == nil && !slices.ContainsFunc(r.ties(g), func(t tie) bool { return t.tight }) {
			if q.Goal == nil && value.Shift == "" {
				q.Goal = &Setting{q.Subject, value}
			}
			r.drop(g)
		}
	}
}

func (r *reading) whatIf(q *Question) bool {
	if !r.asks(WhatIf) || !slices.ContainsFunc(r.figures, func(f *figure) bool { return f.Stance != fact.Retired }) {
		return false
	}
	r.readValues(q, false)
	return q.Settings != nil || r.doubt != nil
}

func (r *reading) depends(q *Question) bool {
	if !r.asks(Depends) || len(r.figures) > 0 {
		return false
	}
	if r.names(isInput) {
		q.Subject = r.subject(isInput)
	} else {
		q.Subject = r.subject(anything)
	}
	return q.Subject != nil
}

func (r *reading) margin(q *Question) bool {
	if !r.asks(Margin) || len(r.figures) > 0 || r.says(Condition) {
		return false
	}
	return r.focus() != nil || !r.straysFar()
}

// value is strict, since "is the resistor lead-free?" must not be answered with its ohms.
func (r *reading) value(q *Question) bool {
	if !r.asks(Value) {
		return false
	}
	if q.Subject = r.subject(anything); q.Subject == nil {
		return false
	}
	r.readClaim(q)
	for _, n := range r.mentions {
		r.used = append(r.used, n.span)
	}
	return len(r.figures) == 0 && !r.strays()
}
