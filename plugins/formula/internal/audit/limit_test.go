package audit

import (
	"testing"

	"github.com/threadrev/threadrev/sdk"
)

func TestABoundThatNamesNothingIsNoFailure(t *testing.T) {
	for _, text := range []string{
		"The inlet temperature must be at least 10 °C above the min.",
		"T = 20 °C + 20 K = 40 °C, which must be above the min.",
	} {
		readings, err := Read([]sdk.Document{{Blocks: []sdk.Block{{Kind: sdk.Paragraph, Text: text}}}}, 9)
		if err != nil {
			t.Fatal(err)
		}
		for _, remark := range readings[0].Unchecked {
			if remark.Failed {
				t.Errorf("%q: %s", text, remark.Reason)
			}
		}
	}
}
