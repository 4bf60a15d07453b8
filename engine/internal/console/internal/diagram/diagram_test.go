package diagram

import (
	"fmt"
	"strings"
	"testing"
)

func TestAFlowKeepsItsCounts(t *testing.T) {
	flow := LayFlow([][]string{{"all"}, {"a", "b", "unused"}, {"x", "y"}}, []Route{
		{[]string{"all", "a", "x"}, 6}, {[]string{"all", "a", "y"}, 3}, {[]string{"all", "b", "y"}, 1},
	})
	var got []string
	for _, s := range flow.Stages {
		got = append(got, fmt.Sprintf("%s %d/%d", s.Name, s.Count, s.Height))
	}
	if want := "all 10/170, a 9/153, b 1/17, x 6/102, y 4/68"; strings.Join(got, ", ") != want || len(flow.Ribbons) != 5 {
		t.Errorf("the stages are %q, with %d ribbons", got, len(flow.Ribbons))
	}
}
