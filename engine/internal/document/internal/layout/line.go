package layout

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/threadrev/threadrev/engine/internal/document/internal/draft"
)

// A line is the text on one baseline, whole and as the cells that gaps cut it into.
type line struct {
	span
	cells []span
	item  bool // it begins with a bullet or an item's number
}

var (
	marker         = regexp.MustCompile(`^(?:[•●○◦▪■·∙–-]|\d{1,2}(?:\.\d{1,2})*[.)]|[a-z][.)])$`)
	bullet         = regexp.MustCompile(`^[•●○◦▪■] ?`)
	equationNumber = regexp.MustCompile(`^\(\d+(?:\.\d+)?[a-z]?\)$`)
)

// boldWords reports whether the line has letters, all of them bold.
func (l line) boldWords() bool { return l.bold && strings.ContainsFunc(l.text, unicode.IsLetter) }

// linesOf groups spans, which are sorted by baseline.
func linesOf(spans []span, rules rules) []line {
	var lines []line
	for len(spans) > 0 {
		n := 1
		for n < len(spans) && spans[n].baseline-spans[0].baseline < 0.3*max(spans[0].size, spans[n].size) {
			n++
		}
		lines, spans = append(lines, newLine(spans[:n], rules)), spans[n:]
	}
	return lines
}

func newLine(spans []span, rules rules) line {
	l := line{span: merge(spans)}
	start := 0
	for i := 1; i <= len(spans); i++ {
		if i < len(spans) {
			left, right := spans[i-1].Right, spans[i].Left
			joined := right-left <= cellGap*l.size || i == 1 && marker.MatchString(spans[0].text)
			if joined && !rules.divides(left, right, l.baseline-l.size/3) {
				continue
			}
		}
		l.cells, start = append(l.cells, merge(spans[start:i])), i
	}
	if last := len(l.cells) - 1; last > 0 && equationNumber.MatchString(l.cells[last].text) && strings.Contains(l.text, "=") {
		l.cells = l.cells[:last] // or "= 5 (3)" would multiply
		l.span = merge(l.cells)
	}
	first, _, _ := strings.Cut(l.text, " ")
	mayBeOperator := len(first) == 1 || first == "–" || first == "·"
	l.item = bullet.MatchString(l.text) || !mayBeOperator && marker.MatchString(first)
	l.text = bullet.ReplaceAllString(l.text, "")
	return l
}

// flow turns the lines of one column into paragraphs, tables and gaps.
func flow(lines []line, rules rules) []*item {
	margin := 0.0
	if len(lines) > 0 {
		margin = lines[0].Right
	}
	for _, l := range lines {
		margin = max(margin, l.Right)
	}
	var items []*item
	for len(lines) > 0 {
		next, n := gap(stackedEquation), countOverlapping(lines)
		if n == 0 {
			next, n = table(lines, rules)
		}
		if n == 0 {
			next, n = paragraph(lines, rules, margin)
		}
		next.Box = around(lines[:n])
		items, lines = append(append(items, next), gapsIn(lines[:n])...), lines[n:]
	}
	return items
}

func around(lines []line) Box {
	box := lines[0].Box
	for _, l := range lines {
		box = box.Union(l.Box)
	}
	return box
}

// gapsIn returns a gap for unknown characters in lines, and one for a picture of an equation.
func gapsIn(lines []line) (gaps []*item) {
	if slices.ContainsFunc(lines, func(l line) bool { return strings.Contains(l.text, "\uFFFD") }) {
		gaps = append(gaps, gap(unknownCharacters))
	}
	if slices.ContainsFunc(lines, func(l line) bool { return l.pictured }) {
		gaps = append(gaps, gap(draft.PicturedEquation))
	}
	return gaps
}

// paragraph returns the paragraph that opens lines, and the lines it takes.
func paragraph(lines []line, rules rules, margin float64) (*item, int) {
	text, n := lines[0].text, 1
	for ; n < len(lines) && wraps(text, lines[n-1], lines[n], margin) && countOverlapping(lines[n:]) == 0; n++ {
		if _, rows := table(lines[n:], rules); rows > 0 {
			break
		}
		text = rejoin(text, lines[n].text)
	}
	it := &item{text: []byte(text), size: lines[0].size, bold: !slices.ContainsFunc(lines[:n], func(l line) bool { return !l.bold })}
	if n == 1 && len(lines[0].cells) > 1 {
		it.grid, _ = gather(lines[:1], rules) // the next page may have the rest of a table
	}
	return it, n
}

// countOverlapping counts the leading lines that overlap around an equals sign. Read one
// by one, they would give a calculation with parts of it missing.
func countOverlapping(lines []line) int {
	n := 1
	for n < len(lines) && lines[n].baseline-lines[n-1].baseline < 0.85*max(lines[n].size, lines[n-1].size) {
		n++
	}
	if slices.ContainsFunc(lines[:n], func(l line) bool {
		return n > 1 && strings.ContainsAny(l.text, "=≈") || strings.Contains(l.text, lost)
	}) {
		return n
	}
	return 0
}
