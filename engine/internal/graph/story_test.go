package graph_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/engine/internal/graph"
	"github.com/threadrev/threadrev/engine/internal/policy"
)

const bus = "bus_capacitance"

var (
	here     = chat.Thread{Channel: "C1", TS: "1.000000"}
	policies = sync.OnceValue(func() *policy.Set {
		set, err := policy.Load(policy.Default())
		if err != nil {
			panic(err)
		}
		return set
	})
)

// A source is an origin with the text that it was read from.
type source struct {
	*graph.Origin

	text *document.Document
}

// read makes the nth source of a story from "WHO: TEXT". A "doc" posts a document,
// "afar" speaks in another thread, and "asked" has been asked about the bus.
func read(t testing.TB, n int, line string) source {
	who, text, _ := strings.Cut(line, ": ")
	ts, reader := chat.At(time.Unix(int64(100+n), 0)), policies().Reader
	s := source{text: document.Parse("", text), Origin: &graph.Origin{Source: evidence.Source{
		Key: "C1/" + string(ts), Channel: chat.Channel{ID: "C1", Name: "ks4-electrical"}, Thread: here, TS: ts, Author: chat.Person{ID: who},
	}}}
	if who == "afar" {
		s.Thread.TS = ts
	}
	if who != "doc" {
		s.Facts = reader.Message(s.text, fact.Setting{Topic: reader.TopicOf("precharge")}).Facts
		return s
	}
	s.Key, s.Name, s.SHA256, s.Family, s.UnderReview = s.Key+"/F1", "note.md", evidence.Digest([]byte(text)), "note", true
	var err error
	if s.Facts, err = reader.Document(t.Context(), s.text); err != nil {
		t.Fatal(err)
	}
	return s
}

// evidenceOf has each document replace the one before it, under a review that takes the bus.
func evidenceOf(sources ...source) graph.Evidence {
	e := graph.Evidence{
		Setting: graph.Setting{Thread: here, Asks: []graph.Ask{{Subject: bus, Person: chat.Person{ID: "asked"}, Since: here.TS}}},
		Reviews: []graph.Review{{Name: "precharge", Inputs: []fact.Quantity{policies().Quantities[bus]}}},
		Reader:  policies().Reader,
	}
	var versions []*graph.Origin
	for _, s := range sources {
		step := graph.Step{Source: s.Origin}
		if s.IsDocument() {
			step.Replaces, versions = versions, []*graph.Origin{s.Origin}
		}
		e.History = append(e.History, step)
	}
	return e
}

func readAll(t testing.TB, story string) (sources []source) {
	for n, line := range strings.Split(story, "\n") {
		sources = append(sources, read(t, n, line))
	}
	return sources
}

func build(t testing.TB, story string) *graph.Graph {
	return graph.Build(evidenceOf(readAll(t, story)...))
}

// holding lists the values of the bus in µF, and marks a doubt with "?".
func holding(g *graph.Graph) string {
	var values []string
	for _, c := range g.Quantity(bus).Holding {
		value := fmt.Sprintf("%.0f", c.Value*1e6)
		if c.Doubt {
			value += "?"
		}
		values = append(values, value)
	}
	return strings.Join(values, " ")
}
