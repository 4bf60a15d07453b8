package graph_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/engine/internal/graph"
	"github.com/threadrev/threadrev/sdk"
)

// stated is a quantity as a checker would read it in a source of one block: at the last place that has its figure.
func (s source) stated(figure string, names ...string) sdk.Quantity {
	start := strings.LastIndex(s.text.Blocks[0].Text, figure)
	at := document.Span{Start: start, End: start + len(figure)}
	f, _ := s.figureAt(at)
	return sdk.Quantity{Names: names, Statements: []sdk.Statement{{At: sdk.Place(at), Value: f.Value, Unit: f.Unit.Symbol}}}
}

func (s source) figureAt(at document.Span) (fact.Figure, bool) {
	return fact.FigureAt(s.text, fact.StyleOf(s.text), at)
}

// subject has the last of the quantities follow from all the others.
func (s source) subject(quantities ...sdk.Quantity) graph.Subject {
	last := len(quantities) - 1
	d := sdk.Derivation{Of: last, Outcome: sdk.Outcome{Computed: quantities[last].Statements[0].Value, Verdict: sdk.VerdictOK}}
	for i := range last {
		d.Operands = append(d.Operands, sdk.Binding{Quantity: i, By: sdk.ByName})
	}
	reading := &sdk.Reading{Quantities: quantities, Derivations: []sdk.Derivation{d}}
	return graph.Subject{Origin: s.Origin, FigureAt: s.figureAt, SectionAt: func(document.Span) string { return "" }, Readings: []graph.Reading{{Source: s.Key, Run: "run", Reading: reading}}}
}

func bound(sources []source, subjects ...graph.Subject) *graph.Graph {
	e := evidenceOf(sources...)
	e.Subjects = subjects
	return graph.Build(e)
}

// values lists what holds for each quantity that has a value.
func values(g *graph.Graph) string {
	var listed []string
	for _, q := range g.Quantities {
		if texts := q.Held().Texts(); texts != nil {
			listed = append(listed, fmt.Sprint(q.Label, " ", texts))
		}
	}
	return strings.Join(listed, ", ")
}

func TestAFigureThatAPolicyAndACheckerBothReadIsOneQuantity(t *testing.T) {
	sources := readAll(t, "doc: The bus is 680 µF, so Q = C × 100 V = 68 mC.")
	doc := sources[0]
	g := bound(sources, doc.subject(doc.stated("680 µF", "C"), doc.stated("100 V"), doc.stated("68 mC", "Q")))
	review, working := g.Derivations[0], g.Derivations[1]
	if review.Operands[0].Quantity != working.Operands[0].Quantity || review.Operands[0].By != graph.ByPolicy || working.Operands[0].By != sdk.ByName {
		t.Errorf("the review has %+v, and the working %+v", review.Operands, working.Operands)
	}
}

func TestAChangeGoesToTheQuantityThatItNames(t *testing.T) {
	const doc = "doc: Box mass 18 kg, six boxes, total mass 108 kg. Fan mass 2 kg, pump mass 2.0 kg.\n"
	for said, want := range map[string]string{
		"the box mass is 20 kg, not 18 kg":     "box mass [20 kg], fan mass [2 kg], pump mass [2.0 kg], total mass [108 kg]",
		"the total mass is 120 kg, not 108 kg": "box mass [18 kg], fan mass [2 kg], pump mass [2.0 kg], total mass [120 kg]",
		"the pump mass is 3 kg, not 2 kg":      "box mass [18 kg], fan mass [2 kg], pump mass [3 kg], total mass [108 kg]",
		"it is 3 kg, not 2 kg":                 "box mass [18 kg], fan mass [2 kg], pump mass [2.0 kg], total mass [108 kg]",
		"the cable is 20 m, not 18 m":          "box mass [18 kg], fan mass [2 kg], pump mass [2.0 kg], total mass [108 kg]",
	} {
		sources := readAll(t, doc+"tom: "+said)
		s := sources[0]
		g := bound(sources, s.subject(s.stated("18 kg", "box mass"), s.stated("2 kg", "fan mass"), s.stated("2.0 kg", "pump mass"), s.stated("108 kg", "total mass")))
		if got := values(g); got != want {
			t.Errorf("%s: %s", said, got)
		}
	}
}

func TestEachRowOfATableIsAnInstance(t *testing.T) {
	sources := readAll(t, "doc: Q1 loses 4 W and Q2 loses 4.0 W, in all 8 W.\ntom: Q2 loss is 5 W, not 4 W")
	doc := sources[0]
	first, second := doc.stated("4 W", "loss"), doc.stated("4.0 W", "loss")
	first.Instance, second.Instance = "Q1", "Q2"
	if got := values(bound(sources, doc.subject(first, second, doc.stated("8 W", "total")))); got != "Q1 loss [4 W], Q2 loss [5 W], total [8 W]" {
		t.Error(got)
	}
}

func TestAQuantityKeepsItsIdentityInANewVersion(t *testing.T) {
	id := func(text, load string) string {
		sources := readAll(t, "doc: "+text)
		doc := sources[0]
		return bound(sources, doc.subject(doc.stated(load, "load"), doc.stated("9 mm", "sag"))).Derivations[1].Operands[0].Quantity.ID
	}
	if before, after := id("The load is 48 N, so it sags 9 mm.", "48 N"), id("Revised. It sags 9 mm under a load of 0.06 kN.", "0.06 kN"); before != after {
		t.Errorf("%s became %s", before, after)
	}
}

func TestTwoDocumentsShareAQuantityOnlyByItsSharedName(t *testing.T) {
	for shared, want := range map[string]string{
		"span": "span [2 m 3 m], sag [9 mm], tilt [9 mm]",
		"":     "span [2 m], sag [9 mm], span [3 m], tilt [9 mm]",
	} {
		sources := readAll(t, "doc: The span is 2 m, sag 9 mm.\ndoc: The span is 3 m, tilt 9 mm.")
		sources[1].Family = "order"
		e := evidenceOf(sources...)
		e.History[1].Replaces = nil
		for i, doc := range sources {
			span := doc.stated([]string{"2 m", "3 m"}[i], "span")
			span.Shared = shared
			e.Subjects = append(e.Subjects, doc.subject(span, doc.stated("9 mm", []string{"sag", "tilt"}[i])))
		}
		if got := values(graph.Build(e)); got != want {
			t.Errorf("shared as %q: %s", shared, got)
		}
	}
}
