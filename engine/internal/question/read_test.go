package question_test

import (
	"cmp"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/engine/internal/policy"
	"github.com/threadrev/threadrev/engine/internal/question"
	"github.com/threadrev/threadrev/sdk/units"
)

// newReader reads questions about a synthetic shelf, on Thursday 11 June 2026.
func newReader(t testing.TB) *question.Reader {
	set, err := policy.Load(policy.Default())
	if err != nil {
		t.Fatal(err)
	}
	r := &question.Reader{Wording: &set.Questions, Facts: set.Reader, Now: time.Date(2026, 6, 11, 9, 0, 0, 0, time.UTC)}
	for _, line := range []string{
		"load|F|50|N", "span|L|0.5|m", "plate thickness|t|4|mm", "plate width|b|30|mm", "ambient temperature|Ta|40|°C", "duty|D|80|%", "current|I|2|A",
		"max load factor|k|1.5|", "pump 3 flow||9|L/min", "pump 4 flow||8|L/min", "=deflection|δ|1.2|mm", "=stress|σ|89|MPa",
	} {
		fields := strings.Split(line, "|")
		name, isResult := strings.CutPrefix(fields[0], "=")
		unit, _ := units.Parse(fields[3])
		thing := &question.Thing{ID: name, Role: question.Input, Unit: unit, SI: unit.ToSI(units.Scan(fields[2], units.Style{})[0].Value), Spellings: fields[1:2]}
		if thing.Names = [][]string{set.Reader.Words(name), set.Reader.Words(fields[1])}; isResult {
			thing.Role = question.Result
		}
		r.Things = append(r.Things, thing)
	}
	return r
}

func shown(f fact.Fact) string { return strings.TrimSpace(string(f.Shift) + " " + f.String()) }

// describe gives all that was read, in one line.
func describe(q question.Question) string {
	if d := q.Doubt; d != nil {
		var options []string
		for _, t := range d.Options {
			options = append(options, t.ID)
		}
		return fmt.Sprint([]string{"ambiguous", "unfamiliar", "unplaced", "wrong unit", "needs unit", "unsigned", "several", "repeated"}[d.Reason], options)
	}
	parts := []string{string(q.Kind)}
	add := func(is bool, format string, args ...any) {
		if is {
			parts = append(parts, fmt.Sprintf(format, args...))
		}
	}
	if q.Subject != nil {
		add(true, "%s", q.Subject.ID)
	}
	for _, s := range q.Settings {
		add(true, "%s=%s", s.ID, shown(s.Value))
	}
	for _, a := range q.Axes {
		var values []string
		for _, v := range a.Values {
			values = append(values, shown(v))
		}
		add(true, "%s:%s", a.ID, strings.Join(values, map[bool]string{true: "…", false: ","}[a.Ranged]))
		add(a.Step != nil, "by %v", a.Step)
		add(a.Points > 0, "%d points", a.Points)
	}
	for _, t := range q.Tolerances {
		add(true, "%s±%s/%s", cmp.Or(t.Thing, &question.Thing{ID: "all"}).ID, t.Below, t.Above)
	}
	if q.Goal != nil {
		add(true, "goal %s=%s", q.Goal.ID, shown(q.Goal.Value))
	}
	if q.Sum != nil {
		add(true, "%s→%s", q.Sum.Formula, q.Sum.Unit)
	}
	add(q.Direction != 0, "%+d", q.Direction)
	add(q.Versions != nil, "%v", q.Versions)
	add(!q.Since.IsZero(), "since %s", q.Since.Format("2 Jan"))
	return strings.Join(parts, "; ")
}

var readings = map[string]string{
	"what's the span these days?":                        "value; span",
	"who set the ambient":                                "value; ambient temperature",
	"what's the max load factor?":                        "value; max load factor",
	"pump 4 flow?":                                       "value; pump 4 flow",
	"is the load still 60 N?":                            "value; load; goal load=60 N",
	"what is the plate?":                                 "ambiguous[plate thickness plate width]",
	"what's the propeller load?":                         "unfamiliar[load]",
	"is the plate anodised?":                             "",
	"who is buying lunch?":                               "",
	"why is it 89 MPa":                                   "why; stress; goal stress=89 MPa",
	"what does the deflection depend on?":                "why; deflection",
	"what depends on L?":                                 "depends; span",
	"any headroom left?":                                 "margin",
	"what if the load is 60 N and the span 0.6 m?":       "what_if; load=60 N; span=0.6 m",
	"what if I use a 5 mm thickness":                     "what_if; plate thickness=5 mm",
	"what if I is 3":                                     "what_if; current=3 A",
	"stress at 55C ambient?":                             "what_if; ambient temperature=55 °C",
	"what if load went from 50 to 70":                    "what_if; load=70 N",
	"what if the load drops 10 %":                        "what_if; load=less 10 %",
	"what if the load were 2x":                           "what_if; load=scaled 2",
	"what if load -10%":                                  "what_if; load=more -10 %",
	"what if t is 3/16 in":                               "what_if; plate thickness=0.1875 in",
	"rerun with 6 mm instead of 4 mm":                    "what_if; plate thickness=6 mm",
	"what if:\n- load 60 N\n- span 0.6 m":                "what_if; load=60 N; span=0.6 m",
	"what if the load is 10 %":                           "unsigned[load]",
	"what if the load is 6 kg":                           "wrong unit[load]",
	"what if duty is 0.9":                                "what_if; duty=0.9",
	"what if the plate length doubles":                   "unfamiliar[plate thickness plate width]",
	"what if the propeller load is 9 N":                  "unfamiliar[load]",
	"what if the load is now 60 N, not 50":               "what_if; load=60 N",
	"max load with t 3 or 5 mm?":                         "several[plate thickness]",
	"max load with t between 3 and 5 mm?":                "several[plate thickness]",
	"max load with t ±5 %":                               "several[plate thickness]",
	"what's the max load, 60 N or 70 N?":                 "sweep; load:60 N,70 N",
	"sweep the load ±10 %":                               "sweep; load:",
	"worst case with the load -20 % and t ±1 %":          "worst_case; load=more -20 %; plate thickness±1 %/1 %",
	"try load +5/+10 %":                                  "sweep; load:more 5 %,more 10 %",
	"stress for thicknesses 8/10/12 mm":                  "sweep; plate thickness:8 mm,10 mm,12 mm",
	"which load are we using":                            "value; load",
	"what range of load is ok?":                          "solve; load",
	"how much margin if the load is the same as before?": "",
	"what's the margin on the capacitor?":                "",
	"what if it were 55C":                                "what_if; ambient temperature=55 °C",
	"what if it were 3 V":                                "unplaced[]",
	"try 40, 60 and 80 N":                                "sweep; load:40 N,60 N,80 N",
	"try t = 3,4,5":                                      "sweep; plate thickness:3 mm,4 mm,5 mm",
	"sweep L from 300 to 600 mm in steps of 50":          "sweep; span:300 mm…600 mm; by 50 mm",
	"plot stress against load, 10..90, 100 points":       "sweep; load:10 N…90 N; 100 points",
	"sweep ambient -20-60 C":                             "sweep; ambient temperature:-20 °C…60 °C",
	"what's the max load?":                               "solve; load; +1",
	"how thin can the thickness go if L is 0.4 m":        "solve; plate thickness; span=0.4 m; -1",
	"what load gives 2 mm of deflection?":                "solve; load; goal deflection=2 mm",
	"max span between 0.2 and 1 m":                       "solve; span; span:0.2 m…1 m; +1",
	"worst case with F ±5 % and t +/-0.1 mm":             "worst_case; load±5 %/5 %; plate thickness±0.1 mm/0.1 mm",
	"F and L ±2%?":                                       "worst_case; span±2 %/2 %; load±2 %/2 %",
	"worst case, load +20/-10 %":                         "worst_case; load±-10 %/20 %",
	"worst case with everything ±1 %":                    "worst_case; all±1 %/1 %",
	"worst case if they are all out by 2 %":              "worst_case; all±2 %/2 %",
	"what is the stress most sensitive to?":              "rank; stress",
	"diff r2 r3":                                         "changes; [2 3]",
	"what's changed since Monday?":                       "changes; since 8 Jun",
	"any changes in the last 3 days?":                    "changes; since 8 Jun",
	"what changed since 2 May":                           "changes; since 2 May",
	"what's 400^2/330?":                                  "calculate; 400^2/330→",
	"what is the load times the span":                    "calculate; qa * qb→",
	"ambient in F?":                                      "calculate; qa→°F",
}

func TestRead(t *testing.T) {
	r := newReader(t)
	for text, want := range readings {
		if got := r.Read(document.Parse("", "@Rev "+text)); len(got) != 1 || describe(got[0]) != want {
			t.Errorf("%q is read as %q in %d parts, want %q", text, describe(got[0]), len(got), want)
		}
	}
}

func TestAResultThatTheDesignLacksIsNotAnsweredFor(t *testing.T) {
	message := document.Parse("", "what would the propeller stress be with a load of 60 N?")
	q := newReader(t).Read(message)[0]
	if unread := message.Blocks[0].Text[q.Unread.Start:q.Unread.End]; describe(q) != "what_if; load=60 N" || unread != "propeller stress" || q.Focus != nil {
		t.Errorf("it is read as %q about %v, leaving out %q", describe(q), q.Focus, unread)
	}
}

func TestAToleranceForEveryInputOfAnEmptyDesign(t *testing.T) {
	r := newReader(t)
	r.Things = nil
	for _, text := range []string{"sweep all inputs ±5 % at 3 V", "sweep all inputs ±5 %, what matters most?"} {
		if got := r.Read(document.Parse("", text)); len(got) == 0 {
			t.Errorf("%q is not read", text)
		}
	}
}

func TestTolerancesInADocument(t *testing.T) {
	r := newReader(t)
	for text, want := range map[string]string{
		"The load is 50 N ±5 %.":                                      "load±5 %/5 %",
		"The load is 50 ± 2 N.":                                       "load±2 N/2 N",
		"Load: 50 N (+20/-10 %)":                                      "load±-10 %/20 %",
		"The load is 50 N, with a tolerance of 3 %.":                  "load±3 %/3 %",
		"The span is cut to ±1 mm.":                                   "span±1 mm/1 mm",
		"| Item | Value | Tol |\n|---|---|---|\n| Load | 50 N | 2% |": "load±2 %/2 %",
		"The load is 50 N. The rail is 12 V ±5 %.":                    "",
		"The load is 50 N, or 20 % more in wind.":                     "",
	} {
		doc := document.Parse("", text)
		found := r.Tolerances(doc, units.Style{}, func(at document.Span) *question.Thing {
			if quoted, _ := doc.Quote(at); strings.HasPrefix(quoted, "50") {
				return r.Things[0]
			}
			return nil
		})
		if got := strings.TrimPrefix(describe(question.Question{Tolerances: found}), "; "); got != want {
			t.Errorf("%q has %q, want %q", text, got, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for text := range readings {
		f.Add(text)
	}
	r := newReader(f)
	f.Fuzz(func(t *testing.T, text string) {
		doc := document.Parse("", text[:min(len(text), question.Longest)])
		r.Tolerances(doc, units.Style{}, func(document.Span) *question.Thing { return r.Things[0] })
		for _, q := range r.Read(doc) {
			if q.Doubt == nil {
				continue
			}
			if _, quotable := doc.Quote(q.Doubt.At); !quotable {
				t.Errorf("%q is in doubt at %v, which is not in it", text, q.Doubt.At)
			}
		}
	})
}
