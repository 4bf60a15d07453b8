package access

import (
	"strings"
	"testing"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/policy"
)

func TestOnlySomeoneWhoIsAskedToReviewIsInvited(t *testing.T) {
	policies, err := policy.Load(policy.Default())
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ text, mentioned, invited string }{
		{"@Mei Tanaka can you review this? @Rev check the numbers", "mei", "mei"},
		{"@Rev check it. For sign-off by @Mei, cc @Luis", "mei luis", "mei"},
		{"cc @Luis, and @Mei please approve", "luis mei", "mei"},
		{"Reviewer: @Mei (mail dana@example.com)", "mei", "mei"},
		{"@Luis fyi. @Rev please review", "luis", ""},
		{"cc @Luis @Rev review this", "luis", ""},
		{"@Luis wrote the review", "luis", ""},
		{"@Luis please do not approve this", "luis", ""},
		{"@Luis is not to approve this", "luis", ""},
		{"don't ask @Luis to sign off", "luis", ""},
		{"@Luis refused to sign", "luis", ""},
		{"thanks @Luis for reviewing", "luis", ""},
		{"@here @Mei please review", "mei", ""},
	} {
		got := (&Gates{Policies: policies}).invited(chat.Message{Text: c.text, Mentioned: strings.Fields(c.mentioned)})
		if strings.Join(got, " ") != c.invited {
			t.Errorf("%q invites %q", c.text, got)
		}
	}
}
