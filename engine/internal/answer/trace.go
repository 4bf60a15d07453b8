package answer

import (
	"cmp"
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
	if err := w.narrow(ctx); err != nil {
		return err
	}
	steps, inputs := trace(n)
	focus := rules.FocusOn(steps, nil)
	var values []rules.Value
	err := w.forEachVariant(focus, nil, func(_, c rules.Case) error {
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

// narrow finds out which of a review's inputs each of its results does follow, since its checker does not say.
// An input is let go only if halving it and doubling it, and smaller steps too, leave the result as it is.
func (w *writer) narrow(ctx context.Context) error {
	results := slices.DeleteFunc(slices.Clone(w.Nodes), func(n *node) bool { return n.Review == "" || !n.Shown() })
	factors := []string{"0.5", "0.95", "1.05", "2"}
	var inputs []*node
	var formulas []rules.Formula
	for _, result := range results {
		for _, n := range result.Operands {
			if slices.Contains(inputs, n) || !n.Held.Known() || n.Held.SI == 0 {
				continue
			}
			inputs = append(inputs, n)
			for _, factor := range factors {
				formulas = append(formulas, formulaOn(n, "a * "+factor, n.Held))
			}
		}
	}
	return w.Search(func() error {
		values, err := w.Derive(ctx, formulas...)
		cases := make([]rules.Case, len(values))
		for i, v := range values {
			cases[i] = rules.Case{inputs[i/len(factors)]: v}
		}
		points, errWork := w.Work(ctx, rules.FocusOn(results, w.Limits), cases...)
		for i := 0; i < len(points); i += len(factors) {
			w.letGo(inputs[i/len(factors)], results, points[i:i+len(factors)])
		}
		return cmp.Or(err, errWork)
	})
}

func (w *writer) letGo(input *node, results []*node, points []*rules.Point) {
	isInput := func(n *node) bool { return n == input }
	for _, n := range results {
		known := slices.DeleteFunc(slices.Clone(points), func(pt *rules.Point) bool { return !pt.Value(n).Known() })
		if len(known) > 0 && !slices.ContainsFunc(known, func(pt *rules.Point) bool { return !same(pt.Value(n), n.Held) }) {
			n.Operands = slices.DeleteFunc(n.Operands, isInput)
		}
	}
	for _, l := range w.Limits {
		if l.Of.Review != "" && l.Claim == "" && l.Bound != input && l.Of != input && slices.Contains(l.Operands, input) {
			l.Operands = []*node{l.Of, cmp.Or(l.Bound, l.Of)}
		}
	}
}

// formulaOn gives a node a value that follows from others, which are a, b and so on, in its own unit.
func formulaOn(n *node, text string, from ...rules.Value) rules.Formula {
	f := rules.Formula{Text: text, Unit: n.Unit.Symbol, Values: map[string]evidence.Reference{}}
	for i, v := range from {
		f.Values[string(rune('a'+i))] = v.In(n.Unit.Symbol)
	}
	return f
}

// depends lists the results and the limits that follow from a value.
func (w *writer) depends(ctx context.Context, q question.Question) error {
	n := w.nodes[q.Subject]
	if err := w.narrow(ctx); err != nil {
		return err
	}
	w.follow(n)
	results, limits := w.reach(n)
	results = slices.DeleteFunc(results, func(n *node) bool { return n.Review != "" && !n.Held.Known() })
	held := new(rules.Point)
	limits = tightest(limits, held)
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
	if focus := rules.FocusOn(results, limits); slices.ContainsFunc(w.Nodes, func(n *node) bool { return hasSeveral(n) && focus.RestsOn(n) }) {
		w.line(firstOfSeveral)
	}
	w.incomplete()
	return nil
}
