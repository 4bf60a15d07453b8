package layout

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// withoutLineNumbers drops the numbers that count a page's lines in its margin.
func withoutLineNumbers(spans []span) []span {
	text := Box{Left: math.Inf(1), Right: math.Inf(-1)}
	prose := text
	for _, s := range spans {
		if !isCount(s) {
			text = text.Union(s.Box)
		}
		if isProse(s) {
			prose = prose.Union(s.Box)
		}
	}
	for _, outside := range []func(span, Box) bool{
		func(s span, b Box) bool { return isCount(s) && s.Right < b.Left },
		func(s span, b Box) bool { return isCount(s) && s.Left > b.Right },
	} {
		inMargin := func(s span) bool { return outside(s, prose) }
		apart := !slices.ContainsFunc(spans, func(s span) bool { return inMargin(s) && !outside(s, text) })
		if numbersLines(spans, inMargin, apart) {
			spans = slices.DeleteFunc(spans, inMargin)
		}
	}
	return spans
}

func isCount(s span) bool { return len(s.text) <= 4 && strings.Trim(s.text, "0123456789") == "" }

func isProse(s span) bool { return len(s.text) >= 30 && !s.bold }

// numbersLines tells line numbers from the first column of a table. They stand beside prose, and are
// either apart from all other text, or beside sentences that run on from one number to the next.
func numbersLines(spans []span, inMargin func(span) bool, apart bool) bool {
	const fewest, reach = 4, 3 // numbers, and spans to either side
	var numbers []int
	var lines []string
	for i, s := range spans {
		if !inMargin(s) {
			continue
		}
		n, _ := strconv.Atoi(s.text) // it is digits
		around := spans[max(0, i-reach):min(len(spans), i+reach+1)]
		if at := slices.IndexFunc(around, func(o span) bool { return isProse(o) && near(o.baseline, s.baseline, s.size/2) }); at >= 0 {
			lines = append(lines, around[at].text)
		}
		numbers = append(numbers, n)
	}
	if len(numbers) < fewest {
		return false
	}
	runsOn := false
	for i := 1; i < len(lines); i++ {
		runsOn = runsOn || unfinished(lines[i-1], lines[i]) || splitsSentence(lines[i-1], lines[i]) && strings.Contains(lines[i], ". ")
	}
	mostlyBesideProse := 2*len(lines) > len(numbers)
	return (apart || runsOn) && mostlyBesideProse && countsUp(numbers)
}

// countsUp reports whether numbers rise by one, five or ten at a time.
func countsUp(numbers []int) bool {
	step := numbers[1] - numbers[0]
	for i, n := range numbers {
		if n != numbers[0]+i*step {
			return false
		}
	}
	return step == 1 || step == 5 || step == 10
}
