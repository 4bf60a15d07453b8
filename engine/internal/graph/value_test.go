package graph_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestWhichValueHolds(t *testing.T) {
	const doc, twoValues = "doc: The bus is 680 µF.\n", "doc: The bus is 680 µF. The DC link is 750 µF.\n"
	for _, c := range []struct{ rule, history, want string }{
		{"a replacement retires what it names", twoValues + "tom: bus is 820 µF, not 680", "750 820"},
		{"the person asked retires all else", twoValues + "asked: bus is 820 µF, not 680", "820"},
		{"an answer picks a value", twoValues + "asked: 750", "750"},
		{"anyone else picks nothing", twoValues + "tom: the bus is 750 µF", "680 750"},
		{"an update retires chat's value", "ann: bus is 680 µF\ntom: bus is now 820 µF", "820"},
		{"an update retires a document's", doc + "tom: bus is now 820 µF", "820"},
		{"a document after an update is a conflict", "tom: bus is now 820 µF\ndoc: The bus is 680 µF.", "820 680"},
		{"a change is taken back", doc + "tom: bus is 820 µF, not 680\ntom: the bus is back to 680 µF", "680"},
		{"an addition names what it starts from", doc + "tom: added 140 µF, so the bus is 820 µF", "820"},
		{"a contradiction is a conflict", "ann: bus is 680 µF\ntom: bus is 820 µF", "680 820"},
		{"a struck value comes back as a conflict", doc + "ann: bus is 820 µF, not 680\ntom: bus is now 680 µF", "820 680"},
		{"a struck value may be quoted", doc + "ann: bus is 820 µF, not 680\ntom: the doc still says 680 µF", "820"},
		{"a correction takes back its author's value", "ann: bus is 680 µF\ntom: bus is 750 µF\ntom: scratch that, 0.82 mF", "680 820"},
		{"another unit is no change", doc + "tom: bus is 0.68 mF", "680"},
		{"a what-if is no value", doc + "tom: what if the bus were 1 mF?", "680"},
		{"the past is no value", doc + "tom: the bus was 900 µF once", "680"},
		{"a doubt is a candidate", doc + "tom: the bus may be 30 µF high", "680 650?"},
		{"the doubter settles it", doc + "tom: the bus may be 700 µF\ntom: the bus is 680 µF", "680"},
		{"a doubt ends with its base", doc + "tom: the bus may be 30 µF high\nann: bus is 820 µF, not 680", "820"},
		{"a shift moves the value", doc + "tom: the bus is 10 % larger", "748"},
		{"a withdrawal leaves nothing", doc + "tom: the bus is not 680 µF", ""},
		{"a far value from afar is another thing", doc + "afar: the bus is 47 µF", "680"},
		{"a near one is a conflict", doc + "afar: the bus is 820 µF", "680 820"},
		{"another model has another bus", doc + "tom: on the KS-3 the bus is 820 µF", "680"},
		{"a new version replaces the old", doc + "doc: The bus is 820 µF.", "820"},
		{"a reissue reopens nothing", doc + "tom: bus is 820 µF, not 680\ndoc: The bus is still 680 µF.", "820"},
	} {
		if got := holding(build(t, c.history)); got != c.want {
			t.Errorf("%s: %q holds, want %q", c.rule, got, c.want)
		}
	}
}

func TestALogGivesOnlySoManyCandidates(t *testing.T) {
	log := "doc:"
	for value := 600; value < 900; value++ {
		log += fmt.Sprintf(" The bus capacitance is %d µF.", value)
	}
	if held := strings.Fields(holding(build(t, log))); len(held) != 64 || held[0] != "600" {
		t.Errorf("%v hold", held)
	}
}
