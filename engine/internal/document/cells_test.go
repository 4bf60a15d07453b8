package document_test

import (
	"encoding/json"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/threadrev/threadrev/engine/internal/document"
)

func TestCellsSurviveBeingStored(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		cells := document.Cells(rapid.SliceOfN(rapid.Make[document.Cell](), 1, 40).Draw(rt, "cells"))
		for i := range cells {
			cells[i].Ref = rapid.SampledFrom([]string{"", "A1", "AB1", "C11", cells[i].Ref}).Draw(rt, "ref")
		}
		doc := &document.Document{Blocks: []document.Block{{Cells: cells}, {}}}
		if diff := cmp.Diff(doc, decode(t, encode(t, doc))); diff != "" {
			rt.Errorf("(-stored +loaded):\n%s", diff)
		}
	})
}

func TestEveryStoredFormOfCellsLoads(t *testing.T) {
	want := document.Cells{{End: 3, Ref: "A7", Hidden: true}, {Start: 6, End: 9, Ref: "B7", Formula: "1/4", Value: new(0.25), Shown: "0.3"}}
	for _, stored := range []string{
		`[{"start":0,"end":3,"ref":"A7","hidden":true},{"start":6,"end":9,"ref":"B7","formula":"1/4","value":0.25,"shown":"0.3"}]`,
		`"IQAGBEE3TwYGAkIGMS80BjAuMwAAAAAAANA/"`,
	} {
		var got document.Cells
		if err := json.Unmarshal([]byte(stored), &got); err != nil || !cmp.Equal(want, got) {
			t.Errorf("%s gives %+v (%v)", stored, got, err)
		}
	}
	for _, damaged := range []string{`"IQ"`, `"IQAGBEE3TwYGAkIGMS80BjAuMwAA"`, `"!"`} {
		if err := json.Unmarshal([]byte(damaged), new(document.Cells)); err == nil {
			t.Errorf("%s loads", damaged)
		}
	}
}
