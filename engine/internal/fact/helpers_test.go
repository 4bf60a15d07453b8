package fact_test

import (
	"cmp"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/engine/internal/policy"
)

var defaults = sync.OnceValues(func() (*policy.Set, error) { return policy.Load(policy.Default()) })

func reader(t testing.TB) *fact.Reader {
	t.Helper()
	set, err := defaults()
	if err != nil {
		t.Fatal(err)
	}
	return set.Reader
}

func markdown(t testing.TB, text string) *document.Document {
	t.Helper()
	reader(t)
	set, _ := defaults()
	doc, err := document.Read(t.Context(), "note.md", []byte(text), set.Limits.Document)
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

func factsOf(t testing.TB, r *fact.Reader, doc *document.Document) []fact.Fact {
	t.Helper()
	facts, err := r.Document(t.Context(), doc)
	if err != nil {
		t.Fatal(err)
	}
	return facts
}

// say reads a message in a thread whose first message is about.
func say(r *fact.Reader, about, text string) []fact.Fact {
	return r.Message(document.Parse("", text), fact.Setting{Topic: r.TopicOf(about), Addressed: strings.Contains(text, "@Rev")}).Facts
}

// summary lists the facts that name a quantity, other than retired ones.
func summary(facts []fact.Fact) string {
	var parts []string
	for _, f := range facts {
		if f.Quantity == "" || f.Stance == fact.Retired || f.Operand {
			continue
		}
		part := fmt.Sprintf("%s %s %s", f.Quantity, f.Figure, cmp.Or(string(f.Shift), string(f.Change)))
		if f.Change == fact.Replaces {
			part += " " + f.Old.Number
		}
		switch {
		case f.Doubt:
			part += " doubt"
		case f.Stance == fact.Tentative:
			part += " tentative"
		case f.Example != 0:
			part += " example"
		}
		parts = append(parts, strings.Join(strings.Fields(part), " "))
	}
	return strings.Join(parts, "; ")
}
