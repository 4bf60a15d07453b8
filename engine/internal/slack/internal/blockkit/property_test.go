package blockkit_test

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/slack/internal/blockkit"
	"github.com/threadrev/threadrev/engine/internal/slack/slacktest"
)

var hostile = rapid.Custom(func(t *rapid.T) string {
	piece := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{
		"<!channel>", "<@U0BOSS>", "@here", "@\x00here", "<https://evil.test|spec>", "https://evil.test/?a&b", home + "x|y>", "&", "&lt;", "<", ">",
		"\n*FORGED:* ", "\rFORGED", "\u2028FORGED", " *FORGED* ", "```", ":white_check_mark:", ":a:x:", "\u202e", "😀", "\xff", " ",
	}))
	text := strings.Join(rapid.SliceOfN(piece, 0, 4).Draw(t, "pieces"), "")
	return strings.Repeat(text, rapid.SampledFrom([]int{1, 1, 1, 8, 150}).Draw(t, "times"))
})

func anyCard(t *rapid.T) card.Card {
	pool := rapid.SampledFrom(rapid.SliceOfN(hostile, 1, 6).Draw(t, "strings"))
	s := func() string { return pool.Draw(t, "s") }
	n := func() int { return rapid.SampledFrom([]int{0, 1, 2, 30}).Draw(t, "n") }
	buttons := func() (list []card.Button) {
		for range n() {
			list = append(list, card.Button{Label: "press", Action: "act", Target: s(), Prompt: s()})
		}
		return list
	}
	c := card.Card{
		ID: s(), StatusNote: s(), Supersedes: s(), SupersededBy: s(), Headline: s(), Tally: s(), Change: s(), WhyItMatters: s(), Resolution: s(),
		Status:  rapid.SampledFrom([]card.Status{card.Live, card.Stale, card.Resolved, card.Dismissed}).Draw(t, "status"),
		Buttons: append(buttons(), card.Button{Label: s(), Action: s()}),
	}
	for i := range n() {
		c.Remarks = append(c.Remarks, card.Remark{Level: []card.Level{card.Error, card.Conflict, card.Note, card.Unchecked}[i%4], Topic: card.Slip, Text: s(), Brief: s(), Also: []card.Place{{Text: s()}}, Buttons: buttons()})
		if i%5 == 0 {
			c.Remarks[i].Accepted = &card.Acceptance{By: s(), Reason: s()}
		}
		c.Assumptions, c.Inferred, c.Notices = append(c.Assumptions, s()), append(c.Inferred, s()), append(c.Notices, s())
	}
	for i := range n() {
		c.Rows = append(c.Rows, card.Row{Label: s(), Name: s(), Was: s(), Working: s(), RunID: s(), ComputedText: s(), PrintedText: s(), Matches: []*bool{nil, new(true), new(false)}[i%3]})
		c.Runs = append(c.Runs, card.Run{RunID: s()})
	}
	for range n() {
		c.Questions = append(c.Questions, card.Question{To: s(), ToID: "U" + s() + ">", Ask: s()})
		c.Sources = append(c.Sources, card.Source{ID: s(), Revision: s(), SHA256: s(), Locator: s(), Quote: s(), Link: s()})
	}
	for range n() {
		c.Limits = append(c.Limits, card.Limit{Label: s(), Holds: true, Text: s(), ComputedText: s(), BoundText: s(), MarginText: s(), Was: s()})
		c.Replaced = append(c.Replaced, card.Replacement{Quantity: s(), Label: s(), Source: s(), Printed: s(), Place: s(), Used: s(), From: s()})
		c.Comparison.Causes = append(c.Comparison.Causes, card.Cause{By: s(), Act: s(), Link: s(), Inputs: []card.Move{{Quantity: s(), Label: s(), Was: s(), Now: s()}}})
		c.Comparison.Mended, c.SignOffs = append(c.Comparison.Mended, s()), append(c.SignOffs, card.SignOff{By: s()})
	}
	for range n() {
		c.Proposals = append(c.Proposals, card.Proposal{Status: s(), Text: s(), Buttons: buttons()})
	}
	return c
}

var (
	// Only Rev's own words are bold or start a line, and nothing is a reference.
	forged = regexp.MustCompile("(?m)[<>\r\u2028\u202e]|@here|^FORGED|\\B\\*FORGED|```|:white_check_mark:|:x:")
	// plain_text has no markup, so only its brackets matter.
	plain      = regexp.MustCompile(`(?m)^(# [^<>\n]*|\[[^<>\n]*\])$`)
	entity     = regexp.MustCompile(`&(amp|lt|gt);`)
	honestLink = regexp.MustCompile(`<https?://[^|<>\s]+>`)
)

func check(t *rapid.T, m blockkit.Message, allowed *regexp.Regexp) {
	blocks, err := json.Marshal(m.Blocks)
	if err == nil {
		err = slacktest.CheckBlocks(blocks)
	}
	if err != nil {
		t.Fatal(err)
	}
	if n := len(m.Text); n == 0 || n > 4000 || !utf8.ValidString(m.Text) {
		t.Fatalf("a fallback of %d bytes: %q", n, m.Text)
	}
	if strings.Count(string(blocks), `"type":"mrkdwn"`) != strings.Count(string(blocks), `"verbatim":true`) {
		t.Fatal("some mrkdwn is not verbatim")
	}
	text := entity.ReplaceAllString(allowed.ReplaceAllString(source(m)+"\n"+m.Text, "-"), "-")
	if strings.Contains(text, "&") {
		t.Fatalf("a bare or broken entity in %q", text)
	}
	if found := forged.FindString(text); found != "" && (found != "FORGED" || allowed != honestLink) { // a reply keeps its lines
		t.Fatalf("%q in %q", found, text)
	}
}

func TestAnyCardIsValidAndInert(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := anyCard(t)
		for _, m := range append(slices.Collect(blockkit.Card("key", c, home)), blockkit.Details(c, home)...) {
			check(t, m, plain)
		}
	})
}

func TestAnyReplyIsValidAndInert(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for m := range blockkit.Reply("key", hostile.Draw(t, "text"), home) {
			check(t, m, honestLink)
		}
	})
}
