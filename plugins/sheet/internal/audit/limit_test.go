package audit

import (
	"fmt"
	"strings"
	"testing"

	"github.com/threadrev/threadrev/plugins/sheet/internal/booktest"
	"github.com/threadrev/threadrev/sdk"
)

func limits(r sdk.Reading) string {
	var all []string
	for _, l := range r.Limits {
		all = append(all, strings.Join(strings.Fields(fmt.Sprint(nameIn(r, l.Of), ": ", l.Compared.Value, " ", l.Relation, " ", l.Compared.Bound, " ", l.Unit, " ", l.Verdict)), " "))
	}
	return strings.Join(all, "; ")
}

func TestLimits(t *testing.T) {
	const given = "Pull | 2 | N\nLoad | =B1*2 | N\nRating | 5 | N\nLeast | 1 | N\n"
	for last, want := range map[string]string{
		`Margin | =B3-B2`:                                         "Load: 4 <= 5 N ok",
		`Margin | =B2-B3`:                                         "Load: 4 >= 5 N error",
		`Headroom | =ROUND((B3-B2)/B3*100,1)`:                     "Load: 4 <= 5 N ok",
		`Margin of safety | =B3/B2-1`:                             "Load: 4 <= 5 N ok",
		`Reserve | =B3-B2-B4*2`:                                   "Reserve: -1 >= 0 N error",
		`Load with margin | =B2*1.2-B4`:                           "",
		`Margin | =B2*0.2`:                                        "",
		`Difference | =B2-B3`:                                     "",
		`Status | =IF(B2<=B3,"PASS","FAIL")`:                      "Load: 4 <= 5 N ok",
		`Status | =IF(B3<B2,"Too heavy","")`:                      "Load: 4 <= 5 N ok",
		`Status | =IF(B2>3,"NOT OK","OK")`:                        "Load: 4 <= 3 N error",
		`Status | =IF(B2<4,"✓","✗")`:                              "Load: 4 < 4 N error",
		`Status | =IF(AND(B2>=B4,B2<=B3),"OK","Redesign")`:        "Load: 4 >= 1 N ok; Load: 4 <= 5 N ok",
		`Status | =IF(B2>B3,"HIGH",IF(B2<B4,"LOW","OK"))`:         "Load: 4 <= 5 N ok; Load: 4 >= 1 N ok",
		`Status | =IF(B1="","",IF(B2>B3,"FAIL","PASS"))`:          "Load: 4 <= 5 N ok",
		`Status | =IF(B2<3,"Good",IF(B2<B3,"Marginal","Fail"))`:   "Load: 4 < 5 N ok",
		`Status | =IF(B2*1.5<=B3,"OK","FAIL")`:                    "the value that B5 checks: 6 <= 5 N error",
		`Status | =IF(OR(B2=4,B2=5),"FAIL","OK")`:                 "failures of “Status” in B5: 1 <= 0 error",
		`Within rating? | =B2<=B3`:                                "Load: 4 <= 5 N ok",
		`Meets spec | =IF(B2<=B3,"Yes","No")`:                     "Load: 4 <= 5 N ok",
		`Needs a brace? | =IF(B2>3,"Yes","No")`:                   "",
		`Size | =IF(B2>3,"Large","Small")`:                        "",
		`Margin | =IF(B3-B2<0,"Not met",B3-B2)`:                   "Load: 4 <= 5 N ok",
		"Margin | =B3-B2\nStatus | =IF(B5>=0,\"PASS\",\"FAIL\")":  "Load: 4 <= 5 N ok",
		"Margin | =B3-B2\nStatus | =IF(B5>=2,\"PASS\",\"FAIL\")":  "Load: 4 <= 5 N ok; Margin: 1 >= 2 N error",
		"Margin | =B3-B2\nStatus | =IF(B2<=B3,\"PASS\",\"FAIL\")": "Load: 4 <= 5 N ok",
		"Unused | | =IF(B5>0,\"OK\",\"FAIL\")":                    "",
	} {
		if got := limits(read(t, given+last)); got != want {
			t.Errorf("%s\n got %q\nwant %q", last, got, want)
		}
	}
}

func TestALongRunOfChecksIsOneLimitThatFollowsAChange(t *testing.T) {
	w := booktest.Build("Time (s) | Level (V) | Status | | Gain | 2\n" + rows(longRun, func(n int) string {
		return fmt.Sprintf(`%d | =A%[1]d*$F$1 | =IF(B%[1]d<=300,"OK","FAIL")`, n)
	}))
	if got, want := limits(start(t, w).Read()), "the tightest Level of C2:C101: 202 <= 300 V ok"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := change(t, w, "Gain", 3); got[len(got)-1].Verdict != sdk.VerdictError || got[len(got)-1].Computed != -3 {
		t.Errorf("got %+v", got)
	}
}
