package answer

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/question"
	"github.com/threadrev/threadrev/engine/internal/review/rules"
	"github.com/threadrev/threadrev/engine/internal/search"
)

// A target is what a search looks for: the edge of a limit or, if that is nil, a result's reaching a value.
type target struct {
	limit  *rules.Limit
	result *node
	goal   rules.Value
}

func (t target) sample(pt *rules.Point) search.Sample {
	if t.limit != nil {
		s := pt.Standing(t.limit)
		return search.Sample{Known: s.Known, Holds: s.Holds, Margin: s.Number}
	}
	v := pt.Value(t.result)
	return search.Sample{Known: v.Known(), Holds: v.SI <= t.goal.SI, Margin: t.goal.SI - v.SI}
}

func (t target) name() phrase {
	if t.limit != nil {
		return t.limit.Name
	}
	return t.result.Name
}

// solve finds the value of an input at which a limit is reached.
func (w *writer) solve(ctx context.Context, q question.Question) error {
	input := w.nodes[q.Subject]
	targets, focus, err := w.targets(ctx, q, input)
	if err != nil {
		return err
	}
	span, err := w.spanOf(ctx, q, input)
	switch {
	case err != nil:
		return err
	case !focus.RestsOn(input) && q.Goal != nil:
		w.line("{} does not follow from {}.", w.name(targets[0].result), w.name(input))
		return nil
	case len(targets) == 0:
		w.line("No limit that I know of follows from {}, which is {}. Name a result and the value that it is to reach, and I will search for that.", w.name(input), w.show(input, input.Held))
		w.incomplete()
		return nil
	case span == nil:
		w.reply.Kind = cmp.Or(w.reply.Kind, Refused)
		w.line("{} has no value to search from. Give a range for it.", w.name(input))
		return nil
	}
	if w.order != nil {
		w.line("With {}:", w.at(w.order, w.given))
	}
	err = w.forEachVariant(focus, []*node{input}, func(_, supposed rules.Case) error {
		s := &solver{w, input, targets, focus, supposed}
		var found search.Result
		if err := w.Search(func() (err error) {
			found, err = search.Find(*span, q.Direction, func(xs []float64, only []int) ([][]search.Sample, error) { return s.probe(ctx, xs, only) })
			return err
		}); err != nil {
			return err
		}
		return s.report(ctx, found, q.Direction)
	})
	_, moved := w.Reach(append(slices.Clone(w.order), input)...)
	w.brokenAnyway(moved)
	w.incomplete()
	return err
}

func (w *writer) targets(ctx context.Context, q question.Question, input *node) (targets []target, _ *rules.Focus, _ error) {
	if q.Goal != nil {
		result := w.nodes[q.Goal.Thing]
		goal, err := w.figure(ctx, result, q.Goal.Value, &w.asked.Origin)
		return []target{{result: result, goal: goal}}, rules.FocusOn([]*node{result}, nil), err
	}
	_, limits := w.Reach(input)
	limits = slices.DeleteFunc(concerning(limits, w.nodesOf(q.Focus)), func(l *rules.Limit) bool { return !applies(l.Held) && l.Bound != input && w.order == nil })
	for _, l := range limits {
		targets = append(targets, target{limit: l})
	}
	return targets, rules.FocusOn(nil, limits), nil
}

// spanOf returns where to search, in the input's unit: where the question says, or else far to both sides of its value.
func (w *writer) spanOf(ctx context.Context, q question.Question, n *node) (*search.Span, error) {
	base := w.current(n)
	x := n.Unit.FromSI(base.SI)
	if len(q.Axes) > 0 && q.Axes[0].Thing == q.Subject {
		a, err := w.measure(ctx, q.Axes[0])
		if err != nil {
			return nil, err
		}
		from, to := n.Unit.FromSI(a.ends[0].SI), n.Unit.FromSI(a.ends[1].SI)
		return &search.Span{From: min(from, to), To: max(from, to), Near: x, Even: true}, nil
	}
	const factor, degrees, decibels = 1000, 1000, 100
	switch {
	case !base.Known():
		return nil, nil
	case n.Unit.Dimension.IsLevel():
		return &search.Span{From: x - decibels, To: x + decibels, Near: x}, nil
	case n.Unit.Offset != 0:
		return &search.Span{From: math.Ceil(n.Unit.FromSI(0)), To: x + degrees, Near: x}, nil
	case x == 0:
		return &search.Span{From: -factor, To: factor}, nil
	case n.Unit.Symbol == "%" && x > 0 && x <= 100:
		return &search.Span{From: x / factor, To: 100, Near: x}, nil
	}
	return &search.Span{From: min(x/factor, x*factor), To: max(x/factor, x*factor), Near: x}, nil
}

// A solver is one search, on one combination of the values that hold.
type solver struct {
	*writer

	input   *node
	targets []target
	focus   *rules.Focus
	base    rules.Case
}

// focusOn narrows the focus to some of the limits, since a workbook may have hundreds.
func (s *solver) focusOn(only []int) *rules.Focus {
	if len(only) == 0 || s.targets[0].limit == nil {
		return s.focus
	}
	limits := make([]*rules.Limit, len(only))
	for i, target := range only {
		limits[i] = s.targets[target].limit
	}
	return rules.FocusOn(nil, limits)
}

func (s *solver) work(ctx context.Context, focus *rules.Focus, xs []float64) ([]*rules.Point, error) {
	formulas := make([]rules.Formula, len(xs))
	for i, x := range xs {
		formulas[i] = formulaOn(s.input, literal(x))
	}
	values, err := s.Derive(ctx, formulas...)
	if err != nil {
		return nil, err
	}
	return s.Work(ctx, focus, product([]rules.Case{s.base}, s.input, values)...)
}

func (s *solver) probe(ctx context.Context, xs []float64, only []int) ([][]search.Sample, error) {
	points, err := s.work(ctx, s.focusOn(only), xs)
	samples := make([][]search.Sample, len(points))
	for i, pt := range points {
		for _, t := range s.targets {
			samples[i] = append(samples[i], t.sample(pt))
		}
	}
	return samples, err
}

// report works out again, in runs that are kept, each value that the search has found.
func (s *solver) report(ctx context.Context, found search.Result, direction int) error {
	if found.Empty {
		s.line("{} has no value anywhere that I searched.", s.targets[0].name())
		return nil
	}
	var xs []float64
	var crossed []int
	for _, c := range found.Crossings {
		xs, crossed = append(xs, c.At), append(crossed, c.Target)
	}
	points, err := s.work(ctx, s.focusOn(crossed), xs)
	if err != nil {
		return err
	}
	formulas := []rules.Formula{formulaOn(s.input, literal(found.From)), formulaOn(s.input, literal(found.To))}
	for _, c := range found.Crossings {
		formulas = append(formulas, formulaOn(s.input, literal(s.short(c))))
	}
	ends, err := s.Derive(ctx, formulas...)
	if err != nil {
		return err
	}
	s.headline(found, direction)
	for i, c := range found.Crossings {
		s.crossing(c, points[i], ends[2+i])
	}
	for _, i := range found.Broken {
		if s.targets[i].limit != nil {
			s.line("✗ The limit on {} is broken throughout.", s.targets[i].name())
		}
	}
	searched := say("I searched {} from {} to {}.", s.name(s.input), s.show(s.input, ends[0]), s.show(s.input, ends[1]))
	if now := s.current(s.input); now.Known() && len(s.input.Candidates) < 2 {
		searched = say("{} It is {} now.", searched, s.show(s.input, now))
	}
	s.line("{}", searched)
	for _, i := range found.Turning[:min(len(found.Turning), mostColumns)] {
		s.line("! {} is not monotonic in that range: it both rises and falls, so there may be more such values than I found.", s.targets[i].name())
	}
	if len(points) > 0 {
		s.caveats(s.focus, points[0])
	}
	return nil
}

// headline says so if there is no value of the kind that was asked for.
func (s *solver) headline(found search.Result, direction int) {
	switch t := s.targets[0]; {
	case t.limit == nil && !slices.ContainsFunc(found.Crossings, func(c search.Crossing) bool { return !c.Edge }):
		s.line("No value of {} in the range that I searched brings {} to {}.", s.name(s.input), t.name(), cite(t.goal.Ref))
	case t.limit == nil:
	case len(found.Crossings) == 0:
		s.line("No value of {} in the range that I searched is at a limit.", s.name(s.input))
	case direction > 0 && found.Crossings[0].Side < 0:
		s.line("No limit sets a largest {} in the range that I searched.", s.name(s.input))
	case direction < 0 && found.Crossings[0].Side > 0:
		s.line("No limit sets a smallest {} in the range that I searched.", s.name(s.input))
	}
}

// short rounds a crossing for the text, and never to a value at which its limit is broken.
func (s *solver) short(c search.Crossing) float64 {
	const digits = 4
	if c.At == 0 {
		return 0
	}
	step := math.Pow10(int(math.Floor(math.Log10(math.Abs(c.At)))) - digits + 1)
	nearest := math.Round(c.At/step) * step
	if past := (nearest - c.At) * float64(c.Side); past > 1e-6*math.Abs(c.At) && s.targets[c.Target].limit != nil {
		return nearest - step*float64(c.Side)
	}
	return nearest
}

func (s *solver) crossing(c search.Crossing, pt *rules.Point, short rules.Value) {
	t, v := s.targets[c.Target], pt.Value(s.input)
	at, beyond := say("{} is {}", s.name(s.input), s.show(s.input, short)), "above"
	if c.Side < 0 {
		beyond = "below"
	}
	if c.Edge {
		s.line("! {} has no value "+beyond+" where {}.", t.name(), at)
		return
	}
	s.row(s.name(s.input), s.input, v)
	switch l := t.limit; {
	case l == nil:
		s.row(say("{}, where {}", t.name(), at), t.result, pt.Value(t.result))
		s.line("{} reaches {} when {}.", t.name(), cite(t.goal.Ref), at)
	case l.Claim != "":
		s.line("The check that "+l.Claim+" turns when {}, and fails "+beyond+" that.", at)
	case !pt.Standing(l).Known:
		s.line("The limit on {} turns when {}, and is broken "+beyond+" that.", l.Name, at)
	default:
		standing := pt.Standing(l)
		s.listLimit(standing, say("{}, where {}", l.Name, at))
		verb := "reaches"
		if c.Jumps {
			verb = "steps past"
		}
		s.line("{} "+verb+" its limit of {} when {}, and breaks it "+beyond+" that.", l.Name, cite(*cmp.Or(standing.Min, standing.Max)), at)
	}
}
