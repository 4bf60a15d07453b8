package graph_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/threadrev/threadrev/engine/internal/graph"
)

// stored returns the graph as it comes back from a store.
func stored(t *testing.T, g *graph.Graph) *graph.Graph {
	t.Helper()
	data, err := json.Marshal(g)
	if err == nil {
		g, err = graph.Load(data, policies().Reader)
	}
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestToHearMessagesOneByOneIsToBuildWithThemAll(t *testing.T) {
	people, values := []string{"ann", "tom", "asked", "afar"}, []int{680, 750, 820, 900}
	wordings := []string{
		"the bus is %[1]d µF, not %[2]d", "bus is now %[1]d µF", "the bus is %[1]d µF", "scratch that, %[1]d", "%[1]d", "the bus may be %[1]d µF",
		"the bus is not %[1]d µF", "the bus is %[3]d %% larger", "added 70 µF, so the bus is %[1]d µF", "room %[1]d is free", "what if the bus were %[1]d µF?",
	}
	for seed := range uint64(300) {
		random, story := rand.New(rand.NewPCG(seed, 1)), []string{"doc: The bus is 680 µF."}
		for range 6 {
			said := fmt.Sprintf(wordings[random.IntN(len(wordings))], values[random.IntN(len(values))], values[random.IntN(len(values))], 10)
			story = append(story, people[random.IntN(len(people))]+": "+said)
		}
		sources := readAll(t, strings.Join(story, "\n"))
		heard := graph.Build(evidenceOf(sources[0]))
		for n := 1; n < len(sources); n++ {
			if heard = stored(t, heard); heard.CanHear(sources[n].Origin) {
				heard.Hear(sources[n].Origin)
			} else {
				heard = graph.Build(evidenceOf(sources[:n+1]...))
			}
		}
		if got, want := heard.Basis(), graph.Build(evidenceOf(sources...)).Basis(); !reflect.DeepEqual(got, want) {
			t.Fatalf("%s\nheard: %+v\nbuilt: %+v", strings.Join(story, "\n"), got, want)
		}
	}
}

func TestAStoredGraphFollowsEditsDeletionsAndLateDeliveries(t *testing.T) {
	sources := readAll(t, "doc: The bus is 680 µF.\nann: bus is now 700 µF, not 680\ntom: bus is 820 µF, not 680")
	deleted := *sources[2].Origin
	deleted.Facts = nil
	for name, c := range map[string]struct {
		message *graph.Origin
		want    string
	}{
		"an edit":         {read(t, 2, "tom: bus is 750 µF, not 680").Origin, "750"},
		"a deletion":      {&deleted, "680"},
		"a late delivery": {sources[1].Origin, "700 820"},
	} {
		g := stored(t, graph.Build(evidenceOf(sources[0], sources[2])))
		if heard := g.Hear(c.message); heard != graph.Rewrote || holding(g) != c.want {
			t.Errorf("after %s, %q holds and the graph says %v; want %q", name, holding(g), heard, c.want)
		}
	}
}

func TestAStoredGraphHasNoWordOfAMessage(t *testing.T) {
	data, err := json.Marshal(build(t, "doc: The bus is 680 µF.\ntom: zeppelin news: the bus is 820 µF, not 680, says quokka"))
	if text := string(data); err != nil || !strings.Contains(text, "820") || strings.Contains(text, "zeppelin") || strings.Contains(text, "quokka") {
		t.Errorf("%s, %v", text, err)
	}
}

func TestHowFarAGraphHasDrifted(t *testing.T) {
	const doc, disputed = "doc: The bus is 680 µF.", "doc: The bus is 680 µF. The DC link is 750 µF."
	for _, c := range []struct {
		before, then string
		want         graph.Drift
		clauses      []string
	}{
		{doc, "tom: the bus is 0.68 mF", graph.Steady, nil},
		{doc, "tom: the bus may be 700 µF", graph.Steady, nil},
		{doc, "doc: The bus is still 680 µF.", graph.Reissued, nil},
		{disputed, "asked: 750", graph.Narrowed, []string{"bus capacitance is 750 µF"}},
		{doc, "tom: bus is 820 µF, not 680", graph.Moved, []string{"bus capacitance is now 820 µF (it was 680 µF)"}},
		{doc, "tom: the bus is not 680 µF", graph.Moved, []string{"nothing now gives bus capacitance"}},
	} {
		diff := build(t, c.before+"\n"+c.then).Since(build(t, c.before).Basis())
		if diff.Drift != c.want || !slices.Equal(diff.Clauses(), c.clauses) {
			t.Errorf("%s: drift %d, %q", c.then, diff.Drift, diff.Clauses())
		}
	}
}
