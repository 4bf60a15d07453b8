package blockkit_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/slack-go/slack"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/slack/internal/blockkit"
)

const home = "https://acme.slack.com/"

func example() card.Card {
	return card.Card{
		ID: "fnd-2", Thread: chat.Thread{Channel: "C1", TS: "16.000001"}, Status: card.Live, Outcome: card.Discrepancy, Revision: "17.000001", Supersedes: "fnd-1", Watched: true, Inputs: 1,
		Subject: "hv_notes.md", Headline: "Time to charge is now over its limit · hv_notes.md", Tally: "1 of 2 printed results reproduced.",
		WhyItMatters: "The relay closes early.", Assumptions: []string{"t < 3*R*C"},
		Comparison: card.Comparison{Causes: []card.Cause{{By: "Dana", Act: card.ChangedAnInput, Link: home + "archives/C1/p17?a=1&b=2", Inputs: []card.Move{{Quantity: "C", Label: "C", Was: "680 µF", Now: "820 µF"}}}}},
		Replaced:   []card.Replacement{{Quantity: "C", Label: "C", Source: "hv_notes.md", Printed: "680 µF", Place: "section 2", Used: "820 µF"}},
		Remarks: []card.Remark{
			{ID: "r1", Level: card.Error, Topic: card.Breach, Text: "It is late.", Buttons: []card.Button{{Label: "Accept", Action: "accept"}}},
			{Level: card.Unchecked, Text: "§4 has no inputs."},
		},
		Limits:    []card.Limit{{Label: "time to charge", Was: "2.2 s", ComputedText: "2.7 s", BoundText: "limit 2.5 s", MarginText: "over by 0.2 s", Computed: 2.7, Remark: "r1"}},
		Rows:      []card.Row{{Label: "τ", PrintedText: "0.4 s", ComputedText: "0.40 s", Matches: new(true), RunID: "rc-1"}},
		Runs:      []card.Run{{RunID: "rc-1"}},
		Watching:  []card.Input{{Label: "C", Value: 820, Unit: "µF"}},
		Questions: []card.Question{{To: "Dana", ToID: "U123", Ask: "Which holds?"}},
		Proposals: []card.Proposal{{Status: "pending", Text: "Bring a copy up to date.", Buttons: []card.Button{{Label: "Approve", Action: "approve"}}}},
		Sources:   []card.Source{{Kind: "document", ID: "hv_notes.md", SHA256: strings.Repeat("ab", 32), Link: "https://acme.slack.com.evil.test/"}},
		Buttons:   []card.Button{{Label: "Details", Action: "details"}, {Label: "Dismiss", Action: "dismiss"}},
	}
}

func layout(c card.Card) (first blockkit.Message) {
	for first = range blockkit.Card(c.ID, c, home) {
		break
	}
	return first
}

// source returns a message's markup, with its header after "# ".
func source(m blockkit.Message) string {
	var lines []string
	for _, block := range m.Blocks {
		switch b := block.(type) {
		case *slack.HeaderBlock:
			lines = append(lines, "# "+b.Text.Text)
		case *slack.SectionBlock:
			lines = append(lines, b.Text.Text)
		case *slack.ContextBlock:
			lines = append(lines, b.ContextElements.Elements[0].(*slack.TextBlockObject).Text)
		case *slack.ActionBlock:
			for _, button := range b.Elements.ElementSet {
				lines = append(lines, "["+button.(*slack.ButtonBlockElement).Text.Text+"]")
			}
		}
	}
	return strings.Join(lines, "\n")
}

func TestLayout(t *testing.T) {
	m := layout(example())
	want := `# ❌ Time to charge is now over its limit · hv_notes.md
✗ Time to charge: 2.2 → 2.7 s · limit 2.5 s, over by 0.2 s
*Because* Dana changed C, 680 → 820 µF. The document is behind, and still says 680 µF, in section 2. (<https://acme.slack.com/archives/C1/p17?a=1&amp;b=2|message>)
? *For* <@U123>: Which holds?
! *Not checked:* §4 has no inputs.
✎ [pending] Bring a copy up to date.
[Approve]
1 result reproduces · 1 assumption · watching 1 input · card fnd-2
[Details]
[Dismiss]`
	if diff := cmp.Diff(want, source(m)); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
	if !strings.HasPrefix(m.Text, "❌ Time to charge is now over its limit · hv_notes.md — Time to charge 2.2 → 2.7 s") {
		t.Errorf("the notification is %q", m.Text)
	}
}

func details(c card.Card) string {
	var pages []string
	for _, m := range blockkit.Details(c, home) {
		pages = append(pages, source(m))
	}
	return strings.Join(pages, "\n")
}

func TestTheDetailsHaveTheEvidenceAndPingNobody(t *testing.T) {
	got := details(example())
	for _, want := range []string{"✗ It is late.\n[Accept]", "The relay closes early.", "printed 0.4 s, computed 0.40 s [1]", "t &lt; 3*R*C", "sha256 abababababab", "rc-1", "replaces fnd-1"} {
		if !strings.Contains(got, want) {
			t.Errorf("%q is not in:\n%s", want, got)
		}
	}
	if strings.Contains(got, "<@") || strings.Contains(got, "evil") {
		t.Errorf("a ping or a foreign link in:\n%s", got)
	}
}

func TestWhenTheOwnerIsNotPinged(t *testing.T) {
	for want, change := range map[string]func(*card.Card){
		"# STALE · Time to charge is now over its limit · hv_notes.md\n*STALE:* C moved.": func(c *card.Card) { c.Status, c.StatusNote = card.Stale, "C moved." },
		"*For* Dana (still open):": func(c *card.Card) { c.Questions[0].Carried = true },
		"*For* Dana:":              func(c *card.Card) { c.Questions[0].ToID = "U1> <!here" },
	} {
		c := example()
		change(&c)
		if got := source(layout(c)); !strings.Contains(got, want) || strings.Contains(got, "<@") {
			t.Errorf("want %q and no ping in:\n%s", want, got)
		}
	}
}

func TestManyErrorsCrowdNothingOut(t *testing.T) {
	c := example()
	for range 300 {
		c.Remarks = append(c.Remarks, card.Remark{Level: card.Error, Text: strings.Repeat("wrong ", 40)})
	}
	got := source(layout(c)) + details(c)
	for _, want := range []string{"Which holds?", "§4 has no inputs", "[Approve]", "[Dismiss]", "299 more errors", "abababababab"} {
		if !strings.Contains(got, want) {
			t.Errorf("%q is not in:\n%s", want, got)
		}
	}
}

func BenchmarkCard(b *testing.B) {
	c := example()
	for b.Loop() {
		layout(c)
	}
}
