package replay

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/threadrev/threadrev/engine/internal/audit"
	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/rig"
)

// An ending is how a conversation turned out.
type ending struct {
	cards   []card.Card
	events  map[evidence.Kind]int
	log     []evidence.Event
	heard   string
	answers []card.Answer
	// copied is the last document that Rev wrote.
	copied string
	// current is the index of the card that expectations are about.
	current int
}

// collect also holds every conversation to what is true of all of them.
func collect(t *testing.T, r rig.Rig, player *Player) *ending {
	t.Helper()
	end := &ending{events: map[evidence.Kind]int{}, current: -1}
	for f, err := range r.DB.Findings(t.Context(), chat.Thread{}) {
		rig.Must(t, err)
		end.cards = append(end.cards, f.Show())
		mustFit(t, "finding", f.Show())
		if text := (card.Terminal{}).Render(f.Show()); f.Card.Status == card.Live && strings.Count(text, "\n") > 12 {
			t.Errorf("the front is too long:\n%s", text)
		}
		i := slices.IndexFunc(player.room.cards, func(p *posted) bool { return p.ID == f.Card.ID })
		if f.Delivery.Attempted && (i < 0 || player.room.cards[i].Status != f.Card.Status || len(player.room.cards[i].Unconfirmed) != len(f.Show().Unconfirmed)) {
			t.Errorf("the chat does not show %s as %s", f.Card.ID, f.Card.Status)
		}
	}
	for link, err := range r.DB.Log(t.Context(), chat.Thread{}) {
		rig.Must(t, err)
		e, err := link.Event()
		rig.Must(t, err)
		end.events[e.Kind]++
		end.log = append(end.log, e)
		mustFit(t, "event", e)
	}
	for _, turn := range player.Transcript() {
		if turn.Who == "Rev" && turn.Card == nil {
			end.heard += turn.Act + ": " + turn.Text + " " + strings.Join(turn.Files, " ") + "\n"
		}
		if turn.Answer != nil {
			end.answers = append(end.answers, *turn.Answer)
			mustFit(t, "answer", turn.Answer)
		}
		if turn.Data != nil {
			end.copied = textOf(t, turn.Files[0], turn.Data)
		}
	}
	report, err := audit.Verify(t.Context(), r.DB, r.Sandbox, "")
	if rig.Must(t, err); len(report.Problems) > 0 {
		t.Errorf("verify: %q", report.Problems)
	}
	return end
}

func printed(c card.Card) string { return card.Terminal{Width: 10_000, All: true}.Render(c) }

func front(c card.Card) string { return card.Terminal{Width: 10_000}.Render(c) }

func (end *ending) card() card.Card {
	if end.current < 0 || end.current >= len(end.cards) {
		return card.Card{}
	}
	return end.cards[end.current]
}

var expectations = map[string]func(g *telling, end *ending, rest string) bool{
	"card":   expectCard,
	"row":    expectRow,
	"limit":  expectLimit,
	"says":   func(_ *telling, end *ending, text string) bool { return strings.Contains(printed(end.card()), text) },
	"omits":  func(_ *telling, end *ending, text string) bool { return !strings.Contains(printed(end.card()), text) },
	"shows":  func(_ *telling, end *ending, text string) bool { return strings.Contains(front(end.card()), text) },
	"spares": func(_ *telling, end *ending, text string) bool { return !strings.Contains(front(end.card()), text) },
	"copy":   func(_ *telling, end *ending, text string) bool { return strings.Contains(end.copied, text) },
	"remarks": func(_ *telling, end *ending, rest string) bool {
		level, n, _ := strings.Cut(rest, " ")
		return strconv.Itoa(len(end.card().Said(card.Level(level)))) == n
	},
	"edits":   func(_ *telling, end *ending, n string) bool { return strconv.Itoa(len(end.card().Proposals)) == n },
	"hears":   func(_ *telling, end *ending, text string) bool { return strings.Contains(end.heard, text) },
	"unheard": func(_ *telling, end *ending, text string) bool { return !strings.Contains(end.heard, text) },
	"answers": func(_ *telling, end *ending, kinds string) bool {
		return slices.EqualFunc(end.answers, strings.Fields(kinds), func(a card.Answer, kind string) bool { return a.Kind == kind })
	},
	"gives": func(g *telling, end *ending, value string) bool {
		return slices.ContainsFunc(end.answers, func(a card.Answer) bool {
			return slices.ContainsFunc(a.Rows, func(row card.Row) bool { return g.isWritten(value, row.Computed) })
		})
	},
	"rule": func(_ *telling, end *ending, rest string) bool {
		kind, rule, _ := strings.Cut(rest, " ")
		return slices.ContainsFunc(end.log, func(e evidence.Event) bool { return e.Kind == evidence.Kind(kind) && e.Rule == rule })
	},
	"event": func(_ *telling, end *ending, rest string) bool {
		kind, n, _ := strings.Cut(rest, " ")
		return strconv.Itoa(end.events[evidence.Kind(kind)]) == n
	},
}

func (g *telling) expect(end *ending) {
	for _, line := range g.wants {
		if verb, rest, _ := strings.Cut(line, " "); !expectations[verb](g, end, rest) {
			g.t.Errorf("card %d: not so: %s", end.current+1, line)
		}
	}
	if end.current+1 != len(end.cards) {
		g.t.Errorf("there are %d cards, not %d", len(end.cards), end.current+1)
	}
	for _, c := range end.cards {
		g.t.Log("\n" + printed(c))
	}
	g.t.Log(end.heard)
}

func expectCard(g *telling, end *ending, rest string) bool {
	end.current++
	c, words := end.card(), strings.Fields(rest)
	ok := words[0] == string(c.Status) && (words[1] == "*" || words[1] == string(c.Outcome))
	for _, word := range words[2:] {
		switch key, value, _ := strings.Cut(word, "="); key {
		case "bound":
			ok = ok && c.Revision == chat.TS(g.step(value).TS)
		case "asks":
			var asked []string
			for _, q := range c.Questions {
				asked = append(asked, q.To)
			}
			ok = ok && strings.Join(asked, ",") == value
		default:
			g.t.Fatalf("unknown expectation %q", word)
		}
	}
	return ok
}

// isWritten reports whether a value rounds to a number as an expectation writes it.
func (g *telling) isWritten(number string, value float64) bool {
	want, err := strconv.ParseFloat(number, 64)
	rig.Must(g.t, err)
	_, decimals, _ := strings.Cut(number, ".")
	return math.Abs(value-want) <= 0.51*math.Pow10(-len(decimals))
}

func expectRow(g *telling, end *ending, rest string) bool {
	number, verdict, _ := strings.Cut(rest, " ")
	is := func(b *bool, want bool) bool { return b != nil && *b == want }
	return slices.ContainsFunc(end.card().Rows, func(row card.Row) bool {
		verdicts := map[string]bool{"": true, "ok": is(row.Matches, true), "wrong": is(row.Matches, false), "pass": is(row.Passes, true), "fail": is(row.Passes, false)}
		return g.isWritten(number, row.Computed) && verdicts[verdict]
	})
}

func expectLimit(g *telling, end *ending, rest string) bool {
	words := strings.Fields(rest)
	return slices.ContainsFunc(end.card().Limits, func(l card.Limit) bool {
		return g.isWritten(words[0], l.Computed) && l.Holds == (words[1] == "holds") && g.isWritten(words[2], l.Margin)
	})
}

// textOf gives a workbook as its rows, and any other file as it is.
func textOf(t *testing.T, name string, data []byte) string {
	if !strings.HasSuffix(name, ".xlsx") {
		return string(data)
	}
	doc, err := document.Read(t.Context(), name, data, document.Limits{})
	rig.Must(t, err)
	var rows strings.Builder
	for _, block := range doc.Blocks {
		rows.WriteString(block.Text + "\n")
	}
	return rows.String()
}
