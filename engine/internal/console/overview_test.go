package console

import (
	"strings"
	"testing"
)

func TestTheOverviewCountsTheOtherErrors(t *testing.T) {
	s := newSite(t)
	s.await(s.say("/try", "", sums(1)), "1 result is wrong")
	if page := textOf(s.get("/")); strings.Contains(page, "more.") {
		t.Errorf("with one error it reads: %s", page)
	}
	s.await(s.say("/try", "", sums(4)), "4 results are wrong")
	s.shows("/", "And 3 more.")
	// One slip in two places is one remark.
	s.await(s.say("/try", "", note("twice.md", "Area = 3 m × 7 m = 50 m²\n\nLater on:\n\nArea = 3 m × 7 m = 50 m²\n")), "2 results are wrong")
	s.shows("/", "And 1 more.")
}

func TestTheOverviewAsksForTheCopyUntilItIsPosted(t *testing.T) {
	s := newSite(t)
	acts := func() string { return strings.Join(matches(s.get("/"), `class="act (\w+)"`), " ") }
	conversation := s.say("/try", "", mistypedNote)
	s.await(conversation, "1 result is wrong")
	if got := acts(); got != "fix approve" {
		t.Errorf("at first it waits for %q", got)
	}
	name, data := s.approveAndDownload(conversation)
	if s.shows("/", "post it in the thread"); acts() != "post" {
		t.Errorf("once approved it waits for %q", acts())
	}
	s.say(conversation, "", note(name, string(data)))
	s.await(conversation, "Nothing is wrong now")
	s.shows("/", "No card is waiting on anyone")
}
