package audit

import (
	"testing"

	"github.com/threadrev/threadrev/plugins/formula/internal/wire"
	"github.com/threadrev/threadrev/sdk"
)

func TestAPanicCostsOnlyItsLine(t *testing.T) {
	p := newPage(&audit{maxDepth: 9}, 0, []sdk.Block{{Kind: sdk.Paragraph, Text: "first\nsecond\nthird"}})
	p.recoverAt(0, 6, func() { panic("out of range") })
	want := wire.Remark{At: wire.Place{Start: 6, End: 12}, Reason: brokeDown, Failed: true}
	if listed := p.unchecked; len(listed) != 1 || listed[0] != want {
		t.Errorf("listed %+v, want %+v", listed, want)
	}
}
