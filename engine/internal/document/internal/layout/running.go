package layout

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Shares of a page's height, from either edge.
const (
	runningZone = 0.18 // where a running header or footer may be
	bareMargin  = 0.08 // where little else is
)

// withoutRunningLines separates the text of a sheet from its header and footer,
// which would stand between the parts of a table or a calculation. It returns as
// items those that have not been read yet.
func (d *document) withoutRunningLines(s sheet, others []sheet) (text []span, running []*item) {
	if len(others) == 0 {
		return s.spans, nil
	}
	head, foot := s.running(s.head, others, d.bodySize()), s.running(s.foot, others, d.bodySize())
	slices.Reverse(foot)
	if running = d.unread(head, s); s.number == 1 {
		// The first header interrupts nothing, and may be the title.
		d.append(running, s)
		running = nil
	}
	running = append(running, d.unread(foot, s)...)
	for _, it := range running {
		it.Aside, it.running = true, true
	}
	return s.without(slices.Concat(head, foot)), running
}

// unread lays out the lines of a header or a footer that no earlier page had.
func (d *document) unread(running []runningLine, s sheet) []*item {
	var lines []line
	for _, r := range running {
		if r.words == "" || d.headers[r.words] {
			continue
		}
		if d.headers[r.words] = true; r.words != r.text {
			r.text = r.words
			r.cells = []span{r.span}
		}
		lines = append(lines, r.line)
	}
	return flow(lines, s.rules)
}

// edges returns the outermost lines of spans.
func edges(spans []span, rules rules) (head, foot []line) {
	const most = 8 // a title block, and the two lines that follow it
	lines := linesOf(slices.Clone(spans), rules)
	head, foot = slices.Clone(lines[:min(len(lines), most)]), slices.Clone(lines[max(len(lines)-most, 0):])
	slices.Reverse(foot)
	return head, foot
}

var (
	pageNumber = regexp.MustCompile(`^(?:[-–—] ?)?(?i:page |p\. ?)?(\d{1,4})(?: ?(?:/|of) ?\d{1,4})?(?: ?[-–—])?$`)
	// Within a longer text, a page's number is named or is set off by a mark.
	namedNumber  = regexp.MustCompile(`(?i)\b(?:page|sheet|p\.|seite):? ?(?:no\.? ?)?(\d{1,4})(?: ?(?:/|of|von) ?\d{1,4})?\b`)
	markedNumber = regexp.MustCompile(`(?:^| ?[|·•/–—-] ?)(\d{1,4})(?: ?(?:/|of) ?\d{1,4})?(?:$| [|·•–—-] )`)
	introduces   = regexp.MustCompile(`^(?i:table|tab\.|fig(?:ure|\.)?) ?[A-Z]?\d|[.:]$`)
)

// A runningLine is a line of a header or a footer.
type runningLine struct {
	line
	words string // its text, less the page's number
	page  int    // that number
}

// numbered returns each way to take a page's number out of l.
func (l line) numbered() (ways []runningLine) {
	if strings.ContainsAny(l.text, "=≈") {
		return nil
	}
	texts := make([]string, len(l.cells))
	for i, c := range l.cells {
		texts[i] = c.text
	}
	for i, text := range texts {
		for _, pattern := range []*regexp.Regexp{pageNumber, namedNumber, markedNumber} {
			if m := pattern.FindStringSubmatchIndex(text); m != nil {
				page, _ := strconv.Atoi(text[m[2]:m[3]])
				rest := slices.Concat(texts[:i], []string{text[:m[0]], text[m[1]:]}, texts[i+1:])
				ways = append(ways, runningLine{l, strings.Join(strings.Fields(strings.Join(rest, " ")), " "), page})
				break
			}
		}
	}
	return ways
}

// running returns the lines at the head of a sheet, or at its foot, that belong to
// the page and not to the text. They are set apart from it, as a table's header is not.
func (s sheet) running(edge []line, others []sheet, body float64) []runningLine {
	var lines []runningLine
	found := 0
	for i, l := range edge {
		r, ok := s.repeated(l, others)
		if !ok {
			r, ok = s.marginal(l, body)
		}
		if !ok || !s.inMargin(l.Box, runningZone) {
			break
		}
		if lines = append(lines, r); apart(edge[i:]) {
			found = i + 1
		}
	}
	return lines[:found]
}

// repeated recognises a line that another sheet has in the same place, with the
// number of its own page if it has one.
func (s sheet) repeated(l line, others []sheet) (runningLine, bool) {
	ways := l.numbered()
	for _, other := range others {
		for _, o := range slices.Concat(other.head, other.foot) {
			if !near(o.baseline, l.baseline, 1) {
				continue
			}
			if o.text == l.text {
				return runningLine{line: l, words: l.text}, true
			}
			for _, theirs := range o.numbered() {
				counts := func(w runningLine) bool {
					return w.words == theirs.words && w.page-theirs.page == s.number-other.number
				}
				if i := slices.IndexFunc(ways, counts); i >= 0 {
					return ways[i], true
				}
			}
		}
	}
	return runningLine{}, false
}

// marginal recognises a header that no sheet repeats, as on the second of two
// pages or where it names the current section.
func (s sheet) marginal(l line, body float64) (runningLine, bool) {
	prominent := l.boldWords() || l.size > 1.1*body
	if prominent || strings.ContainsAny(l.text, "=≈") || introduces.MatchString(l.text) || total.MatchString(l.text) {
		return runningLine{}, false
	}
	for _, way := range l.numbered() {
		if way.page == s.number || namedNumber.MatchString(l.text) && s.inMargin(l.Box, bareMargin) {
			return way, true
		}
	}
	return runningLine{line: l, words: l.text}, s.inMargin(l.Box, bareMargin) && !slices.ContainsFunc(l.cells, numeric)
}

// apart reports whether a blank or a smaller type separates the first of lines from the rest.
func apart(lines []line) bool {
	if len(lines) == 1 {
		return true
	}
	l, next := lines[0], lines[1]
	switch blank := max(next.Top-l.Bottom, l.Top-next.Bottom); {
	case blank > 0 && l.size < 0.8*next.size:
		return true
	case blank < 0.8*min(l.size, next.size):
		return false
	}
	pitch := func(i int) float64 { return math.Abs(lines[i].baseline - lines[i+1].baseline) }
	return !aligned(l.cells, next.cells) || len(lines) > 2 && pitch(0) > 1.4*pitch(1) || pitch(0) > 4*l.size
}

// without returns the sheet's spans less those of lines.
func (s sheet) without(lines []runningLine) []span {
	return slices.DeleteFunc(slices.Clone(s.spans), func(o span) bool {
		return slices.ContainsFunc(lines, func(l runningLine) bool { return near(o.baseline, l.baseline, 0.3*max(o.size, l.size)) })
	})
}

// withoutPageNumber drops a number that stands well below everything else.
func withoutPageNumber(spans []span) []span {
	n := len(spans) - 1
	if n >= 0 && pageNumber.MatchString(spans[n].text) && (n == 0 || spans[n].baseline-spans[n-1].baseline >= 2*spans[n].size) {
		return spans[:n]
	}
	return spans
}
