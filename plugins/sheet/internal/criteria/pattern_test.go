package criteria

import (
	"strings"
	"testing"
)

func TestPattern(t *testing.T) {
	for _, test := range []struct {
		pattern, text string
		matches       bool
		found         int
	}{
		{"r?0*", "R101", true, 0},
		{"*Ω", "10 kω", true, 0},
		{"b*d", "abcde", false, 1},
		{"a*b*c", "abab", false, -1},
		{"~*~?~~", "*?~", true, 0},
		{"~*", "a", false, -1},
		{"*", "", true, 0},
		{"?", "", false, -1},
		{strings.Repeat("*a", 40) + "b", strings.Repeat("a", 200), false, -1},
	} {
		p := Compile(test.pattern)
		if matches, found := p.Matches(test.text), p.Find(test.text); matches != test.matches || found != test.found {
			t.Errorf("%q on %q: matches %t, found at %d", test.pattern, test.text, matches, found)
		}
	}
}
