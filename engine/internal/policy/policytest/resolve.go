package policytest

import (
	"context"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/engine/internal/graph"
	"github.com/threadrev/threadrev/engine/internal/workspace"
)

// A Resolution is the resolver's answer for one figure of a message.
type Resolution struct {
	Text    string        `json:"text"`
	Verdict graph.Verdict `json:"verdict"`
	// Quantity is the label of the one that fits best, which after a No is the one that was turned down.
	Quantity string `json:"quantity,omitempty"`
	// Value is the figure in that quantity's unit, and Or holds the labels of others that fit as well.
	Value    string   `json:"value,omitempty"`
	Or       []string `json:"or,omitempty"`
	Rule     string   `json:"rule"`
	Evidence []string `json:"evidence"`
}

// resolutions returns what a graph has made of an indexed message's figures.
func resolutions(ctx context.Context, index *workspace.Index, g *graph.Graph, m chat.Message) ([]Resolution, error) {
	shown := []Resolution{}
	for _, r := range g.Resolutions(m.Key()) {
		one := Resolution{Text: r.Typed.String(), Verdict: r.Verdict, Rule: r.Rule, Evidence: append([]string{}, r.Evidence...)}
		if r.Of != nil {
			one.Quantity, one.Value = r.Of.Label, r.String()
		}
		for _, other := range r.Or {
			one.Or = append(one.Or, other.Label)
		}
		shown = append(shown, one)
	}
	if len(shown) > 0 {
		return shown, nil
	}
	// A message from another thread reaches the resolver only if the index finds it.
	source, err := index.Read(ctx, m, nil)
	for i := 0; err == nil && i < len(source.Facts); i++ {
		if f := source.Facts[i]; !f.Operand && f.Stance != fact.Retired {
			shown = append(shown, Resolution{Text: f.String(), Verdict: graph.No, Rule: "no search of the card's finds it", Evidence: []string{}})
		}
	}
	return shown, err
}
