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
		`Margin | =B3-B2`:                                                              "Load: 4 <= 5 N ok",
		`Margin | =B2-B3`:                                                              "Load: 4 >= 5 N error",
		`Headroom | =ROUND((B3-B2)/B3*100,1)`:                                          "Load: 4 <= 5 N ok",
		`Margin of safety | =B3/B2-1`:                                                  "Load: 4 <= 5 N ok",
		`Reserve | =B3-B2-B4*2`:                                                        "Reserve: -1 >= 0 N error",
		`Load with margin | =B2*1.2-B4`:                                                "",
		`Margin | =B2*0.2`:                                                             "",
		`Difference | =B2-B3`:                                                          "",
		`Status | =IF(B2<=B3,"PASS","FAIL")`:                                           "Load: 4 <= 5 N ok",
		`Status | =IF(B3<B2,"Too heavy","")`:                                           "Load: 4 <= 5 N ok",
		`Status | =IF(B2>3,"NOT OK","OK")`:                                             "Load: 4 <= 3 N error",
		`Status | =IF(B2<4,"✓","✗")`:                                                   "Load: 4 < 4 N error",
		`Status | =IF(AND(B2>=B4,B2<=B3),"OK","Redesign")`:                             "Load: 4 >= 1 N ok; Load: 4 <= 5 N ok",
		`Status | =IF(B2>B3,"HIGH",IF(B2<B4,"LOW","OK"))`:                              "Load: 4 <= 5 N ok; Load: 4 >= 1 N ok",
		`Status | =IF(B1="","",IF(B2>B3,"FAIL","PASS"))`:                               "Load: 4 <= 5 N ok",
		`Status | =IF(B2<3,"Good",IF(B2<B3,"Marginal","Fail"))`:                        "Load: 4 < 5 N ok",
		`Status | =IF(B2*1.5<=B3,"OK","FAIL")`:                                         "the value that B5 checks: 6 <= 5 N error",
		`Status | =IF(OR(B2=4,B2=5),"FAIL","OK")`:                                      "failures of “Status” in B5: 1 <= 0 error",
		`Status | =+IF(B2<=B3,"PASS","FAIL")`:                                          "Load: 4 <= 5 N ok",
		`Status | {B5:B5}=IF(B2>B3,"PASS","FAIL")`:                                     "Load: 4 > 5 N error",
		`Status | =IF(B2<=3,"In envelope","OUT")`:                                      "Load: 4 <= 3 N error",
		`Status | =IF(B2<=3,"i.O.","n.i.O.")`:                                          "Load: 4 <= 3 N error",
		"Limit | 3 | N\nResult | =IF(B2>B5,\"Schlecht\",\"Gut\")":                      "Load: 4 <= 3 N error",
		`Status | =IF(B1=2,"PASS",IF(B2<=3,"PASS","FAIL"))`:                            "failures of “Status” in B5: 0 <= 0 ok",
		`MS yield | =B4/B2-1`:                                                          "Load: 4 <= 1 N error",
		`Utilisation | =B2/B3`:                                                         "Utilisation: 0.8 <= 1 ok",
		"Fuse | =IF(B2<=0.8*B3,\"OK\",\"FAIL\")\nWire | =IF(B2<=4*B4,\"OK\",\"FAIL\")": "Load: 4 <= 4 N ok; Load: 4 <= 4 N ok",
		"Spare | =B2-B2*1\nStatus | =IF(B5>0,\"PASS\",\"FAIL\")":                       "Spare: 0 > 0 N error",
		"Other | 6 | N\nMet? | =IF(B2<=B3,\"Y\",\"N\") | =IF(B5<=B3,\"Y\",\"N\")":      "Load: 4 <= 5 N ok; Other: 6 <= 5 N error",
		"Extra |\nAll | =B2+B5\nStatus | =IF(B6<=3,\"PASS\",\"FAIL\")":                 "All: 4 <= 3 N error",
		`Within rating? | =B2<=B3`:                                                     "Load: 4 <= 5 N ok",
		`Meets spec | =IF(B2<=B3,"Yes","No")`:                                          "Load: 4 <= 5 N ok",
		`Needs a brace? | =IF(B2>3,"Yes","No")`:                                        "",
		`Size | =IF(B2>3,"Large","Small")`:                                             "",
		`Margin | =IF(B3-B2<0,"Not met",B3-B2)`:                                        "Load: 4 <= 5 N ok",
		"Margin | =B3-B2\nStatus | =IF(B5>=0,\"PASS\",\"FAIL\")":                       "Load: 4 <= 5 N ok",
		"Margin | =B3-B2\nStatus | =IF(B5>=2,\"PASS\",\"FAIL\")":                       "Load: 4 <= 5 N ok; Margin: 1 >= 2 N error",
		"Margin | =B3-B2\nStatus | =IF(B2<=B3,\"PASS\",\"FAIL\")":                      "Load: 4 <= 5 N ok",
		"Unused | | =IF(B5>0,\"OK\",\"FAIL\")":                                         "",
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

func TestACheckInUnknownWordsIsListed(t *testing.T) {
	if got := said(read(t, "Load | 4\nStatus | =IF(B1<3,\"Alfa\",\"Bravo\")")); !strings.HasPrefix(got, "unchecked 2: Rev cannot tell") {
		t.Errorf("got %q", got)
	}
}

func TestALimitShowsNoHiddenValue(t *testing.T) {
	for _, bound := range []string{"Secret!A1", `INDIRECT("Secret!A1")`, "OFFSET(Secret!B2,-1,-1)", "SUM(Secret:Secret!A1)", "scaled"} {
		w := booktest.Build("Cost | 800\nStatus | =IF(B1<="+bound+",\"PASS\",\"FAIL\")", "# Secret\n777")
		w.Names, booktest.Strip(w, 1, "A1").Hidden = []sdk.DefinedName{{Name: "scaled", Formula: "Secret!$A$1*1"}}, true
		if got, want := limits(start(t, w).Read()), "failures of “Status” in B2: 1 <= 0 error"; got != want {
			t.Errorf("%s: got %q", bound, got)
		}
	}
}

func TestAHiddenRowNeitherShowsNorHidesTheOthers(t *testing.T) {
	w := booktest.Build("Stress | Status\n777 | =IF(A2<=5,\"OK\",\"FAIL\")\n" + rows(longRun, func(n int) string { return fmt.Sprintf(`%d | =IF(A%d<=5,"OK","FAIL")`, n%7, n+1) }))
	booktest.Strip(w, 0, "A2").Hidden, booktest.Strip(w, 0, "B2").Hidden = true, true
	if got, want := limits(start(t, w).Read()), "the tightest Stress of B3:B102: 6 <= 5 error"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
