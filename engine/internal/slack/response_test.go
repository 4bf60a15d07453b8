package slack

import "testing"

func TestOnlySlacksOwnResponseURLIsUsed(t *testing.T) {
	for address, want := range map[string]bool{
		"https://hooks.slack.example/actions/T1/2/x": true,
		"https://slack.example/actions/T1/2/x":       true,
		"http://hooks.slack.example/actions/T1/2/x":  false,
		"https://hooks.slack.example.test/actions":   false,
		"": false,
	} {
		if got := isResponseURL(address, "https://slack.example/api/"); got != want {
			t.Errorf("%q is taken: %v", address, got)
		}
	}
}
