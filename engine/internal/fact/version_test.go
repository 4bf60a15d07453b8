package fact_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/fact"
)

func TestEdition(t *testing.T) {
	for name, want := range map[string]string{
		"ks4-params-v2-1.xlsx":         "ks4-param|2.1|[]|2.1|",
		"Review rev B (1).docx":        "review|b|[]|b|",
		"inputs_2026-07-03_final.xlsx": "input||[{2026 July 3}]|final|2026-07-03",
		"inputs-july24.csv":            "input||[{0 July 24}]||july24",
		"inputs 2.1.csv":               "input|2.1|[]||2.1",
	} {
		e := reader(t).Edition(name)
		if got := fmt.Sprintf("%s|%s|%v|%s|%s", e.Family, e.Version, e.Dates, e.Mark, e.Serial); got != want {
			t.Errorf("%s is %s, want %s", name, got, want)
		}
	}
	if !(fact.Edition{Version: "2.9"}).Precedes(fact.Edition{Version: "2.10"}) || !fact.SameVersion("02", "2.0") {
		t.Error("versions are not compared as numbers")
	}
}

func TestPointers(t *testing.T) {
	for text, want := range map[string]string{
		"use v2.1, not v2-0":                "2.1 asserted; 2.0 retired",
		"what if we used rev C":             "c tentative",
		"from the sheet of the 3rd of July": "[{0 July 3}] asserted",
		"the may params":                    "[{0 May 0}] asserted",
		"the 3/7 file":                      "[{0 March 7} {0 July 3}] asserted",
		"last month's params":               "35 days asserted",
		"the old sheet is obsolete":         "age -1 retired",
		"2.1 it is":                         "2.1 asserted",
		"use 2-1":                           "2.1 asserted",
		"the sheet may be late":             "",
		"@Rev 2 things: R2 is hot":          "",
		"we race on 3 July":                 "",
	} {
		var got []string
		for _, p := range reader(t).Message(document.Parse("", text), fact.Setting{}).Pointers {
			which := p.Version
			switch {
			case p.Dates != nil:
				which = fmt.Sprint(p.Dates)
			case p.DaysAgo != 0:
				which = fmt.Sprint(p.DaysAgo, " days")
			case p.Age != 0:
				which = fmt.Sprint("age ", p.Age)
			}
			got = append(got, which+" "+string(p.Stance))
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%q points at %q, want %q", text, got, want)
		}
	}
}
