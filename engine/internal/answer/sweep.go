package answer

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/question"
	"github.com/threadrev/threadrev/engine/internal/review/rules"
)

const (
	// MostPoints bounds a sweep, over all of its inputs together.
	MostPoints = 200
	usualSteps = 10
	gridPoints = 5 // for each input, if there are several
	// A longer table is thinned in the text, and whole in the rows and the plot.
	mostTableRows = 25
	mostColumns   = 3
)

// An axis is an input with the values that it is to take.
type axis struct {
	*node

	// ends has the two of a range, and step is then the distance between points, if one is given.
	ends   []rules.Value
	step   *rules.Value
	points float64
	values []rules.Value
}

// sweep tabulates the results at several values, and plots them if those are a range.
func (w *writer) sweep(ctx context.Context, q question.Question) error {
	var axes []*axis
	var varied []*node
	points := 1.0
	for _, asked := range q.Axes {
		if asked.Points == 0 && len(q.Axes) > 1 {
			asked.Points = gridPoints
		}
		a, err := w.measure(ctx, asked)
		if err != nil {
			return err
		}
		axes, varied, points = append(axes, a), append(varied, a.node), points*a.points
	}
	if math.IsInf(points, 0) || math.IsNaN(points) {
		w.refuse("A sweep cannot take steps of nothing.")
		return nil
	} else if points > MostPoints {
		w.refuse(fmt.Sprintf("A sweep may have at most %d points, and that has more. Take larger steps, or a shorter range.", MostPoints))
		return nil
	}
	cases := []rules.Case{nil}
	for _, a := range axes {
		if err := w.fill(ctx, a); err != nil {
			return err
		}
		cases = product(cases, a.node, a.values)
	}
	results, limits := w.Reach(varied...)
	limits = tightestFirst(limits)
	columns := chief(results, w.nodesOf(q.Focus), limits, mostColumns)
	if len(columns)+len(limits) == 0 {
		w.line("Nothing that I have read follows from {}.", w.list("or", varied, w.name))
		return nil
	}
	if w.order != nil {
		w.line("With {}:", w.at(w.order, w.given))
	}
	focus := rules.FocusOn(columns, limits)
	err := w.forEachVariant(focus, varied, func(_, supposed rules.Case) error {
		points, err := w.Work(ctx, focus, onTopOf(supposed, cases)...)
		if err != nil {
			return err
		}
		w.tabulate(varied, moving(columns, points), limits, points)
		for _, a := range axes {
			if i := slices.IndexFunc(a.values, func(v rules.Value) bool { return isOdd(a.node, v) }); i >= 0 {
				w.oddity(a.node, a.values[i])
			}
		}
		if len(axes) == 1 && axes[0].ends != nil && w.reply.Plot == nil {
			w.plot(varied[0], moving(columns, points), w.nodesOf(q.Focus), limits, points)
		}
		w.caveats(focus, points[0])
		return nil
	})
	w.brokenAnyway(limits)
	w.incomplete()
	return err
}

// measure finds how many points an axis has, before any is worked out.
func (w *writer) measure(ctx context.Context, asked question.Axis) (_ *axis, err error) {
	a := &axis{node: w.nodes[asked.Thing], points: float64(len(asked.Values))}
	for i := 0; i < len(asked.Values) && a.points <= MostPoints; i++ {
		v, err := w.figure(ctx, a.node, asked.Values[i], &w.asked.Origin)
		if a.values = append(a.values, v); err != nil {
			return nil, err
		}
	}
	switch base := w.current(a.node); {
	case !asked.Ranged:
		return a, nil
	case asked.Values != nil:
		a.ends = a.values
	case !base.Known():
		return nil, rules.ErrIncalculable
	case asked.Around != nil:
		a.ends, err = w.extremes(ctx, a.node, base, *asked.Around, &w.asked.Origin)
	default:
		a.ends, err = w.Derive(ctx, formulaOn(a.node, "a * 0.5", base), formulaOn(a.node, "a * 1.5", base))
	}
	if a.points = float64(max(cmp.Or(asked.Points, usualSteps+1), 2)); err != nil || asked.Step == nil {
		return a, err
	}
	step, err := w.figure(ctx, a.node, fact.Fact{Figure: *asked.Step}, &w.asked.Origin)
	a.step, step.SI = &step, asked.Step.Value*asked.Step.Unit.Scale
	a.points = math.Floor(math.Abs((a.ends[1].SI-a.ends[0].SI)/step.SI)+1e-9) + 1
	return a, err
}

// fill has the calculator space a range's points.
func (w *writer) fill(ctx context.Context, a *axis) (err error) {
	if a.ends == nil {
		return nil
	}
	var formulas []rules.Formula
	for i := range int(a.points) {
		f := between(a.node, a.ends, i, int(a.points)-1)
		if a.step != nil {
			sign := "+"
			if a.ends[1].SI < a.ends[0].SI {
				sign = "-"
			}
			f = formulaOn(a.node, fmt.Sprintf("a %s %d * ", sign, i), a.ends[0])
			f = withDifference(f, a.node, a.step.Ref)
		}
		formulas = append(formulas, f)
	}
	a.values, err = w.Derive(ctx, formulas...)
	return err
}

func (w *writer) tabulate(varied, columns []*node, limits []*rules.Limit, points []*rules.Point) {
	var heading []phrase
	for _, n := range slices.Concat(varied, columns) {
		heading = append(heading, w.name(n))
	}
	limits = slices.DeleteFunc(slices.Clone(limits), func(l *rules.Limit) bool {
		return !slices.ContainsFunc(points, func(pt *rules.Point) bool { return pt.Standing(l).Known })
	})
	if nearest := tightest(limits, points[0]); len(nearest) > 1 {
		heading = append(heading, say("tightest limit"))
	} else if len(nearest) == 1 {
		heading = append(heading, w.headingOf(nearest[0], points))
	}
	table, every := [][]phrase{heading}, (len(points)+mostTableRows-2)/(mostTableRows-1)
	if len(points) <= mostTableRows {
		every = 1
	}
	for i, pt := range points {
		if row := w.tableRow(varied, columns, limits, pt); i%every == 0 || i == len(points)-1 {
			table = append(table, row)
		}
	}
	if w.reply.Passages = append(w.reply.Passages, finding.Passage{Table: table}); every > 1 {
		w.notice("The table shows %d of the %d points.", len(table)-1, len(points))
	}
	for _, pt := range points {
		if i := slices.IndexFunc(columns, func(n *node) bool { return !pt.Value(n).Known() }); i >= 0 {
			w.line("! With {}, {} {}.", w.at(varied, pt.Case), w.name(columns[i]), pt.Value(columns[i]).Why)
			break
		}
	}
}

// headingOf names a limit by its bound, if that is the same throughout.
func (w *writer) headingOf(l *rules.Limit, points []*rules.Point) phrase {
	first := points[0].Standing(l)
	if l.Claim != "" {
		return say(l.Claim)
	}
	if l.Other != nil || !first.Known || l.Bound == nil || slices.ContainsFunc(points, func(pt *rules.Point) bool { return !same(pt.Value(l.Bound), points[0].Value(l.Bound)) }) {
		return say("limit on {}", l.Name)
	}
	return say("{} on {}", first.Bounds(), l.Name)
}

func (w *writer) tableRow(varied, columns []*node, limits []*rules.Limit, pt *rules.Point) (row []phrase) {
	for _, n := range slices.Concat(varied, columns) {
		row = append(row, w.show(n, pt.Value(n)))
	}
	at := w.at(varied, pt.Case)
	for _, n := range columns {
		w.row(say("{}, with {}", w.name(n), at), n, pt.Value(n))
	}
	switch nearest := tightest(limits, pt); {
	case len(limits) == 0:
		return row
	case len(nearest) == 0:
		return append(row, say("! not known"))
	default:
		s := pt.Standing(nearest[0])
		w.listLimit(s, say("{}, with {}", nearest[0].Name, at))
		if len(nearest) > 1 {
			return append(row, say(mark(s)+" {}: {}", nearest[0].Name, w.gap(nearest[0], s)))
		}
		return append(row, say(mark(s)+" {}", w.gap(nearest[0], s)))
	}
}
