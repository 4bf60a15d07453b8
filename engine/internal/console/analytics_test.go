package console

import (
	"fmt"
	"net/url"
	"strconv"
	"testing"
)

// replacements returns how many cards each of the four charts says were replaced.
func (s *site) replacements() string {
	page := s.get("/analytics")
	sum := func(text, pattern string) (n int) {
		for _, m := range matches(text, pattern) {
			count, _ := strconv.Atoi(m)
			n += count
		}
		return n
	}
	lifetimes := matches(page, `(?s)id="lifetimes"(.*?)</section>`)[0]
	return fmt.Sprint(sum(page, `(\d+) of \d+ cards? replaced`), sum(page, `published, (\d+) replaced`),
		sum(lifetimes, `class="figure">(\d+)<`), sum(page, `>(?:Superseded|Resolved) <tspan>(\d+)`))
}

func TestAnalyticsAgreesOnWhatWasReplaced(t *testing.T) {
	onBoth(t, func(t *testing.T, s *site) {
		expect := func(when string, n int) {
			t.Helper()
			if got := s.replacements(); got != fmt.Sprint(n, n, n, n) {
				t.Errorf("%s, the rate, the days, the lifetimes and the flow have %s, not %d", when, got, n)
			}
		}
		conversation := s.say("/try", "", heaterNote)
		s.await(conversation, "1 result reproduces")
		first := s.findings()[0].Card.ID
		takeBack := func(id string) {
			s.submit(conversation+"/click", url.Values{"finding": {id}, "action": {"misread"}, "target": {id}})
			s.await(conversation, "card "+id+" holds again")
		}
		s.say(conversation, "The supply voltage is 12 V, not 24 V.")
		s.await(conversation, "48 → 24 W")
		expect("after a correction", 1)
		takeBack(first)
		expect("once it is taken back", 0)

		s.say(conversation, "The supply voltage is 36 V, not 24 V.")
		s.await(conversation, "48 → 72 W")
		s.say(conversation, "The heater current is 5 A, not 2 A.")
		s.await(conversation, "72 → 180 W")
		expect("with a chain of three", 2)
		takeBack(s.findings()[2].Card.ID)
		expect("once its last link is taken back", 1)
		takeBack(first)
		expect("once the chain is withdrawn", 0)

		mended := s.say("/try", "", mistypedNote)
		s.await(mended, "1 result is wrong")
		name, data := s.approveAndDownload(mended)
		s.say(mended, "", note(name, string(data)))
		s.await(mended, "Nothing is wrong now")
		expect("with a resolved card", 1)
		s.shows("/analytics", "0 superseded and 1 resolved")
	})
}
