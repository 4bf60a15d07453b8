package answer

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/engine/internal/graph"
	"github.com/threadrev/threadrev/engine/internal/question"
	"github.com/threadrev/threadrev/engine/internal/review/rules"
)

const (
	// MostTolerances bounds a worst case, which tries every corner.
	MostTolerances = 10
)

// stepsAcross is how many parts each band is tried in, by the number of bands. Beyond those, only the ends are tried.
var stepsAcross = []int{1: 40, 2: 6, 3: 2, 4: 2}

// A band is the values that an input may take, and who says so.
type band struct {
	*node

	tolerance question.Tolerance
	source    *graph.Origin
	// axis is set if the question gives the two ends.
	axis *question.Axis
	ends []rules.Value
}

// worstCase sets the extremes that some tolerances allow against the limits.
func (w *writer) worstCase(ctx context.Context, q question.Question) error {
	bands := w.bands(q)
	switch {
	case len(bands) > MostTolerances:
		w.refuse(fmt.Sprintf("A worst case may have at most %d tolerances, and that has %d with the documents’ own. Name one result, or fewer inputs.", MostTolerances, len(bands)))
		return nil
	case len(bands) == 0:
		w.refuse("I found no tolerance in the question or the documents. Give some, as in “worst case with NAME ±5 %”.")
		return nil
	}
	var varied []*node
	for _, b := range bands {
		varied = append(varied, b.node)
	}
	restore, err := w.narrow(ctx)
	defer restore()
	if err != nil {
		return err
	}
	results, limits := w.Reach(slices.Concat(varied, w.order)...)
	limits = tightestFirst(limits)
	results = chief(results, w.nodesOf(q.Focus), limits, mostLines/2)
	focus := rules.FocusOn(results, limits)
	w.line("The worst case{}:", w.with())
	err = w.forEachVariant(focus, nil, func(_, supposed rules.Case) error { return w.corners(ctx, supposed, bands, focus, results, limits) })
	w.brokenAnyway(limits)
	w.incomplete()
	return err
}

// bands returns the question's tolerances, and then the documents' own for the other inputs that matter.
func (w *writer) bands(q question.Question) (bands []*band) {
	asked := slices.DeleteFunc(w.nodesOf(q.Focus), func(n *node) bool { return !n.Worked })
	if len(asked) == 0 {
		asked = slices.DeleteFunc(slices.Clone(w.Nodes), func(n *node) bool { return !n.Worked })
	}
	focus := rules.FocusOn(asked, concerning(w.Limits, w.nodesOf(q.Focus)))
	add := func(b band) {
		if (b.axis != nil || w.current(b.node).Known()) && !slices.ContainsFunc(bands, func(known *band) bool { return known.node == b.node }) {
			bands = append(bands, &b)
		}
	}
	for i, a := range q.Axes {
		add(band{node: w.nodes[a.Thing], source: &w.asked.Origin, axis: &q.Axes[i]})
	}
	for _, t := range q.Tolerances {
		if t.Thing != nil {
			add(band{node: w.nodes[t.Thing], tolerance: t, source: &w.asked.Origin})
		}
	}
	for _, t := range q.Tolerances {
		for _, n := range w.Nodes {
			if t.Thing == nil && w.isInput(n) && focus.RestsOn(n) && !isBound(n) {
				add(band{node: n, tolerance: t, source: &w.asked.Origin})
			}
		}
	}
	inputs := map[*graph.Quantity]*question.Thing{}
	for _, n := range w.Nodes {
		for i := 0; w.isInput(n) && i < len(n.Quantities); i++ {
			inputs[n.Quantities[i]] = w.things[n]
		}
	}
	for _, doc := range append(w.Dossier.Subjects(), w.Dossier.Neighbours()...) {
		stated := func(at document.Span) *question.Thing { return inputs[w.Graph.At(doc.Key, at)] }
		for _, t := range w.reader.Tolerances(doc.Text, doc.Style, stated) {
			if n := w.nodes[t.Thing]; focus.RestsOn(n) && !isBound(n) {
				add(band{node: n, tolerance: t, source: &doc.Origin})
			}
		}
	}
	return bands
}

// extremes has the calculator work out the two ends of a tolerance.
func (w *writer) extremes(ctx context.Context, n *node, around rules.Value, t question.Tolerance, source *graph.Origin) ([]rules.Value, error) {
	var formulas []rules.Formula
	for i, f := range []fact.Figure{t.Below, t.Above} {
		size, err := w.figure(ctx, n, fact.Fact{Figure: f}, source)
		if err != nil {
			return nil, err
		}
		formula := formulaOn(n, []string{"a - ", "a + "}[i], around)
		// As in chat, a percentage of a percentage is in points.
		if f.Unit.Symbol == "%" && n.Unit.Symbol != "%" {
			formula.Text, formula.Values["d"] = formula.Text+"abs(a * d) / 100", size.Ref
		} else {
			formula = withDifference(formula, n, size.Ref)
		}
		formulas = append(formulas, formula)
	}
	return w.Derive(ctx, formulas...)
}

func (w *writer) corners(ctx context.Context, base rules.Case, bands []*band, focus *rules.Focus, results []*node, limits []*rules.Limit) (err error) {
	cases, varied := []rules.Case{base}, []*node{}
	for _, b := range bands {
		if b.ends, err = w.endsOf(ctx, b, valueIn(base, b.node)); err != nil {
			return err
		}
		var formulas []rules.Formula
		for i := 1; len(bands) < len(stepsAcross) && i < stepsAcross[len(bands)]; i++ {
			formulas = append(formulas, between(b.node, b.ends, i, stepsAcross[len(bands)]))
		}
		values, err := w.Derive(ctx, formulas...)
		if values = slices.Concat(b.ends, values); err != nil {
			return err
		}
		cases, varied = product(cases, b.node, values), append(varied, b.node)
	}
	// The search says which cases are the extreme ones, and only those are worked out again and kept.
	var found extremities
	if err := w.Search(func() error {
		points, err := w.Work(ctx, focus, cases...)
		found = extremitiesOf(points, results, limits)
		return err
	}); err != nil {
		return err
	}
	kept := make([]rules.Case, len(found.cases))
	for i, c := range found.cases {
		kept[i] = cases[c]
	}
	points, err := w.Work(ctx, focus, kept...)
	if err != nil {
		return err
	}
	w.extremeLimits(bands, varied, found, points)
	w.extremeResults(varied, results, found, points)
	w.listBands(bands)
	if slices.ContainsFunc(kept, func(c rules.Case) bool { return isInside(c, bands) }) {
		w.line("! An extreme lies inside these bands and not at their ends, so the results are not monotonic, and the true one may be worse.")
	}
	if len(points) > 0 {
		w.caveats(focus, points[0])
	}
	return nil
}

func (w *writer) endsOf(ctx context.Context, b *band, around rules.Value) ([]rules.Value, error) {
	if b.axis == nil {
		return w.extremes(ctx, b.node, around, b.tolerance, b.source)
	}
	a, err := w.measure(ctx, *b.axis)
	if err != nil {
		return nil, err
	}
	return a.ends, nil
}

func isInside(c rules.Case, bands []*band) bool {
	return slices.ContainsFunc(bands, func(b *band) bool { return c[b.node].Ref != b.ends[0].Ref && c[b.node].Ref != b.ends[1].Ref })
}

// extremities says which cases are the worst for each limit, and the least and the most for each result, as indexes into cases.
type extremities struct {
	cases       []int
	limits      []*rules.Limit
	worst       map[*rules.Limit]int
	least, most map[*node]int
}

// extremitiesOf takes a case with no value for the most extreme of all, so that it is not passed over.
func extremitiesOf(points []*rules.Point, results []*node, limits []*rules.Limit) extremities {
	found := extremities{worst: map[*rules.Limit]int{}, least: map[*node]int{}, most: map[*node]int{}}
	lowest := func(score func(*rules.Point) (float64, bool)) (at int, least float64) {
		least = math.Inf(1)
		for i, pt := range points {
			if s, known := score(pt); !known {
				return i, math.Inf(-1)
			} else if s < least && (i == 0 || !fact.Same(s, least)) {
				at, least = i, s
			}
		}
		return at, least
	}
	keep := func(at int, _ float64) int {
		if !slices.Contains(found.cases, at) {
			found.cases = append(found.cases, at)
		}
		return slices.Index(found.cases, at)
	}
	slacks := map[*rules.Limit]float64{}
	for _, l := range limits {
		if slices.ContainsFunc(points, func(pt *rules.Point) bool { return applies(pt.Standing(l)) }) {
			found.worst[l], slacks[l] = lowest(func(pt *rules.Point) (float64, bool) { return pt.Standing(l).Slack, pt.Standing(l).Known })
			found.limits = append(found.limits, l)
		}
	}
	slices.SortStableFunc(found.limits, func(a, b *rules.Limit) int { return cmp.Compare(slacks[a], slacks[b]) })
	for _, l := range found.limits[:min(len(found.limits), mostLines)] {
		found.worst[l] = keep(found.worst[l], 0)
	}
	for _, n := range results {
		found.least[n] = keep(lowest(func(pt *rules.Point) (float64, bool) { return pt.Value(n).SI, pt.Value(n).Known() }))
		found.most[n] = keep(lowest(func(pt *rules.Point) (float64, bool) { return -pt.Value(n).SI, pt.Value(n).Known() }))
	}
	return found
}

func (w *writer) extremeLimits(bands []*band, varied []*node, found extremities, points []*rules.Point) {
	for _, l := range found.limits[:min(len(found.limits), mostLines)] {
		pt := points[found.worst[l]]
		s := pt.Standing(l)
		if !applies(s) {
			s.Why = say("does not apply")
		}
		focus := rules.FocusOn(nil, []*rules.Limit{l})
		text := w.limit(l, s, rules.Standing{})
		// An extreme between two tries may be worse than either, so it earns no tick.
		if s.Known && s.Holds && isInside(pt.Case, bands) {
			text[0].Words = "!" + strings.TrimPrefix(text[0].Words, mark(s))
		}
		w.line("{}, with {}", text, w.at(slices.DeleteFunc(slices.Clone(varied), func(n *node) bool { return !focus.RestsOn(n) }), pt.Case))
	}
	if more := len(found.limits) - mostLines; more > 0 {
		w.notice("+%d more, with more margin", more)
	} else if len(found.limits) == 0 {
		w.line("I know of no limit on what these inputs move.")
	}
}

func (w *writer) extremeResults(varied, results []*node, found extremities, points []*rules.Point) {
	for _, n := range results {
		least, most := points[found.least[n]], points[found.most[n]]
		switch low, high := least.Value(n), most.Value(n); {
		case !low.Known():
			w.line("! With {}, {} {}.", w.at(varied, least.Case), w.name(n), low.Why)
		case !same(low, high):
			w.row(say("{}, at its least", w.name(n)), n, low)
			w.row(say("{}, at its most", w.name(n)), n, high)
			w.line("• {}: {} to {}", w.name(n), w.show(n, low), w.show(n, high))
		}
	}
}

func (w *writer) listBands(bands []*band) {
	w.line("The inputs range over:")
	for _, b := range bands {
		from := say("your question")
		if b.source != &w.asked.Origin {
			from = say("the tolerance in {}", where(b.source.CiteFigure(b.tolerance.Above)))
		}
		if b.axis == nil && b.Unit.Symbol == "%" && b.tolerance.Above.Unit.Symbol == "%" {
			from = say("{}, taken as percentage points", from)
		}
		w.line("• {}: {} to {}, from {}", w.name(b.node), w.show(b.node, b.ends[0]), w.show(b.node, b.ends[1]), from)
	}
	for _, b := range bands {
		for _, end := range b.ends {
			w.oddity(b.node, end)
		}
	}
}
