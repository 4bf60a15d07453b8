package question

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/sdk/units"
)

// valueFor reads one of a group's figures as a value of a thing. A bare one takes the unit that the list ends in.
func (r *reading) valueFor(t *Thing, g *group, f *figure) (fact.Fact, error) {
	value, shown := f.Fact, t.Unit
	if shown.Dimension.IsLevel() && (f.Shift != "" || f == g.step || g.isTolerance()) {
		shown = shown.Difference()
	}
	switch {
	case f.Shift == fact.Scaled, f.Unit.Symbol == "%" && (f.Shift != "" || f.spread || g.isTolerance()):
		return value, nil
	case f.Bare() && g.last().Unit.Symbol == "%" && g.isTolerance():
		value.Figure = f.In(g.last().Unit)
		return value, nil
	case f.Worded && f.Bare():
		value.Figure = f.In(shown)
		return value, nil
	case f.Worded && f.Unit.Dimension != shown.Dimension:
		return value, fact.ErrWrongUnit
	case f.Worded:
		return value, nil
	}
	listed := f != g.last() && f.Bare() && !g.last().Bare() && g.last().Unit.Symbol != "k"
	if listed {
		last, err := r.valueFor(t, g, g.last())
		if shown, value.Shift = last.Unit, cmp.Or(value.Shift, last.Shift); err != nil {
			return value, err
		}
	}
	var err error
	value.Figure, err = r.Facts.Exact(r.doc, r.place(f.span), shown)
	// Beside 88 %, a bare 0.9 is a fraction.
	ofPercentage := !listed && shown.Symbol == "%" && t.SI > 0.05
	if err == nil && ofPercentage && f.Bare() && math.Abs(f.Value) <= 1 {
		value.Figure = value.In(units.One())
	}
	return value, err
}

func (r *reading) fits(g *group) func(*Thing) bool {
	return func(t *Thing) bool {
		_, err := r.valueFor(t, g, g.last())
		return !errors.Is(err, fact.ErrWrongUnit) && !errors.Is(err, fact.ErrNoValue)
	}
}

func both(a, b func(*Thing) bool) func(*Thing) bool {
	return func(t *Thing) bool { return a(t) && b(t) }
}

// A tie is a name beside a group of figures.
type tie struct {
	*name

	// tight is set if only words such as "is" or "for the" stand between them.
	tight bool
}

// ties returns the names in a group's own clause, the likeliest owner first.
func (r *reading) ties(g *group) (ties []tie) {
	parted := func(from, to int) bool {
		return r.Has(Break, r.text[from:to]) || slices.ContainsFunc(r.figures, func(f *figure) bool {
			// A value does not part a name from its tolerance, nor an old value from the new one.
			passedOver := g.isTolerance() && !f.spread || f.Stance == fact.Retired && !g.ranged
			return from <= f.start && f.end <= to && !passedOver
		})
	}
	for i, n := range r.mentions {
		nearest := i+1 == len(r.mentions) || r.mentions[i+1].start >= g.start || r.mentions[i+1].weak
		switch {
		case n.end <= g.start && nearest && !parted(n.end, g.start):
			ties = slices.Insert(ties, 0, tie{n, r.gapIs(Giving, n.end, g.start)})
		case n.start >= g.end && !r.isTied(n) && r.gapIs(Naming, g.end, n.start) && !n.weak:
			ties = append(ties, tie{n, true})
		}
	}
	return slices.DeleteFunc(ties, func(t tie) bool { return t.weak && (!t.tight || t.end-t.start == 1 && !t.fits[0].spelled) })
}

// owner returns the thing that a group is said of, or nil. It is a result only if the words tie it closely to one.
func (r *reading) owner(g *group) *Thing {
	ties := r.ties(g)
	for _, wanted := range []func(tie, *Thing) bool{
		func(t tie, thing *Thing) bool {
			return !t.weak && isInput(thing) && slices.ContainsFunc(t.best(r.fits(g)), isInput)
		},
		func(t tie, thing *Thing) bool { return t.tight && thing.Role != Stated },
	} {
		for _, t := range ties {
			if things := t.best(func(thing *Thing) bool { return wanted(t, thing) && r.fits(g)(thing) }); things != nil {
				return r.take(t.name, things)
			}
		}
	}
	for _, t := range ties {
		if things := t.best(anything); t.tight && !t.weak && t.isWhole() && isInput(things[0]) {
			r.noteDoubt(WrongUnit, g.span, things[0])
		}
	}
	return nil
}

// inputFor returns a group's owner, or else an input that the question names elsewhere, or else the one that the figures fit.
func (r *reading) inputFor(g *group) *Thing {
	if t := r.owner(g); t != nil || r.doubt != nil {
		return t
	}
	fits := both(isInput, r.fits(g))
	for _, n := range r.mentions {
		if things := n.best(fits); things != nil && n.isBestFor(isInput) && !r.isTied(n) {
			return r.take(n, things)
		}
	}
	fitting := slices.DeleteFunc(slices.Clone(r.Things), func(t *Thing) bool { return !fits(t) || g.last().isOtherThan(t) })
	if old := r.valued(fitting); len(old) > 0 && slices.ContainsFunc(r.figures, func(f *figure) bool { return f.Stance == fact.Retired }) {
		fitting = old // "1 mF instead of 680 µF"
	}
	// A bare number fits anything, so it takes one of its size.
	if fitting = r.nearest(fitting, g); len(fitting) > 0 && (!g.last().Bare() || g.last().Shift != "" || r.isNear(fitting[0], g)) {
		return r.choose(g.span, fitting)
	}
	r.noteDoubt(Unplaced, g.span)
	return nil
}

// isOtherThan reports whether a figure has a unit of another kind than a thing's, so that only a name could make "3 m" a time.
// C and F are left open, since hardly anyone types the degree sign.
func (f *figure) isOtherThan(t *Thing) bool {
	return !f.Unit.Dimension.IsZero() && f.Unit.Dimension != t.Unit.Dimension && t.Unit.Offset == 0
}

// isTied reports whether a name stands right before a figure, and so belongs to it.
func (r *reading) isTied(n *name) bool {
	return slices.ContainsFunc(r.figures, func(f *figure) bool { return r.gapIs(Giving, n.end, f.start) })
}

// isNear reports whether some figure of a group is of a thing's size.
func (r *reading) isNear(t *Thing, g *group) bool {
	const factor = 4
	return slices.ContainsFunc(g.figures, func(f *figure) bool {
		value, err := r.valueFor(t, g, f)
		return err == nil && f.Shift == "" && !f.spread && fact.Within(factor, math.Abs(value.Value), math.Abs(value.Unit.FromSI(t.SI)))
	})
}

// values reads a group's figures for their thing, and notes what is wrong with any.
func (r *reading) values(t *Thing, g *group) (values []fact.Fact) {
	for _, f := range g.figures {
		value, err := r.valueFor(t, g, f)
		switch {
		case errors.Is(err, fact.ErrNeedsUnit):
			r.noteDoubt(NeedsUnit, f.span, t)
		case err != nil, value.Shift == "" && !g.isTolerance() && f != g.step && value.Unit.Dimension != t.Unit.Dimension:
			r.noteDoubt(WrongUnit, f.span, t)
		}
		values = append(values, value)
	}
	return values
}

// readValues gives each group of figures to its input: one value as a setting, several as an axis, and ± as a tolerance.
func (r *reading) readValues(q *Question, sweeps bool) {
	var last *Thing
	for _, g := range r.groups() {
		if q.Kind == WorstCase && g.isPlainPercentage() {
			g.last().spread = true // "5 % resistors"
		}
		if g.isTolerance() {
			r.readTolerance(q, g, last)
			continue
		}
		if !sweeps && g.ranged && !r.follows(Between, g.start) {
			g.figures, g.ranged = g.figures[1:], false // "from 470 to 560"
		} else if !sweeps && len(g.figures) == 1 && g.last().Stance == fact.Retired {
			continue
		}
		r.signShare(g)
		if last = r.inputFor(g); last == nil {
			return
		}
		given := slices.ContainsFunc(q.Settings, func(s Setting) bool { return s.Thing == last }) || slices.ContainsFunc(q.Axes, func(a Axis) bool { return a.Thing == last })
		values := r.values(last, g)
		switch i := slices.IndexFunc(q.Settings, func(s Setting) bool { return s.Thing == last }); {
		case i >= 0 && len(values) == 1: // "compare F = 6 kN and F = 10 kN"
			q.Axes, q.Settings = append(q.Axes, Axis{Thing: last, Values: []fact.Fact{q.Settings[i].Value, values[0]}}), slices.Delete(q.Settings, i, i+1)
		case given && len(values) == 1 && !q.Axes[len(q.Axes)-1].Ranged && q.Axes[len(q.Axes)-1].Thing == last:
			q.Axes[len(q.Axes)-1].Values = append(q.Axes[len(q.Axes)-1].Values, values[0])
		case given:
			r.noteDoubt(Repeated, g.span, last)
		case len(values) == 1:
			q.Settings = append(q.Settings, Setting{last, values[0]})
		default:
			q.Axes = append(q.Axes, r.axis(last, g, values))
		}
	}
}

// signShare reads "−10 %" as a fall, unless some name beside it is of a percentage, or a policy knows it as an input.
func (r *reading) signShare(g *group) {
	for _, f := range g.figures {
		known := !f.signed && slices.ContainsFunc(r.Things, func(t *Thing) bool { return t.ID == f.Quantity })
		if known || f.Shift != "" || g.last().Unit.Symbol != "%" || !r.isShareOfName(g) {
			continue
		}
		if f.Figure = f.In(g.last().Unit); f.signed || len(g.figures) > 1 && slices.ContainsFunc(g.figures, func(other *figure) bool { return other.signed }) {
			f.Shift = fact.More
		} else {
			r.noteDoubt(Unsigned, f.span, r.ties(g)[0].best(anything)[0])
		}
	}
}

// isShareOfName reports whether a percentage has names beside it, and is no value of any of them.
func (r *reading) isShareOfName(g *group) bool {
	ties := r.ties(g)
	return len(ties) > 0 && !slices.ContainsFunc(ties, func(t tie) bool { return slices.ContainsFunc(t.best(anything), r.fits(g)) })
}

func (r *reading) axis(t *Thing, g *group, values []fact.Fact) Axis {
	a := Axis{Thing: t, Values: values, Ranged: g.ranged, Points: g.points}
	if g.step != nil {
		g.step.Shift = ""
		stepped := &group{figures: []*figure{g.step, g.last()}, step: g.step}
		if !g.step.Bare() || g.isTolerance() {
			stepped.figures = stepped.figures[:1]
		}
		a.Step = &r.values(t, stepped)[0].Figure
	}
	return a
}

// readTolerance gives a tolerance to each input that is named before it: "R and C ±5 %". Failing that, it is the last value's.
func (r *reading) readTolerance(q *Question, g *group, last *Thing) {
	owners, ties := []*Thing{}, r.ties(g)
	if t := r.owner(g); t != nil {
		owners = append(owners, t)
		for i, from := len(r.mentions)-1, ties[0].start; i >= 0 && from < g.start; i-- {
			if n := r.mentions[i]; n.isBestFor(isInput) && r.gapIs(Listing, n.end, from) {
				owners, from = append(owners, r.take(n, n.best(isInput))), n.start
			}
		}
	} else if last != nil && slices.ContainsFunc(r.figures, func(f *figure) bool { return f.end <= g.start && r.gapIs(PlusOrMinus, f.end, g.start) }) {
		owners = append(owners, last)
	} else if r.says(Everything) && g.last().Unit.Symbol == "%" {
		q.Tolerances = append(q.Tolerances, r.tolerance(nil, g))
	} else if t := r.inputFor(g); t != nil {
		owners = append(owners, t)
	}
	for _, t := range owners {
		tolerance := r.tolerance(t, g)
		if q.Kind == Sweep {
			a := r.axis(t, g, nil)
			a.Ranged, a.Around = true, &tolerance
			q.Axes = append(q.Axes, a)
		} else {
			q.Tolerances = append(q.Tolerances, tolerance)
		}
	}
}

func (r *reading) tolerance(t *Thing, g *group) Tolerance {
	values := r.values(cmp.Or(t, new(Thing)), g)
	below, above := values[0].Figure, values[len(values)-1].Figure
	if below.Value > above.Value {
		below, above = above, below
	}
	return Tolerance{t, below, above}
}
