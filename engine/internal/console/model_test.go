package console

import (
	"log/slog"
	"strings"
	"testing"

	"github.com/threadrev/threadrev/engine/internal/agent"
	"github.com/threadrev/threadrev/engine/internal/agent/agenttest"
	"github.com/threadrev/threadrev/engine/internal/console/internal/local"
	"github.com/threadrev/threadrev/engine/internal/rig"
)

// findsTheFormula plays a model that works out a result whose formula the note only implies.
func findsTheFormula(t *testing.T) func(agenttest.Turn) agenttest.Reply {
	type object = agenttest.Object
	return func(at agenttest.Turn) agenttest.Reply {
		if at.N == 0 {
			return agenttest.Says(agenttest.Call("run_check", object{
				"checker": "formula", "what_if": false, "formula": "P * t", "unit": "Wh",
				"inputs": []object{{"name": "P", "value": "S2:48 W"}, {"name": "t", "value": "S2:3 h"}},
			}))
		}
		var run struct{ Ref string }
		if err := agenttest.Data(at.Outputs[0], &run); err != nil || run.Ref == "" || at.N > 1 {
			t.Errorf("the tools gave %q: %v", at.Outputs, err)
		}
		return agenttest.Says(agenttest.Call("publish_result", object{
			"rows":    []object{{"label": "the nightly energy", "computed": run.Ref + "/derived/0/value", "printed": "S2:164 Wh"}},
			"remarks": []any{}, "questions": []any{}, "why_it_matters": "the battery is sized on {S2:164 Wh}.", "answer": nil,
		}))
	}
}

func TestEveryPageShowsACardThatAModelWrote(t *testing.T) {
	t.Parallel()
	rig.OnBoth(t, func(t *testing.T, r rig.Rig) {
		if strings.HasSuffix(t.Name(), "sqlite") {
			r = onDisk(t, "")
		}
		r.Planner = agent.New(agent.Config{Model: "scripted", BaseURL: agenttest.New(t, findsTheFormula(t)).URL, APIKey: "test"}, r.Planner, nil, slog.New(slog.DiscardHandler))
		s := siteOn(t, r)
		s.post("pump-lab", 1788000000, "check this", local.Upload{Name: "pump.md", Data: []byte("Each night the pump draws 48 W, and it is left on for 3 h.\n\nThat takes 164 Wh out of the battery.\n")})
		s.crawl()
		address := findingLink(s.findings()[0].Card.ID)
		s.shows(address, "is printed as 164 Wh, but comes to 144 Wh. [model]", "The battery is sized on 164 Wh. [model]", "The model proposed the formula P * t")
		number := matches(s.get(address), `href="([^"]*/numbers/[^"]*)"[^>]*>144 Wh`)[0]
		if marked := strings.Join(matches(s.get(number), `<mark>([^<]*)`), ", "); marked != "164 Wh, 48 W, 3 h" {
			t.Errorf("its provenance marks %s", marked)
		}
		if page := textOf(s.get(number)); strings.Contains(page, "that the policy declares") {
			t.Errorf("the model's formula is credited to a policy:\n%s", page)
		}
		s.shows("/documents", "1 wrong")
		s.shows(s.quantity("/design", "the nightly energy (line 3) [model]"), "144 Wh wrong printed as 164 Wh", "It follows from", "48 W", "3 h")
	})
}
