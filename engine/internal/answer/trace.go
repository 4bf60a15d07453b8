package answer

import (
	"context"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/question"
	"github.com/threadrev/threadrev/engine/internal/review/rules"
)

// why gives a result's derivation, down to the inputs that are quoted.
func (w *writer) why(ctx context.Context, q question.Question) error {
	n := w.nodes[q.Subject]
	if !n.Worked {
		w.stated(n)
		w.line("It is an input, so no working gives it.")
		return w.correct(ctx, q, n.Candidates...)
	}
	restore, err := w.narrow(ctx)
	defer restore()
	if err != nil {
		return err
	}
	steps, inputs := trace(n)
	focus := rules.FocusOn(steps, nil)
	var values []rules.Value
	err = w.forEachVariant(focus, nil, func(_, c rules.Case) error {
		points, err := w.Work(ctx, focus, c)
		if err == nil {
			values = append(values, points[0].Value(n))
			w.derivation(steps, inputs, points[0])
			w.caveats(focus, points[0])
		}
		return err
	})
	if err != nil {
		return err
	}
	return w.correct(ctx, q, values...)
}

// operands returns those of a node that can be named, and looks through those that cannot.
func operands(n *node) (shown []*node) {
	seen := map[*node]bool{n: true}
	for pending := slices.Clone(n.Operands); len(pending) > 0; pending = pending[1:] {
		switch operand := pending[0]; {
		case seen[operand]:
		case !operand.Shown():
			pending = append(pending, operand.Operands...)
		case operand.Worked || operand.Held.Known():
			shown = append(shown, operand)
		}
		seen[pending[0]] = true
	}
	return shown
}

// trace returns a result with those that it rests on, the nearest first, and then their inputs.
func trace(n *node) (steps, inputs []*node) {
	seen := map[*node]bool{}
	for pending := []*node{n}; len(pending) > 0; pending = pending[1:] {
		switch next := pending[0]; {
		case seen[next]:
		case next.Worked:
			steps, pending = append(steps, next), append(pending, operands(next)...)
		default:
			inputs = append(inputs, next)
		}
		seen[pending[0]] = true
	}
	return steps, inputs
}

func (w *writer) derivation(steps, inputs []*node, pt *rules.Point) {
	w.worked(steps[0], pt.Value(steps[0]))
	var lines []phrase
	for i, n := range steps {
		if i > 0 {
			w.row(w.name(n), n, pt.Value(n))
		}
		lines = append(lines, w.step(n, pt))
	}
	w.lines(lines, mostLines+2)
	if lines = nil; inputs != nil {
		w.line("The inputs are:")
	}
	for _, n := range inputs {
		v, from := pt.Value(n), say("from your question")
		if _, given := w.given[n]; !given {
			from = w.briefOrigin(n, v)
		}
		w.row(w.name(n), n, v)
		if isNamed(n) || !same(v, n.Printed) {
			lines = append(lines, say("• {} = {}, {}", n.Name, w.show(n, v), from))
		} else {
			lines = append(lines, say("• {}", n.Name))
		}
	}
	w.lines(lines, 2*mostLines)
}

func (w *writer) step(n *node, pt *rules.Point) phrase {
	text := say("• {} = {}", n.Name, w.show(n, pt.Value(n)))
	if from := operands(n); from != nil {
		text = say("{}, from {}", text, w.list("and", from, w.name))
	}
	switch {
	case n.Line != nil && n.Line.To == evidence.Cell:
		return say("{}. {} has {}.", text, where(*n.Line), cite(*n.Line))
	case n.Line != nil:
		return say("{}. It is printed as {}, in {}.", text, cite(*n.Line), where(*n.Line))
	case n.Review != "":
		return say("{}, by the checker of the "+n.Review+" review.", text)
	}
	return say("{}, in {}.", text, where(*n.Place))
}

// briefOrigin is where an input's value is from, and what it has replaced.
func (w *writer) briefOrigin(n *node, v rules.Value) phrase {
	said, known := statementOf(n, v)
	switch {
	case !known:
		return say("as it is given")
	case n.Printed.Known() && !same(n.Printed, v) && len(n.Candidates) == 1:
		return say("from {}, in place of the {} in {}", where(said.Place()), cite(n.Printed.Ref), where(*n.Place))
	}
	return say("from {}", where(said.Place()))
}

// depends lists the results and the limits that follow from a value.
func (w *writer) depends(ctx context.Context, q question.Question) error {
	n := w.nodes[q.Subject]
	restore, err := w.narrow(ctx)
	defer restore()
	if err != nil {
		return err
	}
	w.follow(n)
	results, limits := w.reach(n)
	results = slices.DeleteFunc(results, func(n *node) bool { return n.Review != "" && !n.Held.Known() })
	held := new(rules.Point)
	limits = tightest(limits, held)
	for _, asked := range w.nodesOf(q.Focus) {
		if asked.Worked && !slices.Contains(results, asked) && !w.Aside && len(q.Focus) == 1 {
			w.line("{} does not follow from {}.", w.name(asked), w.name(n))
		}
	}
	switch {
	case len(results)+len(limits) == 0 && w.Aside:
		return nil
	case len(results)+len(limits) == 0:
		w.line("Nothing that I have read here follows from {}.", w.name(n))
	case !w.Aside:
		w.line("These follow from {}:", w.name(n))
	}
	var lines []phrase
	for _, l := range limits {
		lines = append(lines, w.limit(l, l.Held, rules.Standing{}))
	}
	w.lines(lines, mostLines)
	lines = nil
	for _, result := range results {
		w.row(w.placed(result), result, result.Held)
		lines = append(lines, say("• {}: {}", w.placed(result), w.show(result, result.Held)))
	}
	w.lines(lines, 2*mostLines)
	if w.restsOnSeveral(rules.FocusOn(results, limits)) {
		w.line(firstOfSeveral)
	}
	w.incomplete()
	return nil
}
