package workspace_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/rig"
	"github.com/threadrev/threadrev/engine/internal/workspace"
)

var (
	lab    = chat.Channel{ID: "C1", Name: "ks4-lab"}
	buying = chat.Channel{ID: "C2", Name: "ks4-buying"}
	leads  = chat.Channel{ID: "G1", Name: "ks4-leads", Private: true}
	dana   = chat.Person{ID: "U1", Name: "Dana Okafor"}
	luis   = chat.Person{ID: "U2", Name: "Luis"}
)

func at(n int) chat.TS { return chat.TS(fmt.Sprintf("%d.000000", n)) }

func find(t *testing.T, x *workspace.Index, q workspace.Query) string {
	t.Helper()
	found, err := x.SearchAll(t.Context(), q)
	rig.Must(t, err)
	var seconds []int64
	for _, hit := range found.Hits {
		seconds = append(seconds, hit.TS.Time().Unix())
	}
	if found.Truncated != (found.Total > len(seconds)) {
		t.Errorf("%d of %d, and truncated is %v", len(seconds), found.Total, found.Truncated)
	}
	return fmt.Sprint(seconds, found.Total)
}

func TestSearch(t *testing.T) { rig.OnBoth(t, search) }

func search(t *testing.T, r rig.Rig) {
	x := r.Reviewer.Index
	_, err := x.Import(t.Context(), slices.Values([]chat.Message{
		{Channel: lab, TS: at(1), Author: dana, Text: "The bus is 680 µF."},
		{Channel: buying, TS: at(2), Author: luis, Text: "Bus is 0.82 mF, not 680 µF."},
		{Channel: lab, TS: at(3), Author: dana, Text: "Out of 100 nF parts; the rail is 12 V."},
		{Channel: leads, TS: at(4), Author: dana, Text: "The bus is 1 mF."},
		{Channel: lab, TS: at(5), Author: luis, Text: "Got 22 pF in.", Files: []chat.File{{ID: "F1", Name: "Params_v2-1.xlsx"}}},
		{Channel: lab, TS: at(6), Author: luis, Text: "See params-v2-0.xlsx. Actually, lunch at noon?"},
		{Channel: lab, TS: at(7), Text: "Build took 5 µF", FromBot: true},
	}))
	rig.Must(t, err)
	for _, c := range []struct {
		workspace.Query
		want string
	}{
		{workspace.Query{}, "[1 2 3 5 6] 5"},
		{workspace.Query{Unit: "µF"}, "[1 2 3 5] 4"},
		{workspace.Query{Unit: "mF", Private: true}, "[1 2 3 4 5] 5"},
		{workspace.Query{Unit: "F", Quantity: "bus capacitance"}, "[1 2] 2"},
		{workspace.Query{Unit: "F", From: "@dana"}, "[1 3] 2"},
		{workspace.Query{From: "U2", Limit: 2}, "[2 6] 3"},
		{workspace.Query{From: "nobody"}, "[] 0"},
		{workspace.Query{Channel: "#ks4-buying"}, "[2] 1"},
		{workspace.Query{Channel: "ks4-leads"}, "[] 0"},
		{workspace.Query{Changes: true}, "[2] 1"},
		{workspace.Query{Document: "params"}, "[5 6] 2"},
		{workspace.Query{Document: "params_v2-1.xlsx"}, "[5] 1"},
		{workspace.Query{Unit: "F", Before: at(3)}, "[1 2] 2"},
		{workspace.Query{Unit: "F", Limit: 2}, "[2 5] 4"},
		{workspace.Query{Unit: "F", Limit: 1}, "[2] 4"},
	} {
		if got := find(t, x, c.Query); got != c.want {
			t.Errorf("%+v: got %s, want %s", c.Query, got, c.want)
		}
	}
}

func TestTheTotalOfACappedSearchSpansAnyTime(t *testing.T) { rig.OnBoth(t, cappedTotals) }

func cappedTotals(t *testing.T, r rig.Rig) {
	const day = 24 * 60 * 60
	x := r.Reviewer.Index
	_, err := x.Import(t.Context(), func(yield func(chat.Message) bool) {
		for n := 1; n <= 100 && yield(chat.Message{Channel: lab, TS: at(n * day), Text: "It is 5 m."}); n++ {
		}
	})
	rig.Must(t, err)
	for n := 3; n <= 100; n++ {
		if got, want := find(t, x, workspace.Query{Unit: "m", Before: at(n * day), Limit: 1}), fmt.Sprint([]int{(n - 1) * day}, n-1); got != want {
			t.Fatalf("got %s, want %s", got, want)
		}
	}
}

func TestVersionsOfAMessageComeInAnyOrder(t *testing.T) { rig.OnBoth(t, versionsInAnyOrder) }

func versionsInAnyOrder(t *testing.T, r rig.Rig) {
	x := r.Reviewer.Index
	original := chat.Message{Channel: lab, TS: at(1), Text: "It is 5 m."}
	edited := chat.Message{Channel: lab, TS: at(1), Text: "It is 5 kg.", Edited: at(9)}
	for i, step := range []struct {
		m     chat.Message
		fresh bool
		kg    string
	}{
		{edited, true, "[1] 1"}, {original, false, "[1] 1"}, {edited, false, "[1] 1"},
		{chat.Message{Channel: lab, TS: at(1), Deleted: true}, true, "[] 0"}, {edited, false, "[] 0"},
	} {
		revision, err := x.Add(t.Context(), step.m)
		rig.Must(t, err)
		if kg, m := find(t, x, workspace.Query{Unit: "kg"}), find(t, x, workspace.Query{Unit: "m"}); (revision != nil) != step.fresh || kg != step.kg || m != "[] 0" {
			t.Errorf("step %d: revision %v, kg %s, m %s", i, revision, kg, m)
		}
	}
}

func TestAnOldDescriptionNeverWidensAnAudience(t *testing.T) {
	x := rig.New(t, "").Reviewer.Index
	for n, c := range []chat.Channel{leads, {ID: leads.ID, Name: "once-public"}} {
		_, err := x.Add(t.Context(), chat.Message{Channel: c, TS: at(n + 1), Text: "It is 5 m."})
		rig.Must(t, err)
	}
	if find(t, x, workspace.Query{Unit: "m"}) != "[] 0" {
		t.Error("the channel has become public")
	}
}

func TestAnExportNeverWidensAnAudience(t *testing.T) {
	x := rig.New(t, "").Reviewer.Index
	_, err := x.Add(t.Context(), chat.Message{Channel: leads, TS: at(2), Text: "It is 5 m."})
	rig.Must(t, err)
	_, err = x.Import(t.Context(), slices.Values([]chat.Message{{Channel: chat.Channel{ID: leads.ID, Name: leads.Name}, TS: at(1), Text: "It is 4 m."}}))
	if rig.Must(t, err); find(t, x, workspace.Query{Unit: "m"}) != "[] 0" {
		t.Error("the channel has become public")
	}
}

func TestNoChannelsMeansNone(t *testing.T) {
	rig.OnBoth(t, func(t *testing.T, r rig.Rig) {
		x, ctx := r.Reviewer.Index, t.Context()
		_, err := x.Import(ctx, slices.Values([]chat.Message{
			{Channel: lab, TS: at(1), Author: dana, Text: "The bus is 680 µF."},
			{Channel: buying, TS: at(2), Author: luis, Text: "The bus is 820 µF."},
		}))
		rig.Must(t, err)
		for _, channels := range [][]string{nil, {}, {lab.ID}, {lab.ID, buying.ID}} {
			found, errSearch := x.Search(ctx, workspace.Query{Within: channels, Private: true})
			recalled, _, errRecall := x.Recall(ctx, workspace.QuantityTerm("bus_capacitance"), channels, at(9))
			counted, errCount := r.DB.Count(ctx, workspace.Lookup{Channels: channels})
			shown, errView := r.DB.View(true).Within(channels...).Channels(ctx)
			rig.Must(t, errors.Join(errSearch, errRecall, errCount, errView))
			if n := len(channels); found.Total != n || len(recalled) != n || counted != n || len(shown) != n {
				t.Errorf("in %#v, %d are found, %d recalled, %d counted and %d shown", channels, found.Total, len(recalled), counted, len(shown))
			}
		}
	})
}

func TestAHitFollowsWhatItsMessageDoes(t *testing.T) { rig.OnBoth(t, hitsFollow) }

func hitsFollow(t *testing.T, r rig.Rig) {
	x := r.Reviewer.Index
	_, err := x.Import(t.Context(), slices.Values([]chat.Message{
		{Channel: lab, TS: "1.5", Author: dana, Text: "Shall we take the rail to 12 V?"},
		{Channel: lab, TS: at(2), ThreadTS: "1.5", Author: dana, Text: "It needs a new part."},
		{Channel: buying, TS: at(3), Author: dana, Text: "Lunch?"},
		{Channel: lab, TS: at(4), Author: luis, Text: "Yes, go with a rail of 12 V."},
		{Channel: lab, TS: at(5), ThreadTS: "1.5", Author: luis, Text: "Yes, go with a rail of 12 V."},
		{Channel: lab, TS: at(90000), Author: luis, Text: "Yes, go with a rail of 12 V."},
	}))
	rig.Must(t, err)
	found, err := x.SearchAll(t.Context(), workspace.Query{Unit: "V", From: "@luis"})
	rig.Must(t, err)
	var follows []string
	for _, hit := range found.Hits {
		fromHit, errHit := x.ReadEntry(t.Context(), hit, nil)
		fromMessage, errMessage := x.Read(t.Context(), hit.Message, nil)
		rig.Must(t, errors.Join(errHit, errMessage))
		if follows = append(follows, fromHit.Follows); fromHit.Follows != fromMessage.Follows {
			t.Errorf("%s follows %q as a hit, and %q as a message", hit.TS, fromHit.Follows, fromMessage.Follows)
		}
	}
	if want := []string{"C1/1.5", "C1/2.000000", ""}; !slices.Equal(follows, want) {
		t.Errorf("they follow %q, want %q", follows, want)
	}
}
