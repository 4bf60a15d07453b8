package answer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/graph"
	"github.com/threadrev/threadrev/engine/internal/review/rules"
)

const (
	// mostLines bounds each list in an answer's text. Its rows and limits have up to mostRows.
	mostLines = 10
	mostRows  = 1000
	// inputDigits is how many a value shows that was put in, and not worked out.
	inputDigits = 6
)

func (w *writer) line(words string, phrases ...phrase) {
	w.reply.Passages = append(w.reply.Passages, finding.Passage{Text: say(words, phrases...)})
}

// notice adds a line that has no value of the design.
func (w *writer) notice(format string, args ...any) {
	w.reply.Passages = append(w.reply.Passages, finding.Passage{Notice: fmt.Sprintf(format, args...)})
}

func (w *writer) refuse(text string) {
	w.reply.Kind = cmp.Or(w.reply.Kind, Refused)
	w.notice("%s", text)
}

// lines adds the first few lines, and counts the rest.
func (w *writer) lines(lines []phrase, most int) {
	for _, line := range lines[:min(len(lines), most)] {
		w.line("{}", line)
	}
	if len(lines) > most {
		w.notice("+%d more", len(lines)-most)
	}
}

// list joins the first few of some nodes' phrases.
func (w *writer) list(conjunction string, nodes []*node, each func(*node) phrase) phrase {
	var phrases []phrase
	for _, n := range nodes[:min(len(nodes), mostLines)] {
		phrases = append(phrases, each(n))
	}
	if len(nodes) > mostLines {
		phrases = append(phrases, say("others"))
	}
	return finding.List(conjunction, phrases...)
}

func where(r evidence.Reference) phrase { return cite(part(evidence.Place, r)) }

// part refers to something else about the source or the place of r.
func part(to evidence.RefersTo, r evidence.Reference) evidence.Reference {
	return evidence.Reference{To: to, Source: r.Source, Span: r.Span}
}

// name returns a node's name, with its place if another node has the same name.
func (w *writer) name(n *node) phrase {
	if w.namesakes[labelOf(n)] > 1 || n.Example {
		return w.placed(n)
	}
	return n.Name
}

func isNamed(n *node) bool {
	return n.Label != "" || slices.ContainsFunc(n.Quantities, func(q *graph.Quantity) bool { return q.Called != nil })
}

func (w *writer) placed(n *node) phrase {
	if n.Place == nil || !isNamed(n) {
		return n.Name
	}
	return say("{} ({})", n.Name, where(*n.Place))
}

// refOf gives a value in its node's unit, unless it is quoted.
func refOf(n *node, v rules.Value) evidence.Reference {
	if v.Ref.As = ""; v.Ref.To == evidence.Output && n.Unit.Symbol != "" && v.Ref.Unit != n.Unit.Symbol {
		return v.In(n.Unit.Symbol)
	}
	return v.Ref
}

func (w *writer) show(n *node, v rules.Value) phrase {
	if !v.Known() {
		return say("no value")
	}
	if n.IsSettable() {
		w.reply.Digits[refOf(n, v)] = cmp.Or(w.reply.Digits[refOf(n, v)], inputDigits)
	}
	return cite(refOf(n, v))
}

// at words some nodes' values in a case: "R at 470 Ω and C at 1 mF".
func (w *writer) at(nodes []*node, c rules.Case) phrase {
	return w.list("and", nodes, func(n *node) phrase { return say("{} at {}", w.name(n), w.show(n, c[n])) })
}

// with is the question's own values as the end of a heading, or nothing.
func (w *writer) with() phrase {
	if len(w.order) == 0 {
		return nil
	}
	return say(", with {}", w.at(w.order, w.given))
}

func (w *writer) row(label phrase, n *node, v rules.Value) {
	if v.Known() && len(w.draft.Rows) < mostRows {
		w.draft.Rows = append(w.draft.Rows, finding.Row{Label: label, Name: n.Name, Computed: refOf(n, v)})
	}
}

// recomputeQuoted passes each quoted value through the calculator, since a row may hold only a run's output.
func (w *writer) recomputeQuoted(ctx context.Context) error {
	var quoted []*finding.Row
	var formulas []rules.Formula
	for i, row := range w.draft.Rows {
		if row.Computed.To != evidence.Output {
			quoted = append(quoted, &w.draft.Rows[i])
			formulas = append(formulas, rules.Formula{Text: "a", Unit: row.Computed.Unit, Values: map[string]evidence.Reference{"a": row.Computed}})
		}
	}
	values, err := w.Derive(ctx, formulas...)
	if errors.Is(err, rules.ErrNoCalculator) {
		w.draft.Rows = slices.DeleteFunc(w.draft.Rows, func(row finding.Row) bool { return row.Computed.To != evidence.Output })
		return nil
	}
	for i, v := range values {
		quoted[i].Computed, w.reply.Digits[v.Ref] = v.Ref, finding.InputDigits
	}
	return err
}

func same(a, b rules.Value) bool { return a.Known() == b.Known() && fact.Same(a.SI, b.SI) }

// gap words how far a limit holds or is broken.
func (w *writer) gap(l *rules.Limit, s rules.Standing) phrase {
	size := s.Margin
	size.Unsigned = true
	switch w.reply.Digits[size] = finding.MarginDigits; {
	case !s.Known:
		return say("not known")
	case l.Claim != "" && s.Holds:
		return say("passes")
	case l.Claim != "":
		return say("fails")
	}
	return s.Gap(s.Number, s.Holds, l.Upper)
}

func mark(s rules.Standing) string {
	switch {
	case !s.Known:
		return "!"
	case s.Holds:
		return "✓"
	}
	return "✗"
}

// limit words a limit, with the value that it has moved from if was has another, and adds it to the answer's.
func (w *writer) limit(l *rules.Limit, s, was rules.Standing) phrase {
	switch {
	case !s.Known:
		return say("! The limit on {} is not checked: it {}.", l.Name, s.Why)
	case l.Claim != "":
		return say(mark(s)+" The check that "+l.Claim+" {}", w.gap(l, s))
	}
	w.listLimit(s, l.Name)
	value := cite(s.Value)
	if was.Known && !fact.Same(was.SI, s.SI) {
		value = say("{} → {}", cite(was.Value), value)
	}
	return say(mark(s)+" {}: {}, {}, {}", l.Name, value, s.Bounds(), w.gap(l, s))
}

func (w *writer) listLimit(s rules.Standing, label phrase) {
	if s.Label = label; s.Margin.To != "" && len(w.draft.Limits) < mostRows {
		w.draft.Limits = append(w.draft.Limits, s.Limit)
	}
}

// follow notes the inputs whose change the answer is about.
func (w *writer) follow(nodes ...*node) {
	for _, n := range nodes {
		if len(n.Quantities) > 0 {
			w.About = append(w.About, w.Graph.Target(n.Quantities[0]))
		}
	}
}
